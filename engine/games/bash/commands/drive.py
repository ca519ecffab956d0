"""`drive` and `board`: taking a vehicle's controls, and getting into or out of a vehicle or a base."""

from collections.abc import Sequence
from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import choice, someone
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.commands.arguments import bash_ids, one_of
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.games.bash.traits.occupants import ABOARD, DRIVING, is_thing, tied_to
from longbox.engine.games.bash.vehicles import driving
from longbox.engine.toolkit import GameState, Play, Refusal, say
from longbox.engine.verbs.parameters import Actor, Argument, Names, Option, flag
from longbox.engine.verbs.verb import SeatMay, plays

TERRAINS = RULEBOOK[driving.TERRAIN].values["kinds"]


class Board(Command, frozen=True, tag="board"):
    who: tuple[str, ...]
    thing: str = ""  # none to get out
    break_in: bool = False

    def decide(self, play: Play) -> None:
        if self.thing:
            driving.board(play, play.characters(self.who), play.character(self.thing), break_in=self.break_in)
            return
        for who in play.characters(self.who):
            driving.get_out(play, who)


@plays("Playing", "board Ember Bollard Car", rolls=True)
def board(
    state: GameState,
    *names: Names,
    into: Annotated[str, Argument("character", "The vehicle or base.", "OTHER", required=True, unless="off")] = "",
    off: Annotated[bool, flag("Get out; name only who does.")] = False,
    break_in: Annotated[bool, flag("Enter a base as an intruder.")] = False,
) -> Command:
    """Get into a vehicle or a headquarters, or out of one."""
    leaving = off or not into
    if break_in and leaving:
        raise Refusal("bash.board.breaks-in-leaving")
    return Board(bash_ids(state, names), "" if leaving else someone(state, into).id, break_in)


class Drive(Command, frozen=True, tag="drive"):
    who: str
    vehicle: str
    passengers: tuple[str, ...] = ()
    mph: int | None = None
    terrain: str = ""
    remote: bool = False

    def decide(self, play: Play) -> None:
        state, (who, vehicle) = play.state, play.characters((self.who, self.vehicle))
        if tied_to(state, who, DRIVING) is not vehicle or self.remote:
            driving.drive(play, who, driving.a_vehicle(vehicle), remote=self.remote)
        driving.board(play, play.characters(self.passengers), vehicle)
        if self.terrain:
            driving.set_terrain(play, vehicle, self.terrain)
        if self.mph is not None:
            driving.set_mph(play, vehicle, self.mph)
        if not play.events:
            raise Refusal("bash.drive.no-change", who=who.name, vehicle=vehicle.name)


@plays("Playing", "drive Ember Car", example_options=["speed=60"], rolls=True, seat=SeatMay("in-turn"))
def drive(
    state: GameState,
    name: Actor,
    vehicle: Annotated[str, Argument("character", "The vehicle; else the one they are in.", "OTHER")] = "",
    *,
    passengers: Annotated[Sequence[str], Option("character", "A passenger.", word="with")] = (),
    mph: Annotated[int | None, Option("number", "Miles an hour.", word="speed")] = None,
    terrain: Annotated[str, one_of(Option, "T", *TERRAINS)] = "",
    remote: Annotated[bool, flag("By Remote Control, from outside.")] = False,
) -> Command:
    """Take the controls of a vehicle, or change its speed."""
    speed = None if mph is None else limits.number(mph, say("bash.drive.the-speed"))
    over = terrain and choice(terrain, TERRAINS, say("bash.drive.terrain"))
    who = in_bash(someone(state, name))
    driven = someone(state, vehicle) if vehicle else tied_to(state, who, DRIVING) or tied_to(state, who, ABOARD)
    if driven is None or is_thing(who):
        raise Refusal("bash.drive.name-both")
    riding = bash_ids(state, passengers) if passengers else ()
    return Drive(who.id, driven.id, tuple(each for each in riding if each != who.id), speed, over, remote)
