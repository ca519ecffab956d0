"""The saves that insanities call for each night, each morning and before a routine, as the clock passes days."""

from datetime import date, datetime, timedelta

from msgspec.structs import replace

from longbox.engine.core.calendar import midnight
from longbox.engine.core.quiet_play import Hushed
from longbox.engine.games.supermen import learning
from longbox.engine.games.supermen.hooks import BARRED, GATE, TRIGGER, Acting, troubles_of
from longbox.engine.games.supermen.sanity import insanity, triggers
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, GameState, Play, say

MOST_NIGHTS = 1000  # the longest that terror lasts; before that, only days with a routine are rolled


def has_daily_saves(state: GameState, who: Character) -> bool:
    traits = troubles_of(state, who)
    if any(TRIGGER.ask(traits, who, situation) for situation in ("night", "morning")):
        return True
    sessions = [Acting(state, who, faculty, work=True) for _, faculty in learning.sessions(state, who)]
    return any(GATE.ask(traits, each) or BARRED.ask(traits, each) for each in sessions)


class Days:
    """One step of the clock. Its last day is reported in full, and those before it are summed up."""

    def __init__(self, play: Play, who: Character, start: datetime, end: datetime) -> None:
        self._play, self._hushed, self._who = play, Hushed(play), who
        self._end = end
        self._earlier = (end.date() - start.date()).days - 1
        self._rolled = 0

    def live(self, since: date, until: date) -> None:
        """Each day that begins after `since`, up to `until`."""
        last = self._end.date()
        for number in range(1, (until - since).days + 1):
            day = since + timedelta(number)
            if day == last:
                self._sum_up()
                self._last_day(day)
            elif (last - day).days < MOST_NIGHTS or learning.routines(self._who):
                self._hushed_day(day)

    def _hushed_day(self, day: date) -> None:
        """A player who throws their own dice is not asked for these."""
        dice = self._play.dice
        own, dice.own = dice.own, ()
        _one_day(self._hushed, self._who, day)
        dice.own = own
        self._rolled += 1

    def _last_day(self, day: date) -> None:
        play, who = self._play, self._who
        if midnight(day) == self._end:  # what ends or sets in at this very moment does so first
            insanity.surface(play, who, self._end)
            troubles = [trait.effect for trait in troubles_of(play.state, who).all if trait.effect]
            for effect in [each for each in (*troubles, *learning.routines(who)) if each.ends == self._end]:
                effects.end(play, who, effect.key, say("supermen.clock.time-up"))
        _one_day(play, who, day)

    def _sum_up(self) -> None:
        if not self._rolled:
            return
        play, who = self._play, self._who
        counted = ((text, times) for (what, text), times in self._hushed.told.items() if what != "target")
        told = tuple(say("supermen.clock.times", outcome=text, times=times) for text, times in counted)
        play.tell(who, "supermen.clock.days", days=self._rolled, told=told)
        if self._rolled < self._earlier:
            play.note("supermen.clock.nights-skipped", most=MOST_NIGHTS)
        for episode in [each for each in insanity.episodes(who) if each.quiet]:
            effects.begin(play, who, replace(episode, quiet=False))


def _one_day(play: Play, who: Character, day: date) -> None:
    triggers.arise(play, who, "night")
    triggers.arise(play, who, "morning")
    learning.keep_troubled_routines(play, who, day)
