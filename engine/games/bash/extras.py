"""The stored fields that only BASH! has on a sheet, a power, a piece of gear or an effect (their `extra`)."""

from msgspec import field

from longbox.engine.mechanics.effects import WHILE_ON
from longbox.engine.toolkit import Extra, Feature, Gear, Sheet
from longbox.events.sheet import Record


class SheetExtra(Extra, frozen=True):
    setbacks: int = 0  # a Villain's own pool
    advances: int = 0  # character points bought with XP
    skill_slots: int = 0  # bought with XP
    grids: int = 0  # across, for a celestial body
    traits: tuple[str, ...] = ()  # rulebook keys
    nature: tuple[str, ...] = ()
    beyond: tuple[str, ...] = ()  # the stats that are past measuring
    written: dict[str, int] = {}  # stats, "hits" and "size" as given, where a trait has changed them
    cosmic: bool = False


class Imposed(Extra, frozen=True):
    """An effect that ends when this optional rule is switched off."""

    rule: str = field(default="", name=WHILE_ON)


class Preset(Record, frozen=True):
    """A named way to share out a power's levels."""

    name: str
    hit: int = 0
    damage: int | None = None  # only for a power with two effects
    range: str = ""
    area: str = ""
    type: str = ""
    stat: str = ""
    squares: int = 0


class PowerExtra(Extra, frozen=True):
    kind: str = ""  # what a home-made power is, when it has a name of its own
    stat: str = ""
    squares: int = 0  # a printed range, in place of the one worked out
    when: str = ""
    gadget: str = ""  # the item, when several powers share one
    waiver: bool = False
    styles: tuple[str, ...] = ()  # rulebook keys
    presets: tuple[Preset, ...] = ()
    forms: tuple[Sheet, ...] = ()  # its creatures or shapes
    cost: int | None = None  # given, in place of the one worked out
    ignores: tuple[str, ...] = ()  # qualities and modifiers that do not apply
    unpaid: tuple[str, ...] = ()  # limitations that save no points


class GearEnhancement(Feature, frozen=True, omit_defaults=False):
    """Stored with all of its fields."""


class GearExtra(Extra, frozen=True):
    """A figure that is given replaces the weapon's own."""

    damage: int | None = None
    range: int | None = None
    reach: int | None = None
    ammo: int | None = None
    area: str = ""
    type: str = ""
    energy: bool = False
    enhancements: tuple[GearEnhancement, ...] = ()


class HeldGear(Extra, frozen=True):
    """On an effect: equipment that was taken or made, and is held while the effect lasts."""

    gear: Gear | None = None
