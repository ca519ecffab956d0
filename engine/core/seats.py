"""Opening the players' view for the table or one seat, and deciding whether foes' Hits are hidden from it."""

from contextlib import suppress
from functools import cache

from longbox.engine.core.contract import Game
from longbox.engine.core.games import game, games_at
from longbox.engine.core.names import someone
from longbox.events.refusal import Refusal
from longbox.events.store.log import Log
from longbox.projections.knowledge.known import is_hero
from longbox.projections.state import GameState
from longbox.projections.view import View, Viewer
from longbox.projections.visibility.players_view import PlayersView
from longbox.projections.visibility.sheets import HIDDEN_HITS, Access


def players_view(log: Log, head: int, state: GameState, viewer: Viewer, *, now: GameState) -> View:
    """Hits that are hidden now are hidden in the past too, or the losses since would give them away."""
    hides_hits = HIDDEN_HITS in state.rules or HIDDEN_HITS in now.rules
    seat = _hero(viewer.seat, now, state) if viewer.seat else ""

    @cache
    def is_rule(key: str) -> bool:
        return any(_has_rule(each, key) for each in games_at(state))

    def tells_identity(system: str, rule: str) -> bool:
        return _has_rule(game(system), rule, "identity")

    @cache
    def is_games_pool(pool: str) -> bool:
        return any(pool in each.life.POOLS for each in games_at(state))

    return PlayersView(log, head, state, Access(seat, hides_hits, tells_identity, is_rule, is_games_pool))


def _has_rule(played: Game, key: str, quality: str = "") -> bool:
    """True for a game that is not installed, since that hides more."""
    with suppress(Refusal):
        return key in played.rulebook and (not quality or quality in played.rulebook[key].qualities)
    return True


def _hero(name: str, now: GameState, then: GameState) -> str:
    """They go by today's name, and may since have left."""
    known = {who.id: who for state in (then, now) for who in state.characters.values() if not who.secret}
    who = someone(GameState(characters=known), name)
    if not is_hero(who.sheet):
        raise Refusal("viewers.not-a-hero", who=who.name)
    return who.id
