"""`damage` and `heal`: taking or restoring Hits directly, with no attack or power."""

import re
from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.games import multiplied_dice
from longbox.engine.core.names import everyone, ids
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.mechanics import amounts
from longbox.engine.mechanics.free_dice import looks_like_dice
from longbox.engine.mechanics.stored_commands import Damage, Heal
from longbox.engine.verbs.parameters import Amount, Argument, Names, Option, Tactics, flag, number_or_dice
from longbox.engine.verbs.verb import plays
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState


@plays("Playing", "damage Ember x3", example_options=["type=fire"], rolls=True)
def damage(
    state: GameState,
    *names: Names,
    amount: Annotated[int | str, Argument("number", "Exactly N, or dice such as 2d6; or x3, rolled and soaked.")],
    incoming: Annotated[
        bool, Option("number", "In place of N: a figure before protection.", parse=number_or_dice, instead_of="amount")
    ] = False,
    type: Annotated[str, Option("text", "Such as fire.", "TYPE")] = "",
    lethal: Annotated[bool, flag("It goes on the Lethal track.")] = False,
    tactics: Tactics = (),
) -> Command:
    """Deal damage that is not an attack's."""
    text = str(amount).strip().lower()
    is_multiplied = re.search(r"[x\u00d7] ?[0-9]", text)  # taken as exact, it would skip the soak that x3 gets
    typed = is_multiplied and re.fullmatch(rf"(?:{multiplied_dice()} ?)?[x\u00d7] ?([0-9]{{1,9}})", text)
    if not looks_like_dice(text) or (incoming if typed else is_multiplied and not incoming):
        raise Refusal("attacks.not-an-amount", amount=str(amount)[:200])
    figure, dice = amounts.quantity(typed[1] if typed else amount, say("attacks.damage"))
    how = "rolled" if typed else "incoming" if incoming else "exact"
    kind = limits.name(type, say("attacks.damage-type")).lower() if type else ""
    return Damage(ids(everyone(state, *names)), figure, how, kind, lethal, tactics_from(tactics), dice)


@plays("Playing", "heal Ember 10", rolls=True)
def heal(
    state: GameState, *names: Names, amount: Amount, lethal: Annotated[bool, flag("Heal Lethal damage first.")] = False
) -> Command:
    """Restore exactly N Hits, up to the maximum."""
    figure, dice = amounts.quantity(amount, say("attacks.healing"))
    return Heal(ids(everyone(state, *names)), figure, lethal, dice)
