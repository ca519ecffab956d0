"""Recognizing weapons and other equipment in a paste, and adding them to the sheet."""

import re
from typing import Any

from longbox.engine.core.names import squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.means import UNARMED
from longbox.engine.games.bash.sheets.pastes.choices import NUMBER_WORDS
from longbox.engine.games.bash.sheets.pastes.findings import Findings
from longbox.engine.games.bash.sheets.pastes.item_details import Details
from longbox.engine.games.bash.sheets.pastes.items import PastedItem
from longbox.engine.games.bash.sheets.pastes.vocabulary import weapon_in
from longbox.engine.games.bash.traits.allocation import area_named

_STRIKE = re.compile(r"(?:\w+ )?(?:unarmed|punch(?:es)?|fists?|kicks?|bites?)", re.IGNORECASE)
_ENERGY = re.compile(r"\b(?:energy|blaster|laser|plasma)\b", re.IGNORECASE)


def strike_named(title: str) -> str:
    """A punch or a bite with no power behind it is the attack that everyone has."""
    return UNARMED.name if _STRIKE.fullmatch(title) else ""


def is_gear(item: PastedItem, details: Details) -> bool:
    if details.cost or details.figure("plus_damage") or details.figure("band"):
        return False
    return item.is_equipment or (details.level is None and bool(details.figure("damage") or weapon_in(item.title)))


def read_gear(item: PastedItem, details: Details, findings: Findings) -> str:
    """Add it to the sheet, and return its name."""
    count, _, rest = item.title.replace('"', "").partition(" ")
    rule = weapon_in(item.title)
    is_counted = count.lower() in NUMBER_WORDS and rule and "expended" in RULEBOOK[rule].qualities
    gear: dict[str, Any] = {"name": rest if is_counted else f"{count} {rest}".strip()}
    if any(squash(each["name"]) == squash(gear["name"]) for each in findings.written.get("equipment", ())):
        return ""
    if is_counted:
        gear["ammo"] = NUMBER_WORDS.index(count.lower()) + 1
    if rule:
        gear |= {"weapon": RULEBOOK[rule].name, "energy": bool(_ENERGY.search(item.title))}
    elif damage := details.figure("damage"):
        gear["damage"] = damage.number
    if rule or "damage" in gear:
        usual = RULEBOOK[rule].values if rule and not gear["energy"] else {}
        for kind, key in (("distance", "range"), ("reach", "reach"), ("ammo", "ammo")):
            if (token := details.take(kind)) and token.number != usual.get(key):
                gear[key] = abs(token.number)
        if (area := details.take("area")) and area_named(area.text) != usual.get("area"):
            gear["area"] = area_named(area.text)
        if rule and "automatic" in RULEBOOK[rule].qualities:
            for run in details.clauses:
                run[:] = [clause for clause in run if squash("".join(each.text for each in clause)) != "fullauto"]
    findings.append("equipment", gear, item.line)
    return gear["name"]
