"""The alien species, and the powers, skills and stat limits that each gives a sheet."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import SheetExtra
from longbox.engine.games.bash.rules.cosmic.species_traits import be_small
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Powers, Remark, Section
from longbox.engine.games.bash.traits.gather import category_of
from longbox.engine.games.bash.traits.questions import Subject
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Power, Sheet, Skill, say

MIXED = "half-breed"
SPECIES = ("avinoid", "catulian", "durg", "eldaru", "ifurian", "human", "saran", "simbasa", "wokana")


def _listed(sheet: Sheet) -> list[str]:
    return [rule for rule in SheetExtra.of(sheet).traits if rule in SPECIES]


def _inborn(trait: Trait, sheet: Sheet) -> Iterator[Power]:
    """Those that the sheet does not list for itself. A half-breed buys its own."""
    for row in RULEBOOK[trait.rule].values.get("powers", ()) if len(_listed(sheet)) == 1 else ():
        name = row.get("name") or RULEBOOK[row["rule"]].name
        if not any(each.name == name or (each.rule and each.rule == row["rule"]) for each in sheet.powers):
            yield Power(row["rule"], name, row["level"], row.get("cost", row["level"]), to=tuple(row.get("to", ())))


@hooks.POWERS(*SPECIES)
def gives_inborn_powers(trait: Trait, subject: Subject) -> Powers:
    return Powers(tuple(_inborn(trait, subject.who.sheet)))


@hooks.BUILD(*SPECIES, on="cost")
def prices_inborn_powers(trait: Trait, sheet: Sheet) -> Figure:
    return Figure(add=sum(power.cost for power in _inborn(trait, sheet)))


be_small("ifurian")


@hooks.SKILLS(*SPECIES)
def gives_inborn_skills(trait: Trait, subject: Subject) -> Skill | None:
    sheet = subject.who.sheet
    for name, specialties in RULEBOOK[trait.rule].values.get("skills", {}).items():
        own = next((each for each in sheet.skills if each.name == name), Skill(name))
        known = tuple(dict.fromkeys((*own.specialties, *specialties)))
        return replace(own, specialties=known) if len(_listed(sheet)) == 1 else None
    return None


@hooks.SHOWS(*SPECIES)
def shows_inborn(trait: Trait, subject: Subject) -> Section:
    values, whole = RULEBOOK[trait.rule].values, len(_listed(subject.who.sheet)) == 1
    skills = ["/".join((name, *specialties)) for name, specialties in values.get("skills", {}).items() if whole]
    return say("bash.species.inborn"), [*values.get("features", ()), *skills]


@hooks.REVIEW(*SPECIES)
def limits_stats(trait: Trait, sheet: Sheet) -> Remark | None:
    name, values = RULEBOOK[trait.rule].name, RULEBOOK[trait.rule].values
    for stat, score in sheet.stats.items():
        if score > values.get("most", {}).get(stat, score):
            return Remark(say("bash.species.stat-too-high", name=name, stat=stat, most=values["most"][stat]))
        if score < values.get("least", {}).get(stat, score):
            return Remark(say("bash.species.stat-too-low", name=name, stat=stat, least=values["least"][stat]))
    return None


@hooks.REVIEW(*SPECIES)
def limits_powers(trait: Trait, sheet: Sheet) -> Remark | None:
    listed = _listed(sheet)
    if trait.rule != listed[0]:
        return None
    if len(listed) > 1 and MIXED not in SheetExtra.of(sheet).traits:
        return Remark(say("bash.species.two-species"))
    figures: list[dict[str, Any]] = [RULEBOOK[rule].values for rule in listed]
    native = {row["rule"] for each in figures for row in each.get("powers", ())}
    for power in sheet.powers:
        if category_of(power) == "species" and power.rule not in native:
            barred = not any(each.get("alien", True) for each in figures)
            return Remark(say("bash.species.foreign-power", power=power.name, name=sheet.name), fault=barred)
    return None


@hooks.REVIEW(MIXED)
def needs_two_species(trait: Trait, sheet: Sheet) -> Remark | None:
    listed = _listed(sheet)
    if len(listed) != 2:
        return Remark(say("bash.species.needs-two-species"))
    for one, other in (listed, listed[::-1]):
        most = RULEBOOK[other].values.get("most", {})
        if any(score > most.get(stat, score) for stat, score in RULEBOOK[one].values.get("least", {}).items()):
            return Remark(
                say("bash.species.limits-clash", species=RULEBOOK[one].name, other_species=RULEBOOK[other].name)
            )
    return None
