"""`improve`: spending experience, where one point buys one character point."""

from collections.abc import Mapping
from typing import Any

from longbox.engine.core import tactics
from longbox.engine.core.names import matching, pick
from longbox.engine.games.blues import ATTRIBUTES, RULEBOOK, XP, sheets
from longbox.engine.mechanics import pools, roster
from longbox.engine.mechanics.stored_commands import Improve
from longbox.engine.toolkit import Character, Play, Refusal, Wording, say

Written = dict[str, Any]


def improve(play: Play, who: Character, command: Improve) -> None:
    written = sheets.write(who.sheet)
    if "expertise" in command.tactics:
        tactics.allow(command.tactics, ["expertise"])
        tactics.bare(command.tactics, ["expertise"])
        name = pick(command.what, sheets.fields_of_expertise(who.sheet), say("blues.growth.field"))
        written.setdefault("expertise", []).append(name)
        change = say("blues.growth.expertise", name=name)
    else:
        change = _buy(who, written, command.what, command.tactics)
    price = roster.new_sheet(play.state, who, written).cost - who.sheet.cost
    if price < 1:
        raise Refusal("blues.growth.already-bought", who=who.name)
    pools.pay(play, [(who, XP)], price, change)
    roster.rewrite(play, who, written, change)


def _buy(who: Character, written: Written, text: str, options: Mapping[str, str]) -> Wording:
    powers = {power.name: form for power, form in zip(who.sheet.powers, written.get("powers", []), strict=True)}
    own = {RULEBOOK[power.rule].name: power.name for power in who.sheet.powers if power.rule}
    own |= {name: name for name in (*ATTRIBUTES, *powers)}
    known = own if matching(text, own) else RULEBOOK.names("power", "advantage")
    name = pick(text, known, say("blues.growth.attribute-or-power"))
    if name in powers:
        tactics.allow(options, ["enhancement"])
        if "enhancement" in options:
            key = pick(options["enhancement"], RULEBOOK.names("enhancement"), say("blues.growth.enhancement"))
            powers[name].setdefault("enhancements", []).append(key)
            return say("blues.growth.enhanced", name=name, enhancement=RULEBOOK[key].name)
        powers[name]["rank"] += 1
        return f"{name} {powers[name]['rank']}"
    if name in ATTRIBUTES:
        tactics.allow(options, [])
        written[name] = written.get(name, 0) + 1
        return f"{name.title()} {written[name]}"
    entry = RULEBOOK[name]
    tactics.allow(options, ["type", "attribute"] if entry.kind == "power" else [])
    if entry.kind == "advantage":
        written.setdefault("advantages", []).append(entry.name)
        return entry.name
    written.setdefault("powers", []).append({"power": entry.name, "rank": 1, **options})
    return f"{entry.name} 1"
