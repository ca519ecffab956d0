"""Salvaging rows straight from the raw pages of a damaged SQLite file, and repairing one flipped bit.

The pages are laid out in sqlite.org/fileformat2.html.

SQLite reads nothing from a file that is cut short or has a bad header, nor anything below a bad page. This needs only
the page that a row is on. It trusts nothing, so whatever it finds must be checked against the chain.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import msgspec

from longbox.events.store import caches, errors
from longbox.events.store.caches import LastRow
from longbox.events.store.errors import FileDamage
from longbox.events.store.log import Log, seed_from
from longbox.events.store.row import Row

USUAL_PAGE_BYTES = 4096
LEAF_HEADER_BYTES = 8
HASH_CHARACTERS = 64
REPAIRABLE_BYTES = 16_000  # the time to try every bit grows as the square of a row's length
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)  # by serial type
BLOCK_BYTES, BLOCKS_KEPT = 65536, 32
_CELL_HEADER_BYTES = 18  # at most: its size and its key
_PLACE_BITS = 48


class _File:
    """Read a block at a time, since it may be larger than memory allows. It is never left open."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._block = lru_cache(BLOCKS_KEPT)(self._read_block)
        try:
            self.size = path.stat().st_size
        except OSError as error:
            raise errors.unusable(path, error.strerror) from None

    def read(self, start: int, length: int) -> bytes:
        number, within = divmod(start, BLOCK_BYTES)
        found = self._block(number)[within : within + length]
        rest = within + length - BLOCK_BYTES
        return found + self.read((number + 1) * BLOCK_BYTES, rest) if rest > 0 else found

    def _read_block(self, number: int) -> bytes:
        try:
            with self._path.open("rb") as file:
                file.seek(number * BLOCK_BYTES)
                return file.read(BLOCK_BYTES)
        except OSError as error:
            raise errors.unusable(self._path, error.strerror) from None


class Remains:
    def __init__(self, path: Path) -> None:
        self._file = _File(path)
        data = self._file.read(0, errors.HEADER_BYTES)
        stated = int.from_bytes(data[16:18])
        self._page = 65536 if stated == 1 else stated if stated >= 512 and stated.bit_count() == 1 else USUAL_PAGE_BYTES
        self._usable = self._page - int.from_bytes(data[20:21])
        # Of any SQL table. Each is one number, since there are so many: its key, and then its place in the file.
        self._cells: list[int] = []
        for start in range(0, self._file.size, self._page):
            with suppress(IndexError):
                self._find_cells(start)
        self._cells.sort()

    def keys_from_the_last(self) -> Iterator[int]:
        return (key for key, _ in groupby(cell >> _PLACE_BITS for cell in reversed(self._cells)))

    def rows(self, seq: int) -> Iterator[Row]:
        """Whatever may be row `seq`."""
        return filter(None, (_row(seq, record) for record in self._records(seq)))

    def rows_with_a_bit_flipped(self, seq: int) -> Iterator[Row]:
        records = (record for record in self._records(seq) if len(record) <= REPAIRABLE_BYTES)
        return filter(None, (_row(seq, variant) for record in records for variant in flipped(record)))

    def hashes(self, seq: int) -> set[str]:
        """Whatever may be the hash of row `seq`. It is the last column, so it is found even in a garbled record."""
        return {record[-HASH_CHARACTERS:].decode(errors="replace") for record in self._records(seq)} if seq else {""}

    def tip(self) -> LastRow | None:
        stored = (values[-1] for values in map(_values, self._records(caches.KEYS[LastRow])) if values)
        tips = filter(None, (caches.decoded(LastRow, each) for each in stored if isinstance(each, bytes)))
        return max(tips, key=lambda tip: tip.seq, default=None)

    def seed(self, first: Row) -> bytes | None:
        """The seed whose hash the first row records, even if one bit of it has flipped."""
        texts = [values[1] for values in map(_values, self._records(1)) if len(values) == 2]
        blocks = (self._file.read(start, BLOCK_BYTES + 40) for start in range(0, self._file.size, BLOCK_BYTES))
        strays = (text for block in blocks for text in re.findall(rb"seed([0-9a-f]{32})", block))
        found = (text for text in chain(texts, strays) if isinstance(text, bytes))
        variants = (variant for text in found for variant in (text, *flipped(text[:128])))
        return next(filter(None, (seed_from(variant, first) for variant in variants)), None)

    def _find_cells(self, start: int) -> None:
        """Any page is read as a leaf, up to its first impossible pointer, since its type and count may be wrong."""
        data = self._file.read(start, self._page + _CELL_HEADER_BYTES)
        pointers = LEAF_HEADER_BYTES + (0 if start else errors.HEADER_BYTES)
        count = int.from_bytes(data[pointers - 5 : pointers - 3]) if data[pointers - 8] == 13 else 0
        for number, place in enumerate(range(pointers, self._page, 2)):
            cell = int.from_bytes(data[place : place + 2])
            if place < cell < self._page:
                key = _varint(data, _varint(data, cell)[1])[0]
                self._cells.append((key - (key >> 63 << 64) << _PLACE_BITS) + start + cell)
            elif number >= count:
                return

    def _records(self, key: int) -> Iterator[bytes]:
        """A long record begins in its cell, and goes on in a chain of overflow pages."""
        file, usable, cells, lowest = self._file, self._usable, self._cells, key << _PLACE_BITS
        for cell in dict.fromkeys(cells[bisect_left(cells, lowest) : bisect_left(cells, key + 1 << _PLACE_BITS)]):
            header = file.read(cell - lowest, _CELL_HEADER_BYTES)
            size, after = _varint(header, 0)
            at = cell - lowest + _varint(header, after)[1]
            if size > file.size:
                continue
            most, least = usable - 35, (usable - 12) * 32 // 255 - 23
            local = size if size <= most else least + (size - least) % (usable - 4)
            local = local if local <= most else least
            record, link = bytearray(file.read(at, local)), at + local
            while len(record) < size:
                link = (int.from_bytes(file.read(link, 4)) - 1) * self._page
                if not 0 <= link < file.size - 4:
                    break
                record += file.read(link + 4, usable - 4)
            yield bytes(record[:size])


class SalvagedLog(Log):
    """A log that is opened to be verified or exported. If SQLite cannot open it, its pages are read directly."""

    _remains: Remains | None = None

    def _prepare(self) -> None:
        try:
            super()._prepare()
        except FileDamage as damage:
            self.db.failure, self._remains = damage, Remains(self.path)

    def _stored_seed(self) -> bytes:
        if self._remains is None:
            return super()._stored_seed()
        if seed := self._remains.seed(next(self.every_row())):
            return seed
        raise self.damaged(errors.WRONG_SEED)

    def every_row(self) -> Iterator[Row]:
        if self._remains is None:
            yield from super().every_row()
            return
        seq, previous = 1, ""
        while row := next((each for each in self._remains.rows(seq) if each.follows(previous)), None):
            yield row
            seq, previous = seq + 1, row.hash
        if not ((tip := self._remains.tip()) and tip.hash == previous):
            raise self.damaged(errors.UNREADABLE, seq)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and the place after it."""
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    return value << 8 | data[at + 8], at + 9


def _values(record: bytes) -> list[Any]:
    """The columns of a record, with text as bytes. There are none if it is not a record of integers and text."""
    values: list[Any] = []
    with suppress(IndexError):
        header_end, place = _varint(record, 0)
        at = header_end
        while place < header_end and len(values) < len(Row.__struct_fields__):
            kind, place = _varint(record, place)
            if kind in (8, 9):
                values.append(kind - 8)
                continue
            size = (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES[kind]
            content, at = record[at : at + size], at + size
            values.append(content if kind >= 12 else int.from_bytes(content, signed=True) if kind else None)
        return values
    return []


def _row(seq: int, record: bytes) -> Row | None:
    values = _values(record)
    with suppress(UnicodeDecodeError, msgspec.ValidationError):
        columns = [seq, *(value.decode() if isinstance(value, bytes) else value for value in values[1:])]
        return msgspec.convert(dict(zip(Row.__struct_fields__, columns, strict=False)), Row)
    return None


def flipped(content: bytes) -> Iterator[bytes]:
    """`content` with each of its bits flipped in turn."""
    for place, byte in enumerate(content):
        for bit in range(8):
            yield b"%b%c%b" % (content[:place], byte ^ 1 << bit, content[place + 1 :])
