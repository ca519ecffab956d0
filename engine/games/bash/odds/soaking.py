"""The probability of each loss of Hits from a given damage, over every soak roll and any collision."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property
from itertools import accumulate

from longbox.engine.analysis.distributions import SLIGHT, Chances, added
from longbox.engine.games.bash.combat.damage import landing
from longbox.engine.games.bash.odds.remembering import Remembering, remembered
from longbox.engine.games.bash.odds.rolls import Distribution, Roll, expected, spread_of
from longbox.engine.games.bash.odds.watched_rehearsal import Impact

Toll = tuple[float, float]  # the mean Hits lost, and the chance of a knock-out
Stages = tuple[int, ...]  # the least loss of each, from 0 up


class Collision:
    """A second blow, which nobody dealt."""

    def __init__(self, impact: Impact) -> None:
        self._impact = impact

    @cached_property
    def losses(self) -> Chances:
        impact, landed = self._impact, defaultdict[int, float](float)
        for rolled, chance in spread_of(impact.damage).figures():
            landed[landing(impact.blow, rolled, impact.scales)] += chance
        return Soak(impact.soak).losses(landed)

    @cached_property
    def spread(self) -> Distribution:
        amounts = sorted(self.losses)
        return Distribution(amounts, [self.losses[amount] for amount in amounts], 0)

    @cached_property
    def mean(self) -> float:
        return expected(self.losses.values(), self.losses)


class Soak(Remembering):
    def __init__(self, roll: Roll | None) -> None:
        super().__init__()
        self._figures = spread_of(roll).figures()
        self._results = [result for result, _ in self._figures]
        self._below = [*accumulate([chance for _, chance in self._figures], initial=0.0)]

    @cached_property
    def _soaked(self) -> list[float]:
        return [*accumulate([result * chance for result, chance in self._figures], initial=0.0)]

    def losses(self, landed: Chances) -> dict[int, float]:
        """The chance of each loss, 0 included."""
        figures, results, below = self._figures, self._results, self._below
        lost: dict[int, float] = {0: 0}
        so_far, unhurt, whole = lost.get, 0, below[-1]
        for damage, chance in landed.items():
            beaten = bisect_left(results, damage)
            unhurt += chance * (whole - below[beaten])
            for soak, share in figures[:beaten]:
                if (both := chance * share) > SLIGHT:
                    lost[damage - soak] = so_far(damage - soak, 0) + both
        lost[0] = unhurt
        return lost

    def toll(self, landed: int, hits: int) -> Toll:
        beaten = bisect_left(self._results, landed)
        mean = landed * self._below[beaten] - self._soaked[beaten]
        return mean, self._below[bisect_right(self._results, landed - hits)]

    @remembered
    def staged(self, landed: int, stages: Stages) -> dict[int, dict[int, float]]:
        """The losses, by the stage that they reach."""
        staged = defaultdict[int, dict[int, float]](dict)
        for lost, chance in self.losses({landed: 1}).items():
            if chance > SLIGHT:
                staged[stage_of(lost, stages)][lost] = chance
        return staged

    @remembered
    def further(self, landed: int, stages: Stages, stage: int, then: Collision, hits: int) -> Toll:
        """What a collision at this stage adds to the toll."""
        losses, at_least = self.staged(landed, stages)[stage], then.spread.at_least
        felled = [chance * at_least(hits - lost) for lost, chance in losses.items() if lost < hits]
        return then.mean * sum(losses.values()), sum(felled)

    @remembered
    def followed(self, landed: int, stages: Stages, stage: int, then: Collision, least: float) -> Chances:
        """The losses of this stage, with a collision's added."""
        return added(self.staged(landed, stages)[stage], then.losses, least)


def stage_of(lost: int, stages: Stages) -> int:
    return stages[bisect_right(stages, lost) - 1]


def lost_in_rehearsal(soak: Roll | None, landed: int) -> int:
    return max(0, landed - (soak.rehearsed.result if soak else 0))
