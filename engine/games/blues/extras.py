"""The stored fields that only Bulletproof Blues has on a sheet, a power or a piece of gear (their `extra`)."""

from typing import Any

from longbox.engine.toolkit import Extra


class Bulk(Extra, frozen=True):
    """Of a character or of an alternate form."""

    weight: int | None = None  # in pounds
    mass: int | None = None  # the weight's rank


class SheetExtra(Bulk, frozen=True):
    endurance: int | None = None  # given, in place of the house formula
    archetype: str = ""
    expertise: tuple[str, ...] = ()  # in anything but a power


class PowerExtra(Extra, frozen=True):
    expertise: bool = False
    attribute: str = ""  # what it rolls to hit, where there is a choice
    forms: tuple[dict[str, Any], ...] | None = None  # each a written `BodyForm`; None if it is not that kind of power


class GearExtra(Extra, frozen=True):
    damage: int = 0
    ranged: bool = False
    protection: int = 0
