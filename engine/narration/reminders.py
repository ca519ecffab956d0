"""Detecting an unarmed attack, and listing the weapons or powers that the attacker might have meant."""

from longbox.engine.core.games import game_of
from longbox.engine.core.names import listing
from longbox.engine.core.outcome import Outcome
from longbox.events.format_1 import is_unarmed
from longbox.events.vocabulary import Attacked
from longbox.projections.state import Character, GameState

NAMED = 3


def unarmed_attacker(state: GameState, outcome: Outcome) -> Character | None:
    attacks = outcome.events_of(Attacked)
    return state.characters.get(attacks[0].who) if attacks and is_unarmed(attacks[0]) else None


def better_arms(state: GameState, who: Character) -> str:
    """What they might have used, as in "Flame Jet or Pistol"; empty if they have nothing, or it is secret."""
    if game_of(who).has("armoury"):
        arms = [] if who.secret else game_of(who).armoury.better_than_unarmed(state, who)
    else:
        from longbox.engine.reports.completions import own_names

        arms = own_names(state, who, ["power", "weapon"])
    return listing(arms[:NAMED], "or")
