"""Listing the outcomes that an attack roll can have for the odds: bands of margin, shares of a Burst, or cover."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.areas import is_dodged_by_degrees, share_of
from longbox.engine.games.bash.combat.damage import barriers_of, damage_parts, landing, lands_whole, scales_of, shove_of
from longbox.engine.games.bash.combat.gangs import gang_hits, with_hits
from longbox.engine.games.bash.combat.to_hit import blow_of, conclude, guard_of, margin_needed
from longbox.engine.games.bash.odds.rolls import Unforeseen, loaded
from longbox.engine.games.bash.odds.watched_rehearsal import Attempt, Impact, Watched
from longbox.engine.games.bash.rolls.roll import settled, to_beat
from longbox.engine.games.bash.rolls.standard_dice import RollTerms
from longbox.engine.games.bash.traits.answers import Barrier, Result, Scale
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.hooks import FOLLOWS, INSTEAD, MISSES
from longbox.engine.games.bash.traits.questions import Blow, Exchange
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.toolkit import GameState, Play
from longbox.events.vocabulary import Damaged, Event

WIDEST_MARGIN = 2**14
UNROLLED = Result(0)


class Way(Struct, frozen=True, eq=False):
    blow: Blow | None = None  # None where it rolls no damage
    scales: Sequence[Scale] = ()
    barriers: Sequence[Barrier] = ()
    terms: RollTerms = RollTerms(0, 0, 0)  # of the damage
    lead: int = 0  # the least margin for it
    alone: int = 0  # the least result for it, against a defense that is hopeless
    share: Fraction | int = 1
    is_hit: bool = True
    forces: dict[int, int] = {}  # as they are asked for

    def likeness(self) -> object:
        """No two barriers are alike."""
        means = self.blow and self.blow.means
        blow = self.blow and means and (self.blow.tags, means.harm, means.most)
        return blow, *self.scales, *map(id, self.barriers), self.terms, self.lead, self.alone, self.share, self.is_hit

    def force(self, rolled: int) -> int:
        """What knock-back is taken from."""
        if rolled not in self.forces:
            shove = self.blow and shove_of(self.blow, rolled, self.scales, self.barriers)
            self.forces[rolled] = shove.force if shove else 0
        return self.forces[rolled]

    def landed(self, rolled: int) -> int:
        """What is left of a damage roll to be soaked."""
        return landing(self.blow, rolled, self.scales, self.barriers) if self.blow and _takes_hits(self.blow) else 0

    def each_landed(self, results: list[int]) -> list[int]:
        is_whole = self.blow and _takes_hits(self.blow) and lands_whole(self.blow, self.scales, self.barriers)
        return results if is_whole else list(map(self.landed, results))


def _takes_hits(blow: Blow) -> bool:
    return not blow.means or blow.means.harm == "hits"


class Prospect(Struct, frozen=True):
    """What could come of an attempt."""

    ways: list[Way]  # from the least margin up
    misses: list[Event]  # what follows a miss, such as a shot sent back
    graze: Impact | None = None  # the blow that a near miss deals through cover


def prospect_of(play: Play, attempt: Attempt) -> Prospect:
    """It is asked as the exchange is concluded, so the costs are paid and nothing has yet been hit."""
    rolled = attempt.rolled
    if not attempt.attack:
        return Prospect([_way(play, _blow(replace(rolled, share=each)), share=each) for each in _shares(rolled)], [])
    margin = margin_needed(rolled.means, guard_of(play.state, rolled.target, rolled.who, rolled.means))
    size = 1 if Tag.BURST in rolled.means.tags else 1 + len(rolled.gang)
    counts = gang_margins(play.state, rolled.least, size)
    bands = sorted({0, *counts, *changes(lambda by: _kind_of_hit(_by_margin(rolled, by)), 0, WIDEST_MARGIN)})
    ways: list[Way] = []
    for band in bands:
        means = with_hits(rolled.means, 1 + sum(band >= least for least in counts))
        blow = _blow(replace(_by_margin(rolled, band), means=means))
        ways.append(_way(play, blow, lead=max(band, rolled.least), alone=max(band, margin)))
    misses, graze = _near_misses(play, rolled, margin)
    if graze:
        lead = to_beat(rolled.who, rolled.target, UNROLLED)
        terms = graze.damage.terms if graze.damage else RollTerms(0, 0, 0)
        ways.insert(0, Way(graze.blow, graze.scales, graze.barriers, terms, lead, lead, is_hit=False))
    return Prospect(ways, misses, graze)


def gang_margins(state: GameState, least: int, size: int) -> list[int]:
    """The least margin for each hit after the first, by a gang or on one."""
    if size == 1:
        return []
    step = RULEBOOK.values(state, "gangs")["step"]
    return list(changes(lambda margin: gang_hits(margin - least, size, step), 0, least + size * step))


def changes(kind: Callable[[int], object], low: int, high: int) -> Iterator[int]:
    """Each number whose kind is not that of the one before. The rules set thresholds, so no kind comes back."""

    def between(low: int, first: object, high: int, last: object) -> Iterator[int]:
        if first != last and high - low == 1:
            yield high
        elif first != last:
            its = kind(middle := (low + high) // 2)
            yield from between(low, first, middle, its)
            yield from between(middle, its, high, last)

    return between(low, kind(low), high, kind(high))


def _by_margin(rolled: Exchange, margin: int) -> Exchange:
    return replace(rolled, attack=Result(margin, (margin,)), defense=UNROLLED)


def _blow(rolled: Exchange) -> Blow | None:
    return blow_of(rolled) if rolled.means.harm and not INSTEAD.ask(rolled.means.traits, rolled) else None


def _kind_of_hit(rolled: Exchange) -> object:
    return (blow := _blow(rolled)) and tuple(scales_of(blow))


def _way(play: Play, blow: Blow | None, *, lead: int = 0, alone: int = 0, share: Fraction | int = 1) -> Way:
    if not (blow and blow.attacker):
        return Way(lead=lead, alone=alone, share=share)
    scales = scales_of(blow)
    terms = settled(play, blow.attacker, "damage", damage_parts(blow, scales))[1]
    return Way(blow, scales, barriers_of(blow), terms, lead, alone, share)


def _shares(rolled: Exchange) -> list[Fraction | int]:
    state, means = rolled.state, rolled.means
    if not means.area or not (is_dodged_by_degrees(means) or Tag.AUTOMATIC_HIT in means.tags):
        raise Unforeseen
    shares = (share_of(state, mark) for mark in RULEBOOK.values(state, "bursts")["results"])
    return list(dict.fromkeys([1, *filter(None, shares)]))


def _near_misses(play: Play, rolled: Exchange, needed: int) -> tuple[list[Event], Impact | None]:
    """Only a shot that would have hit but for the margin may hurt the target."""
    events, graze = list[Event](), None
    for margin in (-1, 1) if needed > 1 else (-1,):
        missed = replace(rolled, attack=Result(WIDEST_MARGIN + margin), defense=Result(WIDEST_MARGIN, doubles=True))
        if not _has_sequel(missed):
            continue
        again = Watched.staged(play.state, play.command, loaded, harmless=True)
        who, target = again.characters((rolled.who.id, rolled.target.id))
        conclude(again, replace(missed, state=again.state, who=who, target=target, gang=()), False)
        events += again.events
        if any(type(each) is Damaged and each.who == target.id for each in again.events):
            graze = next((each for each in again.impacts if each.blow.who is target), None)
            # Several near misses by a gang would wear the cover down.
            if margin < 0 or rolled.gang or not (graze and graze.blow.attacker is who):
                raise Unforeseen
    return events, graze


def _has_sequel(missed: Exchange) -> bool:
    state = missed.state
    return bool(
        MISSES.ask(missed.means.traits, missed)
        or FOLLOWS.ask(traits_of(state, missed.who), missed, "missed")
        or FOLLOWS.ask(traits_of(state, missed.target), missed, "dodged")
    )
