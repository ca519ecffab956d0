"""Judging a result against one difficulty or several."""

from collections.abc import Sequence

from longbox.engine.core.play import Play
from longbox.events.message import Wording
from longbox.events.vocabulary import Judged
from longbox.projections.state import Character


def judge(
    play: Play, who: Character, result: int, tiers: Sequence[int], what: Wording = "", *, hopeless: bool = False
) -> bool:
    """Log the highest difficulty met and the lowest missed; meeting one exactly is enough. True if any was met."""
    met = [] if hopeless else [tier for tier in tiers if result >= tier]
    if met:
        play.emit(Judged(who.id, result, met[-1], True, what=what))
    if len(met) < len(tiers):
        tier = tiers[len(met)]
        play.emit(Judged(who.id, result, tier, False, 0 if hopeless else tier - result, what=what))
    return bool(met)
