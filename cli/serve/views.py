"""Building the JSON update that each link is sent: the status for programs, or the HTML parts of a page."""

from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from longbox.cli.serve.links import Link
from longbox.cli.serve.moment import Moment, SharedMoment
from longbox.cli.serve.sheets import SheetCache
from longbox.engine.reports.status import status_of
from longbox.projections.view import View

LOOK_BACK = 200  # rows


class Update(NamedTuple):
    version: int
    data: bytes  # JSON
    gist: object  # equal in two frames if the viewer can see no change between them


class Views:
    def __init__(self, common: SharedMoment, sheets: SheetCache) -> None:
        self._common, self._sheets = common, sheets

    def page(self, link: Link) -> Update:
        from longbox.cli.serve import pages

        moment = Moment(self._common, link)
        parts = pages.parts(moment)
        return Update(moment.version, msgspec.json.encode({"version": moment.version, "parts": parts}), parts)

    def view(self, link: Link) -> Update:
        moment = Moment(self._common, link)
        status = self._status(moment, link)
        if link.role == "narrator" or moment.offer or moment.called or status is not self._tables_status(moment):
            return self._frame(moment, status)
        return moment.once("plain view", lambda: self._frame(moment, status))

    def _frame(self, moment: Moment, status: dict[str, Any]) -> Update:
        rest = {"offer": moment.offer, "called": moment.called, "turn": moment.public.turn}
        data = msgspec.json.encode({"version": moment.version, "status": status, "action": moment.open_action, **rest})
        # A secret action moves the head and can end the time for a spend, which alone must not send an event.
        seen = moment.version if moment.role == "narrator" else self._last_seen
        return Update(moment.version, data, (seen, status | {"action": None}, rest))

    def _status(self, moment: Moment, link: Link) -> dict[str, Any]:
        """A seat knows what the table does, and more only of its own Hero's sheet."""
        if link.role == "narrator":
            return self._status_in(moment.view)
        status, known = self._tables_status(moment), moment.public.shown.state.characters.get(link.holder)
        true = known and moment.campaign.table().characters[link.holder].sheet
        if not (known and true) or replace(true, notes=known.sheet.notes) == known.sheet:
            return status
        shared, own = self._sheets.for_seat(link.holder, true, lambda: moment.shown.state)
        return status | {"characters": [own if each is shared else each for each in status["characters"]]}

    def _tables_status(self, moment: Moment) -> dict[str, Any]:
        return moment.once("status", lambda: self._status_in(moment.public.shown))

    def _status_in(self, view: View) -> dict[str, Any]:
        return status_of(view, self._common.campaign.journal.last.branch, self._sheets.describer(view))

    @cached_property
    def _last_seen(self) -> int | None:
        """The newest action on this timeline that the table knows of."""
        return next((each.number for each in islice(self._common.view.actions_back(), LOOK_BACK) if each), None)
