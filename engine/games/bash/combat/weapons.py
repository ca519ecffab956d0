"""Turning the weapons that a character holds into attacks, with their figures; energy and exploding weapons."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from longbox.engine.core.names import squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.means import type_tags
from longbox.engine.games.bash.extras import GearExtra, HeldGear
from longbox.engine.games.bash.rolls.roll import muscle_parts
from longbox.engine.games.bash.traits.answers import Adjustment, Means
from longbox.engine.games.bash.traits.gather import has_flag, stat, traits_from
from longbox.engine.games.bash.traits.hooks import ENERGY_GUNS, LETHAL_EXPLOSIONS
from longbox.engine.games.bash.traits.questions import Blow
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, GameState, Gear, Part, Play, say


def gear_of(who: Character) -> list[Gear]:
    """What they own, and what they have taken or made."""
    taken = (HeldGear.of(effect).gear for effect in who.effects.values())
    return [*who.sheet.equipment, *filter(None, taken)]


def figures_of(state: GameState, gear: Gear) -> dict[str, Any]:
    figures: dict[str, Any] = RULEBOOK.values(state, gear.rule) if gear.rule else {}
    return (_energized(state, figures) if GearExtra.of(gear).energy else figures) | gear.extra


def _energized(state: GameState, figures: dict[str, Any]) -> dict[str, Any]:
    arms = RULEBOOK.values(state, "arms")
    return figures | {
        "type": "energy",
        "damage": figures.get("damage", 0) + arms["energy_damage"],
        "range": figures.get("range", 0) and figures["range"] + arms["energy_range"],
        "lob": [squares + arms["energy_range"] for squares in figures.get("lob", ())],
        "ammo": figures.get("ammo", 0) * arms["energy_ammo_times"],
    }


def weapons_of(state: GameState, who: Character) -> Iterator[Means]:
    brawn = stat(state, who, "brawn")
    for gear in gear_of(who):
        figures = figures_of(state, gear)
        if "damage" not in figures:
            continue
        if figures.get("type") == "bullet" and has_flag(state, who, ENERGY_GUNS):
            figures = _energized(state, figures)
        means, lob = _means(state, gear, figures), figures.get("lob")
        squares = figures.get("range") or (lob[min(max(brawn, 1), len(lob)) - 1] if lob else 0)
        if figures.get("area") or (squares and not figures.get("throw")):
            yield Adjustment((Tag.RANGED,), squares=squares).applied_to(means)
            continue
        means = Adjustment((Tag.MUSCLE,), damage=muscle_parts(state, who)).applied_to(means)
        yield Adjustment((Tag.MELEE,), squares=figures.get("reach", 0)).applied_to(means)
        if figures.get("throw"):
            squares = squares or max(1, figures["throw"] * brawn)
            yield Adjustment((Tag.RANGED,), squares=squares).applied_to(replace(means, name=f"Thrown {gear.name}"))


def blow_up(play: Play, who: Character, gear: Gear) -> None:
    """A weapon that `explodes` has just been destroyed in their hands."""
    from longbox.engine.games.bash.combat.damage import strike

    figures = figures_of(play.state, gear)
    if multiplier := figures.get("explodes"):
        play.tell(who, "bash.items.explosion", gear=gear.name)
        lethal = has_flag(play.state, who, LETHAL_EXPLOSIONS)
        blow = Blow(play.state, who, type_tags(play.state, figures["type"]), lethal=lethal)
        strike(play, blow, [Part(gear.name, multiplier)])
        play.note("bash.items.others-dodge", multiplier=multiplier)


def _means(state: GameState, gear: Gear, figures: dict[str, Any]) -> Means:
    entry = RULEBOOK[gear.rule] if gear.rule else None
    qualities = sorted(entry.qualities) if entry else []
    traits = [Trait(rule, gear.name) for rule in (gear.rule, *qualities) if rule in RULEBOOK]
    if figures.get("ammo"):
        traits.append(Trait("loaded", gear.name, figures["ammo"]))
    for each in figures.get("enhancements", ()):
        if each["rule"] and "on-gear" in RULEBOOK[each["rule"]].qualities:
            traits.append(Trait(each["rule"], each["name"], each["level"], each["detail"]))
    replaced = GearExtra.of(gear).damage is not None or RULEBOOK.is_replaced(state, gear.rule)
    unprinted = entry and "damage" in entry.invented and not replaced
    label = say("bash.items.house-value", gear=gear.name) if unprinted else gear.name
    bonus = figures.get("bonus", 0)
    return Means(
        gear.name,
        type_tags(state, figures.get("type") or Tag.PHYSICAL).union((Tag.WEAPON, *qualities)),
        damage_stat="",
        damage=(Part(label, figures["damage"], 0, bonus, rule=gear.rule),),
        area=figures.get("area", ""),
        item=gear.name,
        names=frozenset(map(squash, (gear.name, *((entry.name, *entry.aliases) if entry else ())))),
        traits=traits_from(*traits),
    )
