"""Keep pools of your own, such as money or favours, in the ledger."""

from typing import Annotated

from longbox.engine.core import limits, secret_names
from longbox.engine.core.command import Command
from longbox.engine.core.games import games_at
from longbox.engine.core.names import choice, holders, ids, squash
from longbox.engine.core.play import Play
from longbox.engine.mechanics import amounts, pools
from longbox.engine.verbs.parameters import Amount, Argument, Reason
from longbox.engine.verbs.verb import plays
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

MOST = 10**12  # money runs higher than any figure in the rules
Pool = Annotated[str, Argument("text", "What it counts, such as money.", "POOL")]
Holders = Annotated[str, Argument("character", "Names, or Narrator for a pool that is nobody's own.")]


class ChangePool(Command, frozen=True, tag="purse"):
    who: tuple[str, ...]
    pool: str
    amount: int
    amount_dice: str = ""
    reason: str = ""
    takes: bool = False

    def decide(self, play: Play) -> None:
        amount = amounts.rolled(play, self.amount_dice, most=MOST) if self.amount_dice else self.amount
        for who in map(play.holder, self.who):
            if self.takes:
                pools.pay(play, [(who, self.pool)], amount, self.reason or say("pools.taken"))
            else:
                pools.gain(play, who, self.pool, amount, self.reason or say("pools.added"))


@plays(
    "Between fights",
    "purse add money Ember 50",
    example_options=["for=the reward"],
    extras=("dice", "secret"),
    shared_screen="known",
)
def purse_add(state: GameState, pool: Pool, *names: Holders, amount: Amount, reason: Reason = "") -> Command:
    """Add to a pool. A new name starts one."""
    key = "_".join(limits.name(pool, say("pools.name")).lower().replace("-", " ").replace("_", " ").split())
    if not any(map(str.isalpha, key)):
        raise Refusal("pools.needs-a-word", pool=pool)
    old = next((each for each in _in_use(state) if squash(each) == squash(key)), None)
    command = _change(state, old or key, names, amount, reason, takes=False)
    if not old and secret_names.are_hidden():  # a secret pool may have the name, and its balance would show
        raise Refusal("viewers.unknown-pool", pool=pool)
    return command


@plays(
    "Between fights",
    "purse take money Ember 20",
    example_options=["for=a bribe"],
    extras=("dice", "secret"),
    shared_screen="known",
)
def purse_take(state: GameState, pool: Pool, *names: Holders, amount: Amount, reason: Reason = "") -> Command:
    """Take from a pool, all or nothing."""
    key = choice(pool, _in_use(state), say("reports.pool"))
    return _change(state, key, names, amount, reason, takes=True)


def _in_use(state: GameState) -> list[str]:
    return list(dict.fromkeys(pool for who in (state.narrator, *state.characters.values()) for pool in who.pools))


def _change(
    state: GameState, pool: str, names: tuple[str, ...], amount: int | str, reason: str, *, takes: bool
) -> Command:
    for game in games_at(state):
        if squash(pool) in map(squash, (*game.life.POOLS, *game.terms.joint_pools, *game.terms.joint_pools.values())):
            raise Refusal("pools.the-games-own", pool=pools.pool_title(pool), game=game.title)
    who = ids(holders(state, *names))
    fixed, dice = amounts.quantity(amount, say("pools.amount"), 1, MOST)
    return ChangePool(who, pool, fixed, dice, limits.text(reason, say("rewards.reason"), 500), takes)
