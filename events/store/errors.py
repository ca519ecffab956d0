"""Turning SQLite errors and bad headers into refusals: a busy, damaged, foreign or too new campaign file.

Only a file whose contents are wrong is called damaged.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from longbox.events.message import Message, say
from longbox.events.refusal import FileFault, Refusal
from longbox.events.store.row import APPLICATION_ID, FORMAT, FORMATS

HEADER_BYTES = 100
_APPLICATION_ID_AT, _WRITE_VERSION_AT = slice(68, 72), 18  # see sqlite.org/fileformat2.html
ALTERED, MISSING, UNREADABLE = say("damage.altered"), say("damage.missing"), say("damage.unreadable")
CUT_SHORT, WRONG_SEED, BAD_HEADER = say("damage.cut-short"), say("damage.wrong-seed"), say("damage.header")


class FileDamage(Refusal):
    """The file no longer holds what was written. `action` is the bad one, where the damage is in an action."""

    def __init__(self, path: Path, fault: Message, action: int | None = None) -> None:
        super().__init__("damage.found", file=str(path), fault=fault, action=action)
        self.args, self.fault, self.action = (path, fault, action), fault, action


def check_format(path: Path, query: Callable[[str], list[tuple[int]]]) -> int:
    """Return the format of a campaign that this release can read."""
    if (application := query("PRAGMA application_id")[0][0]) != APPLICATION_ID:
        if _differ_by_a_bit(application, APPLICATION_ID):
            raise FileDamage(path, BAD_HEADER)
        size = path.stat().st_size
        if size < HEADER_BYTES:
            raise _foreign(path, say("store.too-short") if size else say("store.empty"))
        raise _foreign(path, say("store.other-database"))
    if (version := query("PRAGMA user_version")[0][0]) > FORMAT:
        refuse_newer_format(version, str(path))
        raise FileDamage(path, BAD_HEADER)
    return version


def refuse_newer_format(number: int, file: str) -> None:
    """No format's number is one bit from another's, so such a number is damage and does not count as newer."""
    if number > FORMAT and not any(_differ_by_a_bit(number, known) for known in FORMATS):
        raise Refusal("store.newer", file=file, found=number, known=FORMAT)


def _differ_by_a_bit(one: int, other: int) -> bool:
    return ((one ^ other) & 0xFFFFFFFF).bit_count() == 1  # SQLite gives its header's numbers as signed


def campaign_header(path: Path) -> bytes:
    """The header of a file that is marked as a campaign, or else nothing. This drops the process's locks on it."""
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    return header if header[_APPLICATION_ID_AT] == APPLICATION_ID.to_bytes(4) else b""


def _is_header_at_fault(path: Path, code: int) -> bool:
    """SQLite takes a campaign with a spoilt header for no database at all, or for one that it must not write to."""
    with suppress(OSError):
        if header := campaign_header(path):
            return code == sqlite3.SQLITE_NOTADB or header[_WRITE_VERSION_AT] > 2
    return False


def code_of(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0)


def is_busy(error: Exception) -> bool:
    return code_of(error) & 0xFF == sqlite3.SQLITE_BUSY


def explain(path: Path, error: Exception) -> Refusal:
    """The refusal for an error of the `sqlite3` module. See sqlite.org/rescode.html."""
    code, file = code_of(error), str(path)
    match code & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return FileFault("store.busy", file=file)
        case sqlite3.SQLITE_READONLY if code == sqlite3.SQLITE_READONLY_DBMOVED:
            return replaced(path)
        case sqlite3.SQLITE_READONLY if code == sqlite3.SQLITE_READONLY_ROLLBACK:
            return FileFault("store.read-only-journal", file=file, name=path.name)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_NOTADB if _is_header_at_fault(path, code):
            return FileDamage(path, BAD_HEADER)
        case sqlite3.SQLITE_READONLY:
            return FileFault("store.read-only", file=file)
        case sqlite3.SQLITE_FULL:
            return FileFault("store.full", file=file)
        case sqlite3.SQLITE_NOTADB:
            return _foreign(path, say("store.not-sqlite"))
        case sqlite3.SQLITE_IOERR if code == sqlite3.SQLITE_IOERR_DIR_FSYNC:  # the one step that follows a commit
            return FileFault("store.unconfirmed", file=file)
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_PERM:
            return unusable(path, str(error))
        # The store's statements are fixed, so one is an error, or breaks a constraint, only on an altered schema.
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR | sqlite3.SQLITE_CONSTRAINT:
            return FileDamage(path, say("damage.sqlite", error=str(error)))
        case 0 if isinstance(error, sqlite3.OperationalError | UnicodeDecodeError):  # stored text is not UTF-8
            return FileDamage(path, UNREADABLE)
        case _:  # such as use from another thread, or after closing
            return FileFault("store.failed", file=file, error=str(error).rstrip("."))


def replaced(path: Path) -> Refusal:
    return FileFault("store.replaced", file=str(path))


def unusable(path: Path, error: str | None) -> Refusal:
    return FileFault("store.unusable", file=str(path), error=error)


def _foreign(path: Path, why: Message) -> Refusal:
    return Refusal("store.foreign", file=str(path), why=why)
