"""The option that gives BASH! characters Men & Supermen's study, rust, terror and mutant reactions.

It loads only when that option is on.
"""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import WhyNot
from longbox.engine.games.bash.traits.gather import qualities_of
from longbox.engine.games.bash.traits.questions import Act, Stretch, Subject, Test
from longbox.engine.games.supermen import clock, control, death, life, mutants
from longbox.engine.games.supermen.faculties import POWER, SKILL, Faculty, knowledge
from longbox.engine.games.supermen.guests import LIFE_COURSE
from longbox.engine.games.supermen.hooks import BARRED, TERROR, Acting, traits_from
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Part, Play, Step, Wording, say
from longbox.events.vocabulary import Rolled


@hooks.DUE(LIFE_COURSE, on="settled")
@step
def watches_for_rust(play: Play, trait: Trait, subject: Subject) -> None:
    """A power that simply works, such as armor, never rusts."""
    who = subject.who
    passive = [power.name for power in who.sheet.powers if qualities_of(power).isdisjoint(("attack", "action"))]
    control.watch(play, who, play.state.now.date(), passive)


@hooks.DUE(LIFE_COURSE, on="session")
@step
def life_goes_on(play: Play, trait: Trait, subject: Subject) -> None:
    life.arise(play, subject.who, "session")


@hooks.DUE(LIFE_COURSE, on="page")
@step
def feels_stress(play: Play, trait: Trait, subject: Subject) -> None:
    life.feel_the_stress(play, subject.who)


@hooks.DUE(LIFE_COURSE, on="died")
@step
def has_aftermath(play: Play, trait: Trait, subject: Subject) -> None:
    death.aftermath(play, subject.who, conscious=death.is_conscious(subject.who))


@hooks.TIME(LIFE_COURSE)
def passes_time(trait: Trait, stretch: Stretch) -> Step:
    return lambda play: clock.time_passes(play, stretch.who, stretch.start, stretch.end)


@hooks.MAY(LIFE_COURSE, on=("attack", "use", "check"))
def bars_the_troubled(trait: Trait, act: Act) -> WhyNot | None:
    if TERROR not in act.state.rules:
        return None
    troubles = [effect for effect in act.who.effects.values() if effect.name not in ("dead", "unconscious")]
    acting = Acting(act.state, act.who, Faculty(POWER, act.power.name) if act.power else None)
    return next(iter(BARRED.ask(traits_from(act.state, troubles), acting)), None)


@hooks.COST(LIFE_COURSE, on=("attack", "use", "check"))
def exercises(trait: Trait, act: Act) -> Step:
    def note_use(play: Play) -> None:
        who = act.who
        rolls = (each for each in play.events if isinstance(each, Rolled) and each.who == who.id)
        # A skill check's `of` is the ability's name, "Skill/Specialty", and never a message.
        rolled = {each.of.partition("/")[0] for each in rolls if isinstance(each.of, str)}
        used = [Faculty(SKILL, skill.name) for skill in who.sheet.skills if skill.name in rolled]
        used += [Faculty(POWER, act.power.name)] if act.power else []
        for faculty in used:
            control.exercise(play, who, faculty, play.state.now.date())

    return lambda play: play.defer(note_use)  # which skill it was shows only in the roll


@hooks.ROLL(LIFE_COURSE)
def penalizes_rust(trait: Trait, test: Test) -> Part | None:
    if test.label in ("defense", "soak", "damage"):
        return None
    used = [Faculty(SKILL, skill.name) for skill in test.who.sheet.skills if skill.name.lower() in test.tags]
    used += [Faculty(POWER, test.means.power.name)] if test.means and test.means.power else []
    lost = max((control.FULL - control.control(test.state, test.who, each) for each in used), default=0)
    return _dice(say("bash.options.rust"), -(lost // _figure(test, "control_a_die")))


@hooks.ROLL(LIFE_COURSE, on="check")
def adds_knowledge(trait: Trait, test: Test) -> Part | None:
    known = [level for area, level in knowledge(test.state, test.who).items() if area.lower() in test.tags]
    return _dice(say("bash.options.knowledge"), max(known, default=0) // _figure(test, "knowledge_a_die"))


@hooks.ROLL(LIFE_COURSE, on=("attack", "check"), steady=True)
def penalizes_headache(trait: Trait, test: Test) -> Part | None:
    headache = test.who.effects.get("headache") if TERROR in test.state.rules else None
    return _dice(say("bash.options.headache"), -headache.level // _figure(test, "headache_a_die")) if headache else None


@hooks.ROLL(LIFE_COURSE, on="soak")
def adds_mutant_reaction(trait: Trait, test: Test) -> Part | None:
    bonus = sum(level for substance, level in mutants.reactions(test.who).items() if substance in test.tags)
    return Part(say("bash.options.mutant-reaction"), result=bonus) if bonus else None


def _dice(source: Wording, dice: int) -> Part | None:
    return Part(source, dice=dice) if dice else None


def _figure(subject: Subject, name: str) -> int:
    return RULEBOOK.values(subject.state, LIFE_COURSE)[name]
