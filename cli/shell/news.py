"""Noticing what another terminal has written. On the players' screen, it holds back the damage that phones do."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from longbox.cli.context import Context
from longbox.cli.output.numbers import counted
from longbox.cli.output.terminal import complain
from longbox.engine.core.outcome import Outcome
from longbox.engine.narration.events import action_lines, event_lines
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.templates import words
from longbox.events.refusal import Refusal
from longbox.projections.view import PLAYERS, View

if TYPE_CHECKING:
    from longbox.cli.serve.moment import Moment
    from longbox.engine.seating.offers import Pause

MOST_TOLD = 5


class News:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._known = context.campaign.tip.number
        self._begun: Pause | None = None  # an action that has been told only as far as an offer
        if (screen := self._served_screen()) and screen.held_at:
            self._known = screen.held_at.action.number - 1

    def is_waiting(self) -> bool:
        with suppress(Refusal):  # a busy file is asked again soon
            return self._context.campaign.tip.number > self._known or bool(self._begun and self._held() != self._begun)
        return False

    def skip(self, outcome: Outcome | None = None) -> None:
        """What is new was played here. An outcome that decided nothing again says how far that goes, with no query."""
        self._known = outcome.number if outcome and not outcome.changes else self._context.campaign.tip.number

    def view(self) -> View:
        """The table as this terminal may show it now."""
        screen = self._holding_screen()
        return screen.shown if screen else self._context.campaign.view(self._context.request.viewer)

    def check_can_report(self, command: str) -> None:
        if self._holding_screen():
            from longbox.cli.serve.moment import APART_FROM_PLAY

            if command not in APART_FROM_PLAY:
                raise Refusal("seats.offer-waits")

    def tell(self) -> bool:
        """Whether there was a new action. Secrets are left out: hiding one is a reason to use another terminal."""
        campaign = self._context.campaign
        if not self.is_waiting():
            return False
        with campaign.journal.log.held_still():
            last, known, held = campaign.tip.number, self._known, self._held()
            lines = self._lines(last, held)
        self._known, self._begun = last, held
        (complain if self._context.json else self._context.say)(lines)
        return last > known

    def _lines(self, last: int, held: Pause | None) -> list[Line]:
        campaign, known, begun = self._context.campaign, self._known, self._begun
        view, is_shared = campaign.view(PLAYERS), self._context.request.viewer.players
        actions = [*campaign.since(begun.action.number - 1, begun.action.number)] if begun else []
        actions += campaign.since(max(known, last - MOST_TOLD), last)
        if is_shared:  # a version that a spend has replaced may have had its damage held back
            actions = [each for each in actions if view.log.versions(each.origin)[-1] == each.number]
        whole = (each for each in actions if not held or each.number != held.action.number)
        shown = list(filter(None, map(view.action, whole)))
        lines = [line for action in shown for line in action_lines(action, view.cast)]
        if held and held != begun:  # its typed words may hold later dice
            lines += [*event_lines(held.action.events, view.cast), words("seats.offer-waits")]
        if is_shared:  # a count would tell of secrets
            return lines
        untold = last - known - len(shown)
        remark = f" ({untold:,} not shown here)" * bool(untold)
        return [Styled(f"Another terminal wrote {counted(last - known, 'action')}{remark}.", "notice"), *lines]

    def _held(self) -> Pause | None:
        screen = self._holding_screen()
        return screen and screen.held_at

    def _holding_screen(self) -> Moment | None:
        """A server's, while it holds back part of an action that has not been told here."""
        if not (self._begun or self._context.campaign.tip.number > self._known):
            return None
        screen = self._served_screen()
        if not (screen and screen.held_at):
            return None
        number = screen.held_at.action.number
        return screen if number > self._known or (self._begun and self._begun.action.number == number) else None

    def _served_screen(self) -> Moment | None:
        if not self._context.request.viewer.players:
            return None
        from longbox.cli.serve.moment import served_screen

        return served_screen(self._context.campaign)
