"""Splitting a pasted character's text into sections at headings such as Powers and Skills."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from longbox.engine.games.bash.sheets.pastes.patterns import SECTIONS
from longbox.engine.games.bash.sheets.pastes.tokens import Token


class Section(NamedTuple):
    kind: str
    heading: Token | None
    tokens: list[Token]


def section_kind(heading: Token) -> str:
    return next(kind for kind, each in SECTIONS.items() if re.match(rf"(?:{each})(?![a-z])", heading.text, re.I))


def sections_in(tokens: Sequence[Token]) -> list[Section]:
    """Whatever has no heading is taken for powers. A footnote is prose."""
    sections = [Section("powers", None, [])]
    for place, token in enumerate(tokens):
        following = tokens[place + 1] if place + 1 < len(tokens) else token
        if token.kind == "section":
            sections.append(Section(section_kind(token), token, []))
        elif token.kind == "rule":
            sections.append(Section("powers", None, []))
        elif token.is_mark("*") and token.spaced and following.kind == "word" and not following.spaced:
            sections.append(Section("prose", token, []))
        else:
            sections[-1].tokens.append(token)
    return sections
