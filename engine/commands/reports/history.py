"""`history`: listing the game sessions and their fights."""

from longbox.engine.campaign import Campaign
from longbox.engine.verbs.parameters import At
from longbox.engine.verbs.verb import reads
from longbox.projections.timeline.chapters import KINDS, Chapter, chapters
from longbox.projections.view import NARRATORS, Viewer


@reads("Reports", "history")
def history(campaign: Campaign, *, at: At = None, viewer: Viewer = NARRATORS) -> list[Chapter]:
    """List the game sessions and their fights."""
    return chapters(campaign.view(viewer, at).timeline(kinds=KINDS, felt=True))
