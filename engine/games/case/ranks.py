"""The ladder of ranks and their names, column shifts, and the roll that each colour needs.

A rank is held as its number; its column is its place.
"""

import re
from bisect import bisect_right

from longbox.engine.core import limits
from longbox.engine.core.names import pick, squash
from longbox.engine.games.case import RULEBOOK
from longbox.engine.toolkit import GameState, Refusal, say

COLOURS = ("white", "green", "yellow", "red")
WHITE, GREEN, YELLOW, RED = range(4)
HIGHEST_ROLL = 100
_MEMO = "case-ladder"
_SHORT_NAMES = {  # those that are not the start of a name
    **{"fb": "Feeble", "pr": "Poor", "gd": "Good", "rm": "Remarkable", "mn": "Monstrous"},
    **{f"sh{letter}": f"Shift {letter}" for letter in "0xyz"},
    **{f"{short}{number}": f"Class {number}" for short in ("c", "cl") for number in (1000, 3000, 5000)},
}
_NAME_AND_NUMBER = re.compile(r"([a-z][a-z -]{0,20}?) ?[/\[]? ?([0-9]{1,6})\]?", re.IGNORECASE)
_NUMBERED_NAME = re.compile(r"(?:sh|shift|c|cl|class)[ -]?[0-9]+", re.IGNORECASE)


class Ladder:
    def __init__(self, state: GameState) -> None:
        ranks, colours = RULEBOOK.values(state, "ranks"), RULEBOOK.values(state, "colours")
        self.names = list(RULEBOOK["ranks"].values)
        self.numbers: list[int] = [ranks[name]["number"] for name in self.names]
        self._lowest: list[int] = [ranks[name]["from"] for name in self.names]
        self._rolls: list[list[int]] = [[1, *(colours[name][each] for each in COLOURS[1:])] for name in self.names]
        self._last_shifted = self.column(RULEBOOK.values(state, "shifts")["highest"])

    def column(self, rank: int) -> int:
        return max(0, bisect_right(self._lowest, rank) - 1)

    def name(self, rank: int) -> str:
        return self.names[self.column(rank)]

    def title(self, rank: int) -> str:
        return f"{self.name(rank)} ({rank})"

    def reaches(self, rank: int, other: int) -> bool:
        return self.column(rank) >= self.column(other)

    def shifted(self, rank: int, columns: int) -> int:
        """A rank that stays in its column keeps its own number."""
        column = self.column(rank)
        moved = column if column > self._last_shifted else min(max(0, column + columns), self._last_shifted)
        return rank if moved == column else self.numbers[moved]

    def lowered(self, rank: int, lost: int) -> int:
        """What is left after losing whole ranks: the top of the range that is reached."""
        return self._lowest[max(0, self.column(rank) - lost) + 1] - 1 if lost and self.column(rank) else rank

    def lowest_roll(self, rank: int, colour: int) -> int:
        return self._rolls[self.column(rank)][colour] if colour <= RED else HIGHEST_ROLL + 1

    def colour(self, rank: int, roll: int) -> int:
        return max(colour for colour in range(len(COLOURS)) if roll >= self.lowest_roll(rank, colour))

    def named(self, text: str) -> int:
        """A rank's name or number."""
        if text.isascii() and text.isdigit() and len(text) < 10:
            return limits.number(int(text), say("case.ranks.a-rank"))
        name, _, number = text.partition("(")
        if not number and (both := _NAME_AND_NUMBER.fullmatch(text)) and not _NUMBERED_NAME.fullmatch(text):
            name, number = both[1], both[2]
        elif name.strip().isdigit():  # as in "30 (Rm)"
            name, number = number.strip(" )"), name.strip()
        name = _SHORT_NAMES.get(squash(name), name)
        hint = say("case.ranks.how-to-name")
        rank = pick(name, dict(zip(self.names, self.numbers, strict=True)), say("case.ranks.rank"), hint)
        exact = self.named(number.strip(" )")) if number and "(" not in number else rank
        if self.column(exact) != self.column(rank):
            raise Refusal("case.ranks.mismatch", number=exact, name=self.name(exact), typed=self.name(rank))
        return exact


def ladder(state: GameState) -> Ladder:
    if _MEMO not in state.memos:
        state.memos[_MEMO] = Ladder(state)
    return state.memos[_MEMO]


def colour_named(text: str) -> int:
    return pick(text, {name: colour for colour, name in enumerate(COLOURS) if colour}, say("case.ranks.colour"))


def is_colour(text: str) -> bool:
    return text.lower() in COLOURS


def rising(nth: int) -> int:
    """Repeated checks need green, then yellow, then red from there on."""
    return min(RED, GREEN + nth)


def by_rank(state: GameState, key: str, rank: int) -> float:
    """Look a rank up in a table. Its last row also serves every higher rank."""
    rows = RULEBOOK.values(state, key)
    reached = ladder(state).names[: ladder(state).column(rank) + 1]
    return next(rows[name] for name in reversed(reached) if name in rows)
