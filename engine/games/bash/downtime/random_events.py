"""Rolling on the random event tables, and on a Hero's personal table.

A result that is the name of another table is rolled on in its turn.
"""

from typing import Any

from longbox.engine.core.names import names_of, pick, squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook import random_tables
from longbox.engine.toolkit import Character, GameState, Play, Wording, say

PERSONAL = "heros-life"  # a Hero's own table stands in for this one
PERSONAL_EVENTS = Tally("personal events")


def table_named(state: GameState, text: str) -> str:
    return pick(text, _tables(state), say("bash.issues.random-table"), say("bash.issues.list-tables"))


def happen(play: Play, key: str, heroes: list[Character], lead: Wording = "") -> None:
    """Of several `heroes` with tables of their own, each takes a turn."""
    state = play.state
    known = {squash(name): each for name, each in _tables(state).items()}
    own = {hero.id: known[name] for hero in heroes for name in reversed(names_of(state, hero)) if name in known}
    visited: list[str] = []
    while True:
        visited.append(key)
        personal = [hero for hero in heroes if hero.id in own] if key == PERSONAL else []
        hero = personal[PERSONAL_EVENTS.add(play, state.narrator) % len(personal)] if personal else None
        figures = _figures(state, own[hero.id] if hero else key)
        rolled = play.roll(state.narrator, "event", figures["dice"], of=_title(key))
        result = random_tables.result_for(figures["rows"], rolled.result)
        if known.get(squash(result), key) in visited:
            break
        key = known[squash(result)]
    play.tell(state.narrator, "bash.issues.event", hero, lead=lead, table=_title(key), result=result)


def _tables(state: GameState) -> dict[str, str]:
    return random_tables.own(state) | RULEBOOK.names(random_tables.KIND)


def _figures(state: GameState, key: str) -> dict[str, Any]:
    return RULEBOOK.values(state, key) if key in RULEBOOK else state.tables[key]


def _title(key: str) -> str:
    return RULEBOOK[key].name if key in RULEBOOK else key.removeprefix(random_tables.OWN)
