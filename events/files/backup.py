"""The JSON Lines backup format: writing it, reading it, and reading what is left of a damaged one.

It has a header, a line for each row, and a last line that proves nothing was cut off.

A row's command and events go out as JSON strings, so the very text that was hashed comes back.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec
from msgspec import Struct

from longbox.events.codec import encode
from longbox.events.refusal import Refusal
from longbox.events.store.damaged_pages import REPAIRABLE_BYTES, flipped
from longbox.events.store.errors import refuse_newer_format
from longbox.events.store.row import BEFORE_THE_FIRST, FORMAT, Row

LINE_BYTES = 32_000_000
T = TypeVar("T")


class Format(Struct):
    """The part of the header that every format has."""

    longbox: int


class Header(Format, forbid_unknown_fields=True):
    seed: str = ""


class BackupTotals(Struct, forbid_unknown_fields=True):
    actions: int
    events: int
    head: str


def write_backup(file: BinaryIO, seed: bytes, rows: Iterable[Row]) -> None:
    file.write(encode(Header(FORMAT, seed.hex())) + b"\n")
    last = BEFORE_THE_FIRST
    for last in rows:
        if len(line := encode(last) + b"\n") > LINE_BYTES:
            raise Refusal("backup.action-too-long", action=last.seq, limit=LINE_BYTES)
        file.write(line)
    file.write(encode(_ending_at(last)) + b"\n")


class Backup:
    """An export being read, which must be whole. Its rows are not yet checked against the chain."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name, self._number = file, name, 0
        try:
            self.seed = bytes.fromhex(_seed_text(self._line(), name) or "none")
        except ValueError:
            raise Refusal("backup.not-an-export", file=name) from None

    def rows(self) -> Iterator[Row]:
        last = BEFORE_THE_FIRST
        while line := self._line():
            if (row := _decoded(line, Row)) is None:
                self._check_ending(line, _ending_at(last))
                return
            yield (last := row)
        raise Refusal("backup.cut-after", line=self._number - 1)

    def _check_ending(self, line: bytes, reached: BackupTotals) -> None:
        if (ending := _decoded(line, BackupTotals)) is None:
            raise Refusal("backup.not-an-action" if line.endswith(b"\n") else "backup.line-cut", line=self._number)
        if ending != reached or not ending.actions:
            raise Refusal("backup.wrong-ending", action=ending.actions)
        if self._file.read(LINE_BYTES).strip():
            raise Refusal("backup.after-ending", line=self._number)

    def _line(self) -> bytes:
        self._number += 1
        if len(line := self._file.readline(LINE_BYTES + 1)) > LINE_BYTES:
            raise Refusal("backup.line-too-long", line=self._number, file=self._name, limit=LINE_BYTES)
        return line


def seed_text_in(path: Path) -> str | None:
    """What the header of a file that may be a damaged export gives as the seed."""
    with path.open("rb") as file:
        return _seed_text(file.readline(LINE_BYTES), str(path))


def rows_in(path: Path) -> Iterator[Row]:
    """Every line of a file that reads as a row, unchecked."""
    return filter(None, (_decoded(line, Row) for line in _lines_in(path)))


def mended_rows_in(path: Path) -> Iterator[Row]:
    """Likewise, but one flipped bit is put right in a line that comes after a good one."""
    previous, is_good = "", False
    for line in _lines_in(path):
        row = _decoded(line, Row)
        was_good, is_good = is_good, bool(row and row.follows(previous))
        if was_good and not is_good and len(line) <= REPAIRABLE_BYTES and not _decoded(line, BackupTotals):
            variants = (_decoded(variant, Row) for variant in flipped(line))
            if mended := next((each for each in variants if each and each.follows(previous)), None):
                row, is_good = mended, True
        if row:
            previous = row.hash
            yield row
        elif not previous:  # the header, after which the first row can be mended
            is_good = bool(_decoded(line, Format))


def _lines_in(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while line := file.readline(LINE_BYTES):
            yield line


def check_extends(new: Path, old: Path) -> None:
    """Refuse unless the export `new` holds every action that `old` does. A file that holds none loses none."""
    seed_text_in(old)  # refuses a newer format, whose rows may not be readable here
    ours, mine = rows_in(new), BEFORE_THE_FIRST
    shared = newest = 0
    for theirs in mended_rows_in(old):
        while mine.seq < theirs.seq and (following := next(ours, None)):
            mine = following
        newest = theirs.seq
        if mine.hash == theirs.hash:  # which vouches for every row before, even one that is damaged in `old`
            shared = newest
    if shared == newest:
        return
    if not shared:
        raise Refusal("backup.other-campaign", file=str(old))
    if mine.seq == shared:
        raise Refusal("backup.is-newer", file=str(old), theirs=newest, ours=shared)
    raise Refusal("backup.parted", file=str(old), action=shared)


def _seed_text(line: bytes, name: str) -> str | None:
    line = line.removeprefix(b"\xef\xbb\xbf")
    if found := _decoded(line, Format):
        refuse_newer_format(found.longbox, name)
    header = _decoded(line, Header)
    return header.seed if header else None


def _ending_at(last: Row) -> BackupTotals:
    return BackupTotals(last.seq, last.total, last.hash)


def _decoded(line: bytes, kind: type[T]) -> T | None:
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(line, type=kind)
    return None
