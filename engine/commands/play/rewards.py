"""`award` and `improve`: giving points or experience, and spending experience."""

from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_for
from longbox.engine.core.names import holders, someone
from longbox.engine.core.play import Play
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.mechanics import amounts
from longbox.engine.mechanics.stored_commands import Improve
from longbox.engine.verbs.parameters import Amount, Argument, GameOptions, Name, Names, Option, Reason, Tactics
from longbox.engine.verbs.verb import plays
from longbox.events.message import say
from longbox.projections.state import GameState


class Award(Command, frozen=True, tag="award"):
    pools: dict[str, str]  # by who receives it
    amount: int
    reason: str
    amount_dice: str = ""

    def decide(self, play: Play) -> None:
        amount = amounts.rolled(play, self.amount_dice, least=1) if self.amount_dice else self.amount
        for target, pool in self.pools.items():
            who = play.holder(target)
            game_for(play.state, who).life.award(play, who, pool, amount, self.reason)


@plays("Playing", "award Ember 2", example_options=["for=saved the ferry"], rolls=True)
def award(
    state: GameState,
    *names: Names,
    amount: Amount,
    pool: Annotated[str, Option("pool", "Which pool, if not the game's usual one.")] = "",
    reason: Reason = "",
) -> Command:
    """Give points or experience."""
    figure, dice = amounts.quantity(amount, say("rewards.award"), 1)
    named = {who.id: game_for(state, who).life.pool_named(who, pool) for who in holders(state, *names)}
    return Award(named, figure, limits.text(reason, say("rewards.reason"), 500) or "awarded", dice)


@plays("Between fights", "improve Ember agility", rolls=True)
def improve(
    state: GameState,
    name: Name,
    what: Annotated[
        str,
        Argument(
            "ability",
            "A stat, a skill, a power, a power and its level, or a pool.",
            "WHAT",
            entries=("power",),
            joined=True,
        ),
    ],
    *,
    tactics: Annotated[Tactics, GameOptions(("improve",))] = (),
) -> Command:
    """Spend experience to raise something, or to buy it new."""
    return Improve(someone(state, name).id, limits.name(what, say("rewards.improved")), tactics_from(tactics))
