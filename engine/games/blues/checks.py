"""`roll` and `contest`: task rolls outside an attack, against a difficulty or another character."""

from collections.abc import Mapping

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.core.names import choice, pick
from longbox.engine.games.blues import ATTRIBUTES, RULEBOOK, credit, tasks
from longbox.engine.games.blues.gather import check_able, is_expert, power_names, powers_of
from longbox.engine.games.blues.hooks import Task
from longbox.engine.games.blues.tasks import (
    attempt,
    attribute_part,
    attribute_task,
    call_extreme,
    power_task,
    roll_task,
)
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.difficulties import judge
from longbox.engine.mechanics.stored_commands import Check, Contest
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say

WITHOUT_DICE = ("average", "max")
BORROWED = ("routine", "nigh-impossible")


def ability_named(state: GameState, who: Character, text: str) -> str:
    own = [*ATTRIBUTES, *(skill.name for skill in who.sheet.skills)]
    return pick(text, power_names(who) | {name: name for name in own}, say("blues.checks.what-is-rolled"))


def task_for(state: GameState, who: Character, text: str, options: Mapping[str, str]) -> Task:
    name = ability_named(state, who, text)
    skill = next((skill for skill in who.sheet.skills if skill.name == name), None)
    if skill is None and "attribute" in options:
        raise Refusal("blues.checks.not-a-skill", name=name)
    if name in ATTRIBUTES:
        return attribute_task(who, "check", name)
    if skill is None:
        return power_task(who, next(power for power in powers_of(who) if power.name == name))
    used = options.get("attribute") or next(iter(skill.specialties), "")
    if not used:
        raise Refusal("blues.checks.no-attribute", name=name)
    rank = attribute_part(who, choice(used, ATTRIBUTES, say("blues.checks.attribute")))
    return Task(who, "check", (rank,), name, is_expert(who, name))


def difficulties(state: GameState, command: Check) -> list[int]:
    """Those given as numbers and those given by name."""
    named: dict[str, int] = RULEBOOK.values(state, "task-difficulties")
    tactics.allow(command.tactics, [*named, *WITHOUT_DICE, "attribute"])
    tactics.bare(command.tactics, [*named, *WITHOUT_DICE])
    return sorted({*command.vs, *(figure for word, figure in named.items() if word in command.tactics)})


def figure_taken(state: GameState, command: Check) -> int | None:
    taken = [word for word in WITHOUT_DICE if word in command.tactics]
    if len(taken) > 1:
        raise Refusal("blues.checks.average-and-max")
    return RULEBOOK.values(state, "taking-a-result")[taken[0]] if taken else None


def check(play: Play, command: Check) -> None:
    state = play.state
    tiers, taken = difficulties(state, command), figure_taken(state, command)
    for who in play.characters(command.who):
        check_able(play, who)
        task = task_for(state, who, command.ability, command.tactics)
        if taken is None:
            result = roll_task(play, task)
        else:
            if is_fighting(state, who):
                play.forbid(who, "blues.checks.must-roll")
            result = tasks.stand(play, who, "check", taken, tasks.modified(task, command.mods).parts)
            play.tell(who, "blues.checks.taken", taken=taken)
        if not tiers or any(word in command.tactics for word in BORROWED):
            credit(play, "task-difficulties")
        if not tiers:
            _tell_standard(play, who, result)
        elif judge(play, who, result, tiers, task.of):
            call_extreme(play, task, result, max(tier for tier in tiers if tier <= result))


def contest(play: Play, command: Contest) -> None:
    tactics.allow(command.tactics, ["attribute"])
    who, target = play.characters((command.who, command.target))
    check_able(play, who)
    task = task_for(play.state, who, command.ability, command.tactics)
    opposing = task_for(play.state, target, command.against, {})
    parts = tasks.modified(replace(opposing, label="defense"), command.mods).parts
    difficulty = tasks.oppose(play, target, parts)
    call_extreme(play, task, attempt(play, task, difficulty, target), difficulty)


def _tell_standard(play: Play, who: Character, result: int) -> None:
    named: dict[str, int] = RULEBOOK.values(play.state, "task-difficulties")
    if met := [word for word, figure in named.items() if figure <= result]:
        best = max(met, key=named.__getitem__)
        play.tell(who, "blues.checks.standard", difficulty=named[best], best=best)
    else:
        play.tell(who, "blues.checks.standard/none", difficulty=0)
