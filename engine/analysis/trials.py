"""Measuring the damage, healing and effects of a simulated fighter's action, by exact odds or a few rehearsals."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from statistics import fmean

from attrs import define, field
from msgspec import Struct

from longbox.engine.analysis.candidates import Candidate, candidates_of
from longbox.engine.analysis.sides import cause_of, controller_of, is_combatant
from longbox.engine.analysis.stances import BRIEF, Bench, Stance, decoded
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.play import Play
from longbox.engine.mechanics import fights
from longbox.engine.mechanics.preferences import preferred
from longbox.engine.mechanics.rehearsal import FIRST_ORIGIN, SEED, is_down, rehearse, scratch
from longbox.engine.mechanics.stored_commands import Attack, Next
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import EffectBegan, Event, Rolled
from longbox.projections.state import Character, GameState

TAKES = 12  # rehearsals of one candidate. Every candidate meets the same dice, so a few are enough to rank them
COURSE_TAKES, COURSE_PAGES = 4, 4  # for following an affliction
LASTING = 1000.0  # pages, for what lasts the fight


@define(eq=False)
class HarmDone:
    """What a candidate does to one foe."""

    losses: dict[int, float]  # Hits lost, with the chance of each
    felled: float = 0  # the chance that they fall with Hits to spare
    afflictions: tuple[tuple[bytes, float], ...] = ()  # effects left on them, with the chance of each
    cost: float = 0  # the user's own Hits
    share: Callable[[int], float] = field(init=False)
    _amounts: list[int] = field(init=False)
    _sums: list[tuple[float, float]] = field(init=False)  # before each amount: the mean lost, and the chance of more

    def __attrs_post_init__(self) -> None:
        self.share, self._amounts = cache(self._share), sorted(self.losses)
        self._sums = [(0, sum(self.losses.values()))]
        for lost in self._amounts:
            (mean, more), chance = self._sums[-1], self.losses[lost]
            self._sums.append((mean + lost * chance, more - chance if lost < self._amounts[-1] else 0))

    def _share(self, hits: int) -> float:
        """How much of a foe with so many Hits it takes on average. Damage past their last Hit is wasted."""
        mean, more = self._sums[bisect_left(self._amounts, hits)]
        return min(1, mean / hits + more + self.felled)


class Help(Struct, frozen=True):
    """What a candidate does for its user or a friend."""

    healed: float
    cost: float
    after: Stance  # theirs, if it works
    chance: float  # that it changes their stance
    pages: float  # that the change lasts
    begun: frozenset[str]  # the keys of the effects that it leaves on them
    brought: tuple[Stance, ...]  # one of each group that it adds to the fight


class Course(Struct, frozen=True):
    """How an affliction goes on, if nobody interferes."""

    pages: float
    panels_lost: float  # the share of their panels, while it lasts
    damage: float
    turns_them: bool  # to the other side


class Profile(Struct, frozen=True):
    hits: int
    panels: int
    prefers: str
    hostile: tuple[Candidate, ...]
    helpful: tuple[Candidate, ...]


class Trials:
    """Each answer is cached, and rests only on the opening state and its arguments."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.profile, self.harm = cache(self._profile), cache(self._harm)
        self.help, self.course = cache(self._help), cache(self._course)
        self.cure, self._samples = cache(self._cure), cache(self._first_samples)
        self.first = cache(bench.first_stance)

    def _profile(self, stance: Stance) -> Profile:
        state, who, _ = self._bench.seat(stance)
        fights.current(state).priority |= {each: (0,) for each in self._bench.fighters if each != who.id}
        found, prefers = candidates_of(state, who), ""
        with suppress(Refusal):  # in this stance they may not have it
            prefers = preferred(state, who)
        hostile, helpful = (tuple(each for each in found if (each.aim == "foe") is aimed) for aimed in (True, False))
        return Profile(max(1, who.sheet.hits), _panels(state, who, hostile), prefers, hostile, helpful)

    def _harm(self, actor: Stance, candidate: Candidate, foe: Stance) -> HarmDone | None:
        """None if it is refused."""
        state, who, target = self._bench.seat(actor, foe)
        command, firsts = candidate.command([who.id], [target.id]), (self.first(actor), candidate, self.first(foe))
        try:
            samples = self._samples(*firsts) if firsts != (actor, candidate, foe) else ()
            if samples and all(rehearse(state, command, take).events == events for take, events in samples):
                return self.harm(*firsts)  # most stances change nothing about most attacks
            return _exact_harm(state, command, who, target) or self._rehearsed_harm(state, command, who, target)
        except Refusal:
            return None

    def _first_samples(self, actor: Stance, candidate: Candidate, foe: Stance) -> Sequence[tuple[int, list[Event]]]:
        """The first take in which it works and the first in which it fails, with their events, if it ever works."""
        state, who, target = self._bench.seat(actor, foe)
        samples: dict[bool, tuple[int, list[Event]]] = {}
        with suppress(Refusal):
            for take, play in enumerate(_takes(state, candidate.command([who.id], [target.id]))):
                works = _hits(play.state, target) < target.hits or _is_changed(play.state, state, target)
                samples.setdefault(works, (take, play.events))
                if len(samples) == 2:
                    break
        return list(samples.values()) if True in samples else ()

    def _rehearsed_harm(self, state: GameState, command: Command, who: Character, target: Character) -> HarmDone:
        plays = list(_takes(state, command))
        losses, afflictions, felled = defaultdict[int, float](float), Counter[str](), 0
        firsts: dict[str, bytes] = {}
        for after in (play.state for play in plays):
            lost = max(0, target.hits - _hits(after, target))
            losses[lost] += 1 / len(plays)
            if is_down(after, target.id):
                felled += lost < target.hits
                continue
            for key, effect in after.characters[target.id].effects.items():
                if key not in target.effects and not effect.quiet and cause_of(effect) == who.id:
                    afflictions[key] += 1
                    firsts.setdefault(key, self._bench.encoded(after, effect))
        chances = tuple((firsts[key], count / len(plays)) for key, count in afflictions.items())
        return HarmDone(dict(losses), felled / len(plays), chances, _mean_loss(plays, who))

    def _help(self, actor: Stance, candidate: Candidate, friend: Stance | None) -> Help | None:
        """None if it is refused. Whoever it is for is at half Hits, so that healing shows."""
        state, who, target = self._bench.seat(actor, friend)
        target.hits -= target.hits // 2
        try:
            plays = list(_takes(state, candidate.command([who.id], [target.id])))
        except Refusal:
            return None
        changed = [each.state for each in plays if _is_changed(each.state, state, target)]
        gained = -_mean_loss(plays, target)
        cost = max(0, _mean_loss(plays, who))
        if not changed:
            return Help(max(0, gained), cost, friend or actor, 0, 0, frozenset(), ())
        after, effects = changed[0], changed[0].characters[target.id].effects
        if not candidate.free:  # what only marks this panel as spent says nothing of their strength
            effects = {key: each for key, each in effects.items() if not (each.quiet and each.until in BRIEF)}
        begun = [effect for key, effect in effects.items() if key not in target.effects]
        page = fights.current(after).page
        pages = max((max(1, each.page - page) if each.until in BRIEF else LASTING for each in begun), default=LASTING)
        new = {each.group or each.id: each for each in after.characters.values() if each.id not in state.characters}
        brought = tuple(
            self._bench.stance(after, each, each.effects.values()) for each in filter(is_combatant, new.values())
        )
        stance = self._bench.restanced(friend or actor, after, effects.values())
        keys = frozenset(each.key for each in begun)
        return Help(max(0, gained), cost, stance, len(changed) / len(plays), pages, keys, brought)

    def _cure(self, actor: Stance, candidate: Candidate, friend: Stance, affliction: bytes) -> float:
        """The chance that it frees a friend of an affliction."""
        state, who, target = self._bench.seat(actor, friend.under(affliction))
        key = decoded(affliction).key
        try:
            plays = list(_takes(state, candidate.command([who.id], [target.id])))
        except Refusal:
            return 0
        return fmean(
            not is_down(each.state, target.id) and key not in each.state.characters[target.id].effects for each in plays
        )

    def _course(self, source: Stance, victim: Stance, affliction: bytes) -> Course:
        start, _, target = self._bench.seat(source, victim.under(affliction))
        key, pages, lost, damage = decoded(affliction).key, 0, 0, 0
        for take in range(COURSE_TAKES):
            state = scratch(start)
            for play in _passing(state, take):
                loses = any(
                    type(each) is EffectBegan and each.who == target.id and each.effect.name == fights.PANEL_LOST
                    for each in play.events
                )
                lost += loses
                if is_down(state, target.id) or key not in state.characters[target.id].effects:
                    pages += loses
                    break
                pages += target.id in fights.current(state).panel
            damage += target.hits - _hits(state, target)
        turns = controller_of(start, target) is not None
        return Course(
            max(0.5, pages / COURSE_TAKES), min(1, lost / max(1, pages)), max(0, damage / COURSE_TAKES), turns
        )


def _panels(state: GameState, who: Character, hostile: Sequence[Candidate]) -> int:
    """How many a page they can attack in. Some extra panels are only for moving."""
    panels, fight = game_of(who).turns.panels(state, who), fights.current(state)
    if panels <= 1:
        return panels
    fight.acted[who.id] = 2
    for candidate, foe in product(hostile, (each for each in fight.priority if each != who.id)):
        with suppress(Refusal):
            rehearse(state, candidate.command([who.id], [foe]))
            return panels
    return 1


def _exact_harm(state: GameState, command: Command, who: Character, target: Character) -> HarmDone | None:
    """Only where taking Hits is all that the attack does."""
    if not isinstance(command, Attack) or command.tactics:
        return None
    odds = game_of(who).odds.attack_odds(state, command, spends=False)
    if odds is None or odds.left_out or not odds.mean_hits_lost:
        return None
    outright = sum(chance for lost, chance in odds.hits_lost.items() if lost >= target.hits)
    return HarmDone(odds.hits_lost, max(0, odds.knock_out - outright))


def _takes(state: GameState, command: Command) -> Iterator[Play]:
    """One is enough if no die is thrown."""
    first = rehearse(state, command)
    yield first
    if any(type(event) is Rolled for event in first.events):
        yield from (rehearse(state, command, take) for take in range(1, TAKES))


def _passing(state: GameState, take: int) -> Iterator[Play]:
    """Pass panels on this very state, for a few pages."""
    last = fights.current(state).page + COURSE_PAGES
    for step in range(4 * COURSE_PAGES):
        if fights.current(state).page >= last:
            return
        play = Play(state, Next(), SEED + bytes([take]), FIRST_ORIGIN + step)
        play.decide()
        yield play


def _hits(state: GameState, who: Character) -> int:
    return state.characters[who.id].hits if who.id in state.characters else 0


def _mean_loss(plays: Sequence[Play], who: Character) -> float:
    return fmean(who.hits - _hits(play.state, who) for play in plays)


def _is_changed(after: GameState, before: GameState, who: Character) -> bool:
    if is_down(after, who.id):
        return False
    return after.characters[who.id].effects != who.effects or not after.characters.keys() <= before.characters.keys()
