"""Blast, Strike, Invulnerability and Force Field, and the entries for powers that have no code of their own."""

from longbox.engine.core import tactics
from longbox.engine.games.blues.gather import close_rating
from longbox.engine.games.blues.hooks import MEANS, PROTECTION, Means, Subject, Using, means_from, procedure_for
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.shapes import SWITCHED_OFF
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Effect, Part, Play, Refusal


@MEANS("blast")
def _blast(trait: Trait, subject: Subject) -> Means:
    return means_from(trait, "accuracy", trait.level, ranged=True)


@MEANS("strike")
def _strike(trait: Trait, subject: Subject) -> Means:
    return means_from(trait, "prowess", close_rating(subject.state, subject.who, trait.level), ranged=False)


@PROTECTION("invulnerability", "force-field")
def _protect(trait: Trait, subject: Subject) -> Part:
    return Part(trait.name, result=trait.level)


@procedure_for("invulnerability", "force-field")
def _switch_protection(play: Play, using: Using) -> None:
    who, name = using.who, using.power.name
    tactics.allow(using.tactics, [])
    if using.targets:
        raise Refusal("blues.powers.owner-only", name=name)
    off = Effect(SWITCHED_OFF, name, quiet=True)
    if using.off == (off.key in who.effects):
        raise Refusal("shapes.already-switched", name=name, off=using.off)
    play.tell(who, "blues.powers.switched", name=name, off=using.off)
    effects.toggle(play, who, off)
