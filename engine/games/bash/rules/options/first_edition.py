"""Playing first-edition stat blocks: flat soak and armor, enchanted gear, tentacles, and that edition's size rules."""

import re

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.part_rules import FLAT_SOAK
from longbox.engine.games.bash.rolls.standard_dice import SOAK_AVERAGE
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Figure, Guard, Remark
from longbox.engine.games.bash.traits.gather import stat, traits_of
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, GameState, Part, Play, Sheet, Step, say

FIRST_EDITION, TENTACLE, IMMOBILIZED = "first-edition", "tentacle", "immobilized"
_JUST_CAUGHT = Tally("just caught by a tentacle", "page")
_FIGURE = re.compile(r"(soak|size|dice|defense|moves) ([+-]?[0-9]{1,3})")


def _printed(trait: Trait) -> dict[str, int]:
    return {name: int(value) for name, value in _FIGURE.findall(trait.detail.lower())}


@hooks.ADJUST("enchanted", on="own")
def adds_magic_dice(trait: Trait, act: Act) -> Adjustment:
    magic = (Part(trait.name, dice=value_of(trait, act, "dice")),)
    return Adjustment(hit=magic, damage=magic)


@hooks.REVIEW(FIRST_EDITION)
def checks_figures(trait: Trait, sheet: Sheet) -> Remark | None:
    unread = _FIGURE.sub("", trait.detail.lower()).strip(", ")
    return Remark(say("bash.options.unread-figure", unread=unread)) if unread else None


@hooks.STANDS(FIRST_EDITION, on="soak", steady=True)
def fixes_soak(trait: Trait, test: Test) -> int | None:
    return SOAK_AVERAGE if "soak" in _printed(trait) and "brawn" in test.tags else None


@hooks.ROLL(FIRST_EDITION, on="soak", steady=True)
def gives_flat_soak(trait: Trait, test: Test) -> Part | None:
    """Brawn is taken back out, since it played no part."""
    soak = _printed(trait).get("soak")
    if soak is None or "brawn" not in test.tags:
        return None
    less_brawn = 1 - stat(test.state, test.who, "brawn")
    return Part(say("bash.options.flat-soak"), less_brawn, 0, soak - SOAK_AVERAGE, rule=FLAT_SOAK)


@hooks.FIGURE(FIRST_EDITION, on="unsoaked")
def takes_extra_damage(trait: Trait, subject: Subject) -> Figure:
    return Figure(add=max(0, -_printed(trait).get("soak", 0)))


@hooks.ROLL(FIRST_EDITION, on="defense", steady=True)
def adjusts_defense(trait: Trait, test: Test) -> Part | None:
    change = _printed(trait).get("defense")
    return Part(say("bash.options.as-printed"), change) if change and "dodge" in test.tags else None


@hooks.ROLL(FIRST_EDITION, steady=True)
def adjusts_for_size(trait: Trait, test: Test) -> Part | None:
    printed = _printed(trait)
    size = printed.get("size", 0)
    if test.label in ("attack", "defense") and "agility" in test.tags:
        dice = printed.get("dice", 0) - size
        return Part(say("bash.options.size") if size else say("bash.options.as-printed"), dice=dice) if dice else None
    if test.label == "damage" and size and Tag.CONTINUAL not in test.tags:
        return Part(say("bash.options.size"), result=size * RULEBOOK.values(test.state, FIRST_EDITION)["a_size"])
    return None


@hooks.FIGURE(FIRST_EDITION, on="movement")
def caps_movement(trait: Trait, subject: Subject) -> Figure:
    return Figure(most=_printed(trait).get("moves"))


def _holder_of(state: GameState, who: Character) -> Character | None:
    hold = who.effects.get(IMMOBILIZED)
    return state.characters.get(hold.source) if hold else None


def _held_by(state: GameState, tentacle: Character) -> list[Character]:
    return [each for each in state.characters.values() if _holder_of(state, each) is tentacle]


def _is_at_the_maw(state: GameState, who: Character) -> bool:
    if not (holder := _holder_of(state, who)) or (state.fight and _JUST_CAUGHT.get(state, who)):
        return False
    return any(each.rule == TENTACLE for each in traits_of(state, holder).all)


@hooks.DUE(TENTACLE, on="knocked-out")
@step
def goes_slack(play: Play, trait: Trait, subject: Subject) -> None:
    for each in _held_by(play.state, subject.who):
        effects.end(play, each, IMMOBILIZED, say("bash.wrestling.no-holder"))


@hooks.ROLL(TENTACLE, on="defense")
def exposes_itself(trait: Trait, test: Test) -> Part | None:
    holding = "dodge" in test.tags and _held_by(test.state, test.who)
    return Part(say("bash.options.holding"), dice=value_of(trait, test, "dice")) if holding else None


@hooks.FOLLOWS(TENTACLE, on="hit")
def starts_dragging(trait: Trait, rolled: Exchange) -> Step | None:
    power = rolled.means.power
    caught = rolled.state.fight and power and power.rule == "immobilization"
    return (lambda play: _JUST_CAUGHT.set(play, rolled.target)) if caught else None


@hooks.GUARD("maw", on="own")
def bites_the_held(trait: Trait, blow: Blow) -> Guard | None:
    return Guard(helpless=True, why=say("bash.options.at-the-maw")) if _is_at_the_maw(blow.state, blow.who) else None


@hooks.DUE("maw", on="panel")
@step
def names_its_prey(play: Play, trait: Trait, subject: Subject) -> None:
    for each in play.state.characters.values():
        if _is_at_the_maw(play.state, each):
            play.note("bash.options.bite-due", who=subject.who.name, target=each.name)
