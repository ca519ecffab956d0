"""Converting written values to whole numbers, text, fractions, booleans, dates and comma-separated lists."""

import re
import unicodedata
from datetime import date, datetime
from typing import Any

from longbox.engine.core import limits
from longbox.engine.core.calendar import date_from
from longbox.events.message import Message, say
from longbox.events.refusal import Refusal

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}(\.00?|,00?|(\.[0-9]{1,15})?[eE]\+?[0-9]{1,2})?")  # 2, 2.0 or 2.00E+00
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([, '])[0-9]{3}(\1[0-9]{3})?")  # 1,500, but not 1.500, which reads two ways
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;\r\n])+")
_WORDS = {"true": True, "yes": True, "y": True, "1": True, "false": False, "no": False, "n": False, "0": False}


def split_list(value: Any) -> list[Any]:
    """One value, or a list typed as text; commas inside brackets separate nothing."""
    if not isinstance(value, str):
        return [value]
    return [item.strip() for item in _ITEM.findall(limits.text(value, say("forms.the-list")))]


def whole_number(value: Any, _: type = int) -> int:
    if isinstance(value, str) and (grouped := _GROUPED.fullmatch(unicodedata.normalize("NFKC", value).strip())):
        value = grouped[0].replace(grouped[1], "")
    if isinstance(value, str) and _WHOLE.fullmatch(typed := unicodedata.normalize("NFKC", value).strip()):
        value = float(typed.replace(",", "."))
    if isinstance(value, bool) or not (isinstance(value, int) or (isinstance(value, float) and value.is_integer())):
        raise Refusal("forms.not-whole", value=shown(value))
    return limits.number(int(value), say("forms.a-number"), least=-limits.NUMBER)


def text(value: Any, _: type) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Refusal("forms.not-text", value=shown(value))
    return limits.text(str(value), say("forms.the-text")).strip()


def fraction(value: Any, _: type) -> float:
    if isinstance(value, bool) or not re.fullmatch(r"\s*[+-]?[0-9]{0,9}([.][0-9]+|,[0-9]{1,2}|[0-9])\s*", str(value)):
        raise Refusal("forms.not-number", value=shown(value))
    return float(str(value).replace(",", "."))


def truth(value: Any, _: type) -> bool:
    if str(value).strip().lower() not in _WORDS:
        raise Refusal("forms.not-boolean", value=shown(value))
    return _WORDS[str(value).strip().lower()]


def calendar_date(value: Any, _: type) -> date:
    return date_from(str(value.date() if isinstance(value, datetime) else value))


def shown(value: object) -> Message:
    if isinstance(value, list):
        return say("forms.a-list")
    return say("forms.a-table") if isinstance(value, dict) else say("forms.quoted", text=str(value)[:40])
