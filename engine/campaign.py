"""`Campaign`, the Python API: opening a campaign file, transactions, performing verbs and getting views.

It has the one loop that loads, decides and appends.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar, cast

from msgspec.structs import replace

from longbox.engine.core.journal import BackupSetting, Journal
from longbox.engine.core.request import Request
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.methods import Methods
from longbox.engine.verbs.verb import Verb
from longbox.events.refusal import Refusal
from longbox.events.store.log import Log
from longbox.projections.cast import Cast
from longbox.projections.replay import replay
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action, action_of
from longbox.projections.view import NARRATORS, View, Viewer

if TYPE_CHECKING:
    from longbox.engine.history.player_dice import OwnDice
    from longbox.events.vocabulary import Abandoned, Rolled


R = TypeVar("R")
Ref = int | str | None


class Tip(NamedTuple):
    number: int  # of the newest row, which may be an undo
    branch: str
    hash: str


class Campaign(Methods):
    """Every command is a method. One that is refused raises `Refusal` and writes nothing."""

    def __init__(self, path: str | PathLike[str] | Log, *, backups: BackupSetting = True) -> None:
        """`backups` is the folder for the backup that ends each game session, True for the usual one, or False."""
        self.journal = Journal(path if isinstance(path, Log) else Log(Path(path)), backups)
        self.held = ExitStack()  # files that appear only once the outermost transaction commits

    @property
    def path(self) -> Path:
        return self.journal.log.path

    @property
    def tip(self) -> Tip:
        """Where the log ends. Outside a transaction, another process can move it."""
        last = self.journal.last
        return Tip(last.seq, last.branch, last.hash)

    @property
    def in_transaction(self) -> bool:
        return self.journal.log.in_transaction

    @property
    def commits(self) -> int:
        """How many transactions this object has committed."""
        return self.journal.log.commits

    def close(self) -> None:
        self.journal.log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def transaction(self) -> Generator[None]:
        """Everything played inside is written together, or not at all.

        If it throws dice and then fails, one row records that for the audit, and later dice differ.
        """
        tried: Abandoned | None = None
        try:
            with self.writing():
                start = self.journal.last.seq
                try:
                    yield
                except BaseException:
                    from longbox.engine.history.abandoned_tries import abandoned_since

                    tried = abandoned_since(self.journal, start)
                    raise
        except BaseException:
            if tried:
                with suppress(Refusal), self.writing():  # the first failure is the one to report
                    self.journal.record_try(tried)
            raise

    @contextmanager
    def writing(self) -> Generator[None]:
        """As `transaction`, for one command, which shows nobody the dice of an attempt that it rolls back."""
        try:
            with nullcontext() if self.journal.log.in_transaction else self.held, self.journal.writing():
                yield
            self.journal.back_up_if_due()
        except UnicodeEncodeError:
            raise Refusal("moves.not-unicode") from None

    def perform(self, verb: Verb[R], values: Mapping[str, Any], request: Request) -> R:
        """Call a verb with its values by name. Every front end, and every verb's method, comes through here."""
        result = verb.call(self, values, request)
        return cast(R, Call(self, request).play(result) if isinstance(result, Plan) else result)

    def plan_of(self, quoted: Callable[[Campaign], object], asker: str = "") -> Plan:
        """The one command that `quoted` would play, without playing it."""
        planner = _Planner(self.journal, asker)
        quoted(planner)
        if len(planner.plans) != 1:
            raise Refusal("quoted.plays-several" if planner.plans else "quoted.plays-nothing")
        return planner.plans[0]

    def head(self, at: Ref = None, viewer: Viewer = NARRATORS) -> int:
        """The number of the action that a reference names; with none, of the current one."""
        if at is None:
            return self.journal.last.head
        from longbox.engine.history.refs import resolve, resolve_for_players

        return resolve_for_players(self.journal, at, viewer) if viewer.players else resolve(self.journal, at)

    def view(self, viewer: Viewer = NARRATORS, at: Ref = None) -> View:
        """The campaign as a viewer knows it. Use it before anything more is played."""
        return self.view_after(None if at is None else self.head(at, viewer), viewer)

    def view_after(self, number: int | None, viewer: Viewer) -> View:
        """After the row that a reference has been found to name, on whatever branch; with none, now."""
        log, head = self.journal.log, number or self.head()
        state = replay(log, head).state if number else self.journal.state(head)
        if not viewer.players:
            return View(log, head, state, self.journal.state if number else None)
        from longbox.engine.core.seats import players_view

        return players_view(log, head, state, viewer, now=self.journal.state())

    def table(self, at: Ref = None, *, players: bool = False, seat: str = "") -> GameState:
        """The state, to read only. With no arguments it is the live one, which later commands change."""
        if at is None and not (players or seat):
            return self.journal.state()
        return self.view(Viewer.of(players, seat), at).state

    def cast(self, at: Ref = None) -> Cast:
        """Names for the ids in events."""
        return Cast(self.journal.log, self.table(at))

    def since(self, number: int, until: int | None = None, *, secret_only: bool = False) -> Iterator[Action]:
        """Every row after `number`, on any branch and undone or not. `secret_only` keeps those with a secret event."""
        last = self.journal.last.seq if until is None else until
        rows = self.journal.log.rows(number + 1, last, holding=['"secret":true'] * secret_only)
        return map(action_of, rows)

    def last_roll(self) -> Action:
        """The action that a spend would apply to."""
        from longbox.engine.history.refs import latest_play

        return action_of(latest_play(self.journal, None))

    def player_dice(self, is_shown: Callable[[Rolled], bool]) -> OwnDice:
        """For one command, whose players may throw their own dice."""
        from longbox.engine.history.player_dice import OwnDice

        return OwnDice(self.journal, self.writing, is_shown)


class _Planner(Campaign):
    """Stands in for a campaign while a quoted command is read. It collects plans, and cannot write."""

    def __init__(self, journal: Journal, asker: str) -> None:
        self.journal, self._asker = journal, asker
        self.plans: list[Plan] = []

    def writing(self) -> Any:
        raise Refusal("quoted.cannot-stand-in")

    def perform(self, verb: Verb[R], values: Mapping[str, Any], request: Request) -> R:
        result = verb.call(self, values, replace(request, asker=self._asker))
        if isinstance(result, Plan):
            self.plans.append(result)
        return cast(R, result)
