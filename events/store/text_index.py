"""The full-text index: a small SQLite database in memory, which the campaign file keeps as one sealed cache entry.

SQLite's own pages have no checksum, so an index in ordinary tables could lose a match to a flipped bit without any
sign. Held in memory, it can also be brought up to date when the file cannot be written.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from longbox.events.refusal import Refusal
from longbox.events.store import caches
from longbox.events.store.log import Log
from longbox.events.store.row import FORMAT
from longbox.events.store.timeline import NO_END, Stretch

KEY = -2  # in the table of caches
_WITHIN = "IN (SELECT value FROM json_each(?))"
# highlight() adds one character for each match, so the difference in length counts them.
_MATCHES = """SELECT entries.*,
        length(highlight(entries_fts, 0, '*', '')) - length(entries.title),
        length(highlight(entries_fts, 1, '*', '')) - length(entries.text)
    FROM entries_fts JOIN entries ON entries.rowid = entries_fts.rowid
    WHERE entries_fts MATCH ? ORDER BY entries.rowid"""


class IndexEntry(NamedTuple):
    """One thing that a row says. What the fields mean is up to each topic."""

    seq: int
    topic: str
    subject: str = ""
    label: str = ""
    title: str = ""
    text: str = ""
    is_searched: int = False  # by its title and text
    is_public: int = False


class Match(NamedTuple):
    entry: IndexEntry
    in_title: int  # how many words matched
    in_text: int


class TextIndex:
    """It covers the rows from 1 to `last`, on every branch. One that another `version` made is passed over."""

    def __init__(self, log: Log, version: str) -> None:
        self._log, self._version = log, version
        self._db = sqlite3.connect(":memory:")
        self.last = self.last_stored = self._load()
        if not self.last:
            self._lay_out()

    def __del__(self) -> None:
        self._db.close()

    def add(self, entries: Iterable[IndexEntry], last: int) -> None:
        """Take in what the rows up to `last` say."""
        with self._db:
            ((before,),) = self._db.execute("SELECT coalesce(max(rowid), 0) FROM entries")
            self._db.executemany(f"INSERT INTO entries VALUES ({', '.join('?' * len(IndexEntry._fields))})", entries)
            self._db.execute(
                "INSERT INTO entries_fts (rowid, title, text) "
                "SELECT rowid, title, text FROM entries WHERE rowid > ? AND is_searched",
                (before,),
            )
        self.last = last

    def entries(
        self,
        topics: Sequence[str],
        subjects: Sequence[str] | None = None,
        *,
        rows: Stretch = (1, NO_END),
        newest_first: bool = False,
    ) -> Iterator[IndexEntry]:
        """Oldest first, unless asked otherwise. With one topic and one subject, each is read only when reached."""
        return map(IndexEntry._make, self.fields("*", topics, subjects, rows, newest_first))

    def fields(
        self,
        names: str,
        topics: Sequence[str],
        subjects: Sequence[str] | None = None,
        rows: Stretch = (1, NO_END),
        newest_first: bool = False,
    ) -> Iterator[Any]:
        """As `entries`, but each is a plain tuple of the fields that `names` lists, which is quicker for thousands."""
        lists = {"topic": topics} if subjects is None else {"topic": topics, "subject": subjects}
        where = "".join(f"{name} {'= ?' if len(each) == 1 else _WITHIN} AND " for name, each in lists.items())
        values = [each[0] if len(each) == 1 else msgspec.json.encode(each).decode() for each in lists.values()]
        order = "seq DESC, rowid DESC" if newest_first else "seq, rowid"
        sql = f"SELECT {names} FROM entries WHERE {where}seq BETWEEN ? AND ? ORDER BY {order}"
        return self._db.execute(sql, (*values, *rows))

    def matching(self, words: Iterable[Sequence[str]]) -> list[Match]:
        """The entries that have every word, in one of its spellings. A spelling is never read as an operator."""
        either = (" OR ".join('"' + each.replace('"', '""') + '"' for each in spellings) for spellings in words)
        found = self._db.execute(_MATCHES, (" AND ".join(f"({each})" for each in either),))
        return [Match(IndexEntry._make(values[:-2]), *values[-2:]) for values in found]

    def store(self) -> None:
        """A file that cannot be written goes without. So does one of an older format, which only a play may change."""
        log = self._log
        with suppress(Refusal):
            if log.db.format() == FORMAT:
                caches.put(log.db, KEY, self.last, caches.sealed(self._label(self.last), self._db.serialize()))
                self.last_stored = self.last

    def _load(self) -> int:
        log = self._log
        for last, stored in log.db.query("SELECT version, CAST(state AS BLOB) FROM snapshots WHERE seq = ?", (KEY,)):
            covers_rows = isinstance(last, int) and 0 < last <= log.last_seq()
            if covers_rows and (content := caches.unsealed(self._label(last), stored or b"")):
                self._db.deserialize(content)
                return last
        return 0

    def _lay_out(self) -> None:
        import sqlite_utils

        db = sqlite_utils.Database(self._db, execute_plugins=False)
        table = db.create_table("entries", dict(IndexEntry.__annotations__))
        table.create_index(["topic", "subject", "seq"])
        table.enable_fts(["title", "text"], tokenize="porter")

    def _label(self, last: int) -> str:
        return f"{self._version}:{IndexEntry._fields}:{self._log.row(last).hash}:"


def clear(log: Log) -> None:
    log.db.query("DELETE FROM snapshots WHERE seq = ?", (KEY,))
