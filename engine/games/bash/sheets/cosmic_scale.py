"""Checking cosmic powers and levels past 5 on a sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import PowerExtra, SheetExtra
from longbox.engine.rulebook.entries import Entry
from longbox.engine.toolkit import Power, Refusal, Sheet, say

if TYPE_CHECKING:
    from longbox.engine.forms.faults import Faults

COSMIC, COSMIC_POWERS = "cosmic", "cosmic-powers"  # optional rules
BEYOND_WORD = "beyond"
USUAL_TOP = 5
_HOW = say("bash.sheets.cosmic-how")


def step_of(rule: str) -> int:
    """How many levels at a time a power of the cosmic category is bought in; 0 for any other."""
    return RULEBOOK[rule].values["step"] if rule and RULEBOOK[rule].category == COSMIC else 0


def steps_in(power: Power) -> int:
    return power.level // (step_of(power.rule) or 1)


def scales_up(rule: str) -> bool:
    """Whether an ordinary power may pass level 5: it must run to 5, and have a use for more."""
    entry = RULEBOOK[rule]
    graded = {USUAL_TOP - 1, USUAL_TOP} <= set(entry.levels) and "most" not in entry.values
    return graded and rule not in RULEBOOK[COSMIC].values["unscaled"]


def is_immeasurable(power: Power) -> bool:
    return any(each.rule and "immeasurable" in RULEBOOK[each.rule].qualities for each in power.enhancements)


def highest_level(entry: Entry) -> int:
    """What a power that is past measuring counts as, where a rule needs a number."""
    return RULEBOOK[COSMIC].values["beyond_counts_as"] if entry.category == COSMIC else max(entry.levels, default=1)


def check_cosmic_level(rule: str, level: int, *, cosmic: bool) -> None:
    """Refuse a level that the entry does not list, unless the cosmic scale allows it."""
    entry, step = RULEBOOK[rule], step_of(rule)
    higher = level > entry.levels[-1] and (level % step == 0 if step else scales_up(rule))
    if higher and (cosmic or step):
        return
    in_steps = say("bash.sheets.in-steps", least=entry.levels[0], step=step)
    allowed = in_steps if step else say("bash.sheets.one-of", options=entry.levels)
    raise Refusal("bash.sheets.no-such-level", entry=entry.name, level=level, allowed=allowed, how=higher and _HOW)


def reviewed(sheet: Sheet, faults: Faults, *, declared: bool) -> Sheet:
    """Check its cosmic powers. A sheet that needs the cosmic scale is marked, so it stays valid with the rule off."""
    powers = [power for power in sheet.powers if power.rule and not PowerExtra.of(power).waiver]
    grand = [power for power in powers if step_of(power.rule)]
    for power in grand:
        _check_modifiers(power, faults)
    if declared or COSMIC in faults.rules:
        scaled = any(power.level > max(RULEBOOK[power.rule].levels, default=0) for power in powers)
        return replace(sheet, extra=sheet.extra | SheetExtra(cosmic=declared or bool(grand) or scaled).stored())
    most = int(faults.rules.get(COSMIC_POWERS) or RULEBOOK[COSMIC_POWERS].values["without_it"])
    for power in grand:
        if power.level > most:
            faults.add(say("bash.sheets.cosmic-too-high", power=power.name, most=most, level=power.level, how=_HOW))
        elif COSMIC_POWERS not in faults.rules:
            faults.notice(say("bash.sheets.cosmic-needs-leave", power=power.name))
    return sheet


def _check_modifiers(power: Power, faults: Faults) -> None:
    barred = RULEBOOK[COSMIC].values["barred"]
    if names := [each.name for each in (*power.limitations, *power.enhancements) if each.rule in barred]:
        faults.add(say("bash.sheets.cosmic-barred", power=power.name, modifiers=tuple(dict.fromkeys(names))))
