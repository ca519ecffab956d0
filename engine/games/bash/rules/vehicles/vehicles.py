"""Vehicles in a fight: the driver's skill, panels and points, being crippled or totaled, ramming and terrain."""

from fractions import Fraction

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.games.bash import RULEBOOK, purses
from longbox.engine.games.bash.combat import act_steps
from longbox.engine.games.bash.combat.checks import ability_test
from longbox.engine.games.bash.combat.damage import fly
from longbox.engine.games.bash.rolls.roll import parts_of
from longbox.engine.games.bash.rules.powers.super_speed import SPEEDING, Speeding
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Guard, Section, WhyNot
from longbox.engine.games.bash.traits.gather import has_flag, stat, traits_of
from longbox.engine.games.bash.traits.occupants import DRIVEN, DRIVING, VEHICLE, inside, tied_to
from longbox.engine.games.bash.traits.questions import Act, ActKind, Blow, Exchange, Favor, Pair, Shove, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.vehicles import crashes, driving
from longbox.engine.games.bash.vehicles.driving import MOVING, TERRAIN, able_driver, best_ability, mph_of
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.pools import Purse
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, GameState, Part, Play, Refusal, Step, say
from longbox.events.vocabulary import KnockedBack

CRIPPLED = "crippled"
UNAIDED = "unaided"  # the tag of a skill that is being weighed against a vehicle's Agility
HALF_SPEED = Figure(times=Fraction(1, 2))

# Skill and handling


@hooks.ROLL(DRIVING, on="check")
def adds_handling(trait: Trait, test: Test) -> Part | None:
    state, vehicle = test.state, tied_to(test.state, test.who, DRIVING)
    if vehicle is None or UNAIDED in test.tags:
        return None
    handling = {ability.lower().partition("/")[0] for ability in driving.abilities_for(state, vehicle, "control")}
    if handling.isdisjoint(test.tags) and "gunner" not in test.tags:
        return None
    skill = sum(part.multiplier for part in parts_of(replace(test, tags=test.tags | {UNAIDED})))
    gap = stat(state, vehicle, "agility") - skill
    return Part(say("bash.vehicles.handling"), min(0, gap), abs(gap)) if gap else None


@hooks.ROLL(DRIVEN, on=("attack", "defense"))
def uses_drivers_skill(trait: Trait, test: Test) -> Part | None:
    state, driver = test.state, able_driver(test.state, test.who)
    if driver is None or "agility" not in test.tags:
        return None
    ability = best_ability(state, driver, test.who, test.label)
    parts = parts_of(ability_test(state, driver, ability, {})[0])
    multiplier = sum(part.multiplier for part in parts) - stat(state, test.who, "agility")
    dice, result = sum(part.dice for part in parts), sum(part.result for part in parts)
    return Part(ability.partition("/")[0], multiplier, dice, result) if multiplier or dice or result else None


@hooks.FREE(DRIVEN, on="specialty-reroll")
def rerolls_specialty(trait: Trait, favor: Favor) -> Trait | None:
    state, driver = favor.state, able_driver(favor.state, favor.who)
    if driver is None or favor.label not in ("attack", "defense"):
        return None
    ability = best_ability(state, driver, favor.who, favor.label)
    expert = ability_test(state, driver, ability, {})[1]
    return Trait(f"{favor.label}-specialty", ability.partition("/")[2]) if expert else None


@hooks.GUARD(VEHICLE)
def helpless_when_still(trait: Trait, blow: Blow) -> Guard | None:
    steered = able_driver(blow.state, blow.who) or mph_of(blow.who)
    return None if steered else Guard(helpless=True, why=say("bash.vehicles.standing-still"))


@hooks.GUARD(DRIVEN)
def helpless_with_driver(trait: Trait, blow: Blow) -> Guard | None:
    """Its Defense is the driver's roll, so it has none if they cannot dodge."""
    driver = able_driver(blow.state, blow.who)
    guards = hooks.GUARD.ask(traits_of(blow.state, driver), replace(blow, who=driver)) if driver else ()
    helpless = any(guard.helpless for guard in guards)
    return Guard(helpless=True, why=say("bash.vehicles.driver-helpless")) if helpless else None


# The driver's panel and points


def _needs_a_driver(kind: ActKind) -> None:
    @hooks.MAY(VEHICLE, on=kind)
    def needs_able_driver(trait: Trait, act: Act) -> WhyNot | None:
        driver = able_driver(act.state, act.who)
        if driver is None:
            runaway = "by-vehicle" in act.means.tags and (kind == "use" or mph_of(act.who))
            return None if runaway else say("bash.vehicles.no-driver")
        for why in hooks.MAY.ask(traits_of(act.state, driver), replace(act, who=driver), kind):
            return say("bash.vehicles.driver-barred", why=why)
        return None


@hooks.MAY(VEHICLE, on="drive")
def needs_working_controls(trait: Trait, act: Act) -> WhyNot | None:
    vehicle = act.targets[0]
    if driving.REMOTE in act.tactics and not has_flag(act.state, vehicle, hooks.DRIVEN_REMOTELY):
        return say("bash.vehicles.no-remote-control")
    return None if effects.standing(vehicle) else say("bash.vehicles.wreck")


_needs_a_driver("attack")
_needs_a_driver("use")


@hooks.COST(DRIVEN, on="attack")
@step
def takes_drivers_panel(play: Play, trait: Trait, act: Act) -> None:
    if driver := able_driver(play.state, act.who):
        act_steps.take_panel(play, driver)
        act_steps.pay_costs(play, replace(act, who=driver), "attack")


@hooks.FIGURE(DRIVING, on="panels")
def shares_extra_panels(trait: Trait, subject: Subject) -> Figure | None:
    vehicle = tied_to(subject.state, subject.who, DRIVING)
    return Figure(add=vehicle.effects[SPEEDING].level) if vehicle and SPEEDING in vehicle.effects else None


@hooks.MAY(DRIVING, on="attack")
def bars_extra_attacks(trait: Trait, act: Act) -> WhyNot | None:
    vehicle, fight = tied_to(act.state, act.who, DRIVING), act.state.fight
    only_moving = vehicle and SPEEDING in vehicle.effects and Speeding.of(vehicle.effects[SPEEDING]).moving
    extra_panel = fight and fight.acted.get(act.who.id, 0) > 1 and SPEEDING not in act.who.effects
    return say("bash.vehicles.moving-only") if only_moving and extra_panel else None


@hooks.LENDS(DRIVEN, on="points")
def lends_drivers_points(trait: Trait, pair: Pair) -> list[Purse] | None:
    """The vehicle's own go first, as they are good for nothing else."""
    driver = able_driver(pair.state, pair.who)
    if driver is None or pair.other is not pair.who:
        return None
    theirs = [purse for purse in purses.points(pair.state, driver) if purse[0] is not pair.who]
    return [*purses.hero_points(pair.who), *theirs]


@hooks.LENDS(DRIVEN, on="dice")
def lends_drivers_dice(trait: Trait, pair: Pair) -> list[Purse] | None:
    driver = able_driver(pair.state, pair.who)
    return purses.dice(pair.state, driver) if driver and pair.other is pair.who else None


@hooks.LENDS(DRIVING, on="points")
def lends_vehicles_points(trait: Trait, pair: Pair) -> list[Purse] | None:
    vehicle = tied_to(pair.state, pair.who, DRIVING)
    return [(vehicle, purses.PERSONAL_POINTS)] if vehicle and pair.other is pair.who else None


# Damage


@hooks.DUE(VEHICLE, on=("hurt", "healed"))
@step
def assesses_damage(play: Play, trait: Trait, subject: Subject) -> None:
    vehicle, percent = subject.who, RULEBOOK.values(play.state, VEHICLE)["crippled_percent"]
    if 0 < 100 * vehicle.hits <= percent * vehicle.sheet.hits:
        effects.begin(play, vehicle, Effect(CRIPPLED))
    elif vehicle.hits > 0:
        effects.end(play, vehicle, CRIPPLED, say("bash.repairs.done"))
    if CRIPPLED in vehicle.effects or vehicle.hits <= 0:  # after any crash, which is at the speed that it had when hit
        play.defer(lambda play: driving.slow_down(play, vehicle))


@hooks.THROWN(VEHICLE)
def swerves(trait: Trait, shove: Shove) -> Step | None:
    """A parked one is simply knocked back."""
    vehicle, feet = shove.who, shove.feet
    if not (feet and (able_driver(shove.state, vehicle) or mph_of(vehicle))):
        return None

    def swerve(play: Play) -> None:
        play.emit(KnockedBack(vehicle.id, feet))
        fly(play, shove)
        crashes.keep_control(play, vehicle, feet)

    return swerve


def _ramming_speed(vehicle: Character, target: Character, options: dict[str, str]) -> int:
    ways = [way for way in (crashes.HEAD_ON, crashes.REAR) if way in options]
    if len(ways) > 1:
        raise Refusal("bash.vehicles.two-ways")
    return crashes.closing_speed(tactics.number(options, "speed", mph_of(vehicle)), mph_of(target), "".join(ways))


@hooks.MAY("ram", on="own")
def needs_speed(trait: Trait, act: Act) -> None:
    driving.a_vehicle(act.who)
    if not tactics.number(act.tactics, "speed", mph_of(act.who)):
        raise Refusal("bash.vehicles.not-moving", who=act.who.name)
    for target in act.targets:
        _ramming_speed(act.who, target, act.tactics)


@hooks.COST("ram", on="own")
def sets_speed(trait: Trait, act: Act) -> Step | None:
    mph = tactics.number(act.tactics, "speed")
    return (lambda play: driving.set_mph(play, act.who, mph)) if mph else None


@hooks.LANDS("ram")
@step
def rams(play: Play, trait: Trait, rolled: Exchange) -> None:
    mph = _ramming_speed(rolled.who, rolled.target, rolled.tactics)
    crashes.ram(play, rolled.who, rolled.target, mph, lethal=Tag.LETHAL in rolled.means.tags)


def ground_under(state: GameState, vehicle: Character) -> str:
    """The last that was set, for it or else for the scene."""
    named = [effect.detail for holder in (state.narrator, vehicle) for effect in effects.named(holder, TERRAIN)]
    kinds = RULEBOOK[TERRAIN].values["kinds"]
    return next((kind for text in named[-1:] for kind in kinds if kind.startswith(text.lower())), "".join(named[-1:]))


@hooks.DUE(DRIVING, on="knocked-out")
def runs_on(trait: Trait, subject: Subject) -> Step | None:
    vehicle = tied_to(subject.state, subject.who, DRIVING)
    if vehicle is None or MOVING not in vehicle.effects:
        return None
    return lambda play: play.tell(vehicle, "bash.vehicles.runaway")


@hooks.SHOWS(VEHICLE)
def shows_occupants(trait: Trait, subject: Subject) -> Section:
    state, vehicle = subject.state, subject.who
    driver = tied_to(state, vehicle, DRIVEN)
    riding = [who.name for who in inside(state, vehicle) if who is not driver]
    lines = [say("bash.vehicles.at-the-controls", driver=driver.name)] if driver else []
    return say("bash.vehicles.aboard-heading"), [
        *lines,
        *riding,
        say("bash.vehicles.room", seats=driving.seats(state, vehicle)),
    ]
