"""`replay`: retelling a fight or a game session panel by panel."""

from collections.abc import Iterator
from typing import Annotated

from longbox.engine.campaign import Campaign, Ref
from longbox.engine.history.refs import branch_named
from longbox.engine.reports.replay import Frame, frames, span
from longbox.engine.verbs.parameters import Argument, At
from longbox.engine.verbs.verb import reads
from longbox.projections.view import NARRATORS, Viewer


@reads("History", "replay fight:1")
def replay(
    campaign: Campaign,
    start: Annotated[Ref, Argument("reference", "Where to begin; else the latest fight.")] = None,
    *,
    at: At = None,
    viewer: Viewer = NARRATORS,
) -> Iterator[Frame]:
    """Retell a fight panel by panel, with the Hits after each."""
    first, last = replayed(campaign, start, at)
    return frames(campaign.view_after(last, viewer), first, last)


def replayed(campaign: Campaign, start: Ref, at: Ref) -> tuple[int, int]:
    """The first and last actions to retell."""
    if start is not None and (tip := branch_named(campaign.journal, str(start))):
        start, at = None, tip.branch
    if start is None:
        store, number = campaign.journal.log, campaign.table(at).fights
        start = f"row:{store.newest_on_timeline(campaign.head(at), store.tagged(f'fight:{number}')) or 1}"
    return span(campaign, start, at)
