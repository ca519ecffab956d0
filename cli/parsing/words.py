"""Splitting a typed line into words (quotes, comments, a word processor's punctuation), and quoting a word."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from longbox.engine.verbs.parameters import Misuse
from longbox.events.refusal import Refusal

LINE_LENGTH = 50_000
# The patterns are compiled on first use, since the words of a process come split already.
_PIECE = r"""(?xs)
    (?P<space>\s+)
    | (?<!\S)(?=[^\s"'\u2018\u201c-\u201e]*\\\w|[A-Za-z]:\\)(?P<windows_path>[^\s"\#][^\s"]*)
    | (?P<bare>[^\s"'\\\u2018\u201c-\u201e]+)
    | (?P<apostrophe>(?<=\w)['\u2018])
    | \\(?P<escaped>[\s"'\\\#$&;*!()<>|])
    | (?P<backslash>\\)  # as in a Windows path
    | "(?P<double>(?:[^"\\]|\\.)*)"
    | '(?P<single>[^']*)'
    | \u2018(?P<curly_single>.*?)\u2019(?!\w)
    | ["\u201c-\u201e](?P<curly>[^"\u201c\u201d]*)["\u201c\u201d]
    | .(?P<unclosed>.*)
"""
_COMMENT = r"#(?!\d)"  # `#12` is an action or a pier
_DASH = r"\A[\u2013\u2014](?=[a-z])"  # what a word processor makes of two hyphens
_NEEDS_CARE = r"""["'\\#\u2013\u2014\u2018\u201c-\u201e]"""


class Word(NamedTuple):
    text: str
    start: int
    end: int
    closed: bool = True


def scan(line: str) -> list[Word]:
    """The words and their places, up to any comment. The last may have a quote still open."""
    words: list[Word] = []
    for piece in re.finditer(_PIECE, line):
        kind = piece.lastgroup or ""
        text, begins = piece[kind], not words or words[-1].end < piece.start()
        if kind == "space":
            continue
        if kind == "bare" and begins:
            if re.match(_COMMENT, text) or (not words and text.startswith("#")):
                break
            text = re.sub(_DASH, "--", text)
        elif kind == "double" and "\\" not in re.sub(r'\\["\\]', "", text):  # a lone backslash shows a Windows path
            text = re.sub(r'\\(["\\])', r"\1", text)
        before = Word("", piece.start(), 0) if begins else words.pop()
        words.append(Word(before.text + text, before.start, piece.end(), kind != "unclosed"))
    return words


def split_line(line: str) -> list[str]:
    """A leading `$` or `longbox`, as in a line copied from the manual, is left off."""
    return unprefixed(typed_words(line))


def split_unfinished(line: str) -> tuple[list[str], Word]:
    """For completion: the words that are whole, and the one being typed, which may still be empty."""
    words = scan(line)
    begun = words.pop() if words and words[-1].end == len(line) else Word("", len(line), len(line))
    return unprefixed([word.text for word in words]), begun


def completed(value: str) -> str:
    """A suggestion as it goes into a line. A space follows, unless the word has more to come."""
    return quote(value) + " " * (not value.endswith(("=", "/")))


def typed_words(line: str) -> list[str]:
    if len(line) > LINE_LENGTH:
        raise Refusal(f"The line is longer than the limit of {LINE_LENGTH:,} characters.")
    # Joining two files leaves a byte-order mark in the middle, and web pages hand over no-break spaces.
    line = line.lstrip("\ufeff").replace("\u00a0", " ")
    if not re.search(_NEEDS_CARE, line):
        return line.split()
    words = scan(line)
    if words and not words[-1].closed:
        raise Misuse("A quote is not closed.", 'Close it, or put the whole text in "double quotes".')
    return [word.text for word in words]


def unprefixed(words: list[str]) -> list[str]:
    for prefix in ("$", "longbox"):
        if words and words[0].lower() == prefix:
            words = words[1:]
    return words


def quote(word: str) -> str:
    """So that `split_line` reads it back."""
    if word and not re.search(_NEEDS_CARE, word) and word.split() == [word]:
        return word
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def split_shared(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """`-c FILE` and `--json` may stand before the command or its subcommand. Return the rest, and then those."""
    rest, shared = list(words), list[str]()
    for place in (0, 1):
        while place < len(rest) and (size := _shared_size(rest[place])):
            if place + size > len(rest):
                raise Misuse(f"{rest[place]} needs a file after it.", "Write it like -c harbor.longbox.")
            shared += rest[place : place + size]
            del rest[place : place + size]
    return rest, shared


def campaign_named(words: Sequence[str]) -> str:
    """The value of -c, for help and completion, whose words may make no command."""
    named = ""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word != "--json" and (size := _shared_size(word)):
            named = following if size == 2 else re.sub(r"\A(--campaign=|-c)", "", word)
    return named


def _shared_size(word: str) -> int:
    if word in ("-c", "--campaign"):
        return 2
    return int(word == "--json" or word.startswith(("--campaign=", "-c")))
