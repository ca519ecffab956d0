"""One round of an extended check or chase: who rolls, with what, and the progress that it adds."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from longbox.engine.commands.play.time import pass_time
from longbox.engine.core.calendar import MINUTE, Duration, duration
from longbox.engine.games.bash import part_rules
from longbox.engine.games.bash.combat.checks import ability_named, ability_test, can_try, roll_ability
from longbox.engine.games.bash.combat.distances import cannot_move, fastest, paces_of
from longbox.engine.games.bash.rolls.roll import parts_of
from longbox.engine.games.bash.rolls.standard_dice import AVERAGE, RollTerms
from longbox.engine.games.bash.sides import half
from longbox.engine.games.bash.tasks import endings
from longbox.engine.games.bash.tasks.tasks import EACH_ISSUE, EACH_PAGE, OURS, THEIRS, Task
from longbox.engine.games.bash.traits.answers import Result
from longbox.engine.games.bash.traits.gather import figure, traits_of
from longbox.engine.games.bash.traits.hooks import MAY
from longbox.engine.games.bash.traits.occupants import DRIVING, tied_to
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.vehicles import driving
from longbox.engine.mechanics import clock
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Part, Play, Refusal, say
from longbox.events.vocabulary import Rolled

BRAWN = "Brawn"
ROUNDS = Tally("rolled for {}", "session")
QUICK = "quick"  # the tactic by which the Narrator says that speed helps


class RoundChoices(Struct, frozen=True):
    """What the players say about this round. It concerns their side only."""

    roller: str = ""  # an id, where only one rolls
    skill: str = ""
    options: dict[str, str] = {}


class Method(Struct, frozen=True):
    who: Character
    ability: str
    options: Mapping[str, str]
    likely: int  # the result on average dice


class Effort(Struct, frozen=True):
    method: Method
    result: Result
    lucky: bool  # a die was spent on it, which wards off a complication


def play_round(play: Play, task: Task, choices: RoundChoices) -> None:
    if choices.roller and choices.roller not in [who.id for who in task.members()]:
        raise Refusal("bash.extended-checks.no-part", who=play.character(choices.roller).name, task=task.title)
    if choices.roller and task.terms.way not in ("one", "assisted"):
        raise Refusal("bash.extended-checks.everyone-rolls", task=task.title)
    if QUICK in choices.options and all(figure(play.state, who, "checks", 1) == 1 for who in task.members(OURS)):
        raise Refusal("bash.extended-checks.nobody-quick", task=task.title)
    _wait_for_next_roll(play, task)
    by_the_page = task.terms.every == EACH_PAGE
    task.set_count(play, rolls=task.count.rolls + 1, left=max(0, task.count.left - 1))
    silenced = {who.id for who in task.members() if task.entrant(who).silenced}
    for who in play.characters(sorted(silenced)):
        task.set_entrant(play, who, silenced=False)
    rollers: dict[str, Character] = {}
    for side in (OURS, THEIRS):
        for team in task.teams(side):
            if team[0].id in silenced:
                play.tell(team[0], "bash.extended-checks.speechless")
            elif task.terms.sealed and task.entrant(team[0]).progress >= task.terms.goal:
                for who in filter(standing, team):
                    endings.batter(play, task, who)
            elif roller := _advance_at_pace(play, task, team, choices):
                rollers |= dict.fromkeys((who.id for who in team), roller)
    endings.settle(play, task, rollers)
    if by_the_page and not play.state.fight:
        clock.lone_page_passes(play)


def _wait_for_next_roll(play: Play, task: Task) -> None:
    """Work that takes hours or days moves the clock on to when its next roll falls due."""
    state, every = play.state, task.terms.every
    if every == EACH_ISSUE and ROUNDS.of(task.title).add(play, state.narrator) > 1:
        play.forbid(state.narrator, "bash.extended-checks.once-an-issue", task=task.title)
    if every in (EACH_PAGE, EACH_ISSUE):
        return
    due = duration(every).times(task.count.rolls + 1).after(task.count.started)
    if due > state.now:
        if state.fight:
            raise Refusal("bash.extended-checks.during-fight", task=task.title, every=every)
        pass_time(play, Duration(minutes=(due - state.now) // MINUTE))


def _advance_at_pace(play: Play, task: Task, team: Sequence[Character], choices: RoundChoices) -> Character | None:
    """Where speed helps, those who have it roll again in the same time, until the goal is met."""
    quick = QUICK in choices.options and task.entrant(team[0]).side == OURS and not task.terms.at_once
    choices = RoundChoices(choices.roller, choices.skill, {k: v for k, v in choices.options.items() if k != QUICK})
    roller, made = _advance(play, task, team, team, choices), 1
    while quick and task.entrant(team[0]).progress < task.terms.goal:
        if not (faster := [who for who in team if figure(play.state, who, "checks", 1) > made]):
            break
        roller, made = _advance(play, task, team, faster, choices) or roller, made + 1
    return roller


def _advance(
    play: Play, task: Task, team: Sequence[Character], rolling: Sequence[Character], choices: RoundChoices
) -> Character | None:
    """Roll for those who share one figure of progress, and return whoever rolled best."""
    efforts = sorted(_efforts(play, task, rolling, choices), key=lambda effort: effort.result.result, reverse=True)
    terms, progress = task.terms, task.entrant(team[0]).progress
    for effort in efforts if terms.way == "cumulative" else efforts[:1]:
        who, before = effort.method.who, progress
        progress = _progress_after(play, task, effort, 0 if terms.at_once else progress)
        if not terms.at_once:
            play.tell(who, "bash.extended-checks.progress", progress=progress, goal=terms.goal)
        for number, needed in enumerate(terms.clues, 1):
            if before < needed <= progress:
                play.tell(who, "bash.extended-checks.clue", number=number, total=len(terms.clues))
        if terms.doubles_silence and effort.result.doubles:
            for foe in task.members(THEIRS - task.entrant(who).side):
                task.set_entrant(play, foe, silenced=True)
    for who in team:
        task.set_entrant(play, who, progress=progress)
    return efforts[0].method.who if efforts else None


def _efforts(play: Play, task: Task, team: Sequence[Character], choices: RoundChoices) -> list[Effort]:
    methods = [method for who in team if standing(who) and (method := _best_method(play, task, who, choices))]
    if methods and task.terms.way in ("one", "assisted"):
        lead = max(methods, key=lambda method: (method.who.id == choices.roller, method.likely))
        helpers = ",".join(each.who.id for each in methods if each is not lead and task.terms.way == "assisted")
        methods = [Method(lead.who, lead.ability, {**lead.options, "helpers": helpers}, lead.likely)]
    return [_roll(play, task, method) for method in methods]


def _best_method(play: Play, task: Task, who: Character, choices: RoundChoices) -> Method | None:
    state, terms, ours = play.state, task.terms, task.entrant(who).side == OURS
    skills = terms.against if not ours else [choices.skill] if choices.skill else terms.skills
    vehicle = tied_to(state, who, DRIVING)
    if vehicle and task.on_foot and not (ours and choices.skill):
        skills = driving.abilities_for(state, vehicle, "chase")
    if vehicle and terms.chase and not driving.squares_of(state, vehicle):
        play.tell(who, "bash.extended-checks.stalled/vehicle", vehicle)
        return None
    if terms.chase and not vehicle and cannot_move(state, who):
        play.tell(who, "bash.extended-checks.stalled/held")
        return None
    if terms.every == EACH_PAGE and (causes := MAY.ask(traits_of(state, who), Act(state, who), "exert")):
        play.tell(who, "bash.extended-checks.stalled/unable", why=causes[0])
        return None
    methods: list[Method] = []
    for ability in (ability_named(state, who, skill) for skill in skills):
        for aim in terms.aims or [""]:
            options = ({"to": aim} if aim else {}) | (choices.options if ours else {})
            test, specialty = ability_test(state, who, ability, options)
            if can_try(state, who, ability, options):
                parts = [*parts_of(test), *_penalty(task, ability)]
                likely = RollTerms.of(test.state, test.label, parts).result(AVERAGE + specialty)
                methods.append(Method(who, ability, options, likely))
    if not methods:
        play.tell(who, "bash.extended-checks.no-skill")
    return max(methods, key=lambda method: method.likely, default=None)


def _roll(play: Play, task: Task, method: Method) -> Effort:
    who = method.who
    speed = [Part(say("bash.extended-checks.speed"), result=squares)] if (squares := _speed(task, who)) else []
    tags = [tag for tag, applies in (("extended", not task.terms.at_once), ("senses", task.terms.senses)) if applies]
    result = roll_ability(
        play, who, method.ability, method.options, tags=tags, parts=[*speed, *_penalty(task, method.ability)]
    )
    rolled = next(event for event in reversed(play.events) if isinstance(event, Rolled) and event.kept)
    return Effort(method, result, any(part_rules.rule_of(part) in part_rules.EXTRA_DICE for part in rolled.why))


def _speed(task: Task, who: Character) -> int:
    """Worked out for each roll, since a vehicle may be crippled or left behind."""
    state = task.state
    if not task.terms.chase or task.entrant(who).speed:
        return task.entrant(who).speed
    if vehicle := tied_to(state, who, DRIVING):
        return driving.squares_of(state, vehicle)
    return max(paces_of(state, who)["run"].squares, fastest(state, who)) if task.on_foot else 0


def _penalty(task: Task, ability: str) -> list[Part]:
    return (
        [Part(say("bash.extended-checks.brute-force"), result=-task.terms.brawn_costs)]
        if ability == BRAWN and task.terms.brawn_costs
        else []
    )


def _progress_after(play: Play, task: Task, effort: Effort, progress: int) -> int:
    """A roll that brings a complication adds nothing."""
    terms, who, result = task.terms, effort.method.who, effort.result
    three = sorted(result.faces) == [1, 2] and not effort.lucky and not _penalty(task, effort.method.ability)
    if three and terms.three_stalls:
        play.tell(who, "bash.extended-checks.complication/obstacle", lost=0)
        return progress
    if three and terms.three_resets:
        play.tell(who, "bash.extended-checks.complication/slip", lost=progress)
        return 0
    lost = terms.three_costs if three else 0
    if lost := lost or (terms.poor_costs if result.result < terms.poor_below else 0):
        play.tell(who, "bash.extended-checks.complication/snag", lost=lost)
        return max(0, progress - lost)
    if not task.entrant(who).fired:
        return progress + result.result
    task.set_entrant(play, who, fired=False)
    play.tell(who, "bash.extended-checks.fired")
    return progress + half(result.result, who)
