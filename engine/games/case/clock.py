"""What `time` does: timers run as they do in a fight, Health heals and birthdays come."""

from datetime import datetime

from longbox.engine.core.calendar import MINUTE
from longbox.engine.games.case import credit, timers, wounds
from longbox.engine.games.case.gather import stat, traits_of
from longbox.engine.games.case.hooks import DUE, Subject
from longbox.engine.games.case.ranks import by_rank
from longbox.engine.mechanics import healing
from longbox.engine.mechanics.accrual import accrue
from longbox.engine.mechanics.ages import keep_birthdays
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Play, Refusal, say

MOST_STEPS = 2000  # a hazard that neither ends nor kills would otherwise be rolled for without end
RESTED = Tally("rest")  # turns towards the next point of Health


def time_passes(play: Play, who: Character, start: datetime, end: datetime) -> None:
    state, turns = play.state, (end - start) // MINUTE * timers.MINUTE
    if not state.fight:
        _run_timers(play, who, turns)
    elif not is_fighting(state, who):
        _rest(play, who, turns)
    keep_birthdays(play, who, start, end)


def _run_timers(play: Play, who: Character, turns: int) -> None:
    state = play.state
    for _ in range(MOST_STEPS):
        aftermath(play, who)
        running = timers.running(state, who)
        if not turns or DEAD in who.effects:
            timers.forget_all_but(play, who, running)
            break
        span = min([turns, *(timers.turns_until_due(state, who, timer) for timer in running)])
        _rest(play, who, span)
        timers.advance(play, who, running, span)
        turns -= span
    else:
        raise Refusal("case.clock.endless-hazard", who=who.name, most=MOST_STEPS)


def aftermath(play: Play, who: Character) -> None:
    """Run the steps that wait for the end of a scene or for time to pass."""
    play.follow(DUE.ask(traits_of(play.state, who), Subject(play.state, who), "aftermath"))


def _rest(play: Play, who: Character, turns: int) -> None:
    if not 0 < who.hits < who.sheet.hits or wounds.DYING in who.effects:
        return
    period = max(1, int(by_rank(play.state, "healing", stat(play.state, who, "endurance"))))
    if gained := accrue(play, who, RESTED, turns, period, who.sheet.hits - who.hits):
        healing.restore(play, who, gained, say("case.clock.rest"))
        credit(play, "healing")
