"""Staggered, unconscious and dead, and the penalty to attack while staggered."""

from longbox.engine.games.blues import RULEBOOK
from longbox.engine.games.blues.hooks import MODIFIER
from longbox.engine.rulebook.hooks import Subject, Trait
from longbox.engine.toolkit import Part, say


@MODIFIER("staggered", on="attack")
def _staggered_attack(trait: Trait, subject: Subject) -> Part:
    return Part(say("blues.conditions.staggered"), result=RULEBOOK.values(subject.state, "staggered")["attack"])
