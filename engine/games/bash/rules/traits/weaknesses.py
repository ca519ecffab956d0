"""Damaging and Negating weaknesses, their Devastating forms, and going without a source of power."""

from longbox.engine.core.calendar import HOUR, MINUTE
from longbox.engine.core.names import matching
from longbox.engine.games.bash.combat.damage import strike
from longbox.engine.games.bash.combat.own_words import things_in
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.rules.holdings import all_powers
from longbox.engine.games.bash.rules.keys import BODY, DAMAGING, NEGATING
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Powers, Scale
from longbox.engine.games.bash.traits.questions import Blow, Exposure, Stretch, Subject
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, Part, Play, Step, say

EXPOSED, SUPPLIED, DEPENDENT = "exposed", "supplied", "dependent"


@hooks.HARM(*DAMAGING)
def multiplies_damage(trait: Trait, blow: Blow) -> Scale | None:
    if blow.tags.isdisjoint(things_in(trait.detail)) or (blow.means and blow.means.harm == "knock-back"):
        return None
    return Scale(say("bash.weaknesses.weakness-to", thing=trait.detail), value_of(trait, blow, "times"))


def _names(trait: Trait, exposure: Exposure) -> bool:
    return bool(matching(exposure.thing, dict.fromkeys((trait.detail, *things_in(trait.detail)))))


@hooks.EXPOSE(*DAMAGING)
def warns_of_damage(trait: Trait, exposure: Exposure) -> Step | None:
    """Nothing happens until it does damage."""
    times, who = value_of(trait, exposure, "times"), exposure.who

    def warn(play: Play) -> None:
        play.tell(who, "bash.weaknesses.exposed", times=times, thing=trait.detail)
        play.note("bash.weaknesses.deal-some", who=who.name, thing=things_in(trait.detail)[0])

    return warn if _names(trait, exposure) and not exposure.off else None


def _negated(trait: Trait, subject: Subject) -> bool:
    held = subject.who.effects
    if trait.level:
        return f"{DEPENDENT}:{trait.detail}" in held and f"{SUPPLIED}:{trait.detail}" not in held
    return f"{EXPOSED}:{trait.detail}" in held


@hooks.TIME(*NEGATING)
@step
def runs_out(play: Play, trait: Trait, stretch: Stretch) -> None:
    """Like food and water, a source is at hand until the Narrator says that it is not."""
    who, supply = stretch.who, stretch.who.effects.get(f"{SUPPLIED}:{trait.detail}")
    if supply and supply.ends and stretch.start < supply.ends <= stretch.end:
        play.tell(who, "bash.weaknesses.negated/want", thing=trait.detail)
        play.note("bash.weaknesses.had-it", who=who.name, thing=trait.detail)


def _cut_off(play: Play, trait: Trait, who: Character) -> None:
    """Saying so a second time does not renew their hours."""
    need = Effect(DEPENDENT, trait.detail, quiet=True)
    if need.key not in who.effects:
        ends = play.state.now + trait.level * HOUR * MINUTE
        effects.begin(play, who, Effect(SUPPLIED, trait.detail, until="time", ends=ends))
        effects.begin(play, who, need)
        play.tell(who, "bash.weaknesses.cut-off", thing=trait.detail, hours=trait.level)
    else:
        play.tell(who, "bash.weaknesses.negated/unchanged")


@hooks.EXPOSE(*NEGATING)
def exposes(trait: Trait, exposure: Exposure) -> Step | None:
    who = exposure.who

    def expose(play: Play) -> None:
        was = _negated(trait, exposure)
        if trait.level and exposure.off:
            _cut_off(play, trait, who)
            return
        if trait.level:
            effects.end(play, who, f"{DEPENDENT}:{trait.detail}")
            effects.end(play, who, f"{SUPPLIED}:{trait.detail}")
        elif exposure.off:
            effects.end(play, who, f"{EXPOSED}:{trait.detail}")
        else:
            effects.begin(play, who, Effect(EXPOSED, trait.detail))
        if was != _negated(trait, exposure):
            play.tell(who, "bash.weaknesses.negated/over" if was else "bash.weaknesses.negated")
        elif trait.level:
            play.tell(who, "bash.weaknesses.at-hand", thing=trait.detail)
        elif exposure.off:
            play.tell(who, "bash.weaknesses.negated/unchanged")
        if _negated(trait, exposure) and not (was and play.state.fight):
            _sear(play, trait, exposure)

    return expose if _names(trait, exposure) else None


def _sear(play: Play, trait: Trait, subject: Subject) -> None:
    if multiplier := values_of(trait, play).get("multiplier"):
        strike(play, Blow(play.state, subject.who, frozenset(["unsoakable"])), [Part(trait.detail, multiplier)])


@hooks.DUE("devastating-negating", on="page")
def sears_each_page(trait: Trait, subject: Subject) -> Step | None:
    return (lambda play: _sear(play, trait, subject)) if _negated(trait, subject) else None


@hooks.POWERS(*NEGATING)
def removes_powers(trait: Trait, subject: Subject) -> Powers | None:
    if not _negated(trait, subject):
        return None
    return Powers(lost=tuple(power for power in all_powers(subject.who) if power.rule != "size"))


@hooks.FIGURE(*NEGATING, on=BODY)
def caps_stats(trait: Trait, subject: Subject) -> Figure | None:
    return Figure(most=value_of(trait, subject, "stats")) if _negated(trait, subject) else None
