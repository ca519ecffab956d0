"""`rules`: listing or searching the rules and the catalogue."""

from typing import Annotated

from longbox.engine.campaign import Campaign
from longbox.engine.reports.rules_lookup import RuleListing, look_up
from longbox.engine.verbs.parameters import Argument, At, Option
from longbox.engine.verbs.verb import SeatMay, reads
from longbox.projections.view import NARRATORS, Viewer


@reads("Reports", "rules deflect", seat=SeatMay("any-time", ("kind",)))
def rules(
    campaign: Campaign,
    name: Annotated[str, Argument("topic", "A name, or words to search for.", joined=True)] = "",
    *,
    kind: Annotated[str, Option("text", "Such as power, advantage, option or archetype.", "K")] = "",
    system: Annotated[str, Option("game", "Only this game's.")] = "",
    at: At = None,
    viewer: Viewer = NARRATORS,
) -> list[RuleListing]:
    """List or search the rules and the catalogue. The command needs no campaign."""
    return look_up(name, kind=kind, system=system, state=campaign.view(viewer, at).state)
