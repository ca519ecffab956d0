"""The steps before any action roll: is it allowed, Percent Control and other rolls to pass first, and new uses."""

import re
from collections.abc import Mapping

from msgspec import Struct

from longbox.engine.core import limits, tactics
from longbox.engine.core.names import squash
from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.charts import look_up
from longbox.engine.games.supermen.control import FULL, control, exercise, try_out
from longbox.engine.games.supermen.faculties import NEW_USE, POWER, faculties
from longbox.engine.games.supermen.hooks import BARRED, BONUS_POOL, GATE, Acting, Gate, Trial, traits_of
from longbox.engine.games.supermen.rolls import chance, passes
from longbox.engine.mechanics.additive_rolls import total
from longbox.engine.toolkit import Character, GameState, Part, Play, Refusal, say

ACTION_OPTIONS = ("pool", "new-use", "control")


class Deed(Struct, frozen=True):
    trial: Trial
    acting: Acting
    gates: tuple[Gate, ...] = ()
    first_try: tuple[str, int] | None = None  # a new use, and the Percent Control that it starts at

    @property
    def trains(self) -> str:
        """What Editing Points spent on it count toward."""
        return self.acting.used[-1].name if self.acting.used else ""


def deed_of(trial: Trial, acting: Acting, options: Mapping[str, str]) -> Deed:
    state, who = acting.state, acting.who
    traits = traits_of(state, who)
    gates = list(GATE.ask(traits, acting))
    gates += [gate for each in acting.used for gate in control_gates(who, each.title, control(state, who, each))]
    first_try = None
    if "new-use" in options:
        name, percent, is_first = _new_use(state, who, options)
        gates += control_gates(who, name, percent)
        first_try = (name, percent) if is_first else None
    elif "control" in options:
        raise Refusal("supermen.deeds.control-needs-use")
    if trial.action and (pool := signed(options, "pool") + total(BONUS_POOL.ask(traits, acting))):
        trial = trial.plus(Part(say("supermen.deeds.bonus-pool", pool=pool), result=look_up(state, "sphere", pool)))
    return Deed(trial, acting, tuple(gates), first_try)


def control_gates(who: Character, title: str, percent: int) -> list[Gate]:
    trial = chance(who, "control", say("supermen.deeds.control-roll", title=title), percent)
    return [Gate(trial, say("supermen.deeds.loses-control", title=title, percent=percent))] if percent < FULL else []


def check_able(play: Play, acting: Acting) -> None:
    who, faculty = acting.who, acting.faculty
    causes = list(BARRED.ask(traits_of(play.state, who), acting))
    if faculty and faculty.kind == POWER and not faculty.level:
        causes.append(say("supermen.deeds.not-grown", power=faculty.name))
    for cause in causes[:1]:
        play.forbid(who, cause)


def embark(play: Play, deed: Deed) -> bool:
    """Everything before the roll itself. False if it goes no further."""
    who = deed.trial.who
    check_able(play, deed.acting)
    if deed.first_try:
        try_out(play, who, *deed.first_try)
    for faculty in deed.acting.used:
        exercise(play, who, faculty, play.state.now.date())
    return passes(play, deed.gates)


def signed(options: Mapping[str, str], word: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,5}", options.get(word, "0")):
        raise Refusal("supermen.deeds.not-a-number", word=word)
    return int(options.get(word, "0"))


def _new_use(state: GameState, who: Character, options: Mapping[str, str]) -> tuple[str, int, bool]:
    name = limits.name(options["new-use"], say("supermen.deeds.new-use-name"))
    known = next((each for each in faculties(state, who).values() if squash(each.name) == squash(name)), None)
    if known is None:
        start = tactics.number(options, "control", RULEBOOK.values(state, "percent-control")["new_use"])
        return name, limits.number(start, say("supermen.deeds.percent-control"), 0, FULL), True
    if known.kind != NEW_USE:
        raise Refusal("supermen.deeds.not-new", name=known.title)
    if "control" in options:
        raise Refusal("supermen.deeds.has-control", name=known.name)
    return known.name, control(state, who, known), False
