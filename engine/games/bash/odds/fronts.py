"""Odds for one attacker against one target (a `Front`): the chance to hit, Hits lost and the chance to knock out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from operator import sub
from typing import NamedTuple

from msgspec.structs import replace

from longbox.engine.analysis.distributions import Chances, added, mixed
from longbox.engine.games.bash.combat.areas import share_of
from longbox.engine.games.bash.odds.breaches import Breached
from longbox.engine.games.bash.odds.collisions import Collisions, outside_in
from longbox.engine.games.bash.odds.remembering import Remembering, remembered
from longbox.engine.games.bash.odds.rolls import Distribution, Roll, expected, spread_of, totals_of
from longbox.engine.games.bash.odds.soaking import Collision, Soak, Toll
from longbox.engine.games.bash.odds.ways_to_land import Way
from longbox.engine.games.bash.sides import heroism, is_minion
from longbox.engine.mechanics.effects import standing
from longbox.engine.toolkit import Character, GameState

UNREACHED = 10**18  # the Hits that would knock out someone who is down already


class Rolls(NamedTuple):
    """None for a roll that is not made."""

    attack: Roll | None
    defense: Roll | None
    damage: Roll | None
    soak: Roll | None


class Figures(NamedTuple):
    hit: float
    mean_lost: float
    knock_out: float


class SharedWork(Remembering):
    """What all the exchanges of one question share."""

    @remembered
    def spread(self, roll: Roll | None) -> Distribution:
        return spread_of(roll)

    @remembered
    def soak(self, roll: Roll | None) -> Soak:
        return Soak(roll)

    @remembered
    def results(self, way: Way, damage: Roll | None, spent: int) -> list[int]:
        """For each total of the dice, by this way's terms and with the points that were spent."""
        return list(map(replace(way.terms, bonus=way.terms.bonus + spent).result, totals_of(damage)[0]))


class Front(Remembering):
    """Its sums take the rolls as arguments, since a spend changes one, and those of the others serve again."""

    def __init__(
        self,
        state: GameState,
        pair: tuple[str, str],
        rolls: Rolls,
        ways: list[Way],
        collisions: Collisions | None,
        common: SharedWork,
    ) -> None:
        super().__init__()
        self._state, self.rolls, self.ways, self._common = state, rolls, ways, common
        self.collisions: Collisions | Breached | None = collisions
        self.who: Character = state.characters[pair[0]]
        self.target: Character = state.characters[pair[1]]
        self._hits = max(1, self.target.hits) if standing(self.target) else UNREACHED

    def likeness(self) -> object:
        """Two fronts with equal likenesses have the same sums, until a collision."""
        sides = [(heroism(each), is_minion(each)) for each in (self.who, self.target)]
        return self.rolls, self._hits, *sides, *(way.likeness() for way in self.ways)

    def share_with(self, twin: "Front") -> None:
        self.ways = twin.ways
        if not (self.collisions or twin.collisions):
            self.answers = twin.answers

    @remembered
    def by_attack(self, attack: Roll | None, defense: Roll | None) -> list[list[float]]:
        """For each way, its chance given each result of the attack."""
        results, dodges = self._common.spread(attack).results, self._common.spread(defense)
        reached = [dodges.beaten_by(results, way.lead, way.alone) for way in self.ways]
        return [*(list(map(sub, this, further)) for this, further in pairwise(reached)), reached[-1]]

    @remembered
    def chances(self, attack: Roll | None, defense: Roll | None) -> tuple[float, ...]:
        """Of each way."""
        if attack:
            return tuple(expected(self._common.spread(attack).chances, row) for row in self.by_attack(attack, defense))
        shares = defaultdict[Fraction | int, float](float)
        for dodged, chance in self._common.spread(defense).figures():
            shares[share_of(self._state, dodged) if defense else 1] += chance
        return tuple(shares[way.share] for way in self.ways)

    def hit(self, chances: Sequence[float]) -> float:
        return expected(chances, (way.is_hit for way in self.ways))

    def figures(self, rolls: Rolls) -> Figures:
        chances = self.chances(rolls.attack, rolls.defense)
        tolls = [
            self._mean_toll(way, rolls.damage, rolls.soak) if chance else (0, 0) for way, chance in self._each(chances)
        ]
        return Figures(self.hit(chances), *(expected(chances, column) for column in zip(*tolls, strict=True)))

    @remembered
    def spared(self, chances: tuple[float, ...], damage: Roll | None, soak: Roll | None) -> list[float]:
        """For each total of the damage dice, the chance that they are not knocked out."""
        left = [1.0] * len(totals_of(damage)[0])
        for way, chance in self._each(chances):
            if chance:
                left = [
                    rest - chance * out for rest, (_, out) in zip(left, self._tolls(way, damage, soak), strict=True)
                ]
        return left

    def losses(self, rolls: Rolls) -> Chances:
        """The chance of each loss, misses included."""
        chances, shares = self.chances(rolls.attack, rolls.defense), totals_of(rolls.damage)[1]
        ways = [(way, chance, self._results(way, rolls.damage)) for way, chance in self._each(chances) if chance]
        if self.collisions:
            blows = (
                (way, rolled, chance * share)
                for way, chance, results in ways
                for rolled, share in zip(results, shares, strict=True)
            )
            lost = self._losses_with(self.collisions, blows, self._common.soak(rolls.soak))
        else:
            landed: dict[int, float] = {}
            for way, chance, results in ways:
                for damage, share in zip(way.each_landed(results), shares, strict=True):
                    landed[damage] = landed.get(damage, 0) + chance * share
            lost = self._common.soak(rolls.soak).losses(landed)
        lost[0] = lost.get(0, 0) + max(0, 1 - sum(chances))
        return lost

    @remembered
    def losses_given(self, chances: tuple[float, ...], place: int, least: float) -> Chances:
        """With these chances of each way, and the damage dice at this place among their totals."""
        each = [
            (chance * share, lost)
            for way, chance in self._each(chances)
            if chance > least
            for share, lost in self._losses_at(way, self._results(way, self.rolls.damage)[place], least)
        ]
        lost = mixed([*each, (1 - sum(chances), {0: 1})])
        return {amount: chance for amount, chance in lost.items() if chance > least}

    def _each(self, chances: Sequence[float]) -> Iterable[tuple[Way, float]]:
        return zip(self.ways, chances, strict=True)

    @remembered
    def _results(self, way: Way, damage: Roll | None) -> list[int]:
        spent = damage.terms.bonus - self.rolls.damage.terms.bonus if damage and self.rolls.damage else 0
        results = self._common.results(way, damage, spent)
        if self.collisions and damage is self.rolls.damage:
            for rolled in outside_in(results):
                for stage in self._common.soak(self.rolls.soak).staged(way.landed(rolled), self.collisions.stages):
                    self.collisions.after(way, rolled, stage)
        return results

    def _losses_at(self, way: Way, rolled: int, least: float) -> Iterator[tuple[float, Chances]]:
        soak, landed, collisions = self._common.soak(self.rolls.soak), way.landed(rolled), self.collisions
        stages = collisions.stages if collisions else (0,)
        for stage, lost in soak.staged(landed, stages).items():
            then, chance = collisions.after(way, rolled, stage) if collisions else (None, 0)
            yield 1 - chance, lost
            if then:
                yield chance, soak.followed(landed, stages, stage, then, least)

    @staticmethod
    def _losses_with(
        collisions: Collisions | Breached, blows: Iterable[tuple[Way, int, float]], soak: Soak
    ) -> dict[int, float]:
        firsts = defaultdict[Collision | None, list[tuple[float, Chances]]](list)
        for way, rolled, share in blows:
            for stage, lost in soak.staged(way.landed(rolled), collisions.stages).items():
                then, chance = collisions.after(way, rolled, stage)
                firsts[then].append((share * chance, lost))
                firsts[None].append((share * (1 - chance), lost))
        return mixed((1, added(mixed(lost), then.losses) if then else mixed(lost)) for then, lost in firsts.items())

    @remembered
    def _mean_toll(self, way: Way, damage: Roll | None, soak: Roll | None) -> Toll:
        shares, (means, outs) = totals_of(damage)[1], zip(*self._tolls(way, damage, soak), strict=True)
        return expected(shares, means), expected(shares, outs)

    @remembered
    def _tolls(self, way: Way, damage: Roll | None, soak: Roll | None) -> list[Toll]:
        """For each total of the damage dice."""
        return list(map(self._toll_of(way, soak), self._results(way, damage)))

    @remembered
    def _toll_of(self, way: Way, roll: Roll | None) -> Callable[[int], Toll]:
        soak, hits, collisions = self._common.soak(roll), self._hits, self.collisions
        stages = collisions.stages if collisions else ()

        @cache
        def toll(rolled: int) -> Toll:
            landed = way.landed(rolled)
            mean, out = soak.toll(landed, hits)
            for stage in soak.staged(landed, stages) if collisions else ():
                then, chance = collisions.after(way, rolled, stage) if collisions else (None, 0)
                if then:
                    more, felled = soak.further(landed, stages, stage, then, hits)
                    mean, out = mean + chance * more, out + chance * felled
            return mean, out

        return toll
