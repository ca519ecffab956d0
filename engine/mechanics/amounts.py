"""An amount, count or duration that may be typed as dice, such as `2d6 days`: reading it and rolling it.

The parser is loaded only for one that is not a plain number.
"""

import re
from typing import NamedTuple

from longbox.engine.core import limits
from longbox.engine.core.calendar import Duration, duration
from longbox.engine.core.play import Play
from longbox.events.message import Wording, say
from longbox.events.refusal import Refusal

LABEL = "amount"


class Quantity(NamedTuple):
    """A stored command keeps both. With `dice`, `fixed` is 0 and the amount is rolled as the command is decided."""

    fixed: int
    dice: str = ""


def quantity(typed: int | str, what: Wording, least: int = 0, most: int = limits.NUMBER) -> Quantity:
    """Dice must fit the range however they fall, short of exploding. Where 0 is allowed, less counts as 0."""
    if isinstance(typed, int) or re.fullmatch(r"\s*[+-]?[0-9]{1,18}\s*", typed):
        return Quantity(limits.number(int(typed), what, least, most))
    from longbox.engine.mechanics.dice_formulas import bounds, rolls_in
    from longbox.engine.mechanics.dice_parser import parse

    formula, text, purpose = parse(typed)
    if purpose and not text.endswith("]"):
        raise Refusal("free-dice.left-over", text=typed, rest=purpose)
    lowest, highest = bounds(formula)
    if not rolls_in(formula):
        if lowest.denominator != 1 and "/" not in text:
            raise Refusal("free-dice.not-whole", what=what, text=text)
        return Quantity(limits.number(int(lowest), what, least, most))
    if not least <= int(highest) <= most or int(lowest) < least != 0:
        raise Refusal(
            "free-dice.out-of-range",
            what=what,
            text=text,
            lowest=int(lowest),
            highest=int(highest),
            least=least,
            most=most,
        )
    return Quantity(0, text)


def rolled(play: Play, dice: str, label: str = LABEL, least: int = 0, most: int = limits.NUMBER) -> int:
    """The Narrator rolls once, however many it is for. Dice that explode past the range stop at its end."""
    from longbox.engine.mechanics.dice_formulas import reading, roll_formula
    from longbox.engine.mechanics.dice_parser import parse

    formula = parse(dice).formula
    return min(max(least, roll_formula(play, play.state.narrator, formula, label, reading(formula))), most)


def dice_and_unit(text: str) -> tuple[str, str] | None:
    """The dice and the word in a length such as "(1d6)h", "1d4p" or "2d6 days".

    "1d6h" is not dice: it is a day and 6 hours.
    """
    found = re.fullmatch(r"(.*[0-9)!%]) ?([a-z]+)", typed := text.strip().lower()[: limits.DICE_LENGTH + 20])
    if not found or re.fullmatch(r"[0-9]+d[0-9]+(?!d)[a-z]+", typed):
        return None
    is_dice = re.fullmatch(r"[0-9]*d[0-9%]+", found[1]) or re.search(
        r"[-+*/()!k]|d[hl]", re.sub(r"w[a-z]+", "", found[1])
    )
    return (found[1], found[2]) if is_dice and re.search(r"d[0-9%]", found[1]) else None


def length_of_time(text: str) -> tuple[Duration, str]:
    """A length, and any dice that say how many of it there are."""
    if not (typed := dice_and_unit(text)):
        return duration(text), ""
    unit = duration(f"1 {typed[1]}")
    fixed, dice = quantity(typed[0], say("free-dice.length"), 1, min(limits.NUMBER, unit.most_times))
    return unit.times(fixed or 1), dice
