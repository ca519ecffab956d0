"""`terror`, `insanity` and `trigger`: facing a horror, giving or lifting an insanity, and setting one off."""

from typing import Annotated, Literal, get_args

from longbox.engine.core import limits
from longbox.engine.core.calendar import Duration, duration
from longbox.engine.core.command import Command
from longbox.engine.core.names import everyone, ids, pick, someone
from longbox.engine.games.supermen import Grade
from longbox.engine.games.supermen.guests import LIFE_COURSE, covered
from longbox.engine.toolkit import Effect, GameState, Play, Refusal, say
from longbox.engine.verbs.parameters import Argument, Name, Names, Option, flag
from longbox.engine.verbs.verb import plays

MOST_POINTS = 1000
HIGHEST_SEVERITY = 100
GRADES: dict[str, Grade] = {each: each for each in get_args(Grade)}


class Terror(Command, frozen=True, tag="terror"):
    who: tuple[str, ...]
    points: int | None
    horror: str = ""
    stunned: bool = False
    onset: Duration | None = None

    def decide(self, play: Play) -> None:
        viewers = covered(play, self.who)
        from longbox.engine.games.supermen.sanity import terror

        horror = play.character(self.horror) if self.horror else play.state.narrator
        points = self.points or terror.points_of(play.state, horror)
        terror.confront(play, viewers, horror, points, stunned=self.stunned, onset=self.onset)


@plays(
    "Playing", "terror Wren", example_options=["points=12"], rolls=True, needs_rule="terror", lent_by_rule=LIFE_COURSE
)
def terror(
    state: GameState,
    *names: Names,
    points: Annotated[int | None, Option("number", "The thing's Terror Points.")] = None,
    of: Annotated[str, Option("character", "A character whose Beauty is below 0.")] = "",
    stunned: Annotated[bool, flag("Go straight to the save against insanity.")] = False,
    onset: Annotated[str, Option("text", "Any insanity waits this long to set in.", "LENGTH")] = "",
) -> Command:
    """Face something terrible (life-course rules, with `rule on terror`)."""
    if points is None and not of:
        raise Refusal("supermen.terror.say-how-terrible")
    if points is not None:
        limits.number(points, say("supermen.terror.the-points"), 1, MOST_POINTS)
    delay = duration(onset) if onset else None
    return Terror(ids(everyone(state, *names)), points, someone(state, of).id if of else "", stunned, delay)


class Insanity(Command, frozen=True, tag="insanity"):
    who: tuple[str, ...]
    kind: str = ""
    grade: Grade | Literal[""] = ""
    severity: int | None = None
    time: Duration | None = None
    off: bool = False

    def decide(self, play: Play) -> None:
        for who in covered(play, self.who):
            from longbox.engine.games.supermen.sanity import insanity

            kind = insanity.kind_named(self.kind) if self.kind else ""
            if self.off:
                insanity.lift(play, who, kind, self.grade)
                continue
            lasting = Effect("", until="time", ends=self.time.after(play.state.now)) if self.time else Effect("")
            insanity.impose(play, who, kind, grade=self.grade, severity=self.severity, lasting=lasting)


@plays(
    "Playing",
    "insanity Wren phobia",
    example_options=["severity=4"],
    rolls=True,
    needs_rule="terror",
    lent_by_rule=LIFE_COURSE,
)
def insanity(
    state: GameState,
    name: Name,
    kind: Annotated[str, Argument("text", "Rolled on the tables unless given.", "KIND")] = "",
    *,
    grade: Annotated[str, Option("text", "minor or major.", "G", tuple(GRADES))] = "",
    severity: Annotated[int | None, Option("number", "A d10 unless given.")] = None,
    lasting: Annotated[str, Option("text", "Until lifted, unless given.", "LENGTH", word="for")] = "",
    off: Annotated[bool, flag("Lift it, or with no kind lift them all.")] = False,
) -> Command:
    """Give or lift an insanity (life-course rules, with `rule on terror`)."""
    if severity is not None:
        limits.number(severity, say("supermen.insanity.the-severity"), 1, HIGHEST_SEVERITY)
    if off and (severity or lasting):
        raise Refusal("supermen.insanity.lifted-needs-nothing")
    chosen = pick(grade, GRADES, say("supermen.insanity.grade")) if grade else ""
    kind, time = kind and limits.name(kind), duration(lasting) if lasting else None
    return Insanity(ids(everyone(state, name)), kind, chosen, severity, time, off)


class Trigger(Command, frozen=True, tag="trigger"):
    who: tuple[str, ...]
    cause: str = ""
    personality: int | None = None

    def decide(self, play: Play) -> None:
        for who in covered(play, self.who):
            from longbox.engine.games.supermen.sanity import triggers

            if self.personality is None:
                triggers.trigger(play, who, triggers.cause_named(self.cause))
            else:
                from longbox.engine.games.supermen.rules.personalities import switch

                switch(play, who, self.personality)


@plays("Playing", "trigger Wren stress", rolls=True, needs_rule="terror", lent_by_rule=LIFE_COURSE)
def trigger(
    state: GameState,
    *names: Names,
    cause: Annotated[
        str,
        Argument("text", "A situation such as stress, or one insanity.", "CAUSE", required=True, unless="personality"),
    ] = "",
    personality: Annotated[int | None, Option("number", "In place of a cause: put personality N in charge.")] = None,
) -> Command:
    """Roll an insanity's saves (life-course rules, with `rule on terror`)."""
    if (personality is None) == (not cause):
        raise Refusal("supermen.triggers.cause-or-personality")
    cause = cause and limits.name(cause)
    return Trigger(ids(everyone(state, *names)), cause, personality)
