"""What `time` does: rounds go by, Endurance heals and birthdays come."""

from datetime import datetime

from longbox.engine.core.calendar import MINUTE
from longbox.engine.games.blues import RULEBOOK
from longbox.engine.games.blues.gather import is_barrier, rounds_pass, run_due
from longbox.engine.games.blues.harm import reckon
from longbox.engine.mechanics import healing
from longbox.engine.mechanics.ages import keep_birthdays
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.toolkit import Character, Play


def time_passes(play: Play, who: Character, start: datetime, end: datetime) -> None:
    state, minutes = play.state, (end - start) // MINUTE
    run_due(play, who, "upkeep")
    if not state.fight:
        rounds_pass(play, who, minutes * RULEBOOK.values(state, "rounds")["a_minute"])
    if is_barrier(who) or DEAD in who.effects:
        return
    if who.hits < who.sheet.hits and not is_fighting(state, who):
        healing.rest(play, who, minutes, RULEBOOK.values(state, "endurance-recovery"))
        reckon(play, who)
    keep_birthdays(play, who, start, end)
