"""Reading the options in a trait's or limitation's detail, such as the "daily" of Charges (daily).

A rulebook entry lists each of its choices with the words that make it: `choices = { day = "days?|daily" }`. Only whole
words count, so "Charges (darts)" makes none. A sheet stores the words, and this is the one place that resolves them.
"""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Feature


class Choice(StrEnum):
    ALWAYS = "always"
    DAMAGE = "damage"
    DAY = "day"
    INCONVENIENT = "inconvenient"
    MUTANT = "mutant"
    NON_SENTIENT = "non-sentient"
    OLD = "old"
    PAGE = "page"
    PET = "pet"
    POWERS = "powers"
    UNLIVING = "unliving"


def chosen(feature: Feature | Trait) -> frozenset[Choice]:
    """The choices that its detail makes. A home-made feature has none."""
    return _resolved(feature.rule, feature.detail) if feature.rule and feature.detail else frozenset()


def _has_word(text: str, pattern: str) -> bool:
    """Whether the pattern matches whole words of the text, in any case. A digit ends a word, as in "3day"."""
    return bool(re.search(rf"(?<![^\W\d_])(?:{pattern})(?![^\W\d_])", text, re.IGNORECASE))


def has_any(texts: Iterable[str], words: Sequence[str]) -> bool:
    """Whether any of the texts has one of these whole words."""
    return any(_has_word(text, re.escape(word)) for text in texts for word in words)


@lru_cache(maxsize=1024)
def _resolved(rule: str, detail: str) -> frozenset[Choice]:
    return frozenset(Choice(name) for name, words in RULEBOOK[rule].choices.items() if _has_word(detail, words))
