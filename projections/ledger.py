"""Folding events into ledger entries: every gain and spend of every pool, with the running balance."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from longbox.events.message import Wording
from longbox.events.vocabulary import Gained, Spent
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action

KINDS = (Gained, Spent)
Balances = dict[tuple[str, str], int]  # by holder and pool


class LedgerEntry(Struct, gc=False):
    action: int
    session: int | None
    pool: str
    change: int
    balance: int | None  # None for an entry that is off the timeline being read, or whose pool the viewer does not know
    reason: str  # `why` in words, once the report is complete
    who: str  # who gained or paid
    time: str  # by the wall clock, in UTC
    origin: int
    standing: str = ""  # "expired", or as an action stands
    target: str = ""  # whose roll it went on
    label: str = ""
    outcome: str = ""  # how that roll came out, and how it stood before anything was spent on it
    turned: bool | None = None  # whether spending changed the verdict; None where the log cannot say
    why: Wording = ""  # the reason as it is stored


def entries(actions: Iterable[Action], opening: GameState | None = None) -> Iterator[LedgerEntry]:
    """Balances run from nothing, or from the pools in the `opening` state."""
    balances = opening_balances(opening) if opening else {}
    for action in actions:
        yield from entries_of(action, balances)


def opening_balances(state: GameState) -> Balances:
    holders = (state.narrator, *state.characters.values())
    return {(who.id, pool): amount for who in holders for pool, amount in who.pools.items()}


def entries_of(action: Action, balances: Balances) -> Iterator[LedgerEntry]:
    """It brings `balances` up to date."""
    for event in action.events:
        if not isinstance(event, Gained | Spent):
            continue
        change = event.amount if isinstance(event, Gained) else -event.amount
        balance, key = None, (event.who, event.pool)
        if not action.standing:
            balance = balances[key] = balances.get(key, 0) + change
        entry = LedgerEntry(
            action.number, action.session, event.pool, change, balance, "", event.who, action.time,
            action.origin, action.standing, why=event.reason,
        )  # fmt: skip
        if isinstance(event, Spent):
            entry.target, entry.label = event.target, event.label
            entry.standing = action.standing or ("expired" if event.expired else "")
        yield entry
