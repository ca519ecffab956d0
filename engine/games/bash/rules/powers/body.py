"""Powers that heal a body, reshape it or make it intangible."""

from fractions import Fraction

from longbox.engine.games.bash.combat.own_words import affects, things_in
from longbox.engine.games.bash.combat.wounds import restore
from longbox.engine.games.bash.rolls.roll import roll
from longbox.engine.games.bash.rolls.standard_dice import HALVED
from longbox.engine.games.bash.rules.as_typed import needs_area
from longbox.engine.games.bash.rules.keys import DAMAGING
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Scale, WhyNot
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.questions import Act, Blow, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, GameState, Part, Play, say

GHOSTS = ("ghost-form", "astral-projection")
SEMI_SOLID = 1  # the level at which things are halved, and not stopped
HALF = Fraction(1, 2)


@hooks.MAY("healing", on="own")
def needs_area_for_several(trait: Trait, act: Act) -> WhyNot | None:
    return say("bash.body.heals-one") if needs_area(act) else None


@hooks.USE("healing")
@step
def heals(play: Play, trait: Trait, act: Act) -> None:
    for slot, patient in enumerate(act.recipients):
        only_lethal = 0 < patient.lethal >= patient.sheet.hits - patient.hits
        parts = (Part(trait.name, trait.level), *([Part(say("bash.body.lethal-damage"), -1)] if only_lethal else []))
        gained = roll(play, Test(act.state, act.who, "heal", frozenset([Tag.POWER]), parts), slot=slot).result
        stun = patient.sheet.hits - patient.hits - patient.lethal
        restore(play, patient, gained if only_lethal else max(0, min(gained, stun)), trait.name)


def _is_ghost(state: GameState, who: Character | None) -> bool:
    return who is not None and any(traits_of(state, who).level(rule) > SEMI_SOLID for rule in GHOSTS)


def _passes_through(blow: Blow) -> bool:
    """Damage that they have a weakness to, such as silver, never passes through."""
    banes = (each.detail for each in blow.who.sheet.weaknesses if each.rule in DAMAGING)
    if any(not blow.tags.isdisjoint(things_in(bane)) for bane in banes):
        return False
    return (
        Tag.PHYSICAL in blow.tags and not affects(blow.means, "ghost-form") and not _is_ghost(blow.state, blow.attacker)
    )


@hooks.HARM(*GHOSTS)
def lets_damage_through(trait: Trait, blow: Blow) -> Scale | None:
    return Scale(trait.name, share=HALF if trait.level == SEMI_SOLID else 0) if _passes_through(blow) else None


@hooks.PROOF(*GHOSTS)
def cannot_be_grasped(trait: Trait, blow: Blow) -> WhyNot | None:
    grasping = blow.means and not blow.means.harm and trait.level > SEMI_SOLID
    return say("bash.body.insubstantial") if grasping and _passes_through(blow) else None


@hooks.MAY(*GHOSTS, on="attack")
def cannot_touch(trait: Trait, act: Act) -> WhyNot | None:
    bodily = Tag.PHYSICAL in act.means.tags and act.means.hit_stat != "mind" and not affects(act.means, "ghost-form")
    if trait.on and trait.level > SEMI_SOLID and bodily and not all(_is_ghost(act.state, who) for who in act.targets):
        return say("bash.body.cannot-touch", power=trait.name)
    return None


@hooks.USE("ghost-form")
@step
def slips_bonds(play: Play, trait: Trait, act: Act) -> None:
    from longbox.engine.games.bash.rules.combat.holds import release

    for who in act.recipients:
        if trait.level > SEMI_SOLID:
            release(play, who, say("bash.body.slips-through"))
            for bonds in ("immobilized", "stapled"):
                effects.end(play, who, bonds, say("bash.body.slips-through"))


@hooks.DEALS("ghost-form")
def halves_own_damage(trait: Trait, blow: Blow) -> Scale | None:
    return (
        Scale(say("bash.body.semi-solid"), force=HALF)
        if trait.level == SEMI_SOLID and Tag.PHYSICAL in blow.tags
        else None
    )


@hooks.ROLL("ghost-form", on="check")
def halves_agility_skills(trait: Trait, test: Test) -> Part | None:
    return HALVED if trait.level == SEMI_SOLID and test.tags >= {Tag.SKILL, "agility"} else None
