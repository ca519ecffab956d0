"""`roll`, `contest` and `use`: rolling an ability, a skill, a power, a knowledge area or Recognition.

Using a power is such a roll.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.core.names import choice
from longbox.engine.games.supermen import RULEBOOK, mutants
from longbox.engine.games.supermen.deeds import ACTION_OPTIONS, Deed, deed_of, embark, signed
from longbox.engine.games.supermen.extras import SheetExtra
from longbox.engine.games.supermen.faculties import KNOWLEDGE, NEW_USE, POWER, SKILL, Faculty, faculties
from longbox.engine.games.supermen.hooks import Acting, Trial
from longbox.engine.games.supermen.rolls import chance, house_part, judge, saving_throw, score_part, slowed, term, throw
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.stored_commands import Check, Contest, Use
from longbox.engine.toolkit import Character, GameState, Part, Play, Refusal, say
from longbox.events.vocabulary import Judged

RECOGNITION, RADIATION = "recognition", "radiation"


def ability_named(state: GameState, who: Character, text: str) -> str:
    names = [name for name, faculty in faculties(state, who).items() if faculty.kind != NEW_USE]
    return choice(text, [*names, RECOGNITION, RADIATION], say("supermen.checks.what-is-rolled"))


def deed_for(state: GameState, who: Character, text: str, options: Mapping[str, str]) -> Deed:
    name = ability_named(state, who, text)
    faculty = faculties(state, who).get(name)
    if faculty is None:
        return Deed(_passive_trial(state, who, name, options), Acting(state, who, deliberate=False))
    if faculty.kind == KNOWLEDGE:
        tactics.allow(options, ["new-use", "control"])
        return deed_of(chance(who, "check", name, faculty.level), Acting(state, who, faculty), options)
    action = faculty.kind in (POWER, SKILL) or bool(options)
    tactics.allow(options, ["action", "minutes", *ACTION_OPTIONS])
    tactics.bare(options, ["action"])
    trial = Trial(who, "check", tuple(target_parts(state, who, faculty)), faculty.title, action=action)
    return deed_of(trial, Acting(state, who, faculty, deliberate=action, work="minutes" in options), options)


def target_parts(state: GameState, who: Character, faculty: Faculty) -> list[Part]:
    if faculty.kind != SKILL:
        return [Part(faculty.title, result=faculty.level)]
    (ability,) = next(skill.specialties for skill in who.sheet.skills if skill.name == faculty.name)
    return [score_part(state, who, ability), house_part(faculty.name, faculty.level)]


def check(play: Play, command: Check) -> None:
    for who in play.characters(command.who):
        perform(play, who, command.ability, command.tactics, command.vs)


def use(play: Play, command: Use) -> None:
    who = play.character(command.who)
    lasting = (power for power in who.sheet.powers if shapes.shapes_of(power, *shapes.LASTING))
    switch = next((shapes.switch_of(power) for power in lasting if power.name == command.power), None)
    if command.off and not switch:
        raise Refusal("supermen.checks.never-on", power=command.power)
    if command.off and switch:
        shapes.flip(play, who, switch, off=True)
    elif perform(play, who, command.power, command.tactics) is not None:
        if switch and not shapes.is_on(who, switch):
            shapes.flip(play, who, switch, off=False)
        for target in play.characters(command.targets) or [None]:
            play.tell(who, "supermen.checks.used/on" if target else "supermen.checks.used", target, power=command.power)


def perform(play: Play, who: Character, name: str, options: Mapping[str, str], tiers: Sequence[int] = ()) -> int | None:
    """Each tier is a margin to succeed by. Return the margin, or None for a failure."""
    if name == RADIATION and name not in faculties(play.state, who):
        mutants.react(play, who, options.get("to") or RADIATION)
    deed, minutes = deed_for(play.state, who, name, options), tactics.number(options, "minutes")
    if not embark(play, deed):
        return None
    result, target = throw(play, deed.trial, deed.trains)
    tiers = tiers or [0]
    met = [tier for tier in tiers if result <= target - tier]
    judge(play, deed.trial, result, target - (met[-1] if met else tiers[0]))
    if not met:
        return None
    quality = target - result
    if deed.trial.action:
        halvings = max(0, quality) // RULEBOOK.values(play.state, "action-rolls")["quality_to_halve_time"]
        what = "supermen.checks.quality/timed" if minutes else "supermen.checks.quality"
        play.tell(who, what, quality=quality, minutes=minutes * slowed(deed.gates) / 2**halvings)
    elif name == RECOGNITION:
        play.tell(who, "supermen.checks.recognized")
    return quality


def contest(play: Play, command: Contest) -> None:
    """The better margin wins, and a tie leaves things as they stand."""
    who, other = play.characters((command.who, command.target))
    tactics.allow(command.tactics, ACTION_OPTIONS)
    margins: list[int | None] = []
    for roller, name, options in ((who, command.ability, command.tactics), (other, command.against, {})):
        faculty = faculties(play.state, roller).get(name)
        if faculty is None or faculty.kind == KNOWLEDGE:
            raise Refusal("supermen.checks.no-contest", name=name)
        deed = deed_for(play.state, roller, name, {"action": "", **options})
        if embark(play, deed):
            result, target = throw(play, deed.trial, deed.trains)
            play.tell(roller, "supermen.checks.quality", quality=target - result)
            margins.append(target - result)
        else:
            margins.append(None)
    mine, theirs = margins
    if mine is None or theirs is None:
        play.tell(who, "supermen.checks.contest/lost" if mine is None else "supermen.checks.contest/won", other)
    else:
        short = theirs - mine + 1 if mine <= theirs else mine - theirs
        play.emit(Judged(who.id, mine, theirs, mine > theirs, short, other.id, say("supermen.checks.by-quality")))


def _passive_trial(state: GameState, who: Character, name: str, options: Mapping[str, str]) -> Trial:
    if name == RECOGNITION:
        tactics.allow(options, ["local"])
        trial = chance(who, "check", say("supermen.checks.recognition"), SheetExtra.of(who.sheet).recognition or 0)
        return trial.plus(term("locally", local)) if (local := signed(options, "local")) else trial
    tactics.allow(options, ["to"])
    reaction = term("mutant-reaction", mutants.reaction_to(who, options.get("to") or RADIATION) or 0)
    save = saving_throw(state, who, "check", "constitution", reaction)
    return replace(save, of=say("supermen.checks.radiation-roll"))
