"""Updating the map after each command: sizes, passengers, holds, falls, zones and nearby weaknesses."""

from collections.abc import Sequence

from longbox.engine.core.names import former_names, squash
from longbox.engine.games.bash.combat.own_words import any_in, things_in
from longbox.engine.games.bash.rules.keys import NEGATING
from longbox.engine.games.bash.rules.map.allowance import CARRIES, GOT_UP
from longbox.engine.games.bash.rules.map.scale import apart, has_map, map_figure, placed, size
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.hooks import EXPOSE
from longbox.engine.games.bash.traits.occupants import ABOARD, VEHICLE, inside, is_thing, tied_to
from longbox.engine.games.bash.traits.questions import Exposure
from longbox.engine.maps.placing import free_near, occupied, on_the_ground
from longbox.engine.maps.squares import position_of
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Play, say
from longbox.events import vocabulary as v
from longbox.events.places import Position

NEAR = Tally("near {}")  # a weakness, by the map; one that the Narrator exposes them to is left alone
_SLOWNESS = {"bash.wrestling.carry": 1, "bash.wrestling.carry/slowed": 2}
_CHANGES = (v.Placed, v.EffectBegan, v.EffectEnded, v.Rewritten, v.Happened)


def settle(play: Play) -> None:
    """Each round answers the events of the one before, until one brings no more."""
    state, seen = play.state, 0
    while has_map(state) and seen < len(play.events):
        fresh, seen = play.events[seen:], len(play.events)
        changed: dict[str, list[v.Event]] = {}
        for event in fresh:
            if isinstance(event, _CHANGES):
                changed.setdefault(event.who, []).append(event)
            elif type(event) is v.Added and event.by:
                _appear_beside(play, event.who, event.by)
            elif type(event) is v.Revealed and _has_zones(state):
                from longbox.engine.games.bash.rules.map.zones import clear_field_walls

                clear_field_walls(play, event.who)
        for key, events in changed.items():
            if (who := state.characters.get(key)) and who.sheet.system == "bash":
                _settle_one(play, who, events)
        if changed and _has_zones(state):
            from longbox.engine.games.bash.rules.map.zones import end_spent_zones

            end_spent_zones(play)
        if any(isinstance(event, v.Placed | v.SpotNamed | v.MapDrawn | v.Rewritten | v.Removed) for event in fresh):
            _feel_weaknesses(play)


def _settle_one(play: Play, who: Character, events: Sequence[v.Event]) -> None:
    """Holds, zones and falls are rare, so their rules are loaded only when they bear on it."""
    state, moves = play.state, [event for event in events if type(event) is v.Placed]
    if who.position and not who.on_stage and not moves:
        play.emit(v.Placed(who.id, None))
        return
    _keep_aboard(play, who)
    if who.position:
        _resize(play, who)
        _note_for_this_panel(play, who, events)
        for event in events:
            if type(event) is v.Happened and event.what == "repelled":
                from longbox.engine.games.bash.rules.map.moving import back_away

                back_away(play, who, play.character(event.target))
    if moves and any("grabbed" in each.effects for each in state.characters.values()):
        from longbox.engine.games.bash.rules.map.moving import break_holds

        break_holds(play, who)
    if _has_zones(state) or traits_of(state, who).has("damage-aura"):
        from longbox.engine.games.bash.rules.map.zones import meet_zones

        meet_zones(play, who, moves)
    if who.position and who.position.z and who.id in state.characters and ABOARD not in who.effects:
        from longbox.engine.games.bash.rules.map.falls import fall

        fall(play, who, events)


def _appear_beside(play: Play, newcomer: str, maker: str) -> None:
    """A summons or a duplicate arrives on the nearest free square."""
    state = play.state
    who, near = state.characters.get(newcomer), maker in state.characters and state.characters[maker].position
    if who and near and not who.position and not is_thing(who):
        position = near._replace(size=size(state, who))
        play.emit(v.Placed(who.id, free_near(terrain_of(state), position, occupied(state))))


def _has_zones(state: GameState) -> bool:
    return any(who.zones for who in state.characters.values())


def _keep_aboard(play: Play, who: Character) -> None:
    state = play.state
    for rider in inside(state, who) if who.sheet.role == VEHICLE else [who]:
        vehicle = tied_to(state, rider, ABOARD)
        if vehicle and vehicle.position and (rider.position or ())[:3] != vehicle.position[:3]:
            play.emit(v.Placed(rider.id, vehicle.position._replace(size=size(state, rider)), "carried"))


def _resize(play: Play, who: Character) -> None:
    """Someone who grows beside a wall shifts to where they fit, if anywhere near does."""
    position = position_of(who)
    if (side := size(play.state, who)) != position.size:
        grown, terrain = position._replace(size=side), terrain_of(play.state)
        play.emit(v.Placed(who.id, grown if terrain.fits(grown) else free_near(terrain, grown, set()), "resized"))


def _note_for_this_panel(play: Play, who: Character, events: Sequence[v.Event]) -> None:
    fight = play.state.fight
    for event in events:
        if type(event) is v.EffectEnded and event.reason == say("bash.conditions.gets-up"):
            GOT_UP.add(play, who, int(bool(fight and who.id in fight.panel and not GOT_UP.get(play.state, who))))
        elif type(event) is v.Happened and event.what == "carry":
            CARRIES.set(play, who, _SLOWNESS.get(getattr(event.text, "key", ""), 0))


def _feel_weaknesses(play: Play) -> None:
    state = play.state
    for who in list(state.characters.values()):
        for weakness in who.sheet.weaknesses:
            if weakness.rule not in NEGATING or weakness.level or who.id not in state.characters:
                continue
            most, tally = map_figure(state, "weakness"), NEAR.of(squash(weakness.detail))
            sources = _sources(state, who, (weakness.detail, *things_in(weakness.detail))) if who.position else []
            is_near = any(apart(state, position_of(who), source) <= most for source in sources)
            if is_near != bool(tally.get(state, who)):
                tally.set(play, who, int(is_near))
                play.follow(EXPOSE.ask(traits_of(state, who), Exposure(state, who, weakness.detail, not is_near)))


def _sources(state: GameState, who: Character, things: Sequence[str]) -> list[Position]:
    """Spots that are named for it, and others who are named for it or carry it."""
    spots = state.map.spots.items() if state.map else ()
    found = [on_the_ground(terrain_of(state), where) for name, where in spots if any_in(things, (name, *name.split()))]
    for other, position in placed(state):
        carried = (word for gear in other.sheet.equipment for word in (gear.name, *gear.name.split()))
        if other is not who and any_in(things, (other.name, other.group, *former_names(state, other), *carried)):
            found.append(position)
    return found
