"""`setback` and `narrate`: spending Setbacks on a roll, and the Silver Age bonus for narrating one."""

from typing import Annotated

from longbox.engine.commands.play.spend import spend_on_roll
from longbox.engine.core.names import someone
from longbox.engine.core.outcome import Outcome
from longbox.engine.games.bash.rolls.spend_kinds import Kind
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.verbs.call import Call
from longbox.engine.verbs.parameters import ActionNumber, Argument, Misuse, OnLabel, Option, Roller, flag
from longbox.engine.verbs.verb import writes


@writes("After a roll", "setback Undertow 2", rolls=True, redecides=True)
def setback(
    call: Call,
    name: Roller,
    amount: Annotated[int | None, Argument("number", "How many Setbacks.", required=True, unless="to_win")] = None,
    *,
    to_win: Annotated[bool, flag("Just enough to turn the roll.")] = False,
    owner: Annotated[str, Option("character", "Whose Setbacks; may be Narrator.", "OWNER", word="from")] = "",
    pool: Annotated[
        str, Option("text", "Pay first from earned or personal Setbacks.", "P", ("earned", "personal"))
    ] = "",
    on: OnLabel = "",
    action: ActionNumber = None,
) -> Outcome:
    """Lower a Hero's roll or raise a Villain's."""
    if to_win and amount is not None:
        raise Misuse("bash.push.say-setbacks")
    return spend_on_roll(call, "setback", name, amount, label=on, payer=owner, pool=pool, action=action)


@writes("After a roll", "narrate Ember 3", rolls=True, redecides=True, needs_rule="self-narration")
def narrate(
    call: Call,
    name: Roller,
    amount: Annotated[int, Argument("number", "1 to 3, by how good the line was.", required=True)] = 1,
    *,
    on: OnLabel = "",
    action: ActionNumber = None,
) -> Outcome:
    """Add to the roll of a Hero who narrated it in Silver Age style."""
    in_bash(someone(call.campaign.table(), name))
    return spend_on_roll(call, Kind.NARRATION, name, amount, label=on, action=action)
