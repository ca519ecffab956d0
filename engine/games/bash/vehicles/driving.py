"""Boarding and leaving vehicles and bases, taking the controls, seats, driving skills and speed."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from longbox.engine.core.names import former_names, squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import ability_test, skill_multiplier
from longbox.engine.games.bash.combat.distances import fastest, paces_of
from longbox.engine.games.bash.sides import is_named_by, principals
from longbox.engine.games.bash.traits.gather import figure, has_flag, sheet_traits, traits_of
from longbox.engine.games.bash.traits.hooks import COST, FLOATS, MAY
from longbox.engine.games.bash.traits.occupants import (
    ABOARD,
    AT_BASE,
    BASE,
    DRIVEN,
    DRIVING,
    VEHICLE,
    inside,
    is_thing,
    tied_to,
)
from longbox.engine.games.bash.traits.questions import Act, ActKind
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, Effect, GameState, Play, Refusal, say
from longbox.events.vocabulary import Rewritten

MOVING, TERRAIN = "moving", "terrain"  # conditions: miles an hour, and what it is travelling over
REMOTE, BREAK_IN = "remote", "break-in"  # ways to take the controls, and to enter a base


def a_vehicle(who: Character) -> Character:
    if who.sheet.role != VEHICLE:
        raise Refusal("bash.vehicles.not-a-vehicle", who=who.name)
    return who


def claims(state: GameState, who: Character, thing: Character) -> list[Trait]:
    """Their advantages that name it as theirs."""
    held = (trait for trait in sheet_traits(who.sheet) if trait.rule and is_named_by(state, thing, trait))
    return [trait for trait in held if RULEBOOK[trait.rule].values.get("owns") == thing.sheet.role]


def has_as_equipment(state: GameState, who: Character, thing: Character) -> bool:
    names = (squash(thing.name), *former_names(state, thing))
    return any(squash(gear.name) in names for gear in who.sheet.equipment)


def owners(state: GameState, thing: Character) -> list[Character]:
    return [who for who in principals(state) if claims(state, who, thing) or has_as_equipment(state, who, thing)]


def able_driver(state: GameState, vehicle: Character) -> Character | None:
    driver = tied_to(state, vehicle, DRIVEN)
    return driver if driver and effects.standing(driver) else None


def abilities_for(state: GameState, vehicle: Character, purpose: str) -> list[str]:
    """The skills and specialties that serve in it for "attack", "defense", "control" or "chase"."""
    skills = RULEBOOK.values(state, "driving-skills")
    has = {trait.rule for trait in traits_of(state, vehicle).all}
    fitting = [name for name, row in skills.items() if has.intersection(row["with"])]
    if not any("control" in skills[name] for name in fitting):
        fitting.insert(0, next(iter(skills)))
    return [f"{name}/{specialty}" for name in fitting for specialty in skills[name].get(purpose, ())]


def best_ability(state: GameState, driver: Character, vehicle: Character, purpose: str) -> str:
    def worth(ability: str) -> tuple[int, bool, bool]:
        test, specialty = ability_test(state, driver, ability, {})
        return skill_multiplier(state, driver, ability), "trained" in test.tags, specialty

    return max(abilities_for(state, vehicle, purpose), key=worth)


def squares_of(state: GameState, vehicle: Character) -> int:
    """Its speed in squares a panel. With no Super Movement it has a character's."""
    mode = "swim" if has_flag(state, vehicle, FLOATS) else "run"
    return fastest(state, vehicle) or paces_of(state, vehicle)[mode].squares


def top_mph(state: GameState, vehicle: Character) -> int:
    panels = figure(state, vehicle, "checks", 1)  # how many things it can do in the time of one
    return RULEBOOK.values(state, "speeds")["mph_a_square"] * squares_of(state, vehicle) * panels


def mph_of(who: Character) -> int:
    return who.effects[MOVING].level if MOVING in who.effects else 0


def set_mph(play: Play, vehicle: Character, mph: int) -> None:
    if not mph:
        effects.end(play, vehicle, MOVING, say("bash.crashes.stops"))
        return
    if mph > (most := top_mph(play.state, vehicle)):
        play.forbid(vehicle, "bash.vehicles.too-fast", most=most, mph=mph)
    effects.begin(play, vehicle, Effect(MOVING, level=mph, until="scene"))
    for who in (vehicle, *inside(play.state, vehicle)):
        effects.end(play, who, AT_BASE)


def slow_down(play: Play, vehicle: Character) -> None:
    """Cut its speed to its present top speed."""
    if vehicle.id in play.state.characters and mph_of(vehicle) > (most := top_mph(play.state, vehicle)):
        set_mph(play, vehicle, most)


def set_terrain(play: Play, vehicle: Character, terrain: str) -> None:
    for old in [each for each in effects.named(vehicle, TERRAIN) if each.detail != terrain]:
        effects.end(play, vehicle, old.key)
    effects.begin(play, vehicle, Effect(TERRAIN, terrain, until="scene"))
    slow_down(play, vehicle)


def seats(state: GameState, vehicle: Character) -> int:
    """The number of passengers that it holds, besides the driver."""
    row, size = RULEBOOK.values(state, VEHICLE)["passengers"], figure(state, vehicle, "bulk", 0)
    return figure(state, vehicle, "passengers", row[min(size, len(row) - 1)] if size >= 0 else 0)


def drive(play: Play, who: Character, vehicle: Character, *, remote: bool = False) -> None:
    """Take the controls from whoever has them, who stays aboard."""
    state, options = play.state, {REMOTE: ""} if remote else {}
    if is_thing(who):
        raise Refusal("bash.vehicles.cannot-drive", who=who.name, role=who.sheet.role)
    if not effects.standing(who):
        play.forbid(who, "bash.vehicles.down")
    _ask_leave(play, who, vehicle, "drive", options)
    if remote and tied_to(state, who, ABOARD) is vehicle:
        _step_out(play, who, ABOARD)
    elif not remote and tied_to(state, who, ABOARD) is not vehicle:
        _step_in(play, who, vehicle, ABOARD)
    for each in (who, tied_to(state, vehicle, DRIVEN)):
        if each:
            let_go(play, each)
    effects.begin(play, who, Effect(DRIVING, source=vehicle.id, quiet=True))
    effects.begin(play, vehicle, Effect(DRIVEN, source=who.id, quiet=True))
    play.tell(who, "bash.vehicles.driving/remote" if remote else "bash.vehicles.driving", vehicle)
    _check_room(play, vehicle)
    take_side(play, vehicle, who)


def board(play: Play, several: Sequence[Character], thing: Character, *, break_in: bool = False) -> None:
    """Get into a vehicle or a base. Those aboard a vehicle go into a base with it."""
    state, role = play.state, thing.sheet.role
    if role not in (VEHICLE, BASE):
        raise Refusal("bash.vehicles.no-inside", thing=thing.name)
    if break_in and role != BASE:
        raise Refusal("bash.vehicles.not-a-base")
    tie = ABOARD if role == VEHICLE else AT_BASE
    for who in several:
        if is_thing(who) and (who.sheet.role, role) != (VEHICLE, BASE):
            raise Refusal("bash.vehicles.cannot-enter", who=who.name, thing=thing.name)
        if tied_to(state, who, tie) is thing:
            raise Refusal("bash.vehicles.already-inside", who=who.name, thing=thing.name)
    for who in several:
        if tied_to(state, who, tie) is thing:  # they came in their vehicle
            continue
        _ask_leave(play, who, thing, "board", {BREAK_IN: ""} if break_in else {})
        for each in (who, *(inside(state, who) if is_thing(who) else ())):
            _step_in(play, each, thing, tie)
            play.tell(each, "bash.vehicles.aboard" if role == VEHICLE else "bash.bases.at-base", thing)
    if role == VEHICLE:
        _check_room(play, thing)


def get_out(play: Play, who: Character) -> None:
    """Leave a vehicle if they are in one, and otherwise a base."""
    tie = next((tie for tie in (ABOARD, DRIVING, AT_BASE) if tied_to(play.state, who, tie)), None)
    if tie is None:
        raise Refusal("bash.vehicles.not-inside", who=who.name)
    key = "bash.vehicles.got-out/controls" if tie == DRIVING else "bash.vehicles.got-out"
    play.tell(who, key, tied_to(play.state, who, tie))
    for each in (who, *(inside(play.state, who) if is_thing(who) else ())):
        _step_out(play, each, tie)


def let_go(play: Play, who: Character) -> None:
    if vehicle := tied_to(play.state, who, DRIVING):
        effects.end(play, vehicle, DRIVEN)
    effects.end(play, who, DRIVING)


def take_side(play: Play, thing: Character, who: Character) -> None:
    """A thing wins ties, and has points spent on it, as its driver's or owner's side does."""
    side = "hero" if with_the_heroes(who) else ""
    if thing.sheet.side != side:
        change = say("bash.vehicles.side", heroes=bool(side))
        play.emit(Rewritten(thing.id, replace(thing.sheet, side=side), thing.hits, change))


def _step_in(play: Play, who: Character, thing: Character, tie: str) -> None:
    if tie == ABOARD:
        _step_out(play, who, ABOARD)
        effects.end(play, who, AT_BASE)
    effects.begin(play, who, Effect(tie, source=thing.id, quiet=True))


def _step_out(play: Play, who: Character, tie: str) -> None:
    if tie != AT_BASE:
        let_go(play, who)
    effects.end(play, who, tie)


def _ask_leave(play: Play, who: Character, thing: Character, topic: ActKind, options: Mapping[str, str]) -> None:
    """The vehicle's or base's own traits may forbid the act, or make it cost something."""
    act, traits = Act(play.state, who, targets=(thing,), tactics=dict(options)), traits_of(play.state, thing)
    for cause in MAY.ask(traits, act, topic):
        play.forbid(who, cause)
    play.follow(COST.ask(traits, act, topic))


def _check_room(play: Play, vehicle: Character) -> None:
    most, aboard = seats(play.state, vehicle), len(inside(play.state, vehicle))
    if aboard > most + 1:
        play.forbid(vehicle, "bash.vehicles.no-room", most=most, aboard=aboard)
