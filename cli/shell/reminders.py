"""Showing once in `play`, for each attacker, the reminder that an attack was unarmed."""

from msgspec.structs import replace

from longbox.cli.context import Context
from longbox.cli.shell.orders import Order
from longbox.engine.core.outcome import Outcome
from longbox.engine.narration.reminders import better_arms, unarmed_attacker


class Reminders:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._reminded: set[str] = set()

    def added_to(self, outcome: Outcome, order: Order) -> Outcome:
        if order.name != "attack" or "using" in order.given:
            return outcome
        state = self._context.campaign.table()
        who = unarmed_attacker(state, outcome)
        if not who or (who.group or who.id) in self._reminded:
            return outcome
        self._reminded.add(who.group or who.id)
        if not (arms := better_arms(state, who)):
            return outcome
        notice = f"That was unarmed. To use {arms}, type `instead` and its name."
        return replace(outcome, messages=[*outcome.messages, notice])
