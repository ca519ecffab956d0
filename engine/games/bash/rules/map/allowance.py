"""How many moves and squares a character has left in this panel.

Outside a fight, each move has a panel to itself.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil
from typing import TYPE_CHECKING

from msgspec import Struct

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits.occupants import helm
from longbox.engine.mechanics.fights import ATTACKS
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Play

if TYPE_CHECKING:
    from longbox.engine.games.bash.rules.map.ways_of_moving import Locomotion

MOVES_A_PANEL = 2
MOVES = Tally("moves", "panel")
LEFT = Tally("left of move {} by {}", "panel")  # squares, so that one move can be typed in stages
MOVED, MOVED_FAST = Tally("squares moved", "panel"), Tally("squares moved with momentum", "panel")
ATTACKED_FIRST = Tally("attacked before moving", "panel")
GOT_UP = Tally("got up", "panel")
CARRIES = Tally("carries", "panel")  # on a holder who has won the contest to: how many times slower they move
ROOTED = Tally("used what bars moving", "panel")


class MovesLeft(Struct, frozen=True):
    """Squares by one way of moving."""

    one_move: int  # without beginning a second move, or in the next if the last is used up
    whole_panel: int
    top_speed: int = 0  # in a straight line


def allowance(state: GameState, who: Character, way: Locomotion) -> MovesLeft:
    moves, driver = MOVES.get(state, who), helm(state, who)
    most = 1 if way.mode == "jump" and not moves else MOVES_A_PANEL
    if ATTACKS.get(state, driver):
        if ROOTED.get(state, who) or (moves and not ATTACKED_FIRST.get(state, who)):
            return MovesLeft(0, 0)
        most = 1
    left, fresh = LEFT.of(moves, way.mode).get(state, who), max(0, most - moves)
    first = way.squares - _getting_up(state, who, way) if fresh else 0
    top = way.momentum and fresh == MOVES_A_PANEL and not GOT_UP.get(state, who)
    return MovesLeft(
        left or first,
        left + first + max(0, fresh - 1) * way.squares,
        RULEBOOK.values(state, "speeds")["top_speed"] * way.squares if top else 0,
    )


def furthest(state: GameState, who: Character, ways: Iterable[Locomotion]) -> tuple[Locomotion, int]:
    """The way that goes furthest in one move, and how far."""
    return max(((way, allowance(state, who, way).one_move) for way in ways), key=lambda each: each[1])


def use_up(play: Play, who: Character, way: Locomotion, squares: int) -> None:
    state = play.state
    if not state.fight or not squares:
        return
    moves = MOVES.get(state, who)
    if not moves and ATTACKS.get(state, helm(state, who)):
        ATTACKED_FIRST.set(play, who)
    owed = squares + _getting_up(state, who, way) - LEFT.of(moves, way.mode).get(state, who)
    begun = max(0, ceil(owed / max(1, way.squares)))
    left = 0 if way.mode == "teleport" else begun * way.squares - owed
    LEFT.of(MOVES.add(play, who, begun), way.mode).set(play, who, max(0, left))
    MOVED.add(play, who, squares)
    MOVED_FAST.add(play, who, squares if way.momentum else 0)


def _getting_up(state: GameState, who: Character, way: Locomotion) -> int:
    return way.squares // 2 if GOT_UP.get(state, who) and not MOVES.get(state, who) else 0
