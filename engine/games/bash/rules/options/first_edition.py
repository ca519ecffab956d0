"""Playing first-edition stat blocks: flat soak and armor, enchanted gear, and that edition's size rules."""

import re

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.rolls.standard_dice import SOAK_AVERAGE
from longbox.engine.games.bash.rules.cosmic.species_traits import hurt_more
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Figure, Remark
from longbox.engine.games.bash.traits.gather import stat
from longbox.engine.games.bash.traits.questions import Act, Exchange, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Part, Sheet, Step, say

FIRST_EDITION = "first-edition"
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
    return Part(say("bash.options.flat-soak"), 1 - stat(test.state, test.who, "brawn"), 0, soak - SOAK_AVERAGE)


@hooks.FOLLOWS(FIRST_EDITION, on="struck")
def takes_extra_damage(trait: Trait, rolled: Exchange) -> Step | None:
    soak = _printed(trait).get("soak", 0)
    return hurt_more(rolled, -soak, say("bash.options.negative-soak", soak=soak)) if soak < 0 else None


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
