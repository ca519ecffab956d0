"""Refusing TOML and JSON that is nested too deeply or has very long dotted keys.

Such a file is small to store and costly to read.
"""

import re
from typing import Any, cast

from longbox.engine.core import limits
from longbox.events.message import Wording
from longbox.events.refusal import Refusal

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{limits.NESTING}}}")


def check_dotted_keys(toml: str, source: Wording) -> None:
    """Before parsing: the parser's memory grows with the square of a key's parts."""
    if _LONG_KEY.search(toml):
        raise too_deep(source)


def check_values(data: Any, source: Wording, depth: int = 0) -> None:
    if isinstance(data, int) and data.bit_length() > 64:
        raise Refusal("forms.huge-number", source=source, most=limits.NUMBER)
    if isinstance(data, dict | list):
        if depth == limits.NESTING:
            raise too_deep(source)
        for value in cast(Any, data.values() if isinstance(data, dict) else data):
            check_values(value, source, depth + 1)


def too_deep(source: Wording) -> Refusal:
    return Refusal("forms.too-deep", source=source, most=limits.NESTING)
