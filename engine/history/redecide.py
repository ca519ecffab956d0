"""The entry points for changing a played action (`amend`, `insert_before`), for spends, late dice and interrupts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from longbox.engine.core.command import Command, decode_command
from longbox.engine.core.journal import Journal
from longbox.engine.core.names import holders
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.request import Draft, Request
from longbox.engine.history.new_timeline import NewTimeline, Planned
from longbox.engine.history.refs import latest_play
from longbox.events.message import say
from longbox.events.store.row import Row
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action, action_of, rows_to


class _LastSkipped(Exception):
    """Rolls back a timeline whose last action was left out, so that an earlier one can carry the link for undo."""


def redecide(
    journal: Journal,
    request: Request,
    parent: int,
    plan: Sequence[Planned],
    *,
    onward_from: Row | None = None,
    skip: bool = False,
    back: int | None = None,
) -> Outcome:
    """Build a new timeline on `parent`, inside a transaction. The outcome's action is the first one appended.

    After the `plan` comes all that was played since the row `onward_from`.
    """
    head = journal.last.head
    since = (onward_from.seq if onward_from else head) + 1
    last = len(plan) - 1 + sum(end + 1 - start for start, end in journal.log.timeline(head).since(since))
    while True:
        with suppress(_LastSkipped), journal.writing():
            timeline = NewTimeline(journal, request, parent, skip=skip, back=back)
            for place, planned in enumerate(chain(plan, as_played(journal, head, since))):
                timeline.add(planned, last=place == last)
            timeline.finish()
            if timeline.changes[last].after:
                return timeline.outcome()
            last = max(place for place, change in enumerate(timeline.changes) if change.after)
            raise _LastSkipped


def amend(
    journal: Journal,
    request: Request,
    change: Callable[[GameState, Action, Command], Command],
    *,
    number: int | None = None,
    roller: str = "",
) -> Outcome:
    """Decide an action again with the command that `change` makes of it, then everything played since.

    `change` sees the state as it was before the action. `roller` is a name. A group's stands for its first member
    here, and `change` finds the one who rolled.
    """
    row = latest_play(journal, number, holders(journal.state(), roller)[0].id if roller and number is None else "")
    old, action = decode_command(row.command), action_of(row)
    told = replace(action, events=action.events[: request.told])

    def changed(state: GameState) -> Command:
        return replace(change(state, told, old), amended_with=request.words)

    first = Planned(row, changed, f"{row.words}; {request.words}")
    return redecide(journal, request, row.parent or 0, [first], onward_from=row)


def insert_before(
    journal: Journal, request: Request, row: Row, new: Sequence[Planned], changed: Draft | None = None
) -> Outcome:
    """Put new actions in before `row`. Whatever they have made impossible is dropped."""
    outcome = redecide(journal, request, row.parent or 0, [*new, Planned(row, changed)], onward_from=row, skip=True)
    if outcome.changes[len(new)].differs:
        return outcome
    return replace(outcome, messages=[*outcome.messages, say("history.unchanged", words=row.words)])


def as_played(journal: Journal, head: int, since: int) -> Iterator[Planned]:
    """Read as they are needed, since there may be years of them."""
    return map(Planned, rows_to(journal.log, head, since=since))
