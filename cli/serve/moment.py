"""What one link's holder has at one version of the table: their view, characters, pending offer and called rolls."""

from collections.abc import Callable, Hashable
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from longbox.cli.output.spelling import as_typed
from longbox.cli.serve.links import SCREEN, Link, seat_file, seated_heroes
from longbox.engine.campaign import Campaign
from longbox.engine.core.outcome import Offer
from longbox.engine.history.pauses import Stop
from longbox.engine.mechanics.called_rolls import call_on
from longbox.engine.seating.offers import Pause, open_row, pause_at, stop_in
from longbox.engine.seating.seat import controlled_by, has_the_panel
from longbox.engine.verbs.verb import VERBS
from longbox.events.files.presence import is_present
from longbox.events.message import NextStep
from longbox.events.store import receipts
from longbox.events.store.row import Row
from longbox.projections.state import Character
from longbox.projections.view import NARRATORS, PLAYERS, View, Viewer

T = TypeVar("T")
DECLINED = "declined"  # the sender of the receipts for offers that were turned down
APART_FROM_PLAY = ("help", "rules")  # any other report could tell the damage that an offer holds back
_ANYONE = Link(SCREEN, "", "", "")


class Reply(NamedTuple):
    body: str | bytes
    media_type: str = "text/html"


class SharedMoment:
    """What every player's moment shares, worked out once."""

    def __init__(self, campaign: Campaign, version: int, seated: set[str]) -> None:
        self.campaign, self.version, self._seated = campaign, version, seated
        self._made: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    @cached_property
    def view(self) -> View:
        return self.campaign.view(PLAYERS)

    @cached_property
    def open_row(self) -> Row | None:
        return open_row(self.view)

    @cached_property
    def stop(self) -> Stop | None:
        """An offer waits only for someone who has a phone to answer it with."""
        if not (self._seated and (row := self.open_row)):
            return None
        state = self.campaign.table()
        answerable = {who.id for hero in self._seated for who in controlled_by(state, hero)}

        def waits_for(offer: Offer) -> bool:
            can_answer = offer.who in answerable and _is_open_to_seats(offer.step)
            return can_answer and not receipts.action_for(self.campaign.journal.log, DECLINED, _offer_key(row, offer))

        return stop_in(state, self.view, row, waits_for)


class Moment:
    def __init__(self, common: SharedMoment, link: Link) -> None:
        self._common, self._link = common, link
        self.campaign, self.version = common.campaign, common.version
        self.role, self.handle, self.once = link.role, link.handle, common.once

    @property
    def public(self) -> "Moment":
        """For a seat, the screen's. A seat knows more only of its own sheet, which is seldom needed."""
        return self if self.role == "narrator" else self.once(SCREEN, lambda: Moment(self._common, _ANYONE))

    @cached_property
    def viewer(self) -> Viewer:
        if self.role == "seat":
            return Viewer(players=True, seat=self._common.view.state.characters[self._link.holder].name)
        return NARRATORS if self.role == "narrator" else PLAYERS

    @cached_property
    def view(self) -> View:
        return self._common.view if self.role == "screen" else self.campaign.view(self.viewer)

    @property
    def hero(self) -> Character | None:
        return next(iter(self.controlled), None)

    @cached_property
    def controlled(self) -> list[Character]:
        return controlled_by(self.public.shown.state, self._link.holder)

    @cached_property
    def acting(self) -> list[Character]:
        return [who for who in self.controlled if has_the_panel(self.public.shown.state, who)]

    @cached_property
    def turn(self) -> str:
        """It changes when this viewer sees a panel, a fight or a game session begin or end."""
        state = self.public.shown.state
        panel = state.fight and (state.fight.number, state.fight.page, state.fight.panel)
        return sha256(repr((state.sessions, state.in_session, panel)).encode()).hexdigest()[:12]

    @property
    def real_dice(self) -> bool:
        return self.hero is not None and self.hero.sheet.rolls == "own"

    @property
    def open_action(self) -> int | None:
        return self._common.open_row and self._common.open_row.seq

    @cached_property
    def pause(self) -> Pause | None:
        row, stop = self._common.open_row, self._common.stop
        return pause_at(self.view, row, stop) if row and stop else None

    @property
    def held_at(self) -> Pause | None:
        """The pause, if it keeps the rest of its action from this viewer."""
        return self.pause if self.role != "narrator" and self.pause and self.pause.holds_back else None

    @property
    def told(self) -> int | None:
        """How many of the action's events come before the pause, if the rest are kept from this viewer."""
        stop = self._common.stop if self.role != "narrator" else None
        return stop.place if stop and self.public.held_at else None

    @cached_property
    def shown(self) -> View:
        row = self._common.open_row
        return self.view.after(row.parent) if self.held_at and row and row.parent else self.view

    @cached_property
    def offer(self) -> dict[str, Any] | None:
        stop = self._common.stop
        cast = self._answers_for(self._common.view) if stop else ()
        who = next((who for who in cast if stop and who.id == stop.offer.who), None)
        if not (stop and who):
            return None
        offer = stop.offer
        step = replace(offer.step, options={**offer.step.options, "action": str(self.open_action)})
        command = as_typed(step, in_full=False)
        return {
            "action": self.open_action,
            "who": who.name,
            "text": str(offer.why),
            "price": offer.price,
            "command": command,
        }

    @cached_property
    def called(self) -> list[dict[str, str]]:
        calls: list[dict[str, str]] = []
        for who in self._answers_for(self._common.view if self.role == "narrator" else self.public.shown):
            if called := call_on(who):
                options = {"vs": ",".join(map(str, called.vs))} if called.vs else {}
                command = as_typed(NextStep("roll", (who.name, called.ability), options), in_full=False)
                calls.append({"who": who.name, "text": str(called.wording), "command": command})
        return calls

    def _answers_for(self, view: View) -> list[Character]:
        state = view.state
        return list(state.characters.values()) if self.role == "narrator" else controlled_by(state, self._link.holder)


def served_screen(campaign: Campaign) -> Moment | None:
    """What the shared screen of a server in any process shows, if a phone has joined it."""
    seated = _seated(campaign)
    return Moment(SharedMoment(campaign, 0, seated), _ANYONE) if seated else None


def decline_offers(campaign: Campaign, action: int, before: int | None) -> None:
    """Take an action's offers off the phones: all of them, or those that come before one of its events."""
    seated = _seated(campaign)
    while stop := (common := SharedMoment(campaign, 0, seated)).stop:
        row = common.open_row
        if not row or row.seq != action or (before is not None and stop.place >= before):
            return
        record_decline(campaign, row, stop.offer)


def record_decline(campaign: Campaign, row: Row, offer: Offer) -> None:
    log, key = campaign.journal.log, _offer_key(row, offer)
    with campaign.writing():
        if not receipts.action_for(log, DECLINED, key):  # a phone and a terminal may answer at once
            receipts.record(log, DECLINED, key, row.seq)


def _seated(campaign: Campaign) -> set[str]:
    return {hero for hero in seated_heroes(campaign.table()) if is_present(seat_file(campaign, hero))}


def _offer_key(row: Row, offer: Offer) -> str:
    return msgspec.json.encode([row.seq, offer.who, offer.short]).decode()


def _is_open_to_seats(step: NextStep) -> bool:
    verb = VERBS.get(step.verb)
    may = verb and verb.settings.get("seat")
    if not (verb and may):
        return False
    return {option.word for option in verb.signature.options if option.name in may.options} >= step.options.keys()
