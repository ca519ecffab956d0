"""`Pairs`: the packed, sorted list of pairs of row numbers that the outline is made of.

It is packed so that loading a long one makes no object for each pair.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from struct import Struct as Layout

from msgspec import Struct

_PAIR = Layout("qq")  # in this machine's byte order, as a memoryview reads it
_NEAR = 3  # an undo or a spend leads back no more pairs than this


class Pairs(Struct, array_like=True):
    """In ascending order of the first number, and then in the order added."""

    packed: bytearray = bytearray()

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return _PAIR.iter_unpack(bytes(self.packed))

    def append(self, first: int, second: int) -> None:
        """For a pair that is known to come last."""
        self.packed += _PAIR.pack(first, second)

    def add(self, first: int, second: int) -> None:
        place = len(self.packed)
        if place and _PAIR.unpack_from(self.packed, place - _PAIR.size)[0] > first:  # most come last
            place = bisect_right(self.columns()[0], first) * _PAIR.size
        self.packed[place:place] = _PAIR.pack(first, second)

    def between(self, least: int, most: int) -> list[tuple[int, int]]:
        """Those whose first number is from `least` to `most`."""
        firsts = memoryview(self.packed).cast("q")[::2]
        start = bisect_left(firsts, least)
        end = bisect_right(firsts, most, start)
        return list(_PAIR.iter_unpack(self.packed[start * _PAIR.size : end * _PAIR.size]))

    def columns(self) -> tuple[Sequence[int], Sequence[int]]:
        """The first numbers and the second. The list cannot grow while they are held."""
        numbers = memoryview(self.packed).cast("q")
        return numbers[::2], numbers[1::2]

    def first(self, count: int) -> "Pairs":
        return Pairs(self.packed[: count * _PAIR.size])

    def links_from(self, most: int) -> Iterator[tuple[int, int]]:
        """The last pair whose first number is at most `most`, then the same for that pair's second, and so on."""
        firsts, seconds = Pairs(self.packed.copy()).columns()
        place = len(firsts)
        while True:
            near = place - _NEAR if place > _NEAR and firsts[place - _NEAR] <= most else 0
            if (place := bisect_right(firsts, most, near, place) - 1) < 0:
                return
            most = seconds[place]
            yield firsts[place], most
