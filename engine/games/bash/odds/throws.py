"""Which throws of the dice count as alike, when odds are found by playing every way that they can fall."""

from longbox.engine.analysis.sampled_odds import Question, sides_of
from longbox.engine.analysis.throws import Kind
from longbox.engine.core.dice import Pattern
from longbox.engine.games.bash.odds.rolls import KNOWN_DICE
from longbox.engine.games.bash.rolls.roll import COMBAT_ROLLS, other_dice
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.hooks import WORKS
from longbox.engine.toolkit import GameState


def kind_of_throw(state: GameState, command: Question, label: str, dice: Pattern) -> Kind | None:
    """A roll to hit keeps its faces, since doubles count and some powers use them again."""
    if mechanic := other_dice(state):
        from longbox.engine.games.bash.rolls.variant_hands import AMOUNTS, JOKER

        if label not in (*COMBAT_ROLLS, "check") or dice.text != mechanic.dice(dice.count):
            return None
        return lambda faces: (
            mechanic.score(faces, label),
            label not in AMOUNTS and mechanic.runner_up(faces),
            bool(dice.deck) and JOKER in faces,
        )
    rollers, _ = sides_of(command)
    may_misfire = any(WORKS.answers(traits_of(state, state.characters[who]), "rolled") for who in rollers)
    return sum if label in ("damage", "soak") and dice.text in KNOWN_DICE and not may_misfire else None
