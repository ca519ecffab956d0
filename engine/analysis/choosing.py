"""Picking a simulated fighter's action and target: scoring and ranking every attack, heal and boost.

It names no power: every value comes from `Trials`.

A value is a share of a side's strength, gained or taken away. Each fighter's weight is their share of their side's
threat. Hits count as the share that they are of what the fighter has left, so a side gangs up on whoever is dangerous
and nearly down. What lasts for some pages counts as the share that those are of the fight still to come.
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from longbox.engine.analysis.candidates import Candidate
from longbox.engine.analysis.sides import side_of
from longbox.engine.analysis.stances import SortedEffects, Stance
from longbox.engine.analysis.trials import Help, Trials
from longbox.engine.analysis.worth import AttackOption, HelpfulMove, Hindrance, Worth
from longbox.projections.state import Character

LONGEST_VIEW = 20  # pages
PATIENCE = (
    40  # pages, over which healing, defence and control lose their worth: in a long fight they only put off the end
)
LEAST_WEIGHT = 0.02  # the harmless must be beaten too
WORTH_TRYING = 1e-9  # an attack that never worked in rehearsal is still better than passing
WORTH_CHANGING = 0.03  # a smaller change in strength may be only the luck of the rehearsals
PREFERRED = 1000.0
_HITS, _VALUE = attrgetter("hits"), attrgetter("value")


class Fighter(Struct):
    who: Character
    reading: SortedEffects
    hits: int
    weight: float = 0


class RatedMove(Struct, frozen=True):
    value: float
    candidate: Candidate
    targets: tuple[str, ...]


class Outlook:
    """The fight as one fighter sees it in one panel."""

    def __init__(
        self, trials: Trials, worth: Worth, actor: str, cast: Sequence[tuple[Character, SortedEffects]], pages_gone: int
    ) -> None:
        self._trials, self._worth = trials, worth
        self._patience = max(0, 1 - pages_gone / PATIENCE)
        self.fighters = {who.id: Fighter(who, reading, max(1, who.hits)) for who, reading in cast}
        self._me = me = self.fighters[actor]
        self._stance, side = me.reading.stance, me.reading.side
        self._friends = [each for each in self.fighters.values() if each.reading.side == side]
        opposed = [each for each in self.fighters.values() if each.reading.side != side]
        self._captives = [each for each in opposed if each.reading.controller and side_of(each.who) == side]
        self.foes = (self._captives and [each for each in opposed if side_of(each.who) != side]) or opposed
        self._profile = trials.profile(self._stance)
        self._rival = worth.first(self.foes[0].reading.stance)
        self._our_threat = self._weigh(self._friends, self._rival)
        their_threat = self._weigh(opposed, worth.first(self._friends[0].reading.stance))
        to_win = sum(map(_HITS, self.foes)) / self._our_threat
        to_lose = sum(map(_HITS, self._friends)) / their_threat
        self._pages = max(1, min(to_win, to_lose, LONGEST_VIEW))

    def _weigh(self, side: Sequence[Fighter], rival: Stance) -> float:
        """Set each one's weight, and return the threat of them all."""
        threats = [self._worth.threat(each.reading.stance, rival) for each in side]
        total = sum(threats) or 1
        for each, threat in zip(side, threats, strict=True):
            each.weight += LEAST_WEIGHT + threat / total
            if each.reading.controller in self.fighters:  # felling them ends the control
                self.fighters[each.reading.controller].weight += 2 * threat / total
        return total

    def free_actions(self) -> list[RatedMove]:
        """Those that are worth doing, the best first."""
        return self._ranked(self._helps(free=True))

    def actions(self) -> list[RatedMove]:
        """Those that take the panel, the best first."""
        return self._ranked([*self._attacks(), *self._helps(free=False)])

    def _ranked(self, choices: list[RatedMove]) -> list[RatedMove]:
        if prefers := self._profile.prefers:
            choices = [
                RatedMove(each.value + PREFERRED, each.candidate, each.targets)
                if each.value > WORTH_TRYING and prefers in (each.candidate.using, *each.candidate.powers)
                else each
                for each in choices
            ]
        return sorted(choices, key=_VALUE, reverse=True)

    def _attacks(self) -> Iterator[RatedMove]:
        areas: dict[Candidate, list[tuple[float, str]]] = {}
        for foe in self.foes:
            for option in self._worth.options(self._stance, foe.reading):
                value, candidate = self._harm_value(option, foe), option.candidate
                if candidate.most > 1:
                    areas.setdefault(candidate, []).append((value, foe.who.id))
                if not option.harm.cost or (value := value - self._cost(option.harm.cost)) >= 0:
                    yield RatedMove(value or WORTH_TRYING, candidate, (foe.who.id,))
        for candidate, values in areas.items():
            if len(caught := sorted(values, key=lambda each: -each[0])[: candidate.most]) > 1:
                yield RatedMove(sum(value for value, _ in caught), candidate, tuple(who for _, who in caught))

    def value_of_catching(self, candidate: Candidate, caught: Sequence[Character]) -> float:
        """For an area on a map, where friends may be in the way."""
        total = 0.0
        for each in filter(None, (self.fighters.get(who.id) for who in caught)):
            if harm := self._trials.harm(self._stance, candidate, each.reading.stance):
                value = self._harm_value(self._worth.option(self._stance, candidate, harm, each.reading), each)
                total += value if any(each is foe for foe in self.foes) else -value
        return total

    def _harm_value(self, option: AttackOption, foe: Fighter) -> float:
        share = option.harm.share(foe.hits) * option.exposure
        value = share = share if share < 1 else 1
        for hindrance, chance in option.hindrances:
            if hindrance.key not in foe.who.effects:
                output = self._worth.output(foe.reading)
                if hindrance.exposure < 1 and self._is_only_target(foe):  # sheltering them would only put off the end
                    output *= hindrance.exposure
                value += (1 - share) * chance * self._affliction_value(hindrance, foe, output)
        return value * foe.weight

    def _is_only_target(self, foe: Fighter) -> bool:
        return all(each is foe or self._worth.exposure(each.reading) < 1 / 2 for each in self.foes)

    def _affliction_value(self, hindrance: Hindrance, victim: Fighter, output: float) -> float:
        pages = self._pages if hindrance.output < 0 else min(hindrance.pages, self._pages)
        return min(1, hindrance.damage / victim.hits) + self._patience * output * hindrance.loss * pages / self._pages

    def _cost(self, hits: float) -> float:
        """Nobody spends the last of their Hits."""
        me = self._me
        return hits and (PREFERRED if 2 * hits >= me.hits else me.weight * hits / me.hits)

    def _helps(self, *, free: bool) -> list[RatedMove]:
        me, found = self._me, list[RatedMove]()
        for each in (*self._friends, *self._captives) if self._worth.helps_friends(self._stance, free) else (me,):
            for aid in self._worth.aids(self._stance, None if each is me else each.reading, free):
                if (value := self._aid_value(aid, each)) > 0:
                    found.append(RatedMove(value, aid.candidate, (each.who.id,)))
        return found

    def _aid_value(self, aid: HelpfulMove, friend: Fighter) -> float:
        """What would do nothing for a friend as the two began is not measured again."""
        value, done, stance = 0.0, aid.help, friend.reading.stance
        for hindrance, chance in aid.cures:
            if side_of(friend.who) == self._me.reading.side:  # or else their affliction is this side's own doing
                value += chance * self._affliction_value(hindrance, friend, 1) * friend.weight
            elif hindrance.output < 0:
                return 0
        if done and friend is not self._me:
            is_ours = friend.reading.side == self._me.reading.side
            may_help = is_ours and (done.healed or self._gain(self._worth.first(stance), done.after) > 0)
            done = self._trials.help(self._stance, aid.candidate, stance) if may_help else None
        return value + self._help_value(aid.candidate, done, friend) if done else value

    def _help_value(self, candidate: Candidate, done: Help, friend: Fighter) -> float:
        sheet, value = friend.who.sheet, 0.0
        if done.healed:
            healed = min(done.healed, sheet.hits - friend.hits - friend.who.lethal)
            value += self._patience * friend.weight * healed / (friend.hits + sheet.hits)
        if done.chance and not (done.begun and done.begun <= friend.who.effects.keys()):
            gain = self._gain(friend.reading.stance, done.after) + self._reinforcement(done)
            if gain >= 0 and self._profile.prefers in candidate.powers:
                gain += WORTH_CHANGING
            if gain * self._our_threat >= WORTH_CHANGING * self._threat(friend.reading.stance):
                value += done.chance * gain * min(1, done.pages / self._pages)
        return value - self._cost(done.cost) if value else 0

    def _gain(self, before: Stance, after: Stance) -> float:
        """In strength, which is threat times toughness, so that a change and its reverse never both pay."""
        worth, rival = self._worth, self._rival
        tougher = (worth.toughness(after, rival) / worth.toughness(before, rival)) ** self._patience
        return (self._threat(after) * tougher - self._threat(before)) / self._our_threat

    def _threat(self, stance: Stance) -> float:
        """As patience runs out only Hits count, so nobody stays in a form in which they can merely hinder."""
        with_control, without = self._worth.threat(stance, self._rival), self._worth.threat(stance, self._rival, 0)
        return without + self._patience * (with_control - without)

    def _reinforcement(self, done: Help) -> float:
        me = self._me.who
        if not done.brought or any(each.who.owner == me.id for each in self._friends):
            return 0
        threats = (
            self._patience
            * self._worth.threat(each, self._rival)
            * min(1, self._trials.profile(each).hits / me.sheet.hits)
            for each in done.brought
        )
        return sum(threats) / self._our_threat
