"""The loop that builds a new timeline after a retcon or spend: keeping or re-deciding each later action.

A change alters only the actions that it touches. Every other action keeps its recorded outcome, whatever rules
decided it. A touched action that today's rules would have decided differently anyway needs the Narrator's agreement.
"""

from itertools import chain
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.command import Command, decode_command
from longbox.engine.core.journal import Journal
from longbox.engine.core.outcome import Change, Outcome
from longbox.engine.core.play import Play
from longbox.engine.core.request import Draft, Request
from longbox.engine.history.changed_rules import Baseline, Cursor, carried_over, fold_all
from longbox.engine.history.changes import Changes
from longbox.engine.history.dry_run import DryRun, DryRunEnded, NewRoll
from longbox.engine.history.facts import same_facts
from longbox.engine.history.versions import needless_spends, rolls_thrown, unlogged_roll, words_before_spends
from longbox.engine.mechanics.rehearsal import scratch
from longbox.events.message import Message, Value, Wording, say
from longbox.events.refusal import Refusal
from longbox.events.store.row import Row
from longbox.events.vocabulary import Event
from longbox.projections.cast import Cast
from longbox.projections.timeline.actions import Action, action_of

_MOST_LISTED = 10
_COMPARED_EVERY = 50  # actions; once the two timelines have equal states, nothing more needs deciding


class Planned(Struct, frozen=True):
    """One action of a new timeline: an old row as it was, an old row with a changed command, or a new command."""

    row: Row | None
    draft: Draft | None = None
    words: str = ""
    replaces: bool = False  # the draft is a newly typed command, so today's rules apply to it without asking


class _Attempt(Struct, frozen=True):
    play: Play | None  # None if the command cannot be decoded
    refusal: Refusal | None = None

    @property
    def events(self) -> list[Event] | None:
        return self.play.events if self.play and not self.refusal else None


class NewTimeline:
    """A timeline being built on `parent`, inside a transaction that any exception from it must roll back.

    With `skip`, a later action that is now refused loses its spends or, failing that, is left out.
    One undo from the last action returns to the old timeline, or else to `back`.
    """

    def __init__(
        self, journal: Journal, request: Request, parent: int, *, skip: bool = False, back: int | None = None
    ) -> None:
        self.changes = Changes()
        self.skipped: list[int] = []  # the actions that were left out because they are now refused
        self.notices: list[Wording] = []
        self._journal, self._request, self._tip, self._skip = journal, request, parent, skip
        self._old_head, self._logged = back or journal.last.head, journal.last.seq
        self._old, self._new = Cursor(journal, parent, scratch(journal.state(parent))), Cursor(journal)
        self._rejoined: int | None = None  # the old row whose state equals the tip's, if one is known to
        # The number and words of those that are touched, and whose outcomes today's rules would not have given.
        self._by_other_rules: list[tuple[int, str]] = []

    def add(self, planned: Planned, *, last: bool = False) -> None:
        row = planned.row
        back = self._old_head if last else row.seq if row else self._tip
        if planned.draft:
            self._add_draft(planned, planned.draft, back)
        elif row:
            self._repeat(row, back)

    def drop(self, row: Row) -> None:
        self.changes.append(Change(action_of(row), None))

    def finish(self) -> None:
        """Call it after the last action that was decided again. It ends a dry run, and checks for agreement."""
        if self._request.dry_run:
            self._end_dry_run(None)
        self._require_agreement()
        self.notices += self._rules_notices()

    def outcome(self) -> Outcome:
        first = next(change.after for change in self.changes if change.after)
        return Outcome(first, self.notices, self.changes.compact())

    def _add_draft(self, planned: Planned, draft: Draft, back: int) -> None:
        journal, row, state = self._journal, planned.row, self._journal.state(self._tip)
        origin, words = row.origin if row else journal.last.seq + 1, planned.words or (row.words if row else "")
        command = self._request.with_thrown(draft(state), origin)
        if self._request.nonce:
            command = self._request.with_nonce(command, rolls_thrown(journal, origin, command) if row else ())
        play = journal.new_play(state, command, origin, self._request.own_dice, again=bool(row) and not planned.words)
        try:
            play.decide()
        except Refusal:
            self._stop_dry_run_at_new_roll(play, words)
            raise
        if play.command.dice or play.command.mods:
            from longbox.engine.core.entered_dice import check_labels

            check_labels(play)
        if row is None:
            self._append(play, Change(None, None), words, back)
            return
        before = action_of(row)
        baseline = self._old.baseline(row, before.events)
        change = self._compared(before, baseline, play.events, ask=not planned.replaces)
        self._append(play, change, words, back)
        if not planned.replaces and any(each not in decode_command(row.command).amendments for each in play.unapplied):
            raise Refusal("history.cannot-amend")

    def _repeat(self, row: Row, back: int) -> None:
        before, parent = action_of(row), row.parent or 0
        if parent == self._rejoined:  # the change has left no trace in the state, so it touches nothing more
            fold_all(self._journal.state(self._tip), before.events)
            self._keep(row, before, back, None)
            self._rejoined = row.seq
            return
        attempt = self._attempt(row)
        if attempt.events == list(before.events):
            self._keep(row, before, back, attempt.play)
        else:
            self._keep_or_redo(row, before, back, attempt)
        self._old.follow(before, parent)
        if len(self.changes) % _COMPARED_EVERY == 0 and self._old.state(row.seq) == self._journal.state(self._tip):
            self._rejoined = row.seq

    def _keep_or_redo(self, row: Row, before: Action, back: int, attempt: _Attempt) -> None:
        """Today's rules do not give the record on the new parent. The change, the rules or the wording is why."""
        baseline = self._old.baseline(row, before.events)
        if baseline.events != attempt.events:
            self._redo(row, before, back, baseline, attempt)
        elif baseline.as_recorded:
            self._keep(row, before, back, attempt.play)
            if self._old.state(row.seq) == self._journal.state(self._tip):
                self._rejoined = row.seq
        else:
            parents = self._old.state(row.parent or 0), self._new.state(self._tip)
            if state := carried_over(before.events, baseline, *parents):
                self._journal.restate(self._tip, state)
                self._keep(row, before, back, None)
            else:
                self._redo(row, before, back, baseline, attempt)

    def _keep(self, row: Row, before: Action, back: int, play: Play | None) -> None:
        """Append the row as it is stored. The journal's state must already have its events folded in."""
        after = self._journal.record_again(row, before.events, parent=self._tip, back=back)
        self._advance(Change(before, after, play.unapplied if play else (), differs=False), after)

    def _redo(self, row: Row, before: Action, back: int, baseline: Baseline, attempt: _Attempt) -> None:
        """The change touched this action, so it takes the outcome that today's rules give on the new parent."""
        words, cause = row.words, ""
        if attempt.refusal:
            self._stop_dry_run_at_new_roll(attempt.play, words)
            cause = self._redacted(attempt.refusal, attempt.play)
            if not self._skip:
                self._require_agreement()  # the refusal may follow only from today's rules for an earlier action
                raise Refusal("history.later-refused", number=row.seq, words=words, cause=cause)
            if attempt.play and attempt.play.command.amendments:
                attempt, words = self._attempt(row, spends=False), words_before_spends(self._journal, row)
        change = replace(self._compared(before, baseline, attempt.events), refusal=cause)
        if attempt.play and not attempt.refusal:
            self._append(attempt.play, change, words, back)
        else:
            self._stop_dry_run_at_new_roll(attempt.play, words)
            self._journal.discard()
            self.changes.append(change)
            self.skipped.append(row.seq)

    def _attempt(self, row: Row, *, spends: bool = True) -> _Attempt:
        """Decide a stored command on the journal's state, which a refusal leaves half changed."""
        if not spends:
            self._journal.discard()
        state, play = self._journal.state(self._tip), None
        try:
            command = self._request.with_thrown(decode_command(row.command), row.origin)
            command = command if spends else replace(command, amendments=())
            play = self._journal.new_play(state, command, row.origin, again=True)
            play.decide()
        except Refusal as refusal:
            return _Attempt(play, refusal)
        return _Attempt(play)

    def _compared(self, before: Action, baseline: Baseline, events: list[Event] | None, *, ask: bool = True) -> Change:
        """The change so far, noting whether it needs the Narrator's agreement."""
        if baseline.as_recorded:
            return Change(before, None, differs=events != baseline.events)
        differs = events is None or not same_facts(before.events, events)
        if differs and ask:
            self._by_other_rules.append((before.number, before.words))
        return Change(before, None, differs=differs, other_rules=differs)

    def _append(self, play: Play, change: Change, words: str, back: int) -> None:
        self._stop_dry_run_at_new_roll(play, words)
        before, after = change.before, self._journal.record(play, words, parent=self._tip, back=back)
        needless = ()
        if before and change.differs and _has_only_old_spends(play.command, before):
            needless = needless_spends(self._journal, self._tip, play.command, before, after)
        if not before or before.command != self._journal.last.command:  # the rest were heard the first time
            self.notices += play.notices
        self.notices += play.notices_again
        self._advance(replace(change, after=after, unspent=play.unapplied, needless=needless), after)

    def _advance(self, change: Change, after: Action) -> None:
        self.changes.append(change)
        self._new.follow(after, self._tip)
        self._tip = after.number

    def _require_agreement(self) -> None:
        touched = self._by_other_rules
        if touched and not (self._request.todays_rules or self._request.dry_run):
            listed = [say("history.action", number=number, words=words) for number, words in touched[:_MOST_LISTED]]
            if more := len(touched) - len(listed):
                listed.append(say("history.more-actions", count=more))
            raise Refusal("history.rules-changed", details=listed, count=len(touched))

    def _rules_notices(self) -> list[Message]:
        if self._request.todays_rules:
            return [say("history.rules-applied", number=number) for number, _ in self._by_other_rules]
        return [say("history.rules-differ", number=number) for number, _ in self._by_other_rules]

    def _stop_dry_run_at_new_roll(self, play: Play | None, words: str) -> None:
        if not (self._request.dry_run and play):
            return
        if roll := unlogged_roll(self._journal, play.origin, play.events, self._logged):
            self._end_dry_run(NewRoll(words, Cast(self._journal.log, play.state).name(roll.who), roll.label))

    def _end_dry_run(self, stopped_at: NewRoll | None) -> NoReturn:
        state = self._new.state(self._tip)
        cast = Cast(self._journal.log, state)
        for event in (event for change in self.changes if change.after for event in change.after.events):
            cast.name(getattr(event, "who", ""))  # someone who came and went is named only in rows about to go
        notices = [str(each) for each in (*(() if stopped_at else self.notices), *self._rules_notices())]
        raise DryRunEnded(DryRun(self.changes.compact(), notices, cast, None if stopped_at else state, stopped_at))

    def _redacted(self, refusal: Refusal, play: Play | None) -> Message:
        """Its message, unless a figure in it could be worked back to dice that will now never be logged."""
        earlier = ((each.after.origin, each.after.events) for each in self.changes if each.after)
        unwritten = chain([(play.origin, play.events)] if play else (), () if self._skip else earlier)
        rolls = (unlogged_roll(self._journal, origin, events, self._logged) for origin, events in unwritten)
        return say("history.reason-withheld") if _has_figure(refusal.message) and any(rolls) else refusal.message


def _has_figure(value: Value) -> bool:
    if isinstance(value, Message):
        return any(map(_has_figure, value.values.values()))
    return any(map(_has_figure, value)) if isinstance(value, tuple) else type(value) in (int, float)


def _has_only_old_spends(command: Command, before: Action) -> bool:
    """Someone who spends now can see the roll; only earlier spends can be overtaken by a change."""
    try:
        return bool(command.amendments) and set(command.amendments) <= set(decode_command(before.command).amendments)
    except Refusal:
        return False
