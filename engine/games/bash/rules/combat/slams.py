"""Body Slam, Alley-Oop, smashing scenery, and improvised weapons and cover."""

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.games.bash import RULEBOOK, part_rules
from longbox.engine.games.bash.combat import act_steps
from longbox.engine.games.bash.combat.areas import UNROLLED, dodge_test
from longbox.engine.games.bash.combat.damage import damage_test, inflict
from longbox.engine.games.bash.combat.distances import reach_of
from longbox.engine.games.bash.combat.materials import Material, material_named
from longbox.engine.games.bash.combat.means import means_named, prepare
from longbox.engine.games.bash.combat.quick_checks import stat_test
from longbox.engine.games.bash.combat.to_hit import (
    HELPLESS,
    attack_test,
    blow_of,
    conclude,
    guard_of,
    margin_needed,
    throw,
)
from longbox.engine.games.bash.combat.wounds import wound
from longbox.engine.games.bash.rolls.roll import oppose, parts_of, roll
from longbox.engine.games.bash.rolls.standard_dice import RollTerms
from longbox.engine.games.bash.rules.combat.tactics import BEHIND_COVER, Cover, collateral, wreck
from longbox.engine.games.bash.rules.figures import at_level, value_of, values_of
from longbox.engine.games.bash.sides import half, is_minion
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Wound
from longbox.engine.games.bash.traits.gather import stat
from longbox.engine.games.bash.traits.questions import Act, Exchange
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Effect, Message, Part, Play, Refusal, say
from longbox.events.vocabulary import Attacked

IMPROVISED = ("light-improvised", "heavy-improvised")
STOPPED = Tally("stopped", "panel")
SMASHED = Tally("smashed:{}", "scene")  # on the Narrator: the Hits that a material has lost


@hooks.MAY("body-slam", on="own")
def bowls_only_minions(trait: Trait, act: Act) -> Message | None:
    return say("bash.slams.only-minions") if len(act.targets) > 1 and not all(map(is_minion, act.targets)) else None


@hooks.USE("body-slam")
@step
def charges(play: Play, trait: Trait, act: Act) -> None:
    """Even minions roll to get out of the way. One who stands firm and wins stops the charge."""
    state, who, means = act.state, act.who, act.means
    for slot, target in enumerate(act.targets):
        rolled = Exchange(state, who, target, means, UNROLLED, UNROLLED, slot, tactics=act.tactics)
        if "brace" in act.tactics:
            conclude(play, rolled, True)
            if STOPPED.get(state, who):
                STOPPED.add(play, who, -1)
                break
            continue
        aimed, dodged = throw(play, attack_test(state, who, target, means), slot), HELPLESS
        guard = guard_of(state, target, who, means)
        if not guard.helpless:
            test, twice = dodge_test(state, target, who, means)
            dodged = roll(play, test, slot=slot, twice=twice)
        hit = oppose(play, who, aimed, target, dodged, means.name, margin=margin_needed(means, guard), kind=Attacked)
        conclude(play, replace(rolled, attack=aimed, defense=dodged), hit)


@hooks.INSTEAD("body-slam")
@step
def deals_slam_damage(play: Play, trait: Trait, rolled: Exchange) -> Wound:
    blow = blow_of(rolled)
    if "brace" not in rolled.tactics:
        return inflict(play, replace(blow, tags=blow.tags | {Tag.UNSOAKABLE}, margin=0), rolled.margin)
    test = damage_test(play.state, rolled.who, rolled.target, rolled.means)
    damage = roll(play, test, slot=rolled.slot)
    done = inflict(play, blow, damage.result)
    if done.soak > damage.result:
        parts = [part for part in parts_of(test) if part.rule != part_rules.MOMENTUM]
        unaided = RollTerms.of(play.state, test.label, parts).result(sum(damage.faces))
        wound(play, rolled.who, min(done.soak - unaided, unaided), by=rolled.target, why=[say("bash.slams.backfires")])
        STOPPED.add(play, rolled.who)
    return done


def _throwing_range(act: Act, weight: str) -> int:
    brawn = stat(act.state, act.who, "brawn")
    return at_level(RULEBOOK.values(act.state, weight)["range"], brawn) if brawn else 0


@hooks.ADJUST("alley-oop", on="own")
def sets_throwing_range(trait: Trait, act: Act) -> Adjustment:
    return Adjustment(squares=_throwing_range(act, IMPROVISED["light" not in act.tactics]))


@hooks.USE("alley-oop")
@step
def throws_friend(play: Play, trait: Trait, act: Act) -> None:
    if len(act.targets) != 1 or act.who in act.targets:
        raise Refusal("bash.slams.one-friend")
    if not are_friends(act.who, act.targets[0]):
        play.forbid(act.who, "bash.slams.not-a-friend", foe=act.targets[0].name)
    squares = tactics.number(act.tactics, "range", act.means.squares)
    play.tell(act.who, "bash.slams.alley-oop", act.targets[0], squares=squares)


def _material(act: Act) -> Material:
    if not act.tactics.get("material"):
        raise Refusal("bash.slams.no-material")
    return material_named(act.state, act.tactics["material"])


@hooks.USE("improvise-cover")
@step
def makes_cover(play: Play, trait: Trait, act: Act) -> None:
    """It shelters whoever is named, or else its maker."""
    material = _material(act)
    test = stat_test(act.state, act.who, "brawn", Part(material.name, result=-material.soak))
    hits = roll(play, test, of="Brawn").result
    if not hits:
        play.tell(act.who, "bash.slams.cover/too-tough", material=material.name)
        return
    soak, arc = half(material.soak, act.who), hits // value_of(trait, act, "hits_an_arc")
    play.tell(act.who, "bash.slams.cover/made", hits=hits, soak=soak, arc=arc)
    for who in act.recipients:
        effects.begin(play, who, Effect(BEHIND_COVER, level=hits, until="scene", extra=Cover(soak).stored()))


@hooks.USE("smash")
@step
def smashes(play: Play, trait: Trait, act: Act) -> None:
    """Blows at one material add up until it breaks."""
    state, material = act.state, _material(act)
    blow = prepare(state, act.who, means_named(state, act.who, act.tactics.get("using", "")))
    if blow.means.harm != "hits":
        raise Refusal("bash.slams.no-damage", means=blow.means.name)
    if act_steps.start(play, blow):
        tally, damage = SMASHED.of(material.name), roll(play, damage_test(state, act.who, None, blow.means)).result
        left = wreck(play, act.who, material.name, collateral(blow.means, damage), tally.get(state, state.narrator))
        tally.set(play, state.narrator, material.hits - left if left else 0)
        act_steps.finish(play, blow)


@hooks.ADJUST(*IMPROVISED, on="own")
def swings_or_throws(trait: Trait, act: Act) -> Adjustment:
    """It is thrown at anything out of reach, and swung as a Burst at several."""
    values = values_of(trait, act)
    multiplier = stat(act.state, act.who, "brawn") + values["add"]
    bursts = [area for least, area in values["bursts"].items() if multiplier >= int(least)]
    sweeps = bursts and len(act.targets) > 1 and act.tactics.keys().isdisjoint(("gang", "domino"))
    thrown = tactics.number(act.tactics, "range") > reach_of(act.state, act.who)
    area = bursts[-1] if sweeps else ""
    squares = max(1, min(_throwing_range(act, trait.rule), values["accurate"])) if thrown else None
    most = _material(act).hits + _material(act).soak if "material" in act.tactics else None
    heft = (Part(say("bash.parts.weight"), values["add"]),) if values["add"] else ()
    tags = (Tag.PHYSICAL, Tag.WEAPON, Tag.RANGED if thrown else Tag.MELEE)
    return Adjustment(tags, damage=heft, harm="hits", area=area, squares=squares, most=most)


@hooks.LANDS(*IMPROVISED)
@step
def shatters(play: Play, trait: Trait, rolled: Exchange) -> None:
    if rolled.means.most and rolled.wound.landed >= rolled.means.most:
        play.tell(rolled.who, "bash.slams.shattered")
