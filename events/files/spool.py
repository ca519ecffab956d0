"""`Spool`: records that move to a temporary file once there are too many for memory."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO
from weakref import finalize

from longbox.events.store import errors

MOST_IN_MEMORY = 4_000_000  # bytes
_LENGTH_BYTES = 4


class Spool:
    """Only its owner can read the file, which goes when this object does."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(MOST_IN_MEMORY)  # noqa: SIM115
        finalize(self, _discard, self._file)

    def put(self, record: bytes) -> int:
        """It returns the record's place."""
        try:
            place = self._file.seek(0, os.SEEK_END)
            self._file.write(len(record).to_bytes(_LENGTH_BYTES) + record)
            self._file.flush()
        except OSError as error:  # whoever is reading a backup must not take this for the backup's fault
            raise errors.unusable(Path(gettempdir()), error.strerror) from None
        return place

    def get(self, place: int) -> bytes:
        self._file.seek(place)
        return self._file.read(int.from_bytes(self._file.read(_LENGTH_BYTES)))


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # such as a disk that is still full
        file.close()
