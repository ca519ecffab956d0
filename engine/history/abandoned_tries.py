"""Counting the rolls of a rolled-back script or transaction, for the `Abandoned` event that records it."""

from contextlib import suppress

from longbox.engine.core.journal import Journal
from longbox.engine.history.versions import unlogged_roll
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Abandoned, Rolled
from longbox.projections.cast import Cast
from longbox.projections.timeline.actions import action_of, marks_of


def abandoned_since(journal: Journal, start: int) -> Abandoned | None:
    """None if the rows after `start` threw no new dice, or can no longer be read."""
    with suppress(Refusal):
        log, public, secret = journal.log, 0, 0
        cast = Cast(log, journal.state())
        for action in map(action_of, log.rows(start + 1, log.last_seq(), holding=marks_of([Rolled, Abandoned]))):
            if isinstance(inner := action.events[0], Abandoned):  # its record is about to be rolled back too
                public, secret = public + inner.actions, secret + inner.secret
            elif unlogged_roll(journal, action.origin, action.events, start):
                rollers = (event.who for event in action.events if isinstance(event, Rolled))
                in_the_open = not action.secret and not all(map(cast.is_secret, rollers))
                public, secret = public + in_the_open, secret + (not in_the_open)
        if public or secret:
            return Abandoned(public, secret)
    return None
