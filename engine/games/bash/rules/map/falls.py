"""When someone in the air on the map starts to fall, and how far they have dropped."""

from collections.abc import Sequence

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.downtime import hazards
from longbox.engine.games.bash.downtime.hazards import FALLING, Fall
from longbox.engine.games.bash.rules.combat.holds import GRABBED
from longbox.engine.games.bash.rules.holdings import all_powers
from longbox.engine.games.bash.rules.map.scale import map_figure
from longbox.engine.games.bash.rules.map.ways_of_moving import ALOFT, ways_of
from longbox.engine.games.bash.traits.gather import SWITCHED, held_by, powers_of
from longbox.engine.games.bash.traits.occupants import ABOARD
from longbox.engine.games.bash.traits.switches import switch_on
from longbox.engine.maps.squares import position_of
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics.effects import UNCONSCIOUS, standing
from longbox.engine.toolkit import Character, GameState, Play
from longbox.events import vocabulary as v

DISLODGED = ("thrown", "breached", "overshot", "dodged", "teleported")
LIFTS = ("flight", "swinging", "gliding", "clinging", "alien-flight", "alien-glide", "alien-clinging")


def fall(play: Play, who: Character, events: Sequence[v.Event]) -> None:
    """Someone placed in the air stays there until something dislodges them."""
    state, position = play.state, position_of(who)
    ground, storey = terrain_of(state).ground(position), map_figure(state, "squares_a_storey")
    if position.z <= ground:
        return
    if falling := who.effects.get(FALLING):
        left = Fall.of(falling).storeys - Fall.of(falling).fallen
        if (z := ground + left * storey) < position.z:
            play.emit(v.Placed(who.id, position._replace(z=z), "fell"))
        return
    lifts = [held_by(state, who)[way.power] for way in ways_of(state, who).values() if way.mode in ALOFT and way.power]
    hows = {event.how for event in events if type(event) is v.Placed}
    ended = {event.key for event in events if type(event) is v.EffectEnded}
    if standing(who) and any(held.on for held in lifts):
        return
    if "placed" in hows and lifts and standing(who):
        switch_on(play, who, lifts[0])
    elif FALLING in ended:
        if not any(type(event) is v.Happened and event.what == "caught" for event in play.events):
            play.emit(v.Placed(who.id, position._replace(z=ground), "fell"))
    elif not hows.isdisjoint(DISLODGED) or _has_lost_lift(state, who, events, ended):
        if storeys := (position.z - ground) // storey:
            hazards.meet(play, who, FALLING, storeys)
        if who.id in state.characters and FALLING not in who.effects:
            play.emit(v.Placed(who.id, position._replace(z=ground), "fell"))


def _has_lost_lift(state: GameState, who: Character, events: Sequence[v.Event], ended: set[str]) -> bool:
    """A power that held them up went off or was taken away, or they were let go of, or knocked out while using one."""
    flying = [power.name for power in (*all_powers(who), *powers_of(state, who)) if power.rule in LIFTS]
    began = {event.effect.name for event in events if type(event) is v.EffectBegan}
    # A power that was lent is no longer theirs. It had its entry's name, or its name on another's sheet.
    others = (power.name for each in state.characters.values() for power in all_powers(each) if power.rule in LIFTS)
    names = {*flying, *others, *(RULEBOOK[rule].name for rule in LIFTS)}
    switched_off = any(f"{SWITCHED}:{name}" in ended for name in names)
    suppressed = any(f"{SWITCHED}:{name}" in who.effects and name not in held_by(state, who) for name in names)
    return (
        switched_off or suppressed or not ended.isdisjoint((GRABBED, ABOARD)) or bool(flying and UNCONSCIOUS in began)
    )
