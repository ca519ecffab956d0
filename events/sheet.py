"""The stored types for a character: `Sheet`, `Power`, `Skill`, `Gear`, `Feature`, `Effect` and `Extra`.

One shape serves all four games.
"""

from datetime import date, datetime
from functools import cache
from typing import Any, Literal, Protocol, Self

import msgspec
from msgspec import Struct

HERO_ROLES = ("hero", "anti-hero")
FOE_ROLES = ("villain", "minion")
THINGS = ("vehicle", "base")  # roles. In a players' view each is also the id of an unknown thing of its kind.
AWAY = "away"  # the effect on someone who is off stage, and so joins no fight unless named

Span = Literal["panel", "page", "scene", "day", "session", "arc", "ever"]
Until = Literal["", "time"] | Span


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A stored value. Defaults are left out of the log, so changing one changes the file format."""


class _HasExtra(Protocol):
    @property
    def extra(self) -> dict[str, Any]: ...


class Extra(Struct, frozen=True, omit_defaults=True):
    """The typed form of some keys in an `extra`. Kinds that share an `extra` ignore each other's keys."""

    @classmethod
    def of(cls, holder: _HasExtra) -> Self:
        return msgspec.convert(holder.extra, cls) if holder.extra else cls._blank()

    @classmethod
    @cache
    def _blank(cls) -> Self:
        return msgspec.convert({}, cls)

    def stored(self) -> dict[str, Any]:
        """Exactly as it will be read back from the log, so that a live state equals a replayed one."""
        return msgspec.json.decode(msgspec.json.encode(self))


class Feature(Record, frozen=True):
    """An advantage, disadvantage, weakness, limitation or enhancement."""

    rule: str  # its key in the rulebook; empty when home-made
    name: str
    detail: str = ""  # what it is about: the "cold" of a weakness to cold
    level: int = 0

    @property
    def written(self) -> str:
        return f"{self.name}: {self.detail}" if self.detail else self.name


class Skill(Record, frozen=True):
    name: str
    bonus: int = 0
    specialties: tuple[str, ...] = ()


class Power(Record, frozen=True):
    rule: str  # its key in the rulebook; empty when home-made
    name: str
    level: int = 0  # a rank, in the games that have ranks
    cost: int = 0
    hit: int = 0
    damage: int = 0
    range: str = ""
    area: str = ""
    type: str = ""
    to: tuple[str, ...] = ()
    limitations: tuple[Feature, ...] = ()
    enhancements: tuple[Feature, ...] = ()
    extra: dict[str, Any] = {}  # choices that only this power has


class Gear(Record, frozen=True):
    rule: str  # its key in the rulebook; empty when it has no figures there
    name: str
    extra: dict[str, Any] = {}


class Sheet(Record, frozen=True):
    name: str
    system: str
    role: str
    stats: dict[str, int]  # mature values
    hits: int
    cost: int = 0
    side: str = ""  # "hero" for a minion who fights for the heroes
    born: date | None = None
    rolls: str = ""  # "own" when the player throws real dice
    skills: tuple[Skill, ...] = ()
    powers: tuple[Power, ...] = ()
    advantages: tuple[Feature, ...] = ()
    disadvantages: tuple[Feature, ...] = ()
    weaknesses: tuple[Feature, ...] = ()
    equipment: tuple[Gear, ...] = ()
    notes: str = ""
    extra: dict[str, Any] = {}  # what only this game's sheets have
    player: str = ""
    real_name: str = ""
    mental_malfunction: str = ""  # what drives them
    prefers: str = ""  # the power or weapon that they use whenever it helps, in a simulated fight

    @property
    def is_with_the_heroes(self) -> bool:
        return self.role in HERO_ROLES or self.side == "hero"


class Effect(Record, frozen=True):
    """Something that holds for a while on a character, or on the whole scene."""

    name: str  # a rulebook key, or the Narrator's own word
    detail: str = ""
    level: int = 0
    source: str = ""  # the id of whoever caused it
    until: Until = ""  # empty for until it is ended
    page: int = 0  # with "page": it ends on this page,
    panel: str = ""  # as this character's panel begins, or else with the page
    ends: datetime | None = None  # with "time"
    quiet: bool = False  # bookkeeping, not a condition to list
    grants: tuple[Power, ...] = ()
    extra: dict[str, Any] = {}
    secret: bool = False  # begun by a secret action
    second: int = 0  # of the minute at which it `ends`

    @property
    def key(self) -> str:
        """A character holds one effect for each key."""
        return f"{self.name}:{self.detail}" if self.detail else self.name
