"""What `sheet` shows: each section and line of a printed sheet, and figures such as defense and protection.

They are worked out as the rolls work them out.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from longbox.engine.games.blues import ATTRIBUTES, PLOT_POINTS, RULEBOOK, XP
from longbox.engine.games.blues.attacks import means_of, own_attack, own_defense
from longbox.engine.games.blues.extras import PowerExtra, SheetExtra
from longbox.engine.games.blues.gather import (
    MOVES,
    amount_of,
    attribute,
    feet_of,
    has_no_rule,
    is_barrier,
    is_on,
    powers_of,
    rank_of,
)
from longbox.engine.games.blues.harm import HOLES, protection
from longbox.engine.games.blues.hooks import Means
from longbox.engine.games.blues.tasks import opposed
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.additive_rolls import total
from longbox.engine.toolkit import Character, GameState, Message, Power, Wording, say


def figures(state: GameState, who: Character) -> dict[str, Any]:
    shown: dict[str, Any] = {"protection": total(protection(state, who))}
    if is_barrier(who):
        return shown | {"holes": who.effects[HOLES].level if HOLES in who.effects else 0}
    return shown | {
        "stats": {name: attribute(who, name) for name in ATTRIBUTES},
        "defense": opposed(state, own_defense(state, who, ranged=True)),
        "close_defense": opposed(state, own_defense(state, who, ranged=False)),
        "pools": {PLOT_POINTS: 0, XP: 0} | who.pools,
        "powers": [
            {"name": power.name, "level": rank_of(who, power), "rank": rank_of(who, power), "cost": power.cost}
            for power in powers_of(who)
        ],
    }


def priority(state: GameState, who: Character) -> str:
    return "" if is_barrier(who) else f"2d6{attribute(who, 'perception'):+}"


def sections(state: GameState, who: Character) -> Iterator[tuple[Wording, Sequence[Wording]]]:
    sheet, shown = who.sheet, figures(state, who)
    armor = say("blues.view.protection", protection=shown["protection"])
    if is_barrier(who):
        yield say("blues.headings.barrier"), [armor, say("blues.view.holes", holes=shown["holes"])]
        return
    ranged = say("blues.view.ranged", defense=shown["defense"])
    yield say("headings.defenses"), [ranged, say("blues.view.close", defense=shown["close_defense"]), armor]
    yield say("headings.attacks"), [_attack_text(state, who, means) for means in means_of(state, who).values()]
    yield say("headings.powers"), [_power_text(state, who, power) for power in powers_of(who)]
    forms = (form for power in sheet.powers for form in PowerExtra.of(power).forms or ())
    yield say("blues.headings.forms"), [form["name"] for form in forms]
    skills = [skill.name + "".join(f" ({each.title()})" for each in skill.specialties) for skill in sheet.skills]
    yield say("headings.skills"), skills
    yield say("blues.headings.expertise"), SheetExtra.of(sheet).expertise
    yield say("headings.advantages"), [each.written for each in sheet.advantages]
    yield say("headings.equipment"), [gear.name for gear in sheet.equipment]
    yield say("blues.headings.moves"), [say(f"blues.moves.{move}", feet=feet_of(state, who, move)) for move in MOVES]
    yield say("headings.notes"), sheet.notes.splitlines()


def _attack_text(state: GameState, who: Character, means: Means) -> Message:
    return say("blues.view.attack", name=means.name, bonus=total(own_attack(state, who, means)), rating=means.rating)


def _power_text(state: GameState, who: Character, power: Power) -> Message:
    kind = RULEBOOK[power.rule].name if power.rule else power.name
    details = [
        power.type,
        *(feature.name for feature in (*power.enhancements, *power.limitations)),
        say("blues.view.expertise") if PowerExtra.of(power).expertise else "",
        *shapes.described(power, lambda shape: amount_of(state, who, power, shape), say("blues.view.feet")),
        "" if is_on(who, power) else say("blues.view.off"),
        say("blues.view.judged") if has_no_rule(power) and not shapes.shapes_of(power) else "",
    ]
    title = kind if kind == power.name else f"{power.name}: {kind}"
    return say("blues.view.power", title=title, rank=rank_of(who, power), notes=tuple(filter(None, details)))
