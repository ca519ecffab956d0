"""The work of `verify`: checking the hash chain, the links between rows, the dice and the caches."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from longbox.engine.core.command import nonces_in
from longbox.engine.core.dice import Dice, Entered, pattern
from longbox.engine.core.progress import PROGRESS_STEP, Progress
from longbox.events.codec import decode_events
from longbox.events.message import Message, say
from longbox.events.refusal import FileFault, Refusal
from longbox.events.store import errors, snapshots
from longbox.events.store.errors import FileDamage
from longbox.events.store.log import Log, seed_from
from longbox.events.store.outline import Outline
from longbox.events.store.row import TRY, Row, seed_after
from longbox.events.vocabulary import Rolled
from longbox.projections.replay import VERSION, replay, snapshots_in

UNKNOWN_EVENT = say("damage.unknown-event")


class BadAction(Exception):
    def __init__(self, action: int, fault: Message) -> None:
        super().__init__(action, fault)
        self.action, self.fault = action, fault

    def refuse_if_newer(self) -> None:
        """An event that matches its hash and cannot be read was written by a later release, and is not damage."""
        if self.fault is UNKNOWN_EVENT and isinstance(self.__cause__, Refusal):
            raise self.__cause__

    def data(self) -> dict[str, object]:
        return {"action": self.action, "fault": str(self.fault), "code": self.fault.key}


class Checked(Struct):
    """How far a log has been found good."""

    actions: int = 0
    events: int = 0
    head: str = ""


def chained(rows: Iterable[Row]) -> Iterator[Row]:
    """Check the numbers and hashes of rows that do not come from a `Log`, which checks its own."""
    previous = ""
    for seq, row in enumerate(rows, 1):
        if row.seq != seq:
            raise BadAction(seq, errors.MISSING)
        if not row.follows(previous):
            raise BadAction(seq, errors.ALTERED)
        previous = row.hash
        yield row


def checked_rows(rows: Iterable[Row], seed: bytes, so_far: Checked) -> Iterator[Row]:
    """Check the links, events and dice of chained rows. Count each good one in `so_far`, or raise `BadAction`."""
    is_action = bytearray(1)  # by seq: 0 for a move
    tries: list[int] = []
    with _blamed_on_the_next(so_far):
        for row in rows:
            if row.tag == TRY:
                tries.append(row.seq)
            is_action.append(row.head == row.seq)
            _check_links(row, is_action)
            if row.total != so_far.events + _check_events(row, seed, tries):
                raise BadAction(row.seq, say("damage.wrong-count"))
            so_far.actions, so_far.events, so_far.head = row.seq, row.total, row.hash
            yield row


def good_rows(log: Log, so_far: Checked, progress: Progress | None = None) -> Iterator[Row]:
    """A log's rows, checked in every way, ending in `BadAction` if any cannot be vouched for."""
    total = 0
    with suppress(FileDamage):  # the end of a damaged file cannot be found
        total = log.last_seq()
    with _blamed_on_the_next(Checked()):
        seed = log.seed()
    for row in checked_rows(log.every_row(), seed, so_far):
        if progress and row.seq % PROGRESS_STEP == 0:
            progress(row.seq, max(total, row.seq))
        yield row


def check_structure(log: Log, so_far: Checked) -> None:
    try:
        log.check_outside_rows()
    except FileDamage:
        raise BadAction(so_far.actions + 1, say("damage.outside")) from None


def check_caches(log: Log, so_far: Checked, outline: Outline) -> None:
    """The stored outline must equal `outline`, and each snapshot the one before on its timeline, folded forward."""
    with _blamed_on_the_next(so_far):
        stored_outline = log.outline()
        for row in log.rows(outline.last + 1, stored_outline.last):  # another process may have appended
            outline.add(row)
        if stored_outline != outline:
            raise BadAction(so_far.actions + 1, say("damage.wrong-outline"))
        for seq in snapshots.kept(log, VERSION):
            if seq > log.last_seq():
                raise BadAction(log.last_seq() + 1, say("damage.missing-by-snapshot", reached=seq))
            stored = next(snapshots_in(log, (seq, seq)), None)
            folded = replay(log, seq, snapshot_by=seq - 1, learn=True)
            if stored is None or stored.state != folded.state or stored.start_learning() != folded.known:
                raise BadAction(seq, say("damage.wrong-snapshot"))


@contextmanager
def _blamed_on_the_next(so_far: Checked) -> Generator[None]:
    """A file that is only busy is not damaged, and must not be exported in part as if it were."""
    try:
        yield
    except FileFault:
        raise
    except FileDamage as damage:
        raise BadAction(damage.action or so_far.actions + 1, damage.fault) from None
    except Refusal as refusal:
        if refusal.code == "backup.line-too-long":  # a limit, and no fault of the action's
            raise
        fault = UNKNOWN_EVENT if refusal.code == "store.unknown-event" else refusal.message
        raise BadAction(so_far.actions + 1, fault) from refusal


def _check_links(row: Row, is_action: bytearray) -> None:
    def earlier_action(link: object) -> bool:
        return isinstance(link, int) and 0 < link < row.seq and bool(is_action[link])

    if row.head != row.seq:
        good = earlier_action(row.head) and (row.parent, row.back, row.origin) == (None, None, row.seq)
    elif row.seq == 1:
        good = row.parent is None and row.back is None and row.origin == 1
    else:
        good = earlier_action(row.parent) and earlier_action(row.back)
        good = good and (row.origin == row.seq or earlier_action(row.origin))
    if not good or row.secret not in (0, 1) or not (row.redo is None or 0 < row.redo < row.seq):
        raise BadAction(row.seq, say("damage.impossible-links"))


def _check_events(row: Row, seed: bytes, tries: list[int]) -> int:
    events = decode_events(row.seq, row.events)
    if row.seq == 1 and not seed_from(seed.hex().encode(), row):
        raise BadAction(1, errors.WRONG_SEED)
    dice = Dice(seed_after(seed, tries, row.origin), row.origin, nonces=nonces_in(row.command))
    for event in events:
        if type(event) is Rolled:
            if event.source == "entered":
                if f'"faces":[{",".join(map(str, event.faces))}]' not in row.command:
                    raise BadAction(row.seq, say("damage.not-entered", label=event.label))
                dice.unused.append(Entered(event.label, event.faces))
            if dice.throw(event.who, event.label, event.slot, pattern(event.dice))[0] != event.faces:
                raise BadAction(row.seq, say("damage.wrong-dice", label=event.label))
    return len(events)
