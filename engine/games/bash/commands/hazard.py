"""`hazard`: putting characters through a fall, fire, lack of air or radiation."""

from typing import Annotated

from longbox.engine.core.command import Command
from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.wounds import end_quietly
from longbox.engine.games.bash.commands.arguments import bash_ids
from longbox.engine.games.bash.downtime import hazards
from longbox.engine.mechanics import amounts
from longbox.engine.toolkit import GameState, Play, Refusal, say
from longbox.engine.verbs.parameters import Argument, Names, flag, number_or_dice
from longbox.engine.verbs.verb import plays

HAZARDS = ("fall", "flames", "burning-room", "fire", "on-fire", "underwater", "vacuum", "smoke", "radiation")
_HELP = "fall N (storeys), flames, burning-room, fire, on-fire, underwater, vacuum, smoke or radiation."


class Hazard(Command, frozen=True, tag="hazard"):
    who: tuple[str, ...]
    hazard: str
    storeys: int = 0
    off: bool = False
    amount_dice: str = ""

    def decide(self, play: Play) -> None:
        storeys = amounts.rolled(play, self.amount_dice, least=1) if self.amount_dice else self.storeys
        for who in play.characters(self.who):
            if not self.off:
                hazards.meet(play, who, self.hazard, storeys)
            elif self.hazard in who.effects:
                end_quietly(play, who, self.hazard)
                play.tell(who, "bash.hazard.safe", hazard=RULEBOOK[self.hazard].name)
            else:
                raise Refusal("bash.hazard.not-in-danger", who=who.name)


@plays("Playing", "hazard Ember fall 5", rolls=True)
def hazard(
    state: GameState,
    *names: Names,
    what: Annotated[str, Argument("text", _HELP, "HAZARD", HAZARDS)],
    storeys: Annotated[int | str | None, Argument("number", last=True, parse=number_or_dice)] = None,
    off: Annotated[bool, flag("They are caught, put out or back in the air.")] = False,
) -> Command:
    """Drop, burn or drown characters. What goes on ticks by `next`."""
    known = {
        name: key for name, key in RULEBOOK.names("hazard", "condition").items() if RULEBOOK[key].category == "hazard"
    }
    key = pick(what, known, say("bash.hazard.hazard"), say("bash.hazard.choose"))
    if (storeys is not None) != (key == hazards.FALLING and not off):
        raise Refusal("bash.hazard.storeys-for-fall")
    height, dice = (0, "") if storeys is None else amounts.quantity(storeys, say("bash.hazard.the-storeys"), 1)
    return Hazard(bash_ids(state, names), key, height, off, dice)
