"""The data for a prepared encounter, as `encounter list` and `encounter show` give it."""

from typing import Any

from longbox.engine.core.names import HEROES
from longbox.events.vocabulary import Encounter, Foe
from longbox.projections.memory.recall import Memory
from longbox.projections.state import GameState


def encounter_data(memory: Memory, encounter: Encounter) -> dict[str, Any]:
    state, started = memory.view.state, memory.newest("started", subjects=[encounter.name])
    heroes = [who if who == HEROES else memory.view.cast.name(who) for who in encounter.surprised]
    foes = [_foe(state, foe) for foe in encounter.foes]
    return {
        "name": encounter.name,
        "foes": foes,
        "notes": encounter.notes,
        "surprised": [*heroes, *(foe["name"] for foe in foes if foe["surprised"])],
        "map": encounter.plan and (encounter.plan.name or encounter.name),
        "heroes_square": encounter.square or None,
        "played": started and memory.dated(started.seq),
    }


def _foe(state: GameState, foe: Foe) -> dict[str, Any]:
    sheet = state.characters[foe.who].sheet if foe.who in state.characters else foe.sheet
    return {
        "name": sheet.name,
        "count": foe.dice or foe.count,
        "role": sheet.role,
        "cost": sheet.cost,
        "hits": sheet.hits,
        "surprised": foe.surprised,
        "square": foe.square or None,
        "has_left": bool(foe.who) and foe.who not in state.characters,
    }
