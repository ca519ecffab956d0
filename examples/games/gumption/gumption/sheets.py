"""A character has Might and Wits, each from 0 to 4, and 4 Nerve more than their Might."""

from collections.abc import Mapping
from typing import Any

from attrs import define
from msgspec.structs import replace

from longbox.engine.forms.faults import Faults
from longbox.engine.forms.structure import fill, written
from longbox.engine.sheets.heading import Heading, blank_sheet, heading_of
from longbox.engine.sheets.values import check_range
from longbox.engine.toolkit import Sheet


@define
class SheetForm(Heading):
    might: int = 0
    wits: int = 0


def read(data: Mapping[str, Any], faults: Faults) -> Sheet:
    form = fill(SheetForm, data, faults)
    stats = {"might": form.might, "wits": form.wits}
    for stat, value in stats.items():
        check_range(faults, stat, value, 0, 4)
    return replace(blank_sheet(form, "gumption", faults), stats=stats, hits=4 + form.might)


def write(sheet: Sheet) -> dict[str, Any]:
    return written(SheetForm(**heading_of(sheet), might=sheet.stats["might"], wits=sheet.stats["wits"]))
