"""What `sheet` shows: each section and line of a printed sheet, and figures such as defense and soak.

They are worked out by the same tests that the rolls use.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from longbox.engine.games.bash import BEYOND, RULEBOOK, STATS, purses
from longbox.engine.games.bash.combat import distances
from longbox.engine.games.bash.combat.areas import is_dodged_by_degrees
from longbox.engine.games.bash.combat.checks import MENTAL_DEFENSE, ability_test, languages
from longbox.engine.games.bash.combat.damage import damage_test, fixed_soak, soak_test
from longbox.engine.games.bash.combat.distances import paces_of, range_of, reach_of
from longbox.engine.games.bash.combat.means import UNARMED, attack_names, prepare
from longbox.engine.games.bash.combat.to_hit import attack_test, defense_test
from longbox.engine.games.bash.combat.turns import priority_multiplier
from longbox.engine.games.bash.extras import GearExtra, PowerExtra, SheetExtra
from longbox.engine.games.bash.rolls.roll import fixed_average, parts_of, static_figure, terms_of
from longbox.engine.games.bash.rolls.standard_dice import AVERAGE, HALVED, SOAK_AVERAGE, with_cap
from longbox.engine.games.bash.sheets.cosmic_scale import is_immeasurable
from longbox.engine.games.bash.sheets.features import skill_text
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.answers import Means, Section
from longbox.engine.games.bash.traits.gather import figure, held_by, stat, traits_of
from longbox.engine.games.bash.traits.hooks import BUDGETS, DETAIL, SHOWS
from longbox.engine.games.bash.traits.occupants import VEHICLE, is_thing, whereabouts
from longbox.engine.games.bash.traits.questions import Blow, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.vehicles.driving import seats, squares_of, top_mph
from longbox.engine.toolkit import Character, Feature, GameState, Gear, Message, Power, Refusal, Skill, Wording, say

SHOT = Means("shot", frozenset([Tag.RANGED, Tag.PHYSICAL]))
PUNCH = Means("punch", frozenset([Tag.MELEE, Tag.UNARMED, Tag.PHYSICAL]))


def figures(state: GameState, who: Character) -> dict[str, Any]:
    tests = defense_tests(state, who)
    shown: dict[str, Any] = {key: _multiplier(test) for key, test in tests.items()}
    shown["stats"] = {name: stat(state, who, name) for name in STATS}
    shown["priority"] = priority_multiplier(state, who)
    shown["pools"] = dict.fromkeys(purses.SHEET_POOLS, 0) | who.pools
    shown["movement"] = {mode: pace.squares for mode, pace in paces_of(state, who).items()}
    shown["top_speed_mph"] = distances.top_speed(state, who)[0]
    shown["creep"], shown["lift_pounds"] = distances.creep(state, who), distances.lift(state, who)
    shown["whereabouts"] = str(whereabouts(state, who))
    shown["reach"] = reach_of(state, who)
    shown["attacks"] = attacks = [_attack_figures(state, who, means) for means in _attacks(state, who)]
    if is_minion(who):
        shown["static"] = {
            "attack": max(attacks, key=lambda each: (each["damage"], each["static"]))["static"],  # their best weapon's
            "defense": static_figure(tests["defense"], AVERAGE),
            "soak": static_figure(tests["soak"], SOAK_AVERAGE),
        }
    if who.sheet.role == VEHICLE:
        shown |= {
            "speed": squares_of(state, who),
            "top_speed_mph": top_mph(state, who),
            "passengers": seats(state, who),
        }
    shown["soak"] = fixed_soak(Blow(state, who, SHOT.tags)) or shown["soak"]
    shown["cost"], shown["fixed"] = figure(state, who, "cost", who.sheet.cost), _fixed(state, who)
    shown["used"] = [each.name for each in who.sheet.advantages if state.tally(who.id, each.rule, "session")]
    shown["languages"], shown["budgets"] = languages(state, who), _budgets(state, who)
    return shown


def priority(state: GameState, who: Character) -> str:
    return str(priority_multiplier(state, who))


def _multiplier(test: Test) -> int:
    """With the points over x10 that cosmic math turns into dice."""
    return max(0, sum(part.multiplier for part in with_cap(test.state, parts_of(test), terms_of(test))))


def sections(state: GameState, who: Character) -> Iterator[Section]:
    sheet, extra = who.sheet, SheetExtra.of(who.sheet)
    if is_thing(who):
        yield from _thing_sections(state, who)
    else:
        yield say("headings.defenses"), list(_defense_texts(state, who).values())
        yield say("headings.attacks"), [_attack_text(state, who, means) for means in _attacks(state, who)]
        yield say("headings.movement"), [_movement_text(state, who), _feats_text(state, who)]
    powers = {power.name: power for power in sheet.powers} | {k: v.power for k, v in held_by(state, who).items()}
    yield say("headings.powers"), [_power_text(state, who, power) for power in powers.values()]
    yield say("headings.skills"), [_skill_line(state, who, skill) for skill in sheet.skills]
    yield say("headings.advantages"), [each.written for each in sheet.advantages]
    yield say("headings.disadvantages"), [each.written for each in sheet.disadvantages]
    yield say("headings.weaknesses"), list(map(_weakness_text, sheet.weaknesses))
    yield say("bash.view.nature"), [*extra.nature, *(RULEBOOK[key].name for key in extra.traits)]
    yield say("headings.equipment"), list(map(_gear_text, sheet.equipment))
    yield from _further_sections(state, who)
    yield say("headings.notes"), sheet.notes.splitlines()


def _further_sections(state: GameState, who: Character) -> Iterator[Section]:
    """Those that traits and optional rules add."""
    headed: dict[Wording, list[Wording]] = {}
    for heading, lines in SHOWS.ask(traits_of(state, who), Subject(state, who)):
        headed.setdefault(heading, []).extend(lines)
    yield from headed.items()
    yield say("bash.view.fixed"), [f"{name} {value}" for name, value in _fixed(state, who).items()]
    budgets = _budgets(state, who).items()
    yield say("bash.view.budgets"), [say("bash.view.budget", name=name, points=points) for name, points in budgets]
    if (spoken := languages(state, who)) > max(1, who.stats["mind"]):
        yield say("bash.view.languages"), [str(spoken)]


def _fixed(state: GameState, who: Character) -> dict[str, int]:
    """The fixed figures that replace their defense and soak rolls against a ranged attack."""
    tests = (defense_test(state, who, None, SHOT), soak_test(Blow(state, who, SHOT.tags)))
    return {test.label: static_figure(test, average) for test in tests if (average := fixed_average(test))}


def _budgets(state: GameState, who: Character) -> dict[str, int]:
    return dict(BUDGETS.ask(traits_of(state, who), Subject(state, who)))


def _thing_sections(state: GameState, thing: Character) -> Iterator[Section]:
    """A vehicle or a base has no mental defense, unarmed attack or pace."""
    defenses, mobile = _defense_texts(state, thing), thing.sheet.role == VEHICLE
    if not fixed_soak(Blow(state, thing, SHOT.tags)):
        yield say("headings.defenses"), [defenses["defense"], defenses["soak"]] if mobile else [defenses["soak"]]
    armed = (means for means in _attacks(state, thing) if means.name != UNARMED.name)
    yield say("headings.attacks"), [_attack_text(state, thing, means) for means in armed]
    if mobile:
        speed = distances.length(state, squares_of(state, thing))
        yield say("headings.movement"), [say("bash.view.speed", speed=speed, mph=top_mph(state, thing))]


def _skill_line(state: GameState, who: Character, skill: Skill) -> Message:
    """The roll for its first specialty, and then any that differs."""
    rolls = {each: _notation(ability_test(state, who, f"{skill.name}/{each}", {})[0]) for each in skill.specialties}
    plain = _notation(ability_test(state, who, skill.name, {})[0])
    first = next(iter(rolls.values()), plain)
    others = [say("bash.view.specialty", name=name, roll=roll) for name, roll in rolls.items() if roll != first]
    others += [say("bash.view.otherwise", roll=plain)] if plain != first else []
    return say("bash.view.skill", skill=skill_text(skill), roll=first, others=tuple(others))


def _weakness_text(weakness: Feature) -> Wording:
    if not weakness.level:
        return weakness.written
    return say("bash.view.dependence", name=weakness.name, hours=weakness.level, source=weakness.detail)


def _gear_text(gear: Gear) -> str:
    bought = ", ".join(each.written for each in GearExtra.of(gear).enhancements)
    return f"{gear.name} ({bought})" if bought else gear.name


def defense_tests(state: GameState, who: Character, means: Means = SHOT) -> dict[str, Test]:
    return {
        "defense": defense_test(state, who, None, means),
        "soak": soak_test(Blow(state, who, means.tags)),
        "mental_defense": ability_test(state, who, MENTAL_DEFENSE, {})[0],
    }


def _defense_texts(state: GameState, who: Character) -> dict[str, Message]:
    """Each defense against a shot, with the one against a punch where that differs."""
    tests = defense_tests(state, who)
    far = {key: _notation(test) for key, test in tests.items()}
    # A dice bonus is hard to read for someone who throws no dice, so what it comes to is given too.
    static = is_minion(who) and terms_of(tests["defense"]).dice and static_figure(tests["defense"], AVERAGE)
    close = {"defense": defense_test(state, who, None, PUNCH), "soak": soak_test(Blow(state, who, PUNCH.tags))}
    other = {key: _notation(test) for key, test in close.items() if _notation(test) != far[key]}
    return {
        "defense": say("bash.view.defense", roll=far["defense"], static=static, close=other.get("defense")),
        "soak": say("bash.view.soak", roll=far["soak"], close=other.get("soak")),
        "mental_defense": say("bash.view.mental-defense", roll=far["mental_defense"]),
    }


def _attacks(state: GameState, who: Character) -> list[Means]:
    """Their attacks, less any preset that its power has become too weak for."""
    usable: list[Means] = []
    for name in attack_names(state, who):
        with suppress(Refusal):
            usable.append(replace(prepare(state, who, name).means, name=name))
    return usable


def _attack_figures(state: GameState, who: Character, means: Means) -> dict[str, Any]:
    hit, damage = attack_test(state, who, None, means), terms_of(damage_test(state, who, None, means))
    return {
        "name": means.name,
        "hit": terms_of(hit).multiplier,
        "static": static_figure(hit, AVERAGE),
        "damage": damage.multiplier if means.harm else 0,
        "damage_bonus": damage.bonus if means.harm else 0,
        "range": range_of(state, who, means),
        "area": means.area,
    }


def _attack_text(state: GameState, who: Character, means: Means) -> Message:
    hit, squares = attack_test(state, who, None, means), range_of(state, who, means)
    parts: list[Wording] = []
    if not is_dodged_by_degrees(means) and Tag.AUTOMATIC_HIT not in means.tags:
        static = static_figure(hit, AVERAGE)
        parts.append(say("bash.view.hit", roll=_notation(hit), is_static=is_minion(who), static=static))
    if means.harm:
        roll = _notation(damage_test(state, who, None, means))
        parts.append(say("bash.view.harm", harm=means.harm != "hits" and means.harm, roll=roll))
    if squares and squares > 1:
        parts.append(say("bash.view.distance", melee=Tag.MELEE in means.tags, length=distances.length(state, squares)))
    parts.append(distances.area_text(state, means.area))
    if not means.power:
        parts += DETAIL.ask(means.traits, Subject(state, who))
    return say("bash.view.attack", name=means.name, parts=tuple(filter(None, parts)))


def _movement_text(state: GameState, who: Character) -> Message:
    paces = tuple(
        say("bash.view.pace", mode=mode, length=distances.length(state, pace.squares))
        for mode, pace in paces_of(state, who).items()
    )
    mph, squares = distances.top_speed(state, who)
    return say("bash.view.paces", paces=paces, mph=mph, squares=squares)


def _feats_text(state: GameState, who: Character) -> Message:
    creep, lift = distances.length(state, distances.creep(state, who)), distances.weight(distances.lift(state, who))
    return say("bash.view.feats", creep=creep, lift=lift)


def _notation(test: Test) -> Wording:
    """A roll as the book writes it: -2x3+5. One with no dice and nothing to multiply is a plain figure."""
    terms = terms_of(test)
    if terms.bonus >= BEYOND:
        return say("bash.view.beyond")
    if terms.multiplier == 1 and (average := fixed_average(test)):
        return str(static_figure(test, average))
    dice, bonus = (f"{number:+}" if number else "" for number in (terms.dice, terms.bonus))
    roll = f"{dice}x{terms.multiplier}{bonus}"
    return say("bash.view.halved", roll=roll) if HALVED in parts_of(test) else roll


def _power_text(state: GameState, who: Character, power: Power) -> Message:
    held, extra = held_by(state, who).get(power.name), PowerExtra.of(power)
    parts: list[Wording] = [
        power.range and say("bash.view.range", range=power.range),
        *(power.area, power.type, extra.stat, *power.to),
        extra.when and say("bash.view.when", when=extra.when),
        *(RULEBOOK[style].name for style in extra.styles),
        *(form.name for form in extra.forms),
        *(each.written for each in (*power.limitations, *power.enhancements)),
        *(DETAIL.ask(held.traits, Subject(state, who)) if held else [say("bash.view.lost")]),
    ]
    if held and (held.barred or not held.on):
        parts.append(say("bash.view.unavailable") if held.barred else say("bash.view.off"))
    kind = RULEBOOK[power.rule].name if power.rule else say("bash.view.home-made")
    return say(
        "bash.view.power",
        name="" if power.name == kind else power.name,
        kind=kind,
        beyond=is_immeasurable(power),
        level=power.level,
        parts=tuple(filter(None, parts)),
        cost=power.cost,
    )
