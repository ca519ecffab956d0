"""`status`: whose panel it is, and the Hits and points of everyone on stage."""

from typing import Annotated, Any

from longbox.engine.campaign import Campaign, Ref
from longbox.engine.reports.status import glance_at, sheet_of, status_of
from longbox.engine.verbs.parameters import At, flag
from longbox.engine.verbs.verb import SeatMay, reads
from longbox.projections.view import NARRATORS, Viewer


@reads("Playing", "status", seat=SeatMay("any-time"))
def status(
    campaign: Campaign,
    *,
    all: Annotated[bool, flag("Add those who are off stage.")] = False,
    at: At = None,
    viewer: Viewer = NARRATORS,
    sheets: bool = True,
) -> dict[str, Any]:
    """Show whose panel it is, and the Hits and points of everyone on stage."""
    # Without `sheets`, a character has only Hits, pools and effects, which is quicker.
    view = campaign.view(viewer, at)
    branch = campaign.journal.last.branch if at is None else _branch_at(campaign, at)
    return status_of(view, branch, sheet_of if sheets else glance_at, all=all)


def _branch_at(campaign: Campaign, at: Ref) -> str:
    from longbox.engine.history.refs import branch_named

    return (branch_named(campaign.journal, str(at)) or campaign.journal.log.row(campaign.head(at))).branch
