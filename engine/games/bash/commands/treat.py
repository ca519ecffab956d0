"""`treat`: first aid, surgery, or reviving the drowned."""

from collections.abc import Sequence
from typing import Annotated

from longbox.engine.commands.play.roll import helping
from longbox.engine.core.command import Command
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.games.bash.commands.arguments import bash_id
from longbox.engine.games.bash.downtime import medicine
from longbox.engine.games.bash.options import ASSISTANTS
from longbox.engine.toolkit import GameState, Play
from longbox.engine.verbs.parameters import Argument, Helpers, Name, Option, flag
from longbox.engine.verbs.verb import plays


class Treat(Command, frozen=True, tag="treat"):
    who: str
    target: str
    surgery: bool = False
    skill: str = ""
    tactics: dict[str, str] = {}

    def decide(self, play: Play) -> None:
        medicine.treat(play, play.character(self.who), play.character(self.target), self)


@plays("Between fights", "treat Ember Bollard", rolls=True)
def treat(
    state: GameState,
    name: Name,
    patient: Annotated[str, Argument("character", "Else themselves.", "PATIENT")] = "",
    *,
    surgery: Annotated[bool, flag("Operate on the knocked out or mortally wounded.")] = False,
    skill: Annotated[str, Option("skill", "Technology or Occultism, for the Unliving.", word="with")] = "",
    tactics: Annotated[Sequence[str], ASSISTANTS] = (),
    helpers: Helpers = (),
) -> Command:
    """Give first aid, revive the drowned, or operate."""
    who, target = bash_id(state, name), bash_id(state, patient or name)
    return Treat(who, target, surgery, skill, tactics_from(tactics) | helping(state, helpers))
