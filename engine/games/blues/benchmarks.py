"""Looking up the Benchmarks table, which turns ranks into distances and weights, and back.

Most of its cells are unknown, so the rules work in ranks and ask for one when they must.
"""

from collections.abc import Mapping
from typing import Literal

from longbox.engine.core import tactics
from longbox.engine.games.blues import RULEBOOK
from longbox.engine.games.blues.extras import Bulk
from longbox.engine.toolkit import GameState, Message, Refusal, say

Column = Literal["lifts", "throws", "affects"]


def cell(state: GameState, column: Column, rank: int) -> int | None:
    return _known(state, column).get(rank)


def measure(state: GameState, column: Column, rank: int) -> Message:
    """A distance, in feet where the cell is known."""
    if feet := cell(state, column, rank):
        return say("blues.benchmarks.feet", feet=feet)
    return say("blues.benchmarks.rank", rank=rank, column=column)


def nearest_rank(state: GameState, column: Column, amount: int) -> int | None:
    """None when an unknown cell might be nearer. Halfway between two ranks counts as the higher."""
    known = _known(state, column)
    below = max((rank for rank, figure in known.items() if figure <= amount), default=0)
    above = min((rank for rank, figure in known.items() if figure >= amount), default=0)
    if below and above:
        nearer = below if amount - known[below] < known[above] - amount else above
        return nearer if above - below <= 1 else None
    if above == 1 or below == len(RULEBOOK.values(state, "benchmarks")[column]):
        return above or below
    return None


def mass_rank(state: GameState, options: Mapping[str, str], sheet: Bulk | None = None, word: str = "mass") -> int:
    """The Lifts rank of a weight: as typed, or else as a sheet gives it."""
    mass, weight = (tactics.number(options, each) if each in options else None for each in (word, "weight"))
    if sheet and mass is None and weight is None:
        mass, weight = sheet.mass, sheet.weight
    if mass is not None:
        return mass
    if weight is None:
        raise Refusal("blues.benchmarks.no-weight", word=word)
    if rank := nearest_rank(state, "lifts", weight):
        return rank
    raise Refusal("blues.benchmarks.no-rank", weight=weight, word=word)


def _known(state: GameState, column: Column) -> dict[int, int]:
    return {rank: figure for rank, figure in enumerate(RULEBOOK.values(state, "benchmarks")[column], 1) if figure}
