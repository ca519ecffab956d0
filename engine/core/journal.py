"""`Journal`: the current head and state, appending actions and undo moves to the log, and when to back up.

It is the only code that appends to the log.
"""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from time import gmtime, strftime

from longbox.engine.core.command import Command
from longbox.engine.core.names import squash
from longbox.engine.core.play import Play
from longbox.events.codec import encode
from longbox.events.refusal import Refusal
from longbox.events.store.log import Log
from longbox.events.store.row import TRY, Row, seed_after
from longbox.events.vocabulary import Abandoned, Event, FightStarted, Marked, Moved, SessionEnded, SessionStarted
from longbox.projections.replay import Replay, replay
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action

BackupSetting = bool | str | PathLike[str]  # off, the usual folder, or this folder


class Journal:
    def __init__(self, log: Log, backups: BackupSetting = True) -> None:
        self.log = log
        self.backups = backups
        self.waiting_drafts: dict[str, Path] = {}  # by real path: files that are written once this transaction commits
        self._backup_due = False  # a game session has ended in this transaction
        self._replay: Replay | None = None

    def new_play(
        self, state: GameState, command: Command, origin: int, own: Sequence[str] = (), *, again: bool = False
    ) -> Play:
        """Ready to be decided, with the dice of the command that row `origin` issues."""
        seed = seed_after(self.log.seed(), self.log.outline().tries, origin)
        return Play(state, command, seed, origin, own, again=again)

    @property
    def last(self) -> Row:
        """The newest row, which says what the branch, head and redo link are."""
        return self.log.last()

    def state(self, head: int | None = None) -> GameState:
        """The state in memory, moved to `head` if need be. It changes as play goes on."""
        return self._at(self.last.head if head is None else head).state

    def head_of(self, state: GameState) -> int:
        """The action that a state from `state` stands at, as it may in the past during a retcon."""
        return self._replay.head if self._replay and self._replay.state is state else self.last.head

    @contextmanager
    def writing(self) -> Generator[None]:
        """Take the write lock before reading any state, so that two terminals cannot decide from the same one."""
        try:
            with self.log.transaction():
                yield
        except BaseException:
            self._replay = None  # it may hold what was just rolled back
            self._backup_due &= self.log.in_transaction
            raise

    def back_up_if_due(self) -> None:
        """Once a transaction that ended a game session has committed, check the whole log and back it up."""
        if self._backup_due and not self.log.in_transaction:
            from longbox.events.files.backup_folder import back_up

            self._backup_due = False
            back_up(self.log, self.backups)

    def discard(self) -> None:
        """Forget a state that a refused play has half changed."""
        self._replay = None

    def record(self, play: Play, words: str, *, parent: int, back: int | None = None) -> Action:
        """Append a play that was decided on the state at `parent`."""
        last, command = self.last, play.command
        seq = last.seq + 1
        row = Row(
            seq, parent or None, back or parent or None, play.origin, last.branch, seq, None, _tag(play.events),
            int(command.secret), last.total + len(play.events), _now(), words,
            encode(command).decode(), encode(play.events).decode(),
        )  # fmt: skip
        return self._append_action(row, play.events, parent)

    def record_again(self, row: Row, events: Sequence[Event], *, parent: int, back: int) -> Action:
        """Append a row's command and events, as they are stored, to another parent. The state has them folded in."""
        last = self.last
        seq = last.seq + 1
        copy = Row(
            seq, parent, back, row.origin, last.branch, seq, None, row.tag, row.secret, last.total + len(events),
            _now(), row.words, row.command, row.events,
        )  # fmt: skip
        return self._append_action(copy, events, parent)

    def restate(self, head: int, state: GameState) -> None:
        """Replace the state at `head`, which a play has changed, with one that other events were folded into."""
        self._at(head).state = state

    def move(self, event: Moved, words: str, *, head: int, redo: int | None) -> Action:
        """Append a row that only moves a head."""
        return self._append_move(event, event.how, words, event.branch, head, redo, None)

    def record_try(self, event: Abandoned) -> Action:
        """Append a row that leaves the head, and the chance to redo, as they are."""
        last = self.last
        return self._append_move(event, TRY, TRY, last.branch, last.head, last.redo, TRY)

    def _append_action(self, row: Row, events: Sequence[Event], parent: int) -> Action:
        action = self._append(row, events)
        self._at(parent).advanced(self.log, row.seq, len(events))
        return action

    def _append_move(
        self, event: Event, kind: str, words: str, branch: str, head: int, redo: int | None, tag: str | None
    ) -> Action:
        seq, total = self.last.seq + 1, self.last.total + 1
        command, events = encode({"type": kind}).decode(), encode([event]).decode()
        row = Row(seq, None, None, seq, branch, head, redo, tag, 0, total, _now(), words, command, events)
        return self._append(row, [event])

    def _append(self, row: Row, events: Sequence[Event]) -> Action:
        if row.origin == row.seq and any(type(event) is SessionEnded for event in events):
            if self.log.depth == 1:  # a command on its own can still be refused with nothing written
                self.log.check()
            self._backup_due = True
        row.hash = row.chained_to(self.last.hash)
        self.log.append(row)
        return Action(row.seq, row.origin, row.branch, row.time, row.words, events, bool(row.secret))

    def _at(self, head: int) -> Replay:
        if self._replay is None or self._replay.head != head:
            if not head and not self.log.in_transaction:
                raise Refusal("store.no-actions", file=str(self.log.path))
            # A writer takes any snapshots that are lacking, as they all are after an upgrade.
            self._replay = replay(self.log, head, save=self.log.in_transaction) if head else Replay(GameState(), 0)
        return self._replay


def mark_tag(name: str) -> str:
    return f"mark:{squash(name)}"


def _tag(events: Sequence[Event]) -> str | None:
    for event in events:
        if type(event) is SessionStarted:
            return f"session:{event.number}"
        if type(event) is FightStarted:
            return f"fight:{event.number}"
        if type(event) is Marked:
            return mark_tag(event.name)
    return None


def _now() -> str:
    return strftime("%Y-%m-%dT%H:%M:%SZ", gmtime())
