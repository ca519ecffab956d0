"""`improve`: raising scores, skills and powers with Training Points and Editing Points.

Both buy mature values.
"""

from typing import Any

from longbox.engine.core import tactics
from longbox.engine.core.names import pick
from longbox.engine.games.supermen import EDITING_POINTS, RULEBOOK, control, training
from longbox.engine.games.supermen.charts import look_up
from longbox.engine.games.supermen.faculties import KNOWLEDGE, NEW_USE, POWER, SKILL, STUDIED, Faculty, faculty_named
from longbox.engine.games.supermen.rolls import spend_editing_points
from longbox.engine.games.supermen.scores import is_guest, rows_gained
from longbox.engine.mechanics import roster
from longbox.engine.mechanics.stored_commands import Improve
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Play, Refusal, Wording, say

RAISES = Tally("free raises taken")
FREELY_RAISED = ("learning", "strength", "agility", "constitution", "build", "beauty")


def price(state: GameState, mature: int) -> int:
    return look_up(state, "sphere", abs(mature)) + RULEBOOK.values(state, "improvement")["over_sphere"]


def free_raises(state: GameState, who: Character) -> int:
    return max(0, len(rows_gained(state, who)) - RAISES.get(state, who))


def improve(play: Play, who: Character, command: Improve) -> None:
    from longbox.engine.games.supermen.sheets import write

    state, options, written = play.state, command.tactics, write(who.sheet)
    tactics.allow(options, ["control", "free", "new"])
    tactics.bare(options, ["control", "free"])
    if len(options) > 1:
        raise Refusal("supermen.growth.one-option")
    if "new" in options:
        kind = pick(options["new"] or SKILL, {SKILL: SKILL, POWER: POWER}, say("supermen.growth.kind"))
        written.setdefault(f"{kind}s", []).append({"name": command.what, "rank": 1})
        _pay(play, who, Faculty(kind, command.what), price(state, 0), f"{command.what} 1")
        roster.rewrite(play, who, written, f"{command.what} 1")
        return
    faculty = faculty_named(state, who, command.what)
    if "control" in options or faculty.kind == NEW_USE:
        regain_control(play, who, faculty)
    elif "free" in options:
        if faculty.name not in FREELY_RAISED or not free_raises(state, who):
            raise Refusal("supermen.growth.no-free-raise", who=who.name, faculty=faculty.title, scores=FREELY_RAISED)
        RAISES.add(play, who)
        roster.rewrite(play, who, written, f"{faculty.title} {_raise(written, faculty) + 1}")
    elif faculty.kind == KNOWLEDGE:
        cost = RULEBOOK.values(state, "improvement")["knowledge"]
        bought = f"{faculty.name} {faculty.level + 1}%"
        spend_editing_points(play, who, cost, say("supermen.growth.house-price", bought=bought))
        STUDIED.of(faculty.name).add(play, who)
    else:
        mature = _raise(written, faculty)
        _pay(play, who, faculty, price(state, mature), f"{faculty.title} {mature + 1}")
        roster.rewrite(play, who, written, f"{faculty.title} {mature + 1}")


def regain_control(play: Play, who: Character, faculty: Faculty) -> None:
    if control.control(play.state, who, faculty) == control.FULL:
        raise Refusal("supermen.growth.full-control", who=who.name, faculty=faculty.title)
    _pay(play, who, faculty, 1, say("supermen.deeds.percent-control"), house=False)
    control.regain(play, who, faculty)


def _raise(written: dict[str, Any], faculty: Faculty) -> int:
    """Add one to the mature value, and return what it was."""
    place, key = written, faculty.name
    if faculty.kind in (SKILL, POWER):
        place, key = next(each for each in written[f"{faculty.kind}s"] if each["name"] == faculty.name), "rank"
    place[key] += 1
    return place[key] - 1


def _pay(play: Play, who: Character, faculty: Faculty, cost: int, bought: Wording, *, house: bool = True) -> None:
    """Training Points in that faculty go first, and Editing Points make up the rest."""
    today, editing = play.state.now.date(), 0 if is_guest(who) else who.pools.get(EDITING_POINTS, 0)
    held = training.held(play.state, who, today).get(faculty.name, 0)
    if held // training.WHOLE + editing < cost:
        has = say("supermen.growth.holding", who=who.name, training=training.shown(held), editing=editing)
        raise Refusal("supermen.growth.too-dear", bought=bought, cost=cost, has=has)
    reason = say("supermen.growth.house-price", bought=bought) if house else bought
    if trained := training.draw(play, who, faculty.name, cost, today):
        play.tell(who, "supermen.growth.trained", points=trained, reason=reason)
    spend_editing_points(play, who, cost - trained, reason)
