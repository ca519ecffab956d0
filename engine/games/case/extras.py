"""The stored fields that only CASE has on a sheet or a power (their `extra`)."""

from longbox.engine.toolkit import Extra


class SheetExtra(Extra, frozen=True):
    health: int | None = None  # given, in place of the one worked out
    karma: int | None = None  # likewise
    height: str = ""


class PowerExtra(Extra, frozen=True):
    shifts: int = 0
    range: int | None = None  # in areas
    kind: str = ""  # of damage
    origin: str = ""
    height: str = ""
    item: bool = False
