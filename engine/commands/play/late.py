"""`dice` and `tactic`: adding real dice or a tactic to the last action after it was played."""

from typing import Annotated

from msgspec.structs import replace

from longbox.engine.core.command import Command
from longbox.engine.core.entered_dice import not_replaced
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.roll_options import entered_dice, tactics_from
from longbox.engine.history.redecide import amend
from longbox.engine.mechanics.stored_commands import Attack, Use
from longbox.engine.verbs.call import Call
from longbox.engine.verbs.parameters import ActionNumber, Argument
from longbox.engine.verbs.verb import writes
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Rolled
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action


@writes("After a roll", "dice attack=4,3", redecides=True)
def dice(
    call: Call, *rolls: Annotated[str, Argument("labelled", shown_as="LABEL=FACES")], action: ActionNumber = None
) -> Outcome:
    """Enter real dice for the last action, in place of any that it had for those labels."""

    def change(state: GameState, played: Action, command: Command) -> Command:
        late = entered_dice(state, rolls)
        if not late or not any(isinstance(event, Rolled) for event in played.events):
            raise Refusal("late.no-dice", number=played.number, words=played.words)
        return replace(command, dice=(*late, *not_replaced(command.dice, late)))

    with call.transaction():
        return amend(call.journal, call.request, change, number=action)


@writes("After a roll", "tactic wall=concrete", redecides=True)
def tactic(call: Call, *words: Annotated[str, Argument("tactic")], action: ActionNumber = None) -> Outcome:
    """Add a tactic to the last attack, keeping its dice: a wall in the way, a weak point, a move after a grab."""

    def change(state: GameState, played: Action, command: Command) -> Command:
        if not isinstance(command, Attack | Use):
            raise Refusal("late.no-tactics", number=played.number, words=played.words)
        if (tactics := command.tactics | tactics_from(words)) == command.tactics:
            raise Refusal("late.adds-nothing", number=played.number)
        return replace(command, tactics=tactics)

    with call.transaction():
        return amend(call.journal, call.request, change, number=action)
