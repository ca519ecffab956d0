"""`diff`: comparing two points in history or two branches."""

from typing import Annotated

from longbox.engine.campaign import Campaign, Ref
from longbox.engine.reports.diff import Differences, between, in_the_story
from longbox.engine.verbs.parameters import REFERENCE, Argument, At, Misuse
from longbox.engine.verbs.verb import reads
from longbox.projections.view import NARRATORS, Viewer


@reads("History", "diff main what-if")
def diff(
    campaign: Campaign,
    first: Annotated[Ref, Argument("reference", REFERENCE)],
    second: Annotated[Ref, Argument("reference", "Another; else now.")] = None,
    *,
    at: At = None,
    viewer: Viewer = NARRATORS,
) -> Differences:
    """Compare two points or branches, character by character."""
    if second is not None and at is not None:
        raise Misuse("reports.at-or-second")
    one, other = (campaign.view(viewer, ref) for ref in (first, at if second is None else second))
    found = between(one.state, other.state, counts=not viewer.players)
    return Differences([*found.table, *in_the_story(one, other)], found.characters)
