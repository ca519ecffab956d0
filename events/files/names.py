"""Turning a title into a file name that Windows, macOS and Linux all allow."""

import re

MOST_BYTES = 200  # of the usual 255, leaving room for an ending such as `.longbox-journal`
_FORBIDDEN = r'[<>:"/\\|?*\x00-\x1f]'
_DEVICE = r"(?i)\A(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|\Z))"  # with any ending, too


def portable_stem(title: str, fallback: str) -> str:
    """The part of a file's name before its ending. A title that every system allows stays as it is."""
    pieces = (piece.strip() for piece in re.split(_FORBIDDEN, title))
    stem = "-".join(filter(None, pieces)).encode(errors="replace")[:MOST_BYTES].decode(errors="ignore")
    stem = re.sub(r"\A(\._)+", "", stem)  # macOS keeps that start for files of its own
    return re.sub(_DEVICE, r"\1_", stem) or fallback
