"""Reading a written CASE sheet into a checked one, and writing it back."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.names import pick
from longbox.engine.forms.faults import Faults
from longbox.engine.forms.structure import fill, written
from longbox.engine.games.case import ABILITIES, RULEBOOK, STANDING
from longbox.engine.games.case.extras import PowerExtra, SheetExtra
from longbox.engine.games.case.forms import PowerForm, SheetForm
from longbox.engine.games.case.gather import has_quality
from longbox.engine.games.case.harm import riders_in
from longbox.engine.games.case.protection import kind_named
from longbox.engine.games.case.ranks import ladder
from longbox.engine.games.case.sizes import feet_in
from longbox.engine.games.case.strikes import is_attack
from longbox.engine.mechanics import shapes
from longbox.engine.sheets.damage_words import mixed_types, plain_kind, plain_kinds
from longbox.engine.sheets.heading import blank_sheet, heading_of
from longbox.engine.sheets.shape_forms import Vocabulary, read_shapes, with_shape_forms
from longbox.engine.sheets.values import check_distinct, check_range, extra_from, rule_for, titles_of
from longbox.engine.toolkit import Feature, GameState, Gear, Power, Refusal, Sheet, Skill, say

BUILT_IN = GameState()  # a sheet's rank names are read on the built-in ladder
MOST_SHIFTS = 17
EFFECT_WORDS = Vocabulary(RULEBOOK, ABILITIES, ("unconscious", "ensnared"), MOST_SHIFTS)
_MULTIPLES = {"double": "2", "triple": "3"}


def read(data: Mapping[str, Any], faults: Faults) -> Sheet:
    form = fill(SheetForm, _respelt(data), faults)
    sheet = blank_sheet(form, "case", faults)
    stats: dict[str, int] = dict.fromkeys(ABILITIES, 1)
    for key in (*ABILITIES, *(key for key in STANDING if getattr(form, key))):
        typed = faults.required(getattr(form, key), key, "1")
        with faults.at(key):
            stats[key] = ladder(BUILT_IN).named(typed)
    check_range(faults, "health", form.health, 1)
    check_range(faults, "karma", form.karma)
    if form.height:
        with faults.at("height"):
            feet_in(form.height)
    listed = {key: _names(form, key, faults) for key in ("skills", "equipment", "susceptible", "acclimatized")}
    for word in sorted(set(map(str.lower, listed["acclimatized"])) - {"heat", "cold"}):
        with faults.at("acclimatized"):
            faults.add(say("case.sheets.heat-or-cold", word=word))
    powers = faults.each("powers", form.powers, lambda power: _power(power, faults))
    check_distinct(faults, (power.name for power in powers))
    return replace(
        sheet,
        stats=stats,
        hits=form.health or max(1, sum(stats[key] for key in ABILITIES[:4])),
        skills=tuple(map(Skill, listed["skills"])),
        powers=powers,
        advantages=tuple(Feature("acclimatized", "Acclimatized", word.lower()) for word in listed["acclimatized"]),
        weaknesses=tuple(Feature("susceptible", "Susceptible", kind) for kind in _kinds(listed["susceptible"])),
        equipment=tuple(Gear("", name) for name in listed["equipment"]),
        extra=extra_from(form, SheetExtra),
    )


idle_details = mixed_types


def write(sheet: Sheet) -> dict[str, Any]:
    form = SheetForm(
        acclimatized=[each.detail for each in sheet.advantages],
        susceptible=[each.detail for each in sheet.weaknesses],
        skills=[each.name for each in sheet.skills],
        equipment=[each.name for each in sheet.equipment],
        powers=list(map(_power_form, sheet.powers)),
        **heading_of(sheet),
        **sheet.extra,
    )
    return written(form) | sheet.stats


def _respelt(data: Mapping[str, Any]) -> dict[str, Any]:
    """A height may be a fraction."""
    return {key: str(value) if key == "height" and type(value) is float else value for key, value in data.items()}


def _kinds(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(kind for text in texts for kind in plain_kinds(text))


def _names(form: SheetForm, key: str, faults: Faults) -> list[str]:
    with faults.at(key):
        return [limits.name(each) for each in getattr(form, key)]
    return []


def _power(form: PowerForm, faults: Faults) -> Power:
    rule = rule_for(RULEBOOK, form.power, faults, "power", "attack", has_figures=bool(form.effects))
    name = limits.name(form.name or (RULEBOOK[rule].name if rule else form.power))
    shaped = Power(rule, name, extra=read_shapes(form, EFFECT_WORDS, faults))
    if len(shapes.shapes_of(shaped)) == len(form.effects):  # else which keys it takes is not known yet
        _check_keys(form, shaped)
    _check_effects(form, shaped)
    extra = PowerExtra(
        shifts=0 if form.shifts is None else limits.number(form.shifts, say("case.sheets.its-shifts"), 1, MOST_SHIFTS),
        range=None if form.range is None else limits.number(form.range, say("case.sheets.its-range"), 1),
        kind=form.kind and kind_named(form.kind),
        origin=form.origin and kind_named(form.origin),
        height=form.height if form.height and feet_in(form.height) else "",
        item=form.item,
    )
    riders = riders_in(BUILT_IN, dict(map(_modifier, form.modifiers)))
    return Power(
        rule,
        name,
        ladder(BUILT_IN).named(form.rank) if form.rank else 0,
        type=form.type and plain_kind(limits.name(form.type)),
        to=_kinds(map(limits.name, form.to)),
        enhancements=tuple(Feature(key, RULEBOOK[key].name, level=times) for key, times in riders.items()),
        extra=extra.stored() | shaped.extra,
    )


def _check_keys(form: PowerForm, shaped: Power) -> None:
    """A power's qualities include the keys that it takes."""
    given, rule = written(form).keys() - {"power", "name", "item", "effects", "switched"}, shaped.rule
    needed = [key for key in ("rank", "shifts", "height", "to") if has_quality(rule, key)]
    if not rule:
        attack = shapes.attack_of(shaped)
        optional = ["type", *(["range"] if attack and not attack.close else [])]
        optional += ["kind", "modifiers"] if attack and attack.amount != 0 else []
    elif RULEBOOK[rule].kind == "attack":
        optional = ["type", "kind", "range", "modifiers"]
    else:
        optional = ["origin"] if has_quality(rule, "origin") else []
    if spare := sorted(given - {"rank", *needed, *optional}):
        raise Refusal("case.sheets.keys-not-taken", power=form.power, spare=tuple(spare), taken=(*needed, *optional))
    if missing := tuple(say("forms.key", key=key) for key in needed if key not in given):
        raise Refusal("case.sheets.needs-keys", keys=missing)


def _check_effects(form: PowerForm, shaped: Power) -> None:
    """A power that has a rule keeps its own way of attacking, or has none. Some effects go by the rank."""
    for shape in shapes.shapes_of(shaped):
        idle = shape.shape in ("attack", "none") or (shape.shape in shapes.INFLICTED and not is_attack(shaped))
        if shaped.rule and idle:
            raise Refusal("shapes.has-a-rule", power=RULEBOOK[shaped.rule].name, shape=shape.shape)
        by_rank = shape.shape in ("attack", "protection", "movement") and shape.amount is None
        if (by_rank or shape.shape in shapes.INFLICTED) and not (form.rank and ladder(BUILT_IN).named(form.rank)):
            raise Refusal("case.sheets.effect-needs-rank", shape=shape.shape)


def _modifier(text: str) -> tuple[str, str]:
    """Such as "AP", "2x SD", "double AP" or "toxin=good"."""
    name, _, value = text.lower().partition("=")
    if found := re.fullmatch(r"(?:([0-9]{1,2}) ?x|(double|triple)) ?(.+)", name):
        name, value = found[3], found[1] or _MULTIPLES[found[2]]
    return pick(name, RULEBOOK.names("modifier"), say("case.sheets.damage-modifier")), value.strip()


def _power_form(power: Power) -> PowerForm:
    return PowerForm(
        **titles_of(power, RULEBOOK),
        rank=str(power.level) if power.level or has_quality(power.rule, "rank") else "",
        type=power.type,
        to=list(power.to),
        modifiers=[f"{each.name}={each.level}" for each in power.enhancements],
        **with_shape_forms(power),
    )
