"""Copying one of the campaign's own characters as a template, and whether a name means them or the catalogue."""

from typing import Any

from msgspec.structs import replace

from longbox.engine.core.games import game, game_of
from longbox.engine.core.names import candidates, goes_by, someone, squash
from longbox.engine.sheets import catalogue
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState


def is_catalogued(state: GameState, text: str) -> bool:
    """Whether it is the whole name of a catalogue entry, or the plural of one."""
    return not set(map(squash, game(state.system).catalogue.entries())).isdisjoint(catalogue.readings(text))


def own_template(state: GameState, text: str) -> Character | None:
    """A whole name wins over part of one, and otherwise the catalogue wins over the campaign."""
    found = candidates(state, text)
    if not found or is_catalogued(state, text):
        return None
    if goes_by(found[0], text):
        return found[0]
    try:
        catalogue.find(state.system, text)
    except Refusal:
        return found[0] if len({who.group or who.id for who in found}) == 1 else someone(state, text)
    return None


def written_copy(who: Character) -> dict[str, Any]:
    """Their sheet in written form, without a copy's number or anything about their player."""
    sheet = replace(who.sheet, rolls="", player="", real_name="")
    return game_of(who).sheets.write(sheet) | {"name": who.group_name, "system": who.sheet.system}
