"""Drawing the map as text for a terminal, in 80 columns: its symbols, rulers and key."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil, floor
from operator import attrgetter
from textwrap import wrap

from longbox.engine.maps.scene import Scene, Stroke, Token, WallKind, Window
from longbox.engine.maps.squares import mat_column, square_text
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.templates import words
from longbox.events.places import Cell

WIDTH = 80
_UPRIGHT: dict[WallKind, str] = {"wall": "|", "low": ":", "door": "+", "open": "/", "roof": ":"}
_LEVEL: dict[WallKind, str] = {"wall": "--", "low": "..", "door": "++", "open": "//", "roof": ".."}
_FILLED: dict[WallKind, str] = {"wall": "##", "low": "nn", "door": "++", "open": "//", "roof": "^^"}
_DOORS = ("door", "open")
_GROUND, _ZONE, _MARK = Styled(" .", "aside"), Styled("~~", "notice"), Styled(" *", "hint")
_SPOT_SIGNS = "abcdefghijklmnopqrstuvwxyz"


class _Canvas:
    """Each square is two characters, with one between for a wall. A row for walls is left out where it has none."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.squares: dict[Cell, Styled] = {}
        self.lefts: dict[Cell, str] = {}  # what is on the left edge of each square
        self.tops: dict[Cell, str] = {}
        self.used: dict[str, str] = {}  # the signs for the key

    def draw(self, wall: Stroke) -> None:
        (x1, y1), (x2, y2), window = wall.start, wall.end, self.window
        if wall.filled:
            sign = f"^{wall.height if wall.height < 10 else '^'}" if wall.kind == "roof" else _FILLED[wall.kind]
            for y in _centres(y1, y2, window.y, window.tall):
                self.squares |= {(x, y): Styled(sign, "") for x in _centres(x1, x2, window.x, window.wide)}
            self.used.setdefault(sign, wall.kind)
            return
        if wall.kind in _DOORS and max(abs(x2 - x1), abs(y2 - y1)) < 1:
            (x1, y1), (x2, y2) = _widened(wall)
        # A wall shows on the edge between two squares whose centres it parts, and on a square whose centre it crosses.
        for y in _centres(y1, y2, window.y, window.tall) if y1 != y2 else ():
            x = x1 + (x2 - x1) * (y + 0.5 - y1) / (y2 - y1)
            self._put(self.lefts, (floor(x + 0.5), y), (floor(x), y), x, _UPRIGHT, wall.kind)
        for x in _centres(x1, x2, window.x, window.wide) if x1 != x2 else ():
            y = y1 + (y2 - y1) * (x + 0.5 - x1) / (x2 - x1)
            self._put(self.tops, (x, floor(y + 0.5)), (x, floor(y)), y, _LEVEL, wall.kind)

    def _put(
        self, edges: dict[Cell, str], edge: Cell, square: Cell, at: float, signs: dict[WallKind, str], kind: WallKind
    ) -> None:
        if abs(at % 1 - 0.5) < 1e-9:
            self.squares[square] = Styled(_FILLED[kind], "")
        else:
            edges[edge] = signs[kind]
        if kind != "wall":
            self.used.setdefault(signs[kind], kind)

    def lines(self) -> Iterator[Line]:
        window = self.window
        columns, rows = range(window.x, window.x + window.wide), range(window.y, window.y + window.tall)
        margin, levels = max(len(str(rows[0])), len(str(rows[-1]))), {y for _, y in self.tops}
        yield Styled(" " * margin + _ruler(columns), "aside")
        for y in range(rows.start, rows.stop + 1):
            if y in levels and (edge := self._edge(columns, y)):
                yield " " * margin + edge
            if y in rows:
                yield [
                    Styled(f"{y:>{margin}}", "aside"),
                    *self._row(columns, y),
                    Styled(f" {y + 1}" * (y >= 0), "aside"),
                ]
        if letters := "".join(f"{mat_column(x):>3}" for x in columns).rstrip():
            yield Styled(" " * margin + letters, "aside")

    def _edge(self, columns: range, y: int) -> str:
        tops, lefts, text = self.tops, self.lefts, ""
        for x in range(columns.start, columns.stop + 1):
            level, upright = tops.get((x - 1, y)) and tops.get((x, y)), lefts.get((x, y - 1)) and lefts.get((x, y))
            text += ("-" if level else upright or " ") + (tops.get((x, y), "  ") if x in columns else "")
        return text.rstrip()

    def _row(self, columns: range, y: int) -> Iterator[Styled]:
        pieces: list[Styled] = []
        for x in columns:
            square, edge = self.squares.get((x, y), _GROUND), self.lefts.get((x, y))
            is_solid = square.text == "##" and self.squares.get((x - 1, y)) == square
            pieces += [Styled(edge, "") if edge else Styled("#" if is_solid else " ", square.style), square]
        pieces.append(Styled(self.lefts.get((columns.stop, y), " " * (y >= 0)), ""))
        runs = groupby(pieces, attrgetter("style"))
        return (Styled("".join([piece.text for piece in run]), style) for style, run in runs)


def scene_lines(scene: Scene) -> Iterator[Line]:
    window, canvas, key = scene.window, _Canvas(scene.window), list[str]()
    for zone in scene.zones:
        canvas.squares |= dict.fromkeys(zone.cells, _ZONE)
    key += [f"~~ {name}" for name in dict.fromkeys(zone.name for zone in scene.zones)]
    for wall in sorted(scene.walls, key=lambda wall: wall.kind in _DOORS):
        canvas.draw(wall)
    key += [
        f"{sign} {words('map.roof' if kind == 'roof' else f'map.key/{kind}')}" for sign, kind in canvas.used.items()
    ]
    if marks := scene.marks:
        canvas.squares |= dict.fromkeys(marks.cells, _MARK)
        key.append(f"* {words(f'map.marks/{marks.kind}', names=tuple(marks.caught))}")
    shown = [(name, cell) for name, cell in scene.spots.items() if window.holds(*cell)]
    for sign, (name, cell) in zip(_SPOT_SIGNS, shown, strict=False):
        canvas.squares[cell] = Styled(f"@{sign}", "notice")
        key.append(f"@{sign} {name}")
    for token in sorted(scene.tokens, key=lambda token: (not token.down, token.size, token.acting)):
        x, y, _ = token.position
        style = "aside" if token.down else "good" if token.side == "hero" else "danger"
        for cell in ((x + across, y + down) for across in range(token.size) for down in range(token.size)):
            canvas.squares[cell] = Styled(token.label.ljust(2), style)
    last = square_text((window.x + window.wide - 1, window.y + window.tall - 1))
    yield Styled(words("map.title", name=scene.name[:40], first=square_text((window.x, window.y)), last=last), "strong")
    yield from canvas.lines()
    yield from _packed([_entry(token, window) for token in scene.tokens])
    yield from (Styled(line, "aside") for line in _packed(key))


def _entry(token: Token, window: Window) -> str:
    is_outside = not window.holds(*token.position[:2])
    states = [
        key
        for key, holds in (("map.down", token.down), ("map.secret", token.secret), ("map.outside", is_outside))
        if holds
    ]
    remarks = f" ({', '.join(map(words, states))})" if states else ""
    return f"{token.label} {token.name[:40]} {square_text(token.position)}{remarks}"


def _packed(entries: list[str]) -> Iterator[str]:
    """As many whole entries to a line as fit."""
    line = ""
    for entry in (piece for each in entries for piece in (wrap(each, WIDTH) if len(each) > WIDTH else [each])):
        if line and len(line) + len(entry) + 3 > WIDTH:
            yield line
            line = ""
        line = f"{line}   {entry}" if line else entry
    if line:
        yield line


def _widened(door: Stroke) -> tuple[tuple[float, float], tuple[float, float]]:
    """A narrow door may lie between two centres, so it is drawn along the whole of the square that holds its middle."""
    (x1, y1), (x2, y2) = door.start, door.end
    x, y = round((x1 + x2) / 2, 3), round((y1 + y2) / 2, 3)
    if abs(y2 - y1) > abs(x2 - x1):
        return (x, floor(y)), (x, floor(y) + 1)
    return (floor(x), y), (floor(x) + 1, y)


def _centres(one: float, other: float, first: int, count: int) -> range:
    """The squares of the window, along one axis, whose centres lie between two ends."""
    return range(max(first, ceil(min(one, other) - 0.5)), min(first + count, floor(max(one, other) - 0.5) + 1))


def _ruler(columns: range) -> str:
    """Every number if each fits over its square, and otherwise every third."""
    if all(len(str(x)) < 3 for x in (columns[0], columns[-1])):
        return "".join(f"{x:>3}" for x in columns)
    return " " + "".join(f"{x:<9}" for x in columns[:-1:3]).rstrip()
