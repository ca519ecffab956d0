"""The stored fields that only Men & Supermen has on a sheet, a power or a piece of gear (their `extra`)."""

from longbox.engine.toolkit import Extra


class SheetExtra(Extra, frozen=True):
    """A figure is None when the sheet does not give it."""

    dp: int | None = None
    skin_temper: int | None = None
    maturity: int | None = None  # in years
    fate_points: int | None = None
    experience: int | None = None
    mutation: int | None = None  # a percentage
    recognition: int | None = None  # a percentage
    robot: bool = False
    wizard: bool = False
    psychic: bool = False
    knowledge: dict[str, int] = {}


class PowerExtra(Extra, frozen=True):
    arrives: str = ""  # "growing", "maturity" or an age in years; empty for birth
    physical: bool = True
    item: bool = False


class GearExtra(Extra, frozen=True):
    damage: int = 0
    protection: int = 0
