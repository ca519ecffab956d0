"""The optional replacements for 2d6 (dice pools, successes, Fudge dice, cards): how each is thrown and scored.

Each has units of its own, which the log and the Narrator use. The rules go on working in the book's, and one table
of difficulties converts between the two.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor
from typing import ClassVar

from msgspec.structs import astuple

from longbox.engine.core import limits
from longbox.engine.core.dice import CARDS, pattern
from longbox.engine.games.bash import BEYOND, RULEBOOK, part_rules
from longbox.engine.games.bash.rolls.standard_dice import AVERAGE, SOAK_AVERAGE, Thrown
from longbox.engine.games.bash.rolls.variant_hands import ACE, AMOUNTS, JOKER, Counted, Hand, nearest_whole
from longbox.engine.games.bash.traits.answers import Result
from longbox.engine.toolkit import GameState, Part, Play, Refusal, Wording, say
from longbox.events.vocabulary import Rolled

A_DIFFICULTY = 10  # from one of the book's to the next


class Mechanic:
    """A pool of exploding dice that are added up. The others differ from it."""

    adds_multiplier = False  # else the multiplier is the number of dice
    prints_hits = True  # the book says how its results become Hits
    takes_points = True
    sure_points = True  # each one adds 1
    names: ClassVar[dict[str, int]] = {}  # of difficulties

    def __init__(self, state: GameState, rule: str) -> None:
        self.values = RULEBOOK.values(state, rule)
        self.name = RULEBOOK[rule].name
        self._sides = min(max(2, self.values.get("sides", 6)), limits.SIDES)
        self.hits_a_point: int = max(1, self.values.get("hits_a_point", 1))
        self.marks: list[int] = list(
            accumulate((0, *self.values["difficulties"]), lambda low, high: max(low + 1, high))
        )
        self._book = [A_DIFFICULTY * place for place in range(len(self.marks))]

    def dice(self, count: int) -> str:
        return f"{count}d{self._sides}*"

    def score(self, faces: tuple[int, ...], label: str) -> int:
        return sum(faces)

    def modified(self, score: int, modifier: int) -> int:
        return max(0, score + modifier)

    def reads(self, result: int) -> Wording:
        return self.name

    def card(self, result: int) -> str:
        """What it is called, if not by its number."""
        return ""

    def runner_up(self, faces: tuple[int, ...]) -> int | None:
        return None

    def add_die(self, play: Play, hand: Hand, rule: str, slot: int) -> None:
        hand.gain(rule, play.roll(hand.who, "hero", self.dice(1), slot=slot, of=hand.label, joins="bought").result)
        hand.guessed = say("bash.variant-dice.one-more", die=part_rules.label(rule))

    def add_points(self, play: Play, hand: Hand, part: Part, slot: int) -> None:
        hand.gain(part.rule, part.result)

    def static(self, label: str, figure: int) -> Counted:
        if label in AMOUNTS:
            return Counted(figure, shown=figure)
        return Counted(self.on_book_scale(self.needed(figure)), shown=self.needed(figure))

    def could_show(self, faces: int) -> list[str]:
        return [self.dice(count) for count in range(faces, 0, -1)]

    def throwing(self, thrown: Thrown) -> Hand:
        multiplier = sum(part.multiplier for part in thrown.parts)
        bonus = sum(part.dice for part in thrown.parts) * max(1, multiplier) + thrown.terms.bonus
        thrown.dice = pattern(self.dice(min(max(1, multiplier), limits.DICE)))
        return Hand(*astuple(thrown), mechanic=self, multiplier=multiplier, bonus=bonus)

    def on_book_scale(self, shown: int) -> int:
        return floor(_between(shown, self.marks, self._book))

    def needed(self, difficulty: int) -> int:
        """The least result that meets one of the book's difficulties."""
        return ceil(_between(difficulty, self._book, self.marks))

    def steps(self, amount: int) -> int:
        """What a bonus or a margin on the book's scale comes to."""
        return nearest_whole(Fraction(amount * (self.marks[-1] - self.marks[1]), self._book[-1] - self._book[1]))

    def shown(self, result: Result) -> int:
        if isinstance(result, Counted):
            return result.shown
        return BEYOND if result.result == BEYOND else self.needed(result.result)

    def against(self, result: Result, tiers: Sequence[int]) -> tuple[int, Sequence[int]]:
        """A result and difficulties that were given in these dice's units, ready to compare."""
        return self.shown(result), tiers

    def rolled(self, mine: Result, theirs: Result) -> bool:
        """Not so for two totals, such as the progress in a chase."""
        return BEYOND not in (mine.result, theirs.result) and Counted in (type(mine), type(theirs))

    def contest(self, mine: Result, theirs: Result, margin: int, *, favoured: bool) -> tuple[Result, Result, int]:
        """Both results in these dice's units, and the least that wins."""
        own, other = (Result(self.shown(each), hopeless=each.hopeless) for each in (mine, theirs))
        if theirs.hopeless and not margin:
            return own, other, own.result
        seconds = [
            each.runner_up for each in (mine, theirs) if isinstance(each, Counted) and each.runner_up is not None
        ]
        if len(set(seconds)) == 2:
            favoured = seconds[0] > seconds[1]
        return own, other, self._ahead(other.result, margin) if margin else other.result + (not favoured)

    def check_points(self) -> None:
        if not self.takes_points:
            raise Refusal("bash.variant-dice.no-points", mechanic=self.name)

    def _ahead(self, result: int, margin: int) -> int:
        return result + max(1, self.steps(margin))


class Successes(Mechanic):
    prints_hits = takes_points = False

    def dice(self, count: int) -> str:
        return f"{count}d6"

    def score(self, faces: tuple[int, ...], label: str) -> int:
        return sum((face >= 4) + (face == 6) for face in faces)

    def add_die(self, play: Play, hand: Hand, rule: str, slot: int) -> None:
        die = play.roll(hand.who, "hero", "1d6", slot=slot, of=hand.label, joins="bought")
        hand.gain(rule, self.values["hero_die_times"] * self.score(die.faces, hand.label))


class Fudge(Mechanic):
    adds_multiplier, sure_points = True, False

    def dice(self, count: int) -> str:
        return "4dF"

    def could_show(self, faces: int) -> list[str]:
        return [f"{faces}dF"]

    def modified(self, score: int, modifier: int) -> int:
        return score + modifier

    def add_die(self, play: Play, hand: Hand, rule: str, slot: int) -> None:
        hand.gain(rule, self.values["hero_die"])

    def add_points(self, play: Play, hand: Hand, part: Part, slot: int) -> None:
        """Each point throws the worst die again. Against them, it is the best, and the worse face is kept."""
        count = limits.number(abs(part.result), say("bash.variant-dice.dice-again"), 1, limits.DICE)
        sign, before = part.result // count, hand.showing or hand.faces
        faces = [sign * face for face in before]
        for face in play.roll(hand.who, "hero", f"{count}dF", slot=slot, of=hand.label, joins="bought").faces:
            faces[faces.index(min(faces))] = max(min(faces), sign * face)
        hand.showing = tuple(sign * face for face in faces)
        hand.gain(part.rule, sum(hand.showing) - sum(before))
        hand.guessed = say("bash.variant-dice.setback-again") if sign < 0 else hand.guessed

    def static(self, label: str, figure: int) -> Counted:
        if label in AMOUNTS:
            hits = nearest_whole(Fraction(figure, SOAK_AVERAGE)) * self.hits_a_point
            return Counted(hits, shown=hits)
        shown = nearest_whole(Fraction(figure, AVERAGE))
        return Counted(self.on_book_scale(shown), shown=shown)


class Cards(Mechanic):
    takes_points = False
    names: ClassVar = {"jack": CARDS["J"], "queen": CARDS["Q"], "king": CARDS["K"], "ace": ACE}

    def dice(self, count: int) -> str:
        return f"{count}dC"

    def score(self, faces: tuple[int, ...], label: str) -> int:
        if label not in AMOUNTS:
            return max(faces)
        counts = {ACE: self.values["ace"], JOKER: self.values["joker"]}
        return sum(counts.get(face, min(face, 10)) for face in faces)

    def modified(self, score: int, modifier: int) -> int:
        return JOKER if score == JOKER else min(ACE, max(0, score + modifier))

    def reads(self, result: int) -> Wording:
        return self.card(result) or say("bash.variant-dice.high-card")

    def card(self, result: int) -> str:
        return next((name.title() for name, face in (self.names | {"joker": JOKER}).items() if face == result), "")

    def runner_up(self, faces: tuple[int, ...]) -> int:
        return sorted((0, *faces))[-2]

    def add_die(self, play: Play, hand: Hand, rule: str, slot: int) -> None:
        dice = self.dice(max(1, min(self.values["hero_die_cards"], limits.DICE)))
        faces, how = play.dice.throw(hand.who.id, "hero", slot, pattern(dice))
        score = self.score(faces, hand.label)
        play.emit(
            Rolled(hand.who.id, "hero", faces, score, source=how, dice=dice, slot=slot, of=hand.label, joins="bought")
        )
        hand.drawn += faces
        hand.gain(rule, 0)

    def against(self, result: Result, tiers: Sequence[int]) -> tuple[int, Sequence[int]]:
        return self.shown(result), [min(JOKER, tier) for tier in tiers]

    def needed(self, difficulty: int) -> int:
        return min(JOKER, super().needed(difficulty))

    def static(self, label: str, figure: int) -> Counted:
        return super().static(label, figure if label in AMOUNTS else min(figure, self._book[-1]))

    def _ahead(self, result: int, margin: int) -> int:
        return min(super()._ahead(result, margin), max(JOKER, result + 1))


def mechanic_for(state: GameState, rule: str) -> Mechanic:
    kinds = {"successes": Successes, "fudge": Fudge, "cards": Cards}
    named = [kinds[quality] for quality in RULEBOOK[rule].qualities if quality in kinds]
    return (named[0] if named else Mechanic)(state, rule)


def _between(figure: int, known: Sequence[int], wanted: Sequence[int]) -> Fraction:
    """On the straight line through the two nearest of `known`."""
    high = min(max(1, bisect_left(known, figure)), len(known) - 1)
    slope = Fraction(wanted[high] - wanted[high - 1], known[high] - known[high - 1])
    return wanted[high] + (figure - known[high]) * slope
