"""`retcon`: replacing, inserting or dropping a past action, and deciding the later ones again."""

from collections.abc import Callable
from itertools import chain
from typing import Annotated, ClassVar

from msgspec.structs import replace

from longbox.engine.campaign import Campaign
from longbox.engine.commands.history.dry_runs import dry_run_of
from longbox.engine.core.command import Command
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.play import Play
from longbox.engine.history.new_timeline import NewTimeline, Planned
from longbox.engine.history.redecide import as_played
from longbox.engine.history.refs import LAST, action_named
from longbox.engine.history.retcon import refunded, retcon_target, successor
from longbox.engine.history.versions import words_before_spends
from longbox.engine.verbs.call import Call
from longbox.engine.verbs.parameters import Argument, Misuse, Option, flag
from longbox.engine.verbs.verb import writes
from longbox.engine.verbs.words import with_options
from longbox.events.store.row import Row
from longbox.events.vocabulary import RetconKind, Retconned

Quoted = Callable[[Campaign], object]


class Retcon(Command, frozen=True, tag="retcon"):
    """Closes the new line, so that the log shows the retcon and one undo takes all of it back."""

    aside: ClassVar[bool] = True
    action: int
    how: RetconKind
    skipped: tuple[int, ...] = ()

    def decide(self, play: Play) -> None:
        play.emit(Retconned(self.action, self.how, self.skipped))


def number_or_last(text: str) -> int | str:
    return LAST if text.lower() == LAST else int(text)


@writes("History", "retcon 12", example_options=["to=attack Ember Undertow"], redecides=True)
def retcon(
    call: Call,
    action: Annotated[
        int | str, Argument("number", 'The action\'s number, as the log shows it, or "last".', parse=number_or_last)
    ],
    *,
    drop: Annotated[bool, flag("It never happened.")] = False,
    to: Annotated[Quoted | None, Option("command", "This happened instead, with N's dice.")] = None,
    insert: Annotated[Quoted | None, Option("command", "This happened just before N.")] = None,
    refund: Annotated[str, Option("character", "Take back what went on NAME's rolls in N.")] = "",
    skip: Annotated[bool, flag("Leave out later actions that are now refused.")] = False,
) -> Outcome:
    """Change the past, and decide every later action again with its own dice. One undo takes it all back."""
    ways: dict[RetconKind, object] = {"drop": drop, "to": to, "insert": insert, "refund": refund}
    chosen: list[RetconKind] = [how for how in ways if ways[how]]
    if len(chosen) != 1:
        raise Misuse("moves.retcon-how")
    how, journal, request = chosen[0], call.journal, call.request
    with call.transaction():
        row = retcon_target(journal, action_named(journal, action), replaced=how != "insert")
        later = as_played(journal, journal.last.head, row.seq + 1)
        timeline = NewTimeline(journal, request, row.parent or 0, skip=skip)
        for step in chain(_first_steps(call, timeline, row, how, to or insert, refund), later):
            timeline.add(step)
        timeline.finish()
        changes = timeline.changes
        first = changes[0].after or changes[0].before
        marker = Retcon(row.seq, how, tuple(timeline.skipped), secret=bool(first and first.secret))
        # Its words leave the quoted command out: that is on its own action, where it can be kept secret.
        words = with_options(f"retcon {row.seq}", [how, *["todays-rules"] * request.todays_rules])
        timeline.add(Planned(None, lambda _: marker, words), last=True)
        outcome = timeline.outcome()
        return replace(outcome, action=changes[-1].after) if how == "drop" else outcome


retcon_dry_run = dry_run_of(retcon)


def _first_steps(
    call: Call, timeline: NewTimeline, row: Row, how: RetconKind, quoted: Quoted | None, refund: str
) -> list[Planned]:
    """What takes the place of `row`."""
    journal = call.journal
    if refund:
        words = f"{words_before_spends(journal, row)}; refund {refund}"
        return [Planned(row, lambda state: refunded(state, row, refund), words)]
    if not quoted:
        timeline.drop(row)
        return []
    plan = call.plan_of(quoted)
    command, words = plan.draft(journal.state(row.parent)), plan.words
    if how == "insert":
        return [Planned(None, lambda _: command, words), Planned(row)]
    return [Planned(row, lambda state: successor(journal, state, row, command, timeline.notices), words, replaces=True)]
