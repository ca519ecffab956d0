"""Resolving and checking a sheet's `prefers` key: the attack or power that its character favours."""

from contextlib import suppress

from longbox.engine.core.games import game_of
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState


def preferred(state: GameState, who: Character) -> str:
    """The attack or power that their sheet prefers, by its full name. It is refused if they have no such thing."""
    game, text = game_of(who), who.sheet.prefers
    if not text:
        return ""
    with suppress(Refusal):
        return game.attacks.means_named(state, who, text)
    return game.uses.power_named(state, who, text)


def check_preference(state: GameState, who: Character) -> None:
    try:
        preferred(state, who)
    except Refusal:
        raise Refusal("editing.unknown-preference", who=who.group_name, prefers=who.sheet.prefers) from None
