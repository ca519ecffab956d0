"""`verify`: checking the log's hash chain, generated dice and snapshots."""

from typing import Annotated, Any

from longbox.engine.campaign import Campaign
from longbox.engine.core.progress import Progress
from longbox.engine.history.verify import BadAction, Checked, check_caches, check_structure, good_rows
from longbox.engine.verbs.parameters import Option
from longbox.engine.verbs.verb import reads
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.store.outline import Outline

SHORTEST_HASH = 8
NOT_IN_THE_CHAIN = say("damage.not-in-chain")


@reads("History", "verify", runs_long=True)
def verify(
    campaign: Campaign,
    *,
    expect: Annotated[str, Option("text", "A hash that must be in the chain.", "HASH")] = "",
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Check the hash chain, every generated die and the snapshots."""
    log, so_far, expect = campaign.journal.log, Checked(), expect.strip().lower()
    if expect and (len(expect) < SHORTEST_HASH or expect.strip("0123456789abcdef")):
        raise Refusal("damage.short-hash", least=SHORTEST_HASH)
    found, outline = not expect, Outline()
    try:
        for row in good_rows(log, so_far, progress):
            found = found or row.hash.startswith(expect)
            outline.add(row)
        if not found:
            raise BadAction(so_far.actions + 1, NOT_IN_THE_CHAIN)
        check_structure(log, so_far)
        check_caches(log, so_far, outline)
    except BadAction as bad:
        return {"ok": False, **bad.data()}
    return {"ok": True, "actions": so_far.actions, "events": so_far.events, "head": so_far.head}
