"""Writing CSV files for a spreadsheet, with formulas and control codes made harmless."""

import csv
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

_FORMULA = re.compile("\\s*[=+\\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Listing(NamedTuple):
    columns: Mapping[str, type]
    rows: Iterable[Mapping[str, Any]]


def write_csv(path: Path, listing: Listing) -> int:
    """Returns how many rows. The byte order mark tells Excel that it is UTF-8."""
    count = 0
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(listing.columns)
        for row in listing.rows:
            writer.writerow([_cell(row[column]) for column in listing.columns])
            count += 1
    return count


def _cell(value: object) -> object:
    """Text that a spreadsheet would run gets a leading apostrophe, and control codes are spelt out."""
    if not isinstance(value, str):
        return int(value) if isinstance(value, bool) else value
    text = _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), value)
    return f"'{text}" if _FORMULA.match(text) else text
