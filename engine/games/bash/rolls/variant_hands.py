"""One roll of cards, a dice pool or Fudge dice after it is thrown: adding spends to it, and logging it."""

from __future__ import annotations

from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING

from longbox.engine.core.dice import CARDS
from longbox.engine.games.bash import part_rules
from longbox.engine.games.bash.rolls.standard_dice import Thrown
from longbox.engine.games.bash.traits.answers import Result
from longbox.engine.toolkit import Part, Wording, say
from longbox.events.vocabulary import DiceSource, Rolled

if TYPE_CHECKING:
    from longbox.engine.games.bash.rolls.variant_dice import Mechanic

AMOUNTS = ("damage", "soak", "heal")  # rolls that come to a number of Hits
ACE, JOKER = CARDS["A"], CARDS["Joker"]


class Counted(Result, frozen=True):
    """Its `result` is on the book's scale, and its one face is what each point of the multiplier came to."""

    shown: int = 0
    runner_up: int | None = None  # the card that breaks a tie


class Hand(Thrown, kw_only=True):
    """A roll of other dice."""

    mechanic: Mechanic
    multiplier: int
    bonus: int  # its dice and result bonuses, as what they would add to a roll of 2d6
    spent: int = 0  # what spends have added, in the mechanic's own units
    assured: int | None = None  # the result of a sure success
    drawn: tuple[int, ...] = ()  # further cards
    showing: tuple[int, ...] = ()  # the faces, once some have been thrown again
    guessed: Wording = ""  # a spend whose effect the book does not give

    def worth(self, faces: tuple[int, ...]) -> tuple[int, ...]:
        return self.mechanic.score(faces, self.label), self.mechanic.runner_up(faces) or 0

    def add(self, part: Part) -> None:
        """A bonus on the book's scale."""
        self.parts = [*self.parts, part]
        self.bonus += part.result

    def gain(self, rule: str, amount: int) -> None:
        self.parts = [*self.parts, part_rules.part(rule, result=amount)]
        self.spent += amount

    def assure(self, rule: str, result: int) -> None:
        self.parts = [*self.parts, part_rules.part(rule, result=result - self.outcome().shown)]
        self.assured = result

    def event(self, outcome: Result, source: DiceSource, slot: int, kept: bool = True) -> Rolled:
        figures = (self.mechanic.shown(outcome), max(0, self.multiplier), 0, self._modifier(), tuple(self.parts))
        details = (source, self.dice.text, slot, self.of, kept, self._reading())
        return Rolled(self.who.id, self.label, self.faces, *figures, *details)

    def outcome(self) -> Counted:
        mechanic, faces, terms = self.mechanic, self.faces + self.drawn, self.terms
        score = mechanic.score(faces, self.label)
        if self._halved():
            score //= 2
        if self.label in AMOUNTS:
            shown = result = max(0, score + self._modifier()) * mechanic.hits_a_point
        else:
            shown = mechanic.modified(score, self._modifier()) if self.assured is None else self.assured
            result = mechanic.on_book_scale(shown)
        face = round((result - terms.bonus) / max(1, terms.multiplier)) - terms.dice
        return Counted(result, (max(1, face),), sure=self.sure, shown=shown, runner_up=mechanic.runner_up(faces))

    def _halved(self) -> bool:
        return self.multiplier <= 0 and not self.mechanic.adds_multiplier and JOKER not in self.faces

    def _converted(self) -> int:
        """The bonus in the mechanic's own units."""
        if self.label in AMOUNTS:
            return nearest_whole(Fraction(self.bonus, self.mechanic.hits_a_point))
        return self.mechanic.steps(self.bonus)

    def _modifier(self) -> int:
        return self._converted() + self.spent + self.multiplier * self.mechanic.adds_multiplier

    def _reading(self) -> Wording:
        """What the result means, with any house ruling that went into it."""
        mechanic, guesses = self.mechanic, [self.guessed] if self.guessed else []
        scale = mechanic.hits_a_point if self.label in AMOUNTS and mechanic.hits_a_point > 1 else 0
        if self._halved():
            guesses.append(say("bash.variant-dice.halved"))
        if self.bonus and (self.terms.dice or self._converted() != self.bonus):
            guesses.append(say("bash.variant-dice.bonuses", bonus=self._converted()))
        if scale and not mechanic.prints_hits:
            guesses.append(say("bash.variant-dice.hits-each", hits=scale))
        name = mechanic.name if self.label in AMOUNTS else mechanic.reads(self.outcome().shown)
        printed = scale if mechanic.prints_hits else 0
        return say("bash.variant-dice.reading", name=name, hits=printed, drawn=len(self.drawn), guesses=tuple(guesses))


def nearest_whole(amount: Fraction) -> int:
    """A half goes away from zero."""
    whole = floor(abs(amount) + Fraction(1, 2))
    return whole if amount > 0 else -whole
