"""`Call`, which a writing verb gets for its transaction and views, and `Plan`, a command that is not yet played."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.command import Command
from longbox.engine.core.journal import Journal
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.request import Draft, Request
from longbox.engine.core.roll_options import Extras, with_extras
from longbox.events.message import Wording
from longbox.projections.state import GameState
from longbox.projections.view import PLAYERS, View

if TYPE_CHECKING:
    from longbox.engine.campaign import Campaign


class Plan(Struct, frozen=True):
    """One command that has not been played: it can be played now, or put into the past."""

    draft: Draft
    words: str
    notices: Sequence[Wording] = ()


class Call(Struct, frozen=True):
    campaign: Campaign
    request: Request
    extras: Extras = {}

    @property
    def journal(self) -> Journal:
        return self.campaign.journal

    def transaction(self) -> AbstractContextManager[None]:
        return self.campaign.writing()

    def view(self, state: GameState) -> View:
        """For a draft that looks something up in the log: what the asker knows."""
        return self._view(state, players=bool(self.request.asker))

    def shown_view(self, state: GameState) -> View:
        """What whoever reads the answer knows, so that it cannot tell a secret name from one that nothing has."""
        return self._view(state, players=bool(self.request.asker) or self.request.viewer.players)

    def _view(self, state: GameState, *, players: bool) -> View:
        log, head = self.journal.log, self.journal.head_of(state)
        if not players:
            return View(log, head, state)
        from longbox.engine.core.seats import players_view

        return players_view(log, head, state, PLAYERS, now=state)

    def plan(self, draft: Draft, notices: Sequence[Wording] = ()) -> Plan:
        """The plan for a command that takes this call's words, asker, dice, modifiers, force and secrecy."""

        def complete(state: GameState) -> Command:
            command = with_extras(draft(state), state, self.extras)
            return replace(command, asker=self.request.asker) if self.request.asker else command

        guard = self.request.guard
        return Plan(guard(complete) if guard else complete, self.request.words, notices)

    def plan_of(self, quoted: Callable[[Campaign], object]) -> Plan:
        """The plan for the one command that `quoted` would play."""
        return self.campaign.plan_of(quoted, self.request.asker)

    def play(self, plan: Plan) -> Outcome:
        """Decide one command and append it."""
        journal = self.journal
        with self.transaction():
            last, state = journal.last, journal.state()
            command = self.request.with_nonce(self.request.with_thrown(plan.draft(state), last.seq + 1))
            play = journal.new_play(state, command, last.seq + 1, self.request.own_dice)
            play.decide()
            if command.dice or command.mods:
                from longbox.engine.core.entered_dice import check_labels

                check_labels(play)
            return Outcome(journal.record(play, plan.words, parent=last.head), [*plan.notices, *play.notices])
