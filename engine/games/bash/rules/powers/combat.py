"""The basic attack and protection powers: stopping or halving damage, deflecting shots and adding knock-back."""

from fractions import Fraction

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.damage import damage_test
from longbox.engine.games.bash.combat.own_words import things_in
from longbox.engine.games.bash.combat.to_hit import exchange
from longbox.engine.games.bash.rolls.roll import multiplier, parts_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Figure, Scale, WhyNot
from longbox.engine.games.bash.traits.gather import traits_from, traits_of
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.rulebook.hooks import Trait, power_of
from longbox.engine.toolkit import Part, Refusal, Step, say

HALF = Fraction(1, 2)


@hooks.ROLL("partial-coverage", on="soak", steady=True)
def opens_gap(trait: Trait, test: Test) -> Part | None:
    return Part(say("bash.combat-powers.gap"), -power_of(trait).level) if Tag.CALLED in test.tags else None


@hooks.ROLL("deflect", on="soak", steady=True)
def braces_against_slam(trait: Trait, test: Test) -> Part | None:
    """Braced against a body slam, it serves in place of Armor."""
    better = trait.level - traits_of(test.state, test.who).level("armor") if Tag.SLAM in test.tags else 0
    return Part(RULEBOOK[trait.rule].name, better) if better > 0 else None


@hooks.FOLLOWS("deflect", on="dodged")
def sends_shot_back(trait: Trait, rolled: Exchange) -> Step | None:
    state, means = rolled.state, rolled.means
    returnable = Tag.RANGED in means.tags and means.tags.isdisjoint((Tag.REFLECTED, Tag.BURST, Tag.ENGULFING))
    if not (rolled.defense.doubles and returnable and rolled.margin <= 0):
        return None
    if trait is not next(each for each in traits_of(state, rolled.target).all if each.rule == trait.rule and each.on):
        return None  # it goes back once, however many ways they have to deflect it
    # The shot keeps its owner's damage, though the deflector now rolls it, and loses its owner's tactics.
    damage = tuple(parts_of(damage_test(state, rolled.who, None, means)))
    own = traits_from(*(each for each in means.traits.all if each.power))
    name = say("bash.combat-powers.sent-back", means=means.name)
    shot = replace(means, title=name, tags=means.tags | {Tag.REFLECTED}, margin=0, traits=own)
    act = Act(state, rolled.target, means=replace(shot, damage_stat="", damage=damage))
    return lambda play: exchange(play, act, rolled.who, rolled.slot, rolled.defense)


def _covered(trait: Trait) -> tuple[str, ...]:
    """One thing may go by several words, as "heat or cold" does for temperatures."""
    return things_in(",".join(power_of(trait).to))


@hooks.HARM("immunity")
def stops_damage(trait: Trait, blow: Blow) -> Scale | None:
    return None if blow.tags.isdisjoint(_covered(trait)) else Scale(RULEBOOK[trait.rule].name, share=0)


@hooks.PROOF("immunity")
def stops_effect(trait: Trait, blow: Blow) -> WhyNot | None:
    if not blow.means or blow.means.harm or "helpful" in blow.tags:
        return None
    things = [thing for thing in _covered(trait) if thing in blow.tags]
    return say("bash.combat-powers.immune", thing=things[0]) if things else None


@hooks.HARM("resistance")
def halves_damage(trait: Trait, blow: Blow) -> Scale | None:
    return (
        None if blow.tags.isdisjoint(_covered(trait)) else Scale(RULEBOOK[trait.rule].name, share=HALF, cushions=False)
    )


@hooks.FIGURE("resistance", on="knock-back", steady=True)
def halves_knock_back(trait: Trait, _: Subject) -> Figure | None:
    return None if {"knock-back", "knockback"}.isdisjoint(_covered(trait)) else Figure(times=HALF)


@hooks.ADJUST("push", on="own")
def doubles_knock_back(trait: Trait, act: Act) -> Adjustment:
    means = act.means
    doubled = Part(say("bash.combat-powers.doubled"), multiplier(damage_test(act.state, act.who, None, means)))
    grappling = "contest" in act.tactics
    if grappling and Tag.MELEE not in means.tags:
        raise Refusal("bash.combat-powers.no-brawn-contest", means=means.name)
    on_brawn = "brawn" if grappling else None
    tags = ("automatic-hit",) if means.area and "ricochet" not in means.area else ()
    return Adjustment(tags, damage=(doubled,), hit_stat=on_brawn, against=on_brawn)
