"""`use`: using a power that is not an attack, or a move such as rest or reload."""

from typing import Annotated

from msgspec.structs import replace

from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import everyone, ids
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.stored_commands import Use
from longbox.engine.verbs.parameters import Actor, Aims, Argument, GameOptions, Tactics, flag
from longbox.engine.verbs.verb import SeatMay, plays
from longbox.projections.state import GameState


@plays("Playing", "use Ember healing", rolls=True, seat=SeatMay("in-turn", ("aim", "off", "tactics", "dice")))
def use(
    state: GameState,
    name: Actor,
    power: Annotated[str, Argument("power")],
    *targets: Annotated[str, Argument("character", shown_as="TARGET", role="target", optional=True)],
    aim: Aims = (),
    off: Annotated[bool, flag("Switch it off.")] = False,
    tactics: Annotated[Tactics, GameOptions(("use",))] = (),
) -> Command:
    """Use a power, or a move such as rest, reload or "break free". Copies named together each do it."""
    group = everyone(state, name)
    who, *copies = [each for each in group if standing(each)] or group[:1]
    named = game_of(who).uses.power_named(state, who, power)
    aimed = ids(everyone(state, *targets)) if targets else ()
    command = Use(who.id, named, aimed, off, tactics_from(tactics), ids(copies))
    if not aim:
        return command
    from longbox.engine.maps.squares import aims_for

    return replace(command, aim=aims_for(state, who, aim))
