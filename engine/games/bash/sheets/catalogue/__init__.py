"""Finding a ready-made character or vehicle by name in this folder's TOML files.

Every TOML file in this folder holds entries, and each is parsed only when it is wanted.

Names are indexed from the text, because parsing every file to find one entry makes adding it 3% slower.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from longbox.engine.rulebook.entries import entry_texts, parsed_entry
from longbox.engine.sheets.catalogue import ReadyMade

_NAMING = re.compile(r"^(?:name|aliases) = (\[[^]]*\]|.*)", re.MULTILINE)  # an entry's own, and its variants'
_QUOTED = re.compile(r'"([^"]+)"')


class Catalogue(Mapping[str, ReadyMade]):
    """Entries by every spelling."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._parsed: dict[str, ReadyMade] = {}

    @cached_property
    def _texts(self) -> dict[str, tuple[Path, str]]:
        return entry_texts(self._folder)

    @cached_property
    def _keys(self) -> dict[str, str]:
        naming = {key: " ".join(_NAMING.findall(body)) for key, (_, body) in self._texts.items()}
        return {spelling: key for key, names in naming.items() for spelling in _QUOTED.findall(names)}

    def __getitem__(self, spelling: str) -> ReadyMade:
        key = self._keys[spelling]
        if key not in self._parsed:
            entry = parsed_entry(key, self._texts[key][1], ReadyMade)
            skill = "Athletics" if entry.kind == "archetype" else ""
            self._parsed[key] = replace(entry, sheet={"system": "bash"} | entry.sheet, example_skill=skill)
        return self._parsed[key].called(spelling)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


CATALOGUE = Catalogue(Path(__file__).parent)


def entries() -> Mapping[str, ReadyMade]:
    return CATALOGUE
