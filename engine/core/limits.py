"""Limits on input: the largest numbers, dice, names, texts, files and maps, and the checks for them.

Each is far above real use, and docs/limits.md lists them.
"""

import unicodedata

from longbox.events.message import Wording, say
from longbox.events.refusal import Refusal

NUMBER = 100_000
COPIES = 1000
DICE = 1000
SIDES = 10_000
DICE_LENGTH = 200
MODIFIER = 999
RESULT = 10**12
NAME_LENGTH = 80
TEXT_LENGTH = 20_000
FILE_BYTES = 1_000_000
PASTE_LENGTH = 100_000
NESTING = 20
COORDINATE = 10_000  # squares from 0,0
WALLS = 50_000
WALL_SQUARES = 500_000  # the length of all walls, and the area of all roofs
SPOTS = 1000
VTT_BYTES = 100_000_000  # nearly all of it is the picture
_THE_NAME = say("limits.the-name")


def number(value: int, what: Wording, least: int = 0, most: int = NUMBER) -> int:
    if not least <= value <= most:
        raise Refusal("limits.out-of-range", what=what, least=least, most=most)
    return value


def text(value: str, what: Wording, most: int = TEXT_LENGTH) -> str:
    if len(value) > most:
        raise Refusal("limits.too-long", what=what, length=len(value), most=most)
    return value


def name(value: str, what: Wording = _THE_NAME) -> str:
    """A name fits on one line, with single spaces."""
    tidy = unicodedata.normalize("NFC", " ".join(text(value, what, NAME_LENGTH).split()))
    if not tidy:
        raise Refusal("limits.empty", what=what)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise Refusal("limits.control-character", what=what)
    return tidy
