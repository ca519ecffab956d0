"""The fairness test for dice in `audit`: a chi-squared test of each set, corrected for testing several."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import erfc, exp, lgamma, log, sqrt
from typing import Literal

from msgspec import Struct

from longbox.engine.core.dice import pattern

FALSE_ALARMS = 0.05  # the chance that an audit of fair dice flags anyone at all
FEWEST_DICE = 30
FEWEST_A_BAND = 5  # with fewer expected, the chi-squared curve is a poor guide
MOST_FACES = 20  # a die with more is counted in bands
BANDS = 10
Verdict = Literal["too few dice", "no sign of bias", "suspicious"]  # the values in `audit`'s JSON


class DiceRecord(Struct):
    """One roller's dice of one kind, from one source."""

    roller: str
    die: str  # such as "d6"
    source: str  # "generated" or "entered"
    dice: int
    faces: list[str]  # each face, or band of faces
    counts: list[int]
    expected: list[float]
    mean: float
    expected_mean: float
    needed: int  # how many dice the test takes
    p: float | None = None  # how often fair dice are at least this uneven
    corrected_p: float | None = None  # the same, allowing for how many sets were tested
    verdict: Verdict = "too few dice"


def judged(counts_by_set: Mapping[tuple[str, str, str], Counter[int]]) -> list[DiceRecord]:
    """A set is a roller, die and source. Holm's method holds the overall rate of false alarms to `FALSE_ALARMS`."""
    spreads = [_spread(*key, faces) for key, faces in sorted(counts_by_set.items())]
    tested = sorted((each for each in spreads if each.p is not None), key=lambda each: each.p or 0)
    corrected = 0.0
    for place, spread in enumerate(tested):
        corrected = min(1, max(corrected, (len(tested) - place) * (spread.p or 0)))
        spread.corrected_p = corrected
        spread.verdict = "suspicious" if corrected < FALSE_ALARMS else "no sign of bias"
    return spreads


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of `statistic` or more. For whole degrees of freedom it is a finite sum."""
    if statistic <= 0:
        return 1.0
    half, offset = statistic / 2, freedom % 2 / 2
    terms = (exp((k + offset) * log(half) - half - lgamma(k + offset + 1)) for k in range(freedom // 2))
    return min(1.0, sum(terms) + (erfc(sqrt(half)) if offset else 0))


def _spread(roller: str, die: str, source: str, faces: Counter[int]) -> DiceRecord:
    kind, dice = pattern(f"1{die}"), faces.total()
    bands = _bands(range(kind.lowest, kind.lowest + kind.sides))
    counts = [sum(faces[face] for face in band) for band in bands]
    expected = [dice * len(band) / kind.sides for band in bands]
    names = [str(band[0]) if len(band) == 1 else f"{band[0]}-{band[-1]}" for band in bands]
    mean = sum(face * count for face, count in faces.items()) / dice
    needed = max(FEWEST_DICE, -(-FEWEST_A_BAND * kind.sides // min(map(len, bands))))
    spread = DiceRecord(
        roller, die, source, dice, names, counts, expected, mean, kind.lowest + (kind.sides - 1) / 2, needed
    )
    if dice >= needed:
        statistic = sum((count - fair) ** 2 / fair for count, fair in zip(counts, expected, strict=True))
        spread.p = chi_squared_tail(statistic, len(bands) - 1)
    return spread


def _bands(faces: range) -> Sequence[range]:
    count = len(faces) if len(faces) <= MOST_FACES else BANDS
    return [faces[len(faces) * band // count : len(faces) * (band + 1) // count] for band in range(count)]
