"""The entry points through which shared map commands call BASH!'s map rules (its `positions` part).

Moving is loaded only for those who move.
"""

from collections.abc import Iterable

from longbox.engine.games.bash.combat import materials
from longbox.engine.games.bash.rules.map.acting import act, area, measured
from longbox.engine.games.bash.rules.map.scale import check_map, size
from longbox.engine.games.bash.rules.map.settling import settle
from longbox.engine.maps.placing import Move
from longbox.engine.toolkit import Character, GameState, Play

__all__ = ["act", "area", "check_map", "material_named", "measured", "move", "settle", "size", "within_a_move"]


def material_named(state: GameState, text: str) -> str:
    return materials.material_named(state, text).name


def move(play: Play, command: Move) -> None:
    from longbox.engine.games.bash.rules.map import moving

    moving.move(play, command)


def within_a_move(state: GameState, who: Character, most: int) -> Iterable[tuple[int, int]]:
    from longbox.engine.games.bash.rules.map import moving

    return moving.within_a_move(state, who, most)
