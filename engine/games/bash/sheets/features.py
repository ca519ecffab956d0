"""Checking a sheet's advantages against its disadvantages, and counting its skill slots."""

from __future__ import annotations

from math import ceil, floor
from typing import TYPE_CHECKING

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.choices import Choice, chosen
from longbox.engine.games.bash.extras import SheetExtra
from longbox.engine.games.bash.sheets.option_values import is_free
from longbox.engine.toolkit import Sheet, Skill, say
from longbox.events.sheet import HERO_ROLES

if TYPE_CHECKING:
    from longbox.engine.forms.faults import Faults

MOST_ADVANTAGES = 3


def review(sheet: Sheet, faults: Faults) -> None:
    """Add notices about advantages and skills.

    An entry may list what it `excludes`, the `roles` that it is for, and a `skill_share`.
    """
    features = [each for each in (*sheet.advantages, *sheet.disadvantages) if each.rule]
    held = {each.rule: each.name for each in (*features, *sheet.powers)}
    for feature in features:
        values = RULEBOOK[feature.rule].values
        for rival in held.keys() & values.get("excludes", ()):
            faults.notice(say("bash.sheets.excludes", feature=feature.name, rival=held[rival]))
        if sheet.role not in values.get("roles", [sheet.role]):
            faults.notice(say("bash.sheets.wrong-role", feature=feature.name, role=sheet.role))
    paid_for = sum(Choice.INCONVENIENT not in chosen(each) for each in sheet.advantages)
    paying = [each for each in sheet.disadvantages if not is_free(faults.rules, each)]
    bought = any("prices-advantages" in RULEBOOK[rule].qualities for rule in faults.rules if rule in RULEBOOK)
    if sheet.role in HERO_ROLES and paid_for > len(paying) and not bought:
        faults.notice(say("bash.sheets.unpaid-advantages", name=sheet.name))
    elif sheet.role in HERO_ROLES and paid_for > MOST_ADVANTAGES:
        faults.notice(say("bash.sheets.many-advantages", name=sheet.name, most=MOST_ADVANTAGES))
    _check_slots(sheet, min((RULEBOOK[each.rule].values.get("skill_share", 1) for each in features), default=1), faults)


def skill_text(skill: Skill) -> str:
    return "/".join((skill.name + (f"+{skill.bonus}" if skill.bonus else ""), *skill.specialties))


def slots_taken(skill: Skill) -> int:
    return skill.bonus + max(1, len(skill.specialties))


def spare_slots(sheet: Sheet) -> int:
    """Skill slots from XP and from powers, which may go to physical or mental skills."""
    known = (power for power in sheet.powers if power.rule)
    from_powers = sum(RULEBOOK[power.rule].values.get("skill_slots_a_level", 0) * power.level for power in known)
    return SheetExtra.of(sheet).skill_slots + from_powers


def _check_slots(sheet: Sheet, share: float, faults: Faults) -> None:
    physical, either = RULEBOOK["skills"].values["agility"], spare_slots(sheet)
    used = {"agility": 0, "mind": 0}
    for skill in sheet.skills:
        used["agility" if skill.name in physical else "mind"] += slots_taken(skill)
    slots = floor(share * sum(sheet.stats[stat] for stat in used)) + either
    if sum(used.values()) > slots:
        faults.notice(say("bash.sheets.too-many-skills", name=sheet.name, used=sum(used.values()), slots=slots))
        return
    for stat, count in used.items():
        if count > (own := ceil(share * sheet.stats[stat]) + either):
            faults.notice(
                say(
                    "bash.sheets.too-many-skills-of-kind",
                    name=sheet.name,
                    physical=stat == "agility",
                    used=count,
                    slots=own,
                )
            )
