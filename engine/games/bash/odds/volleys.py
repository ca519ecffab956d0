"""Combining the odds of several exchanges: many targets, one blow at a gang, or a series of attacks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import prod
from operator import sub

from longbox.engine.analysis.distributions import SLIGHT, Chances, added, mixed, total_of
from longbox.engine.games.bash.odds.fronts import Figures, Front, Rolls
from longbox.engine.games.bash.odds.rolls import expected, spread_of, totals_of

Spent = Callable[[Rolls], Rolls]  # puts a spend on the roll that it is for
Fall = tuple[tuple[float, ...], ...]  # for each target, the chance of each way, once the attack is rolled


def unspent(rolls: Rolls) -> Rolls:
    return rolls


class Volley:
    """One roll to hit, if any, and one damage roll. Given those, each target's fate rests on their own dice."""

    def __init__(self, fronts: Sequence[Front], works: float = 1) -> None:
        self.fronts, self._works = fronts, works

    def by_target(self, spent: Spent = unspent) -> dict[str, Figures]:
        each = {front.target.id: front.figures(spent(front.rolls)) for front in self.fronts}
        return {who: Figures(*(self._works * figure for figure in figures)) for who, figures in each.items()}

    def hit(self) -> float:
        """Of the first target."""
        first = self.fronts[0]
        return self._works * first.hit(first.chances(first.rolls.attack, first.rolls.defense))

    def figures(self, spent: Spent = unspent) -> Figures:
        """A hit or a knock-out is of at least one."""
        each = list(self.by_target(spent).values())
        if len(each) == 1:
            return each[0]
        rolls = [spent(front.rolls) for front in self.fronts]
        shares, hit, out = totals_of(rolls[0].damage)[1], 0.0, 0.0
        for fall, chance in self._falls(rolls).items():
            fronts = zip(self.fronts, fall, rolls, strict=True)
            spared = [front.spared(ways, own.damage, own.soak) for front, ways, own in fronts]
            hit += chance * (1 - prod(1 - sum(ways) for ways in fall))
            out += chance * (sum(shares) - expected(shares, map(prod, zip(*spared, strict=True))))
        return Figures(self._works * hit, sum(figures.mean_lost for figures in each), self._works * out)

    def losses(self) -> tuple[Chances, int]:
        """In all, and the draws that they rest on."""
        first, *others = self.fronts
        if not others:
            lost = first.losses(first.rolls)
            return (lost if self._works == 1 else mixed([(self._works, lost)])), 0
        cases = [
            (self._works * chance * share, (fall, place))
            for fall, chance in self._falls([front.rolls for front in self.fronts]).items()
            for place, share in enumerate(totals_of(first.rolls.damage)[1])
            if chance * share > SLIGHT
        ]

        def each_loses(case: tuple[Fall, int], least: float) -> Iterator[Chances]:
            fall, place = case
            return (front.losses_given(ways, place, least) for front, ways in zip(self.fronts, fall, strict=True))

        return total_of(cases, each_loses)

    def _falls(self, rolls: Sequence[Rolls]) -> dict[Fall, float]:
        pairs = list(zip(self.fronts, rolls, strict=True))
        if not rolls[0].attack:
            return {tuple(front.chances(None, own.defense) for front, own in pairs): 1}
        each = (zip(*front.by_attack(own.attack, own.defense), strict=True) for front, own in pairs)
        falls = defaultdict[Fall, float](float)
        for fall, chance in zip(zip(*each, strict=True), spread_of(rolls[0].attack).chances, strict=True):
            falls[fall] += chance
        return falls


class Sweep(Volley):
    """One blow at a gang. They share one defense too, so the one margin says how it lands on each."""

    def _falls(self, rolls: Sequence[Rolls]) -> dict[Fall, float]:
        attack, defense = spread_of(rolls[0].attack), spread_of(rolls[0].defense)
        steps = sorted({(way.lead, way.alone) for front in self.fronts for way in front.ways})
        reached = [expected(attack.chances, defense.beaten_by(attack.results, *step)) for step in steps]
        falls = defaultdict[Fall, float](float)
        for step, (this, further) in zip(steps, pairwise([*reached, 0]), strict=True):
            met = ([(way.lead, way.alone) <= step for way in front.ways] for front in self.fronts)
            falls[tuple(tuple(map(sub, each, [*each[1:], 0])) for each in met)] += this - further
        return falls


class Series:
    """Exchanges with one target, each with its own rolls, until the target falls. A spend goes on the first."""

    def __init__(self, fronts: Sequence[Front]) -> None:
        self.fronts, self._hits = fronts, fronts[0].target.hits
        self._later = [front.losses(front.rolls) for front in fronts[1:]]

    def by_target(self, spent: Spent = unspent) -> dict[str, Figures]:
        return {self.fronts[0].target.id: self.figures(spent)}

    def figures(self, spent: Spent = unspent) -> Figures:
        first = self.fronts[0]
        rolls = [spent(front.rolls) for front in self.fronts]
        misses = (1 - front.hit(front.chances(*own[:2])) for front, own in zip(self.fronts, rolls, strict=True))
        return Figures(1 - prod(misses), *self._toll(first.losses(rolls[0]), 0, self._onward))

    def losses(self) -> tuple[Chances, int]:
        lost = self.fronts[0].losses(self.fronts[0].rolls)
        for more in self._later:
            fallen = {amount: chance for amount, chance in lost.items() if amount >= self._hits}
            upright = {amount: chance for amount, chance in lost.items() if amount < self._hits}
            lost = mixed([(1, fallen), (1, added(upright, more))])
        return lost, 0

    @cached_property
    def _onward(self) -> list[tuple[float, float]]:
        """For each loss that leaves them standing after the first exchange, the toll of the rest."""
        tolls = [(0.0, 0.0)] * self._hits
        for losses in reversed(self._later):
            tolls = [self._toll(losses, before, tolls) for before in range(self._hits)]
        return tolls

    def _toll(self, losses: Chances, before: int, onward: Sequence[tuple[float, float]]) -> tuple[float, float]:
        mean = out = 0.0
        for lost, chance in losses.items():
            more, falls = onward[before + lost] if before + lost < self._hits else (0, 1)
            mean += chance * (lost + more)
            out += chance * falls
        return mean, out
