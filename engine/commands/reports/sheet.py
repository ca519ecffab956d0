"""`sheet`: one character's sheet with today's figures, or as TOML."""

from typing import Any

from longbox.engine.campaign import Campaign, Ref
from longbox.engine.core.names import everyone, someone
from longbox.engine.mechanics.effects import standing
from longbox.engine.reports.sheet_guide import guide_to
from longbox.engine.reports.status import section_texts, sections_of, sheet_of, with_open_sheet
from longbox.engine.verbs.parameters import Actor, At
from longbox.engine.verbs.verb import SeatMay, reads
from longbox.projections.state import Character, GameState
from longbox.projections.view import NARRATORS, Viewer


@reads("Reports", "sheet Ember", seat=SeatMay("any-time"))
def sheet(campaign: Campaign, name: Actor, *, at: At = None, viewer: Viewer = NARRATORS) -> dict[str, Any]:
    """Show a character with today's figures."""
    state = campaign.view(viewer, at).state
    return printed_sheet(state, _one_of(state, name))


def _one_of(state: GameState, name: str) -> Character:
    """Copies share a sheet, so their name will do for the first who is standing."""
    found = everyone(state, name)
    if found[0].group and all(who.group == found[0].group for who in found):
        return next(filter(standing, found), found[0])
    return someone(state, name)


@reads()
def sheet_toml(campaign: Campaign, name: str, *, at: Ref = None, viewer: Viewer = NARRATORS) -> str:
    """The sheet as a file that `add` reads back the same. Lost Hits, pools and effects are no part of it."""
    from longbox.engine.sheets.writing import toml_of

    return toml_of(with_open_sheet(someone(campaign.view(viewer, at).state, name)).sheet)


def printed_sheet(state: GameState, who: Character) -> dict[str, Any]:
    sections = section_texts(sections_of(state, who))
    return sheet_of(state, who) | {"sections": sections, "guide": guide_to(state, who)}
