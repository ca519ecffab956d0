"""The lines that `encounter list` and `encounter show` print."""

from collections.abc import Iterator, Sequence
from typing import Any

from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.templates import words
from longbox.engine.narration.titles import foe_title, when


def encounter_list_lines(encounters: Sequence[dict[str, Any]]) -> Iterator[Line]:
    if not encounters:
        yield words("encounters.none")
    for each in encounters:
        foes = ", ".join(foe_title(foe["name"], foe["count"]) for foe in each["foes"])
        yield [Styled(each["name"], "strong"), f": {foes}" if foes else "", *_played(each)]


def encounter_lines(encounter: dict[str, Any]) -> Iterator[Line]:
    yield [Styled(encounter["name"], "strong"), *_played(encounter)]
    for foe in encounter["foes"]:
        title = foe_title(foe["name"], foe["count"])
        role, cost, square = foe["role"], foe["cost"], foe["square"]
        yield "  " + words("encounters.foe-line", who=title, role=role, cost=cost, square=square, left=foe["has_left"])
    if encounter["map"] or encounter["heroes_square"]:
        yield words("encounters.map-line", plan=encounter["map"], square=encounter["heroes_square"])
    if encounter["surprised"]:
        yield words("encounters.surprised-line", who=tuple(encounter["surprised"]))
    yield from encounter["notes"].splitlines()


def _played(encounter: dict[str, Any]) -> list[Styled]:
    played = encounter["played"]
    return [Styled("  " + words("encounters.played", when=when(played)), "aside")] if played else []
