"""Trying a command on a scratch copy of the state, once or for every way that the dice can fall.

The dice are not the campaign's, and nothing is written.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from longbox.engine.core.command import Command
from longbox.engine.core.dice import Dice, Pattern
from longbox.engine.core.play import Play, Step
from longbox.engine.mechanics.effects import standing
from longbox.events.vocabulary import DiceSource
from longbox.projections.state import Character, Fight, GameState

P = TypeVar("P", bound=Play)
Thrower = Callable[[str, Pattern], tuple[int, ...]]  # the faces for a label and its dice
# The throws to try for a label and its dice, each with its chance; or None, for every run of faces.
ThrowsToTry = Callable[[str, Pattern], Sequence[tuple[tuple[int, ...], float]] | None]

FIRST_ORIGIN = 10**14  # beyond any real action, so that a character who is added takes nobody's id
SEED = b"rehearsal"
MOST_WAYS = 12_000
NEGLIGIBLE = 1e-16  # a run of exploding dice is followed until it is this unlikely
EXPLODING_WAYS = 17  # how many times more ways that makes


class TooManyWays(Exception):
    """The dice can fall in more ways than are worth playing one by one."""


class _Negligible(Exception):
    pass


class _Rigged(Dice):
    def __init__(self, throw: Thrower) -> None:
        super().__init__(SEED, FIRST_ORIGIN)
        self._throw = throw

    def throw(self, who: str, label: str, slot: int, dice: Pattern) -> tuple[tuple[int, ...], DiceSource]:
        return self._throw(label, dice), "generated"


class _Odometer:
    """Steps through every run of faces. Which die comes next may rest on those before it."""

    def __init__(self, most: int, throws: ThrowsToTry | None) -> None:
        self._most, self._throws = most, throws
        self._wheels: list[tuple[int, int]] = []  # for each die in turn: how far it has turned, and its sides
        self.chance, self._place, self._ways = 1.0, 0, 1

    def throw(self, label: str, dice: Pattern) -> tuple[int, ...]:
        if self._throws and (throws := self._throws(label, dice)):
            self._widen(len(throws))
            faces, chance = throws[self._wheel(len(throws))]
            self._narrow(chance)
            return faces
        if dice.pool or dice.deck:
            raise TooManyWays
        self._widen(dice.sides**dice.count * (EXPLODING_WAYS if dice.explodes_on or dice.again else 1))
        return dice.take(lambda: dice.lowest + self._draw(dice.sides))

    def turn(self) -> bool:
        """False once every run has been seen."""
        self.chance, self._place, self._ways = 1.0, 0, 1
        while self._wheels:
            turned, sides = self._wheels.pop()
            if turned + 1 < sides:
                self._wheels.append((turned + 1, sides))
                return True
        return False

    def _draw(self, sides: int) -> int:
        self._narrow(1 / sides)
        return self._wheel(sides)

    def _widen(self, ways: int) -> None:
        self._ways *= ways
        if self._ways > self._most:
            raise TooManyWays

    def _narrow(self, chance: float) -> None:
        self.chance *= chance
        if self.chance < NEGLIGIBLE:
            raise _Negligible

    def _wheel(self, sides: int) -> int:
        if self._place == len(self._wheels):
            self._wheels.append((0, sides))
        self._place += 1
        return self._wheels[self._place - 1][0]


def scratch(state: GameState) -> GameState:
    """A copy to play on. It shares whatever never changes, which makes it many times quicker than `copy_of`."""
    fight = state.fight
    if fight:
        priority, acted, holding = fight.priority.copy(), fight.acted.copy(), fight.holding.copy()
        fight = Fight(fight.number, fight.page, fight.panel, priority, acted, holding)
    return GameState(
        name=state.name,
        system=state.system,
        scale=state.scale,
        now=state.now,
        rules=state.rules.copy(),
        tables=state.tables.copy(),
        sessions=state.sessions,
        in_session=state.in_session,
        fights=state.fights,
        fight=fight,
        ended=state.ended.copy(),
        pages_fought=state.pages_fought,
        narrator=_double(state.narrator),
        characters={key: _double(who) for key, who in state.characters.items()},
        copies=state.copies.copy(),
        former_names=state.former_names.copy(),
        tallies={span: {who: counts.copy() for who, counts in kept.items()} for span, kept in state.tallies.items()},
        map=state.map,
        memos=state.memos.copy(),
    )


def stage(
    state: GameState, command: Command, throw: Thrower | None = None, *, take: int = 0, kind: type[P] = Play
) -> P:
    """Ready to be decided. Without `throw` the dice are fair, and each `take` has its own."""
    play = kind(scratch(state), command, SEED, FIRST_ORIGIN + take)
    if throw:
        play.dice = _Rigged(throw)
    return play


def rehearse(state: GameState, command: Command, take: int = 0) -> Play:
    """It is refused if the real command would be."""
    play = stage(state, command, take=take)
    play.decide()
    return play


def every_way(
    state: GameState,
    command: Command,
    step: Step = Play.decide,
    most: int = MOST_WAYS,
    throws: ThrowsToTry | None = None,
) -> Iterator[tuple[Play, object, float]]:
    """For each way that the dice can fall: the play, what `step` returned, and its chance."""
    odometer = _Odometer(most, throws)
    while True:
        play = stage(state, command, odometer.throw)
        try:
            answer = step(play)
        except _Negligible:
            pass
        else:
            yield play, answer, odometer.chance
        if not odometer.turn():
            return


def is_down(state: GameState, who: str) -> bool:
    """Some vanish as they fall."""
    return who not in state.characters or not standing(state.characters[who])


def _double(who: Character) -> Character:
    """Field by field, since `attrs.evolve` takes five times as long and a simulated fight makes thousands of these."""
    return Character(
        who.id,
        who.sheet,
        who.hits,
        who.group,
        who.owner,
        who.secret,
        who.lethal,
        who.age,
        who.aged.copy(),
        who.pools.copy(),
        who.effects.copy(),
        who.injuries.copy(),
        who.position,
        who.zones,
    )
