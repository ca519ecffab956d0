"""Validating the figures that `table` replaces against the built-in ones, and which figures are fixed.

No rule may meet a value that it cannot use.

Each value is compared with its column: every built-in value that stands in the same place. Some figures are fixed and
cannot be replaced, because sheets are checked and priced without a campaign.
"""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import Any, cast

from longbox.engine.core import limits
from longbox.engine.core.dice import pattern
from longbox.engine.core.names import nearest
from longbox.engine.forms.faults import Faults
from longbox.engine.rulebook.entries import Rulebook
from longbox.events.message import Message, say
from longbox.events.refusal import Refusal

LONGEST_LIST = 1000
LONGEST_TEXT = 500
_RULE_WORD = re.compile(r"[a-z0-9_-]*( [a-z0-9_-]+)?")  # a rule acts on these; other text is only read out
_DICE = re.compile(r"\d+d\d+!?")
_DATE = say("replacements.a-date")
_KINDS: dict[type, Message] = {
    bool: say("replacements.a-boolean"),
    int: say("replacements.a-number"),
    float: say("replacements.a-number"),
    str: say("replacements.a-text"),
    list: say("replacements.a-list"),
    dict: say("replacements.a-table"),
    type(None): say("replacements.empty"),
}
LISTED_IN = "fixed-figures"
Figures = dict[str, Any]


class Fitter:
    """An open table may gain keys and rows. Any other keeps those it has."""

    def __init__(self, faults: Faults, *, is_open: bool) -> None:
        self.faults = faults
        self.is_open = is_open

    def fitted(self, given: Any, column: list[Any], own: Any = None) -> Any:
        """`given`, with any keys that it leaves out taken from `own`, the built-in value that it replaces."""
        alike = [each for each in column if _kind(each) == _kind(given)]
        if not alike:
            raise Refusal(
                "replacements.wrong-kind", wanted=tuple(dict.fromkeys(map(_kind, column))), given=_kind(given)
            )
        if isinstance(given, dict):
            return self._table(cast(dict[str, Any], given), alike, own)
        if isinstance(given, list):
            return self._list(cast(list[Any], given), alike, own)
        if isinstance(given, str):
            return self._text(given, alike)
        return given if isinstance(given, bool) else self._number(given, alike)

    def _table(self, given: dict[str, Any], column: list[dict[str, Any]], own: dict[str, Any] | None) -> dict[str, Any]:
        limits.number(len(given), say("replacements.key-count"), most=LONGEST_LIST)
        table = dict(own or {})
        known = [key for each in column for key in each]
        for key, value in given.items():
            with self.faults.at(key[: limits.NAME_LENGTH]):
                if key in known and (self.is_open or own is None or key in own):
                    table[key] = self.fitted(value, _cells(column, key, own), table.get(key))
                else:
                    self._check_new_key(key, known)
                    table[key] = self.fitted(value, [cell for each in column for cell in each.values()] or [0])
        needed = [key for key in column[0] if all(key in each for each in column)]
        if own is None and (missing := [key for key in needed if key not in given]):
            raise Refusal("replacements.lacks", missing=tuple(missing))
        return table

    def _check_new_key(self, key: str, known: list[str]) -> None:
        numbered = bool(known) and all(map(_is_numeral, known))
        if numbered and self.is_open and not _is_numeral(key):
            raise Refusal("replacements.numbered-keys")
        close = None if numbered else nearest(key, known, 0.85 if self.is_open else 0.6)
        if close or not self.is_open:
            raise Refusal("replacements.unknown-key", say("names.nearest", name=close) if close else "")
        limits.name(key, say("replacements.key"))

    def _list(self, given: list[Any], column: list[list[Any]], own: list[Any] | None) -> list[Any]:
        items = [item for each in column for item in each] or [0]
        lengths = {len(each) for each in column}
        if not self.is_open or (len(column) > 1 and len(lengths) == 1):  # rows of one length keep it
            length = len(column[0] if own is None else own)
            limits.number(len(given), say("replacements.entry-count"), length, length)
        limits.number(len(given), say("replacements.entry-count"), min(1, *lengths), LONGEST_LIST)
        mixed = len(lengths) == 1 and len(set(map(_kind, items))) > 1  # a row, whose every place has its own kind
        fitted: list[Any] = []
        for place, item in enumerate(given):
            with self.faults.at(place + 1):
                placed = [each[place] for each in column if place < len(each)]
                same = own[place] if own and not self.is_open else None
                fitted.append(self.fitted(item, placed if mixed and placed else items, same))
        if len(fitted) == len(given) and all(len(each) > 1 for each in column):
            _check_order(fitted, column)
        return fitted

    def _text(self, given: str, column: list[str]) -> str:
        if all(map(_DICE.fullmatch, column)):
            return pattern(given).text
        if all(map(_RULE_WORD.fullmatch, column)) and any(column) and given not in column and not self.is_open:
            raise Refusal("replacements.unknown-word", given=given[:40], known=tuple(dict.fromkeys(column)))
        return limits.text(given, say("replacements.text"), LONGEST_TEXT)

    def _number(self, given: float, column: list[float]) -> float:
        if all(isinstance(each, int) for each in column) and not isinstance(given, int):
            raise Refusal("replacements.not-whole", given=given)
        lowest, most = min(column), max(limits.NUMBER, 1000 * max(column), 10**12 * self.is_open)
        if lowest > 0 and given <= 0:
            raise Refusal("replacements.not-positive")
        least = -most if lowest < 0 else 0
        if not least <= given <= most or 0 < abs(given) < 1e-9:
            raise Refusal("replacements.out-of-range", least=least, most=most)
        return given


def _cells(column: list[dict[str, Any]], key: str, own: dict[str, Any] | None) -> list[Any]:
    """The values under one key. A value that is replaced keeps its kind."""
    cells = [each[key] for each in column if key in each]
    return [cell for cell in cells if _kind(cell) == _kind(own[key])] if own and key in own else cells


def _check_order(given: list[Any], column: list[list[Any]]) -> None:
    if all(map(_rises, column)) and not _rises(given):
        raise Refusal("replacements.not-rising")


def _rises(items: list[Any]) -> bool:
    return all(_kind(item) == _KINDS[int] for item in items) and all(low < high for low, high in pairwise(items))


def _is_numeral(key: str) -> bool:
    return bool(re.fullmatch(r"0|-?[1-9][0-9]{0,5}", key))


def _kind(value: object) -> Message:
    return _KINDS.get(type(value), _DATE)


def fixed_paths(rulebook: Rulebook, key: str) -> list[str]:
    """Patterns such as "*.points"."""
    if "fixed" in rulebook[key].qualities:
        return ["*"]
    listed: dict[str, list[str]] = rulebook[LISTED_IN].values if LISTED_IN in rulebook else {}
    return [*listed.get(key, ()), *listed.get(rulebook[key].kind, ())]


def replaceable(figures: Figures, fixed: Sequence[str], place: str = "") -> Figures:
    kept = {key: value for key, value in figures.items() if not _is_fixed(place + key, fixed)}
    for key, value in kept.items():
        if isinstance(value, dict):
            kept[key] = replaceable(cast(Figures, value), fixed, f"{place}{key}.")
    return kept


def fixed_but_changed(given: Figures, built_in: Figures, fixed: Sequence[str], place: str = "") -> Iterator[str]:
    for key, value in built_in.items():
        if given.get(key, value) == value:
            continue
        if _is_fixed(place + key, fixed):
            yield place + key
        elif isinstance(value, dict):
            yield from fixed_but_changed(given[key], cast(Figures, value), fixed, f"{place}{key}.")


def _is_fixed(path: str, fixed: Sequence[str]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in fixed)
