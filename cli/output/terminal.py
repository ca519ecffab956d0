"""Terminal colours for each meaning, folding long lines, the Hits bar, and printing to standard error.

Whatever users typed stays text: it cannot colour, move or add a line.
"""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from longbox.cli.output.streams import has_colour
from longbox.cli.output.widths import text_width
from longbox.engine.narration.spans import Line, Styled, all_unstyled, unstyled

_CODES = {"strong": "1", "aside": "2", "danger": "31", "good": "32", "notice": "33", "hint": "36"}
BAR_WIDTH = 10


def rendered(line: Line, colour: bool = False, width: int = 0) -> str:
    """With `width`, a long line folds at spaces and its rest is indented."""
    whole = unstyled(line)
    too_long = width and width < text_width(whole)
    if not (colour or too_long):
        return whole
    pieces = line if isinstance(line, list) else [line]
    texts = _folded(list(map(unstyled, pieces)), width) if too_long else list(map(unstyled, pieces))
    return "".join(
        f"\x1b[{_CODES[piece.style]}m{text}\x1b[0m" if colour and isinstance(piece, Styled) and piece.style else text
        for piece, text in zip(pieces, texts, strict=True)
    )


def rendered_together(lines: Sequence[Line], colour: bool, width: int) -> str:
    """Each with its line end."""
    texts = [rendered(line, colour, width) for line in lines] if colour or width else all_unstyled(lines)
    return "\n".join([*texts, ""])


def width_of(stream: TextIO) -> int:
    return shutil.get_terminal_size().columns if stream.isatty() else 0


def complain(lines: Iterable[Line]) -> None:
    for line in lines:
        print(rendered(line, has_colour(sys.stderr), width_of(sys.stderr)), file=sys.stderr)


def hits_bar(hits: int, most: int) -> Styled:
    filled = max(0, min(BAR_WIDTH, -(-BAR_WIDTH * hits // max(1, most))))
    style = "good" if hits * 2 > most else "notice" if hits * 4 > most else "danger"
    return Styled("\u2588" * filled + "\u2591" * (BAR_WIDTH - filled), style)


def _folded(texts: list[str], width: int) -> list[str]:
    indent = " " * (len(texts[0]) - len(texts[0].lstrip()) + 4)
    folded: list[str] = []
    used = 0
    for text in texts:
        words: list[str] = []
        for word in re.findall(r" *[^ ]+| +", text):
            if used + text_width(word) > width and used > len(indent):
                words.append("\n")
                word, used = indent + word.lstrip(), 0
            words.append(word)
            used += text_width(word)
        folded.append("".join(words))
    return folded
