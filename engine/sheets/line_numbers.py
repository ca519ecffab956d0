"""Finding the line number of a key or list entry in a TOML or JSON file, for error messages.

The parsers do not say.
"""

import re
from collections.abc import Iterator

from longbox.engine.core.names import squash
from longbox.engine.forms.faults import Place, squashed
from longbox.events.message import Wording

KeyPath = tuple[int | Wording, ...]
_PIECE = re.compile(
    r'''"""(?:\\.|[^"\\]|"(?!""))*+"{3,5}|"(?:\\.|[^"\\])*+"'''
    r"""|'''.*?'{3,5}|'[^']*+'"""
    r"""|#[^\n]*+|[][{},=:.\n]|[^][{},=:.\s"'#]++""",
    re.DOTALL,
)


class Lines:
    """Line numbers in text that is known to parse. It is scanned only when a line is first wanted."""

    def __init__(self, text: str, *, toml: bool) -> None:
        self._text, self._toml = text, toml
        self._lines: dict[KeyPath, int] | None = None

    def of(self, place: Place) -> int | None:
        """The line of the place, or else of the nearest thing that holds it."""
        if self._lines is None:
            self._lines = _Scanner(self._text, self._toml).lines
        path = squashed(place)
        return next((self._lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in self._lines), None)


class _Scanner:
    def __init__(self, text: str, toml: bool) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._entries: dict[KeyPath, int] = {}
        self._line = 1
        self._pieces = self._scan(text)
        self._piece = next(self._pieces)
        if toml:
            self._document()
        else:
            self._value(())

    def _scan(self, text: str) -> Iterator[str]:
        for piece in _PIECE.findall(text):
            if not piece.startswith("#"):
                yield piece
            self._line += piece.count("\n")
        while True:
            yield ""

    def _take(self) -> str:
        piece, self._piece = self._piece, next(self._pieces)
        return piece

    def _skip(self, *pieces: str) -> int:
        count = 0
        while self._piece in pieces:
            count += bool(self._take())
        return count

    def _document(self) -> None:
        table: KeyPath = ()
        while self._skip("\n") or self._piece:
            if brackets := self._skip("["):
                table = self._key(())
                if brackets > 1:
                    table = self._entry(table)
                self._skip("]")
            elif self._piece:
                self._pair(table)

    def _key(self, path: KeyPath) -> KeyPath:
        """Read a key. Where a part of a dotted key names a list, it means the latest entry."""
        while True:
            path = (*path, squash(self._take().strip("\"'")))
            self.lines.setdefault(path, self._line)
            if not self._skip("."):
                return path
            if path in self._entries:
                path = (*path, self._entries[path])

    def _entry(self, path: KeyPath) -> KeyPath:
        self._entries[path] = self._entries.get(path, 0) + 1
        entry = (*path, self._entries[path])
        self.lines[entry] = self._line
        return entry

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._skip("\n", "=", ":")
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        self._skip("\n")
        if closing := {"[": "]", "{": "}"}.get(self._take()):
            self._skip("\n")
            while self._piece not in (closing, ""):
                if closing == "]":
                    self._value(self._entry(path))
                else:
                    self._pair(path)
                self._skip("\n", ",")
            self._take()
            return
        while self._piece not in (",", "]", "}", "\n", ""):  # the rest of a date or a fraction
            self._take()
