"""The SQLite connection to a campaign file: opening it, transactions, and how long to wait for another writer."""

import os
import sqlite3
from collections.abc import Generator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from stat import S_ISREG
from time import monotonic
from typing import Any
from urllib.parse import quote

from longbox.events.refusal import Refusal
from longbox.events.store import errors
from longbox.events.store.errors import FileDamage

BUSY_SECONDS = 10
LOOK_AGAIN_SECONDS = 0.005
_PAST_LOCKS = "mode=ro&immutable=1"


class Database:
    def __init__(self, path: Path, draft: Path | None = None, *, past_locks: bool = False) -> None:
        """With `draft`, that file is opened, and `path` is the name that it will have.

        `past_locks` is for reading committed rows on behalf of a process that holds the write lock.
        """
        self.path = path
        self.commits = 0  # those that others can see, so none in a draft
        self.depth = 0  # transactions, one inside another
        self.failure: Refusal | None = None  # while set, every statement raises it
        self._file, self._is_draft = (draft or path).absolute(), draft is not None
        self._opened = self._begun = _look_before_opening(draft or path)
        try:
            # Read-write, so that any command rolls back a journal left by a crash. SQLite falls back to read-only.
            self._connection = connect(self._file, _PAST_LOCKS if past_locks else "mode=rw", LOOK_AGAIN_SECONDS)
        except sqlite3.Error as error:
            raise errors.explain(path, error) from error

    def prepare(self) -> None:
        """SQLite notices a missing page on the first read, but takes the missing part of a page for zeros."""
        try:
            self.format()
        except FileDamage as damage:
            if errors.code_of(damage.__cause__) != sqlite3.SQLITE_CORRUPT:
                raise
            raise FileDamage(self.path, errors.CUT_SHORT) from damage
        if self._stat().st_size % self.query("PRAGMA page_size")[0][0]:
            raise FileDamage(self.path, errors.CUT_SHORT)
        self.query("PRAGMA synchronous = EXTRA")
        self.query("PRAGMA fullfsync = ON")
        self.query("PRAGMA secure_delete = FAST")  # only caches are ever deleted; some builds would zero their pages

    def format(self) -> int:
        return errors.check_format(self.path, self.query)

    def close(self) -> None:
        self._connection.close()

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        """A failure ends the whole transaction, so code that passes over a refusal cannot commit half of it."""
        if self.failure:
            raise self.failure
        try:
            return self._patiently(sql, parameters)
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote damaged text
            refusal = errors.explain(self.path, error)
            # Damage undoes no statement, and the caller may read on to find which row it is in.
            if self.depth and not (isinstance(refusal, FileDamage) and sql.startswith("SELECT") and self.is_writing):
                self.failure = refusal
                self._roll_back()
            raise refusal from error

    @property
    def is_writing(self) -> bool:
        return bool(self.depth) and self._connection.in_transaction

    @contextmanager
    def transaction(self) -> Generator[None]:
        """All or nothing. Inside another transaction it is a savepoint."""
        nested = self.depth > 0
        if not nested:
            self.refresh()
        self.depth += 1
        try:
            self.query("SAVEPOINT step" if nested else "BEGIN IMMEDIATE")
            if not nested:
                self._begun = self._stat()
            yield
            self.query("RELEASE step" if nested else "COMMIT")
            self.commits += not nested and not self._is_draft
        except BaseException as error:
            if self.failure and isinstance(error, Refusal):  # whatever was refused since, this is why
                raise self.failure from None
            if not nested:
                self._roll_back()
            elif not self.failure:
                self.query("ROLLBACK TO step")
                self.query("RELEASE step")
            raise
        finally:
            self.depth -= 1
            if not nested:
                self.failure = None

    def refresh(self) -> None:
        """Make the next read come from the file that now has this name, or refuse.

        SQLite keeps its cached pages while the file's count of commits stays the same, as it may in a diverged copy.
        """
        self._stat()
        self.query("PRAGMA shrink_memory")

    def check_not_overwritten(self, sql: str, parameters: Sequence[Any], expected: list[Any]) -> None:
        """Refuse if the file changed under this transaction, and a query of it no longer gives what it gave before."""
        now = self._stat()
        if self._is_draft or (now.st_mtime_ns, now.st_size) == (self._begun.st_mtime_ns, self._begun.st_size):
            return
        try:
            with closing(connect(self._file, "mode=ro")) as outside:
                same = outside.execute(sql, parameters).fetchall() == expected
        except sqlite3.Error as error:
            same = errors.is_busy(error)  # the change is this transaction's own, which has outgrown the cache
        if not same:
            raise errors.replaced(self.path)

    def _stat(self) -> os.stat_result:
        try:
            now = self._file.stat()
        except FileNotFoundError:
            raise errors.replaced(self.path) from None
        except OSError as error:
            raise errors.unusable(self.path, error.strerror) from None
        if not os.path.samestat(now, self._opened):
            raise errors.replaced(self.path)
        return now

    def _patiently(self, sql: str, parameters: Sequence[Any]) -> list[Any]:
        """SQLite's own wait slows to ten tries a second, which a busy writer can starve, and is deaf to Ctrl-C."""
        give_up = monotonic() + BUSY_SECONDS
        while True:
            repeatable = sql == "COMMIT" or not self._connection.in_transaction
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.OperationalError as error:
                if not (repeatable and errors.is_busy(error) and monotonic() < give_up):
                    raise

    def _roll_back(self) -> None:
        with suppress(sqlite3.Error):  # SQLite may have done so already; if it cannot, the next opening will
            self._connection.execute("ROLLBACK")


def connect(file: PurePath, options: str, timeout: float = 0) -> sqlite3.Connection:
    return sqlite3.connect(f"{uri_of(file)}?{options}", uri=True, timeout=timeout, isolation_level=None)


def uri_of(file: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows share goes in the path: file:////nas/games (sqlite.org/uri.html)."""
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file://{path}" if path.startswith("/") else f"file:///{path}"


def _look_before_opening(file: Path) -> os.stat_result:
    """Refuse another program's or a later release's database, whose journal an ordinary opening would play back.

    Python's own `open` will not do: closing it would drop every lock that this process holds on the file.
    """
    try:
        found = file.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        found = None
    except OSError as error:
        raise errors.unusable(file, error.strerror) from None
    if found is None or not S_ISREG(found.st_mode):
        raise Refusal("store.no-file", file=str(file))
    # The real opening explains any error, and finds any damage again.
    with suppress(sqlite3.Error, UnicodeDecodeError, FileDamage), closing(connect(file.absolute(), _PAST_LOCKS)) as db:
        db.execute("PRAGMA writable_schema = ON")  # reads the header even of a file that is in mid-write
        errors.check_format(file, lambda sql: db.execute(sql).fetchall())
    return found
