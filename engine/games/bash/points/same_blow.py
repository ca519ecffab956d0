"""Whether a power that is used as an interrupt makes any difference to the attack."""

from collections.abc import Sequence
from itertools import chain, cycle, repeat

from longbox.engine.core.command import Command
from longbox.engine.core.dice import Pattern
from longbox.engine.history.facts import same_facts
from longbox.engine.mechanics.rehearsal import stage
from longbox.engine.toolkit import GameState, Refusal
from longbox.events.vocabulary import Damaged, EffectBegan, Event, Judged, KnockedBack, Rolled, Stood

_BLOW = (Rolled, Stood, Judged, Damaged, KnockedBack, EffectBegan)
_TOP_FACES = (0, 1, 3, 20)  # in each of the attacker's trial rolls, from a graze to a blow that nothing soaks


def same_blow(before: Sequence[Event], after: Sequence[Event]) -> bool:
    """Whether the attack rolls, and does, exactly what it did."""
    return same_facts(*([each for each in events if isinstance(each, _BLOW)] for events in (before, after)))


def could_differ(attack: Command, told: Sequence[Event], before: GameState, after: GameState) -> bool:
    """Trial dice stand in for those that are not yet `told`, so that the answer says nothing of them."""
    try:
        return not all(
            same_blow(_trial(before, attack, told, tops), _trial(after, attack, told, tops)) for tops in _TOP_FACES
        )
    except Refusal:
        return True


def _trial(state: GameState, attack: Command, told: Sequence[Event], tops: int) -> list[Event]:
    seen = [each for each in told if isinstance(each, Rolled) and not each.joins]

    def throw(label: str, dice: Pattern) -> tuple[int, ...]:
        if roll := next((each for each in seen if (each.label, each.dice) == (label, dice.text)), None):
            seen.remove(roll)
            return roll.faces
        best = repeat(dice.highest, tops if label in ("attack", "damage") else 0)
        return dice.take(chain(best, cycle(range(dice.lowest, dice.highest + 1))).__next__)

    play = stage(state, attack, throw)
    play.decide()
    return play.events
