"""Where someone lands on the map when they are teleported, or thrown by a friend."""

from msgspec.structs import replace

from longbox.engine.games.bash.combat import use_power
from longbox.engine.games.bash.rules.map.aiming import point_of
from longbox.engine.games.bash.rules.map.moving import teleport
from longbox.engine.games.bash.rules.map.scale import apart
from longbox.engine.games.bash.rules.map.situation import out_of_reach
from longbox.engine.games.bash.rules.map.unseen_fields import throw
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.maps.sight import view
from longbox.engine.maps.squares import position_of
from longbox.engine.maps.terrain import crosses, terrain_of
from longbox.engine.mechanics.stored_commands import Use
from longbox.engine.toolkit import Play


def send(play: Play, command: Use, prepared: Act) -> None:
    state, who, traits = play.state, prepared.who, prepared.means.traits
    for each in prepared.targets:
        if each is not who and (why := out_of_reach(prepared, command.power, position_of(each))):
            play.forbid(who, why)
    traveller = position_of(prepared.recipients[0])
    end = point_of(state, command.aim[0])._replace(size=traveller.size)
    if traits.has("teleportation"):
        teleport(play, who, command.power, prepared.targets, end)
        return
    if not terrain_of(state).fits(end) or view(terrain_of(state), traveller, end) == "blocked":
        play.forbid(who, "bash.map.no-sight")
    if crosses(terrain_of(state).fences, traveller, end):
        play.forbid(who, "bash.map.field-in-the-way")
    squares = apart(state, traveller, end)
    use_power.use(play, replace(command, aim=(), tactics={"range": str(squares)} | command.tactics))
    throw(play, prepared.targets[0], end)
