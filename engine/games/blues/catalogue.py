"""The ready-made characters that `add` can find, made from the rulebook's archetypes."""

from collections.abc import Mapping

from longbox.engine.games.blues import RULEBOOK
from longbox.engine.sheets.catalogue import ReadyMade


def entries() -> Mapping[str, ReadyMade]:
    sheets: dict[str, ReadyMade] = {}
    for _, entry in RULEBOOK.items("archetype"):
        name = entry.name.removeprefix("The ")
        sheet = {"name": name, "system": "blues", "archetype": name} | entry.values
        ready = ReadyMade(entry.name, entry.kind, entry.summary, sheet, example_skill="Athletics/agility")
        sheets[entry.name] = sheets[name] = ready
    return sheets
