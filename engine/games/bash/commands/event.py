"""`event` and `patrol`: rolling a random event, or patrolling until one happens."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Annotated

from longbox.engine.commands.play.time import pass_time
from longbox.engine.core.calendar import DAY, Duration, duration
from longbox.engine.core.command import Command
from longbox.engine.core.names import everyone, ids
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.downtime import random_events
from longbox.engine.mechanics import amounts
from longbox.engine.toolkit import GameState, Play, Refusal, say
from longbox.engine.verbs.parameters import Argument, Option, count_option, flag
from longbox.engine.verbs.verb import plays

MOST_EVENTS = 100
DISTRICTS = ("slum", "downtown", "uptown")


class RandomEvent(Command, frozen=True, tag="event"):
    tables: tuple[str, ...]
    heroes: tuple[str, ...] = ()
    count_dice: str = ""  # how many events, from the tables in turn

    def decide(self, play: Play) -> None:
        count = (
            amounts.rolled(play, self.count_dice, least=1, most=MOST_EVENTS) if self.count_dice else len(self.tables)
        )
        for number, key in enumerate(islice(cycle(self.tables), count), 1):
            lead = say("bash.event.scene", number=number) if count > 1 else ""
            random_events.happen(play, key, play.characters(self.heroes), lead)


@plays("Between fights", "event downtown", example_options=["issue"], rolls=True)
def event(
    state: GameState,
    *tables: Annotated[str, Argument("text", "slum, downtown, uptown, or any other.", "TABLE", DISTRICTS)],
    issue: Annotated[bool, flag("Roll three events, to outline an issue.")] = False,
    count: Annotated[int | str | None, count_option("How many events.")] = None,
    heroes: Annotated[Sequence[str], Option("character", "Whose own table is their life's.", word="hero")] = (),
) -> Command:
    """Roll a random event, or a whole issue's worth."""
    if not tables or (issue and count is not None):
        raise Refusal("bash.event.name-a-table")
    least = RULEBOOK.values(state, "patrol")["events_an_issue"] if issue else 1
    events, dice = amounts.quantity(
        max(least, len(tables)) if count is None else count, say("bash.event.the-count"), len(tables), MOST_EVENTS
    )
    keys = [random_events.table_named(state, text) for text in tables]
    return RandomEvent(
        tuple(islice(cycle(keys), events or len(keys))), ids(everyone(state, *heroes)) if heroes else (), dice
    )


class Patrol(Command, frozen=True, tag="patrol"):
    table: str
    minutes: int
    heroes: tuple[str, ...] = ()

    def decide(self, play: Play) -> None:
        narrator, figures = play.state.narrator, RULEBOOK.values(play.state, "patrol")
        figures = figures["elsewhere"].get(self.table, figures)
        if play.state.fight:
            raise Refusal("bash.patrol.fight-on")
        for minutes in range(figures["minutes"], self.minutes + 1, figures["minutes"]):
            if play.roll(narrator, "patrol", "1d6").result in figures["faces"]:
                pass_time(play, Duration(minutes=minutes))
                random_events.happen(play, self.table, play.characters(self.heroes))
                return
        pass_time(play, Duration(minutes=self.minutes))
        play.tell(narrator, "bash.patrol.quiet")


@plays("Between fights", "patrol slum Ember", example_options=["for=3h"], rolls=True)
def patrol(
    state: GameState,
    where: Annotated[str, Argument("text", "slum, downtown, uptown, or a table of your own.", "WHERE", DISTRICTS)],
    *heroes: Annotated[str, Argument("character", "Who goes, for their own tables.", optional=True)],
    length: Annotated[str, Option("text", "How long, at most.", "TIME", word="for")] = "2h",
) -> Command:
    """Patrol until something happens. The clock moves."""
    lasting = duration(length)
    if lasting.months or lasting.minutes > DAY:
        raise Refusal("bash.patrol.too-long")
    out = ids(everyone(state, *heroes)) if heroes else ()
    return Patrol(random_events.table_named(state, where), lasting.minutes, out)
