"""Parsing the values of optional rules that list powers: power caps, banned powers and team gear."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.choices import Choice, chosen
from longbox.engine.toolkit import Feature, Power, Refusal, say

EVERY_POWER = "all"
_ITEM = re.compile(r"(.*?)\s*([0-9]{1,3})?\s*(?::(.*))?", re.DOTALL)


def tidied(takes: str, text: str) -> str:
    """Check an option's value, and return it in the stored form that `caps_in` and `gear_in` read."""
    items = [_ITEM.fullmatch(each.strip()) for each in text.split(",") if each.strip()]
    tidy = {"caps": _cap, "powers": _ban, "gear": _issue}[takes]
    tidied = [tidy(item[1], item[2] or "", (item[3] or "").strip()) for item in items if item]
    if not tidied:
        raise Refusal("bash.sheets.needs-value")
    return ", ".join(tidied)


def caps_in(value: str) -> dict[str, int]:
    """The highest levels allowed, by a power's key, a category, or `EVERY_POWER`."""
    pairs = (each.rpartition(" ") for each in value.split(", "))
    return {name or EVERY_POWER: int(level) for name, _, level in pairs}


def groups_of(power: Power) -> tuple[str, ...]:
    """The names by which a cap or a ban may cover a power, the most specific first."""
    return (power.rule, RULEBOOK[power.rule].category, EVERY_POWER) if power.rule else (EVERY_POWER,)


def gear_in(value: str) -> tuple[Power, ...]:
    from longbox.engine.forms.faults import Faults
    from longbox.engine.games.bash.sheets.forms import PlainPowerForm
    from longbox.engine.games.bash.sheets.powers import read_powers

    faults, forms = Faults(), list[PlainPowerForm]()
    for item in value.split(", "):
        title, _, things = item.partition(": ")
        name = f"Team {title.rstrip('0123456789 ')}"
        forms.append(PlainPowerForm(title, name, to=things.split("/") if things else []))
    powers = read_powers(forms, faults)
    faults.refuse_if_any(say("bash.sheets.the-gear"))
    return tuple(replace(power, cost=0) for power in powers)


def is_free(rules: Mapping[str, str], disadvantage: Feature) -> bool:
    """Whether an optional rule gives everyone this disadvantage, so that it pays for no advantage."""
    freed = (RULEBOOK[rule].values.get("free", {}).get(value) for rule, value in rules.items() if rule in RULEBOOK)
    return disadvantage.rule in freed and Choice.MUTANT in chosen(disadvantage)


def _group(name: str) -> str:
    categories = {entry.category: entry.category for _, entry in RULEBOOK.items("power")}
    # "Mastery" is both a category and a short name for X Mastery.
    powers = {title: key for title, key in RULEBOOK.names("power").items() if title.lower() not in categories}
    return pick(name, powers | categories, say("bash.sheets.power-or-category"), say("bash.sheets.name-a-power"))


def _cap(name: str, level: str, things: str) -> str:
    if not level or things:
        raise Refusal("bash.sheets.bad-cap")
    return f"{_group(name)} {int(level)}" if name else str(int(level))


def _ban(name: str, level: str, things: str) -> str:
    if level or things:
        raise Refusal("bash.sheets.bad-ban")
    return _group(name)


def _issue(name: str, level: str, things: str) -> str:
    title = RULEBOOK[pick(name, RULEBOOK.names("power"), "power", say("bash.sheets.list-powers"))].name
    item = " ".join(filter(None, (title, level))) + (things and f": {limits.name(things)}")
    gear_in(item)
    return item
