"""Reading one or several characters from a TOML or JSON document, or from dictionaries."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, cast

from longbox.engine.core import limits
from longbox.engine.core.games import game
from longbox.engine.core.names import squash
from longbox.engine.forms.faults import Place, worded
from longbox.engine.forms.files import parse_data
from longbox.engine.sheets.heading import STATS_HEADINGS, first_keys
from longbox.engine.sheets.line_numbers import Lines
from longbox.engine.sheets.write_ups import WriteUp
from longbox.events.message import Wording, say
from longbox.events.refusal import Refusal


def read_document(text: str, title: Wording, language: str, system: str) -> list[WriteUp]:
    return write_ups_in(parse_data(text, title, language), title, system, Lines(text, toml=language == "TOML"))


def write_ups_in(data: Any, title: Wording, system: str, lines: Lines | None = None) -> list[WriteUp]:
    """One sheet, a list of them, or a list under the key `characters`."""
    root: list[str] = []
    if isinstance(data, Mapping):
        keyed = cast(Mapping[str, Any], data)
        if [squash(str(key)) for key in keyed] == ["characters"]:
            root, (data,) = ["characters"], keyed.values()
    listed = isinstance(data, list)
    several = cast(list[Any], data if listed else [data])
    if not several or not all(isinstance(each, Mapping) and len(cast(Any, each)) for each in several):
        raise Refusal("sheets.no-sheet", title=title, keys=("name", *first_keys(game(system))))
    limits.number(len(several), say("sheets.character-count"), 1, limits.COPIES)

    def describe(number: int, place: Place) -> Wording:
        line = None
        with suppress(RecursionError):
            line = lines and lines.of([*root, *([number] if listed else []), *place])
        whose = say("sheets.character", number=number) if len(several) > 1 else ""
        return worded((say("sheets.line", line=line) if line else "", whose, *place))

    return [WriteUp(_flattened(written), partial(describe, number)) for number, written in enumerate(several, 1)]


def _flattened(written: Mapping[str, Any]) -> dict[str, Any]:
    """Stats may stand in a table of their own, unless that would hide a key that is given twice."""
    for key, value in written.items():
        if squash(str(key)) in STATS_HEADINGS and isinstance(value, Mapping):
            stats = cast(Mapping[str, Any], value)
            if written.keys().isdisjoint(stats):
                return {each: written[each] for each in written if each != key} | dict(stats)
    return dict(written)
