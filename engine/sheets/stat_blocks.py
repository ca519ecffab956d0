"""Reading a pasted stat block of labelled lines, for any game that has no reader of its own.

The labels are the keys of its sheets.

Each piece of the text goes on the sheet, or is kept in its notes and listed.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from longbox.engine.core import limits
from longbox.engine.core.games import game
from longbox.engine.core.names import squash
from longbox.engine.forms.faults import Place, Rules, worded
from longbox.engine.forms.keys import is_list, keys_of
from longbox.engine.forms.scalars import split_list
from longbox.engine.forms.structure import LONGEST_LIST
from longbox.engine.sheets.heading import MOST_STATS, STATS_HEADINGS, Heading, first_keys
from longbox.engine.sheets.name_lines import is_dateline, name_keys
from longbox.engine.sheets.ranked_powers import accepted_power, fault_in
from longbox.engine.sheets.write_ups import KeptText, NoStats, WriteUp
from longbox.events.message import Message, Wording, say

ENOUGH_STATS = 4  # no two games share four
LONGEST_LINE, LONGEST_NAME = 300, 6  # letters; words
_MARKUP = re.compile(
    r"\[/?(?:[biu*]|(?:list|quote|code|size|color)(?:=[^][]{0,40})?)\]|\*\*|__|`|\x1b\[[0-9;]*+m|\x00", re.IGNORECASE
)
_BULLET = re.compile(r"^(?:[-*+\u2022\u00b7>#]++ ?|[0-9]{1,2}[.)] )++")
_WORD = re.compile(r"(?<![\w'])[^\W\d_]++")
_EDGES = " :=.,;/|\u2013\u2014"
_BRACKET = re.compile(r"\([^()]*+\)")
_GAP = re.compile(r"[.,;]? ")
_DESCRIBED = re.compile(r"(.{3,120}?)(?:\. | [-\u2013\u2014] |, (?=[a-z]))(.+)")


class _Line(NamedTuple):
    number: int
    text: str
    bulleted: bool
    figures: dict[str, str]  # if it is nothing but labels and their values
    has_remarks: bool = False


def read_stat_blocks(system: str, text: str, title: Wording, rules: Rules) -> list[WriteUp]:
    reader = _Reader(system, rules)
    typed = re.split(r"\r\n?|\n", limits.text(text, title, limits.PASTE_LENGTH))
    lines = [reader.line(number, each) for number, each in enumerate(typed, 1)]
    stats, game_title = reader.stats, reader.game.title
    if len({key for line in lines for key in line.figures} & set(stats)) < min(ENOUGH_STATS, len(stats) or 1):
        raise NoStats("sheets.no-stats", title=title, game=game_title, stats=tuple(each.title() for each in stats))
    starts, seen, last = [0], set[str](), 0
    for place, line in enumerate(lines):
        if own := line.figures.keys() & stats:
            if own & seen:  # a stat that comes again begins the next character
                starts.append(reader.start(lines, last, place))
                seen.clear()
            seen, last = seen | own, place
    limits.number(len(starts), say("sheets.character-count"), 1, limits.COPIES)
    return [_Block(reader).read(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


class _Reader:
    def __init__(self, system: str, rules: Rules) -> None:
        self.system, self.game, self.rules = system, game(system), rules
        self.form = self.game.sheets.SheetForm or Heading
        self.keys, self.stats = keys_of(self.form), first_keys(self.game, MOST_STATS)
        self.fault, self.power = cache(self._fault), cache(self._power)

    def _fault(self, key: str, value: str) -> Message | None:
        return fault_in(self.game, self.rules, key, [value] if is_list(self.form, key) else value)

    def _power(self, text: str) -> Any:
        """The power with its rank, if the game accepts it. A description that follows is left off."""
        described = _DESCRIBED.fullmatch(text)
        return accepted_power(self.game, self.rules, text.rstrip(".")) or (
            described and accepted_power(self.game, self.rules, described[1])
        )

    def line(self, number: int, typed: str) -> _Line:
        text = " ".join(_MARKUP.sub("", unicodedata.normalize("NFKC", typed)).split())
        bare = _BULLET.sub("", text).strip("| ")
        return _Line(number, bare, bare != text, *self._figures(bare if len(bare) <= LONGEST_LINE else ""))

    def label(self, text: str) -> tuple[str, str]:
        """The key that a line begins with, before a colon or alone, and the rest of the line."""
        label, _, rest = text.partition(":")
        return self.keys.get(squash(label[: limits.NAME_LENGTH]), ""), rest.strip()

    def start(self, lines: Sequence[_Line], earlier: int, place: int) -> int:
        """Where the character with the stats at `place` begins: at their name, or else at the stats."""
        for at in range(place - 1, earlier, -1):
            key, _ = self.label(lines[at].text)
            if key == "name" or (not key and _is_name(lines[at].text) and not lines[at - 1].text.endswith(":")):
                return at
            if is_list(self.form, key):
                break
        return place

    def _figures(self, text: str) -> tuple[dict[str, str], bool]:
        """Such as "Brawn 3, Agility: 4" or "F Rm (30)", and whether the line also has remarks on them.

        Words that the game would refuse as a value are prose.
        """
        outside = _BRACKET.sub(lambda found: " " * len(found[0]), text)
        labels = [(found, key) for found in _WORD.finditer(outside) if (key := self._figure_key(found[0]))]
        if not labels or labels[0][0].start():
            return {}, False
        figures, has_remarks = dict[str, str](), False
        for (found, key), end in zip(labels, [*(each.start() for each, _ in labels[1:]), len(text)], strict=True):
            typed = text[found.end() : end]
            value = typed.strip(_EDGES).removeprefix("- ").removesuffix(" -")
            is_plain = typed[:1] == ":" or value.isdigit() or (len(figures) > 1 and value[:1].isdigit())
            is_meant = key in self.stats and len(found[0]) > 1 and is_plain
            if key in figures or not value:
                return {}, False
            if self.fault(key, value):
                if start := self._start_of(key, value, is_sure=is_meant or len(labels) > 1):
                    value, has_remarks = start, True
                elif not is_meant:
                    return {}, False
            figures[key] = value
        return figures, has_remarks

    def _start_of(self, key: str, text: str, *, is_sure: bool) -> str:
        """The value in "8 (lifts a bus)". Unless `is_sure`, it is not the start of a sentence, as "8 is a lot" is."""
        for gap in reversed(list(_GAP.finditer(text))[:LONGEST_NAME]):
            start, rest = text[: gap.start()], text[gap.end() :]
            is_apart = is_sure or rest[:1] == "(" or (start[-1:] in ")0123456789" and not rest[:1].islower())
            if is_apart and start and not re.match(r"\(?[0-9]", rest) and not self.fault(key, start):
                return start
        return ""

    def _figure_key(self, word: str) -> str:
        key = self.keys.get(word.lower(), "")
        return "" if key in keys_of(Heading).values() or is_list(self.form, key) else key


class _Block:
    def __init__(self, reader: _Reader) -> None:
        self._reader = reader
        self._lines: dict[Place, int] = {}
        self._write_up = WriteUp({"system": reader.system}, self._describe)
        self._written = self._write_up.written
        self._list = ""  # the key whose items are being listed

    def read(self, lines: Sequence[_Line]) -> WriteUp:
        self._lines[()] = next((line.number for line in lines if line.text), 1)
        above = lines[: next((at for at, line in enumerate(lines) if line.figures), 0)]
        is_labelled = any(self._reader.label(line.text)[0] == "name" for line in lines)
        names = [line for line in above if not self._reader.label(line.text)[0] and _is_name(line.text)]
        for before, line in pairwise([lines[0], *lines]):
            if names and line is names[0] and not is_labelled:
                self._put("name", line.text, line)
            elif any(each.isalnum() for each in line.text) and squash(line.text).rstrip(":") not in STATS_HEADINGS:
                self._read_line(line, after_gap=not before.text)
        return self._write_up

    def _read_line(self, line: _Line, *, after_gap: bool) -> None:
        reader = self._reader
        key, rest = reader.label(line.text)
        if is_list(reader.form, key):
            self._list = key
            self._items(rest, line)
        elif line.figures:
            self._list = ""
            for key, value in line.figures.items():
                self._put(key, value, line)
            if line.has_remarks:
                self._keep(line.text, line)
        elif key and rest and key not in ("notes", "system"):
            self._list = ""
            self._put(key, rest, line)
        elif self._list and not key and self._goes_on(line, after_gap=after_gap):
            self._items(line.text, line)
        else:
            self._list = ""
            self._keep(line.text, line, unread=any(each.isdigit() for each in line.text) and line.text[-1] not in ".!?")

    def _goes_on(self, line: _Line, *, after_gap: bool) -> bool:
        """Whether a line is more of the open list, and not a heading that sheets lack, such as Contacts."""
        is_ranked = self._list == "powers" and bool(self._reader.power(line.text))
        is_first = self._list not in self._written
        return line.bulleted or is_ranked or (":" not in line.text and (is_first or not after_gap))

    def _items(self, text: str, line: _Line) -> None:
        items = [each.rstrip(".") for each in split_list(text) if each.lower().strip(".") not in ("", "none")]
        if self._list == "powers" and items and not all(self._reader.power(each) for each in items[1:]):
            items = [text]  # its commas are those of a description
        for item in items:
            power = self._reader.power(item) if self._list == "powers" else None
            fault = None if power else self._reader.fault(self._list, item)
            if fault or not (
                power or (len(item.split()) <= LONGEST_NAME and ":" not in item) or self._list == "advantages"
            ):
                self._keep(item, line, why=fault or "")
                continue
            listed: list[Any] = self._written.setdefault(self._list, [])
            listed.append(power or item)
            limits.number(len(listed), say("forms.entry-count"), most=LONGEST_LIST)
            self._lines[self._list, len(listed)] = line.number
            if power and not accepted_power(self._reader.game, self._reader.rules, item.rstrip(".")):
                self._keep(item, line, unread=False)

    def _put(self, key: str, value: str, line: _Line) -> None:
        fault = None if key in (*self._reader.stats, "name") else self._reader.fault(key, value)
        if fault or key in self._written:
            self._keep(line.text, line, why=fault or "")
            return
        for each, text in (name_keys(value) if key == "name" else {key: value}).items():
            self._written.setdefault(each, text)
            self._lines[each,] = line.number

    def _keep(self, text: str, line: _Line, *, unread: bool = True, why: Wording = "") -> None:
        kept = self._write_up.kept
        kept.append(KeptText(say("sheets.line", line=line.number), text, unread, why))
        limits.number(len(kept), say("sheets.kept-count"), most=LONGEST_LIST)

    def _describe(self, place: Place) -> Wording:
        line = say("sheets.line", line=self._lines.get(tuple(place[:2]), self._lines[()]))
        return worded((line, *place[:1]))


def _is_name(text: str) -> bool:
    name = name_keys(text)["name"]
    is_short = 0 < len(name.split()) <= LONGEST_NAME and ":" not in name and name[-1] not in ".!?"
    return is_short and any(each.isalpha() for each in name) and not is_dateline(text)
