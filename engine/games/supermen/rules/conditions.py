"""Conditions: unconscious, dead, asleep, astral, ghost, stunned and zero gravity."""

from longbox.engine.games.supermen.control import control
from longbox.engine.games.supermen.death import GHOST, HAUNT, is_physical
from longbox.engine.games.supermen.deeds import control_gates
from longbox.engine.games.supermen.faculties import KNOWLEDGE, NEW_USE, ZERO_GRAVITY, Faculty
from longbox.engine.games.supermen.hooks import BARRED, GATE, Acting, Gate
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Message, say


@BARRED(UNCONSCIOUS, "asleep", "stunned")
def _cannot_act(trait: Trait, acting: Acting) -> Message | None:
    stopped = acting.deliberate and DEAD not in acting.who.effects
    return say("supermen.conditions.out", condition=trait.rule) if stopped else None


@BARRED(DEAD)
def _dead_cannot_act(trait: Trait, acting: Acting) -> Message | None:
    """A ghost keeps its mind, and the powers that need no body."""
    who, faculty = acting.who, acting.faculty
    if HAUNT in who.effects:
        return say("supermen.conditions.haunt") if acting.deliberate else None
    if GHOST not in who.effects:
        return say("supermen.conditions.dead")
    bodily = [power.name for power in who.sheet.powers if is_physical(acting.state, who, power)]
    needs_a_body = faculty.name in bodily if faculty else acting.deliberate
    return say("supermen.conditions.ghost") if needs_a_body else None


@GATE("zero-gravity")
def _zero_gravity(trait: Trait, acting: Acting) -> Gate | None:
    percent = control(acting.state, acting.who, Faculty(NEW_USE, ZERO_GRAVITY))
    moving = acting.deliberate and not (acting.faculty and acting.faculty.kind == KNOWLEDGE)
    return next(iter(control_gates(acting.who, ZERO_GRAVITY, percent)), None) if moving else None
