"""The notices that one side of a fight is beaten, or that foes are still on stage after it."""

from collections.abc import Iterator, Sequence

from longbox.engine.mechanics import fights
from longbox.engine.mechanics.effects import UNCONSCIOUS, standing
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.narration.grouping import with_ranges
from longbox.events.message import Message, say
from longbox.events.vocabulary import EffectBegan, Event, FightEnded
from longbox.projections.state import GameState


def fight_notices(state: GameState, events: Sequence[Event]) -> Iterator[Message]:
    fallen = {event.who for event in events if isinstance(event, EffectBegan) and event.effect.name == UNCONSCIOUS}
    if state.fight and not fallen.isdisjoint(state.fight.priority):
        for heroes in (False, True):
            side = [who for who in fights.fighters(state) if with_the_heroes(who) == heroes]
            if any(who.id in fallen for who in side) and not any(map(standing, side)):
                yield say("notices.side-beaten", heroes=heroes)
    ended = not state.fight and any(isinstance(event, FightEnded) for event in events)
    if ended and (foes := [who.name for who in fights.ready(state) if not with_the_heroes(who)]):
        yield say("notices.still-on-stage", who=tuple(with_ranges(foes)))
