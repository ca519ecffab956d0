"""Evaluating a parsed dice formula: rolling it, keeping or dropping dice, its range, and how it is shown."""

import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import floor

from msgspec import Struct

from longbox.engine.core.dice import Again, Pattern, pattern
from longbox.engine.core.play import Play
from longbox.engine.mechanics.free_dice import FreeDice
from longbox.events.message import Message, Wording, say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Rolled
from longbox.projections.state import Character

_OPERATORS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left / right,
    "//": lambda left, right: Fraction(floor(left / right)),
}
UNBOUNDED = 10**18  # stands for the top of dice that explode


class Selection(Struct, frozen=True):
    keeps: bool  # or else drops
    highest: bool
    count: int

    def of(self, faces: list[int]) -> list[int]:
        ranked = sorted(faces, reverse=self.highest)
        return ranked[: self.count] if self.keeps else ranked[self.count :]


class Term(Struct, frozen=True):
    """Dice of one kind, thrown together."""

    count: int
    sides: str
    again: tuple[Again, ...] = ()
    selection: Selection | None = None

    @property
    def dice(self) -> Pattern:
        return pattern(f"{self.count}d{self.sides}" + "".join(f"*{how}{low}-{high}" for how, low, high in self.again))

    def total(self, faces: tuple[int, ...]) -> int:
        standing = self.dice.standing(faces)
        return sum(self.selection.of(standing) if self.selection else standing)


class Operation(Struct, frozen=True):
    sign: str
    left: "Formula"
    right: "Formula"


Roll = Term | FreeDice  # FreeDice only where a game's own rules multiply them
Formula = Fraction | Roll | Operation


def rolls_in(formula: Formula) -> list[Roll]:
    """From left to right, which is the order in which they are thrown."""
    if isinstance(formula, Operation):
        return rolls_in(formula.left) + rolls_in(formula.right)
    return [] if isinstance(formula, Fraction) else [formula]


def value_of(formula: Formula, results: Iterator[int]) -> Fraction:
    """`results` has one for each roll."""
    if isinstance(formula, Operation):
        return _OPERATORS[formula.sign](value_of(formula.left, results), value_of(formula.right, results))
    return formula if isinstance(formula, Fraction) else Fraction(next(results))


def bounds(formula: Formula, *, exploding: bool = False) -> tuple[Fraction, Fraction]:
    """No result lies outside these. The dice that explosions add are counted only with `exploding`."""
    if isinstance(formula, Fraction):
        return formula, formula
    if isinstance(formula, Operation):
        lefts, rights = bounds(formula.left, exploding=exploding), bounds(formula.right, exploding=exploding)
        corners = [_OPERATORS[formula.sign](left, right) for left in lefts for right in rights]
        return min(corners), max(corners)
    if isinstance(formula, FreeDice):
        top = (formula.count * int(formula.sides) + formula.dice_bonus) * (formula.multiplier or 1)
        return Fraction(0), Fraction(UNBOUNDED if exploding else max(0, top))
    dice, ones = formula.dice, [1] * formula.count
    counted = len(formula.selection.of(ones) if formula.selection else ones)
    explodes = exploding and any(each.how == "e" for each in formula.again)
    return Fraction(counted * dice.lowest), Fraction(UNBOUNDED if explodes else counted * dice.highest)


def as_line(formula: Formula) -> tuple[int, int] | None:
    """The whole numbers M and B, if the formula is M times one roll of plain dice, plus B."""
    if [type(each) for each in rolls_in(formula)] != [Term] or _divides(formula):
        return None
    bonus, at_one = (value_of(formula, iter([result])) for result in (0, 1))
    return (int(at_one - bonus), int(bonus)) if bonus.denominator == at_one.denominator == 1 else None


def reading(formula: Formula) -> Message:
    """With brackets round whatever is worked out first, and each rule for the dice in words."""
    rolls = rolls_in(formula)
    return say("free-dice.formula", formula=_shown(formula, None), rules=_rules(rolls[0]) if len(rolls) == 1 else ())


def roll_formula(play: Play, who: Character, formula: Formula, label: str, of: Wording) -> int:
    """Log each roll, and the total where one roll's line cannot show it. A fraction is dropped at the very end."""
    rolls = rolls_in(formula)
    # A game's own roll takes the modifier itself.
    modifier = 0 if any(isinstance(each, FreeDice) for each in rolls) else play.modifier(who, label)
    if isinstance(formula, FreeDice):
        return _roll(play, who, formula, label, of)
    if (line := as_line(formula)) and isinstance(rolls[0], Term):
        return _roll_term(play, who, rolls[0], label, of, line[0], line[1] + modifier)
    try:
        results = [_roll(play, who, each, label, reading(each)) for each in rolls]
    except Refusal as refusal:
        if refusal.code == "dice.too-many" and len(rolls) > 1:
            raise Refusal("free-dice.one-list-each", details=[refusal.message], rolls=len(rolls), label=label) from None
        raise
    total = int(value_of(formula, iter(results))) + modifier
    sums = _shown(formula, iter(results)) + (f" {modifier:+}" if modifier else "")
    play.tell(who, "free-dice.totalled", dice=of, sums=sums, total=total)
    return total


def _roll(play: Play, who: Character, roll: Roll, label: str, of: Wording) -> int:
    if isinstance(roll, Term):
        return _roll_term(play, who, roll, label, of)
    assert roll.game
    return roll.game.roll_multiplied(play, who, roll, label, of)


def _roll_term(play: Play, who: Character, term: Term, label: str, of: Wording, times: int = 1, plus: int = 0) -> int:
    faces, source = play.dice.throw(who.id, label, 0, term.dice)
    result = term.total(faces) * times + plus
    play.emit(Rolled(who.id, label, faces, result, times, 0, plus, (), source, term.dice.text, of=of))
    return result


def _divides(formula: Formula) -> bool:
    return isinstance(formula, Operation) and ("/" in formula.sign or _divides(formula.left) or _divides(formula.right))


def _shown(formula: Formula, results: Iterator[int] | None) -> str:
    """With `results`, they stand in place of the dice."""
    if isinstance(formula, Fraction):
        return f"{float(formula):.12g}"
    if isinstance(formula, Operation):
        left, right = _shown(formula.left, results), _shown(formula.right, results)
        is_chain = isinstance(formula.left, Operation) and {formula.sign, formula.left.sign} <= {"+", "-"}
        left = f"({left})" if isinstance(formula.left, Operation) and not is_chain else left
        right = f"({right})" if isinstance(formula.right, Operation) else right
        return f"-{right}" if formula.sign == "-" and formula.left == 0 else f"{left} {formula.sign} {right}"
    if results:
        return str(next(results))
    dice = f"{formula.count}d{formula.sides}"
    if isinstance(formula, FreeDice):
        return (f"({dice}{formula.dice_bonus:+})" if formula.dice_bonus else dice) + f"x{formula.multiplier}"
    return dice


def _rules(roll: Roll) -> tuple[Wording, ...]:
    if isinstance(roll, FreeDice):
        return tuple(filter(None, [roll.game and roll.game.terms.multiplied_note]))
    rules = [say(f"free-dice.again/{how}", low=low, high=high if high > low else 0) for how, low, high in roll.again]
    if chosen := roll.selection:
        rules.append(say("free-dice.selection", keeps=chosen.keeps, highest=chosen.highest, count=chosen.count))
    return tuple(rules)
