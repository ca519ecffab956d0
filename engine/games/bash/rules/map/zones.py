"""Damage Fields, lingering Confusion, auras and Force Fields, as areas that stay on the map."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.means import prepare
from longbox.engine.games.bash.combat.to_hit import exchange
from longbox.engine.games.bash.rules.keys import FIELD_WALL, SHIELDED
from longbox.engine.games.bash.rules.map.aiming import Aimed, is_field
from longbox.engine.games.bash.rules.map.gateways import step_through
from longbox.engine.games.bash.rules.map.scale import placed
from longbox.engine.games.bash.rules.powers.force_fields import IN_FIELD, ZONE
from longbox.engine.games.bash.rules.powers.mental_attacks import IN_AREA
from longbox.engine.games.bash.traits.gather import SWITCHED, held_by
from longbox.engine.games.bash.traits.hooks import USE
from longbox.engine.games.bash.traits.occupants import ABOARD
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.switches import Kept, bestow, is_working
from longbox.engine.maps.areas import Area, cubes
from longbox.engine.maps.paths import spreading
from longbox.engine.maps.squares import position_of
from longbox.engine.maps.terrain import Terrain, terrain_of
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import standing
from longbox.engine.toolkit import Character, Effect, GameState, Play, say
from longbox.events.places import UNIT, Cell, Position, Wall, Zone
from longbox.events.vocabulary import EffectBegan, Event, Placed, ZoneEnded, ZoneMade

LINGERING = "lingering area"  # an effect on its maker, which lasts as long as it does
FARTHEST_DODGE = 20


def leave_zone(play: Play, act: Act, aimed: Aimed, events: Sequence[Event]) -> None:
    """If the act, whose events these are, made something that lasts. Those who dodged it end up outside it."""
    who, name = act.who, act.means.name
    begun = [event.effect for event in events if type(event) is EffectBegan and event.effect.source == who.id]
    if key := next((effect.key for effect in begun if effect.name == ZONE), ""):
        zone = _zone(play.state, key, name, aimed.area)
        _make(play, who, zone)
        for each in aimed.caught:
            if each.id in play.state.characters and standing(each) and not _effects_from(each, who, name):
                step_outside(play, each, zone)
    elif is_field(act) and any(effect.name in (SHIELDED, FIELD_WALL) for effect in begun):
        zone = _field(name, aimed.area)
        for each, position in () if aimed.area.origin else placed(play.state):
            if is_inside(zone, position):
                step_outside(play, each, zone)
        _make(play, who, zone)
    elif act.means.traits.has("lingering") and begun:
        effect = Effect(LINGERING, name, quiet=True)
        bestow(play, who, act.power, who, effect, RULEBOOK.values(play.state, "confusion")["pages"])
        _make(play, who, _zone(play.state, effect.key, name, aimed.area))


def zones_in(state: GameState) -> list[tuple[Character, Zone]]:
    return [(who, zone) for who in state.characters.values() for zone in who.zones]


def is_inside(zone: Zone, position: Position) -> bool:
    return Area(dict.fromkeys(zone.cells, (zone.low, zone.high))).overlaps(position)


def end_spent_zones(play: Play) -> None:
    """A zone that has no effect of its own lasts while its power works."""
    for maker, zone in zones_in(play.state):
        held = held_by(play.state, maker).get(zone.name) if zone.key == zone.name else None
        if not (zone.key in maker.effects or (held and is_working(play.state, maker, held))):
            play.emit(ZoneEnded(maker.id, zone.key))
            for who, _ in placed(play.state):
                _leave(play, who, maker, zone.name)


def clear_field_walls(play: Play, maker_id: str) -> None:
    """Someone may have been placed in a wall while its maker was secret."""
    for maker, zone in zones_in(play.state):
        if maker.id == maker_id and f"{FIELD_WALL}:{zone.name}" in maker.effects and not (maker.secret or zone.secret):
            for who, position in placed(play.state):
                if is_inside(zone, position):
                    step_outside(play, who, zone)


def meet_zones(play: Play, who: Character, moves: Sequence[Placed]) -> None:
    for event in moves:
        _cross_zones(play, who, event)
    if who.position and who.id in play.state.characters:
        _carry_aura(play, who, has_moved=any(event.how == "moved" for event in moves))


def _carry_aura(play: Play, who: Character, *, has_moved: bool) -> None:
    """A Damage Aura with a Burst is centred on its owner, and attacks those whom a move brings into it."""
    state = play.state
    for name, held in held_by(state, who).items():
        if held.on and held.power.rule == "damage-aura" and held.power.area.endswith("burst"):
            side = RULEBOOK.values(state, "areas")[held.power.area]["long"]
            switch = who.effects.get(f"{SWITCHED}:{name}")
            zone = _zone(state, name, name, next(cubes(position_of(who), side)))
            zone = replace(zone, secret=bool(switch and switch.secret))
            old = next((each for each in who.zones if each.key == name), None)
            if zone != old:
                play.emit(ZoneMade(who.id, zone))
            for other, position in placed(state) if old and has_moved else ():
                if old and is_inside(zone, position) and not is_inside(old, position):
                    _meet_aura(play, who, zone, other)


def _cross_zones(play: Play, who: Character, event: Placed) -> None:
    """What it does to someone to pass through zones, or to end inside or outside them."""
    for maker, zone in zones_in(play.state):
        held, position = held_by(play.state, maker).get(zone.name), who.position
        if held is None or who.id not in play.state.characters or ABOARD in who.effects:
            continue
        if held.power.rule == "gateway":
            if event.how == "moved" and position == event.position:
                step_through(play, who, maker, zone)
            continue
        trail = [position._replace(x=x, y=y) for x, y in _cells_along(event.path)] if position else []
        inside = [is_inside(zone, step) for step in (trail or [position]) if step]
        if held.power.rule == "damage-aura":
            if trail and inside[-1] and not inside[0]:
                _meet_aura(play, maker, zone, who)
        elif not zone.fence and any(inside) and not _effects_from(who, maker, zone.name):
            options = {"enter": ""} if held.power.rule == "damage-field" else {}
            act = prepare(play.state, maker, zone.name, [who], options)
            play.follow(USE.ask(act.means.traits, act))
        if who.id in play.state.characters:
            _leave(play, who, maker, zone.name)


def step_outside(play: Play, who: Character, zone: Zone) -> None:
    terrain = terrain_of(play.state, unseen=True)
    if zone.fence:  # which must not keep them in
        terrain = Terrain(terrain.index, terrain.gaps, tuple(each for each in terrain.fences if each not in zone.fence))
    near = spreading(terrain, position_of(who), FARTHEST_DODGE)
    clear = next((each for each in near if not is_inside(zone, each)), who.position)
    if clear != who.position:
        play.emit(Placed(who.id, clear, "dodged"))


def _make(play: Play, who: Character, zone: Zone) -> None:
    play.emit(ZoneMade(who.id, replace(zone, secret=play.command.secret and not who.secret)))


def _meet_aura(play: Play, owner: Character, zone: Zone, who: Character) -> None:
    if who is owner or not standing(who) or ABOARD in who.effects:
        return
    if not exchange(play, prepare(play.state, owner, zone.name, [who]), who) and who.id in play.state.characters:
        step_outside(play, who, zone)


def _effects_from(who: Character, maker: Character, power: str) -> list[Effect]:
    """Those that hold only inside its zone."""
    own = (each for each in who.effects.values() if each.source == maker.id and Kept.of(each).power == power)
    return [each for each in own if each.name in (IN_FIELD, SHIELDED) or each.detail == IN_AREA]


def _leave(play: Play, who: Character, maker: Character, power: str) -> None:
    zones = [zone for zone in maker.zones if zone.name == power]
    if not (who.position and any(is_inside(zone, who.position) for zone in zones)):
        for effect in _effects_from(who, maker, power):
            effects.end(play, who, effect.key, say("bash.map.outside"))


def _zone(state: GameState, key: str, name: str, area: Area) -> Zone:
    lows, highs = zip(*area.columns.values(), strict=True)
    return Zone(key, name, tuple(area.reached(terrain_of(state))), max(0, min(lows)), max(highs))


def _field(name: str, area: Area) -> Zone:
    """A Burst is a dome, whose fence is its outline. An Arc is a wall as tall as it is long that fills its squares."""
    cells, (low, high) = tuple(area.columns), next(iter(area.columns.values()))
    if area.origin:
        (left, top), (right, bottom) = min(cells), max(cells)
        outline = Wall(left * UNIT, top * UNIT, (right + 1) * UNIT, (bottom + 1) * UNIT, height=high + 1, block=True)
        return Zone(name, name, cells, max(0, low), high, (outline,))
    top = low + len(cells)
    squares = [Wall(x * UNIT, y * UNIT, (x + 1) * UNIT, (y + 1) * UNIT, height=top, block=True) for x, y in cells]
    return Zone(name, name, cells, low, top - 1, tuple(squares))


def _cells_along(path: Sequence[Cell]) -> Iterator[Cell]:
    yield from path[:1]
    for (x, y), (end_x, end_y) in pairwise(path):
        steps = max(abs(end_x - x), abs(end_y - y))
        for step in range(1, steps + 1):
            yield x + (end_x - x) * step // steps, y + (end_y - y) * step // steps
