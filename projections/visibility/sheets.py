"""Which keys of a sheet players may read, and the words for health that replace hidden Hits."""

from collections.abc import Callable, Collection
from typing import Any, Literal, cast

from msgspec import Struct

from longbox.events.message import Message, say
from longbox.events.sheet import Effect, Feature, Power, Sheet
from longbox.projections.knowledge.known import Knowledge, Veil

# "table" is anyone. The table reads a Hero's "sheet", and their own seat the rest. `reveal` opens any part of anyone's.
Part = Literal["table", "sheet", "notes", "identity"]
SHEET_KEYS: dict[str, Part] = {
    "name": "table",
    "system": "table",
    "role": "table",
    "side": "table",
    "hits": "table",
    "stats": "sheet",
    "cost": "sheet",
    "born": "sheet",
    "rolls": "sheet",
    "skills": "sheet",
    "powers": "sheet",
    "advantages": "sheet",
    "disadvantages": "sheet",
    "weaknesses": "sheet",
    "equipment": "sheet",
    "extra": "sheet",  # with every key that a game keeps there
    "player": "sheet",
    "mental_malfunction": "sheet",
    "prefers": "notes",
    "real_name": "identity",
    "notes": "notes",
}
HIDDEN_HITS = "hidden-hits"  # the optional rule that gives a word in place of a foe's Hits
UNTOLD: Any = None  # in place of a figure that the viewer does not know
# The least share of their Hits, in percent, that someone so described has left.
HEALTH = {100: say("health.unhurt"), 50: say("health.hurt"), 1: say("health.badly-hurt"), 0: say("health.down")}


class Access(Struct):
    """What one viewer may read, besides what the table knows."""

    seat: str  # the id of their Hero, or empty
    hides_hits: bool
    tells_identity: Callable[[str, str], bool]  # for a game and a trait's key: whether it says who someone really is
    is_rule: Callable[[str], bool]  # whether a game in play has a rule with this key
    is_games_pool: Callable[[str], bool]  # and a pool with this one
    _troubled: tuple[object, object, frozenset[str]] = None, None, frozenset()  # the last answer, and for what

    def is_inert(self, veil: Veil) -> bool:
        """A word of the Narrator's own does nothing, so only its beginning and its end could give it away."""
        return bool(veil.word) and not self.is_rule(veil.word)

    def troubled(self, known: Knowledge) -> frozenset[str]:
        """Those who are secret, or under a veiled effect that does something."""
        if self._troubled[0] is not known.secret or self._troubled[1] is not known.veils:
            veiled = (who for who, held in known.veils.items() if not all(map(self.is_inert, held.values())))
            self._troubled = known.secret, known.veils, frozenset([*known.secret, *veiled])
        return self._troubled[2]

    def parts(self, known: Knowledge, who: str) -> set[str]:
        if who == self.seat:
            return set(SHEET_KEYS.values())
        return {"table", *known.characters[who].parts, *(["sheet"] if known.is_open(who) else [])}

    def knows_pool(self, known: Knowledge, pool: str) -> bool:
        """The Narrator's name for a pool is secret until it is used in the open."""
        return pool in known.pools or self.is_games_pool(pool)

    def sees_hits(self, known: Knowledge, who: str) -> bool:
        return not self.hides_hits or known.is_open(who)

    def sheet(self, known: Knowledge, who: str, sheet: Sheet) -> Sheet:
        parts, character = self.parts(known, who), known.characters[who]
        values: dict[str, Any] = {"stats": {}}
        values |= {key: getattr(sheet, key) for key, part in SHEET_KEYS.items() if part in parts}
        if "sheet" not in parts and (character.powers or character.weaknesses):
            values["powers"] = tuple(power for power in sheet.powers if power.name in character.powers)
            values["weaknesses"] = tuple(each for each in sheet.weaknesses if each in character.weaknesses)

        def part_of(trait: Feature) -> Part:
            return "identity" if self.tells_identity(sheet.system, trait.rule) else "sheet"

        for key in ("advantages", "disadvantages") if "sheet" in parts or "identity" in parts else ():
            values[key] = tuple(each for each in getattr(sheet, key) if part_of(each) in parts)
        if "powers" in values:
            values["powers"] = tuple(_power(power, parts) for power in values["powers"])
        if not self.sees_hits(known, who):
            values["hits"] = UNTOLD
        return Sheet(**values)

    def betrays(self, known: Knowledge, who: str, effect: Effect) -> bool:
        """Whether an effect is about a weakness that is still closed, as a supply of what someone depends on is."""
        if not effect.detail or who not in known.characters or "sheet" in self.parts(known, who):
            return False
        closed = (each for each in known.sheets[who].weaknesses if each not in known.characters[who].weaknesses)
        return any(each.detail == effect.detail for each in closed)


def outward(sheet: Sheet) -> Sheet:
    """Who they are, with no figures."""
    return Sheet(sheet.name, sheet.system, sheet.role, {}, UNTOLD, side=sheet.side)


def health_of(hits: int, most: int) -> int:
    """The key in `HEALTH` for someone with these Hits."""
    return max(least for least in HEALTH if not least or (hits > 0 and (least == 1 or hits * 100 >= least * most)))


def health_word(hits: int, most: int) -> Message:
    return HEALTH[health_of(hits, most)]


def _power(power: Power, parts: Collection[str]) -> Power:
    """Its forms and creatures are sheets too."""
    if not power.extra:
        return power
    values = {name: getattr(power, name) for name in Power.__struct_fields__}
    return Power(**values | {"extra": _nested(power.extra, parts)})


def _nested(value: Any, parts: Collection[str]) -> Any:
    if isinstance(value, dict):
        items = cast(dict[str, Any], value).items()
        return {key: _nested(each, parts) for key, each in items if SHEET_KEYS.get(key, "table") in {*parts, "sheet"}}
    return [_nested(each, parts) for each in cast(list[Any], value)] if isinstance(value, list) else value
