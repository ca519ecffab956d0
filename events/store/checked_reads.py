"""The SQL that reads ranges of rows in batches and checks each against its hash.

Both happen in one query, so that what is used is what was checked.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import chain, islice, starmap
from operator import itemgetter
from typing import Any

from longbox.events.store import errors
from longbox.events.store.database import Database
from longbox.events.store.errors import FileDamage
from longbox.events.store.outline import OUTLINED
from longbox.events.store.row import Row
from longbox.events.store.schema import ACTIONS
from longbox.events.store.timeline import Stretch

BATCH = 500  # rows fetched at once, so that no cursor stays open while a reader waits on a pipe
SHORT_GAP = 16  # rows that cost less to read past than a second query does


def columns_named(names: Iterable[str]) -> str:
    """Text is cast, since one flipped bit can turn it into a blob of the same bytes, which hashes alike."""
    return ", ".join(f"CAST({name} AS TEXT)" if ACTIONS[name] is str else name for name in names)


_HASHED = Row.__struct_fields__[:-1]
HASHED_COLUMNS, OUTLINE_COLUMNS = columns_named(_HASHED), columns_named(OUTLINED)
_row_values = itemgetter(*range(len(_HASHED)), -1)
# What `Row.chained_to` hashes after the previous hash. SQLite builds it in half the time that Python takes.
_HASHED_BYTES = "CAST(printf('{}', {}) AS BLOB)".format(
    "%d:%s" * len(_HASHED), ", ".join(f"length(CAST({name} AS BLOB)), {name}" for name in _HASHED)
)
_RANGE = "FROM actions WHERE seq BETWEEN ? AND ? ORDER BY seq"
_EVENT_LINES = f"SELECT CAST(group_concat(events, '\n') AS BLOB) FROM (SELECT events {_RANGE})"

Batch = list[tuple[Any, ...]]


def batches(db: Database, first: int, last: int, columns: str) -> Iterator[Batch]:
    """Every row from `first` to `last`, as `columns`, the bytes that were hashed, and the hash.

    The rows before a bad one are given before it is refused.
    """
    for start in range(first, last + 1, BATCH):
        end = min(last, start + BATCH - 1)
        if batch := _checked_quickly(db, start, end, columns):
            yield batch
            continue
        for seq in range(start, end + 1):
            yield _checked_alone(db, seq, columns)


def rows_in(batch: Batch) -> Iterator[Row]:
    """For a batch of `HASHED_COLUMNS`."""
    return starmap(Row, map(_row_values, batch))


def check(db: Database, first: int, last: int) -> None:
    deque(batches(db, first, last, "seq"), maxlen=0)


def event_lines(db: Database, stretches: Sequence[Stretch]) -> Iterator[bytes]:
    """For each stretch, in ascending order, the events of its rows with a line for each."""
    runs: list[list[Stretch]] = []
    for stretch in stretches:
        if not runs or stretch[0] - runs[-1][-1][1] > SHORT_GAP:
            runs.append([])
        runs[-1].append(stretch)
    for run in runs:
        reached = run[0][0]
        texts = map(itemgetter(0), chain.from_iterable(batches(db, reached, run[-1][1], "CAST(events AS BLOB)")))
        for first, last in run:
            yield b"\n".join(islice(texts, first - reached, last + 1 - reached))
            reached = last + 1


def unchecked_event_lines(db: Database, stretches: Sequence[Stretch]) -> Iterator[bytes]:
    """Only for rows that are checked by other means before the transaction that is open commits."""
    return (db.query(_EVENT_LINES, stretch)[0][0] for stretch in stretches)


def unchecked_batches(db: Database, first: int, last: int, columns: str) -> Iterator[Batch]:
    """As `batches`, and likewise only for rows that are checked by other means."""
    for start in range(first, last + 1, BATCH):
        yield db.query(f"SELECT {columns}, NULL, hash {_RANGE}", (start, min(last, start + BATCH - 1)))


def _checked_quickly(db: Database, first: int, last: int, columns: str) -> Batch | None:
    """None unless the rows are all there and all match. Each hash covers its row's number and the hash before."""
    try:
        batch = db.query(f"SELECT {columns}, {_HASHED_BYTES}, hash {_RANGE}", (max(1, first - 1), last))
    except FileDamage:
        return None
    previous = "0:" if first == 1 or not batch else f"64:{batch.pop(0)[-1]}"
    numbered = (batch[0][-2], batch[-1][-2]) if len(batch) == last - first + 1 else (b"", b"")
    if not all(map(bytes.startswith, numbered, (b"%d:%d" % (len(str(seq)), seq) for seq in (first, last)))):
        return None
    for values in batch:
        found = sha256(previous.encode() + values[-2]).hexdigest()
        if found != values[-1]:
            return None
        previous = f"64:{found}"
    return batch


def _checked_alone(db: Database, seq: int, columns: str) -> Batch:
    """Finds which row is bad. It also passes a good row that holds a NUL, where SQLite's printf stops."""
    row = _unchecked(db, seq)
    before = _unchecked(db, seq - 1) if seq > 1 else None
    if row.chained_to(before.hash if before else "") == row.hash:
        return db.query(f"SELECT {columns}, NULL, ? FROM actions WHERE seq = ?", (row.hash, seq))
    if before and before.chained_to(_unchecked(db, seq - 2).hash if seq > 2 else "") != before.hash:
        raise FileDamage(db.path, errors.ALTERED, before.seq)
    raise FileDamage(db.path, errors.ALTERED, seq)


def _unchecked(db: Database, seq: int) -> Row:
    try:
        found = db.query(f"SELECT {columns_named(ACTIONS)} FROM actions WHERE seq = ?", (seq,))
    except FileDamage as damage:
        raise FileDamage(db.path, errors.UNREADABLE, seq) from damage
    if not found or found[0][0] != seq:
        raise FileDamage(db.path, errors.MISSING, seq)
    return Row(*found[0])
