"""Parsing full dice notation: exploding (`d8!`), rerolls, keep and drop (`4d6dl1`), arithmetic and a purpose."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from longbox.engine.core import limits
from longbox.engine.core.dice import Again
from longbox.engine.mechanics.dice_formulas import Formula, Operation, Selection, Term, as_line, bounds, rolls_in
from longbox.engine.mechanics.free_dice import FreeDice, dice_from, tidied
from longbox.events.message import say
from longbox.events.refusal import Refusal

_N = r"[0-9]{1,12}(?![0-9])"
_DICE = rf" ?({_N})?d({_N}|f(?![a-z])|%)"
_FACES = rf"(?:(<=|>=|<|>|=)?({_N}))"
_REROLL = rf" ?(?:(ro)|rr?){_FACES}"
_EXPLODE = rf"(?: ?!| ?e(?=[<>=0-9])|e(?![a-z])){_FACES}?"
_SELECT = rf"(?: ?(k)([hl])?| ?[dp]([hl])|d(?=[0-9]))(?:({_N})|(?![a-z']))"
_SELECT_IN_WORDS = rf",? (?:(k)eep|drop) (?:the )?(?:(h)ighest|lowest)(?: ({_N}))?(?![a-z])"
_ASIDE = r" ?\[([^][]*)\]"
# Taken for a purpose, these would leave the dice as they were, and the roll would be wrong in silence.
_NO_PURPOSE = re.compile(
    r"(?:with )?(?:drop|keep|plus|minus|times|half|halved|doubled|divided|explod\w*|re-?roll\w*|(?:dis)?advantage"
    r"|adv|dis|(?:vs\.?|versus|against|dc) ?[0-9]+|[a-z]{1,2}(?:[<>=]|[0-9]+)|[dxkre])(?![a-z])",
    re.IGNORECASE,
)


class Parsed(NamedTuple):
    formula: Formula
    text: str  # the formula alone, which parses to the same
    purpose: str


@lru_cache(maxsize=64)
def parse(text: str) -> Parsed:
    """Every limit is checked here, so that no refusal can depend on how the dice fall."""
    dice, _, comment = text.partition("#")
    parser = _Parser(tidied(dice))
    formula = parser.sum(0)
    rest = parser.text[parser.place :]
    if rest and (not re.match(r" [^\W\d_]", rest) or _NO_PURPOSE.match(rest.strip())):
        raise Refusal("free-dice.left-over", say("free-dice.examples"), text=text, rest=rest.strip())
    limits.number(sum(map(_dice_thrown, rolls_in(formula))) or 1, say("free-dice.count"), 1, limits.DICE)
    for bound in bounds(formula):
        limits.number(int(bound), say("free-dice.result"), -limits.RESULT, limits.RESULT)
    words = dice.split()[-len(rest.split()) :] if rest else []  # as typed, with their capitals
    purpose = ", ".join(filter(None, (" ".join([*words, *comment.split()]), *parser.asides)))
    return Parsed(formula, parser.text[: parser.place].strip(), purpose)


class _Parser:
    """Recursive descent. `x` multiplies all that stands before it in its bracket, as some games write a roll."""

    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0
        self.asides: list[str] = []

    def sum(self, depth: int) -> Formula:
        limits.number(depth, say("free-dice.brackets"), 0, limits.NESTING)
        if re.match(rf"(?: ?[+-] ?{_N})* ?x ?[0-9]", self.text[self.place :]):  # "-2x3" leaves out its dice
            formula: Formula = Term(*dice_from(None, None))
        else:
            formula = self._product(self._factor(depth), depth)
        is_sum = False
        while found := self._take(rf" ?(?:([+-])|x ?({_N}))"):
            if found[1]:
                formula, is_sum = Operation(found[1], formula, self._product(self._factor(depth), depth)), True
            elif is_sum and len(rolls_in(formula)) > 1:
                raise Refusal("free-dice.unclear-multiplier", text=self.text)
            else:
                times = limits.number(int(found[2]), say("free-dice.multiplier"))
                formula, is_sum = self._product(self._annotated(_multiplied(formula, times)), depth), False
        return formula

    def _product(self, formula: Formula, depth: int) -> Formula:
        while found := self._take(r" ?(\*|//?)"):
            formula = Operation(found[1], formula, right := self._factor(depth))
            least, most = bounds(right, exploding=True)
            if found[1] != "*" and least <= 0 <= most:
                raise Refusal("free-dice.by-zero", text=self.text)
        return formula

    def _factor(self, depth: int) -> Formula:
        if sign := self._take(r" ?([+-])"):
            factor = self._factor(depth)
            return factor if sign[1] == "+" else Operation("-", Fraction(0), factor)
        if dice := self._take(_DICE):
            return self._annotated(self._term(*dice_from(dice[1], dice[2])))
        if number := self._take(rf" ?({_N})(?:\.[0-9]{{1,6}})?"):
            limits.number(int(number[1]), say("free-dice.number"))
            return self._annotated(Fraction(number[0]))
        if self._take(r" ?\("):
            inside = self.sum(depth + 1)
            if self._take(r" ?\)"):
                return self._annotated(inside)
        raise Refusal("free-dice.not-dice", say("free-dice.examples"), text=self.text)

    def _annotated(self, formula: Formula) -> Formula:
        while aside := self._take(_ASIDE):
            self.asides.append(aside[1].strip())
        return formula

    def _term(self, count: int, sides: str) -> Term:
        again: dict[bool, Again] = {}  # one reroll and one explosion at most, in the order written
        while sides != "F":
            if False not in again and (found := self._take(_REROLL)):
                again[False] = self._again("o" if found[1] else "r", found[2], found[3], int(sides))
            elif True not in again and (found := self._take(_EXPLODE)):
                again[True] = self._again("e", found[1], found[2] or sides, int(sides))
            else:
                break
        return Term(count, sides, tuple(again.values()), self._selection(count))

    def _again(self, how: str, comparison: str | None, number: str, sides: int) -> Again:
        face = int(number)
        ranges = {"<": (1, face - 1), "<=": (1, face), ">": (face + 1, sides), ">=": (face, sides)}
        low, high = ranges.get(comparison or "", (face, face))
        low, high = max(1, low), min(sides, high)
        if low > high:
            raise Refusal("free-dice.no-such-face", sides=sides, faces=(comparison or "") + number)
        if how != "o" and (low, high) == (1, sides):
            raise Refusal("free-dice.endless", text=self.text)
        return Again(how, low, high)

    def _selection(self, count: int) -> Selection | None:
        if found := self._take(_SELECT_IN_WORDS):
            keeps, highest, number = bool(found[1]), bool(found[2]), found[3]
        elif found := self._take(_SELECT):
            keeps, highest, number = bool(found[1]), found[2] != "l" if found[1] else found[3] == "h", found[4]
        else:
            return None
        what = say("free-dice.kept") if keeps else say("free-dice.dropped")
        return Selection(keeps, highest, limits.number(int(number or 1), what, 1, count))

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self.text, self.place):
            self.place = found.end()
        return found


def _multiplied(formula: Formula, times: int) -> Formula:
    """By a game's own rules, if these are the dice that it multiplies."""
    if (line := as_line(formula)) and line[0] == 1 and isinstance(term := rolls_in(formula)[0], Term):
        bonus = limits.number(line[1], say("free-dice.bonus"), -limits.NUMBER)
        free = FreeDice(term.count, term.sides, 0, bonus, times)
        if free.game and not term.again and not term.selection:
            return free
    return Operation("*", formula, Fraction(times))


def _dice_thrown(roll: Term | FreeDice) -> int:
    """On average, with those that are thrown again."""
    thrown = Fraction(roll.count)
    for how, low, high in roll.again if isinstance(roll, Term) else ():
        share = Fraction(high - low + 1, int(roll.sides))
        thrown *= 1 + share if how == "o" else 1 / (1 - share)
    return round(thrown)
