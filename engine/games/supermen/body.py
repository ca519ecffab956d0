"""The formulas for mass, Body DP, the DP of each body part, and VP."""

from collections.abc import Mapping
from math import ceil

from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.charts import look_up
from longbox.engine.toolkit import GameState

PARTS = {"head": (3, 5), "neck": (1, 2), "arm": (2, 3), "leg": (3, 4)}  # each one's share of Body DP
HEAVY = 50  # kilograms, above which mass adds to Body DP


def mass(state: GameState, scores: Mapping[str, int]) -> float:
    """In kilograms."""
    metres = scores["height"] / 100
    density = look_up(state, "sphere", scores["strength"] - 10) / 10 + scores["build"] + scores["constitution"] / 10
    return max(0, density * metres ** (3 if metres >= 1 else 1.5) / 2.2)


def body_dp(state: GameState, scores: Mapping[str, int]) -> int:
    kilograms = mass(state, scores)
    bulk = look_up(state, "square", kilograms) - 7 if kilograms > HEAVY else 0
    return max(1, ceil(scores["build"] / RULEBOOK.values(state, "body-figures")["build_a_dp"]) + bulk)


def part_dp(dp: int, part: str) -> int:
    share, whole = PARTS[part]
    return ceil(dp * share / whole)


def vp(scores: Mapping[str, int]) -> int:
    return scores["agility"] + scores["strength"] + scores["learning"] // 3 + scores["newoen"] // 3
