"""Disadvantages, such as Age, Freak, Secret, Susceptibility, Uncontrollable Powers and Unskilled."""

import re
from datetime import datetime

from msgspec.structs import replace

from longbox.engine.core.names import pick, squash
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.choices import Choice, chosen
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Gate
from longbox.engine.games.bash.traits.gather import held_by, spellings_of
from longbox.engine.games.bash.traits.questions import Act, Exposure, Invoking, Stretch, Subject, Test
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.difficulties import judge
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, Part, Play, Power, Refusal, Sheet, Step, say
from longbox.events.vocabulary import Rewritten

AFFECTED = "susceptible"
_BIRTH = r"(?i)\b(?:born|b\.|since)[^();]*?[0-9]{4}(?:-[0-9-]+)?"  # its numbers are no age
OLD = "over {}"  # stored as the detail of Age


@hooks.BUILD("age", on="hits")
def caps_hits_when_old(trait: Trait, sheet: Sheet) -> Figure | None:
    figures = RULEBOOK["age"].values
    years = re.search(r"[0-9]{1,9}", re.sub(_BIRTH, "", trait.detail))
    old = int(years[0]) >= figures["old_after"] if years else Choice.OLD in chosen(trait)
    return Figure(most=figures["hits"]) if old else None


@hooks.DEADLINE("age")
def onset_of_old_age(trait: Trait, stretch: Stretch) -> datetime | None:
    return None if trait.detail else stretch.birthday(RULEBOOK["age"].values["old_after"] + 1)


@hooks.DUE("age", on=("settled", "birthday"))
@step
def grows_old(play: Play, trait: Trait, subject: Subject) -> None:
    """A sheet that does not say which Age it means goes by the date of birth."""
    who, old_after = subject.who, RULEBOOK["age"].values["old_after"]
    if trait.detail or (who.age or 0) <= old_after:
        return
    from longbox.engine.forms.faults import Faults
    from longbox.engine.games.bash.sheets import reading

    detail, flaws = OLD.format(old_after), who.sheet.disadvantages
    marked = tuple(replace(each, detail=detail) if each.rule == trait.rule else each for each in flaws)
    sheet = reading.read(reading.write(replace(who.sheet, disadvantages=marked)), Faults())
    change = say("bash.disadvantages.grown-old", hits=sheet.hits, years=old_after)
    play.emit(Rewritten(who.id, sheet, min(who.hits, sheet.hits), change))


def _susceptibility(trait: Trait) -> tuple[set[str], set[str]]:
    """The stats that it names, and the things that set it off."""
    pieces = {squash(piece) for piece in re.split(rf"(?i)[,;:()]|\b({'|'.join(STATS)})\b", trait.detail) if piece}
    return pieces & set(STATS), pieces - {*STATS, ""}


@hooks.ROLL("susceptibility", steady=True)
def penalizes_stats(trait: Trait, test: Test) -> Part | None:
    stats, things = _susceptibility(trait)
    present = (*test.who.effects.values(), *test.state.narrator.effects.values())
    met = {squash(word) for effect in present for word in (effect.name, effect.detail)} | set(map(squash, test.tags))
    if things.isdisjoint(met) or test.tags.isdisjoint(stats or STATS):
        return None
    return Part(trait.name, dice=value_of(trait, test, "dice"))


@hooks.EXPOSE("susceptibility")
def marks_exposure(trait: Trait, exposure: Exposure) -> Step | None:
    effect = Effect(AFFECTED, exposure.thing, until="scene")
    if squash(exposure.thing) not in _susceptibility(trait)[1]:
        return None
    if exposure.off:
        return lambda play: effects.end(play, exposure.who, effect.key)
    return lambda play: effects.begin(play, exposure.who, effect)


@hooks.WORKS("uncontrollable-powers", on="rolled")
def misfires_on_low_dice(trait: Trait, act: Act) -> Gate | None:
    face = value_of(trait, act, "face")

    def misfire(play: Play) -> bool:
        play.tell(act.who, "bash.disadvantages.misfire", face=face)
        return False

    return misfire if max(act.faces) < face else None


def _controls(play: Play, who: Character, power: Power) -> bool:
    return judge(
        play, who, play.roll(who, "control", "1d6").result, [power.level + 1], say("bash.disadvantages.control")
    )


@hooks.WORKS("uncontrollable-powers", on="switch-off")
def rolls_to_switch_off(trait: Trait, act: Act) -> Gate | None:
    power = act.power
    return (lambda play: _controls(play, act.who, power)) if power else None


@hooks.INVOKE("uncontrollable-powers")
def switches_on_under_stress(trait: Trait, call: Invoking) -> Step:
    from longbox.engine.games.bash.traits.switches import switch_on

    held = held_by(call.state, call.who)
    if not call.words:
        raise Refusal("bash.disadvantages.name-a-power")
    off = spellings_of([each.power for each in held.values() if not each.on])
    wanted = held[pick(" ".join(call.words), off, say("bash.disadvantages.power-that-is-off", who=call.who.name))]
    return lambda play: _controls(play, call.who, wanted.power) or switch_on(play, call.who, wanted)
