"""A line of typed faces: where each roll ends, and which dice the doubles brought."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from longbox.engine.core.dice import CARDS, Pattern

Faces = tuple[str, ...]  # as they were typed

_MOST_FACES = 200  # in one roll, where more rolls follow on the line
_FACE = re.compile(r"-?[0-9]{1,5}")
_SIGNS = {"+": "1", "-": "-1"} | {card.lower(): str(face) for card, face in CARDS.items()}


def is_dice(text: str) -> bool:
    words = _words(text.replace("/", " "))
    return bool(words) and all(_FACE.fullmatch(word) for word in words)


def is_a_command(answer: str) -> bool:
    words = _words(answer)
    return bool(words) and not re.match(r"[\d+/-]", words[0])


def runs_in(line: str) -> list[Faces]:
    """The stretches between its slashes."""
    return [run for part in line.split("/") if (run := tuple(part.replace(",", " ").split()))]


def numbers(dice: Pattern, typed: Faces) -> tuple[int, ...]:
    return tuple(map(int, _faces_in(dice, typed)))


def is_short(dice: Pattern, typed: Faces) -> bool:
    try:
        dice.take(iter(numbers(dice, typed)).__next__)
    except (StopIteration, RuntimeError):
        return True
    return False


def is_whole(dice: Pattern, typed: Faces) -> bool:
    return not fault_in(dice, typed) and not is_short(dice, typed)


def fault_in(dice: Pattern, typed: Faces) -> str:
    """Why these cannot be one roll, or the start of one."""
    if not typed or not all(_FACE.fullmatch(word) for word in _faces_in(dice, typed)):
        return "Type each die's face, with spaces between, or press Ctrl-C."
    faces = numbers(dice, typed)
    if not all(dice.lowest <= face <= dice.highest for face in faces):
        return f"These dice show {dice.lowest} to {dice.highest}. Type each face, not the total."
    used = faces if is_short(dice, typed) else dice.take(iter(faces).__next__)
    return f"That is too many: this roll stops after {' '.join(map(str, used))}." if used != faces else ""


def first_roll(dice: Pattern, run: Faces) -> Faces:
    """All of the run, if no roll ends within it."""
    starts = (run[:size] for size in range(1, min(len(run), _MOST_FACES)))
    return next((start for start in starts if is_whole(dice, start)), run)


def as_rolled(dice: Pattern, run: Faces) -> Iterator[Faces]:
    """Each roll is finished before the next begins."""
    while run:
        yield (roll := first_roll(dice, run))
        run = run[len(roll) :]


def readings(dice: Pattern, run: Faces, most: int) -> list[list[Faces]]:
    """The ways to share a run among at most `most` rolls, with the order of rolling first if it is one of them.

    A player may throw several pairs at once. The dice for any doubles then come last, or are still to be thrown.
    """
    in_order = list(as_rolled(dice, run))
    if dice.count != 2 or not dice.explodes_on or any(fault_in(dice, roll) for roll in in_order):
        return [in_order]
    counts = (count for count in range(min(most, len(run) // 2), 1, -1) if count == most or count % 2 == 0)
    others = (_pairs_first(dice, run, count) for count in counts)
    other = next((each for each in others if each and each != in_order), None)
    if len(in_order[-1]) == 1 and len(run) % 2 == 0:  # nobody stops at half a pair
        return [other or _pairs(run)]
    return [in_order, other] if other else [in_order]


def spelt(rolls: Sequence[Faces]) -> str:
    return " / ".join(" ".join(roll) for roll in rolls)


def run_together(rolls: Sequence[Faces]) -> str:
    return " ".join(chain(*rolls))


def _pairs(run: Faces) -> list[Faces]:
    return [run[at : at + 2] for at in range(0, len(run), 2)]


def _pairs_first(dice: Pattern, run: Faces, count: int) -> list[Faces]:
    """Nothing, if the dice after the pairs are not just what their doubles call for."""
    pairs, extra = _pairs(run[: 2 * count]), run[2 * count :]
    if not extra:
        return pairs
    rolls: list[Faces] = []
    for pair in pairs:
        rolls.append(roll := first_roll(dice, pair + extra))
        extra = extra[len(roll) - 2 :]
    return rolls if not extra and all(is_whole(dice, roll) for roll in rolls) else []


def _words(answer: str) -> list[str]:
    """Fudge dice and court cards become their numbers."""
    return [_SIGNS.get(word, word) for word in answer.lower().replace(",", " ").split()]


def _faces_in(dice: Pattern, typed: Faces) -> list[str]:
    """The top face of a ten-sided or percentile die is printed as 0 or 00."""
    top = str(dice.highest)
    return [top if dice.highest in (10, 100) and word == top[1:] else word for word in _words(" ".join(typed))]
