"""`improve`: spending Karma to raise an ability or a power, or to gain a power."""

from typing import Any

from longbox.engine.core import tactics
from longbox.engine.core.names import choice, matching, pick
from longbox.engine.games.case import KARMA, RULEBOOK, STANDING, credit, sheets
from longbox.engine.games.case.ranks import ladder
from longbox.engine.mechanics import pools, roster
from longbox.engine.mechanics.stored_commands import Improve
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say

_ABILITY_OR_POWER = say("case.growth.ability-or-power")


def improve(play: Play, who: Character, command: Improve) -> None:
    """By one point, or up to the option `rank`."""
    state, options, written = play.state, command.tactics, sheets.write(who.sheet)
    ranks = {name.title(): rank for name, rank in who.sheet.stats.items()}
    ranks |= {power.name: power.level for power in who.sheet.powers}
    if not matching(command.what, {name: name for name in ranks}):
        name, rank, price = _new_power(state, command, written)
    else:
        tactics.allow(options, ["rank"])
        name = choice(command.what, ranks, _ABILITY_OR_POWER)
        power = next((place for place, each in enumerate(who.sheet.powers) if each.name == name), None)
        if power is not None and not ranks[name]:
            raise Refusal("case.growth.no-rank", name=name)
        rank = ladder(state).named(options["rank"]) if "rank" in options else ranks[name] + 1
        if rank <= ranks[name]:
            raise Refusal("case.growth.not-higher", name=name, ladder=ladder(state).title(ranks[name]))
        if power is None:
            written[name.lower()] = rank
        else:
            written["powers"][power]["rank"] = rank
        kind = "power" if power is not None else name.lower() if name.lower() in STANDING else "ability"
        price = _price(state, kind, ranks[name], rank)
    change = say("case.growth.raised", name=name, rank=ladder(state).title(rank))
    pools.pay(play, [(who, KARMA)], price, change)
    roster.rewrite(play, who, written, change)
    credit(play, "advancement")


def _price(state: GameState, kind: str, old: int, new: int) -> int:
    figures, ranks = RULEBOOK.values(state, "advancement")[kind], ladder(state)
    points = sum(max(1, rank) for rank in range(old, new))
    return figures["a_point"] * points + figures["a_new_rank"] * (ranks.column(new) - ranks.column(old))


def _new_power(state: GameState, command: Improve, written: dict[str, Any]) -> tuple[str, int, int]:
    """Add it to `written`, with the options as its keys. Returns its name, rank and price."""
    known, hint = RULEBOOK.names("power", "attack"), say("case.growth.what-to-name")
    name = RULEBOOK[pick(command.what, known, _ABILITY_OR_POWER, hint)].name
    if "rank" not in command.tactics:
        raise Refusal("case.growth.rank-needed")
    rank, figures = ladder(state).named(command.tactics["rank"]), RULEBOOK.values(state, "advancement")["new_power"]
    written.setdefault("powers", []).append({**command.tactics, "power": name, "rank": rank})
    return name, rank, figures["base"] + figures["a_point"] * rank
