"""Reading, checking and writing single values on a sheet, whatever the game."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from longbox.engine.core import limits
from longbox.engine.core.names import matching, nearest, pick, squash
from longbox.engine.forms.faults import Faults
from longbox.engine.rulebook.entries import Rulebook
from longbox.events.message import Message, say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Extra, Power

_IT = say("forms.it")
A_SLIP = 0.85  # how like a rule's name a word must be


def titles_of(power: Power, rulebook: Rulebook, home_made: str = "") -> dict[str, Any]:
    """A written power's `power` and `name`. The name is left out when it only repeats the other."""
    kind = rulebook[power.rule].name if power.rule else home_made or power.name
    return {"power": kind, "name": "" if power.name == kind else power.name}


def without_unit(data: Mapping[str, Any], key: str, units: str) -> dict[str, Any]:
    """The data, less the unit after one key's number, as in "180 cm". `units` is a pattern."""
    unit = rf"(?i)(?<=[0-9]) ?(?:{units})\.?$"
    return {
        each: re.sub(unit, "", value) if squash(str(each)) == key and isinstance(value, str) else value
        for each, value in data.items()
    }


def extra_from(form: object, kind: type[Extra], **checked: object) -> dict[str, Any]:
    """A stored `extra`, from the form's keys of the same names. `checked` has the values that replace the form's."""
    given = {key: value for key in kind.__struct_fields__ if (value := getattr(form, key, None)) is not None}
    return kind(**given | checked).stored()


def rule_for(rulebook: Rulebook, text: str, faults: Faults, *kinds: str, has_figures: bool = False) -> str:
    """The key of the entry that `text` names, or empty text for something home-made. A near miss is refused."""
    if not text:
        raise Refusal("sheets.no-kind", kind=kinds[0])
    names = rulebook.names(*kinds)
    if matching(text, names) or nearest(text, names, A_SLIP):
        return pick(text, names, kinds[0])
    if not has_figures:
        faults.notice(say("sheets.home-made", text=text))
    return ""


def check_range(
    faults: Faults, key: str, value: int | None, least: int = 0, most: int = limits.NUMBER, what: Message = _IT
) -> None:
    with faults.at(key):
        if value is not None:
            limits.number(value, what, least, most)


def check_distinct(faults: Faults, names: Iterable[str]) -> None:
    """Commands find things by name, so no two on a sheet may share one."""
    seen: set[str] = set()
    for name in names:
        if squash(name) in seen:
            faults.add(say("sheets.same-name", name=name))
        seen.add(squash(name))
