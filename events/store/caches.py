"""Checksummed (sealed) cache entries in the SQL table `snapshots`: snapshots, the outline, the index and the tip.

That table holds everything that can be worked out again from the log.

Each entry begins with a seal, a SHA-256 of the rest. One whose seal fails is passed over, as if it were not there.
"""

import sys
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

import msgspec
from msgspec import Struct

from longbox.events.store.database import Database
from longbox.events.store.outline import INDEXED_MARKS, Outline

SEAL_BYTES = 32


class LastRow(Struct):
    """The last row, recorded a second time. The chain alone cannot show that its end has gone."""

    seq: int
    hash: str


Entry = TypeVar("Entry", LastRow, Outline)
KEYS: dict[type, int] = {LastRow: -1, Outline: 0}  # a snapshot's key is its action's number


def sealed(label: str, content: bytes) -> bytes:
    return sha256(label.encode() + content).digest() + content


def unsealed(label: str, stored: bytes) -> bytes | None:
    content = stored[SEAL_BYTES:]
    return content if sealed(label, content) == stored else None


def put(db: Database, key: int, version: int | None, stored: bytes) -> None:
    db.query("INSERT OR REPLACE INTO snapshots (seq, version, state) VALUES (?, ?, ?)", (key, version, stored))


def save(db: Database, entry: LastRow | Outline) -> None:
    put(db, KEYS[type(entry)], None, sealed(_label(type(entry)), msgspec.msgpack.encode(entry)))


def load(db: Database, kind: type[Entry]) -> Entry | None:
    found = db.query("SELECT CAST(state AS BLOB) FROM snapshots WHERE seq = ?", (KEYS[kind],))
    return decoded(kind, found[0][0] or b"") if found else None


def decoded(kind: type[Entry], stored: bytes) -> Entry | None:
    if content := unsealed(_label(kind), stored):
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(content, type=kind)
    return None


def _label(kind: type[Struct]) -> str:
    """An entry that was made with other fields, marks or byte order fails its seal."""
    return repr((kind.__struct_fields__, (INDEXED_MARKS, sys.byteorder) if kind is Outline else ()))
