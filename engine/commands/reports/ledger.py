"""`ledger`: listing the gains and spends of points, with balances."""

from typing import Annotated

from longbox.engine.campaign import Campaign, Ref
from longbox.engine.core.games import games_at
from longbox.engine.core.names import choice, squash
from longbox.engine.reports.ledger import completed
from longbox.engine.reports.name_lookup import holders_named
from longbox.engine.verbs.parameters import AllBranches, Argument, At, Option, Session
from longbox.engine.verbs.verb import SeatMay, reads
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.projections.ledger import LedgerEntry
from longbox.projections.timeline.sessions import start_of_session
from longbox.projections.view import NARRATORS, Viewer


@reads("Reports", "ledger Ember", example_options=["all"], seat=SeatMay("any-time", ("pool", "session")))
def ledger(
    campaign: Campaign,
    name: Annotated[str, Argument("character", "A character, or Narrator; else everyone.")] = "",
    *,
    pool: Annotated[str, Option("text", "Only this pool.", "P")] = "",
    session: Session = None,
    since: Annotated[Ref, Option("reference", "Only from this action on.")] = None,
    all: AllBranches = False,
    at: At = None,
    viewer: Viewer = NARRATORS,
) -> list[LedgerEntry]:
    """Show every gain and spend: when, whose, on which roll, what it turned, and the balance."""
    view = campaign.view(viewer, at)
    store, head = view.log, view.head
    holders = holders_named(view, name) if name else None
    if session is not None and since is not None:
        raise Refusal("reports.session-or-since")
    first = (start_of_session(store, head, session) if session else since and campaign.head(since)) or 1
    found = view.ledger(session=session, since=first, all=all)
    found = [entry for entry in found if holders is None or entry.who in holders]
    if pool:
        state = view.state
        held = {entry.pool for entry in found} | {key for each in games_at(state) for key in each.life.POOLS}
        wanted = {key for key in held if squash(key) == squash(pool)} or {
            key for key in held if squash(pool) in squash(key)
        }
        wanted = wanted or {choice(pool, sorted(held), say("reports.pool"))}
        found = [entry for entry in found if entry.pool in wanted]
    return completed(found, view)
