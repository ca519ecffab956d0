"""Initiative order, the length of a round, and what happens as each round and turn begins."""

from collections.abc import Sequence

from longbox.engine.games.blues import RULEBOOK, SYSTEM, credit
from longbox.engine.games.blues.gather import attribute, is_barrier, rounds_pass, run_due, traits_of, upkeep
from longbox.engine.games.blues.hooks import BARRED, Task
from longbox.engine.games.blues.tasks import attribute_part, roll_task
from longbox.engine.mechanics.roles import cast_of
from longbox.engine.rulebook.hooks import Subject
from longbox.engine.toolkit import Character, GameState, Play


def priority(play: Play, who: Character) -> tuple[int, ...]:
    """A Perception roll; ties go to the higher Perception, then Agility."""
    if not panels(play.state, who):
        return (0, 0, 0)
    credit(play, "rounds")
    result = roll_task(play, Task(who, "priority", (attribute_part(who, "perception"),)))
    return (result, attribute(who, "perception"), attribute(who, "agility"))


def page_begins(play: Play, cast: Sequence[Character]) -> None:
    upkeep(play)
    if play.state.fight and play.state.fight.page > 1:
        for who in cast_of(play.state, SYSTEM):  # a round goes by for those outside the fight too
            rounds_pass(play, who, 1)


def panel_begins(play: Play, who: Character) -> None:
    upkeep(play)
    run_due(play, who, "panel")


def page_seconds(state: GameState) -> int:
    return 60 // max(1, RULEBOOK.values(state, "rounds")["a_minute"])


def panels(state: GameState, who: Character) -> int:
    absent = BARRED.ask(traits_of(state, who), Subject(state, who), "target")
    return 0 if absent or is_barrier(who) else 1
