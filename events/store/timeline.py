"""The rows that lead to one head, found without going over every undo and spend since the row that is asked about."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence

from longbox.events.store.pairs import Pairs

Stretch = tuple[int, int]  # first and last seq of rows that each build on the row before
NO_END = 2**62


class Timeline:
    """It follows `jumps` back only as far as it is asked to, or until it meets `trunk`, which is another timeline.

    Two timelines that share the first row of a stretch share everything before it. `lost` makes the error for a row
    that leads nowhere.
    """

    def __init__(self, head: int, jumps: Pairs, trunk: Pairs, lost: Callable[[int], Exception]) -> None:
        self.head, self._jumps, self._trunk, self._lost = head, jumps.links_from(head), trunk, lost
        self._firsts, self._lasts = trunk.columns()
        self._own: list[Stretch] = []  # newest first
        self._next = head  # the last row of the stretch before those, or 0 once the trunk has the rest
        self._shared = 0  # how many of the trunk's stretches that is
        self._latest = 0, -1  # the stretch that was last looked up

    def __contains__(self, seq: int) -> bool:
        first, last = self._latest
        if first <= seq <= last:
            return True
        if 0 < (place := bisect_right(self._firsts, seq)) <= self._shared:
            self._latest = _, last = self._firsts[place - 1], self._lasts[place - 1]
        else:
            self._latest = _, last = next(self.back_from(seq), (0, -1))
        return seq <= last

    def back_from(self, seq: int = NO_END) -> Iterator[Stretch]:
        """The stretches that begin at or before a row, newest first."""
        own = self._own
        place = bisect_left(own, -seq, key=lambda stretch: -stretch[0])
        while place < len(own) or self._walk_on():
            if own[place][0] <= seq:
                yield own[place]
            place += 1
        end = bisect_right(self._firsts, seq, 0, self._shared)
        yield from zip(self._firsts[:end][::-1], self._lasts[:end][::-1], strict=True)

    def since(self, seq: int) -> list[Stretch]:
        """The stretches from a row on, oldest first."""
        first, last = next(self.back_from(seq), (0, -1))
        later = slice(bisect_right(self._firsts, seq), self._shared)
        return [
            *[(seq, last)] * (first <= seq <= last),
            *zip(self._firsts[later], self._lasts[later], strict=True),
            *(stretch for stretch in reversed(self._own) if stretch[0] > seq),
        ]

    def newest_of(self, rows: Sequence[int]) -> Iterator[int]:
        """Those of some rows, given in ascending order, that are on it. They come newest first."""
        return filter(self.__contains__, reversed(rows))

    def as_trunk(self) -> Pairs:
        while self._walk_on():
            pass
        whole = self._trunk.first(self._shared)
        for first, last in reversed(self._own):
            whole.append(first, last)
        return whole

    def _walk_on(self) -> bool:
        if not (last := self._next):
            return False
        first, parent = next(self._jumps, (0, 0))
        if not (0 < parent < first or (first, parent) == (1, 0)):
            self._jumps = iter(())
            raise self._lost(last)
        self._own.append((first, last))
        self._next, place = parent, bisect_left(self._firsts, first)
        if place < len(self._firsts) and self._firsts[place] == first:
            self._next, self._shared = 0, place
        return True
