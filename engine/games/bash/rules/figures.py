"""Reading the figures in a rule's entry."""

from collections.abc import Sequence
from typing import Any, TypeVar

from longbox.engine.core import tactics
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits.questions import Act, Subject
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


def telekinetic_strength(act: Act, level: int) -> int:
    """At the range that the tactics give."""
    step = RULEBOOK.values(act.state, "telekinesis")["step"]
    return max(0, level - max(0, tactics.number(act.tactics, "range") - 1) // step)
