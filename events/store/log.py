"""`Log`: appending and reading a campaign's rows, and querying its branches, tags and versions.

Every row that it gives out has been checked against its hash, and so has the seed.
"""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import astuple

from longbox.events.codec import decode_events, decode_lines
from longbox.events.message import Message, say
from longbox.events.refusal import Refusal
from longbox.events.store import caches, checked_reads, errors, schema
from longbox.events.store.caches import LastRow
from longbox.events.store.checked_reads import HASHED_COLUMNS, OUTLINE_COLUMNS
from longbox.events.store.database import Database
from longbox.events.store.errors import FileDamage
from longbox.events.store.outline import INDEXED_MARKS, Outline
from longbox.events.store.row import BEFORE_THE_FIRST, COLUMNS, Row, seed_hash
from longbox.events.store.timeline import NO_END, Stretch, Timeline
from longbox.events.vocabulary import CampaignBegan, Event

T = TypeVar("T")
OUTLINE_ROWS = 50  # a commit stores the outline once it has this many new rows; readers add the rest themselves
OUTLINE_ROWS_IN_A_TRANSACTION = 2000  # a savepoint that is rolled back goes back to the stored outline
FOLDED_AT_ONCE = 64  # rows whose events, once decoded, still fit in the processor's cache
ROWS_FOR_TWO_PROCESSES = 15_000  # fewer are checked in the time that a second process takes to start

_INSERT = f"INSERT INTO actions ({COLUMNS}) VALUES ({', '.join('?' * len(Row.__struct_fields__))})"
_END_AND_HASH = "SELECT (SELECT max(seq) FROM actions), (SELECT CAST(hash AS BLOB) FROM actions WHERE seq = ?)"
_END_AND_COUNT = "SELECT (SELECT coalesce(max(seq), 0) FROM actions), (SELECT count(*) FROM actions)"


class Log:
    def __init__(self, path: Path, *, draft: Path | None = None, seed: bytes | None = None) -> None:
        """A new log is opened as a `draft` that will be named `path`, and is told its `seed`."""
        self.path, self.absolute_path = path, path.absolute()
        self.db = Database(path, draft)  # for this package only
        self.on_reading: Callable[[int, int], None] | None = None  # told how many rows of a long run are done, of all
        self._seed = seed
        self._last = BEFORE_THE_FIRST  # the newest row that has been seen here
        self._committed = BEFORE_THE_FIRST  # what that was as the outermost transaction began
        self._outline: Outline | None = None
        self._outline_stored = 0  # how many rows the stored outline covers
        self._all_checked = False  # in this transaction
        self._is_still = False
        self._walked: tuple[Outline, Timeline] | None = None
        try:
            self._prepare()
            with suppress(FileDamage):  # `verify` can still say where it begins
                self.last()
        except Refusal:
            self.close()
            raise

    def _prepare(self) -> None:
        self.db.prepare()

    def close(self) -> None:
        self.db.close()

    def damaged(self, fault: Message, action: int | None = None) -> FileDamage:
        return FileDamage(self.path, fault, action)

    # Writing

    @property
    def commits(self) -> int:
        return self.db.commits

    @property
    def depth(self) -> int:
        """How many transactions are open, one inside another."""
        return self.db.depth

    @property
    def in_transaction(self) -> bool:
        return self.db.is_writing

    @contextmanager
    def transaction(self) -> Generator[None]:
        """All or nothing. Inside another transaction it is a savepoint."""
        outermost, before = not self.depth, self._last
        try:
            with self.db.transaction():
                if outermost:
                    before = self._committed = self._find_last()
                yield
                if outermost:
                    self._before_commit()
        except BaseException:
            if self._last is not before:
                self._last, self._outline = before, None
            raise
        finally:
            self._all_checked &= not outermost

    def append(self, row: Row) -> None:
        """Only inside a transaction."""
        outline = self.outline()
        if self._last is self._committed:
            schema.upgrade(self.db)
        self.db.query(_INSERT, astuple(row))
        self._last = row
        outline.add(row)
        self._store_outline(max(OUTLINE_ROWS_IN_A_TRANSACTION, row.seq // 20))  # it grows with the log

    def rebuild_outline(self) -> None:
        """Check every row, and outline them afresh. The rest of this transaction folds without hashing again."""
        self._outline = self._outline_from(Outline(), self._last.seq)
        self._store_outline(0)
        self._all_checked = True

    def rebuild_outline_and(self, fold: Callable[[], T]) -> T:
        """As `rebuild_outline` and then `fold`, but on a long log a second process checks rows during the fold.

        That fold trusts the stored outline and the rows, so all that it wrote is rolled back unless both prove sound.
        It is then called again in the usual order, which names any damage, so it must keep nothing outside the file.
        """
        if self._last is self._committed and self._last.seq >= ROWS_FOR_TWO_PROCESSES and caches.load(self.db, Outline):
            from longbox.events.store.second_process import checking

            with suppress(Exception):  # a row that is not yet checked can make a fold raise anything
                with self.transaction(), checking(self.db, self.absolute_path, self.outline()), self._trusting_rows():
                    folded = fold()
                self._store_outline(0)
                return folded
        self.rebuild_outline()
        return fold()

    @contextmanager
    def _trusting_rows(self) -> Generator[None]:
        self._all_checked = True
        try:
            yield
        finally:
            self._all_checked = False

    def _before_commit(self) -> None:
        before = self._committed
        if self._last is not before:
            caches.save(self.db, LastRow(self._last.seq, self._last.hash))
            self._store_outline(OUTLINE_ROWS)
        self.db.check_not_overwritten(_END_AND_HASH, (before.seq,), [(before.seq, before.hash.encode())])

    def _store_outline(self, new_rows: int) -> None:
        outline = self.outline()
        if abs(outline.last - self._outline_stored) >= new_rows:
            caches.save(self.db, outline)
            self._outline_stored = outline.last

    # Reading rows

    def seed(self) -> bytes:
        if self._seed is None:
            self._seed = self._stored_seed()
        return self._seed

    def _stored_seed(self) -> bytes:
        first = self.row(1)
        for (text,) in self.db.query("SELECT CAST(value AS BLOB) FROM meta WHERE key = 'seed'"):
            if seed := seed_from(text or b"", first):
                return seed
        raise self.damaged(errors.WRONG_SEED)

    def last(self) -> Row:
        """The newest row. Outside a transaction another process may have appended, or replaced the file."""
        if self._is_still or self.in_transaction:
            return self._last
        self.db.refresh()
        return self._find_last()

    @contextmanager
    def held_still(self) -> Generator[None]:
        """For several reads that must agree. What other processes append meanwhile is not seen. Write nothing in it."""
        self.last()
        outer, self._is_still = self._is_still, True
        try:
            yield
        finally:
            self._is_still = outer

    def is_committed(self, seq: int) -> bool:
        """Whether a row that is there is sure to stay."""
        return not self.depth or seq <= self._committed.seq

    def last_seq(self) -> int:
        return self.last().seq

    def _find_last(self) -> Row:
        known = self._last
        ((end, found),) = self.db.query(_END_AND_HASH, (known.seq,))
        if known.seq and found != known.hash.encode():
            raise errors.replaced(self.path)
        if end != known.seq or not known.seq:
            # The tip is read first, so that a commit in between can only make the log longer than it says.
            tip = caches.load(self.db, LastRow)
            end, count = self.db.query("SELECT coalesce(max(seq), 0), NULL FROM actions" if tip else _END_AND_COUNT)[0]
            if end < (reached := tip.seq if tip else count):
                raise self.damaged(errors.MISSING, reached)
            self._last = self.row(end) if end else BEFORE_THE_FIRST
        return self._last

    def row(self, seq: int) -> Row:
        return next(self._rows(seq, seq))

    def hash_of(self, seq: int) -> str:
        if self._all_checked:
            return self.db.query("SELECT hash FROM actions WHERE seq = ?", (seq,))[0][0]
        return self.row(seq).hash

    def find(self, seq: int) -> Row | None:
        return self.row(seq) if 0 < seq <= self.last_seq() else None

    def rows(self, first: int, last: int, *, holding: Sequence[str] = ()) -> Iterator[Row]:
        """Rows in order; with `holding`, only those whose events contain one of these texts.

        A row that is passed over has been checked too, now or when it was outlined, since damage could hide the text.
        """
        if not holding:
            return self._rows(first, last)
        if set(holding) <= set(INDEXED_MARKS):
            return map(self.row, self.outline().holding(holding, first, last))
        holds = finder_of(tuple(holding))
        return (row for row in self._rows(first, last) if holds(row.events))

    def _rows(self, first: int, last: int) -> Iterator[Row]:
        if self._is_still and 0 < first == last == self._last.seq:  # every view of a live table asks for it
            yield self._last
            return
        for batch in checked_reads.batches(self.db, first, last, HASHED_COLUMNS):
            if self.on_reading and last - first > checked_reads.BATCH:
                self.on_reading(batch[0][0] - first, last - first)
            yield from checked_reads.rows_in(batch)

    def events_along(self, stretches: Sequence[Stretch]) -> Iterator[tuple[int, list[Sequence[Event]]]]:
        """All that a fold needs, a few rows at a time: the first one's seq, and the events of each.

        The stretches are in ascending order.
        """
        pieces = [
            (start, min(start + FOLDED_AT_ONCE - 1, last))
            for first, last in stretches
            for start in range(first, last + 1, FOLDED_AT_ONCE)
        ]
        read = checked_reads.unchecked_event_lines if self._all_checked else checked_reads.event_lines
        for (first, last), lines in zip(pieces, read(self.db, pieces), strict=True):
            try:
                actions = decode_lines(lines)
            except (ValueError, TypeError):
                actions = []
            if len(actions) != last - first + 1:  # one at a time, to name the row that is at fault
                actions = [decode_events(row.seq, row.events) for row in self._rows(first, last)]
            yield first, actions

    def every_row(self) -> Iterator[Row]:
        """The rows up to the end or the first bad one, even where the end cannot be found."""
        try:
            end = self.last_seq()
        except FileDamage as at_the_end:
            try:
                yield from self._rows(1, NO_END)
            except FileDamage as first:
                raise at_the_end if first.fault == errors.MISSING and not at_the_end.action else first from None
        else:
            yield from self._rows(1, end)

    def check(self) -> None:
        """Check every row, the seed and the file's structure."""
        checked_reads.check(self.db, 1, self.last_seq())
        self.check_outside_rows()

    def check_outside_rows(self) -> None:
        """Damage to SQLite's own records changes no answer, but can make a later write destroy a row."""
        self._stored_seed()
        with suppress(FileDamage):
            # A later SQLite takes this function's argument for a table's name, and not for a count of faults.
            if self.db.query("SELECT * FROM pragma_integrity_check LIMIT 1") == [("ok",)]:
                return
        raise self.damaged(say("damage.outside"))

    # Finding rows

    def outline(self) -> Outline:
        last = self.last_seq()
        if self._outline is None:
            stored = caches.load(self.db, Outline)
            # Another process may have stored a later one since `last` was read.
            row = stored and self.find(stored.last)
            self._outline = stored if stored and row and row.hash == stored.hash else Outline()
            self._outline_stored = self._outline.last
        return self._outline_from(self._outline, last) if self._outline.last < last else self._outline

    def _outline_from(self, outline: Outline, last: int) -> Outline:
        for batch in checked_reads.batches(self.db, outline.last + 1, last, OUTLINE_COLUMNS):
            outline.extend(batch)
        return outline

    def branches(self) -> list[str]:
        return sorted({name for _, name in self.outline().branch_changes})

    def branch_tips(self) -> list[Row]:
        """The last row on each branch."""
        outline = self.outline()
        return [self.row(last) for _, last in outline.branch_spans(outline.last).values()]

    def last_on(self, branch: str) -> Row | None:
        outline = self.outline()
        span = outline.branch_spans(outline.last).get(branch)
        return self.row(span[1]) if span else None

    def tagged(self, tag: str) -> list[int]:
        return [seq for seq, each in self.outline().tags if each == tag]

    def versions(self, origin: int) -> list[int]:
        """The row that first issued a command, then each row that re-decided it."""
        return [origin, *self.outline().later_versions(origin)]

    def timeline(self, head: int) -> Timeline:
        """Reports go down one timeline several times, so the last one is kept."""
        outline = self.outline()
        if not (self._walked and self._walked[0] is outline and self._walked[1].head == head):
            lost = partial(FileDamage, self.path, say("damage.no-way-back"))
            if not 0 < head <= outline.last:
                raise lost(head)
            self._walked = outline, Timeline(head, outline.jumps, outline.trunk, lost)
        return self._walked[1]

    def stretches(self, head: int) -> Iterator[Stretch]:
        """The timeline that leads to `head`, newest stretch first."""
        return self.timeline(head).back_from()

    def newest_on_timeline(self, head: int, candidates: Sequence[int]) -> int | None:
        """The newest of `candidates` (oldest first) that leads to `head`."""
        return next(self.timeline(head).newest_of(candidates), None)


@cache
def finder_of(texts: tuple[str, ...]) -> Callable[[str], object]:
    """A test for any of these texts, which reads a row once however many there are."""
    return re.compile("|".join(map(re.escape, texts))).search


def seed_from(text: bytes, first: Row) -> bytes | None:
    """The seed that `text` spells in hex, if it is the one whose hash the log's first row records."""
    try:
        seed = bytes.fromhex(text.decode())
    except ValueError:
        return None
    began = next(iter(decode_events(1, first.events)), None)
    return seed if isinstance(began, CampaignBegan) and began.seed_hash == seed_hash(seed) else None
