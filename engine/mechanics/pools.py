"""Pools of points, for every game: balances, gaining, paying, trimming and refreshing."""

from collections.abc import Sequence

from longbox.engine.core.games import game_for
from longbox.engine.core.play import Play
from longbox.events.message import Wording
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Gained, Spent
from longbox.projections.state import Character

Purse = tuple[Character, str]  # a holder and one of their pools


def pool_title(pool: str, amount: int = 0) -> str:
    """A pool's key is its plural name."""
    name = pool.replace("dice", "die").removesuffix("s") if amount == 1 else pool
    return "XP" if pool == "xp" else name.replace("_", " ").title()


def balance(purses: Sequence[Purse]) -> int:
    return sum(holder.pools.get(pool, 0) for holder, pool in purses)


def gain(play: Play, who: Character, pool: str, amount: int, reason: Wording) -> None:
    if amount:
        play.emit(Gained(who.id, pool, amount, reason))


def pay(
    play: Play,
    purses: Sequence[Purse],
    amount: int,
    reason: Wording,
    *,
    target: str = "",
    label: str = "",
    roll: int = 0,
) -> None:
    """All or nothing, emptying each purse before the next."""
    if balance(purses) < amount:
        holder, pool = purses[-1]
        what = pool_title(game_for(play.state, holder).terms.joint_pools.get(pool, pool) if len(purses) > 1 else pool)
        raise Refusal("pools.too-few", holder=holder.name, has=balance(purses), needed=amount, pool=what)
    for holder, pool in purses:
        if share := min(amount, holder.pools.get(pool, 0)):
            play.emit(Spent(holder.id, pool, share, reason, target, label, roll=roll))
            amount -= share


def trim(play: Play, who: Character, pool: str, most: int, reason: Wording) -> None:
    if (excess := who.pools.get(pool, 0) - most) > 0:
        play.emit(Spent(who.id, pool, excess, reason, expired=True))


def refresh(play: Play, who: Character, pool: str, amount: int, reason: Wording) -> None:
    trim(play, who, pool, amount, reason)
    gain(play, who, pool, amount - who.pools.get(pool, 0), reason)
