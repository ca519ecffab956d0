"""Keeping track of gadgets and weapons that are dropped, taken, damaged, destroyed or mended."""

from msgspec import Struct

from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.weapons import blow_up, gear_of
from longbox.engine.games.bash.extras import HeldGear, PowerExtra
from longbox.engine.games.bash.traits.gather import SWITCHED, qualities_of, spellings_of
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, GameState, Gear, Play, Power, Refusal, say

DAMAGED, BROKEN, DISARMED, SEIZED = "damaged", "broken", "disarmed", "seized"
ORDINARY = "concrete"  # the material whose figures an ordinary weapon has


class Item(Struct, frozen=True):
    name: str
    hits: int
    soak: int
    powers: tuple[Power, ...] = ()
    gear: Gear | None = None
    taken_by: int = 0  # the margin at which a hit takes it, if it is easily taken


def item_name(power: Power) -> str:
    return PowerExtra.of(power).gadget or power.name


def items_of(state: GameState, who: Character) -> dict[str, Item]:
    """Those that powers come from, and then ordinary equipment."""
    grouped: dict[str, list[Power]] = {}
    for power in (*who.sheet.powers, *(each for effect in who.effects.values() for each in effect.grants)):
        if "gadget" in qualities_of(power):
            grouped.setdefault(item_name(power), []).append(power)
    items = {name: _gadget(state, name, powers) for name, powers in grouped.items()}
    plain = RULEBOOK.values(state, "materials")[ORDINARY]
    for gear in gear_of(who):
        items.setdefault(gear.name, Item(gear.name, plain["hits"], plain["soak"], gear=gear))
    return items


def item_named(state: GameState, who: Character, text: str) -> Item:
    """With no name, the first that they still hold."""
    items = items_of(state, who)
    if text:
        options = {name: name for name in items}
        for item in items.values():
            options = dict.fromkeys(spellings_of(item.powers), item.name) | options
        return items[pick(text, options, say("bash.items.item-of", who=who.name))]
    if held := [item for item in items.values() if in_hand(who, item.name)]:
        return held[0]
    raise Refusal("bash.items.none-held", who=who.name)


def in_hand(who: Character, name: str) -> bool:
    return f"{DISARMED}:{name}" not in who.effects and f"{BROKEN}:{name}" not in who.effects


def drop(play: Play, who: Character, item: Item, taker: Character | None = None) -> None:
    """Until they pick it up or the scene ends. A taker can use it meanwhile."""
    for power in item.powers:
        effects.end(play, who, f"{SWITCHED}:{power.name}")
    if f"{SEIZED}:{item.name}" in who.effects:
        effects.end(play, who, f"{SEIZED}:{item.name}", say("bash.items.disarmed"))
    else:
        effects.begin(play, who, Effect(DISARMED, item.name, until="scene"))
    if taker:
        effects.end(play, taker, f"{DISARMED}:{item.name}", say("bash.items.in-hand"))
        if item.name not in items_of(play.state, taker):
            extra = HeldGear(item.gear).stored()
            seized = Effect(SEIZED, item.name, source=who.id, until="scene", grants=item.powers, extra=extra)
            effects.begin(play, taker, seized)


def batter(play: Play, who: Character, item: Item, damage: int) -> None:
    before = _lost(who, item.name)
    lost = min(item.hits, before + max(0, damage - item.soak))
    left = item.hits - lost
    play.tell(who, "bash.items.item", item=item.name, damage=damage, soak=item.soak, hits=left, most=item.hits)
    _record(play, who, item, lost)
    if item.gear and before < item.hits == lost:
        blow_up(play, who, item.gear)


def missing(state: GameState, who: Character, power: Power) -> int:
    """The Hits that a power's item has lost."""
    lost = _lost(who, item_name(power))
    return item_named(state, who, power.name).hits if destroyed(who, power) and not lost else lost


def destroyed(who: Character, power: Power) -> bool:
    return f"{BROKEN}:{item_name(power)}" in who.effects


def mend(play: Play, who: Character, power: Power, hits: int) -> None:
    """One that was destroyed works again only when it is whole."""
    item = item_named(play.state, who, power.name)
    lost = max(0, missing(play.state, who, power) - hits)
    if lost and destroyed(who, power):
        effects.begin(play, who, Effect(BROKEN, item.name, lost))
    else:
        _record(play, who, item, lost)


def _lost(who: Character, name: str) -> int:
    effect = who.effects.get(f"{DAMAGED}:{name}") or who.effects.get(f"{BROKEN}:{name}")
    return effect.level if effect else 0


def _record(play: Play, who: Character, item: Item, lost: int) -> None:
    condition = BROKEN if lost >= item.hits else DAMAGED if lost else ""
    for other in (DAMAGED, BROKEN):
        if other != condition:
            effects.end(play, who, f"{other}:{item.name}", "" if condition else say("bash.items.mended"))
    if condition:
        effects.begin(play, who, Effect(condition, item.name, lost))


def _gadget(state: GameState, name: str, powers: list[Power]) -> Item:
    """Its Hits and soak go by its highest level. Each kind's figures replace the plain kind's."""
    figures = dict(RULEBOOK.values(state, "gadget"))
    for feature in (each for power in powers for each in power.limitations if each.rule not in ("", "gadget")):
        if "gadget" in RULEBOOK[feature.rule].qualities:
            figures |= RULEBOOK.values(state, feature.rule)
    level = max(abs(power.level) for power in powers)
    return Item(name, figures["hits"] * level, figures["soak"] * level, tuple(powers), None, figures.get("taken_by", 0))
