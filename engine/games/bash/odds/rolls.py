"""The probability of each result of one roll, exploding doubles included, and the loaded dice for rehearsals.

A roll's terms are read from a rehearsal, so they are the real roll's.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain, cycle, repeat
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.analysis.throws import RAREST, Faces, runs_of
from longbox.engine.core.dice import Pattern, pattern
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import named_difficulties
from longbox.engine.games.bash.rolls.apply_spends import extra_die
from longbox.engine.games.bash.rolls.standard_dice import ONE_DIE, ONE_PLAIN_DIE, TWO_DICE, TWO_PLAIN_DICE, RollTerms
from longbox.engine.games.bash.traits.answers import Means, Result
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.hooks import WORKS
from longbox.engine.games.bash.traits.questions import Act, Exchange, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics.rehearsal import NEGLIGIBLE
from longbox.engine.mechanics.stored_commands import Check, FreeRoll
from longbox.engine.toolkit import Character, GameState
from longbox.events.vocabulary import Event, Rolled, Stood

Misfires = Callable[[Faces], bool]
TestOf = Callable[[GameState, Character, None, Means], Test]

KNOWN_DICE = {dice.text for dice in (TWO_DICE, ONE_DIE, TWO_PLAIN_DICE, ONE_PLAIN_DIE)}
FAILED = -(10**9)  # a total that no bonus rescues
LOADED_LOW = ("defense", "soak")
LOADED_RUN = 40  # top faces in a row: more than any roll that has a chance worth counting


class Unforeseen(Exception):
    """The rehearsal did something that these sums do not cover, so the odds must be played out."""


class Distribution:
    """A roll's results, lowest first. A hopeless roll is apart from them, since it fails whatever it is up against."""

    def __init__(self, results: Sequence[int], chances: Sequence[float], hopeless: float) -> None:
        self.results, self.chances, self.hopeless = results, chances, hopeless

    @cached_property
    def _or_more(self) -> list[float]:
        return [*accumulate(reversed(self.chances), initial=0.0)][::-1]

    def at_least(self, result: int) -> float:
        return self._or_more[bisect_left(self.results, result)]

    def beaten_by(self, results: Iterable[int], lead: int, alone: int) -> list[float]:
        """The chance that each result is `lead` ahead of this roll or, if this roll is hopeless, at least `alone`."""
        mine, or_less, hopeless = self.results, [*accumulate(self.chances, initial=0.0)], self.hopeless
        return [or_less[bisect_right(mine, each - lead)] + (hopeless if each >= alone else 0) for each in results]

    def figures(self) -> list[tuple[int, float]]:
        """For damage, soak or a dodge, where a hopeless roll is simply 0."""
        return [(0, self.hopeless)] * bool(self.hopeless) + list(zip(self.results, self.chances, strict=True))


class Roll(Struct, frozen=True):
    label: str
    terms: RollTerms
    total: int  # of the faces in the rehearsal, or the figure that always stands for them
    dice: Pattern | None = None
    twice: bool = False
    extra_die: bool = False
    misfires: Misfires | None = None

    @property
    def rehearsed(self) -> Result:
        return Result(self.terms.result(self.total), hopeless=self.total + self.terms.dice <= 0)

    def with_points(self, points: int) -> "Roll":
        return replace(self, terms=replace(self.terms, bonus=self.terms.bonus + points))


def fixed(label: str, result: int) -> Roll:
    return Roll(label, RollTerms(1, 0, 0), result)


def totals_of(roll: Roll | None) -> tuple[Sequence[int], Sequence[float]]:
    """What the faces can add up to, lowest first, and the chances of those. A roll that is not made has failed."""
    if roll is None or roll.dice is None:
        return [roll.total if roll else FAILED], [1.0]
    if not roll.misfires:
        return usual_totals(roll.dice, roll.twice, roll.extra_die)
    totals, chances = _totals(roll.dice, roll.twice, roll.extra_die, roll.misfires)
    return [FAILED, *totals], [1 - sum(chances), *chances]


def spread_of(roll: Roll | None) -> Distribution:
    if roll is None:
        return Distribution((), (), 1)
    totals, chances = totals_of(roll)
    first = _hopeless(roll, totals)
    return Distribution(list(map(roll.terms.result, totals[first:])), chances[first:], sum(chances[:first]))


def chances_to_meet(roll: Roll, marks: Iterable[int]) -> list[float]:
    """As `spread_of(roll).at_least`, but only the few results that the search meets are worked out."""
    totals, chances = totals_of(roll)
    places = (bisect_left(totals, mark, _hopeless(roll, totals), key=roll.terms.result) for mark in marks)
    return [sum(reversed(chances[place:])) for place in places]


def _hopeless(roll: Roll, totals: Sequence[int]) -> int:
    """How many of the totals come to 0 or less."""
    return bisect_left(totals, 1 - roll.terms.dice)


def expected(chances: Iterable[float], values: Iterable[float]) -> float:
    return sum(map(mul, chances, values))


def with_tiers(state: GameState, command: Check | FreeRoll) -> Check | FreeRoll:
    """As numbers. With none given, they are all the difficulties that have names."""
    usual: dict[str, int] = RULEBOOK.values(state, "named-difficulties")
    if isinstance(command, FreeRoll):
        return replace(command, vs=command.vs or tuple(sorted(set(usual.values()))))
    options = dict(command.tactics)
    named = options.pop("vs", "" if command.vs else ",".join(usual))
    return replace(command, vs=tuple(sorted({*command.vs, *named_difficulties(state, named)})), tactics=options)


def loaded(label: str, dice: Pattern) -> Faces:
    """As well as they can fall for whoever acts, so that a rehearsal meets everything that can follow."""
    return lowest(dice) if label in LOADED_LOW else highest(dice)


def thwarted(label: str, dice: Pattern) -> Faces:
    """So that every attack misses, if it can."""
    return lowest(dice) if label == "attack" else highest(dice) if label == "defense" else loaded(label, dice)


@cache
def highest(dice: Pattern) -> Faces:
    return dice.take(chain(repeat(dice.highest, LOADED_RUN), cycle((dice.lowest, dice.lowest + 1))).__next__)


@cache
def lowest(dice: Pattern) -> Faces:
    """A pair that explodes comes to more than the next pair up."""
    return dice.take(cycle((dice.lowest, dice.lowest + bool(dice.explodes_on))).__next__)


def roll_in(events: Iterable[Event], who: str, label: str) -> Roll | None:
    """Their one roll with this label, if they made it."""
    made = [each for each in events if isinstance(each, Rolled | Stood) and each.label == label and each.who == who]
    return roll_of(made) if made else None


def roll_of(made: Sequence[Rolled | Stood]) -> Roll:
    """The one roll that these throws are."""
    kept = [each for each in made if type(each) is not Rolled or each.kept]
    if len(kept) != 1 or len(made) > 2:
        raise Unforeseen
    event = kept[0]
    terms = RollTerms(event.multiplier, event.dice_bonus, event.result_bonus)
    if isinstance(event, Stood):
        roll = Roll(event.label, terms, event.average)
    elif event.dice in KNOWN_DICE:
        roll = Roll(event.label, terms, sum(event.faces), pattern(event.dice), twice=len(made) == 2)
    else:
        raise Unforeseen
    if terms.result(roll.total) != event.result:
        raise Unforeseen
    return roll


def liable_to_misfire(roll: Roll, test_of: TestOf, state: GameState, rolled: Exchange) -> Roll:
    who = state.characters[rolled.who.id]
    traits = traits_of(state, who)
    if not WORKS.answers(traits, "rolled") or Tag.POWER not in test_of(state, who, None, rolled.means).tags:
        return roll

    def misfires(faces: Faces) -> bool:
        return bool(WORKS.ask(traits, Act(state, who, faces=faces), "rolled"))

    return replace(roll, misfires=misfires)


@cache
def usual_totals(dice: Pattern, twice: bool, extra: bool) -> tuple[list[int], list[float]]:
    return _totals(dice, twice, extra, None)


def _totals(dice: Pattern, twice: bool, extra: bool, misfires: Misfires | None) -> tuple[list[int], list[float]]:
    """Each total of the faces, lowest first, and the chances of those. Throws that misfire are left out."""
    weights = _better_of_two(dice) if twice else {}
    thrown = defaultdict[tuple[int, str], float](float)
    for faces, chance in runs_of(dice):
        if not (misfires and misfires(faces)):
            total = sum(faces)
            thrown[total, extra_die(dice, faces) if extra else ""] += chance * weights.get(total, 1)
    chances = defaultdict[int, float](float)
    for (total, die), chance in thrown.items():
        for more, share in zip(*usual_totals(pattern(die), False, False), strict=True) if die else [(0, 1.0)]:
            if chance * share > NEGLIGIBLE:
                chances[total + more] += chance * share
    totals = sorted(total for total, chance in chances.items() if chance > RAREST)
    return totals, [chances[total] for total in totals]


def _better_of_two(dice: Pattern) -> dict[int, float]:
    """How much likelier each total is to be the one kept."""
    totals, chances = usual_totals(dice, False, False)
    lower = accumulate(chances, initial=0.0)
    return {total: 2 * below + chance for total, chance, below in zip(totals, chances, lower, strict=False)}
