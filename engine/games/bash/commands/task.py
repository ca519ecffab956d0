"""Extended checks, chases and death traps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import msgspec

from longbox.engine.campaign import Campaign
from longbox.engine.commands.play.roll import helping
from longbox.engine.core import limits
from longbox.engine.core.calendar import duration
from longbox.engine.core.command import Command
from longbox.engine.core.names import choice, everyone, ids, matching, someone, squash
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import ability_named
from longbox.engine.games.bash.commands.arguments import bash_id, one_of
from longbox.engine.games.bash.options import ASSISTANTS
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.games.bash.tasks import endings, rounds, tasks
from longbox.engine.games.bash.tasks.tasks import EACH_ISSUE, EACH_PAGE, WAYS, TaskTerms
from longbox.engine.games.bash.traits.occupants import ABOARD, DRIVING, helm, is_thing, tied_to
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.templates import words
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say
from longbox.engine.verbs.parameters import Actor, Argument, At, Helpers, Name, Names, Option, flag, tactic_option
from longbox.engine.verbs.verb import plays, reads
from longbox.projections.view import NARRATORS, Viewer

KINDS = ("extended check", "death trap", "interception")
TypedTerms = Mapping[str, Any]
Which = Annotated[str, Option("text", "Which, if several are under way.", "TITLE", word="task")]


class TaskStart(Command, frozen=True, tag="task_start"):
    title: str
    terms: TaskTerms
    who: tuple[str, ...]
    against: tuple[str, ...] = ()
    speeds: dict[str, int] = {}
    house: str = ""

    def decide(self, play: Play) -> None:
        tasks.start(
            play, self.title, self.terms, [play.characters(self.who), play.characters(self.against)], self.speeds
        )
        if self.house:
            play.note("bash.task.house-values", house=self.house)


class TaskRoll(Command, frozen=True, tag="task_roll"):
    title: str
    choices: rounds.RoundChoices

    def decide(self, play: Play) -> None:
        rounds.play_round(play, tasks.named(play.state, self.title), self.choices)


class TaskStall(Command, frozen=True, tag="task_stall"):
    title: str
    who: str
    brace: bool = False
    tactics: dict[str, str] = {}

    def decide(self, play: Play) -> None:
        task = tasks.named(play.state, self.title)
        endings.stall(play, task, play.character(self.who), self.tactics, brace=self.brace)


class TaskSmash(Command, frozen=True, tag="task_smash"):
    title: str
    who: str
    using: str = ""

    def decide(self, play: Play) -> None:
        endings.smash(play, tasks.named(play.state, self.title), play.character(self.who), self.using)


class TaskEnd(Command, frozen=True, tag="task_end"):
    title: str

    def decide(self, play: Play) -> None:
        tasks.named(play.state, self.title).close(play)
        play.tell(play.state.narrator, "bash.task.task-ended", title=self.title)


def _cost_of_three(cost: str) -> dict[str, Any]:
    lost = 0 if cost in ("all", "stall") else int(cost)
    return {"three_resets": cost == "all", "three_stalls": cost == "stall", "three_costs": lost}


def _pair(text: str) -> tuple[str, str]:
    left, _, right = text.partition("=")
    return left.strip(), right.strip()


def _speed(text: str) -> tuple[str, int]:
    name, squares = _pair(text)
    return name, int(squares)


@plays("Playing", "task start bomb Ember", rolls=True, shared_screen="no-secrets")
def task_start(
    state: GameState,
    what: Annotated[
        str, Argument("text", "A sample check, chase or death trap, or your own title.", "WHAT", entries=KINDS)
    ],
    *names: Names,
    against: Annotated[Sequence[str], Option("character", "The opponents or pursuers.", gathers=True)] = (),
    goal: Annotated[int | None, Option("number", "The progress needed.")] = None,
    skill: Annotated[Sequence[str], Option("ability", "A stat or skill that will do.", "S")] = (),
    their_skill: Annotated[Sequence[str], Option("ability", "The opponents', if it differs.", "S")] = (),
    rolls: Annotated[int | None, Option("number", "How many rolls there is time for.")] = None,
    every: Annotated[
        str | None, Option("text", "page, issue, or a time such as 1d.", "T", (EACH_PAGE, EACH_ISSUE))
    ] = None,
    way: Annotated[str | None, one_of(Option, "W", *WAYS)] = None,
    on_three: Annotated[
        TypedTerms | None, Option("text", "What dice of 3 cost.", "N|all|stall", ("all", "stall"), parse=_cost_of_three)
    ] = None,
    after: Annotated[
        Sequence[tuple[str, str]], Option("text", "A complication after roll N.", "N=TEXT", parse=_pair)
    ] = (),
    harm: Annotated[int | None, Option("number", "The damage multiplier for failing.")] = None,
    peril: Annotated[
        str, Option("text", "For the Countdown: bomb, water or walls.", "P", ("bomb", "water", "walls"))
    ] = "",
    head_start: Annotated[int | None, Option("number", "Progress to begin with.")] = None,
    speed: Annotated[
        Sequence[tuple[str, int]], Option("text", "Squares a page, in a chase.", "NAME=N", parse=_speed)
    ] = (),
    title: Annotated[str, Option("text", "Its title, to run two of a kind.", "TITLE", word="name")] = "",
    speeds: Mapping[str, int] | None = None,  # as `speed`
    terms: TypedTerms | None = None,  # any field of `TaskTerms`
) -> Command:
    """Begin an extended check. Options change a sample's terms."""
    typed: dict[str, Any] = {"goal": goal, "skills": skill or None, "against": their_skill or None, "rolls": rolls}
    typed |= {"every": every, "way": way, "harm": harm, "head_start": head_start, "planned": dict(after) or None}
    changes = {field: value for field, value in typed.items() if value is not None} | {
        **(on_three or {}),
        **(terms or {}),
    }
    ours = _taking_part(state, names)
    theirs = _taking_part(state, against) if against else []
    if set(ids(ours)) & set(ids(theirs)):
        raise Refusal("bash.task.both-sides")
    key = _sample(what, is_own="goal" in changes and "skills" in changes)
    agreed = _checked(state, _figures(state, key, peril) | changes, ours[0], opposed=bool(theirs))
    given = {
        helm(state, who).id: limits.number(squares, say("bash.crash.a-speed"))
        for name, squares in {**dict(speed), **(speeds or {})}.items()
        for who in everyone(state, name)
    }
    if given.keys() - set(ids(ours + theirs)) or (given and not agreed.chase):
        raise Refusal("bash.task.speed-without-chase")
    for who in ours + theirs:
        if agreed.chase and tied_to(state, who, ABOARD) and not tied_to(state, who, DRIVING):
            raise Refusal("bash.task.only-passenger", who=who.name)
    name = limits.name(title or (RULEBOOK[key].name if key else what), say("bash.task.the-title"))
    return TaskStart(name, agreed, ids(ours), ids(theirs), given, RULEBOOK[key].house if key else "")


@plays("Playing", "task roll", rolls=True, shared_screen="known")
def task_roll(
    state: GameState,
    title: Which = "",
    *,
    by: Annotated[str, Option("character", "Who rolls, where only one does; else the best.")] = "",
    skill: Annotated[str, Option("skill", "What they try; else their best.", word="with")] = "",
    tactics: Annotated[
        Sequence[str], ASSISTANTS, tactic_option("quick", "Super Speed helps, so it makes more rolls.")
    ] = (),
) -> Command:
    """Play the next round for everyone in it."""
    choices = rounds.RoundChoices(someone(state, by).id if by else "", skill, tactics_from(tactics))
    return TaskRoll(tasks.named(state, title).title, choices)


@plays("Playing", "task stall Ember", rolls=True, shared_screen="known")
def task_stall(
    state: GameState,
    name: Name,
    title: Which = "",
    *,
    brace: Annotated[bool, flag("Hold the walls back by Brawn.")] = False,
    helpers: Helpers = (),
) -> Command:
    """Sabotage a death trap, to buy one more page."""
    return TaskStall(tasks.named(state, title).title, bash_id(state, name), brace, helping(state, helpers))


@plays("Playing", "task smash Bollard", rolls=True, shared_screen="known")
def task_smash(
    state: GameState,
    name: Actor,
    title: Which = "",
    *,
    using: Annotated[str, Option("attack", "A power or weapon; else unarmed.", word="with")] = "",
) -> Command:
    """Strike the wall of a death trap."""
    return TaskSmash(tasks.named(state, title).title, bash_id(state, name), using)


@plays("Playing", "task end", shared_screen="known")
def task_end(state: GameState, title: Which = "") -> Command:
    """Call an extended check off."""
    return TaskEnd(tasks.named(state, title).title)


def _progress_lines(under_way: list[dict[str, Any]]) -> Iterator[Line]:
    for task in under_way:
        terms = words("bash.task.terms", terms=task["terms"], limited=task["left"] is not None, left=task["left"])
        yield [Styled(task["title"], "strong"), f"  {terms}"]
        yield "  " + ", ".join(f"{name} {progress}" for name, progress in task["progress"].items())
    if not under_way:
        yield words("bash.task.none")


@reads("Playing", "task list", lines=_progress_lines)
def task_list(campaign: Campaign, *, at: At = None, viewer: Viewer = NARRATORS) -> list[dict[str, Any]]:
    """Show everyone's progress."""
    state = campaign.view(viewer, at).state
    return [
        {
            "title": task.title,
            "terms": str(tasks.described(task)),
            "goal": task.terms.goal,
            "rolls": task.count.rolls,
            "left": task.count.left if task.terms.rolls else None,
            "progress": {who.name: task.entrant(who).progress for who in task.members()},
        }
        for task in (tasks.Task(state, title) for title in tasks.titles(state))
    ]


def _taking_part(state: GameState, names: Sequence[str]) -> list[Character]:
    """A vehicle stands for its driver."""
    named = {(driver := helm(state, in_bash(who))).id: driver for who in everyone(state, *names)}
    if thing := next(filter(is_thing, named.values()), None):
        raise Refusal("bash.task.no-driver", thing=thing.name)
    return list(named.values())


def _sample(what: str, *, is_own: bool) -> str:
    """The key of the rulebook's entry, or nothing for a check of the Narrator's own."""
    samples = RULEBOOK.names(*KINDS)
    if is_own:
        return next((key for name, key in samples.items() if squash(name) == squash(what)), "")
    if not matching(what, samples) and not any(squash(what) in squash(name) for name in samples):
        raise Refusal("bash.task.no-sample", name=what[:200])
    return tasks.pick_title(what, samples, say("bash.task.extended-check"))


def _figures(state: GameState, key: str, peril: str) -> dict[str, Any]:
    figures = dict(RULEBOOK.values(state, key)) if key else {}
    perils = figures.pop("perils", {})
    if peril and not perils:
        raise Refusal("bash.task.no-perils")
    return figures | (perils[choice(peril or next(iter(perils)), perils, say("bash.task.peril"))] if perils else {})


def _checked(state: GameState, figures: dict[str, Any], roller: Character, *, opposed: bool) -> TaskTerms:
    if figures.get("against") and not opposed:
        raise Refusal("bash.task.is-opposed")
    if opposed and (figures.get("chase") or not figures.get("against")):
        figures["against"] = figures["skills"]
    figures["way"] = choice(figures.get("way", "one"), WAYS, say("bash.task.way"))
    try:
        terms = msgspec.convert(figures, TaskTerms)
    except msgspec.ValidationError as error:
        raise Refusal("bash.task.faulty-terms", error=str(error)) from None
    for field, value in msgspec.structs.asdict(terms).items():
        if type(value) is int:
            limits.number(value, say("bash.task.term", field=field.replace("_", " ")), least=int(field == "goal"))
    if not terms.skills or not all(number.isdigit() for number in terms.planned):
        raise Refusal("bash.task.needs-skill")
    if terms.harm and not (terms.rolls or terms.against):
        raise Refusal("bash.task.harm-without-limit")
    if terms.every not in (EACH_PAGE, EACH_ISSUE):
        duration(terms.every)
    skills, against = (
        tuple(ability_named(state, roller, text) for text in side) for side in (terms.skills, terms.against)
    )
    return msgspec.structs.replace(terms, skills=skills, against=against)
