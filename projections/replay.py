"""Loading the state after any action from the nearest snapshot and the events since, and when to take a snapshot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import msgspec

from longbox.events import places, sheet, vocabulary
from longbox.events.codec import decode_events, encode
from longbox.events.store import snapshots
from longbox.events.store.log import Log
from longbox.events.store.timeline import Stretch
from longbox.events.vocabulary import Event
from longbox.projections import fold, state
from longbox.projections.fold import DOES_NOT_FOLLOW, FOLDS, NOT_FOLDABLE
from longbox.projections.state import GameState

if TYPE_CHECKING:
    from longbox.projections.knowledge.known import Knowledge
    from longbox.projections.knowledge.learning import Learner

SNAPSHOT_EVENTS = 1000
SNAPSHOT_EVENTS_A_CHARACTER = 20  # a large cast makes large snapshots, so fewer of them are kept
NEVER = 2**30
KNOWLEDGE_KEPT = 32
_RECENT: WeakKeyDictionary[Log, dict[int, Knowledge]] = WeakKeyDictionary()

# A snapshot serves only the very code that took it, so nobody has to remember to raise a number.
_LEARNING = [Path(__file__).with_name("knowledge") / f"{name}.py" for name in ("known", "concealment", "learning")]
_SOURCES = (places.__file__, sheet.__file__, vocabulary.__file__, state.__file__, fold.__file__, __file__, *_LEARNING)
VERSION = int.from_bytes(sha256(b"".join(Path(source).read_bytes() for source in _SOURCES)).digest()[:7])


class Replay:
    """A state, with the action that it stands at.

    A snapshot also has what the players knew. That is folded only on request, so the Narrator's commands skip it.
    """

    def __init__(self, state: GameState, head: int, stored_knowledge: bytes = b"{}") -> None:
        self.known: Knowledge | None = None
        self._stored_knowledge = stored_knowledge
        self.state = state
        self.head = head
        self.saved = head  # the action of the last snapshot, or 0
        self.unsaved = 0  # events since then
        self.folded = 0

    @property
    def interval(self) -> int:
        """Events between the snapshots that are kept for good. The newest is never `SNAPSHOT_EVENTS` behind."""
        return max(SNAPSHOT_EVENTS, SNAPSHOT_EVENTS_A_CHARACTER * len(self.state.characters))

    def start_learning(self) -> Knowledge:
        """Call it before anything is folded."""
        from longbox.projections.knowledge.known import Knowledge, with_sheets

        sheets = {who.id: who.sheet for who in self.state.characters.values()}
        self.known = with_sheets(msgspec.json.decode(self._stored_knowledge, type=Knowledge), sheets)
        return self.known

    def advanced(self, log: Log, seq: int, events: int) -> None:
        """Note that the state has taken in a new action."""
        self.head, self.known = seq, None
        self.unsaved += events
        if self.unsaved >= SNAPSHOT_EVENTS:
            self._save(log)

    def fold(self, log: Log, stretches: Sequence[Stretch], *, save: bool) -> None:
        learner = learner_of(log) if self.known else None
        for first, actions in log.events_along(stretches):
            while actions:
                taken = self._take_in(log, first, actions, self.interval if save else NEVER)
                if learner and self.known:
                    self.known = learner.after_each(self.known, first, actions[:taken])
                if save and self.unsaved >= self.interval:
                    self._save(log)
                first, actions = first + taken, actions[taken:]
        if save and self.unsaved >= SNAPSHOT_EVENTS:
            self._save(log)

    def _take_in(self, log: Log, first: int, actions: Sequence[Sequence[Event]], interval: int) -> int:
        """Fold actions into the state until a snapshot is due, and say how many that was."""
        state, folds, seq, unsaved = self.state, FOLDS, first, self.unsaved
        try:
            for seq, events in enumerate(actions, first):  # noqa: B007
                for event in events:
                    if change := folds[type(event)]:
                        change(state, event)
                unsaved += len(events)
                if unsaved >= interval:
                    break
        except NOT_FOLDABLE as error:
            raise log.damaged(DOES_NOT_FOLLOW, seq) from error
        self.folded += unsaved - self.unsaved
        self.head, self.unsaved = seq, unsaved
        return seq + 1 - first

    def copy(self) -> Replay:
        """For a branch to go on from."""
        other = Replay(copy_of(self.state), self.head)
        other.known, other.unsaved, other.saved = self.known, self.unsaved, 0  # so it leaves our snapshots alone
        return other

    def _save(self, log: Log) -> None:
        from longbox.projections.knowledge.known import without_sheets

        seq, interval = self.head, self.interval
        known = without_sheets(self.known or knowledge_at(log, seq))
        if self.saved and self.unsaved < interval:
            before, now = (log.row(each).total // interval for each in (self.saved, seq))
            if before == now:
                snapshots.drop(log, self.saved)
        # Two lines of JSON, as the log is: a value comes back alike from both.
        snapshots.keep(log, seq, VERSION, b"%b\n%b" % (encode(self.state), encode(known)))
        self.saved, self.unsaved = seq, 0


def replay(
    log: Log,
    head: int,
    *,
    snapshot_by: int | None = None,
    save: bool = False,
    learn: bool = False,
    earlier: Replay | None = None,
) -> Replay:
    """Use no snapshot later than `snapshot_by`; 0 folds from the start. `save` takes snapshots on the way."""
    result, ahead = nearest_start(log, head, snapshot_by, earlier)
    if learn or (save and sum(last - first for first, last in ahead) > SNAPSHOT_EVENTS):  # snapshots will be due
        result.start_learning()
    result.fold(log, ahead, save=save)
    return result


def nearest_start(
    log: Log, head: int, snapshot_by: int | None = None, earlier: Replay | None = None
) -> tuple[Replay, list[Stretch]]:
    """A snapshot, and what lies between it and `head`. An `earlier` replay serves where an upgrade has left none."""
    limit = snapshots.newest_by(log, head if snapshot_by is None else snapshot_by)
    ahead: list[Stretch] = []
    for first, last in log.stretches(head):
        found = None
        if first <= limit and not (found := next(snapshots_in(log, (first, min(last, limit))), None)):
            limit = snapshots.newest_by(log, first - 1)
        if found := found or (earlier if earlier and first <= earlier.head <= last else None):
            return found, [(found.head + 1, last), *reversed(ahead)]
        ahead.append((first, last))
    return Replay(GameState(), 0), ahead[::-1]


def knowledge_at(log: Log, head: int) -> Knowledge:
    """An open log keeps its last few answers, so that following play costs one step an action."""
    recent = recent_knowledge(log)
    if head in recent:
        return recent[head]
    if recent and (row := log.row(head)).parent in recent:
        known = learner_of(log).after(recent[row.parent or 0], head, decode_events(head, row.events), row.command)
    else:
        known = replay(log, head, learn=True).known
        assert known
    remember(log, head, known)
    return known


def remember(log: Log, head: int, known: Knowledge) -> None:
    if log.is_committed(head):
        recent = recent_knowledge(log)
        recent[head] = known
        if len(recent) > KNOWLEDGE_KEPT:
            del recent[next(iter(recent))]


def learner_of(log: Log) -> Learner:
    from longbox.projections.knowledge.learning import Learner

    return Learner(log)


def recent_knowledge(log: Log) -> dict[int, Knowledge]:
    return _RECENT.setdefault(log, {})


def snapshots_in(log: Log, stretch: Stretch) -> Iterator[Replay]:
    """Those that can be used, newest first. They are only a cache, so any other is passed over."""
    for seq, stored in snapshots.newest_first(log, stretch, VERSION):
        with suppress(msgspec.DecodeError):
            state, _, known = stored.partition(b"\n")
            yield Replay(msgspec.json.decode(state, type=GameState), seq, known)


def copy_of(state: GameState) -> GameState:
    return msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=GameState)
