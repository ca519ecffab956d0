"""The powers that alien species are born with, such as extra arms, leaping, regeneration and venom."""

from fractions import Fraction

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.distances import stride
from longbox.engine.games.bash.combat.indirect_damage import Lingering, strike_again
from longbox.engine.games.bash.combat.lasting_harm import afflict, is_fresh
from longbox.engine.games.bash.combat.wounds import restore
from longbox.engine.games.bash.rolls.roll import roll
from longbox.engine.games.bash.rules.figures import at_level, value_of, values_of
from longbox.engine.games.bash.rules.modifiers.energy import EXERTED, FOR_ALL, exerted
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.allocation import range_points
from longbox.engine.games.bash.traits.answers import Adjustment, Figure, Flurry, Means, Pace, Scale, WhyNot
from longbox.engine.games.bash.traits.gather import hold, stat, traits_from, traits_of
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Subject, Test
from longbox.engine.games.bash.traits.switches import bestow
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Effect, Part, Play, Refusal, say

VENOM = say("bash.species.venom")


@hooks.USE("alien-aquatic", "alien-stretching")
@step
def exerts(play: Play, trait: Trait, act: Act) -> None:
    """Where it costs energy, the levels that were paid for last the scene."""
    if FOR_ALL in act.state.rules:
        effect = Effect(EXERTED, power_of(trait).name, trait.level, until="scene", quiet=True)
        bestow(play, act.who, trait.power, act.who, effect)
        play.tell(act.who, "bash.species.used", power=effect.detail, level=trait.level)
    elif "level" in act.tactics:
        raise Refusal("bash.species.full-strength", power=power_of(trait).name)


@hooks.FIGURE("alien-stretching", on="reach")
def extends_reach(trait: Trait, subject: Subject) -> Figure:
    free = FOR_ALL not in subject.state.rules
    return Figure(instead=1 + (trait.level if free else exerted(subject.who, power_of(trait))))


@hooks.PACE("alien-clinging")
def climbs(trait: Trait, subject: Subject) -> Pace:
    run = RULEBOOK.values(subject.state, "speeds")["run"]
    return Pace("climb", run * stride(subject.state, subject.who))


@hooks.HARM("amphibious")
def breathes_water(trait: Trait, blow: Blow) -> Scale | None:
    submerged = "underwater" in blow.who.effects or "underwater" in blow.state.narrator.effects
    return Scale(trait.name, share=0) if submerged and "drowning" in blow.tags else None


@hooks.PACE("alien-aquatic")
def swims(trait: Trait, subject: Subject) -> Pace:
    level = exerted(subject.who, power_of(trait)) or trait.level
    return Pace("swim", stat(subject.state, subject.who, "brawn") * (1 + level))


@hooks.PACE("alien-flight")
def flies(trait: Trait, subject: Subject) -> Pace:
    return Pace("fly", stride(subject.state, subject.who) * trait.level, momentum=True)


@hooks.PACE("alien-glide")
def glides(trait: Trait, subject: Subject) -> Pace:
    return Pace("glide", stride(subject.state, subject.who) * value_of(trait, subject, "an_agility"), momentum=True)


@hooks.HARM("alien-glide")
def halves_falls(trait: Trait, blow: Blow) -> Scale | None:
    return Scale(trait.name, share=Fraction(1, 2)) if "falling" in blow.tags else None


@hooks.PACE("alien-leap")
def leaps(trait: Trait, subject: Subject) -> Pace:
    return Pace("jump", stat(subject.state, subject.who, "brawn") * value_of(trait, subject, "times"))


@hooks.PACE("alien-leap")
def moves_in_mid_air(trait: Trait, subject: Subject) -> Pace:
    return Pace("in mid-air", value_of(trait, subject, "in_the_air"))


@hooks.MAY("leaping", on="own")
def needs_alien_leap(trait: Trait, act: Act) -> WhyNot | None:
    if not traits_of(act.state, act.who).has("alien-leap"):
        return say("bash.species.no-leap")
    return None if Tag.MELEE in act.means.tags else say("bash.species.leap-melee-only")


@hooks.ADJUST("leaping", on="own")
def adds_leap_damage(trait: Trait, act: Act) -> Adjustment:
    return Adjustment(damage=(Part(say("bash.species.leap"), RULEBOOK.values(act.state, "alien-leap")["damage"]),))


@hooks.FLURRY("extra-arms")
def doubles_attacks(trait: Trait, act: Act) -> Flurry | None:
    """It goes by the name of Paired Weapons, so that the two never add up."""
    dice = RULEBOOK.values(act.state, "paired-weapons")["dice"]
    return Flurry(RULEBOOK["paired-weapons"].name, dice, times=2) if Tag.MELEE in act.means.tags else None


@hooks.MEANS("natural-weapons")
def arms_them(trait: Trait, act: Act) -> Means:
    tags, damage = (
        frozenset([Tag.MELEE, Tag.TOUCH, Tag.PHYSICAL, Tag.SHARP]),
        Part(trait.name, value_of(trait, act, "damage")),
    )
    modifiers = (each for each in hold(power_of(trait)).traits.all if each.rule != "personal")
    own = traits_from(*modifiers, Trait("declared-lethal", trait.name))
    return Means(trait.name, tags, damage=(damage,), traits=own)


@hooks.USE("alien-regeneration")
@step
def regenerates(play: Play, trait: Trait, act: Act) -> None:
    test = Test(act.state, act.who, "heal", frozenset([Tag.POWER]), (Part(trait.name, trait.level),))
    restore(play, act.who, roll(play, test).result, trait.name)


@hooks.ADJUST("venomous", on="own")
def sets_venom_range(trait: Trait, act: Act) -> Adjustment | None:
    points, squares = range_points(power_of(trait).range), values_of(trait, act)["squares"]
    return Adjustment(squares=at_level(squares, points)) if points else None


@hooks.LANDS("venomous")
@step
def envenoms(play: Play, trait: Trait, rolled: Exchange) -> None:
    if rolled.wound.lost and effects.standing(rolled.target):
        venom = Effect("envenomed", level=power_of(trait).damage, until="scene", extra=Lingering.after(rolled).stored())
        afflict(play, rolled, trait.power, venom, kept=False)


@hooks.DUE("envenomed", on="panel")
@step
def venom_bites(play: Play, trait: Trait, subject: Subject) -> None:
    if is_fresh(play.state, subject.who, effect_of(trait)):
        return
    who, tags = subject.who, (Tag.POISON, Tag.CONTINUAL, Tag.UNARMORED)
    if not strike_again(play, who, effect_of(trait), "venomous", VENOM, *tags).lost:
        effects.end(play, who, trait.rule, say("bash.species.fights-it-off"))
