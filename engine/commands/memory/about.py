"""`about` and `previously`: looking up a character or lore, and the story so far."""

from collections.abc import Iterator
from typing import Annotated, Any, cast

from longbox.engine.campaign import Campaign
from longbox.engine.narration.memory import about_lines, lore_list_lines, previously_lines
from longbox.engine.narration.spans import Line
from longbox.engine.reports.about import about_data, lore_data, previously_data
from longbox.engine.reports.subjects import subject_named
from longbox.engine.verbs.parameters import Argument, At
from longbox.engine.verbs.verb import SeatMay, reads
from longbox.projections.memory.lore import lore_in
from longbox.projections.memory.recall import Memory
from longbox.projections.view import NARRATORS, Viewer


def _lines(answer: Any) -> Iterator[Line]:
    return lore_list_lines(cast(list[Any], answer)) if isinstance(answer, list) else about_lines(answer)


@reads("Reports", "about Undertow", lines=_lines, seat=SeatMay("any-time"))
def about(
    campaign: Campaign,
    name: Annotated[
        str, Argument("subject", "A character, present or departed, or a piece of lore.", "NAME", joined=True)
    ] = "",
    *,
    at: At = None,
    viewer: Viewer = NARRATORS,
) -> dict[str, Any] | list[dict[str, Any]]:
    """Show the last meeting with someone, how it ended, how they stand now, and the notes on them.

    With no name, it lists the lore.
    """
    memory = Memory(campaign.view(viewer, at))
    if name:
        data = about_data(memory, subject_named(memory, name))
    else:
        data = [lore_data(memory, each) for each in lore_in(memory).values()]
    memory.store_if_stale()
    return data


@reads("Reports", "previously", lines=previously_lines, seat=SeatMay("any-time"))
def previously(campaign: Campaign, *, at: At = None, viewer: Viewer = NARRATORS) -> dict[str, Any]:
    """Show the last scene, open clues and subplots, who is at large and who is still hurt."""
    memory = Memory(campaign.view(viewer, at))
    memory.store_if_stale()
    return previously_data(memory)
