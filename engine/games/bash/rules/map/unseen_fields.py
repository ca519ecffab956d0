"""Running into a secret Force Field, which no route was planned round."""

from itertools import pairwise

from longbox.engine.games.bash.rules.map.scale import alternating, apart
from longbox.engine.maps.distance import heading, straight_on
from longbox.engine.maps.paths import Path, lengths_along
from longbox.engine.maps.squares import position_of
from longbox.engine.maps.terrain import crosses, terrain_of
from longbox.engine.toolkit import Character, GameState, Play
from longbox.events.places import Position, Zone
from longbox.events.vocabulary import Placed


def cut_short(state: GameState, path: Path, *, lands: bool) -> Path:
    """As far as the last step before any such field. One who `lands` cannot stay in the air there."""
    if not (met := _first_met(state, path)):
        return path
    steps, last = path.steps[: met[0]], path.steps[met[0]]
    end = last._replace(z=terrain_of(state).ground(last)) if lands and steps else last
    across = list(lengths_along(path, alternating(state)))[met[0]]
    return Path((*steps, end), max(across, abs(end.z - path.steps[0].z)))


def throw(play: Play, who: Character, end: Position) -> None:
    """In a straight line, at the greater of the two heights."""
    state, start = play.state, position_of(who)
    across = max(abs(end.x - start.x), abs(end.y - start.y))
    line = list(straight_on(start._replace(z=max(start.z, end.z)), heading(start, end), across))
    planned = Path((start, *line[:-1], end), apart(state, start, end))
    path = cut_short(state, planned, lands=False)
    if path.steps[1:]:
        play.emit(Placed(who.id, path.steps[-1], "thrown", squares=path.squares))
    tell_if_stopped(play, who, planned)


def tell_if_stopped(play: Play, who: Character, planned: Path) -> None:
    """They feel that something is there. Only the Narrator is told what."""
    if met := _first_met(play.state, planned):
        _, maker, zone = met
        play.tell(who, "bash.map.stopped")
        play.note("bash.map.secret-field", who=who.name, maker=maker.name, power=zone.name)


def _first_met(state: GameState, path: Path) -> tuple[int, Character, Zone] | None:
    """How many steps are taken before it, who made it, and the field."""
    unseen = [(who, zone) for who in state.characters.values() for zone in who.zones if who.secret or zone.secret]
    for taken, step in enumerate(pairwise(path.steps) if unseen else ()):
        for maker, zone in unseen:
            if crosses(zone.fence, *step):
                return taken, maker, zone
    return None
