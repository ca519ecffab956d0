"""`repair`: starting repairs on a gadget, a vehicle or a base."""

from collections.abc import Sequence
from typing import Annotated

from longbox.engine.commands.play.roll import helping
from longbox.engine.core.command import Command
from longbox.engine.core.names import matching, someone
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.games.bash.options import ASSISTANTS
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.vehicles import repairs
from longbox.engine.toolkit import Character, GameState, Play
from longbox.engine.verbs.parameters import Argument, Helpers, Name, Option
from longbox.engine.verbs.verb import plays


class Repair(Command, frozen=True, tag="repair"):
    who: str
    owner: str
    item: str
    skill: str = ""
    tactics: dict[str, str] = {}

    def decide(self, play: Play) -> None:
        fixer, owner = play.characters((self.who, self.owner))
        repairs.repair(play, fixer, owner, repairs.job_named(play.state, owner, self.item), self.skill, self.tactics)


@plays("Between fights", "repair Ember jetpack", example_options=["of=Bollard"], rolls=True)
def repair(
    state: GameState,
    name: Name,
    item: Annotated[str, Argument("text", "A gadget, vehicle or base.", "ITEM")] = "",
    *,
    owner: Annotated[str, Option("character", "Whose it is, if not their own.", word="of")] = "",
    skill: Annotated[str, Option("skill", "Technology or Occultism; else the better.", word="with")] = "",
    tactics: Annotated[Sequence[str], ASSISTANTS] = (),
    helpers: Helpers = (),
) -> Command:
    """Begin a week's repairs. The Hits come back as the clock moves."""
    who, holder = in_bash(someone(state, name)), in_bash(someone(state, owner or name))
    thing = None if owner else _thing_meant(state, who, item)
    holder = thing or holder
    job = repairs.job_named(state, holder, "" if thing else item)
    return Repair(who.id, holder.id, job.name, skill, tactics_from(tactics) | helping(state, helpers))


def _thing_meant(state: GameState, fixer: Character, item: str) -> Character | None:
    """The vehicle or base that `item` names, or with no name the only damaged one. Their own gadgets come first."""
    own = repairs.jobs(state, fixer)
    if matching(item, own) or (own and not item):
        return None
    things = {each.name: each for each in state.characters.values() if is_thing(each)}
    if item:
        return someone(state, item) if matching(item, things) else None
    damaged = [each for each in things.values() if repairs.jobs(state, each) and not each.secret]
    return damaged[0] if len(damaged) == 1 else None
