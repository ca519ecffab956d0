"""What a fighter in `simulate` does when they cannot attack: trying to escape a hold."""

from collections.abc import Iterator

from longbox.engine.games.case.results import FULL_HOLD
from longbox.engine.mechanics.stored_commands import Attack, Use
from longbox.engine.toolkit import GameState


def remedies(state: GameState, refused: Attack) -> Iterator[Use]:
    if FULL_HOLD in state.characters[refused.who[0]].effects:
        yield Use(refused.who[0], "escaping")
