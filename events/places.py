"""Positions, walls and zones as the log stores them.

Square X,Y lies between corners X,Y and X+1,Y+1. Y grows downward, and Z is height in squares.
"""

from typing import NamedTuple

from msgspec import Struct

UNIT = 100  # walls need not follow the grid, so their ends are whole hundredths of a square
Cell = tuple[int, int]  # a square as seen from above


class Position(NamedTuple):
    """A cube of `size` squares a side, by the square with the least X, Y and Z."""

    x: int
    y: int
    z: int = 0
    size: int = 1


class Wall(Struct, frozen=True, array_like=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """It is damaged in sections, one for each square of its length."""

    x1: int
    y1: int
    x2: int
    y2: int
    material: str = ""  # with none it never breaks
    height: int = 0  # in squares; 0 is too high to get over
    door: bool = False
    block: bool = False  # it fills the rectangle between its ends, and with a height it can be stood on


class Zone(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A lasting area. Its `key` is that of the effect which it belongs to."""

    key: str
    name: str
    cells: tuple[Cell, ...]
    low: int = 0
    high: int = 0
    fence: tuple[Wall, ...] = ()  # these stop movement, and not sight
    secret: bool = False  # what made it was secret
