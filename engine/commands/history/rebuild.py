"""`rebuild`: throwing the snapshots away and folding the state again from the log."""

from longbox.engine.campaign import Campaign
from longbox.engine.history.rebuild import rebuild_caches
from longbox.engine.verbs.verb import reads


@reads("History", "rebuild", runs_long=True)
def rebuild(campaign: Campaign) -> dict[str, int]:
    """Check every action, throw the snapshots away and fold the state from the log alone."""
    journal = campaign.journal
    with campaign.writing():
        journal.discard()
        folded = rebuild_caches(journal.log)  # less than the total, by what was undone or replaced
        journal.log.seed()  # which checks it
        return {"actions": journal.last.seq, "events": journal.last.total, "folded": folded}
