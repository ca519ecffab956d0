"""The Hits and soak of what things are made of."""

from msgspec import Struct

from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.toolkit import GameState, say


class Material(Struct, frozen=True):
    name: str
    hits: int
    soak: int


def material_named(state: GameState, text: str) -> Material:
    options = {
        name: Material(name, row["hits"], row["soak"])
        for key, row in RULEBOOK.values(state, "materials").items()
        for name in (key, *row.get("also", ()))
    }
    return pick(text, options, say("bash.acts.material"))
