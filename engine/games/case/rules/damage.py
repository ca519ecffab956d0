"""Damage types and modifiers: armor-piercing, Decreasing, toxins, Probability Fallout and Psionic Saturation."""

from functools import partial

from msgspec.structs import replace

from longbox.engine.games.case import conditions
from longbox.engine.games.case.gather import OURS, level
from longbox.engine.games.case.harm import DECREASING, suffer
from longbox.engine.games.case.hooks import DUE, GUARDS, RIDES, SURROUNDINGS, TIMERS, Blow, Guard, Harm, Subject, Timer
from longbox.engine.games.case.protection import felt, soften
from longbox.engine.games.case.ranks import ladder
from longbox.engine.games.case.rolls import endures, passes, resistance
from longbox.engine.games.case.rules.illness import note_radiation
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, effect_of
from longbox.engine.toolkit import Character, Effect, Extra, Play, Step, say

SATURATION, THOUGHTS = "psionic-saturation", "thoughts"
_LASTING = ("armor-piercing", "armor-ignoring")  # the modifiers that stay with lingering damage

SHUT, OPEN = "shut", "open to all"  # the stored details of THOUGHTS


class Lingering(Extra, frozen=True, omit_defaults=False):
    """What Decreasing damage keeps of the blow that began it."""

    kind: str = "energy"
    doubled: bool = False
    riders: dict[str, int] = {}
    tags: tuple[str, ...] = ()


@GUARDS("susceptible")
def _ignore_protection(trait: Trait, blow: Blow) -> Guard | None:
    return Guard(say("case.shifts.susceptible"), "ignored") if trait.detail in blow.words else None


@RIDES(DECREASING, on="wound")
def _begin_lingering(trait: Trait, blow: Blow) -> Step:
    harm = blow.harm
    riders = {rule: times for rule, times in harm.riders.items() if rule in _LASTING}
    extra = Lingering(harm.kind, trait.level > 1, riders, tuple(sorted(harm.tags))).stored()
    effect = Effect(DECREASING, harm.type or harm.kind, harm.amount, blow.by.id if blow.by else "", extra=extra)
    return lambda play: linger(play, blow.who, effect)


def linger(play: Play, who: Character, effect: Effect) -> None:
    """Of two doses of one thing, the stronger goes on."""
    held = who.effects.get(effect.key)
    if effect.detail == "radiation":
        note_radiation(play, who)
    if (not held or held.level <= effect.level) and next_blow(play, who, effect).harm.amount:
        effects.begin(play, who, effect)


def next_blow(play: Play, who: Character, effect: Effect) -> Blow:
    state, extra = play.state, Lingering.of(effect)
    columns = Subject(state, who).figures(DECREASING)["double" if extra.doubled else "single"]
    riders = {**extra.riders, "unavoidable": 1}  # the roll to stop it is the roll to avoid it
    harm = Harm(ladder(state).shifted(effect.level, columns), extra.kind, effect.detail, riders, frozenset(extra.tags))
    return Blow(state, who, harm, state.characters.get(effect.source))


@TIMERS(DECREASING)
def _next_dose(trait: Trait, subject: Subject) -> Timer:
    return Timer(lambda play, _: _strike_again(play, subject.who, effect_of(trait)))


def _strike_again(play: Play, who: Character, effect: Effect) -> None:
    blow = next_blow(play, who, effect)
    if not soften(blow).through:
        effects.end(play, who, effect.key, say("case.damage.too-weak"))
    elif endures(play, who, "decreasing"):
        effects.end(play, who, effect.key, say("case.damage.resisted"))
    else:
        suffer(play, blow)
        weaker = replace(effect, level=blow.harm.amount)
        if next_blow(play, who, weaker).harm.amount:
            effects.begin(play, who, weaker)
        else:
            effects.end(play, who, effect.key, say("case.damage.spent"))


@RIDES("fallout", on="touch")
def _fallout(trait: Trait, blow: Blow) -> Step | None:
    def warp(play: Play) -> None:
        if not passes(play, resistance(play.state, blow.who, "fallout", "psyche")):
            effects.begin(play, blow.who, Effect("transformed"))

    return warp if all(felt(blow, word, blow.harm.amount) for word in ("warping", "probability fallout")) else None


@RIDES("saturating", on="touch")
def _saturate(trait: Trait, blow: Blow) -> Step | None:
    narrator, effect = blow.state.narrator, Effect(SATURATION, level=blow.harm.amount, extra=OURS.stored())
    held = narrator.effects.get(SATURATION)
    return None if held and held.level >= effect.level else lambda play: conditions.begin(play, narrator, effect)


@DUE(SATURATION, on="onset")
def _first_exposure(trait: Trait, subject: Subject) -> Step | None:
    return partial(_guard_thoughts, subject) if level(subject, SATURATION) else None


@TIMERS(SATURATION)
def _later_exposure(trait: Trait, subject: Subject) -> Timer | None:
    met = effects.named(subject.who, THOUGHTS)
    return None if met else Timer(lambda play, _: _guard_thoughts(subject, play), order=SURROUNDINGS)


@DUE(SATURATION, on="lifted")
def _saturation_lifted(trait: Trait, subject: Subject) -> Step:
    return partial(_forget_thoughts, subject)


@TIMERS(THOUGHTS)
def _thoughts_clear(trait: Trait, subject: Subject) -> Timer | None:
    return None if level(subject, SATURATION) else Timer(lambda play, _: _forget_thoughts(subject, play))


def _guard_thoughts(subject: Subject, play: Play) -> None:
    who, intensity = subject.who, felt(subject, "telepathy", level(subject, SATURATION))
    _forget_thoughts(subject, play)
    shut = not intensity or passes(play, resistance(play.state, who, "saturation", "psyche", intensity=intensity))
    effects.begin(play, who, Effect(THOUGHTS, SHUT if shut else OPEN, until="scene", quiet=shut))


def _forget_thoughts(subject: Subject, play: Play) -> None:
    for effect in effects.named(subject.who, THOUGHTS):
        effects.end(play, subject.who, effect.key)
