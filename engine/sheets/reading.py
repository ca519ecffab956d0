"""The entry point for importing characters: detecting TOML, JSON, CSV or a paste, then checking and pricing each."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from longbox.engine.core import limits
from longbox.engine.core.games import DEFAULT_GAME, game, system_named, systems
from longbox.engine.core.names import squash
from longbox.engine.forms.faults import Faults, Rules, placed
from longbox.engine.forms.files import read_text
from longbox.engine.forms.keys import keys_of
from longbox.engine.forms.scalars import whole_number
from longbox.engine.mechanics import amounts
from longbox.engine.sheets import catalogue
from longbox.engine.sheets.documents import read_document, write_ups_in
from longbox.engine.sheets.heading import Heading
from longbox.engine.sheets.write_ups import KeptText, NoStats, WriteUp, seated
from longbox.events.message import Message, Wording, say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Sheet

Written = Mapping[str, Any]
PASTE, CAST_LIST = "paste", "CSV"
_SUFFIXES = {".toml": "TOML", ".json": "JSON", ".csv": CAST_LIST, ".tsv": CAST_LIST}
_FENCE = re.compile(r"^```\w*+[ \t]*+(?=\r?$)", re.MULTILINE)  # round text copied from a chat
_JSON = re.compile(r'\s*+(\[\s*+)?\{\s*+["}]')
_TOML = re.compile(r"""^[ \t]*+(\[\[[ \w.]++\]\]|"?\w++"? *+= *+["'\[])""", re.MULTILINE)


class Text(NamedTuple):
    """Text in any of the forms, as opposed to a file's name."""

    text: str
    title: Wording = say("forms.the-text")


Source = str | PathLike[str] | Text | Written | list[Written]


class Read(NamedTuple):
    """One character, checked and priced."""

    sheet: Sheet
    copies: int | None
    kept: Sequence[KeptText]
    messages: Sequence[Wording]

    @property
    def notices(self) -> list[str]:
        return list(map(str, self.messages))


class Reading(NamedTuple):
    """What was made of a source. `messages` are the notices about the source as a whole."""

    form: str
    characters: Sequence[Read]
    messages: Sequence[Wording]
    rules: Rules = {}  # those that it was read under
    count_dice: str = ""  # how many copies of each, when that is still to be rolled

    @property
    def notices(self) -> list[str]:
        return list(map(str, self.messages))

    @property
    def all_notices(self) -> list[str]:
        return list(map(str, self.all_messages))

    @property
    def all_messages(self) -> list[Wording]:
        messages = list(self.messages)
        for each in self.characters:
            messages += (say("sheets.kept", unread=kept.unread, quoted=kept.quoted) for kept in each.kept)
            messages += each.messages
        return messages


def read_characters(
    source: Source | None = None,
    *,
    entry: str = "",
    name: str = "",
    role: str = "",
    count: int | str | None = None,
    system: str = DEFAULT_GAME,
    scale: int = 0,
    rules: Rules | None = None,
) -> Reading:
    """Check and price everyone in a source, or refuse it with all its faults. No campaign is needed.

    `system` is the game of those who name none. With a `scale`, printed Hero Points are checked too.
    `rules` are the optional rules that are on.
    """
    if (source is None) == (not entry):
        raise Refusal("sheets.file-or-entry")
    rules = dict(rules or {})
    if source is None:
        title, form, write_ups, notices = entry, "sheet", [_ready_made(system, entry, role)], list[Message]()
    else:
        title, form, write_ups, notices = _opened(source, system, rules)
    if name and len(write_ups) > 1:
        raise Refusal("sheets.one-name", title=title, count=len(write_ups))
    dice = ""
    if count is not None:
        count, dice = amounts.quantity(count, say("sheets.copy-count"), 1, limits.COPIES // len(write_ups))
    changes = {key: value for key, value in (("name", name), ("role", role), ("count", count)) if value}
    faults = Faults()
    characters: list[Read] = []
    for write_up in write_ups:
        write_up.written = {key: value for key, value in write_up.written.items() if _heading_key(key) not in changes}
        write_up.written |= changes
        if form == PASTE and "name" not in write_up.written:
            write_up.written["name"] = "?"
            write_up.faults.append(placed(write_up.describe(()), say("sheets.needs-name")))
        try:
            characters += _checked(write_up, system, scale, rules, strict=form != PASTE and source is not None)
        except UnicodeEncodeError:
            raise Refusal("moves.not-unicode") from None
        faults.found += write_up.faults
    faults.refuse_if_any(title)
    limits.number(sum(each.copies or 1 for each in characters), say("sheets.character-count"), 1, limits.COPIES)
    return Reading(form, characters, notices, rules, dice)


def _opened(source: Source, system: str, rules: Rules) -> tuple[Wording, str, list[WriteUp], list[Message]]:
    """The source's title and form, its characters, and any notices."""
    suffix = ""
    if isinstance(source, str | PathLike):
        source, suffix = Text(read_text(Path(source)), str(source)), Path(source).suffix.lower()
    if not isinstance(source, Text):
        return say("sheets.the-sheet"), "sheet", write_ups_in(source, say("sheets.the-sheet"), system), []
    text, title = limits.text(source.text, source.title, limits.FILE_BYTES), source.title
    text = _FENCE.sub("", text) if text.lstrip().startswith("```") else text
    form = _SUFFIXES.get(suffix) or _form_of(text, system)
    if form == CAST_LIST:
        from longbox.engine.sheets.spreadsheets import read_cast_list

        return title, form, *read_cast_list(text, title, system, rules)
    if form == PASTE:
        return title, form, _pasted(text, title, system, rules), []
    return title, form, read_document(text, title, form, system), []


def _pasted(text: str, title: Wording, system: str, rules: Rules) -> list[WriteUp]:
    """By the campaign's game, or else by the first other game whose stats it has."""
    refusals: list[NoStats] = []
    for each in chain([system], (other for other in systems() if other != system)):
        try:
            if game(each).has("pastes"):
                return game(each).pastes.read_paste(text, title, rules)
            from longbox.engine.sheets.stat_blocks import read_stat_blocks

            return read_stat_blocks(each, text, title, rules)
        except NoStats as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _heading_key(key: object) -> str:
    return keys_of(Heading).get(squash(str(key)), squash(str(key)))


def _form_of(text: str, system: str) -> str:
    from longbox.engine.sheets.spreadsheets import separator_of

    if _JSON.match(text):
        return "JSON"
    if separator_of(text, system):
        return CAST_LIST
    return "TOML" if _TOML.search(text) else PASTE


def _ready_made(system: str, entry: str, role: str) -> WriteUp:
    ready = catalogue.find(system, entry)
    return WriteUp(ready.written(role), reviews=[lambda _, who: ready.notices(who.name)])


def _checked(write_up: WriteUp, system: str, scale: int, rules: Rules, *, strict: bool) -> list[Read]:
    """The character, unless there are faults; those are added to the write-up's.

    With `strict`, a detail that could never apply is a fault. A paste is someone else's text, so there it is a notice.
    """
    written, faults = write_up.written, Faults(write_up.describe, rules)
    keys = {_heading_key(key): key for key in written}
    count = reader = sheet = None
    with faults.at("count"):
        if (copies := written.pop(keys.get("count", "count"), None)) not in (None, ""):
            count = limits.number(whole_number(copies), say("sheets.copy-count"), 1, limits.COPIES)
    if write_up.kept:
        written["notes"] = "\n".join(filter(None, (written.get("notes"), *(each.text for each in write_up.kept))))
    with faults.at("system"):
        reader = game(system_named(str(written.get(keys.get("system", "system")) or system))).sheets
    with faults.at(""):
        sheet = reader.read(written, faults) if reader else None
    for idle in reader.idle_details(sheet) if reader and sheet and not faults.found else ():
        (faults.add if strict else faults.notice)(idle)
    write_up.faults += faults.found
    if write_up.faults or not sheet:
        return []
    state, who = seated(sheet, rules, scale)
    reviewed = [notice for review in write_up.reviews for notice in review(state, who)]
    # A Message hashes by its key alone, so thousands of one kind are told apart much sooner by their encodings.
    distinct = {msgspec.json.encode(each): each for each in (*write_up.notices, *faults.notices, *reviewed)}
    return [Read(sheet, count, write_up.kept, list(distinct.values()))]
