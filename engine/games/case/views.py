"""What `sheet` shows: each section and line of a printed sheet, and figures such as armor and speed.

They are worked out by the same tests that the rolls use.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from longbox.engine.games.case import KARMA, RULEBOOK, strikes
from longbox.engine.games.case.extras import PowerExtra
from longbox.engine.games.case.gather import amount_of, figure, has_quality, is_on, stat, traits_of
from longbox.engine.games.case.hooks import GUARDS, Blow, Harm, Means, Test
from longbox.engine.games.case.ranks import GREEN, RED, YELLOW, by_rank, ladder
from longbox.engine.games.case.rolls import column_of
from longbox.engine.games.case.sizes import size_factor
from longbox.engine.games.case.turns import DIE, initiative_bonus
from longbox.engine.mechanics import shapes
from longbox.engine.toolkit import Character, GameState, Message, Power, Wording, say

LISTED_KINDS = ("physical", "energy", "sorcerous", "karmic", "deionic")


def figures(state: GameState, who: Character) -> dict[str, Any]:
    stats = {name: stat(state, who, name) for name in who.stats}
    return {
        "stats": stats,
        "ranks": {name: ladder(state).name(rank) for name, rank in stats.items()},
        "pools": {KARMA: 0} | who.pools,
        "armor": _armor(state, who),
        "size": size_factor(state, who),
        "initiative": initiative_bonus(state, who),
        "speed": speed(state, who),
    }


def priority(state: GameState, who: Character) -> str:
    return f"{DIE}{initiative_bonus(state, who):+}"


def sections(state: GameState, who: Character) -> Iterator[tuple[Wording, Sequence[Wording]]]:
    sheet, armor, size = who.sheet, _armor(state, who), size_factor(state, who)
    yield say("case.headings.rolls"), [_ability_line(state, who, name) for name in who.stats]
    yield say("case.headings.armor"), [f"{rank} {kind}" for kind, rank in armor.items()] if any(armor.values()) else []
    yield say("headings.attacks"), [_attack_line(state, who, means) for means in strikes.means_of(state, who).values()]
    others = [
        power for power in sheet.powers if not power.rule or not strikes.is_attack(power) or shapes.shapes_of(power)
    ]
    yield say("headings.powers"), [_power_line(state, who, power) for power in others]
    by_power = any(shapes.shapes_of(power, "movement") and is_on(who, power) for power in sheet.powers)
    runs = say("case.view.runs", areas=speed(state, who), by_power=by_power)
    yield say("headings.movement"), [runs, say("case.view.initiative", bonus=initiative_bonus(state, who))]
    yield say("case.headings.size-factor"), [f"{size:+}"] if size else []
    yield say("case.headings.acclimatized"), [each.detail for each in sheet.advantages]
    yield say("case.headings.susceptible"), [each.detail for each in sheet.weaknesses]
    yield say("headings.skills"), [each.name for each in sheet.skills]
    yield say("headings.equipment"), [each.name for each in sheet.equipment]
    yield say("headings.notes"), sheet.notes.splitlines()


def speed(state: GameState, who: Character) -> float:
    return round(figure(state, who, "speed", by_rank(state, "running", stat(state, who, "strength"))), 2)


def _armor(state: GameState, who: Character) -> dict[str, int]:
    armor: dict[str, int] = {}
    for kind in LISTED_KINDS:
        guards = GUARDS.ask(traits_of(state, who), Blow(state, who, Harm(0, kind)))
        worth = [ladder(state).shifted(each.rank, each.columns) for each in guards if each.layer == "armor"]
        armor[kind] = max(worth, default=0)
    return armor


def _ability_line(state: GameState, who: Character, name: str) -> Message:
    rank = stat(state, who, name)
    column, ranks = column_of(Test(state, who, "check", name.title(), rank)), ladder(state)
    now = "" if column.rank == rank else ranks.name(column.rank)
    rolls = "/".join(str(column.lowest_roll(colour)) for colour in (GREEN, YELLOW, RED))
    return say("case.view.ability", name=name.title(), rolls=rolls, rank=ranks.name(rank), now=now)


def _attack_line(state: GameState, who: Character, means: Means) -> Message:
    strike = strikes.strike_of(state, who, who, means, {})
    harm, reach = strike.means.harm, strikes.range_of(strike)
    wounds = harm.amount > 0 and any(
        result in strikes.WOUNDING for result in RULEBOOK.values(state, means.form).values()
    )
    details = [
        means.ability.title(),
        wounds and f"{harm.amount} {harm.kind}" + (f" ({harm.type})" if harm.type not in ("", harm.kind) else ""),
        *(_rider_text(rule, times) for rule, times in harm.riders.items()),
        0 < reach < math.inf and say("case.view.range", areas=reach),
    ]
    return _line(means.name, details)


def _rider_text(rule: str, times: int) -> str:
    name = RULEBOOK[rule].name
    return f"{name} {times}" if has_quality(rule, "ranked") else f"{times}x {name}" if times > 1 else name


def _power_line(state: GameState, who: Character, power: Power) -> Message:
    kind, extra = RULEBOOK[power.rule].name if power.rule else say("case.view.judged"), PowerExtra.of(power)
    details = [
        kind != power.name and (bool(power.rule) or not shapes.shapes_of(power)) and kind,
        power.level > 0 and ladder(state).title(power.level),
        extra.shifts != 0 and say("case.view.shifts", columns=extra.shifts),
        bool(power.to) and say("case.view.to", things=reduce(_both, power.to[1:], power.to[0])),
        extra.origin,
        extra.height,
        *shapes.described(power, lambda shape: amount_of(state, power, shape), say("case.view.areas")),
        not is_on(who, power) and say("case.view.off"),
    ]
    return _line(power.name, details)


def _both(first: Wording, second: str) -> Wording:
    return say("case.view.both", first=first, second=second)


def _line(name: str, details: Sequence[Wording | bool]) -> Message:
    return say("case.view.line", name=name, notes=tuple(each for each in details if each))
