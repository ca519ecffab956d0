"""Cleaning pasted text of markup and bullets, and splitting it into words, figures, marks and brackets.

Every pattern here matches a bounded length or never backtracks, so the time taken grows only with the text.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from msgspec import Struct

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.sheets.pastes.patterns import COST, kinds_of_token

LONGEST_BRACKET = 600
DEEPEST = 4
_FIGURE_WORDS = "attack|damage"
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u00b7\u2023\u2043\u25aa\u25cf\u25e6\uf0b7", "\u2022")
    | dict.fromkeys("\x00\u00ad\u200b\ufeff", "")
    | {"\u2014": " - ", "\u00d7": "x", "{": "[", "}": "]"}
)
_MARKUP = re.compile(
    r"\[/?(?:[biu]|(?:list|quote|code|center|size|color|font|spoiler)(?:=[^][]{0,40})?)\]|\*\*|`++|\x1b\[[0-9;]*+m",
    re.IGNORECASE,
)
_LINE_START = re.compile(r"^(?:> ?|#++ )++")
_BULLET = re.compile(r"^(?:[-*+] |\[\*\] ?|[0-9]{1,2}[.)] )")
_BRACKET = re.compile(r"[][()\u2022]")
_ENDS_UNCLOSED = re.compile(rf"[\n\u2022]|[])](?! ?[,;])|(?<![0-9]){COST}", re.IGNORECASE)


class Token(Struct):
    kind: str  # a key of `kinds_of_token`, or "group" for a bracket
    text: str
    line: int
    spaced: bool  # a space comes before it
    inside: list["Token"] = []

    @property
    def numbers(self) -> list[int]:
        return [int(each) for each in re.findall(r"(?:(?<!\w)-)?[0-9]{1,6}", self.text)]

    @property
    def number(self) -> int:
        return self.numbers[0]

    @property
    def is_cost(self) -> bool:
        """Bare, or alone in brackets."""
        return self.kind == "cost" or [each.kind for each in self.inside] == ["cost"]

    def is_mark(self, marks: str) -> bool:
        return self.kind == "mark" and self.text in marks


def text_of(tokens: Sequence[Token]) -> str:
    text = "".join(" " * each.spaced + each.text for each in tokens)
    return " ".join(text.split())


def split_at(tokens: Sequence[Token], marks: str) -> list[list[Token]]:
    """The runs between these marks, leaving out empty ones."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.is_mark(marks):
            runs.append([])
        else:
            runs[-1].append(token)
    return [run for run in runs if run]


def trimmed(tokens: Sequence[Token], marks: str = ",;:.-\n\u2022/|") -> list[Token]:
    kept = [place for place, token in enumerate(tokens) if not token.is_mark(marks)]
    return list(tokens[kept[0] : kept[-1] + 1]) if kept else []


def tokens_of(text: str) -> list[Token]:
    lines = "\n".join(map(_tidy, re.split(r"\r\n?|\n", text)))
    return list(_Lexer(lines).tokens(0, len(lines), 0))


def _tidy(line: str) -> str:
    line = unicodedata.normalize("NFKC", line).translate(_PLAIN)
    line = " ".join(_MARKUP.sub("", line).split())
    return _BULLET.sub("\u2022 ", _LINE_START.sub("", line))


@cache
def _patterns(after_word: bool) -> list[re.Pattern[str]]:
    """To be tried in turn. The runs of kinds that are alike after a word are compiled once, since that is slow."""
    kinds, others = kinds_of_token(after_word=after_word), kinds_of_token(after_word=not after_word)
    runs = groupby(kinds, lambda kind: kinds[kind] == others.get(kind))
    either = ("|".join(f"(?P<{kind}>{kinds[kind]})" for kind in run) for _, run in runs)
    return [_second_words(), *(re.compile(each, re.I | re.M) for each in either)]


def _with_names_unwrapped(text: str) -> str:
    """A narrow column may have broken a name in two."""
    if "\n" not in text:
        return text
    flat, names = text.replace("\n", " "), RULEBOOK.names("power", "advantage", "disadvantage")
    present = (words for name in names if len(words := name.split()) > 1 and " ".join(words) in flat)
    either = "|".join(r"\b" + r"[ \n]".join(map(re.escape, words)) for words in present)
    return re.sub(either, lambda found: found[0].replace("\n", " "), text) if either else text


@cache
def _second_words() -> re.Pattern[str]:
    """Later words of names, such as the Damage of Continual Damage, which must not be read as starting a figure."""
    pairs = (name.split() for name in RULEBOOK.names("power") if re.fullmatch(rf"\S+ (?i:{_FIGURE_WORDS})\S*", name))
    endings = "|".join(rf"(?<={re.escape(first)} ){re.escape(second)}" for first, second in pairs)
    return re.compile(rf"(?={_FIGURE_WORDS})(?P<word>{endings})\b", re.IGNORECASE)


class _Lexer:
    def __init__(self, text: str) -> None:
        self._breaks = [found.end() for found in re.finditer("\n", text)]
        self._text = _with_names_unwrapped(text)
        self._closings = self._matched()

    def tokens(self, place: int, end: int, depth: int) -> Iterator[Token]:
        text, after_word, spaced = self._text, False, False
        while place < end:
            if text[place] == " " or (depth and text[place] == "\n"):
                place, spaced = place + 1, True
                continue
            line = bisect_right(self._breaks, place) + 1
            if text[place] in "([" and depth < DEEPEST:
                last, stop = self._extent(place, end)
                token = Token("group", text[place:stop], line, spaced, list(self.tokens(place + 1, last, depth + 1)))
            else:
                found = next(filter(None, (each.match(text, place, end) for each in _patterns(after_word))))
                assert found.lastgroup  # any one character is a mark
                token, stop = Token(found.lastgroup, found[0], line, spaced), found.end()
            yield token
            place, spaced, after_word = stop, False, token.kind == "word"

    def _matched(self) -> dict[int, int]:
        """Where each bracket closes. None stays open across a bullet."""
        closings: dict[int, int] = {}
        opened: list[int] = []
        for found in _BRACKET.finditer(self._text):
            if found[0] in "([":
                opened.append(found.start())
            elif found[0] == "\u2022":
                opened.clear()
            elif opened and found.start() - (start := opened.pop()) <= LONGEST_BRACKET:
                closings[start] = found.start()
        return closings

    def _extent(self, start: int, end: int) -> tuple[int, int]:
        """Where a bracket's contents end, and where the bracket ends. An unclosed one ends at a newline or cost."""
        if self._closings.get(start, end) < end:
            return self._closings[start], self._closings[start] + 1
        end = min(end, start + LONGEST_BRACKET)
        if found := _ENDS_UNCLOSED.search(self._text, start, end):
            end = found.end() if found[0] in ")]" else found.start()
        return end, end
