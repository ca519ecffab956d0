"""Normalizing written damage types, such as "vs. Fire-based attacks" to "fire"."""

import re
from collections.abc import Iterator

from longbox.events.message import Message, say
from longbox.events.sheet import Sheet

_LEAD = re.compile(
    r"^(?:(?:takes?|double|extra|half|x2|2x|damage|weak|weakness|vulnerable|vulnerability|susceptible|immune|resistant)"
    r" )*+(?:to|from|against|versus|vs\.?) |^(?:all|any) (?=\w)"
)
_TAIL = re.compile(r"(?<=\w)(?:[- ]based)?(?: (?:damage|attacks?|weapons?|effects?))?[.!]?$")
_BETWEEN = re.compile(r"[,;/&]|\b(?:and|or)\b")
_TOO_WIDE = ("all", "any")


def plain_kind(text: str) -> str:
    """For example, "fire" from "vs. Fire-based attacks."."""
    lowered = " ".join(text.lower().split())
    plain = _TAIL.sub("", _LEAD.sub("", lowered), count=1)
    return lowered if plain in _TOO_WIDE else plain


def plain_kinds(text: str) -> list[str]:
    """Each kind in a text such as "fire and heat damage"."""
    return [kind for each in _BETWEEN.split(text.lower()) if (kind := plain_kind(each))]


def plain_list(text: str) -> str:
    """The text in lower case, and with commas between its kinds if any of them had words to lose."""
    kinds, typed = plain_kinds(text), [each.strip() for each in re.split(r"[,/&]|\b(?:and|or)\b", text.lower())]
    return text.lower() if kinds == list(filter(None, typed)) else ", ".join(kinds)


def mixed_types(sheet: Sheet) -> Iterator[Message]:
    """For a game that matches a power's type as a whole, in which "fire and cold" would match neither."""
    for power in sheet.powers:
        if len(kinds := plain_kinds(power.type)) > 1:
            yield say("sheets.mixed-types", power=power.name, type=power.type, kinds=tuple(kinds))
