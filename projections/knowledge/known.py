"""`Knowledge`: the record of what the players know of each character and hidden effect, and whose sheet is open.

A value is never changed, so many actions can share one.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from longbox.events.sheet import HERO_ROLES, THINGS, Feature, Record, Sheet


class Known(Record, frozen=True):
    """What is known of one character, beyond what anyone can see."""

    owner: str = ""
    parts: tuple[str, ...] = ()  # the parts of their sheet that were revealed
    powers: tuple[str, ...] = ()  # the names of the powers that were revealed
    weaknesses: tuple[Feature, ...] = ()  # as they were when revealed
    seen: tuple[str, ...] = ()  # the names of the powers that were used in the open
    stats: dict[str, int] = {}  # as open rolls showed them


class Veil(Record, frozen=True):
    """Why an effect, and whatever it causes, is not shown as it is."""

    names: tuple[str, ...]  # normalized: its key, its name and the names of what it grants
    whole: bool = True  # if not, the effect can be seen and only its origin is hidden
    active: bool = False  # a game's own procedures may act on it, and they leave no key to say so
    word: str = ""  # its name, if it is no more than a word that the Narrator typed


class Knowledge(Struct, frozen=True):
    characters: dict[str, Known] = {}  # all who are present
    secret: dict[str, None] = {}  # the ids of the secret ones, as an ordered set
    veils: dict[str, dict[str, Veil]] = {}  # by holder and effect key
    tables: dict[str, dict[str, Any]] = {}  # the replacements that were made in the open
    pools: tuple[str, ...] = ()  # those that were added to or taken from in the open
    unseen_page: int = 0  # a page in which only secret characters have had panels so far
    # These two follow from the state and the rest, so a snapshot leaves them out.
    sheets: dict[str, Sheet] = {}
    unseen: dict[str, frozenset[str]] = {}  # of each closed character: powers and stats that play could still show

    def is_open(self, who: str) -> bool:
        """Whether the table may read their sheet: a revealed one, or that of a Hero, an ally or what either has."""
        known = self.characters.get(who)
        if known is None or who in self.secret:
            return False
        sheet, owner = self.sheets[who], self.sheets.get(known.owner)
        if is_friend(sheet) or "sheet" in known.parts or (owner and is_friend(owner)):
            return True
        return sheet.role in THINGS and any(
            is_hero(each) and other not in self.secret and _lists(each, sheet) for other, each in self.sheets.items()
        )


BY_ID = ("characters", "secret", "veils", "sheets", "unseen")  # the fields that forget whoever leaves


def is_hero(sheet: Sheet) -> bool:
    return sheet.role in HERO_ROLES


def is_friend(sheet: Sheet) -> bool:
    return is_hero(sheet) or sheet.side == "hero"


def _lists(owner: Sheet, thing: Sheet) -> bool:
    """As equipment, or in an advantage such as "Headquarters: The Tower"."""
    claimed = (name.strip() for each in owner.advantages for name in each.detail.split(","))
    return normalized(thing.name) in map(normalized, (*claimed, *(gear.name for gear in owner.equipment)))


def unseen_in(sheet: Sheet, known: Known) -> frozenset[str]:
    names = () if is_hero(sheet) else (*(power.name for power in sheet.powers), *sheet.stats)
    return frozenset(names).difference(known.seen, known.stats)


def with_sheets(stored: Knowledge, sheets: Mapping[str, Sheet]) -> Knowledge:
    unseen = {who: names for who, known in stored.characters.items() if (names := unseen_in(sheets[who], known))}
    return replace(stored, sheets=dict(sheets), unseen=unseen)


def without_sheets(known: Knowledge) -> Knowledge:
    return replace(known, sheets={}, unseen={})


def normalized(name: str) -> str:
    """A rule's key and its name come out the same."""
    return name.casefold().replace("-", " ").replace("_", " ")


def names_on(sheet: Sheet) -> set[str]:
    """Normalized: everything on a sheet that a rule could give as a source."""
    traits = (*sheet.powers, *sheet.advantages, *sheet.disadvantages, *sheet.weaknesses, *sheet.equipment)
    modifiers = (each for power in sheet.powers for each in (*power.limitations, *power.enhancements))
    names = [name for trait in (*traits, *modifiers) for name in (trait.name, trait.rule)]
    return {normalized(name) for name in (*names, *sheet.stats, *(skill.name for skill in sheet.skills)) if name}
