"""Labelling each action with the game session and fight that it was played in, and finding a session's start."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from longbox.events.codec import decode_events
from longbox.events.store.log import Log, finder_of
from longbox.events.store.row import Row
from longbox.events.vocabulary import FightEnded, FightStarted, SessionEnded, SessionStarted
from longbox.projections.replay import replay
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import ASKER_MARK, Action, Kinds, Reader, action_of, marks_of
from longbox.projections.timeline.row_status import Standings

# The stored start or end of a game session or a fight has this text. It is quicker to look for than their four tags.
_BOUND_MARK = 'ed","number":'
_LAST_ASKED: WeakKeyDictionary[Log, tuple[str, GameState]] = WeakKeyDictionary()

Run = tuple[int, int, int]  # the row that a stretch carries on from, then the stretch's first and last


class Place(NamedTuple):
    session: int | None = None
    fight: int | None = None

    def is_within(self, other: "Place") -> bool:
        return other.session in (None, self.session) and other.fight in (None, self.fight)


def placed(
    log: Log,
    head: int,
    *,
    standings: Standings | None = None,
    kinds: Kinds = (),
    session: int | None = None,
    fight: int | None = None,
    since: int = 1,
    asked: bool = False,
    may_pass: Callable[[Row], bool] | None = None,
) -> Iterator[Action]:
    """The timeline that leads to `head` or, with `standings`, every row in the log; each action knows its place.

    Asking for one `session` or `fight`, or else for what follows row `since`, reads no other part of the log.
    A row that holds none of `kinds` is passed over, unless `may_pass` says no, or a seat `asked` for it.
    """
    wanted = Place(None, fight) if fight is not None else Place(session)
    is_limited, marks = wanted != Place(), marks_of(kinds)
    starts = _starts(log, wanted) if is_limited else [since]
    if not starts:
        return
    runs = list(_every_run(log, starts[0], standings.last_seq) if standings else _runs_to(log, head, starts[0]))
    is_wanted, forks, end = finder_of(tuple(marks)), {before for before, _, _ in runs}, runs[-1][2] if runs else 0
    after: dict[int, Place] = {}  # only for rows that a run carries on from, and that leave play inside `wanted`
    reader = Reader(log, end)
    for before, first, last in runs:
        if before in after:
            place = after[before]
        elif first <= starts[-1] and (start := starts[bisect_left(starts, first)]) <= last:
            state = state_before(log, start)
            first, place = start, Place(state.session, state.fight and state.fight.number)
        else:
            continue
        for row in reader.between(first, last):
            during, events = place, row.events
            if _BOUND_MARK in events:
                during, place = _through(row, place)
            is_within = session is None or session == during.session
            if is_within and (
                not marks
                or is_wanted(events)
                or (asked and ASKER_MARK in row.command)
                or (may_pass and not may_pass(row))
            ):
                yield action_of(row, standings.of(row) if standings else "", during)
            if is_limited and not place.is_within(wanted):
                reader = Reader(log, end)
                break
            if row.seq in forks:
                after[row.seq] = place


def start_of_session(log: Log, head: int, session: int) -> int | None:
    return log.newest_on_timeline(head, _starts(log, Place(session)))


def session_starts(log: Log, head: int, since: int) -> Iterator[Action]:
    """The actions that start a game session, on the timeline that leads to `head`."""
    tagged = [seq for seq, tag in log.outline().tags if since <= seq <= head and tag.startswith("session:")]
    return (action_of(log.row(seq)) for seq in sorted(log.timeline(head).newest_of(tagged)))


def state_before(log: Log, seq: int) -> GameState:
    """To read only. A report asks for the same one several times, so an open log keeps the last."""
    row = log.row(seq)
    if (kept := _LAST_ASKED.get(log)) is None or kept[0] != row.hash:
        kept = _LAST_ASKED[log] = row.hash, own_state_before(log, seq)
    return kept[1]


def own_state_before(log: Log, seq: int) -> GameState:
    parent = log.row(seq).parent
    return replay(log, parent).state if parent else GameState()


def _starts(log: Log, wanted: Place) -> list[int]:
    return log.tagged(f"session:{wanted.session}" if wanted.fight is None else f"fight:{wanted.fight}")


def _runs_to(log: Log, head: int, since: int) -> Iterator[Run]:
    before = 0
    for first, last in log.timeline(head).since(since):
        yield before, first, last
        before = last


def _every_run(log: Log, since: int, end: int) -> Iterator[Run]:
    """A move has no parent, and carries on from where it put the head."""
    outline = log.outline()
    heads, before, first = dict(outline.moves), 0, since
    for jump, parent in outline.jumps.between(since + 1, end):
        yield before, first, jump - 1
        before, first = parent or heads[jump], jump
    yield before, first, end


def _through(row: Row, place: Place) -> tuple[Place, Place]:
    """Where the row was played, and where it leaves play. An ending belongs to what it ends."""
    during = place
    for event in decode_events(row.seq, row.events):
        match event:
            case SessionStarted():
                place = during = Place(event.number, place.fight)
            case FightStarted():
                place = during = Place(place.session, event.number)
            case SessionEnded():
                place = Place(None, place.fight)
            case FightEnded():
                place = Place(place.session)
            case _:
                pass
    return during, place
