"""`branches`: listing the branches, each with its head and where it forked."""

from typing import Any

from longbox.engine.campaign import Campaign
from longbox.engine.verbs.parameters import At
from longbox.engine.verbs.verb import reads
from longbox.projections.timeline.branches import branches_at
from longbox.projections.view import NARRATORS, Viewer


@reads("History", "branches")
def branches(campaign: Campaign, *, at: At = None, viewer: Viewer = NARRATORS) -> list[dict[str, Any]]:
    """List the branches, each with its head and where it forked. A star marks the current one."""
    log = campaign.journal.log
    then = campaign.journal.last if at is None else log.row(campaign.head(at))
    found = branches_at(log, then.seq)
    view = campaign.view(viewer) if viewer.players else None
    names = {branch.name: view.branch_name(branch.name) if view else branch.name for branch in found}
    return [
        {
            "name": names[branch.name],
            "current": branch.name == then.branch,
            "head": branch.head,
            "command": "" if view else log.row(branch.head).words,
            "fork": branch.fork,
            "parent": branch.parent and names[branch.parent],
        }
        for branch in found
    ]
