"""The main loop of the `play` shell: its welcome, and reading and obeying each line until the user quits."""

import gc
import os
import sys
from collections import deque
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from functools import partial
from typing import Literal

from longbox.cli.app import report_refusal, run
from longbox.cli.context import Context
from longbox.cli.output.streams import is_closed_pipe
from longbox.cli.output.terminal import complain
from longbox.cli.parsing.lookup import family_of
from longbox.cli.scripts import NOT_IN_A_SCRIPT
from longbox.cli.shell.bar import Bar, bar_of, named
from longbox.cli.shell.hints import Hints
from longbox.cli.shell.history import History
from longbox.cli.shell.news import News
from longbox.cli.shell.orders import QUIT, Order, order_in
from longbox.cli.shell.panels import is_used, moving_on, next_panel, takes_over, unused_panel
from longbox.cli.shell.pauses import command_for, hint_for, is_a_throw, is_no, question_for
from longbox.cli.shell.readers import PlainReader, Reader, deaf_to_ctrl_c, interruptible
from longbox.cli.shell.reminders import Reminders
from longbox.cli.shell.shorthand import with_command_in_full
from longbox.cli.shell.turns import HoldingContext, Turn
from longbox.engine.core import secret_names
from longbox.engine.core.names import ids
from longbox.engine.core.request import Request
from longbox.engine.narration.spans import Styled
from longbox.events.refusal import Refusal
from longbox.projections.state import Character
from longbox.projections.view import NARRATORS, Viewer

WELCOME = (
    "One line is a whole attack, with any real dice: `sword thug / 4 3 6 5`.",
    "Three letters of a word will do. `instead NAME` changes the last attack.",
    "Enter alone is `next`. Tab completes. `help` has the short cuts; `quit` leaves.",
)


class _AnotherOffer(Exception):
    """The command that declined an offer has met the next one."""


def open_shell(outer: Context, *, pauses: bool = True, viewer: Viewer = NARRATORS) -> None:
    context = HoldingContext()
    context.path, context.json, context.scripted = outer.campaign.path, outer.json, not sys.stdin.isatty()
    context.interactive, context.request = True, Request(viewer=viewer)
    outer.close()
    try:
        with deaf_to_ctrl_c(), secret_names.hidden() if viewer.players else nullcontext():
            Shell(context, pauses=pauses and not context.scripted).loop()
    finally:
        context.close()


class Shell:
    def __init__(self, context: HoldingContext, *, pauses: bool) -> None:
        self._context, self._pauses = context, pauses
        self._news, self._reminders = News(context), Reminders(context)
        self._hints = Hints()
        self._coming: list[Character] = []  # who was to have the next panel, as the paused action began
        self._paused: Turn | None = None
        self._queued: deque[Order] = deque()  # to be played once the action in hand is finished
        self._wary = False  # an Enter may have been meant for a question
        self._bar = bar_of(context.campaign, self._news.view())
        self._history: History | None = None
        self._reader: Reader = PlainReader()
        if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
            from longbox.cli.shell.terminal import Terminal

            self._history = History(context)
            self._reader = Terminal(context, self._history, self._news, self._current_bar)

    def loop(self) -> None:
        context = self._context
        gc.freeze()  # what has loaded so far is never garbage
        gc.enable()
        if not context.scripted and not context.json:
            context.say([Styled(context.campaign.table().name, "strong"), *(Styled(line, "aside") for line in WELCOME)])
        with closing(self._reader) as reader:
            while not reader.ended:
                line = reader.command(*self._question())
                self._guarded(partial(self._take, line), line)
                while self._queued and not self._paused:
                    self._refresh_bar()
                    self._guarded(partial(self._play, self._queued.popleft()), line)

    def _question(self) -> tuple[str, str]:
        """That of a pause, with its hint."""
        if not (self._paused and self._paused.offer):
            return "", ""
        hint, is_last = "", False
        self._refresh_bar()
        with suppress(Refusal):  # the file is busy
            is_last = self._paused.is_last_question and not self._queued
            coming = self._taking_over(self._coming)
            hint = hint_for(self._paused.awaited, named(coming) if coming else "", is_last=is_last)
        return question_for(self._paused.offer, is_last=is_last), hint

    def _guarded(self, step: Callable[[], None], line: str | None) -> None:
        """Whatever goes wrong with one line, the evening goes on."""
        try:
            step()
        except Refusal as refusal:
            self._context.refuse(refusal, line or "")
        except (KeyboardInterrupt, Exception) as error:
            if is_closed_pipe(error):
                raise
            self._context.close()  # a fresh connection cannot be in the middle of anything
            self._paused = None
            self._queued.clear()
            with suppress(Refusal):
                self._news.skip()
            what = type(error).__name__ if self._context.request.viewer.players else repr(error)
            cause = "Stopped." if isinstance(error, KeyboardInterrupt) else f"Longbox went wrong: {what}."
            report_refusal(Refusal(cause, "The command is in the log whole or not at all; `log -n 1` shows which."))
        finally:
            if self._paused and not self._paused.offer:
                self._paused = None

    def _take(self, line: str | None) -> None:
        """`line` is None after Ctrl-C, and at the end of input."""
        paused = self._paused
        if line and line.strip().lower() in QUIT:  # even if the file can no longer be read
            self._reader.ended = True
        surprised = self._news.tell()
        if paused and paused.offer:
            if line is None and self._reader.ended:
                paused.finish()
            elif line is None or is_no(line):
                paused.go_on()
            elif is_a_throw(line):
                paused.go_on(line.strip().removeprefix("/"))
            else:
                self._obey(line, command_for(paused.offer, line), surprised=False)
        elif line is not None:
            self._obey(line, line, surprised=surprised)

    def _obey(self, typed: str, line: str, *, surprised: bool) -> None:
        order, played = None, False
        try:
            campaign, is_typed = self._context.campaign, self._reader.is_typed
            if is_typed and self._wary and not line.strip() and not is_used(campaign):
                raise unused_panel(campaign.table())
            passing = moving_on(campaign, line) if is_typed and line.strip() and not surprised else []
            order = passing[-1] if passing else order_in(campaign, line, self._paused and self._paused.offer)
            if order and surprised and order.leans_on_the_table and not self._context.scripted:
                raise Refusal("That was not played, since the table has just changed.", "Enter it again if it stands.")
            if order and order.name == "next" and line.strip():
                self._wary = False
            if passing and self._paused:
                passing = self._past_the_pause(self._paused, line)
                order = passing[-1]
            if order and is_typed:
                self._hints.heed(line, order)
            if passing:
                self._play(passing[0])
                self._queued.extend(passing[1:])
            elif order:
                self._play(order)
            played = True
        except _AnotherOffer:
            self._reader.draft = typed.strip()
            is_plain = isinstance(self._reader, PlainReader)
            hint = "Enter it again afterwards." if is_plain else "It will be back on the prompt after the last offer."
            raise Refusal("That was not played, since there is another offer.", hint) from None
        finally:
            if self._history and typed == line:
                self._history.add(typed, order.words if order else [], lasting=played)

    def _past_the_pause(self, paused: Turn, line: str) -> list[Order]:
        """The next character's line is read again after the damage, which may fell the one that it was typed for."""
        self._decline(paused)
        self._refresh_bar()
        self._paused, campaign = None, self._context.campaign
        passing = moving_on(campaign, line)
        is_theirs = set(ids(self._coming)).issuperset(ids(next_panel(campaign.table())))
        if not passing or (passing[-1].implied and not is_theirs):
            raise Refusal("That was not played, since someone else is next now.", "Enter it again if it stands.")
        return passing

    def _decline(self, paused: Turn) -> None:
        """A command declines only the offer that it was typed at."""
        if not paused.is_last_question:
            complain([Styled("The action in hand is finished first.", "aside")])
        self._reader.draft = ""
        paused.go_on()
        if paused.offer:
            raise _AnotherOffer

    def _play(self, order: Order) -> None:
        context, paused = self._context, self._paused
        if order.quits:
            self._reader.ended = True
        if paused and order.amends:
            paused.amend(order)
            return
        if paused and not order.wants_help:
            if order.quits or order.name == "undo":
                self._reader.draft = ""
                paused.finish(asking=order.quits)
            else:
                self._decline(paused)
            self._refresh_bar()
        if order.name in NOT_IN_A_SCRIPT:  # it has its own way with transactions and the keyboard
            own = Context()
            own.path, own.json, own.request = context.path, context.json, context.request
            with interruptible():
                run(order.words, own)
            self._news.skip()
        elif not order.quits:
            if not order.wants_help:
                self._coming = next_panel(context.campaign.table())
            turn = Turn(context, self._reader, self._news, self._aside, pauses=self._pauses)
            turn.play(order, self._reminders)
            self._wary = self._wary or turn.invites_enter
            self._paused = turn if turn.offer else paused

    def _aside(self, line: str, *, is_bound: bool) -> Literal["ask again", "amend", "give up"]:
        """A command at a dice question. It is played at once, unless it would come before dice that are thrown."""
        context = self._context
        name = line.split()[0].lower()
        with suppress(Refusal):  # reading the whole line will say what is wrong
            name = with_command_in_full(context.campaign, [name])[0]
        if name in (*QUIT, "undo"):
            if name in QUIT and not is_bound:
                self._reader.put_back(line)
            return "give up"
        amends = any(verb.amends for verb in family_of(name).values())
        if amends and (is_bound or name == "instead") and not context.json:
            return "amend"
        try:
            order = order_in(context.campaign, line, None)
            if order and (order.name in NOT_IN_A_SCRIPT or (is_bound and not order.only_reads)):
                self._queued.append(order)
                complain([Styled("That will be played as soon as this action is finished.", "aside")])
            elif order:
                Turn(context, self._reader, self._news, self._aside, pauses=False).play(order, self._reminders)
                if not is_bound:
                    self._refresh_bar()
        except Refusal as refusal:
            context.refuse(refusal, line)
            complain([Styled("Type each die's face, or any command.", "aside")])
        return "ask again"

    def _current_bar(self, is_command: bool) -> Bar:
        """At a pause or a dice question it is not read from the log, which would show the damage."""
        if self._paused and not is_command:
            self._refresh_bar(only_partway=True)
        if self._paused or not is_command:
            return self._bar
        self._refresh_bar()
        if self._context.request.viewer.players:  # a hint names someone's arms, and who is next may be a secret
            return self._bar
        with suppress(Refusal):
            state = self._context.campaign.table()
            coming = self._taking_over(next_panel(state))
            hint = self._hints.line(state, coming[0] if coming else None)
            return self._bar._replace(coming=named(coming) if coming and self._bar.actor else "", hint=hint)
        return self._bar

    def _taking_over(self, coming: list[Character]) -> list[Character]:
        return coming if takes_over(self._context.campaign, coming) else []

    def _refresh_bar(self, *, only_partway: bool = False) -> None:
        # If the file is busy, the next command will say so.
        with suppress(Refusal), self._context.campaign.journal.log.held_still():
            so_far = self._paused and self._paused.view_so_far()
            if so_far or not only_partway:
                self._bar = bar_of(self._context.campaign, so_far or self._news.view())
