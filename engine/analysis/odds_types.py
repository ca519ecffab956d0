"""The result types of `odds`. Every chance is from 0 to 1."""

from collections.abc import Mapping
from operator import mul
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from longbox.events.message import Wording

PLACES = 12  # further decimal places are floating-point noise


class TargetOdds(Struct, frozen=True):
    """An attack's odds against one of its targets."""

    name: str
    hit: float
    mean_hits_lost: float
    knock_out: float


class Spend(Struct, frozen=True):
    """The odds with `amount` of something spent on `name`'s roll, and nothing else spent."""

    name: str
    on: str  # the roll's label
    what: Wording
    amount: int
    hit: float
    mean_hits_lost: float | None = None
    knock_out: float | None = None
    tiers: tuple[float, ...] = ()
    pool: str = ""  # the key for `what`


class Tier(Struct, frozen=True, omit_defaults=True):
    vs: int | str
    chance: float
    card: str = ""  # what `vs` is called, where cards replace the dice


class Odds(Struct, frozen=True, kw_only=True):
    hit: float  # of an attack's hitting, a check's meeting its first tier, or winning a contest
    question: Wording = ""
    exact: bool = True
    samples: int = 0  # the trials behind an estimate or, if it is exact, behind its `hits_lost` alone
    spends: tuple[Spend, ...] = ()
    spends_are: Literal["exact", "estimated", "left out"] = "exact"
    left_out: tuple[Wording, ...] = ()
    notices: tuple[Wording, ...] = ()

    def worded(self) -> Self:
        """With text in place of every message, as `odds` returns it."""
        return replace(
            self,
            question=str(self.question),
            spends=tuple(replace(spend, what=str(spend.what)) for spend in self.spends),
            left_out=tuple(map(str, self.left_out)),
            notices=tuple(map(str, self.notices)),
        )


class AttackOdds(Odds, frozen=True, kw_only=True):
    """With several targets, Hits lost are added up, and `hit` and `knock_out` are of at least one."""

    mean_hits_lost: float
    knock_out: float
    hits_lost: dict[int, float]  # misses included
    targets: tuple[TargetOdds, ...] = ()


class CheckOdds(Odds, frozen=True, kw_only=True):
    tiers: tuple[Tier, ...]


def tidy(number: float) -> float:
    return abs(round(float(number), PLACES))


def attack_odds_of(name: str, hit: float, lost: Mapping[int, float], knock_out: float) -> AttackOdds:
    """`lost` maps Hits lost to its chance. The remaining probability is that of losing none."""
    losses = {amount: lost[amount] for amount in sorted(lost) if amount and lost[amount] > 0}
    unhurt = 1 - sum(losses.values())
    mean = sum(map(mul, losses, losses.values()))
    toll = TargetOdds(name, tidy(hit), tidy(mean), tidy(knock_out))
    return AttackOdds(
        hit=toll.hit,
        mean_hits_lost=toll.mean_hits_lost,
        knock_out=toll.knock_out,
        hits_lost=({0: unhurt} if tidy(unhurt) else {}) | losses,
        targets=(toll,),
    )


def check_odds_of(chances: Mapping[int, float] | Mapping[int | str, float]) -> CheckOdds:
    tiers = tuple(Tier(vs, tidy(chance)) for vs, chance in chances.items())
    return CheckOdds(hit=tiers[0].chance, tiers=tiers)
