"""`crash`: crashing a vehicle, or colliding two celestial bodies."""

from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import choice, someone
from longbox.engine.games.bash.combat.materials import material_named
from longbox.engine.games.bash.rolls.roll import roll_parts
from longbox.engine.games.bash.rules.combat.tactics import wreck
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.games.bash.traits.gather import figure
from longbox.engine.games.bash.traits.occupants import DRIVING, tied_to
from longbox.engine.games.bash.vehicles import collisions, crashes, driving
from longbox.engine.toolkit import Character, GameState, Part, Play, Refusal, say
from longbox.engine.verbs.parameters import Actor, Argument, Misuse, Option, flag
from longbox.engine.verbs.verb import plays


class Crash(Command, frozen=True, tag="crash"):
    who: str
    other: str = ""
    speed: int | None = None
    their_speed: int | None = None
    way: str = ""
    material: str = ""
    lethal: bool = False

    def decide(self, play: Play) -> None:
        who, *others = play.characters(filter(None, (self.who, self.other)))
        in_grids = bool(figure(play.state, who, "grids", 0))
        speed_of = collisions.drift_of if in_grids else driving.mph_of
        mine = speed_of(who) if self.speed is None else self.speed
        theirs = sum(map(speed_of, others)) if self.their_speed is None else self.their_speed
        if not (mine or theirs):
            raise Refusal("bash.crash.not-moving", who=who.name)
        speed = crashes.closing_speed(mine, theirs, self.way)
        if in_grids:
            if not others or self.lethal:
                raise Refusal("bash.crash.only-worlds")
            collisions.collide(play, who, others[0], speed)
            return
        crashes.crash(play, [driving.a_vehicle(who), *others], speed, lethal=self.lethal)
        if self.material and (multiplier := crashes.multiplier_at(play.state, speed)):
            damage = roll_parts(
                play, play.state.narrator, "damage", [Part(say("bash.crash.the-crash"), multiplier, rule="crash")]
            )
            wreck(play, who, self.material, damage.result)


@plays("Playing", "crash Car Truck", example_options=["speed=60"], rolls=True)
def crash(
    state: GameState,
    name: Actor,
    other: Annotated[str, Argument("character", "What it runs into, if that has Hits.", "OTHER")] = "",
    *,
    speed: Annotated[int | None, Option("number", "In mph, or a world's grids; else as now.")] = None,
    their_speed: Annotated[int | None, Option("number", "The other's speed; else as now.")] = None,
    way: str = "",
    head_on: Annotated[bool, flag("The speeds add up.")] = False,
    rear: Annotated[bool, flag("They were going the same way.")] = False,
    material: Annotated[str, Option("text", "Scenery, such as concrete.", "MATERIAL", word="into")] = "",
    lethal: Annotated[bool, flag("The damage to people is Lethal.")] = False,
) -> Command:
    """Crash a vehicle, or collide two celestial bodies."""
    if head_on + rear + bool(way) > 1:
        raise Misuse("bash.crash.one-way")
    for given in (speed, their_speed):
        limits.number(given or 0, say("bash.crash.a-speed"))
    if head_on or rear:
        way = crashes.HEAD_ON if head_on else crashes.REAR
    way = way and choice(way, (crashes.HEAD_ON, crashes.REAR), say("bash.crash.way"))
    if (not other and (way or their_speed is not None)) or (other and material):
        raise Refusal("bash.crash.scenery-or-named")
    who, struck = _moving(state, name), _moving(state, other) if other else None
    if struck is who:
        raise Refusal("bash.crash.into-itself", who=who.name)
    scenery = material and material_named(state, material).name
    return Crash(who.id, struck.id if struck else "", speed, their_speed, way, scenery, lethal)


def _moving(state: GameState, name: str) -> Character:
    """A driver stands for their vehicle."""
    who = in_bash(someone(state, name))
    return tied_to(state, who, DRIVING) or who
