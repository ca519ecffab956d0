"""Reading characters from a spreadsheet's CSV: finding the separator, the header and each column's sheet key."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from longbox.engine.core import limits
from longbox.engine.core.calendar import day_comes_first, year_first
from longbox.engine.core.games import every_game, game, system_named
from longbox.engine.core.names import nearest, squash
from longbox.engine.forms.faults import Faults, Rules, placed, worded
from longbox.engine.forms.keys import is_list, keys_of
from longbox.engine.forms.scalars import split_list, whole_number
from longbox.engine.sheets.heading import MOST_STATS, Heading, first_keys
from longbox.engine.sheets.ranked_powers import ranked_power
from longbox.engine.sheets.write_ups import STAT_BLOCK_CELLS, KeptText, WriteUp, shortened
from longbox.events.message import Message, Wording, say
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # rows
MOST_COLUMNS = 200
A_SLIP = 0.8
_OTHER_HEADINGS = {
    "count": ("copies", "number", "quantity", "qty", "how many"),
    "cost": ("points", "pts", "total points"),
    "secret": ("hidden",),
}
_FOOTERS = ("total", "totals", "total:", "grandtotal")
_NAME_IF_NO_OTHER = ("hero", "villain", "alias", "npc", "pc")
_NUMBERED = re.compile(r"(.*\D)#?[0-9]{1,2}")


def separator_of(text: str, system: str) -> str:
    """The separator under which the text has a header, or empty text if it is not a cast list."""
    keys = {separator: _header(text, separator, system)[1] for separator in SEPARATORS}
    best = max(keys, key=lambda separator: keys[separator])
    return best if keys[best] else ""


def read_cast_list(text: str, title: Wording, system: str, rules: Rules) -> tuple[list[WriteUp], list[Message]]:
    """The characters, and notices about the rows that are not characters."""
    if not (separator := separator_of(text, system)):
        raise Refusal("sheets.no-header", title=title, keys=",".join(("name", "role", *first_keys(game(system)))))
    rows, (top, _) = _whole_rows(text, separator, title), _header(text, separator, system)
    headings = rows.pop(top)
    limits.number(len(headings), say("sheets.column-count"), most=MOST_COLUMNS)
    _check_headings(headings, say("sheets.header", title=title, row=top))
    keys_in = cache(partial(_keys, headings))
    notices: list[Message] = []
    write_ups: list[WriteUp] = []
    for number, cells in rows.items():
        filled = [cell for cell in cells if cell]
        is_caption = len(filled) == 1 and len(headings) > 2
        if number < top or is_caption or cells[0].startswith("#") or squash(filled[0]) in _FOOTERS:
            if not filled[0].startswith("sep="):
                notices.append(say("sheets.row-left-out", number=number, text=shortened(" ".join(filled))))
        elif cells != headings:
            write_ups.append(_write_up(number, cells, headings, keys_in, system))
    if not write_ups:
        raise Refusal("sheets.no-rows", "", tuple(notices[:20]), title=title)
    limits.number(len(write_ups), say("sheets.character-count"), 1, limits.COPIES)
    cells = "".join(each.written.get(key, "") for each in write_ups for key in STAT_BLOCK_CELLS)
    limits.text(cells, say("sheets.all-cells", title=title), limits.PASTE_LENGTH)
    notices += _settle_dates(write_ups)
    for write_up in write_ups:
        _read_cells(write_up, system, rules)
    return write_ups, notices


@cache
def _known(system: str = "") -> dict[str, str]:
    """Every heading that means something in this game, or with none given in any game, with its key."""
    forms = [each.sheets.SheetForm or Heading for each in ([game(system)] if system else every_game())]
    known = {spelling: key for form in reversed(forms) for spelling, key in keys_of(form).items()}
    return known | {squash(other): key for key, others in _OTHER_HEADINGS.items() for other in (key, *others)}


def _keys(headings: Sequence[str], system: str = "") -> list[str]:
    """The sheet key of each column. It is empty for a column of the Narrator's own. "Power 2" gives `powers`."""
    known, spellings = _known(system), [squash(heading[: limits.NAME_LENGTH]).rstrip(":") for heading in headings]
    stems = [found[1].rstrip("#") if (found := _NUMBERED.fullmatch(each)) else "" for each in spellings]
    keys = [
        known.get(each) or (known[stem] if _is_list(known.get(stem, "")) else "")
        for each, stem in zip(spellings, stems, strict=True)
    ]
    if "name" not in keys and (others := [at for at, each in enumerate(spellings) if each in _NAME_IF_NO_OTHER]):
        keys[others[0]] = "name"
    return keys


@cache
def _is_list(key: str) -> bool:
    return bool(key) and any(is_list(each.sheets.SheetForm or Heading, key) for each in every_game())


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    for cells in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict):
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        yield cells


def _header(text: str, separator: str, system: str) -> tuple[int, int]:
    """The header's row number and how many keys it names, or zeros if there is no header."""
    try:
        for number, cells in enumerate(islice(_rows(text, separator, strict=False), HEADER_WITHIN), 1):
            # Every paste is looked over too, so the other games are loaded only for a row that has a name's column.
            if len(cells) > 1 and "name" in _keys(cells, system) and len(keys := set(_keys(cells)) - {""}) > 1:
                return number, len(keys)
    except csv.Error:
        pass
    return 0, 0


def _whole_rows(text: str, separator: str, title: Wording) -> dict[int, list[str]]:
    """The rows that are not empty, by their number in the spreadsheet."""
    rows: dict[int, list[str]] = {}
    number = 0
    try:
        for number, cells in enumerate(_rows(text, separator, strict=True), 1):
            if any(cell.strip("-=:_ ") for cell in cells):  # a row of dashes is only a rule
                rows[number] = cells
    except csv.Error as error:
        raise Refusal("sheets.bad-csv", title=title, row=number + 1, error=str(error)) from None
    return rows


def _check_headings(headings: list[str], place: Wording) -> None:
    keys, faults = _keys(headings), Faults()
    for heading, key in zip(headings, keys, strict=True):
        close = None if key else nearest(heading, {*_known().values(), *_OTHER_HEADINGS}, A_SLIP)
        with faults.at(shortened(heading)):
            if close and close not in keys:
                raise Refusal("forms.unknown-key", meant=close)
            if key and keys.count(key) > 1 and not _is_list(key):
                raise Refusal("sheets.column-twice", key=key)
            if key == "secret":
                raise Refusal("sheets.secret-column")
    faults.refuse_if_any(place)


def _write_up(
    number: int, cells: list[str], headings: list[str], keys_in: Callable[[str], list[str]], system: str
) -> WriteUp:
    """`keys_in` gives the columns' keys in a game. A column that only other games have goes to the notes."""
    row = say("sheets.row", number=number)
    write_up = WriteUp({}, lambda place: worded((row, *place)))
    if len(cells) > len(headings):
        write_up.faults.append(placed(row, say("sheets.extra-cells", cells=len(cells), headings=len(headings))))
    with suppress(Refusal):  # a fault in it is found again when the sheet is read
        system = system_named(dict(zip(keys_in(""), cells, strict=False)).get("system") or system)
    written = write_up.written
    for heading, key, elsewhere, cell in zip(headings, keys_in(system), keys_in(""), cells, strict=False):
        if cell.lower() in ("", "-", "n/a") or (_is_list(elsewhere) and cell.lower() == "none"):
            continue
        if not key and any(squash(heading) in first_keys(each, MOST_STATS) for each in every_game()):
            key = elsewhere  # another game's stat, so the row's `system` is likely wrong
        if key:
            written[key] = "\n".join(filter(None, (written.get(key), cell.replace("\r\n", "\n"))))
        else:
            write_up.kept.append(KeptText(row, f"{heading}: {cell}" if heading else cell, unread=bool(elsewhere)))
    return write_up


def _settle_dates(write_ups: list[WriteUp]) -> list[Message]:
    """Resolve ambiguous dates from the other rows: 17/05/2001 shows that 01/02/2003 has its day first."""
    dated = [each.written for each in write_ups if "born" in each.written]
    orders = {day_comes_first(written["born"]) for written in dated} - {None}
    if len(orders) != 1:
        return []
    day_first = bool(orders.pop())
    settled: list[str] = []
    for written in dated:
        if day_comes_first(written["born"]) is None and (clear := year_first(written["born"], day_first=day_first)):
            settled.append(written["born"])
            written["born"] = clear
    return [say("sheets.date-order", day_first=day_first, dates=tuple(settled))] if settled else []


def _read_cells(write_up: WriteUp, system: str, rules: Rules) -> None:
    """Parse the cells that hold more than a plain value: the count, the cost and the powers."""
    written, faults = write_up.written, Faults(write_up.describe)
    with suppress(Refusal):  # a fault in it is found again when the sheet is read
        if whole_number(written.get("count", 0)) == 1:  # one of a kind takes no number
            del written["count"]
    if "cost" in written:
        with faults.at("cost"):
            write_up.reviews.append(partial(_review_cost, write_up.describe(()), whole_number(written.pop("cost"))))
    with suppress(Refusal):  # a fault in it is found again when the sheet is read
        system = system_named(written.get("system", system))
    with faults.at("powers"):
        if game(system).has("pastes"):
            game(system).pastes.read_cells(write_up, rules)
        elif "powers" in written:
            written["powers"] = [ranked_power(game(system), rules, text) for text in split_list(written["powers"])]
    write_up.faults += faults.found


def _review_cost(row: Wording, printed: int, _: GameState, who: Character) -> Iterator[Message]:
    if printed != who.sheet.cost:
        yield placed(row, say("sheets.cost-differs", name=who.name, printed=printed, cost=who.sheet.cost))
