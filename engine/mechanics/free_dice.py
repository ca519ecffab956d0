"""Parsing and rolling one simple dice term: `2d6x3`, `4d6kh3+2`, `4dF`. Other notation is in `dice_parser`."""

import re

from longbox.engine.core import limits
from longbox.engine.core.contract import Game
from longbox.engine.core.dice import pattern
from longbox.engine.core.games import every_game, multiplied_dice
from longbox.engine.core.play import Play
from longbox.events.message import Message, Wording, say
from longbox.events.sheet import Record
from longbox.events.vocabulary import Rolled
from longbox.projections.state import Character

_N = r"[0-9]{1,9}"
_DICE = rf"(?P<count>{_N})?d(?P<sides>{_N}|f|%)(?:k(?P<end>[hl])?(?P<keep>{_N}))?"
_SIMPLE = (
    rf" ?(?P<open>\( ?)?(?:{_DICE})?(?P<before>(?: ?[+-] ?{_N})*)(?(open) ?\))"
    rf"(?: ?x ?(?P<times>{_N}))?(?P<after>(?: ?[+-] ?{_N})*) ?"
)
_SPELLINGS = str.maketrans("\u00d7\u2212\u2013\u00f7", "x--/")


class FreeDice(Record, frozen=True):
    count: int
    sides: str
    keep: int = 0  # that many of the highest, or when negative of the lowest
    dice_bonus: int = 0
    multiplier: int | None = None
    result_bonus: int = 0

    @property
    def game(self) -> Game | None:
        """The game whose rules these dice follow in any campaign, or None for plain dice."""
        if self.keep or self.multiplier is None:
            return None
        return next((each for each in every_game() if each.multiplied_dice == f"{self.count}d{self.sides}"), None)

    @property
    def reading(self) -> Message:
        dice: Wording = f"{self.count}d{self.sides}"
        if self.keep:
            dice = say("free-dice.highest" if self.keep > 0 else "free-dice.lowest", dice=dice, keep=abs(self.keep))
        times = "" if self.multiplier is None else f" x{self.multiplier}"
        plus = f" {self.result_bonus:+}" if self.result_bonus else ""
        note = self.game.terms.multiplied_note if self.game else ""
        return say("free-dice.reading", dice=dice, bonus=self.dice_bonus, sums=times + plus, note=note)


def looks_like_dice(text: str) -> bool:
    return bool(re.match(r"\s*(?:[(+\-0-9]|[dx][0-9%]|df\b)", text.lower().translate(_SPELLINGS)))


def tidied(text: str) -> str:
    limits.text(text, say("free-dice.the-dice"), limits.DICE_LENGTH)
    return " ".join(text.lower().translate(_SPELLINGS).split())


def dice_from(count: str | None, sides: str | None) -> tuple[int, str]:
    """The number of dice and their sides, from what was typed round the `d`. With no sides, a game's own."""
    if not sides:
        usual, _, sides = multiplied_dice().partition("d")
        count = count or usual
    number = limits.number(int(count or 1), say("free-dice.count"), 1, limits.DICE)
    named = {"f": "F", "%": "100"}.get(sides)
    return number, named or str(limits.number(int(sides), say("free-dice.sides"), 2, limits.SIDES))


def roll_free(play: Play, who: Character, free: FreeDice, of: Wording) -> int:
    if free.game:
        return free.game.roll_multiplied(play, who, free, "check", of)
    dice = f"{free.count}d{free.sides}"
    faces, source = play.dice.throw(who.id, "check", 0, pattern(dice))
    kept = sorted(faces, reverse=free.keep > 0)[: abs(free.keep) or None]
    multiplier = 1 if free.multiplier is None else free.multiplier
    bonus = free.dice_bonus + play.modifier(who, "check")
    result = (sum(kept) + bonus) * multiplier + free.result_bonus
    figures = (result, multiplier, bonus, free.result_bonus)
    play.emit(Rolled(who.id, "check", faces, *figures, (), source, dice, of=of))
    return result


def simple_dice(typed: str) -> FreeDice | None:
    """A bonus before the multiplier is a dice bonus and one after it is a result bonus."""
    if not (found := re.fullmatch(_SIMPLE, typed)) or not (found["sides"] or found["times"]):
        return None
    count, sides = dice_from(found["count"], found["sides"])
    keep = limits.number(int(found["keep"]), say("free-dice.kept"), 1, count) if found["keep"] else 0
    before, after = (_sum(found[place]) for place in ("before", "after"))
    keep = -keep if found["end"] == "l" else keep
    if found["times"] is None:
        return FreeDice(count, sides, keep, result_bonus=before + after)
    return FreeDice(count, sides, keep, before, limits.number(int(found["times"]), say("free-dice.multiplier")), after)


def _sum(terms: str) -> int:
    total = sum(int(term) for term in re.findall(r"[+-][0-9]+", terms.replace(" ", "")))
    return limits.number(total, say("free-dice.bonus"), -limits.NUMBER)
