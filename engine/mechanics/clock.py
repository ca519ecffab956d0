"""Moving the campaign's clock, adding the time that a fight's pages take, and ending timed effects.

The clock counts whole minutes, and the pages of a fight add up to them.
"""

from datetime import datetime

from longbox.engine.core import lifetimes
from longbox.engine.core.games import game_for, game_of
from longbox.engine.core.play import Play
from longbox.engine.mechanics import effects
from longbox.events.message import say
from longbox.events.sheet import Effect
from longbox.events.vocabulary import SpanEnded, TimePassed
from longbox.projections.state import Character, GameState


def is_fighting(state: GameState, who: Character) -> bool:
    """Time spent in a fight is not rest."""
    return state.fight is not None and who.id in state.fight.priority


def move_to(play: Play, stop: datetime) -> None:
    state, start = play.state, play.state.now
    play.emit(TimePassed(int((stop - start).total_seconds()) // 60, stop))
    for who in list(state.characters.values()):
        if who.id in state.characters:
            game_of(who).clock.time_passes(play, who, start, stop)


def page_ends(play: Play, page: int) -> None:
    """Move the clock by any minute that this page completes."""
    state = play.state
    before, after = (lifetimes.seconds_after(state, pages) for pages in (page - 1, page))
    if minutes := after // 60 - before // 60:
        from longbox.engine.core.calendar import Duration

        today = state.now.date()
        move_to(play, Duration(minutes=minutes).after(state.now))
        if state.now.date() > today:  # the scene goes on for as long as the fight does
            effects.end_span(play, "day")


def lone_page_passes(play: Play) -> None:
    """A page that is played outside a fight takes its time too."""
    page_ends(play, 1)
    play.emit(SpanEnded("page"))
    end_timed(play)


def timed(state: GameState) -> list[tuple[datetime, Character, Effect]]:
    """Each timed effect, with when it ends and whom it is on."""
    everyone = (state.narrator, *state.characters.values())
    held = [(who, each) for who in everyone for each in who.effects.values() if each.ends]
    return [(ends, who, each) for who, each in held if (ends := lifetimes.ends_at(state, each))]


def end_timed(play: Play) -> None:
    state = play.state
    for who, effect in [(who, each) for ends, who, each in timed(state) if ends <= state.now]:
        if who.id in state.characters and effect.key in who.effects:
            game_for(state, who).clock.time_is_up(play, who, effect)
        if who is state.narrator or who.id in state.characters:
            effects.end(play, who, effect.key, say("effects.time-up"))
