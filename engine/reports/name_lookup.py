"""Resolving a name typed in a report's filter to ids, including the Narrator and characters who have left."""

from contextlib import suppress

from longbox.engine.core.names import everyone, ids, is_narrator
from longbox.engine.mechanics.roster import is_taken
from longbox.events.refusal import Refusal
from longbox.events.sheet import Sheet
from longbox.projections.state import Character, GameState
from longbox.projections.view import View


def holders_named(view: View, name: str) -> list[str]:
    """The ids that a name stands for in a report: the Narrator, present characters, or any who have left."""
    state = view.state
    if is_narrator(name):
        return [state.narrator.id]
    if is_taken(state, name):
        return _among(state.characters, view, name)
    from longbox.projections.memory.recall import Memory

    memory = Memory(view)
    departed = {
        each.id: Character(each.id, Sheet(each.name, "", each.role, {}, 0), 0, each.group, secret=each.secret)
        for each in memory.people.values()
        if each.id not in state.characters
    }
    found = _among(state.characters | departed, view, name)
    memory.store_if_stale()
    return found


def _among(characters: dict[str, Character], view: View, name: str) -> list[str]:
    try:
        return list(ids(everyone(GameState(characters=characters), name, off_stage=True)))
    except Refusal:  # a prefix that fits someone who has left as well means whoever is still here
        with suppress(Refusal):
            return list(ids(everyone(view.state, name, off_stage=True)))
        raise
