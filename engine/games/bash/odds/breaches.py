"""Odds for a Burst where one target, knocked back, breaks the wall that the next would have hit.

For targets who roll nothing, the one damage roll settles it, so the whole attack is played at each of its totals.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from functools import cache
from itertools import count

from longbox.engine.analysis.throws import Faces
from longbox.engine.core.command import Command
from longbox.engine.core.dice import Pattern
from longbox.engine.games.bash.odds.collisions import Sequel, collision_in
from longbox.engine.games.bash.odds.rolls import Unforeseen, loaded, thwarted
from longbox.engine.games.bash.odds.soaking import Collision, Stages
from longbox.engine.games.bash.odds.watched_rehearsal import Watched
from longbox.engine.games.bash.odds.ways_to_land import Way, changes
from longbox.engine.mechanics.rehearsal import Thrower
from longbox.engine.toolkit import GameState
from longbox.events.vocabulary import Rolled

Aftermath = tuple[dict[str, Collision | None], set[tuple[int, int]]]  # by target; and the broken sections of wall


class Breaches:
    def __init__(
        self,
        state: GameState,
        command: Command,
        targets: Collection[str],
        totals: Sequence[int],
        known: dict[object, Collision],
    ) -> None:
        self._state, self._command, self._targets, self._totals, self._known = state, command, targets, totals, known
        self._outcome = cache(self._checked)
        self._steps = [0, *changes(self._outcome, 0, len(totals) - 1)]

    def collision(self, who: str, way: Way, rolled: int) -> Collision | None:
        place = bisect_left(self._totals, rolled, key=way.terms.result)
        return self._outcome(self._steps[bisect_right(self._steps, place) - 1])[0].get(who)

    def _checked(self, place: int) -> Aftermath:
        """It must not matter to them whether those who roll to dodge get clear."""
        play = self._played(self._totals[place], loaded)
        collisions = self._collisions_in(play)
        is_dodged = any(type(each) is Rolled and each.label == "defense" for each in play.events)
        if is_dodged and self._collisions_in(self._played(self._totals[place], thwarted)) != collisions:
            raise Unforeseen
        walls = play.state.map.hits.items() if play.state.map else ()
        return collisions, {(wall, section) for wall, left in walls for section, hits in left.items() if not hits}

    def _played(self, total: int, otherwise: Thrower) -> Watched:
        damage_rolls = count()

        def throw(label: str, dice: Pattern) -> Faces:
            is_shared = label == "damage" and not next(damage_rolls)
            return (0,) * (dice.count - 1) + (total,) if is_shared else otherwise(label, dice)

        play = Watched.staged(self._state, self._command, throw)
        play.decide()
        if play.has_other_rolls:
            raise Unforeseen
        return play

    def _collisions_in(self, play: Watched) -> dict[str, Collision | None]:
        return {
            attempt.rolled.target.id: collision_in(
                [each for each in attempt.impacts if not each.blow.attacker], self._known
            )
            for attempt in play.attempts
            if attempt.rolled.target.id in self._targets
        }


class Breached:
    """One target's part of them, in place of `Collisions`."""

    stages: Stages = (0,)

    def __init__(self, breaches: Breaches, who: str) -> None:
        self._breaches, self._who = breaches, who

    def after(self, way: Way, rolled: int, stage: int) -> Sequel:
        collision = self._breaches.collision(self._who, way, rolled)
        return Sequel(collision, 1 if collision else 0)
