"""How an extended check, race or chase is won or lost, and stalling or smashing a death trap."""

from collections.abc import Mapping, Sequence

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.act_steps import ask_leave
from longbox.engine.games.bash.combat.areas import blast, unaimed
from longbox.engine.games.bash.combat.checks import passes
from longbox.engine.games.bash.combat.damage import damage_test, strike
from longbox.engine.games.bash.combat.means import means_named, prepare
from longbox.engine.games.bash.rolls.roll import oppose, roll
from longbox.engine.games.bash.tasks.tasks import OURS, THEIRS, Task
from longbox.engine.games.bash.traits.answers import Result
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.difficulties import judge
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Effect, Message, Part, Play, Refusal, say
from longbox.events.vocabulary import Judged

STALLS = Tally("stalled {} at {}", "scene")  # by title and round
Rollers = Mapping[str, Character]  # for each character's id, whoever last rolled for them


def settle(play: Play, task: Task, rollers: Rollers) -> None:
    """Judge the check after a round. The last roll is judged before the penalty for running out of time."""
    terms = task.terms
    if terms.wall_hits and task.count.wall >= terms.wall_hits:
        _win(play, task, task.members(OURS), say("bash.extended-checks.won/breaks-out"))
    elif terms.chase:
        _settle_chase(play, task)
    elif terms.against:
        _settle_race(play, task, rollers)
    else:
        _settle_alone(play, task, rollers)
    if not task.members(OURS) or (terms.against and not task.members(THEIRS)):
        task.close(play)
        return
    count = task.count
    if planned := terms.planned.get(str(count.rolls)):
        play.tell(play.state.narrator, "bash.extended-checks.complication/planned", planned=planned)
    if terms.rolls and not count.left:
        _run_out_of_time(play, task)
    elif terms.rolls:
        play.tell(play.state.narrator, "bash.extended-checks.time-left", left=count.left)


def stall(play: Play, task: Task, who: Character, options: Mapping[str, str], *, brace: bool) -> None:
    """Buy one more roll, by sabotage or by holding the trap back."""
    terms = task.terms
    if not (terms.trap and terms.rolls) or (brace and not terms.brace):
        raise Refusal("bash.extended-checks.cannot-stall", task=task.title)
    if STALLS.of(task.title, task.count.rolls).add(play, who) > 1:
        play.forbid(who, "bash.extended-checks.tried-already")
    sabotage = RULEBOOK.values(play.state, "death-traps")["sabotage"]
    ability, difficulty = ("Brawn", terms.brace) if brace else ("Technology/Sabotage", sabotage)
    if passes(play, who, ability, difficulty, options):
        task.set_count(play, left=max(1, task.count.left) + 1)
        play.tell(who, "bash.extended-checks.stalled/trap", left=task.count.left)


def smash(play: Play, task: Task, who: Character, using: str) -> None:
    if not task.terms.wall_hits:
        raise Refusal("bash.extended-checks.no-wall", task=task.title)
    if (
        task.terms.sealed
        and any(who is each for each in task.members())
        and task.entrant(who).progress < task.terms.goal
    ):
        play.forbid(who, "bash.extended-checks.tied-up")
    batter(play, task, who, using)
    if task.count.wall >= task.terms.wall_hits:
        _win(play, task, task.members(OURS), say("bash.extended-checks.won/free"))
        task.close(play)


def batter(play: Play, task: Task, who: Character, using: str = "") -> None:
    state, terms = play.state, task.terms
    ask_leave(play, Act(state, who), "check")
    means = prepare(state, who, means_named(state, who, using)).means
    dealt = max(0, roll(play, damage_test(state, who, None, means)).result - terms.wall_soak)
    task.set_count(play, wall=task.count.wall + dealt)
    left = max(0, terms.wall_hits - task.count.wall)
    play.tell(who, "bash.extended-checks.wall", left=left, dealt=dealt, wall_soak=terms.wall_soak)


def _settle_alone(play: Play, task: Task, rollers: Rollers) -> None:
    terms, last = task.terms, task.terms.rolls and not task.count.left
    for team in sorted(task.teams(OURS), key=lambda team: task.entrant(team[0]).progress, reverse=True):
        progress, roller = task.entrant(team[0]).progress, rollers.get(team[0].id)
        if roller and (progress >= terms.goal or last or terms.at_once):
            if not judge(play, roller, progress, [terms.goal], task.title):
                continue
            if terms.sealed:
                play.tell(roller, "bash.extended-checks.unbound")
            else:
                _win(play, task, team, say("bash.extended-checks.won/completes", task=task.title), roller)


def _settle_race(play: Play, task: Task, rollers: Rollers) -> None:
    """The first side to the goal wins; if both get there together, whichever is further on."""
    if not (task.members(OURS) and task.members(THEIRS)):
        return
    ours, theirs = (_leader(task, side, rollers) for side in (OURS, THEIRS))
    mine, other = (Result(task.entrant(who).progress) for who in (ours, theirs))
    if max(mine.result, other.result) < task.terms.goal:
        return
    if mine.result < task.terms.goal:  # only reaching the goal as well could turn it
        won = False
        play.emit(
            Judged(ours.id, mine.result, other.result, won, other.result + 1 - mine.result, theirs.id, task.title)
        )
    else:
        won = oppose(play, ours, mine, theirs, other, task.title)
    if task.terms.restarts and not won:
        play.tell(theirs, "bash.extended-checks.restart")
        for who in task.members():
            task.set_entrant(play, who, progress=0)
        return
    play.tell(ours if won else theirs, "bash.extended-checks.won/race", task=task.title)
    _suffer(play, task, task.members(THEIRS if won else OURS))
    task.release(play, task.members())


def _settle_chase(play: Play, task: Task) -> None:
    """Capture comes first. A tie catches the quarry, even a Hero."""
    if not (task.members(OURS) and task.members(THEIRS)):
        return
    terms, pursuer = task.terms, _leader(task, THEIRS, {})
    reached = task.entrant(pursuer).progress
    teams = [task.members(OURS)] if terms.together else task.teams(OURS)
    for team in teams:
        slowest = min(team, key=lambda who: task.entrant(who).progress)
        progress = task.entrant(slowest).progress
        needed = reached + 1
        if progress < needed:
            play.emit(Judged(slowest.id, progress, reached, False, needed - progress, pursuer.id, task.title))
            for who in team:
                play.tell(who, "bash.extended-checks.caught", pursuer)
            task.release(play, team)
        elif progress >= terms.goal:
            play.emit(Judged(slowest.id, progress, reached, True, progress - needed + 1, pursuer.id, task.title))
            _win(play, task, team, say("bash.extended-checks.won/gets-away"))
        else:
            play.tell(slowest, "bash.extended-checks.lead", lead=progress - reached)


def _run_out_of_time(play: Play, task: Task) -> None:
    terms = task.terms
    if not task.count.overdue:
        task.set_count(play, overdue=True)
        play.tell(play.state.narrator, "bash.extended-checks.out-of-time", task=task.title)
    _suffer(play, task, task.members(OURS))
    if not terms.goes_on:
        task.close(play)


def _suffer(play: Play, task: Task, losers: Sequence[Character]) -> None:
    terms = task.terms
    for slot, who in enumerate(losers):
        if terms.brings and terms.brings not in who.effects:
            effects.begin(play, who, Effect(terms.brings, until="scene"))
        if terms.harm and not terms.burst and who.id in play.state.characters:
            strike(play, unaimed(play.state, who, terms.harm_type, slot), [Part(task.title, terms.harm)])
    if terms.harm and terms.burst:
        blast(play, losers, [Part(task.title, terms.harm)])


def _win(play: Play, task: Task, team: Sequence[Character], how: Message, by: Character | None = None) -> None:
    for who in [by] if by else team:
        play.tell(who, how)
    for who in team:
        effects.end(play, who, task.terms.brings, say("bash.extended-checks.escaped"))
    task.release(play, team)


def _leader(task: Task, side: int, rollers: Rollers) -> Character:
    furthest = max(task.members(side), key=lambda who: task.entrant(who).progress)
    return rollers.get(furthest.id, furthest)
