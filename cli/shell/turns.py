"""Running one command in `play`: asking for real dice, logging it, and printing it with pauses for spends."""

import io
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from longbox.cli.app import report_refusal
from longbox.cli.context import Context
from longbox.cli.parsing.words import scan
from longbox.cli.scripts import play_line
from longbox.cli.shell.news import News
from longbox.cli.shell.orders import Order, order_in
from longbox.cli.shell.questions import Aside, Questions
from longbox.cli.shell.readers import Reader, interruptible
from longbox.cli.shell.reminders import Reminders
from longbox.engine.core import secret_names
from longbox.engine.core.dice import NeedsDice
from longbox.engine.core.outcome import Offer, Outcome
from longbox.engine.history.pauses import Stop, blow_start, next_stop
from longbox.engine.history.player_dice import AFTER, OwnDice, Postponed, Thrown, Wanted
from longbox.engine.narration.events import action_lines, event_lines
from longbox.engine.narration.known_outcomes import known_action
from longbox.engine.narration.notices import offer_line
from longbox.engine.narration.outcomes import may_offer, outcome_lines
from longbox.engine.verbs.parameters import Misuse
from longbox.events.refusal import FileFault, Refusal
from longbox.events.vocabulary import Event, Judged, Rolled
from longbox.projections.view import View

_BLOW_ROLLS = 2  # damage and soak; to look further would tell what they came to


class HoldingContext(Context):
    """Keeps a writing command's outcome, to be told a part at a time."""

    outcome: Outcome | None = None

    @cached_property
    def pairs_first(self) -> dict[str, bool]:
        """What each player has said tonight of the order of their dice."""
        return {}

    @contextmanager
    def asking(self, **changes: Any) -> Generator[None]:
        """Commands played inside have these changes to their `Request`."""
        usual, self.request = self.request, replace(self.request, **changes)
        try:
            yield
        finally:
            self.request = usual

    def report(self, outcome: Outcome) -> None:
        if self.json:
            super().report(outcome)
        else:
            self.outcome = outcome

    def refuse(self, raised: Refusal, line: str) -> None:
        refusal = self._as_known(raised, line)
        sys.stdout.flush()
        report_refusal(refusal)
        if self.json:
            self.write_json({"error": str(refusal)})

    def _as_known(self, refusal: Refusal, line: str) -> Refusal:
        viewer = self.request.viewer
        if not viewer.players or isinstance(refusal, Misuse | FileFault) or refusal.code.startswith("viewers."):
            return refusal
        from longbox.engine.narration.known_outcomes import known_refusal

        try:
            return known_refusal(self.campaign.view(viewer), refusal, [each.text for each in scan(line)])
        except Refusal as unreadable:
            return unreadable


class Turn:
    def __init__(self, context: HoldingContext, reader: Reader, news: News, aside: Aside, *, pauses: bool) -> None:
        self._context, self._news, self._pauses = context, news, pauses
        self._questions = Questions(context, reader, aside, context.pairs_first)
        self._outcome: Outcome | None = None
        self._stop: Stop | None = None
        self._told = 0  # lines of the outcome, as if no copies shared one
        self._held: tuple[int, Sequence[Event]] | None = None  # an action that is partly told, and that part
        self._declined: list[Offer] = []

    @cached_property
    def _dice(self) -> OwnDice:
        """Where anyone throws their own dice, it must be made before the command is played."""
        return self._context.campaign.player_dice(self._is_shown)

    @property
    def offer(self) -> Offer | None:
        """What the telling has paused for."""
        return self._stop.offer if self._stop else None

    @property
    def invites_enter(self) -> bool:
        """Whether it asked a question or might have, so that an Enter may be on its way for one."""
        judged = self._outcome is not None and any(isinstance(event, Judged) for event in self._outcome.events)
        return judged or self._questions.were_asked

    @property
    def awaited(self) -> str:
        """The label of the roll that will be asked for if the offer is declined."""
        wanted = self._stop and self._wanted(self._stop.place + _BLOW_ROLLS)
        return wanted.label if wanted and not self._questions.early.holds(wanted) else ""

    @property
    def is_last_question(self) -> bool:
        """Whether only damage is left to tell after this offer. How a later roll went must not show in the answer."""
        outcome, stop = self._outcome, self._stop
        if not (outcome and stop):
            return True
        if self.awaited or any(isinstance(event, Judged) for event in outcome.events[stop.place :]):
            return False
        return not self._stop_in(outcome, besides=stop.offer)

    def view_so_far(self) -> View | None:
        """The table as it has been told, while part of the action is held back."""
        context = self._context
        return self._held and context.campaign.view(context.request.viewer).partway(*self._held)

    def play(self, order: Order, reminders: Reminders) -> None:
        context = self._context
        context.outcome = None
        if order.verb and order.only_reads:
            self._news.check_can_report(order.name)
        self._questions.early.add(order.dice)
        try:
            with interruptible(), context.asking(own_dice=self._dice.rollers if order.asks_dice else ()):
                self._play_line(order, order.words)
        except NeedsDice:
            self._settle(lambda: self._play_line(order, order.words))
        else:
            if not order.only_reads:
                self._news.skip(context.outcome)
        is_private = not context.request.viewer.players  # a reminder lists someone's arms
        self._outcome = (
            reminders.added_to(context.outcome, order) if context.outcome and is_private else context.outcome
        )
        self._tell()

    def amend(self, order: Order) -> None:
        """Play a spend or the like at the pause. If it is refused, the pause goes on."""
        assert self._outcome
        context, paused, words = self._context, self._outcome.action, order.words
        if context.campaign.head() != paused.number and "action" not in order.given:
            words = [*words, "--action", str(paused.number)]  # another terminal has played since
        self._questions.afresh()
        self._questions.early.add(order.dice)
        self._dice.forget()
        # The Narrator may spend on a roll that is still to be told, but no refusal of an interrupt may rest on one.
        with context.asking(told=self._stop.place if self._stop and order.name == "interrupt" else None):
            self._settle(lambda: self._play_line(order, words))
        if not context.outcome or context.outcome.action.origin != paused.origin:
            self._tell_up_to(None)
        self._outcome, self._told = context.outcome, 0
        self._tell()

    def go_on(self, dice: str = "") -> None:
        """The offer is declined, perhaps by giving the dice that come next."""
        assert self._stop
        self._questions.early.add(dice)
        self._declined.append(self._stop.offer)
        self._resume(asking=True)

    def finish(self, *, asking: bool = True) -> None:
        """Tell the rest with no more pauses. Without `asking`, the engine's dice stand."""
        assert self._stop
        self._pauses = False
        self._declined.append(self._stop.offer)
        self._resume(asking=asking)

    def _wanted(self, before: int | None) -> Wanted | None:
        """The first real roll that the paused action lacks."""
        outcome, campaign = self._outcome, self._context.campaign
        if not outcome or campaign.head() != outcome.number:
            return None
        (action,) = campaign.since(outcome.number - 1, outcome.number)
        return self._dice.wanted(action, before)

    def _play_line(self, order: Order, words: list[str]) -> None:
        with secret_names.allowed(order.implied):
            play_line(self._context, words)

    def _resume(self, *, asking: bool) -> None:
        """Rolls past the pause were logged with the engine's dice, unseen. Their players now throw them."""
        self._questions.afresh(logged=True)
        try:
            while asking and self._throw_next_blow():
                pass
        finally:
            self._tell()
        if self._outcome and self._context.request.viewer.players:  # the players have now seen the damage
            from longbox.cli.serve.moment import decline_offers

            decline_offers(self._context.campaign, self._outcome.number, self._stop and self._stop.place)

    def _throw_next_blow(self) -> bool:
        """Whether any dice were thrown, and more may follow. One blow is told before the next is asked for."""
        assert self._outcome
        context, outcome, questions = self._context, self._outcome, self._questions
        self._dice.forget()
        if context.campaign.head() != outcome.number:
            return False
        (action,) = context.campaign.since(outcome.number - 1, outcome.number)
        stop = self._stop_in(outcome)

        def ask(wanted: Wanted) -> tuple[int, ...] | None:
            if self._must_ask_for_a_blow(wanted):
                self._tell_events(blow_start(outcome.events, wanted.place))
            return questions.ask(wanted)

        if not self._dice.ask_past_pause(action, stop and stop.place, ask):
            return False
        self._settle(lambda: context.report(self._dice.complete(action, context.request)), one_blow=True)
        self._outcome = context.outcome
        return self._outcome is not None and not questions.amendment

    def _must_ask_for_a_blow(self, wanted: Wanted) -> bool:
        return wanted.label in AFTER and not wanted.is_repeat and not self._questions.early.line_for(wanted)

    def _settle(self, step: Callable[[], None], *, one_blow: bool = False) -> None:
        """Play `step` with its players' real dice. Only the last try's output is shown."""
        context, screen, held = self._context, self._context.out, io.StringIO()

        def attempt(thrown: Thrown) -> int | None:
            nonlocal held
            held = io.StringIO()
            context.outcome, context.out = None, held
            try:
                with context.asking(thrown=thrown):
                    step()
            finally:
                context.out = screen
            stop = self._stop_in(context.outcome)
            return stop and stop.place

        def ask(wanted: Wanted) -> tuple[int, ...] | None:
            if one_blow and self._must_ask_for_a_blow(wanted):
                raise Postponed
            faces = self._questions.ask(wanted)
            self._news.tell()
            return faces

        self._dice.settle(attempt, ask)
        screen.write(held.getvalue())
        self._news.skip()

    def _stop_in(self, outcome: Outcome | None, besides: Offer | None = None) -> Stop | None:
        """Only an action that stands alone at the end of the log is paused."""
        if not (self._pauses and outcome) or len(outcome.changes) > 1:
            return None
        campaign, viewer = self._context.campaign, self._context.request.viewer
        if viewer.players and outcome.action.secret:
            return None
        view = campaign.view(viewer)
        return next_stop(
            campaign.table(),
            outcome.events,
            lambda offer: offer not in (*self._declined, besides) and may_offer(view, viewer, offer),
        )

    def _tell(self) -> None:
        if line := self._questions.amendment:
            self._questions.amendment = ""
            self._amend_unfinished(line)
            return
        self._stop = self._stop_in(self._outcome)
        self._tell_up_to(self._stop)
        early = self._questions.early
        if not self._stop or (early.has_any() and not early.await_a_hit() and not self._wanted(None)):
            self._questions.drop_spare()

    def _amend_unfinished(self, line: str) -> None:
        """The rolls still wanted are in the log with the engine's dice, unseen, and are asked for again either way."""
        try:
            order = order_in(self._context.campaign, line, None)
            assert order
            self.amend(order)
        except Refusal as refusal:
            self._context.refuse(refusal, line)
            self._resume(asking=True)

    def _tell_up_to(self, stop: Stop | None) -> None:
        context, outcome = self._context, self._outcome
        if outcome is None:
            return
        if stop and stop.place < len(outcome.events):
            self._tell_events(stop.place)
        else:
            offers = not (stop or self._declined)  # at a pause they come one at a time
            viewer, self._held = context.request.viewer, None
            telling = partial(outcome_lines, context.campaign, outcome, offers=offers, viewer=viewer)
            context.say(list(telling(in_full=self._told))[self._told :])
            if stop:
                self._told = max(self._told, len(list(telling(in_full=sys.maxsize))))
        if stop:
            context.say([offer_line(stop.offer)])

    def _tell_events(self, count: int) -> None:
        assert self._outcome
        viewer, action = self._context.request.viewer, self._outcome.action
        view, begun = self._context.campaign.view(viewer), replace(action, events=action.events[:count])
        telling = partial(action_lines, known_action(view, begun) if viewer.players else begun, view.cast)
        self._context.say(telling(in_full=self._told)[self._told :])
        if (told := len(telling(in_full=sys.maxsize))) >= self._told:
            self._held, self._told = (action.number, begun.events), told

    def _is_shown(self, roll: Rolled) -> bool:
        """Nobody is asked for a tie-break die that the telling leaves out."""
        return any(event_lines([roll], self._context.campaign.cast()))
