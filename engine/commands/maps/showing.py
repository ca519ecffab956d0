"""`map`: showing the map, with a character's reach or an attack's area marked on it."""

from collections.abc import Sequence
from typing import Annotated

from longbox.engine.campaign import Campaign
from longbox.engine.core.games import game_of
from longbox.engine.core.names import someone
from longbox.engine.maps.placing import check_map, on_the_ground
from longbox.engine.maps.scene import SQUARES_ACROSS, Marks, Scene, scene_of, window_on
from longbox.engine.maps.squares import aims_for, aims_named, position_of
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.verbs.parameters import Aims, At, Option, Using, flag
from longbox.engine.verbs.verb import SeatMay, reads
from longbox.events.places import Position
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState
from longbox.projections.view import NARRATORS, Viewer


@reads(
    "Playing",
    "map",
    example_options=["reach=Ember"],
    needs_part="positions",
    seat=SeatMay("any-time", ("reach", "area", "using", "aim", "around", "whole")),
)
def map(
    campaign: Campaign,
    *,
    reach: Annotated[str, Option("character", "Mark where one move could take them.")] = "",
    area: Annotated[str, Option("character", "Mark the area of their attack, and say whom it would catch.")] = "",
    using: Using = "",
    aim: Aims = (),
    around: Annotated[str, Option("character", "Centre a large map on a square or a character.", "SQUARE|NAME")] = "",
    whole: Annotated[bool, flag("All of a large map, however wide.")] = False,
    at: At = None,
    viewer: Viewer = NARRATORS,
) -> Scene:
    """Draw the map, with everyone on it.

    `map load`, `map spot`, `map roof` and `map clear` change it, as `wall` and `door` do.
    """
    state = campaign.view(viewer, at).playable_state
    check_map(state)
    if (using or aim) and not area:
        raise Refusal("map.area-of-whom")
    marks = _area(state, area, using, aim) if area else _reach(state, reach) if reach else None
    focus = around or next(iter(aim), "") or area or reach
    window = window_on(state, None if whole else SQUARES_ACROSS, _place(state, focus), marks.cells if marks else ())
    return scene_of(state, window, marks)


def _place(state: GameState, text: str) -> Position | None:
    if not text:
        return None
    aim = aims_named(state, text)[0]
    return position_of(state.characters[aim]) if isinstance(aim, str) else on_the_ground(terrain_of(state), aim)


def _reach(state: GameState, name: str) -> Marks:
    who = someone(state, name)
    position_of(who)
    return Marks("reach", sorted(set(game_of(who).positions.within_a_move(state, who, 2 * SQUARES_ACROSS))))


def _area(state: GameState, name: str, using: str, aims: Sequence[str]) -> Marks:
    from longbox.engine.mechanics.stored_commands import Attack

    who = someone(state, name)
    means = game_of(who).attacks.means_named(state, who, using)
    area, caught = game_of(who).positions.area(state, Attack((who.id,), (), means, aim=aims_for(state, who, aims)))
    return Marks("area", area.reached(terrain_of(state)), [each.name for each in caught])
