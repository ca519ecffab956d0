"""`recap`: choosing the part of the story to tell, and for which viewer."""

from typing import Annotated

from msgspec.structs import replace

from longbox.engine.campaign import Campaign, Ref
from longbox.engine.history.refs import branch_named
from longbox.engine.reports.ledger import completed
from longbox.engine.reports.recap import Story, issues_of
from longbox.engine.reports.replay import frames, span
from longbox.engine.verbs.parameters import Argument, At, Misuse, flag
from longbox.engine.verbs.verb import reads
from longbox.events.vocabulary import SessionStarted
from longbox.projections.timeline.sessions import session_starts, start_of_session, state_before
from longbox.projections.view import NARRATORS, PLAYERS, Viewer


@reads("Reports", "recap session:3", example_options=["output=issue-3.html"])
def recap(
    campaign: Campaign,
    start: Annotated[
        Ref, Argument("reference", "session:N, fight:N, a branch, or where to begin; else everything.")
    ] = None,
    *,
    short: Annotated[
        bool, flag("Only the highlights, to fit one chat message; of the latest game session unless REF is given.")
    ] = False,
    secrets: Annotated[bool, flag("Put the secrets in, each one marked, for the Narrator.")] = False,
    at: At = None,
    viewer: Viewer = NARRATORS,
) -> Story:
    """Tell the story for the players, as Markdown or as a page like a comic issue."""
    if secrets and viewer.players:
        raise Misuse("reports.secrets-or-players")
    if start is not None and (tip := branch_named(campaign.journal, str(start))):
        start, at = None, tip.branch
    if short and start is None and (latest := campaign.table(at).sessions):
        start = f"session:{latest}"
    first, last = span(campaign, start or "row:1", at)
    public = _as_seen(campaign, first, last, viewer if viewer.players else PLAYERS)
    return replace(_as_seen(campaign, first, last, NARRATORS), public=public) if secrets else public


def _as_seen(campaign: Campaign, first: int, last: int, viewer: Viewer) -> Story:
    view, table = campaign.view_after(last, viewer), campaign.table()
    under_way = state_before(view.log, first).session
    since = (under_way and start_of_session(view.log, last, under_way)) or first
    with view.log.held_still():
        ledger = completed(view.ledger(session=None, since=first, all=False), view)
    starts = (view.action(action, felt=True) for action in session_starts(view.log, last, since))
    events = (event for action in starts if action for event in action.events)
    return Story(
        table.name,
        table.system,
        view.cast,
        {event.number: event.title for event in events if isinstance(event, SessionStarted)},
        issues_of(frames(view, first, last)),
        ledger,
    )
