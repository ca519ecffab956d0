"""Reading the equipment on a written sheet, and writing it back."""

import re
from typing import Any

from msgspec.structs import asdict, astuple

from longbox.engine.core import limits
from longbox.engine.core.names import nearest, pick
from longbox.engine.forms.faults import Faults
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import GearEnhancement, GearExtra
from longbox.engine.games.bash.sheets.forms import GearForm
from longbox.engine.games.bash.sheets.powers import modifier_text, read_modifiers
from longbox.engine.games.bash.traits.allocation import area_named
from longbox.engine.games.bash.traits.entry_names import A_SLIP, exact_rule
from longbox.engine.sheets.damage_words import plain_kinds
from longbox.engine.sheets.values import extra_from
from longbox.engine.toolkit import Gear, Refusal, say

FIGURES = ("damage", "range", "reach", "ammo")
_ENERGY = re.compile(r"(?:energy|blaster|laser|plasma) (.+)", re.IGNORECASE)


def read_gear(form: GearForm, faults: Faults) -> Gear:
    """Anything that is not a weapon is kept by name."""
    name = limits.name(form.name or form.weapon)
    energy = None if form.weapon else _ENERGY.fullmatch(name)
    if form.weapon:
        rule = pick(form.weapon, RULEBOOK.names("weapon"), say("sheets.weapon"))
    else:
        bare = energy[1] if energy else name
        rule = exact_rule(bare, "weapon")[0] or exact_rule(bare.removesuffix("s"), "weapon")[0]
    bought = read_modifiers("enhancement", form.enhancements, faults)
    area, is_energy = form.area and area_named(form.area), form.energy or bool(energy and rule)
    given = [
        limits.number(value, say("forms.key", key=key)) for key in FIGURES if (value := getattr(form, key)) is not None
    ]
    if not rule and form.damage is None:
        if given or area or is_energy:
            raise Refusal("bash.sheets.no-damage", name=name)
        if close := nearest(name, RULEBOOK.names("weapon"), A_SLIP):
            faults.notice(say("bash.sheets.plain-equipment", name=name, close=close))
    fitted = tuple(GearEnhancement(*astuple(feature)) for feature in bought)
    extra = extra_from(
        form, GearExtra, area=area, type=" ".join(plain_kinds(form.type)), energy=is_energy, enhancements=fitted
    )
    return Gear(rule, name, extra)


def gear_form(gear: Gear) -> GearForm:
    extra, weapon = GearExtra.of(gear), RULEBOOK[gear.rule].name if gear.rule else ""
    keys: dict[str, Any] = asdict(extra) | {"enhancements": list(map(modifier_text, extra.enhancements))}
    return GearForm(gear.name, "" if weapon == gear.name else weapon, **keys)
