"""The list of actions that a retcon or spend decided again, kept in a temporary file when it is long."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, overload

from longbox.engine.core.outcome import Change

if TYPE_CHECKING:
    from longbox.events.files.spool import Spool

BUNDLE = 250


class Changes(Sequence[Change]):
    def __init__(self) -> None:
        self._packed: list[int] = []  # where each whole bundle is in the spool
        self._newest: list[Change] = []
        self._opened: tuple[int, list[Change]] = -1, []

    @cached_property
    def _spool(self) -> "Spool":
        from longbox.events.files.spool import Spool

        return Spool()

    def append(self, change: Change) -> None:
        if len(self._newest) == BUNDLE:
            import pickle
            import zlib

            self._packed.append(self._spool.put(zlib.compress(pickle.dumps(self._newest), 1)))
            self._newest = []
        self._newest.append(change)

    def __len__(self) -> int:
        return BUNDLE * len(self._packed) + len(self._newest)

    def __iter__(self) -> Iterator[Change]:
        for number in range(len(self._packed) + 1):
            yield from self._bundle(number)

    @overload
    def __getitem__(self, place: int) -> Change: ...
    @overload
    def __getitem__(self, place: slice) -> list[Change]: ...
    def __getitem__(self, place: int | slice) -> Change | list[Change]:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        number, within = divmod(range(len(self))[place], BUNDLE)
        return self._bundle(number)[within]

    def _bundle(self, number: int) -> list[Change]:
        if number == len(self._packed):
            return self._newest
        if number != self._opened[0]:
            import pickle
            import zlib

            self._opened = number, pickle.loads(zlib.decompress(self._spool.get(self._packed[number])))
        return self._opened[1]

    def compact(self) -> Sequence[Change]:
        """A plain list, unless there are many."""
        return self if self._packed else self._newest
