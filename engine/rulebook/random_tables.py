"""Random tables, built in or the Narrator's own: checking their dice and rows, and finding a roll's result."""

import re
from typing import Any, cast

from longbox.engine.core import limits
from longbox.engine.core.dice import pattern
from longbox.engine.forms.faults import Faults
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

KIND = "random table"
OWN = "own:"  # begins the stored name of a table that the Narrator made
USUAL_DICE = "2d6!"
MOST_ROWS = 1000
_ROLLS = re.compile(r"([0-9]{1,6})(?: ?[-\u2013] ?([0-9]{1,6})|(\+))?")
_ENDLESS = 10**9


def own(state: GameState) -> dict[str, str]:
    """The stored name of each of the Narrator's own tables, by its title."""
    return {name.removeprefix(OWN): name for name in state.tables if name.startswith(OWN)}


def result_for(rows: dict[str, str], roll: int) -> str:
    return next(result for rolls, result in rows.items() if roll in _span(rolls))


def checked(data: Any, faults: Faults) -> dict[str, Any]:
    """`dice` and `rows`, with one row for every roll. Rows given as a list take one face each of a single die."""
    if not isinstance(data, dict) or "rows" not in data or cast(dict[str, Any], data).keys() - {"dice", "rows"}:
        raise Refusal("random-tables.keys")
    written = cast(dict[str, Any], data)
    given, dice = written["rows"], written.get("dice", USUAL_DICE)
    if isinstance(given, list):
        given = {str(face): result for face, result in enumerate(cast(list[Any], given), 1)}
        dice = written.get("dice", f"1d{max(2, len(given))}")
    if not isinstance(given, dict):
        raise Refusal("random-tables.rows")
    rows = cast(dict[str, Any], given)
    limits.number(len(rows), say("random-tables.row-count"), 2, MOST_ROWS)
    dice = re.sub(r"^d", "1d", str(dice).lower())
    if not re.fullmatch(r"[1-9][0-9]?d[0-9]{1,4}!?", dice):
        raise Refusal("random-tables.dice", dice=dice[:40])
    for rolls, result in rows.items():
        with faults.at(say("random-tables.row", rolls=rolls[:20])):
            _span(rolls)
            if not isinstance(result, str) or not result.strip():
                raise Refusal("random-tables.result-not-text")
            limits.text(result, say("random-tables.result"), 500)
    if not faults.found:
        _check_cover(rows, dice, faults)
    return {"dice": dice, "rows": rows}


def _check_cover(rows: dict[str, str], dice: str, faults: Faults) -> None:
    thrown = pattern(dice)
    lowest = thrown.count + (thrown.count == 2 and bool(thrown.explodes_on))  # double ones take a third die
    highest = _ENDLESS if thrown.explodes_on else thrown.count * thrown.sides
    covered = 0
    for span in sorted(map(_span, rows), key=lambda span: span.start):
        if span.start < covered:
            faults.add(say("random-tables.overlap", roll=span.start))
        elif (gap := max(covered, lowest)) < span.start and gap <= highest:
            faults.add(say("random-tables.gap", roll=gap))
        covered = max(covered, span.stop)
    if (gap := max(covered, lowest)) <= highest:
        faults.add(say("random-tables.open-end", roll=gap))


def _span(rolls: str) -> range:
    found = _ROLLS.fullmatch(rolls.strip())
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise Refusal("random-tables.not-a-roll")
    return range(int(found[1]), (_ENDLESS if found[3] else int(found[2] or found[1])) + 1)
