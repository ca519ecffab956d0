"""`Line` and `Styled`: text tagged with meanings such as `danger`, and escaping control codes in it.

A front end chooses how each meaning looks.
"""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Meaning = Literal["", "strong", "aside", "hint", "notice", "danger", "good"]
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"

_PRINTABLE = bytes(range(0x20, 0x7F))


class Styled(Struct, frozen=True, gc=False):
    text: str
    style: Meaning


Line = str | Styled | list[str | Styled]


def plain(text: str) -> str:
    """Control codes are spelt out, so that what users typed cannot colour, move or add a line."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: found[0].encode("unicode_escape").decode(), text)


def unstyled(line: Line) -> str:
    return all_unstyled([line])[0]


def all_unstyled(lines: Iterable[Line]) -> list[str]:
    texts: list[str] = []
    for line in lines:
        if type(line) is Styled:  # `isinstance` is slow to say no
            texts.append(line.text)
        elif type(line) is list:
            text = ""
            for piece in line:
                text += piece.text if type(piece) is Styled else str(piece)
            texts.append(text)
        else:
            texts.append(str(line))
    if len(texts) == 1:
        return [plain(texts[0])]
    whole = "".join(texts)
    is_safe = whole.isascii() and not whole.encode().translate(None, _PRINTABLE)  # quicker for many than `plain`
    return texts if is_safe else list(map(plain, texts))
