"""Collecting a character's active traits and powers; today's ranks and movement; running what falls due."""

from longbox.engine.core.names import squash
from longbox.engine.games.blues import BARRIER, RULEBOOK, SYSTEM
from longbox.engine.games.blues.extras import Bulk, PowerExtra, SheetExtra
from longbox.engine.games.blues.hooks import BARRED, DUE, ROUNDS, Activity, Moment
from longbox.engine.mechanics import effects, shapes
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.mechanics.roles import cast_of
from longbox.engine.mechanics.shapes import POWER_EFFECTS, Shape, shapes_of
from longbox.engine.mechanics.stat_changes import changes_to
from longbox.engine.rulebook.hooks import Subject, Trait, Traits, effect_trait, memoized
from longbox.engine.toolkit import Character, GameState, Play, Power, say

FORM = "alternate-form"  # an effect whose attributes and powers stand in for the sheet's
BOOST = "boost"
MOVES = {"run": "agility", "swim": "agility", "jump": "brawn"}


class Body(Bulk, frozen=True, kw_only=True):
    """The `extra` of a FORM."""

    stats: dict[str, int]


@memoized
def traits_of(state: GameState, who: Character) -> Traits:
    traits = Traits(RULEBOOK, map(effect_trait, (*state.narrator.effects.values(), *who.effects.values())))
    for power in powers_of(who):
        rule = POWER_EFFECTS if shapes_of(power) else power.rule
        traits.add(Trait(rule, power.name, rank_of(who, power), power=power, on=is_on(who, power)))
    return traits


def powers_of(who: Character) -> list[Power]:
    """Those they can use now. In another form, the only power left of their own is the one that changes them."""
    changed = effects.named(who, FORM)
    own = [power for power in who.sheet.powers if not changed or changes_form(power)]
    return [*own, *(power for effect in who.effects.values() for power in effect.grants)]


def is_on(who: Character, power: Power) -> bool:
    return shapes.is_on(who, shapes.switch_of(power))


def powers_on(who: Character) -> list[Power]:
    return [power for power in powers_of(who) if is_on(who, power)]


def has_no_rule(power: Power) -> bool:
    return not (power.rule and RULEBOOK[power.rule].automated)


def amount_of(state: GameState, who: Character, power: Power, shape: Shape) -> int:
    """An effect's figure: the sheet's own, or else the one that follows from the power's rank."""
    rank, figures = rank_of(who, power), RULEBOOK.values(state, POWER_EFFECTS)
    usual = {"movement": rank * figures["feet_a_rank"], "invisible": figures["invisible"]}
    return shape.figure(close_rating(state, who, rank) if shape.close else usual.get(shape.shape, rank))


def close_rating(state: GameState, who: Character, rank: int) -> int:
    return max(rank, attribute(who, "brawn") + RULEBOOK.values(state, "damage-ratings")["weapon_over_brawn"])


def changes_form(power: Power) -> bool:
    return PowerExtra.of(power).forms is not None


def power_names(who: Character) -> dict[str, str]:
    """Each power's own name, and the name of its kind."""
    powers = powers_of(who)
    kinds = {RULEBOOK[power.rule].name: power.name for power in reversed(powers) if power.rule}
    return kinds | {power.name: power.name for power in powers}


def rank_of(who: Character, power: Power) -> int:
    return power.level + _boost(who, power.name)


def attribute(who: Character, name: str) -> int:
    stats = next((Body.of(form).stats for form in effects.named(who, FORM)), who.stats)
    bonus = sum(shapes.bonus(power, name) for power in powers_on(who)) + _boost(who, name)
    return max(0, stats.get(name, 0) + sum(each.level for each in changes_to(who, name)) + bonus)


def feet_of(state: GameState, who: Character, move: str) -> int:
    return attribute(who, MOVES[move]) * RULEBOOK.values(state, "move-rates")[f"{move}_feet"]


def farthest(state: GameState, who: Character) -> int:
    """How many feet they can move and still attack."""
    moves = (amount_of(state, who, power, each) for power in powers_on(who) for each in shapes_of(power, "movement"))
    return max([feet_of(state, who, "run"), *moves])


def is_expert(who: Character, name: str) -> bool:
    return squash(name) in map(squash, SheetExtra.of(who.sheet).expertise)


def has_feature(power: Power, rule: str) -> bool:
    return any(feature.rule == rule for feature in (*power.enhancements, *power.limitations))


def is_barrier(who: Character) -> bool:
    return who.sheet.role == BARRIER


def check_able(play: Play, who: Character, to: Activity = "act") -> None:
    causes = list(BARRED.ask(traits_of(play.state, who), Subject(play.state, who), to))
    if to == "act":
        causes += [say("blues.conditions.out", condition=each) for each in (DEAD, UNCONSCIOUS) if each in who.effects]
        causes += [say("blues.conditions.barrier")] if is_barrier(who) else []
    for cause in causes[:1]:
        play.forbid(who, cause)


def run_due(play: Play, who: Character, moment: Moment) -> None:
    for step in DUE.ask(traits_of(play.state, who), Subject(play.state, who), moment):
        if who.id in play.state.characters:
            step(play)


def upkeep(play: Play) -> None:
    for who in cast_of(play.state, SYSTEM):
        if who.effects and who.id in play.state.characters:
            run_due(play, who, "upkeep")


def rounds_pass(play: Play, who: Character, rounds: int) -> None:
    play.follow(ROUNDS.ask(traits_of(play.state, who), (who, rounds)))


def _boost(who: Character, name: str) -> int:
    boost = who.effects.get(f"{BOOST}:{name}")
    return boost.level if boost else 0
