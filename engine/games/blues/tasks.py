"""The dice of every task roll: 2d6 and a rank against a difficulty, extreme success, and Plot Points added."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from longbox.engine.core.command import Modifier
from longbox.engine.games.blues import PLOT_POINTS, RULEBOOK, credit
from longbox.engine.games.blues.extras import PowerExtra
from longbox.engine.games.blues.gather import attribute, is_expert, rank_of
from longbox.engine.games.blues.hooks import Task
from longbox.engine.mechanics import pools
from longbox.engine.mechanics.additive_rolls import roll_plus, situational, total
from longbox.engine.toolkit import Character, GameState, Part, Play, Power, say
from longbox.events.vocabulary import Judged, Stood

DICE = "2d6"


def attribute_part(who: Character, name: str) -> Part:
    return Part(name.title(), result=attribute(who, name))


def attribute_task(who: Character, label: str, name: str) -> Task:
    return Task(who, label, (attribute_part(who, name),), name.title(), is_expert(who, name))


def power_task(who: Character, power: Power) -> Task:
    rank = Part(power.name, result=rank_of(who, power))
    return Task(who, "check", (rank,), power.name, PowerExtra.of(power).expertise)


def modified(task: Task, mods: Iterable[Modifier]) -> Task:
    return replace(task, parts=task.parts + situational(mods, task.who, task.label))


def opposed(state: GameState, parts: Sequence[Part]) -> int:
    """The difficulty that another character's rank sets."""
    return RULEBOOK.values(state, "opposed-tasks")["base"] + total(parts)


def call_extreme(play: Play, task: Task, result: int, difficulty: int) -> bool:
    """Whether it is an extreme success, which is then announced."""
    margin = RULEBOOK.values(play.state, "extreme-success")["margin"]
    if extreme := task.expert and result >= difficulty + margin:
        play.tell(task.who, "blues.checks.extreme-success")
        credit(play, "extreme-success")
    return extreme


def roll_task(play: Play, task: Task) -> int:
    who, task = task.who, modified(task, play.command.mods)
    parts = task.parts + plot_points(play, who, task.label, task.slot)
    return roll_plus(play, who, task.label, DICE, parts, of=task.of, slot=task.slot)


def stand(play: Play, who: Character, label: str, figure: int, parts: Sequence[Part]) -> int:
    """Log a fixed figure in place of dice."""
    result = figure + total(parts)
    play.emit(Stood(who.id, label, figure, result, result_bonus=total(parts), why=tuple(parts)))
    return result


def oppose(play: Play, who: Character, parts: Sequence[Part]) -> int:
    """Log the difficulty that `who` sets."""
    credit(play, "opposed-tasks")
    return stand(play, who, "defense", opposed(play.state, ()), parts)


def attempt(play: Play, task: Task, difficulty: int, against: Character | None = None) -> int:
    """Roll, log the verdict, and return the result."""
    result = roll_task(play, task)
    short = max(0, difficulty - result)
    play.emit(Judged(task.who.id, result, difficulty, not short, short, against.id if against else "", task.of))
    return result


def plot_points(play: Play, who: Character, label: str, slot: int) -> tuple[Part, ...]:
    """Pay for what was spent on this roll after it was seen."""
    spent, reason = 0, say("blues.points.on-roll", label=label)
    for amendment in play.amendments(who, label, slot):
        payer = play.character(amendment.payer or who.id)
        pools.pay(play, [(payer, PLOT_POINTS)], amendment.amount, reason, target=who.id, label=label)
        spent += amendment.amount
    bonus = spent * RULEBOOK.values(play.state, "plot-points")["bonus"]
    return (Part(say("blues.points.plot-points"), result=bonus, rule="plot-points"),) if spent else ()
