"""The web server's use of the campaign: playing a request only once, refusing late ones, and declined offers.

One thread uses it, so requests take their turns.
"""

from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from longbox.cli.serve import commands
from longbox.cli.serve.commands import Asked, DiceWanted
from longbox.cli.serve.links import NARRATOR, SCREEN, Keyring, Link, seat_file, seated_heroes
from longbox.cli.serve.moment import APART_FROM_PLAY, DECLINED, Moment, SharedMoment, record_decline
from longbox.cli.serve.sheets import SheetCache
from longbox.cli.serve.views import Update, Views
from longbox.engine.campaign import Campaign
from longbox.engine.core.dice import pattern
from longbox.engine.narration.events import event_lines
from longbox.engine.narration.spans import Line, Styled, plain
from longbox.engine.narration.templates import words
from longbox.engine.seating.seat import NotAllowed, Seat, permit_verb
from longbox.events.files.presence import present_at
from longbox.events.refusal import FileFault, Refusal
from longbox.events.store import receipts
from longbox.events.store.errors import FileDamage

ANSWERS_KEPT = 1000  # refusals and printed lines; what was played is remembered for ever
LATE_SECONDS = 60
Channel = tuple[Link, bool]  # whose view, and whether it is their page


class Answer(NamedTuple):
    status: int
    body: Mapping[str, Any]


class Revoked(Exception):
    """The link is not, or is no longer, one of this table's."""


class Host:
    def __init__(self, path: Path) -> None:
        self.campaign = Campaign(path)
        self.keyring = Keyring(self.campaign)
        self.links: frozenset[Link] = frozenset()  # replaced and never changed, since another thread reads it
        self._seated: set[str] = set()  # the Heroes whose links have been used since the server started
        self._seat_files = ExitStack()
        self._answers: dict[tuple[str, str], Answer] = {}
        self._sheets = SheetCache()
        self._frames: dict[Channel, Update] = {}
        self._stamp: object = None
        self._state: object = None
        self.refresh()

    def close(self) -> None:
        self._seat_files.close()
        self.campaign.close()

    def refresh(self) -> None:
        """Catch up with what has been committed or revoked, here or in another process."""
        self.keyring.refresh()
        last = self.campaign.journal.last
        state = self.campaign.journal.state(last.head)
        heroes = seated_heroes(state)
        self.links = frozenset(map(self.keyring.link, (NARRATOR, SCREEN, *heroes)))
        seated = self._seated & heroes.keys()
        declines = receipts.count(self.campaign.journal.log, DECLINED)
        stamp = last.seq, declines, seated
        if stamp != self._stamp:
            self._frames = {}
        # A play that was rolled back leaves the old state half changed, and the journal then has a new one.
        if stamp != self._stamp or state is not self._state:
            self._stamp, self._state = stamp, state
            self._common = SharedMoment(self.campaign, last.seq + declines, seated)
            self._views = Views(self._common, self._sheets)

    def frames(self, channels: Iterable[Channel]) -> dict[Channel, Update]:
        """Of what is committed. A link that has been revoked gets none."""
        with self.campaign.journal.log.held_still():
            self.refresh()
            return {channel: self._frame(channel) for channel in channels if channel[0] in self.links}

    def frame(self, link: Link, is_page: bool) -> Update:
        with self._reading(link):
            return self._frame((link, is_page))

    def read(self, link: Link, reader: Callable[[Moment], Any]) -> Any:
        with self._reading(link):
            return reader(Moment(self._common, link))

    def do(self, link: Link, asked: Asked) -> Answer:
        """The same id gets the same answer, and plays nothing more."""
        key = (link.holder, asked.id)
        if key in self._answers:
            self._admit(link)
        else:
            try:
                answer = self._play(link, asked)
            except DiceWanted as stopped:
                return Answer(428, {"wanted": self._wanted(stopped)})
            except Refusal as refusal:
                answer = refused(link, refusal)
                # A backup can fail after its command has been committed, and the Narrator must hear of that too.
                if action := receipts.action_for(self.campaign.journal.log, *key):
                    answer = Answer(200, {"action": action, **answer.body})
            if answer.status == 503 or (answer.status == 200 and not answer.body["action"]):
                return answer
            self._answers[key] = answer
            if len(self._answers) > ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        return self._answers[key]

    def decline(self, link: Link, action: int) -> Answer:
        """Turning down an offer that has already gone does nothing."""
        _refuse_the_screen(link)
        with self._reading(link):
            offer, row, stop = Moment(self._common, link).offer, self._common.open_row, self._common.stop
        if offer and row and stop and offer["action"] == action:
            record_decline(self.campaign, row, stop.offer)
        return Answer(200, {"action": action})

    def _play(self, link: Link, asked: Asked) -> Answer:
        _refuse_the_screen(link)
        campaign, log = self.campaign, self.campaign.journal.log
        with campaign.writing():
            self._admit(link)
            if action := receipts.action_for(log, link.holder, asked.id):
                return Answer(200, {"action": action})
            moment = Moment(self._common, link)
            seat = Seat(campaign, link.holder, moment.told) if link.role == "seat" else None
            parsed, before = commands.parse(campaign, seat, asked.command), log.last_seq()
            said = None
            if parsed.syntax.verb.writes:
                if asked.waited > LATE_SECONDS or (asked.turn and asked.turn != moment.turn):
                    raise Refusal("seats.moved-on")
                # Whether it was refused or played would tell what the held damage did.
                if moment.told is not None and permit_verb(parsed.syntax.verb).when != "after-a-roll":
                    raise Refusal("seats.answer-first") if moment.offer else Refusal("seats.wait-for-answer")
                said = commands.run(campaign, seat, parsed, asked)
                if log.last_seq() > before:
                    action = said.outcome.number if said.outcome else log.last_seq()
                    receipts.record(log, link.holder, asked.id, action)
        if said:
            return Answer(200, {"action": action} | (_printed(self._told(link, said.lines)) if asked.lines else {}))
        if parsed.syntax.verb.name not in APART_FROM_PLAY and self.read(link, lambda moment: moment.held_at):
            raise Refusal("seats.offer-waits")
        return Answer(200, {"action": None} | _printed(commands.run(campaign, seat, parsed, asked).lines))

    def _told(self, link: Link, lines: list[Line]) -> Iterable[Line]:
        """What was just played, as far as any offer that waits on it. Its typed words may hold later dice."""
        with self._reading(link):
            moment = Moment(self._common, link)
            if not (pause := moment.held_at):
                return lines
            return [*event_lines(pause.action.events, moment.view.cast), words("seats.offer-waits")]

    def _frame(self, channel: Channel) -> Update:
        if channel not in self._frames:
            link, is_page = channel
            self._frames[channel] = self._views.page(link) if is_page else self._views.view(link)
        return self._frames[channel]

    def _admit(self, link: Link) -> None:
        if link.role == "seat" and link.holder not in self._seated:
            self._seated.add(link.holder)
            with suppress(OSError):  # the keyring reports a folder that cannot be used
                self._seat_files.enter_context(present_at(seat_file(self.campaign, link.holder)))
        self.refresh()
        if link not in self.links:
            raise Revoked

    @contextmanager
    def _reading(self, link: Link) -> Generator[None]:
        with self.campaign.journal.log.held_still():
            self._admit(link)
            yield

    def _wanted(self, stopped: DiceWanted) -> dict[str, Any]:
        wanted = stopped.wanted
        dice, who = pattern(wanted.roll.dice), self.campaign.table().holder(wanted.roll.who).name
        text = f"{who}: throw {dice.count}d{dice.sides} for {wanted.label}."
        data = {"who": who, "label": wanted.label, "count": dice.count, "sides": dice.sides, "lowest": dice.lowest}
        return data | {"text": text} | ({"error": stopped.error} if stopped.error else {})


def refused(link: Link | None, refusal: Refusal) -> Answer:
    """A fault of the file names its path, which is for the Narrator alone."""
    if isinstance(refusal, FileFault | FileDamage) or refusal.code.startswith("store."):
        is_narrator = link and link.role == "narrator"
        return Answer(503, {"error": str(refusal) if is_narrator else "The campaign cannot be used just now."})
    return Answer(403 if isinstance(refusal, NotAllowed) else 409, {"error": str(refusal)})


def _refuse_the_screen(link: Link) -> None:
    if link.role == "screen":
        raise NotAllowed("The shared screen only shows the table.")


def _printed(lines: Iterable[Line]) -> dict[str, Any]:
    """Each line as pieces of text, with their meanings."""
    rows = (line if isinstance(line, list) else [line] for line in lines)
    styled = ([Styled(piece, "") if isinstance(piece, str) else piece for piece in row] for row in rows)
    return {"lines": [[(plain(piece.text), piece.style) for piece in row] for row in styled]}
