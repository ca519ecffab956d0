"""Reading a pasted stat block or a cast list's cells: the steps in order, and which reader each section goes to.

The text becomes tokens, the tokens are divided among characters and then among sections, and each piece ends up in
one of three places: on the sheet, among the printed figures to compare, or in the notes.
"""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from longbox.engine.core import limits
from longbox.engine.forms.faults import Faults, Rules
from longbox.engine.forms.scalars import whole_number
from longbox.engine.games.bash import STATS
from longbox.engine.games.bash.sheets.pastes.blocks import blocks_in, read_heading, read_stats
from longbox.engine.games.bash.sheets.pastes.cut_into_items import items_in
from longbox.engine.games.bash.sheets.pastes.findings import Findings, Printed
from longbox.engine.games.bash.sheets.pastes.first_edition import may_be_first_edition, refuse_first_edition
from longbox.engine.games.bash.sheets.pastes.items import PastedItem
from longbox.engine.games.bash.sheets.pastes.lists import read_list
from longbox.engine.games.bash.sheets.pastes.patterns import STAT_NAME
from longbox.engine.games.bash.sheets.pastes.powers_and_equipment import read_belongings
from longbox.engine.games.bash.sheets.pastes.printed_damage import fit
from longbox.engine.games.bash.sheets.pastes.reviews import review
from longbox.engine.games.bash.sheets.pastes.sections import Section, sections_in
from longbox.engine.games.bash.sheets.pastes.tokens import Token, text_of, tokens_of, trimmed
from longbox.engine.games.bash.sheets.pastes.vocabulary import begins_power
from longbox.engine.games.bash.sheets.pastes.weaknesses import read_weaknesses
from longbox.engine.games.bash.sheets.pricing import FULL_MINION_HITS
from longbox.engine.sheets.write_ups import STAT_BLOCK_CELLS, NoStats, WriteUp
from longbox.engine.toolkit import Wording, say


def read_paste(text: str, title: Wording, rules: Rules) -> list[WriteUp]:
    if not (blocks := blocks_in(tokens_of(limits.text(text, title, limits.PASTE_LENGTH)))):
        raise _no_stats(text, title)
    limits.number(len(blocks), say("sheets.character-count"), 1, limits.COPIES)
    for block in blocks if may_be_first_edition(text) else ():
        refuse_first_edition(*block, title)
    write_ups: list[WriteUp] = []
    for heading, stats, body in blocks:
        findings = Findings(stats.line, rules, written={"system": "bash"})
        for token in (*heading, *body):
            if token.kind == "furniture":
                findings.keep([token], unread=False)
        heading, body = ([token for token in part if token.kind != "furniture"] for part in (heading, body))
        labelled = read_heading(heading, findings)
        read_stats(stats, findings)
        _read_sections(sections_in([*labelled, *body]), findings)
        if findings.written.get("hits", FULL_MINION_HITS) < FULL_MINION_HITS:
            findings.written.setdefault("role", "minion")
        write_ups.append(_finished(WriteUp(findings.written, findings.describe), findings))
    return write_ups


def read_cells(write_up: WriteUp, rules: Rules) -> None:
    """Turn a cast list's text for powers, equipment and weaknesses into a sheet's lists."""
    written = write_up.written
    cells = {
        key: limits.text(written.pop(key), say("bash.pastes.a-cell")) for key in STAT_BLOCK_CELLS if key in written
    }
    findings = Findings(1, rules, write_up.describe(()), written)
    _read_sections([Section(key, None, tokens_of(text)) for key, text in cells.items()], findings)
    _finished(write_up, findings)


def _finished(write_up: WriteUp, findings: Findings) -> WriteUp:
    fit(findings)
    write_up.kept += findings.kept
    write_up.notices += findings.notices
    write_up.reviews.append(partial(review, findings))
    return write_up


def _read_sections(sections: Sequence[Section], findings: Findings) -> None:
    items: list[PastedItem] = []
    for kind, heading, tokens in sections:
        if heading and heading.numbers:
            if kind in ("stats", "powers"):
                findings.printed.append(Printed(heading, kind=f"{kind.removesuffix('s')}_total"))
            else:
                findings.keep([heading])
        if kind == "prose":
            tokens = _read_prose([heading, *tokens] if heading else tokens, findings)
        elif kind == "mental_malfunction" and kind not in findings.written:
            tokens = _read_malfunction(tokens, findings)
        elif kind in ("name", "real_name", "player", "mental_malfunction", "role", "born"):
            tokens = _read_value(kind, tokens, findings)
        elif kind in ("skills", "advantages", "disadvantages"):
            tokens = read_list(kind, tokens, findings)
        elif kind == "weaknesses":
            tokens = read_weaknesses(heading, tokens, findings)
        if text_of(trimmed(tokens)).lower() != "none":
            items += items_in(tokens, findings, equipment=kind == "equipment")
        findings.check_length(len(items), items[-1].line if items else findings.line)
    stats: dict[str, int] = dict.fromkeys(STATS, 1)
    for stat in STATS:
        with Faults().at(stat):  # a fault in it is found again when the sheet is read
            stats[stat] = whole_number(findings.written.get(stat))
    read_belongings(items, stats, findings)


def _read_prose(tokens: list[Token], findings: Findings) -> list[Token]:
    """Keep prose as notes, up to a line that begins with a power and its level. Returns what is left."""
    for place, token in enumerate(tokens):
        if token.is_mark("\n\u2022") and begins_power(tokens, place + 1):
            findings.keep(tokens[:place], unread=False)
            return tokens[place:]
    findings.keep(tokens, unread=False)
    return []


def _read_malfunction(tokens: list[Token], findings: Findings) -> list[Token]:
    """Its first line, with any that only wrap it. Later ones are prose."""
    tokens = tokens[next((at for at, each in enumerate(tokens) if not each.is_mark("\n")), len(tokens)) :]
    ends = (
        at for at, (each, after) in enumerate(pairwise(tokens)) if each.is_mark("\n") and not after.text[:1].islower()
    )
    powers = (at for at, each in enumerate(tokens) if each.is_mark("\u2022") and begins_power(tokens, at + 1))
    end = min(next(ends, len(tokens)), next(powers, len(tokens)))
    if told := trimmed(tokens[:end], "\n\u2022:-"):
        findings.put("mental_malfunction", text_of(told), told[0].line)
    return _read_prose(tokens[end:], findings)


def _read_value(key: str, tokens: list[Token], findings: Findings) -> list[Token]:
    """Take the rest of the line, up to any cost, as the key's value. Returns what is left."""
    end = next((at for at, each in enumerate(tokens) if each.is_mark("\n") or each.kind == "cost"), len(tokens))
    value = trimmed(tokens[:end], ",;:-|")
    if key in findings.written:
        findings.keep(value, of=key.replace("_", " ").title())
    elif value and key == "name":
        findings.put_name(text_of(value), value[0].line)
    elif value:
        findings.put(key, text_of(value), value[0].line)
    return tokens[end:]


def _no_stats(text: str, title: Wording) -> NoStats:
    if mention := re.search(rf"\b{STAT_NAME}\b", text, re.IGNORECASE):
        return NoStats("bash.pastes.unclear-stats", title=title, line=text.count("\n", 0, mention.start()) + 1)
    return NoStats("bash.pastes.no-stats", title=title)
