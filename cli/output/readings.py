"""Printing how a character file or paste was read: each sheet's summary, and the text that was kept as notes."""

from collections.abc import Iterator
from typing import Any

from longbox.cli.output.numbers import counted
from longbox.cli.output.sheet import section_lines, stats_text
from longbox.engine.core.games import game
from longbox.engine.forms.faults import Rules
from longbox.engine.narration.notices import notice_lines
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.reports.status import section_texts, sections_of, sheet_of
from longbox.engine.sheets.reading import Read, Reading
from longbox.engine.sheets.write_ups import seated
from longbox.events.message import Message, Wording
from longbox.events.sheet import Sheet

WORKED_OUT = ("movement", "notes", "budgets", "languages")  # sections that say nothing of how it was read


def reading_data(reading: Reading) -> list[dict[str, Any]]:
    return [
        {
            "sheet": game(each.sheet.system).sheets.write(each.sheet),
            "cost": each.sheet.cost,
            "count": each.copies or 1,
            "kept": [kept._asdict() | {"place": str(kept.place), "why": str(kept.why)} for kept in each.kept],
            "notices": each.notices,
        }
        for each in reading.characters
    ]


def reading_lines(reading: Reading) -> Iterator[Line]:
    for each in reading.characters:
        yield from summary_lines(each.sheet, reading.rules, each.copies)
        yield from _kept_lines(each)
        yield from notice_lines(each.notices)
        yield ""
    yield from notice_lines(reading.notices)


def summary_lines(sheet: Sheet, rules: Rules, count: int | None = None) -> Iterator[Line]:
    state, who = seated(sheet, rules)
    facts = (
        sheet.role,
        counted(sheet.cost, "point") if sheet.cost else "",
        f"{sheet.hits} {game(sheet.system).terms.hits}",
        f"born {sheet.born}" if sheet.born else "",
        f"{count} of them" if count else "",
    )
    yield [Styled(sheet.name, "strong"), f"  {', '.join(filter(None, facts))}"]
    yield stats_text(sheet_of(state, who)["stats"])
    sections = sections_of(state, who)
    yield from section_lines(section_texts(each for each in sections if not _is_worked_out(each[0])))


def _is_worked_out(heading: Wording) -> bool:
    return isinstance(heading, Message) and heading.name in WORKED_OUT


def _kept_lines(read: Read) -> Iterator[Line]:
    for unread, heading in ((False, "Kept as notes"), (True, "Not understood, and kept as notes")):
        if kept := [each for each in read.kept if each.unread == unread]:
            yield Styled(heading, "notice" if unread else "strong")
            yield from (f"  {each.quoted}" for each in kept)
