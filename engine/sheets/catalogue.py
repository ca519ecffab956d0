"""Finding a ready-made character in a game's catalogue by its name, plural or some words."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
import tomli
from msgspec.structs import replace

from longbox.engine.core.games import every_game, game
from longbox.engine.core.names import matching, pick, pick_by_word, squash
from longbox.events.message import Wording, say
from longbox.events.sheet import Record

_PLURALS = (("s$", ""), ("es$", ""), ("men$", "man"), ("ves$", "f"), ("ies$", "y"))


class OpenChoice(Record, frozen=True):
    """Something that the book leaves to the player."""

    made: str  # the default, as a sentence without its full stop
    change: str  # an example for `edit`


class ReadyMade(Record, frozen=True):
    name: str
    kind: str  # "archetype", "minion" or "villain"
    summary: str
    sheet: dict[str, Any]  # in written form; its name and role follow from the entry's unless given
    category: str = ""
    aliases: tuple[str, ...] = ()
    variants: tuple[dict[str, Any], ...] = ()  # each has a name of its own, and any keys of the sheet that differ
    choices: tuple[OpenChoice, ...] = ()
    misprint: str = ""  # where the book's own figures do not follow from its rules
    reading: str = ""  # where a sheet cannot say just what the book does
    tip: str = ""  # what the Narrator needs to know to play them
    example_skill: str = ""  # to suggest, if its sheet has no skills and should have

    def called(self, spelling: str) -> "ReadyMade":
        """The variant of that name, or else itself."""
        for variant in self.variants:
            if variant["name"] == spelling:
                return replace(self, sheet=self.sheet | variant)
        return self

    def written(self, role: str = "") -> dict[str, Any]:
        """Its sheet in written form. A minion given another role loses a minion's Hits."""
        usual = self.kind if self.kind in ("minion", "villain") else "hero"
        sheet = {"name": self.name, "role": usual} | self.sheet
        if usual == "minion" and not usual.startswith(squash(role)):
            sheet.pop("hits", None)
        return sheet | {"role": role} if role else sheet

    def notices(self, name: str) -> Iterator[Wording]:
        """What to tell someone who has just added it under this name."""
        if self.tip:
            yield self.tip
        for choice in self.choices:
            yield say("sheets.choice-made", made=choice.made, name=name, change=choice.change)
        if self.example_skill and not self.sheet.get("skills"):
            yield say("sheets.no-skills", name=name, skill=self.example_skill)


def catalogue_in(path: Path, system: str) -> dict[str, ReadyMade]:
    """The entries of a catalogue that is small enough to read whole, by name."""
    entries = msgspec.convert(tomli.loads(path.read_text(encoding="utf-8")), dict[str, ReadyMade])
    return {each.name: replace(each, sheet={"system": system} | each.sheet) for each in entries.values()}


def find(system: str, text: str) -> ReadyMade:
    """Find an entry by its name, plural, beginning or some words. Other games are tried when this one has none."""
    for each in every_game(system):
        catalogue = each.catalogue.entries()
        if matching(spelling := _known_as(text, catalogue), catalogue):
            return pick(spelling, catalogue, say("sheets.catalogue-entry"))
    hint = say("sheets.catalogue-lists")
    return pick_by_word(text, game(system).catalogue.entries(), say("sheets.catalogue-entry"), hint)


def readings(text: str) -> list[str]:
    """The squashed names that the text may mean: as typed, then without an article, then without each plural ending."""
    bare = squash(re.sub(r"(?i)^\s*(the|an?) ", "", text))
    return [squash(text), bare, *(re.sub(plural, singular, bare) for plural, singular in _PLURALS)]


def _known_as(text: str, catalogue: Mapping[str, ReadyMade]) -> str:
    """The reading that is a name, or else the beginning of one, or else the text itself."""
    forms, names = readings(text), list(map(squash, catalogue))
    whole = (form for form in forms if form in names)
    begun = (form for form in forms if form and any(name.startswith(form) for name in names))
    chosen = next(chain(whole, begun), forms[0])
    return text if chosen == forms[0] else chosen
