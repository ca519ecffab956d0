"""Storing, listing and dropping snapshots of the state, as opaque bytes.

The seal of each covers its action's hash, so one that is damaged, or was taken of another history, is never used.
"""

from collections.abc import Iterator

from longbox.events.store import caches
from longbox.events.store.log import Log
from longbox.events.store.timeline import Stretch

_NEWEST = """SELECT seq, CAST(state AS BLOB) FROM snapshots
    WHERE seq BETWEEN ? AND ? AND version = ? AND state IS NOT NULL ORDER BY seq DESC LIMIT 1"""


def newest_first(log: Log, stretch: Stretch, version: int) -> Iterator[tuple[int, bytes]]:
    """The snapshots whose seals hold."""
    first, last = stretch
    while first <= last and (found := log.db.query(_NEWEST, (first, last, version))):
        seq, stored = found[0]
        if not first <= seq <= last:  # a damaged page can give any key
            return
        if (state := caches.unsealed(_label(log, seq, version), stored)) is not None:
            yield seq, state
        last = seq - 1


def newest_by(log: Log, last: int) -> int:
    """The newest action up to `last` that may have a snapshot, or 0."""
    return log.db.query("SELECT coalesce(max(seq), 0) FROM snapshots WHERE seq BETWEEN 1 AND ?", (last,))[0][0]


def kept(log: Log, version: int) -> list[int]:
    return [seq for (seq,) in log.db.query("SELECT seq FROM snapshots WHERE version = ? ORDER BY seq", (version,))]


def keep(log: Log, seq: int, version: int, state: bytes) -> None:
    caches.put(log.db, seq, version, caches.sealed(_label(log, seq, version), state))


def drop(log: Log, seq: int) -> None:
    log.db.query("DELETE FROM snapshots WHERE seq = ?", (seq,))


def clear(log: Log) -> None:
    log.db.query("DELETE FROM snapshots WHERE seq > 0")


def _label(log: Log, seq: int, version: int) -> str:
    return f"{version}:{log.hash_of(seq)}:"
