"""Starting and storing an extended check, chase or death trap: its terms, its entrants and their progress.

Everything is kept in effects whose detail is the check's title: the terms and the count of rolls on the Narrator,
and an `Entrant` on each character who is in it.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, get_args

from msgspec.structs import replace

from longbox.engine.core.names import pick, squash
from longbox.engine.games.bash.combat.wounds import end_quietly, restore
from longbox.engine.games.bash.traits.occupants import DRIVING, tied_to
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Message, Play, Refusal, Wording, say

TASK, PART, COUNT = "extended-check", "extended-check-part", "extended-check-count"
Way = Literal["one", "assisted", "best", "cumulative", "separate"]
WAYS: tuple[Way, ...] = get_args(Way)
EACH_PAGE, EACH_ISSUE = "page", "issue"
OURS, THEIRS = 0, 1
_INTERVALS = {EACH_PAGE: say("bash.extended-checks.every/page"), EACH_ISSUE: say("bash.extended-checks.every/issue")}
_VEHICLES_SKILL = say("bash.extended-checks.vehicles-skill")


class TaskTerms(Extra, frozen=True, forbid_unknown_fields=True):
    """What an extended check asks, and what goes wrong. A rulebook entry's figures are these."""

    goal: int
    skills: tuple[str, ...]  # each roller uses their best
    against: tuple[str, ...] = ()  # the other side's skills, if it is opposed
    rolls: int = 0  # the time frame; 0 for none
    every: str = EACH_PAGE  # or "issue", or a length of time
    way: Way = "one"
    aims: tuple[str, ...] = ()  # what the rolls may be for, as with `roll --to`
    senses: bool = False
    at_once: bool = False  # one roll must meet the goal by itself
    clues: tuple[int, ...] = ()
    # Complications
    three_costs: int = 0  # progress lost when the dice come to 3
    three_resets: bool = False
    three_stalls: bool = False
    poor_below: int = 0  # a result under this costs `poor_costs`
    poor_costs: int = 0
    brawn_costs: int = 0  # off every result of Brawn, which suffers no other complication
    doubles_silence: bool = False
    planned: dict[str, str] = {}  # by the number of the roll that it follows
    # Chases
    chase: bool = False
    head_start: int = 0
    together: bool = False  # the quarry are caught or get away as one
    # Failure
    harm: int = 0  # a damage multiplier
    harm_type: str = "physical"
    burst: bool = False
    goes_on: bool = False  # the harm comes with every further roll
    brings: str = ""  # a condition
    restarts: bool = False
    # Death traps
    trap: bool = False
    holds_one: bool = False
    brace: int = 0  # the Brawn check that buys a page
    wall_hits: int = 0
    wall_soak: int = 0
    sealed: bool = False  # reaching the goal only frees their hands to break the wall


class Entrant(Extra, frozen=True):
    """One character's place. Those who pool their progress each hold the same figure."""

    side: int
    progress: int = 0
    speed: int = 0  # given by the Narrator, in place of their own or their vehicle's
    fired: bool = False  # a pursuer who shoots gains half as much from the next roll
    silenced: bool = False


class Count(Extra, frozen=True):
    started: datetime
    rolls: int = 0
    left: int = 0  # rolls until the time is up
    wall: int = 0  # the Hits that it has lost
    overdue: bool = False


class Task:
    """An extended check that is under way."""

    def __init__(self, state: GameState, title: str) -> None:
        self.state = state
        self.title = title
        self.terms = TaskTerms.of(state.narrator.effects[f"{TASK}:{title}"])

    @property
    def count(self) -> Count:
        return Count.of(self.state.narrator.effects[f"{COUNT}:{self.title}"])

    @property
    def on_foot(self) -> bool:
        """It is a chase that was given no other skill. A driver brings their own."""
        return self.terms.chase and self.terms.skills[0].startswith("Athletics")

    def entrant(self, who: Character) -> Entrant:
        return Entrant.of(who.effects[f"{PART}:{self.title}"])

    def members(self, side: int | None = None) -> list[Character]:
        present = [who for who in self.state.characters.values() if f"{PART}:{self.title}" in who.effects]
        return [who for who in present if side is None or self.entrant(who).side == side]

    def teams(self, side: int) -> list[list[Character]]:
        """Those who share one figure of progress."""
        members = self.members(side)
        return [[who] for who in members] if self.terms.way == "separate" else [members] if members else []

    def set_entrant(self, play: Play, who: Character, **changes: int) -> None:
        effects.begin(play, who, _kept(PART, self.title, replace(self.entrant(who), **changes)))

    def set_count(self, play: Play, **changes: int) -> None:
        effects.begin(play, self.state.narrator, _kept(COUNT, self.title, replace(self.count, **changes)))

    def release(self, play: Play, several: Sequence[Character]) -> None:
        for who in several:
            effects.end(play, who, f"{PART}:{self.title}")

    def close(self, play: Play) -> None:
        self.release(play, self.members())
        for name in (COUNT, TASK):
            end_quietly(play, self.state.narrator, f"{name}:{self.title}")


def titles(state: GameState) -> list[str]:
    return [effect.detail for effect in effects.named(state.narrator, TASK)]


def named(state: GameState, text: str) -> Task:
    """Empty text means the only one that is under way."""
    under_way = titles(state)
    if not under_way:
        raise Refusal("bash.extended-checks.none")
    if not text and len(under_way) > 1:
        raise Refusal("bash.extended-checks.several", under_way=tuple(under_way))
    return Task(
        state,
        pick_title(
            text or under_way[0], {title: title for title in under_way}, say("bash.extended-checks.extended-check")
        ),
    )


def pick_title(text: str, options: dict[str, str], what: Wording) -> str:
    """Any part of a title will do, if no other has it."""
    holding = {value for title, value in options.items() if squash(text) and squash(text) in squash(title)}
    return holding.pop() if len(holding) == 1 else pick(text, options, what)


def _retitle_secret(play: Play, old: str, taken: str) -> None:
    """It gives up its title to a public one, since a refusal would confirm it."""
    state = play.state
    in_use = set(map(squash, titles(state)))
    new = next(each for nth in range(2, len(in_use) + 2) if squash(each := f"{old} {nth}") not in in_use)
    for who in (state.narrator, *state.characters.values()):
        held = [each for each in who.effects.values() if each.name in (TASK, COUNT, PART) and each.detail == old]
        for effect in held:
            effects.begin(play, who, replace(effect, detail=new))
            if effect.name != TASK or old != taken:  # or else the new one replaces it, and players see no end
                effects.end(play, who, effect.key)
    play.note("roster.secret-renamed", was=old, now=new)


def start(
    play: Play, title: str, terms: TaskTerms, sides: Sequence[Sequence[Character]], speeds: dict[str, int]
) -> None:
    state = play.state
    for other in effects.named(state.narrator, TASK):
        if squash(other.detail) == squash(title):
            if play.command.secret or not other.secret:
                raise Refusal("bash.extended-checks.under-way", title=title)
            _retitle_secret(play, other.detail, title)
    if terms.holds_one and len(sides[OURS]) > 1:
        play.forbid(sides[OURS][1], "bash.extended-checks.holds-one", title=title)
    effects.begin(play, state.narrator, replace(_kept(TASK, title, terms), quiet=False))
    effects.begin(play, state.narrator, _kept(COUNT, title, Count(state.now, left=terms.rolls)))
    for side, members in enumerate(sides):
        for who in members:
            entrant = Entrant(side, terms.head_start if side == OURS else 0, speeds.get(who.id, 0))
            effects.begin(play, who, _kept(PART, title, entrant))
            if terms.trap and side == OURS and who.hits < who.sheet.hits and DEAD not in who.effects:
                restore(play, who, who.sheet.hits - who.hits, say("bash.extended-checks.wakes"))
    asked = described(Task(state, title))
    play.tell(state.narrator, "bash.extended-checks.task", terms=asked, goal=terms.goal, rolls=terms.rolls)
    for side, members in enumerate(sides if sides[THEIRS] else ()):
        for who in members:
            play.tell(who, "bash.extended-checks.side", chase=terms.chase, opposes=side == THEIRS)


def described(task: Task) -> Message:
    terms, driving = task.terms, [tied_to(task.state, who, DRIVING) for who in task.members()]
    skills = (*terms.skills, _VEHICLES_SKILL) if task.on_foot and any(driving) else terms.skills
    skills = skills[-1:] if task.on_foot and all(driving) else skills
    each = _INTERVALS.get(terms.every) or say("bash.extended-checks.every", length=terms.every)
    first, *others = skills
    for other in others:
        first = say("bash.extended-checks.either", one=first, other=other)
    return say("bash.extended-checks.terms", goal=terms.goal, skills=first, each=each, rolls=terms.rolls)


def _kept(name: str, title: str, record: Extra) -> Effect:
    return Effect(name, title, quiet=True, extra=record.stored())
