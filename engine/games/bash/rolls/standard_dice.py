"""The arithmetic of 2d6 times a multiplier: the multiplier's cap, averages, and the result as spends change it."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.dice import Pattern, pattern
from longbox.engine.games.bash import RULEBOOK, part_rules
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.answers import Result
from longbox.engine.toolkit import Character, GameState, Part, Wording, say
from longbox.events.vocabulary import DiceSource, Rolled

HALVED = part_rules.part("halved")  # among a roll's parts, it halves the result before any points are spent
HIGHEST_MULTIPLIER = 10
UNCAPPED = ("damage", part_rules.TYPED)  # dice that were typed may be for anything, so they are rolled as they stand
AVERAGE, SOAK_AVERAGE = 7, 5  # what a minion is taken to have rolled
AVERAGE_AT_ZERO = {AVERAGE: 4, SOAK_AVERAGE: 3}  # house values, for one die
STRICT_CAP, COSMIC_MATH = "strict-cap", ("cosmic", "cosmic-math")
TWO_DICE, ONE_DIE = pattern("2d6!"), pattern("1d6!")
TWO_PLAIN_DICE, ONE_PLAIN_DIE = pattern("2d6"), pattern("1d6")


class RollTerms(Struct, frozen=True, gc=False, cache_hash=True):
    """Contributions added up. Rolls, static figures and odds all work from these."""

    multiplier: int
    dice: int
    bonus: int

    @classmethod
    def of(cls, state: GameState, label: str, parts: Sequence[Part]) -> "RollTerms":
        """With cosmic math, each point over the highest multiplier is +1 dice. Otherwise only damage passes it."""
        multiplier = dice = bonus = 0
        for part in parts:
            multiplier += part.multiplier
            dice += part.dice
            bonus += part.result
        if (over := multiplier - _highest(state)) > 0:
            if _has_cosmic_math(state):
                return cls(multiplier - over, dice + over, bonus)
            if label not in UNCAPPED:
                return cls(multiplier - over, dice, bonus)
        return cls(multiplier if multiplier > 0 else 0, dice, bonus)

    def result(self, total: int) -> int:
        """For faces that add up to `total`. Nothing rescues dice that come to 0 or less."""
        total += self.dice
        result = total * (self.multiplier or 1) + self.bonus
        return result if total > 0 and result > 0 else 0

    def pattern(self, who: Character) -> Pattern:
        if is_minion(who):
            return TWO_PLAIN_DICE if self.multiplier else ONE_PLAIN_DIE
        return TWO_DICE if self.multiplier else ONE_DIE

    def average(self, average: int) -> int:
        return average if self.multiplier else AVERAGE_AT_ZERO[average]


def _highest(state: GameState) -> int:
    return RULEBOOK.values(state, STRICT_CAP)["most"] if state.tables else HIGHEST_MULTIPLIER


def _has_cosmic_math(state: GameState) -> bool:
    return not state.rules.keys().isdisjoint(COSMIC_MATH)


def with_cap(state: GameState, parts: Sequence[Part], terms: RollTerms) -> tuple[Part, ...]:
    """With a part for whatever the cap took off, so that a logged roll's parts add up to its terms."""
    if terms.multiplier < _highest(state):
        return tuple(parts)
    over = sum(part.multiplier for part in parts) - terms.multiplier
    if over <= 0 or _has_cosmic_math(state):
        return tuple(parts)
    return (*parts, Part(say("bash.cosmic.cap", most=terms.multiplier), -over, rule=STRICT_CAP))


class Formula(Struct, frozen=True, gc=False):
    """One character's roll, worked out as far as it can be before the dice fall."""

    label: str
    tags: frozenset[str]
    given: tuple[Part, ...]
    parts: tuple[Part, ...]  # those given, and any for the cap
    terms: RollTerms
    dice: Pattern
    average: int = 0  # what a rule has them take in place of the dice
    typed: bool = False  # it is 2d6 whatever the campaign uses


def formula_from(
    state: GameState,
    who: Character,
    label: str,
    parts: Sequence[Part],
    tags: frozenset[str] = frozenset(),
    average: int = 0,
    typed: bool = False,
) -> Formula:
    terms = RollTerms.of(state, part_rules.TYPED if typed else label, parts)
    given = tuple(parts)
    return Formula(label, tags, given, with_cap(state, given, terms), terms, terms.pattern(who), average, typed)


class Thrown(Struct, gc=False):
    """A roll whose dice have fallen."""

    who: Character
    label: str
    of: Wording
    tags: frozenset[str]
    dice: Pattern
    parts: Sequence[Part]
    terms: RollTerms
    faces: tuple[int, ...] = ()
    matched: bool = False  # an extra die matched one of the first, which counts as doubles
    sure: bool = False

    def worth(self, faces: tuple[int, ...]) -> tuple[int, ...]:
        """For choosing between two throws."""
        return (sum(faces),)

    def add(self, part: Part) -> None:
        """A spend, which never changes the multiplier."""
        self.parts = [*self.parts, part]
        self.terms = RollTerms(self.terms.multiplier, self.terms.dice + part.dice, self.terms.bonus + part.result)

    def remove(self, rule: str) -> None:
        for part in self.parts:
            if part.rule == rule:
                self.add(Part("", 0, -part.dice, -part.result, rule=rule))
        self.parts = [part for part in self.parts if part.rule != rule]

    def event(self, outcome: Result, source: DiceSource, slot: int, kept: bool = True) -> Rolled:
        terms = self.terms
        return Rolled(
            self.who.id,
            self.label,
            self.faces,
            outcome.result,
            terms.multiplier,
            terms.dice,
            terms.bonus,
            tuple(self.parts),
            source,
            self.dice.text,
            slot,
            self.of,
            kept,
        )

    def discarded(self, faces: tuple[int, ...], source: DiceSource, slot: int) -> Rolled:
        """A throw of the same dice that does not count."""
        other = replace(self, faces=faces)
        return other.event(other.outcome(), source, slot, kept=False)

    def outcome(self) -> Result:
        return _outcome(self.terms, self.faces, self.dice.count, self.matched, self.sure)


@lru_cache(maxsize=4096)
def _outcome(terms: RollTerms, faces: tuple[int, ...], count: int, matched: bool, sure: bool) -> Result:
    """Cached, since a few terms and throws make up nearly all rolls."""
    doubles = matched or (count == 2 and faces[0] == faces[1])
    total = sum(faces)
    return Result(terms.result(total), faces, doubles, total + terms.dice <= 0, sure, total + terms.dice)
