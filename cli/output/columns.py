"""Laying out a text table in aligned columns, and merging the identical rows of numbered copies."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from longbox.cli.output.widths import padded, text_width
from longbox.engine.narration.spans import Line, Styled, plain

Row = tuple[str, ...]


def columns(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> list[Line]:
    """A plain table; numbers are set to the right. Rich would take longer to load than a command takes to run."""
    table = [list(headings), *map(list, rows)]
    widths = [max(text_width(plain(str(row[place]))) for row in table) for place in range(len(headings))]
    numeric = [all(re.fullmatch(r"[+-]?\d*", str(row[place])) for row in table[1:]) for place in range(len(headings))]

    def laid_out(row: Sequence[object]) -> str:
        cells = zip(map(plain, map(str, row)), widths, numeric, strict=True)
        return "  ".join(cell.rjust(width) if right else padded(cell, width) for cell, width, right in cells).rstrip()

    return [Styled(laid_out(table[0]), "strong"), *map(laid_out, table[1:])]


def alike_as_one(rows: Iterable[Row]) -> list[Row]:
    """Each row starts with a name. "Thug 1" to "Thug 4" become "Thug 1-4" if the rest of their rows is the same."""

    def run(placed: tuple[int, Row]) -> object:
        place, (name, *rest) = placed
        group, _, number = name.rpartition(" ")
        return (group, int(number) - place, rest) if group and number.isdecimal() else place

    merged: list[Row] = []
    for _, alike in groupby(enumerate(rows), key=run):
        (name, *rest), *others = (row for _, row in alike)
        merged.append((f"{name}-{others[-1][0].split()[-1]}" if others else name, *rest))
    return merged
