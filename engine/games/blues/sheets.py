"""Reading a written sheet into a checked and priced one, and writing it back."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.names import choice, pick
from longbox.engine.forms.faults import Faults
from longbox.engine.forms.structure import fill, written
from longbox.engine.games.blues import ATTRIBUTES, BARRIER, HIGHEST_RANK, RULEBOOK
from longbox.engine.games.blues.attacks import UNARMED
from longbox.engine.games.blues.extras import GearExtra, PowerExtra, SheetExtra
from longbox.engine.games.blues.forms import GearForm, SheetForm, SkillForm
from longbox.engine.games.blues.powers import body_cost, check_bulk, ranks_of, read_powers, write_power
from longbox.engine.sheets.damage_words import mixed_types
from longbox.engine.sheets.heading import blank_sheet, heading_of, usual_role
from longbox.engine.sheets.values import check_distinct, check_range, extra_from, rule_for, without_unit
from longbox.engine.toolkit import Feature, Gear, Sheet, Skill, say


def read(data: Mapping[str, Any], faults: Faults) -> Sheet:
    form = fill(SheetForm, without_unit(data, "weight", "lbs?|pounds"), faults)
    sheet = blank_sheet(form, "blues", faults, lambda text: usual_role(text, [BARRIER]))
    stats = {} if sheet.role == BARRIER else ranks_of(form, faults)
    if missing := [name for name in stats if getattr(form, name) is None]:
        faults.notice(say("blues.sheets.ranks-left-out", name=sheet.name, missing=tuple(missing)))
    check_range(faults, "endurance", form.endurance, 1)
    if form.endurance is None and stats:
        faults.notice(say("blues.sheets.house-endurance", name=sheet.name))
    if form.archetype:
        faults.notice(say("blues.sheets.house-archetype"))
    sheet = replace(
        sheet,
        stats=stats,
        hits=form.endurance
        or (stats["brawn"] + stats["willpower"] if stats else faults.required(None, "endurance", 1)),
        skills=faults.each("skills", form.skills, _skill),
        powers=read_powers(form.powers, faults),
        advantages=faults.each("advantages", form.advantages, lambda text: _advantage(text, faults)),
        equipment=faults.each("equipment", form.equipment, lambda gear: _gear(gear, faults)),
        extra=extra_from(form, SheetExtra, expertise=()),
    )
    check_bulk(form, faults)
    named = (*sheet.skills, *sheet.powers, *sheet.equipment)
    check_distinct(faults, [*ATTRIBUTES, UNARMED, *(thing.name for thing in named)])
    sheet = _with_expertise(sheet, form.expertise, faults)
    cost = body_cost(stats, sheet.powers) + len(sheet.advantages) + len(SheetExtra.of(sheet).expertise)
    return replace(sheet, cost=cost)


idle_details = mixed_types


def write(sheet: Sheet) -> dict[str, Any]:
    keys: dict[str, Any] = heading_of(sheet) | sheet.stats | sheet.extra
    form = SheetForm(
        skills=[SkillForm(skill.name, *skill.specialties) for skill in sheet.skills],
        advantages=[each.written for each in sheet.advantages],
        equipment=[GearForm(gear.name, **gear.extra) for gear in sheet.equipment],
        **keys,
    )
    return written(form) | ({"powers": list(map(write_power, sheet.powers))} if sheet.powers else {})


def fields_of_expertise(sheet: Sheet) -> dict[str, str]:
    named = (*sheet.powers, *sheet.skills, *sheet.equipment)
    return {name: name for name in (*(thing.name for thing in named), *ATTRIBUTES, UNARMED)}


def _with_expertise(sheet: Sheet, typed: list[str], faults: Faults) -> Sheet:
    """Expertise with a power is kept on the power, so that it goes wherever the power does."""
    fields = fields_of_expertise(sheet)
    names = dict.fromkeys(
        faults.each("expertise", typed, lambda text: pick(text, fields, say("blues.sheets.field-of-expertise")))
    )
    powers = tuple(
        replace(power, cost=power.cost + 1, extra=power.extra | PowerExtra(expertise=True).stored())
        if power.name in names and not PowerExtra.of(power).expertise
        else power
        for power in sheet.powers
    )
    others = tuple(name for name in names if all(name != power.name for power in powers))
    return replace(sheet, powers=powers, extra=sheet.extra | SheetExtra(expertise=others).stored())


def _skill(form: SkillForm) -> Skill:
    name, _, used = form.name.partition("/")
    used = form.attribute or used
    return Skill(limits.name(name), specialties=(choice(used, ATTRIBUTES, say("sheets.attribute")),) if used else ())


def _advantage(text: str, faults: Faults) -> Feature:
    name, _, detail = text.partition(":")
    rule = rule_for(RULEBOOK, name, faults, "advantage")
    return Feature(rule, RULEBOOK[rule].name if rule else limits.name(name), detail.strip())


def _gear(form: GearForm, faults: Faults) -> Gear:
    check_range(faults, "damage", form.damage, 1, HIGHEST_RANK)
    check_range(faults, "protection", form.protection, 1, HIGHEST_RANK)
    return Gear("", limits.name(form.name), extra_from(form, GearExtra))
