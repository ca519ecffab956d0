"""Reading the figures in a rule's entry."""

from collections.abc import Sequence
from typing import Any, TypeVar

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits.questions import Subject
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Play

T = TypeVar("T")


def values_of(trait: Trait, subject: Subject | Play) -> dict[str, Any]:
    """The figures in the trait's own entry."""
    return RULEBOOK.values(subject.state, trait.rule)


def value_of(trait: Trait, subject: Subject | Play, name: str) -> int:
    return RULEBOOK.values(subject.state, trait.rule)[name]


def at_level(row: Sequence[T], level: int) -> T:
    """From a row that starts at level 1. Its first and last entries serve for the levels beyond them."""
    return row[max(1, min(level, len(row))) - 1]
