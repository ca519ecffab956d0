"""Looking up the Action Charts, such as the Square and Sphere columns.

Below zero each column mirrors itself.
"""

from bisect import bisect_right
from typing import Literal

from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.toolkit import GameState

Column = Literal["square", "sphere", "doubles"]


def entry(state: GameState, column: Column, result: int) -> int:
    """Read from the Result column across to another."""
    if result <= 0:
        return -entry(state, column, -result) if result else 0
    printed: list[int] = RULEBOOK.values(state, "action-charts")[column]
    if result <= len(printed):
        return printed[result - 1]
    return {"square": result**2, "sphere": 4**result // 3**result, "doubles": 2 ** (result - 1)}[column]


def look_up(state: GameState, column: Column, figure: float) -> int:
    """The Result of the largest entry that is not above `figure`."""
    result = bisect_right(RULEBOOK.values(state, "action-charts")[column], figure)
    while entry(state, column, result + 1) <= figure:
        result += 1
    while entry(state, column, result) > figure:
        result -= 1
    return result
