"""Producing die and card faces, from entered real dice or a keyed hash, with the patterns that explode or reroll.

`verify` can recompute the keyed hash.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import lru_cache
from hashlib import blake2b, sha256
from struct import Struct as Layout
from typing import NamedTuple

from msgspec import Struct

from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Record
from longbox.events.vocabulary import DiceSource

_WORDS = Layout("<8H").unpack  # of one hash
_PATTERN = re.compile(r"(\d{1,4})d(\d{1,5}|F|C)([!*]?)(?:=([\d,]+))?((?:\*[roe]\d{1,5}-\d{1,5})*)")
CARDS = {"J": 11, "Q": 12, "K": 13, "A": 14, "Joker": 15}  # the faces that are not a card's own number
_DECK = (*range(2, 15), *range(2, 15), 15)  # half of one, so a Joker is half as likely as a rank


class Again(NamedTuple):
    """The faces that bring another die: to replace them until it differs ("r") or once ("o"), or to add ("e")."""

    how: str
    low: int
    high: int


def _several(draw: Callable[[], int], count: int) -> list[int]:
    return [draw() for _ in range(count)]


class Pattern(Struct, frozen=True, cache_hash=True):
    """How many dice are thrown and when another follows.

    `2d6!` adds dice while they match a pair, `1d6!` while they show the top face, and `1d6!=3,4` while they
    match a first die that shows 3 or 4. In the pool `4d12*` every top face adds a die. `4dC` is four cards, each
    drawn as if from a fresh deck. `4d6*r1-2*e6-6` throws each 1 or 2 again, and then each 6 adds a die.
    """

    text: str
    count: int
    sides: int
    lowest: int
    explodes_on: frozenset[int]
    pool: bool = False
    deck: tuple[int, ...] = ()  # for cards, faces that are equally likely
    again: tuple[Again, ...] = ()

    @property
    def highest(self) -> int:
        return self.lowest + self.sides - 1

    def standing(self, faces: tuple[int, ...]) -> list[int]:
        """The faces of a throw, less those that were thrown again."""
        return self._throw_again(iter(faces).__next__)[1] if self.again else list(faces)

    def _throw_again(self, draw: Callable[[], int]) -> tuple[list[int], list[int]]:
        """Every face in the order drawn, and those that stand."""
        drawn = _several(draw, self.count)
        standing = list(drawn)
        for how, low, high in self.again:
            waiting, standing = standing, list[int]()
            repeatable = len(waiting) if how == "o" else None
            for place, face in enumerate(waiting):  # it grows as it is read
                matches = low <= face <= high and (repeatable is None or place < repeatable)
                if matches:
                    drawn.append(draw())
                    waiting.append(drawn[-1])
                if how == "e" or not matches:
                    standing.append(face)
        return drawn, standing

    def take(self, draw: Callable[[], int]) -> tuple[int, ...]:
        if self.again:
            return tuple(self._throw_again(draw)[0])
        faces = (draw(), draw()) if self.count == 2 else tuple(_several(draw, self.count))
        if self.pool:
            while len(faces) < self.count + faces.count(self.sides):
                faces += (draw(),)
        elif faces[0] in self.explodes_on:
            while faces[-1] == faces[0]:
                faces += (draw(),)
        return faces

    def check(self, label: str, faces: tuple[int, ...]) -> None:
        """Refuse faces that these dice cannot show."""
        typed, highest = f"{label}={','.join(map(str, faces))}", self.highest
        if not all(self.lowest <= face <= highest for face in faces):
            raise WrongFaces("dice.impossible", typed=typed, lowest=self.lowest, highest=highest)
        try:
            used = self.take(iter(faces).__next__)
        except StopIteration:
            exploding = say("dice.each-top-face", highest=highest) if self.pool else say("dice.explodes")
            exploding = say("dice.again") if self.again else exploding
            why = say("dice.size", dice=re.split("[!*]", self.text)[0]) if len(faces) < self.count else exploding
            raise WrongFaces("dice.too-few", typed=typed, why=why) from None
        if len(used) < len(faces):
            raise WrongFaces("dice.too-many", typed=typed, extra=len(faces) - len(used), used=len(used))


@lru_cache(maxsize=256)
def pattern(text: str) -> Pattern:
    found = _PATTERN.fullmatch(text)
    if not found or not int(found[1]) or not (found[2] in "FC" or 1 < int(found[2]) < 65536):
        raise Refusal("dice.unknown-kind", text=text)
    count, (sides, lowest) = int(found[1]), {"F": (3, -1), "C": (14, 2)}.get(found[2]) or (int(found[2]), 1)
    if found[5]:
        steps = re.findall(r"(\w)(\d+)-(\d+)", found[5])
        again = tuple(Again(how, int(low), int(high)) for how, low, high in steps)
        if any(how != "o" and low <= lowest and high >= lowest + sides - 1 for how, low, high in again):
            raise Refusal("dice.unknown-kind", text=text)  # it would never end
        return Pattern(text, count, sides, lowest, frozenset(), again=again)
    if found[3] == "*" or found[2] == "C":
        return Pattern(text, count, sides, lowest, frozenset(), found[3] == "*", _DECK if found[2] == "C" else ())
    matches = map(int, re.findall(r"\d+", found[4])) if found[4] else range(1, sides + 1) if count > 1 else [sides]
    return Pattern(text, count, sides, lowest, frozenset(matches if found[3] else ()))


class Entered(Record, frozen=True):
    """The faces of one real roll."""

    label: str
    faces: tuple[int, ...]
    who: str = ""
    slot: int | None = None  # for one of several blows, so that it stays with that blow if an earlier one is turned


class Nonce(Record, frozen=True):
    """Random text from a phone. It is mixed into every roll of the action but those that were `already` thrown."""

    text: str
    already: tuple[str, ...] = ()  # each as `roll_key` gives it


def roll_key(who: str, label: str, slot: int, nth: int) -> str:
    """`nth` counts such rolls in the action, from 1."""
    return f"{who}|{label}|{slot}|{nth}"


class WrongFaces(Refusal):
    """What was entered for a roll is not a throw of its dice."""


class NeedsDice(Exception):
    """A player who throws their own dice has not yet entered this roll. Nothing was written."""

    def __init__(self, who: str, label: str, dice: Pattern) -> None:
        super().__init__(who, label, dice)
        self.who, self.label, self.dice = who, label, dice


@lru_cache(maxsize=8)
def _keyed(seed: bytes) -> blake2b:
    """To be copied, which is quicker than starting a hash."""
    return blake2b(key=seed, digest_size=16)


class Dice:
    """The dice of one action. Deciding the same action again meets the same faces."""

    # Of the throw that is being made. A generator or a closure would cost more to set up than most throws take.
    _keyed: blake2b
    _roll: str  # the text that is hashed, but for the number of the block
    _block: int
    _words: Iterable[int]  # those left of the latest hash
    _sides: int
    _lowest: int

    def __init__(
        self,
        seed: bytes,
        origin: int,
        entered: Sequence[Entered] = (),
        own: Sequence[str] = (),
        nonces: Sequence[Nonce] = (),
    ) -> None:
        self._seed = seed
        self._nonces = nonces
        self._origin = str(origin)
        self._thrown: dict[tuple[str, str, int], int] = {}
        self.unused = [*entered]
        self.own = own

    def fork(self) -> "Dice":
        """Dice that will fall as these will from here on."""
        other = copy(self)
        other._thrown, other.unused = self._thrown.copy(), self.unused.copy()
        return other

    def throw(self, who: str, label: str, slot: int, dice: Pattern) -> tuple[tuple[int, ...], DiceSource]:
        roll = who, label, slot
        nth = self._thrown[roll] = self._thrown.get(roll, 0) + 1
        if self.unused and (real := self._entered(who, label, slot)):
            dice.check(label, real.faces)
            return real.faces, "entered"
        if who in self.own:
            raise NeedsDice(who, label, dice)
        self._keyed = _keyed(self._mixed(roll_key(who, label, slot, nth)) if self._nonces else self._seed)
        self._roll, self._block, self._words = f"{self._origin}|{who}|{label}|{slot}|{nth}", 0, ()
        self._sides, self._lowest = dice.sides, dice.lowest
        return dice.take(self._dealing(dice.deck) if dice.deck else self._draw), "generated"

    def _draw(self) -> int:
        while True:
            for word in self._words:
                if word < 65536 - 65536 % self._sides:  # words from there up would favour the low faces
                    return word % self._sides + self._lowest
            hashed = self._keyed.copy()
            hashed.update(f"{self._roll}|{self._block}".encode())
            self._block, self._words = self._block + 1, iter(_WORDS(hashed.digest()))

    def _dealing(self, deck: tuple[int, ...]) -> Callable[[], int]:
        self._sides, self._lowest = len(deck), 0
        return lambda: deck[self._draw()]

    def _mixed(self, roll: str) -> bytes:
        seed = self._seed
        for nonce in self._nonces:
            if roll not in nonce.already:
                seed = sha256(b"%b|nonce|%b" % (seed, nonce.text.encode())).digest()
        return seed

    def _entered(self, who: str, label: str, slot: int) -> Entered | None:
        for roller in (who, ""):
            for real in self.unused:
                if real.label == label and real.who == roller and real.slot in (None, slot):
                    self.unused.remove(real)
                    return real
        return None
