"""`attack`: the roll to hit against a defense, any roll to resist, and the blows that land."""

from collections.abc import Iterator, Mapping, Sequence

from longbox.engine.core import tactics
from longbox.engine.core.command import Modifier
from longbox.engine.core.tactics import check_aim
from longbox.engine.games.blues import RULEBOOK, credit, gather
from longbox.engine.games.blues.extras import GearExtra
from longbox.engine.games.blues.gather import attribute, check_able, close_rating, is_expert, powers_on, traits_of
from longbox.engine.games.blues.harm import land
from longbox.engine.games.blues.hooks import MEANS, MODIFIER, Aim, Blow, Landing, Means, Modified, Plan, Task
from longbox.engine.games.blues.tasks import attempt, attribute_part, call_extreme, oppose, plot_points, roll_task
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.additive_rolls import situational
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.stored_commands import Attack
from longbox.engine.rulebook.hooks import Subject
from longbox.engine.toolkit import Character, GameState, Gear, Message, Part, Play, Refusal, say
from longbox.events.vocabulary import Attacked

UNARMED = "unarmed"
WITHOUT_RULE = {
    **dict.fromkeys(("gang", "domino"), say("games.minions-as-usual")),
    "called": say("blues.attacks.instead-of-called"),
    "range": say("blues.attacks.instead-of-range"),
    "wall": say("blues.attacks.instead-of-wall"),
}


def means_of(state: GameState, who: Character) -> dict[str, Means]:
    brawn = attribute(who, "brawn")
    weak = brawn <= RULEBOOK.values(state, "damage-ratings")["stunning_brawn"]
    found = [Means(UNARMED, "prowess", False, brawn, is_expert(who, UNARMED), stuns_only=weak)]
    found += [_weapon(state, who, gear) for gear in who.sheet.equipment if GearExtra.of(gear).damage]
    found += MEANS.ask(traits_of(state, who), Subject(state, who))
    return {means.name: means for means in found}


def means_named(state: GameState, who: Character, text: str) -> str:
    own = {name: name for name in means_of(state, who)}
    kinds = {kind: name for kind, name in gather.power_names(who).items() if name in own}
    unruled = (power.name for power in gather.powers_of(who) if gather.has_no_rule(power))
    return shapes.attack_named(who, text or UNARMED, kinds | own, unruled, say("blues.attacks.attack-of", who=who.name))


def aims(
    state: GameState, who: Character, targets: Sequence[Character], using: str, options: Mapping[str, str]
) -> list[Aim]:
    means = means_of(state, who)[means_named(state, who, using)]
    check_aim(who, targets, (word for word in options if word not in means.options), WITHOUT_RULE)
    tactics.allow(options, ["cover", "lethal", "moved", *means.options])
    tactics.bare(options, ["cover", "lethal"])
    if "wall" in means.options and len(targets) == 2 and gather.is_barrier(targets[1]):
        return [Aim(state, who, targets[0], means, options, backstop=targets[1])]
    return [Aim(state, who, target, means, options, slot) for slot, target in enumerate(targets)]


def plan_of(aim: Aim) -> Plan:
    return (aim.means.plan or plain_plan)(aim)


def plain_plan(aim: Aim) -> Plan:
    bonus = RULEBOOK.values(aim.state, "extreme-success")["damage"]

    def landing(extreme: bool) -> Landing:
        why = (say("blues.attacks.extreme", bonus=bonus),) if extreme else ()
        return Landing((blow_of(aim, aim.target, aim.means.rating + bonus * extreme, *why),))

    return Plan(landing, certain=gather.is_barrier(aim.target))


def blow_of(aim: Aim, target: Character, rating: int, *why: Message) -> Blow:
    power = aim.means.power
    return Blow(target, rating, power.type if power else "", "lethal" in aim.tactics, aim.who, power, why)


def attack_task(aim: Aim) -> Task:
    parts = (*own_attack(aim.state, aim.who, aim.means), *_modifiers(aim.state, aim.target, "attacked"))
    return Task(aim.who, "attack", parts, expert=aim.means.expert, slot=aim.slot)


def own_attack(state: GameState, who: Character, means: Means) -> list[Part]:
    return [attribute_part(who, means.attribute), *_modifiers(state, who, "attack")]


def own_defense(state: GameState, who: Character, ranged: bool) -> list[Part]:
    if not standing(who):
        return [Part(say("blues.attacks.helpless"))]
    return [attribute_part(who, "agility" if ranged else "prowess"), *_modifiers(state, who, "defense")]


def defense_parts(aim: Aim, mods: Sequence[Modifier]) -> Iterator[Part]:
    yield from own_defense(aim.state, aim.target, aim.means.ranged)
    yield from _modifiers(aim.state, aim.who, "avoided")
    if "cover" in aim.tactics:
        yield Part(say("blues.attacks.cover"), result=RULEBOOK.values(aim.state, "defending")["cover"])
    yield from situational(mods, aim.target, "defense")


def attack(play: Play, command: Attack) -> None:
    targets = play.characters(command.targets)
    for who in play.characters(command.who):
        if present := [target for target in targets if target.id in play.state.characters]:
            strike(play, who, present, command.using, command.tactics)


def strike(play: Play, who: Character, targets: Sequence[Character], using: str, options: Mapping[str, str]) -> None:
    gather.upkeep(play)
    check_able(play, who)
    aimed = aims(play.state, who, targets, using, options)
    if len(aimed) > 1:
        play.forbid(who, "blues.attacks.one-target")
    if "lethal" in options and aimed[0].means.stuns_only:
        play.forbid(who, "blues.attacks.stun-only", brawn=attribute(who, "brawn"))
    if feet := tactics.number(options, "moved"):
        check_able(play, who, "move")
        if feet > (run := gather.farthest(play.state, who)):
            on_foot = run == gather.feet_of(play.state, who, "run")
            play.forbid(who, "blues.attacks.too-far" if on_foot else "blues.attacks.too-far/power", feet=run)
    for aim in aimed:
        if aim.target.id in play.state.characters:
            check_able(play, aim.target, "target")
            _resolve(play, aim)


def _resolve(play: Play, aim: Aim) -> None:
    plan, extreme = plan_of(aim), False
    types = [aim.means.power.type] if aim.means.power else []
    for cause in (*plan.bars, *shapes.out_of_touch(powers_on(aim.who), powers_on(aim.target), types)):
        play.forbid(aim.who, cause)
    for who in (aim.who, aim.target):
        shapes.account_for(play, who, filter(gather.has_no_rule, powers_on(who)))
    if plan.certain and "cover" in aim.tactics:
        raise Refusal("blues.attacks.cover-is-idle", who=aim.target.name)
    if not plan.certain:
        task = attack_task(aim)
        result = roll_task(play, task)
        parts = [*defense_parts(aim, play.command.mods), *plot_points(play, aim.target, "defense", aim.slot)]
        difficulty = oppose(play, aim.target, parts)
        short = difficulty - result if result < difficulty else result - difficulty + 1
        verdict = (aim.who.id, result, difficulty, result >= difficulty, short, aim.target.id)
        play.emit(Attacked(*verdict, aim.means.name, unarmed=aim.means.name == UNARMED))
        if result < difficulty:
            return
        extreme = call_extreme(play, task, result, difficulty)
    landing = plan.landing(extreme)
    if landing.resist:
        credit(play, "opposed-tasks")
    if landing.resist and attempt(play, landing.resist, landing.hold) >= landing.hold:
        play.tell(aim.target, "blues.attacks.resisted")
        return
    if landing.first:
        landing.first(play)
    if landing.blows and not aim.means.ranged:
        credit(play, "damage-ratings")
    for blow in landing.blows:
        land(play, blow)
    if landing.then:
        landing.then(play)


def _modifiers(state: GameState, who: Character, topic: Modified) -> Sequence[Part]:
    return MODIFIER.ask(traits_of(state, who), Subject(state, who), topic)


def _weapon(state: GameState, who: Character, gear: Gear) -> Means:
    expert, weapon = is_expert(who, gear.name), GearExtra.of(gear)
    if weapon.ranged:
        return Means(gear.name, "accuracy", True, weapon.damage, expert)
    return Means(gear.name, "prowess", False, close_rating(state, who, weapon.damage), expert)
