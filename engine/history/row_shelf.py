"""For `recover`: holding rows by number in a temporary file, at eight bytes of memory each."""

from array import array
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from longbox.events.files.spool import Spool
from longbox.events.store.row import Row

SPAN = 1024  # rows whose places share an array
_ABSENT = -1
_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Row).decode


class RowShelf:
    def __init__(self) -> None:
        self._spool = Spool()
        self._places = defaultdict[int, "array[int]"](lambda: array("q", [_ABSENT]) * SPAN)

    def put(self, row: Row) -> None:
        self._places[row.seq // SPAN][row.seq % SPAN] = self._spool.put(_encode(row))

    def get(self, seq: int) -> Row | None:
        return _decode(self._spool.get(self._places[seq // SPAN][seq % SPAN])) if seq in self else None

    def __contains__(self, seq: int) -> bool:
        return seq // SPAN in self._places and self._places[seq // SPAN][seq % SPAN] != _ABSENT

    def take_all(self) -> Iterator[Row]:
        """In order. It is empty afterwards."""
        for span in sorted(self._places):
            yield from filter(None, map(self.get, range(span * SPAN, (span + 1) * SPAN)))
        self._places.clear()
