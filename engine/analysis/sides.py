"""Which side each character is on in a simulated fight, allowing for mind control, and who counts as a combatant."""

from longbox.engine.core.games import game_of
from longbox.engine.mechanics import fights
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import COMBATANTS, with_the_heroes
from longbox.events.sheet import Effect
from longbox.projections.state import Character, GameState

HEROES, VILLAINS = "heroes", "villains"


def side_of(who: Character) -> str:
    return HEROES if with_the_heroes(who) else VILLAINS


def controller_of(state: GameState, who: Character) -> Character | None:
    return state.characters.get(game_of(who).repertoire.controller(who)) if who.effects else None


def fights_for(state: GameState, who: Character) -> str:
    """Their own side, unless someone controls them."""
    return side_of(controller_of(state, who) or who)


def cause_of(effect: Effect) -> str:
    """An effect that names no source is the doing of whoever's panel it is timed by."""
    return effect.source or effect.panel


def foe_behind(state: GameState, who: Character, effect: Effect) -> Character | None:
    """Whoever put an effect on them, if that is someone of the other side."""
    source = state.characters.get(cause_of(effect))
    return source if source and side_of(source) != side_of(who) else None


def is_combatant(who: Character) -> bool:
    return standing(who) and who.sheet.role in COMBATANTS


def combatants(state: GameState) -> list[Character]:
    return list(filter(is_combatant, fights.fighters(state)))
