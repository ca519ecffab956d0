"""The fastball special: where a partner in teamwork can throw an attacker who cannot reach."""

from msgspec import Struct

from longbox.engine.games.bash.combat.distances import cannot_move, reach_of
from longbox.engine.games.bash.combat.means import prepare
from longbox.engine.games.bash.points.teams import partners
from longbox.engine.games.bash.rules.map.scale import apart
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.maps.paths import spreading
from longbox.engine.maps.placing import occupied
from longbox.engine.maps.sight import view
from longbox.engine.maps.squares import position_of
from longbox.engine.maps.terrain import crosses, terrain_of
from longbox.engine.toolkit import Character
from longbox.events.places import Position


class Fastball(Struct, frozen=True):
    thrower: Character
    landing: Position
    squares: int


def fastball_at(act: Act, target: Position) -> Fastball | None:
    """If a partner who can reach the attacker can throw them, as in an Alley-Oop, to a square beside the target."""
    state, who, start, terrain = act.state, act.who, position_of(act.who), terrain_of(act.state)
    near = spreading(terrain, target._replace(size=1), target.size + start.size)
    ends = [end for each in near if apart(state, end := each._replace(size=start.size), target) == 1]
    ends = [end for end in ends if terrain.fits(end) and view(terrain, start, end) != "blocked"]
    ends = [end for end in ends if not crosses(terrain.fences, start, end)]
    if not ends or cannot_move(state, who):
        return None
    taken = occupied(state, [who])
    end = min(ends, key=lambda end: (end[:2] in taken, (end.x - start.x) ** 2 + (end.y - start.y) ** 2))
    squares = apart(state, start, end)
    for partner in partners(state, who):
        at = partner.position
        is_beside = at and apart(state, at, start) <= reach_of(state, partner) and view(terrain, at, start) != "blocked"
        if is_beside and squares <= (prepare(state, partner, "alley-oop", [who], hostile=False).means.squares or 0):
            return Fastball(partner, end, squares)
    return None
