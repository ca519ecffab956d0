"""Listing every throw of some dice with its chance, for exact odds; throws that the rules treat alike are merged."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from longbox.engine.core.dice import Pattern
from longbox.engine.mechanics.rehearsal import NEGLIGIBLE, TooManyWays

Faces = tuple[int, ...]
Throw = tuple[Faces, float]  # with its chance
Kind = Callable[[Faces], Hashable]  # all that the rules read of a throw. Hands of one kind stay so as dice are added

RAREST = 1e-14
MOST_STEPS = 100_000


def throws_by(kind: Kind, dice: Pattern) -> list[Throw]:
    """One throw of each kind, with the chance of that kind."""
    if dice.explodes_on:
        hands = _merged(kind, runs_of(dice))
    else:
        hands, steps, one_die = list[Throw]([((), 1)]), 0, list(_one_die(dice))
        for _ in range(dice.count):
            if (steps := steps + len(hands) * len(one_die)) > MOST_STEPS:
                raise TooManyWays
            hands = _merged(kind, ((hand + more, chance * share) for hand, chance in hands for more, share in one_die))
    return [(faces, chance) for faces, chance in hands if chance > RAREST]


def runs_of(dice: Pattern) -> Iterator[Throw]:
    """Every run of faces. The dice themselves say whether another is due."""
    sides = range(dice.lowest, dice.lowest + dice.sides)
    runs: list[Faces] = list(product(sides, repeat=dice.count))
    while runs:
        faces = runs.pop()
        chance = dice.sides ** -len(faces)
        try:
            yield dice.take(list(reversed(faces)).pop), chance
        except IndexError:
            runs += [(*faces, face) for face in sides if chance > NEGLIGIBLE]


def _one_die(dice: Pattern) -> Iterable[Throw]:
    if dice.deck:
        return (((face,), count / len(dice.deck)) for face, count in Counter(dice.deck).items())
    return runs_of(replace(dice, count=1))


def _merged(kind: Kind, throws: Iterable[Throw]) -> list[Throw]:
    found: dict[Hashable, Throw] = {}
    for faces, chance in throws:
        if chance > NEGLIGIBLE:
            first, so_far = found.get(key := kind(faces), (faces, 0))
            found[key] = first, so_far + chance
    return list(found.values())
