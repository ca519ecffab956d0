"""Reading heights, and the size factors that come of them."""

import math
import re

from longbox.engine.games.case import RULEBOOK
from longbox.engine.games.case.extras import SheetExtra
from longbox.engine.games.case.gather import figure
from longbox.engine.toolkit import Character, GameState, Refusal

_NUMBER = r"([0-9]{1,6}(?:\.[0-9]{1,4})?)"
_HEIGHT = re.compile(rf"(?:{_NUMBER} ?(?:ft|feet|foot|'|$))? ?(?:{_NUMBER} ?(?:in|inch|inches|\"|$))?")


def feet_in(text: str) -> float:
    found = _HEIGHT.fullmatch(text.strip().lower())
    feet = float(found[1] or 0) + float(found[2] or 0) / 12 if found else 0
    if not feet:
        raise Refusal("case.sizes.not-a-height", text=text[:80])
    return feet


def size_factor(state: GameState, who: Character) -> int:
    """Whole doublings or halvings of the usual height."""
    return int(math.log2(_height(state, who) / _usual_height(state)))


def size_gap(state: GameState, who: Character, other: Character) -> int:
    """The difference in size factors. Twice the other's height is always at least one step."""
    mine, theirs = _height(state, who), _height(state, other)
    return size_factor(state, who) - size_factor(state, other) or (mine >= 2 * theirs) - (theirs >= 2 * mine)


def _height(state: GameState, who: Character) -> float:
    written = SheetExtra.of(who.sheet).height
    return figure(state, who, "height", feet_in(written) if written else _usual_height(state))


def _usual_height(state: GameState) -> int:
    return max(1, RULEBOOK.values(state, "size")["usual_feet"])
