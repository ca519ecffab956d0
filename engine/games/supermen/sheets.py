"""Reading a written sheet into a checked one, and writing it back.

Sheets give mature values.
"""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.names import choice
from longbox.engine.forms.faults import Faults
from longbox.engine.forms.structure import fill, written
from longbox.engine.games.supermen import ABILITIES, RULEBOOK, SCORES
from longbox.engine.games.supermen.attacks import UNARMED
from longbox.engine.games.supermen.body import body_dp
from longbox.engine.games.supermen.extras import GearExtra, PowerExtra, SheetExtra
from longbox.engine.games.supermen.forms import GearForm, KnowledgeForm, PowerForm, SheetForm, SkillForm
from longbox.engine.sheets.damage_words import mixed_types, plain_kind
from longbox.engine.sheets.heading import blank_sheet, heading_of
from longbox.engine.sheets.shape_forms import Vocabulary, read_shapes, with_shape_forms
from longbox.engine.sheets.values import check_distinct, check_range, extra_from, without_unit
from longbox.engine.toolkit import GameState, Gear, Power, Refusal, Sheet, Skill, say

HIGHEST = 1000
TALLEST = 10_000  # centimetres
EFFECT_WORDS = Vocabulary(RULEBOOK, ABILITIES, ("stunned", "asleep", "unconscious"), HIGHEST, has_ranges=False)
ORDINARY = dict.fromkeys(SCORES, 10) | {
    "newoen": 14,
    "beauty": 14,
    "hearing": 14,
    "sight": 14,
    "build": 28,
    "height": 175,
}
RANGES = {
    "dp": (1, limits.NUMBER),
    "skin_temper": (0, HIGHEST),
    "maturity": (1, 200),
    "fate_points": (0, HIGHEST),
    "experience": (0, limits.NUMBER),
    "mutation": (0, 100),
    "recognition": (0, 100),
}


def read(data: Mapping[str, Any], faults: Faults) -> Sheet:
    form = fill(SheetForm, without_unit(data, "height", "c?m"), faults)
    sheet, stats = blank_sheet(form, "supermen", faults), dict(ORDINARY)
    for name in SCORES:
        with faults.at(name):
            if (value := getattr(form, name)) is not None:
                stats[name] = _height(value) if name == "height" else _score(name, value)
    if missing := [name for name in SCORES if getattr(form, name) is None]:
        faults.notice(say("supermen.sheets.house-scores", name=sheet.name, missing=tuple(missing)))
    for key, (least, most) in RANGES.items():
        check_range(faults, key, getattr(form, key), least, most)
    areas = faults.each("knowledge", form.knowledge, lambda area: _numbered(area.name, area.score, "score"))
    sheet = replace(
        sheet,
        stats=stats,
        hits=form.dp or body_dp(GameState(), stats),
        skills=faults.each("skills", form.skills, _skill),
        powers=faults.each("powers", form.powers, lambda power: _power(power, faults)),
        equipment=faults.each("equipment", form.equipment, lambda gear: _gear(gear, faults)),
        extra=extra_from(form, SheetExtra, knowledge=dict(areas)),
    )
    named = (*sheet.skills, *sheet.powers, *sheet.equipment)
    check_distinct(faults, [*SCORES, UNARMED, *(thing.name for thing in named), *(area for area, _ in areas)])
    return sheet


idle_details = mixed_types


def write(sheet: Sheet) -> dict[str, Any]:
    keys: dict[str, Any] = heading_of(sheet) | sheet.stats | sheet.extra
    areas: dict[str, int] = keys.pop("knowledge", {})
    return written(
        SheetForm(
            skills=[SkillForm(skill.name, skill.bonus, *skill.specialties) for skill in sheet.skills],
            knowledge=[KnowledgeForm(area, level) for area, level in areas.items()],
            equipment=[GearForm(gear.name, **gear.extra) for gear in sheet.equipment],
            powers=[PowerForm(it.name, rank=it.level, type=it.type, **with_shape_forms(it)) for it in sheet.powers],
            **keys,
        )
    )


def _score(name: str, value: int) -> int:
    return limits.number(value, say("supermen.sheets.a-score"), -HIGHEST if name == "beauty" else 0, HIGHEST)


def _height(value: float) -> int:
    """The height in centimetres. A value under 10 is taken for metres."""
    centimetres = value * 100 if value < 10 else value
    if not 10 <= centimetres <= TALLEST:
        raise Refusal("supermen.sheets.bad-height", tallest=TALLEST)
    return round(centimetres)


def _numbered(name: str, number: int | None, key: str) -> tuple[str, int]:
    """A name and its figure, which may simply follow it, as in "Biology 20"."""
    if number is None and (typed := re.fullmatch(r"(.*\S) ([0-9]{1,6})%?", name)):
        name, number = typed[1], int(typed[2])
    if number is None:
        raise Refusal("supermen.sheets.needs-key", key=key)
    return limits.name(name), limits.number(number, say("supermen.sheets.its", key=key), 0, HIGHEST)


def _skill(form: SkillForm) -> Skill:
    name, rank = _numbered(form.name, form.rank, "rank")
    return Skill(name, rank, (choice(form.ability or "agility", ABILITIES, say("sheets.ability")),))


def _power(form: PowerForm, faults: Faults) -> Power:
    name, rank = _numbered(form.name or form.power, form.rank, "rank")
    arrives = form.arrives
    if not re.fullmatch(r"[0-9]{1,3}", arrives):
        arrives = choice(arrives or "birth", ("birth", "growing", "maturity"), say("supermen.sheets.arrival"))
    extra = extra_from(form, PowerExtra, arrives="" if arrives == "birth" else arrives)
    limits.number(rank, say("supermen.sheets.its", key="rank"), 1, HIGHEST)
    return Power("", name, rank, type=plain_kind(form.type), extra=extra | read_shapes(form, EFFECT_WORDS, faults))


def _gear(form: GearForm, faults: Faults) -> Gear:
    check_range(faults, "damage", form.damage, 1, HIGHEST)
    check_range(faults, "protection", form.protection, 1, HIGHEST)
    return Gear("", limits.name(form.name), extra_from(form, GearExtra))
