"""Counting the whole periods that pass on the clock, such as for healing, and carrying the remainder forward.

One long step equals many short ones.
"""

from longbox.engine.core.play import Play
from longbox.engine.mechanics.tallies import Tally
from longbox.projections.state import Character


def accrue(play: Play, who: Character, carried: Tally, elapsed: int, period: int, most: int) -> int:
    """How many whole periods have gone by, up to `most`. `carried` keeps what is left over."""
    periods, left_over = divmod(carried.get(play.state, who) + elapsed, max(1, period))
    carried.set(play, who, left_over if periods < most else 0)
    return max(0, min(periods, most))
