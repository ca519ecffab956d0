"""Mixing and adding probability distributions for `odds`, such as the Hits that several targets lose."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from random import Random
from typing import TypeVar

C = TypeVar("C")
Chances = Mapping[int, float]  # of each amount

SLIGHT = 1e-16  # a chance that a sum may leave out
UNSEEN = 1e-6  # and one that a sample may
DRAWS = 10_000
MOST_STEPS, STEPS_AN_AMOUNT = 600_000, 2_000  # past which a sum takes longer than the draws would


def mixed(weighted: Iterable[tuple[float, Chances]]) -> dict[int, float]:
    """One of several amounts, each with the chance that it is the one."""
    chances = defaultdict[int, float](float)
    for weight, each in weighted:
        for amount, chance in each.items() if weight else ():
            chances[amount] += weight * chance
    return chances


def added(one: Chances, other: Chances, least: float = SLIGHT) -> dict[int, float]:
    """The sum of two independent amounts, without any pair that is less likely than `least`."""
    likeliest = sorted(other.items(), key=itemgetter(1), reverse=True)
    chances = defaultdict[int, float](float)
    for amount, chance in one.items():
        for more, share in likeliest:
            if (both := chance * share) < least:
                break
            chances[amount + more] += both
    return chances


def total_of(
    cases: Sequence[tuple[float, C]], amounts: Callable[[C, float], Iterable[Chances]]
) -> tuple[dict[int, float], int]:
    """The sum of amounts that are independent within each case, and the draws that it rests on: none if it is exact.

    `amounts` is given a case, and the least chance that matters. In no case at all, the sum is 0.
    """
    if cases and not _is_quick(len(cases), amounts(cases[len(cases) // 2][1], SLIGHT)):
        return _drawn(cases, amounts), DRAWS
    sums: list[tuple[float, Chances]] = []
    for chance, case in cases:
        total = {0: chance}
        for each in amounts(case, SLIGHT):
            total = added(total, each)
        sums.append((1, total))
    return mixed(sums), 0


def _is_quick(cases: int, usual: Iterable[Chances]) -> bool:
    steps, sums, span = 0, 1, 1
    for count, each in enumerate(usual):
        steps += cases * sums * len(each)
        if steps > MOST_STEPS + STEPS_AN_AMOUNT * count:
            return False
        span += max(each) - min(each)
        sums = min(span, sums * len(each))
    return True


def _drawn(cases: Sequence[tuple[float, C]], amounts: Callable[[C, float], Iterable[Chances]]) -> dict[int, float]:
    choose, weights = Random(0).choices, [chance for chance, _ in cases]
    totals = Counter[int]()
    for place, times in Counter(choose(range(len(cases) + 1), [*weights, max(0, 1 - sum(weights))], k=DRAWS)).items():
        if place < len(cases):
            draws = [choose(list(each), list(each.values()), k=times) for each in amounts(cases[place][1], UNSEEN)]
            totals.update(map(sum, zip(*draws, strict=True)))
    return {total: times / DRAWS for total, times in totals.items()}
