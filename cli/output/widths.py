"""Measuring, padding, clipping and wrapping text by its width in a terminal's columns.

A Chinese letter takes two columns, and a combining accent takes none.
"""

import re

from longbox.engine.narration.spans import plain

WIDTH = 80
# Latin letters, dashes, quotes, box lines and bars each take one column, so usual output never loads Rich.
_NEEDS_MEASURING = "[^\x00-\u02ff\u2010-\u2027\u2500-\u259f]"


def text_width(text: str) -> int:
    if _is_simple(text):
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - text_width(text))


def cropped(text: str, width: int) -> str:
    if _is_simple(text):
        return text[:width]
    from rich.cells import set_cell_size

    return set_cell_size(text, width).rstrip()


def clipped(text: str, width: int) -> str:
    text = plain(text)
    return text if text_width(text) <= width else f"{cropped(text, width - 3)}..." if width > 3 else ""


def wrapped(text: str, width: int) -> list[str]:
    if _is_simple(text):
        from textwrap import wrap

        return wrap(text, width)
    from rich.console import Console
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(text).wrap(Console(), width)]


def _is_simple(text: str) -> bool:
    return text.isascii() or not re.search(_NEEDS_MEASURING, text)
