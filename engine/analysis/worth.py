"""Rating a simulated fighter's threat and toughness, and how much of that strength an affliction takes away.

Every candidate is measured between fighters as they began. In any other stance only the promising ones are measured
again, since the pairs of stances are too many.
"""

from collections.abc import Iterator
from functools import cache
from math import prod

from msgspec import Struct

from longbox.engine.analysis.candidates import Candidate
from longbox.engine.analysis.stances import SortedEffects, Stance, decoded
from longbox.engine.analysis.trials import HarmDone, Help, Trials

PAGE_OF_CONTROL = 0.05  # taking one page from a foe counts as this share of their Hits, when rating a fighter
SOFTNESS = 0.1  # a share of Hits that is added to what someone loses: whoever cannot be hurt only diverts the blows
FEEBLE = 0.03  # a share of a foe's Hits. When no blow takes more, last resorts are measured too
SHORTLIST = 2
LEAST_EXPOSURE, MOST_EXPOSURE = 0.001, 3
LEAST_THREAT = 0.001

Harms = tuple[tuple[Candidate, HarmDone], ...]


class Hindrance(Struct, frozen=True):
    key: str
    pages: float
    damage: float
    output: float  # the share of their threat that is left, which is -1 if they change sides
    exposure: float  # how many times the usual damage they take
    follow_ups: Harms = ()  # what its source can do to them only while it lasts

    @property
    def loss(self) -> float:
        """The share of their strength that it takes while it lasts."""
        return 1 - self.output * 2 / (1 + self.exposure)


class AttackOption(Struct, frozen=True):
    """All that is known of an attack on one foe, before their Hits and their weight are."""

    candidate: Candidate
    harm: HarmDone
    exposure: float = 1  # by which its share of their Hits is multiplied
    hindrances: tuple[tuple[Hindrance, float], ...] = ()  # each with its chance


class HelpfulMove(Struct, frozen=True):
    """A candidate that may do its user or a friend some good."""

    candidate: Candidate
    help: Help | None  # for a friend, as the two of them began
    cures: tuple[tuple[Hindrance, float], ...] = ()  # each with its chance


class Worth:
    """Like `Trials`, each answer is cached and rests only on its arguments."""

    def __init__(self, trials: Trials) -> None:
        self.first, self._trials = trials.first, trials
        self.harms, self.threat = cache(self._harms), cache(self._threat)
        self.toughness = cache(self._toughness)
        self._hindrance, self._blow = cache(self._first_hindrance), cache(self._best_blow)
        self.options, self.aids, self.output = cache(self._options), cache(self._aids), cache(self._output)
        self.helps_friends = cache(self._helps_friends)

    def hindrance(self, source: Stance, victim: Stance, affliction: bytes) -> Hindrance:
        return self._hindrance(self.first(source), self.first(victim), affliction)

    def _hindrances(self, who: SortedEffects) -> list[Hindrance]:
        return [self.hindrance(source, who.stance, each) for source, each in who.afflictions]

    def _output(self, who: SortedEffects) -> float:
        """The share of their threat that their afflictions leave them."""
        return prod(max(0, each.output) for each in self._hindrances(who))

    def exposure(self, who: SortedEffects) -> float:
        """How many times the usual damage their afflictions let through. Never none, so that blows keep their order."""
        return max(LEAST_EXPOSURE, prod(each.exposure for each in self._hindrances(who)))

    def option(
        self, actor: Stance, candidate: Candidate, harm: HarmDone, foe: SortedEffects, exposure: float = 1
    ) -> AttackOption:
        hindrances = tuple((self.hindrance(actor, foe.stance, each), chance) for each, chance in harm.afflictions)
        return AttackOption(candidate, harm, exposure * self.exposure(foe), hindrances)

    def _options(self, actor: Stance, foe: SortedEffects) -> tuple[AttackOption, ...]:
        mine = (self.hindrance(actor, foe.stance, each) for source, each in foe.afflictions if source.who == actor.who)
        exposure = self._blunting(actor, foe.stance)
        return (
            *(AttackOption(candidate, harm) for each in mine for candidate, harm in each.follow_ups),
            *(self.option(actor, candidate, harm, foe, exposure) for candidate, harm in self.harms(actor, foe.stance)),
        )

    def _helps_friends(self, actor: Stance, free: bool) -> bool:
        return any(each.aim == "friend" and each.free is free for each in self._trials.profile(actor).helpful)

    def _aids(self, actor: Stance, friend: SortedEffects | None, free: bool) -> tuple[HelpfulMove, ...]:
        """With no friend, what they can do for themselves."""
        aim, helper = ("friend", self.first(actor)) if friend else ("self", actor)
        found: list[HelpfulMove] = []
        for each in self._trials.profile(actor).helpful:
            if each.aim == aim and each.free is free:
                done = self._trials.help(helper, each, friend and self.first(friend.stance))
                cures = tuple(self._cures(helper, each, friend)) if friend else ()
                found.append(HelpfulMove(each, done if done and (done.healed or done.chance) else None, cures))
        return tuple(each for each in found if each.help or each.cures)

    def _cures(self, actor: Stance, candidate: Candidate, friend: SortedEffects) -> Iterator[tuple[Hindrance, float]]:
        for source, affliction in friend.afflictions:
            if chance := self._trials.cure(actor, candidate, self.first(friend.stance), affliction):
                yield self.hindrance(source, friend.stance, affliction), chance

    def _harms(self, actor: Stance, foe: Stance) -> Harms:
        """To be multiplied by `_blunting`."""
        if foe != self.first(foe) and self._change((actor, self.first(foe)), (actor, foe)) > 1 / MOST_EXPOSURE:
            return self.harms(actor, self.first(foe))
        hostile, first = self._trials.profile(actor).hostile, self.first(actor)
        if actor != first and foe == self.first(foe):
            hits = self._trials.profile(foe).hits
            known = sorted(self.harms(first, foe), key=lambda each: -each[1].share(hits))
            poor = {each for each, harm in known[SHORTLIST:] if not harm.afflictions and each.most == 1}
            hostile = [each for each in hostile if each not in poor or not self._trials.harm(actor, known[0][0], foe)]
        found = self._measured(actor, foe, [each for each in hostile if not each.last_resort])
        if all(harm.share(self._trials.profile(foe).hits) < FEEBLE for _, harm in found):
            found += self._measured(actor, foe, [each for each in hostile if each.last_resort])
        return found

    def _blunting(self, actor: Stance, foe: Stance) -> float:
        """Where the foe's stance only blunts or sharpens the best blow, it is taken to do the same to the others."""
        change = 1 if foe == self.first(foe) else self._change((actor, self.first(foe)), (actor, foe))
        return change if change > 1 / MOST_EXPOSURE else 1

    def _measured(self, actor: Stance, foe: Stance, candidates: list[Candidate]) -> Harms:
        return tuple((each, harm) for each in candidates if (harm := self._trials.harm(actor, each, foe)))

    def _threat(self, actor: Stance, foe: Stance, control: float = PAGE_OF_CONTROL) -> float:
        """The Hits that their best attacks take in a page, from a foe as that foe began."""
        hits, best = self._trials.profile(foe).hits, LEAST_THREAT
        for _, harm in self.harms(actor, foe):
            taken = harm.share(hits) * hits
            for affliction, chance in harm.afflictions:
                hindrance = self.hindrance(actor, foe, affliction)
                taken += chance * (hindrance.damage / 2 + hindrance.loss * hindrance.pages * control * hits)
            best = max(best, taken)
        return best * self._trials.profile(actor).panels

    def _toughness(self, who: Stance, foe: Stance) -> float:
        """It matters only as a ratio between stances."""
        first = self.first(who)
        return 1 / (SOFTNESS + self._blow(foe, first)[0] * self._change((foe, first), (foe, who)))

    def _first_hindrance(self, source: Stance, victim: Stance, affliction: bytes) -> Hindrance:
        course, afflicted = self._trials.course(source, victim, affliction), victim.under(affliction)
        key = decoded(affliction).key
        if course.turns_them:
            return Hindrance(key, course.pages, course.damage, -1, 1)
        output = self._change((victim, source), (afflicted, source)) * (1 - course.panels_lost)
        exposure = self._change((source, victim), (source, afflicted))
        hits, damage = self._trials.profile(victim).hits, course.damage
        follow_ups = tuple(self._follow_ups(source, victim, afflicted))
        if best := max((harm.share(hits) for _, harm in follow_ups), default=0):
            damage += max(0, best - self._blow(source, victim)[0]) * hits * course.pages
        return Hindrance(key, course.pages, damage, min(1, output), min(MOST_EXPOSURE, exposure), follow_ups)

    def _follow_ups(self, source: Stance, victim: Stance, afflicted: Stance) -> Iterator[tuple[Candidate, HarmDone]]:
        if self._blow(source, victim)[0] < 2 * FEEBLE:
            for each in (each for each in self._trials.profile(source).hostile if each.last_resort):
                if not self._trials.harm(source, each, victim) and (harm := self._trials.harm(source, each, afflicted)):
                    yield each, harm

    def _change(self, before: tuple[Stance, Stance], after: tuple[Stance, Stance]) -> float:
        """The ratio of what the best blow between one pair takes between another, to what it took."""
        usual, candidate = self._blow(*before)
        if not candidate or not usual:
            return 1
        harm = self._trials.harm(after[0], candidate, after[1])
        return harm.share(self._trials.profile(after[1]).hits) / usual if harm else 0

    def _best_blow(self, actor: Stance, foe: Stance) -> tuple[float, Candidate | None]:
        """The candidate that takes the greatest share of a foe's Hits."""
        hits = self._trials.profile(foe).hits
        blows = ((harm.share(hits), candidate) for candidate, harm in self.harms(actor, foe))
        return max(blows, key=lambda blow: blow[0], default=(0, None))
