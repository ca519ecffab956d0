"""Mental powers that protect, hide or move things."""

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.games.bash.combat.damage import Salvo
from longbox.engine.games.bash.combat.indirect_damage import strike_indirectly
from longbox.engine.games.bash.combat.to_hit import attack_test, conclude, throw, to_hit
from longbox.engine.games.bash.rules.figures import telekinetic_strength, value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment
from longbox.engine.games.bash.traits.gather import figure, held_by, stat
from longbox.engine.games.bash.traits.questions import Act, Exchange, Subject, Test
from longbox.engine.games.bash.traits.switches import Kept, switch_off
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Part, Play, Refusal, Step, Wording, say


@hooks.AGAINST("invisibility", on=("attack", "defense"), steady=True)
def hinders_foes(trait: Trait, test: Test) -> Part | None:
    dice = figure(test.state, test.who, "unseen", value_of(trait, test, "dice"))
    hindered = dice and test.tags.isdisjoint((Tag.MENTAL, Tag.BURST))
    return Part(say("bash.mental-utility.unseen-foe"), dice=-dice) if hindered else None


@hooks.COST("invisibility", on=("attack", "use"))
def comes_into_sight(trait: Trait, act: Act) -> Step | None:
    fighting = "helpful" not in act.means.tags
    exerted = tactics.number(act.tactics, "moved") or fighting
    if trait.on and exerted and trait.level < value_of(trait, act, "fighting" if fighting else "moving"):
        seen = say("bash.mental-utility.switched/visible")
        return lambda play: switch_off(play, act.who, held_by(act.state, act.who)[trait.name], seen)
    return None


@hooks.FOLLOWS("mind-spikes", on=("struck", "dodged"))
@step
def hurts_intruder(play: Play, trait: Trait, rolled: Exchange) -> None:
    if Tag.MENTAL in rolled.means.tags and rolled.who is not rolled.target:
        spikes = Part(trait.name, trait.level)
        strike_indirectly(play, rolled.who, rolled.target, trait.power, spikes, ["mental"], slot=rolled.slot)


@hooks.ADJUST("mind-spikes", on="own")
def strikes_with_spikes(trait: Trait, act: Act) -> Adjustment | None:
    """Aimed at someone, they are dodged by Defense and soaked by Mind."""
    if "helpful" in act.means.tags:
        return None
    spikes = Part(trait.name, trait.level)
    return Adjustment((Tag.NO_KNOCK_BACK,), damage=(spikes,), harm="hits", without=("imposed",))


@hooks.ADJUST("telekinesis", on="own")
def sets_strength_and_range(trait: Trait, act: Act) -> Adjustment:
    reach = act.means.squares or value_of(trait, act, "step") * trait.level
    strength = Part(trait.name, telekinetic_strength(act, trait.level))
    return Adjustment(("many-targets",) if "split" in act.tactics else (), damage=(strength,), squares=reach)


@hooks.ADJUST("telekinesis", always=True)
def wrestles_from_afar(trait: Trait, act: Act) -> Adjustment | None:
    if Tag.WRESTLING not in act.means.tags:
        return None
    holds = (who.effects.get("grabbed") for who in act.targets)
    is_held = any(hold and hold.source == act.who.id and Kept.of(hold).power == trait.name for hold in holds)
    return Adjustment(squares=value_of(trait, act, "step") * trait.level) if is_held or "using" in act.tactics else None


@hooks.DETAIL("telekinesis")
def shows_speed(trait: Trait, subject: Subject) -> Wording:
    squares = value_of(trait, subject, "a_mind") * stat(subject.state, subject.who, "mind")
    return say("bash.mental-utility.speed", squares=squares)


@hooks.USE("telekinesis")
def moves_things(trait: Trait, act: Act) -> Step | None:
    """One target thrown into another: each is hit separately, and takes a share of one damage roll."""
    if not act.targets:
        return lambda play: play.tell(act.who, "bash.mental-utility.used", brawn=act.means.damage[0].multiplier)
    if "split" not in act.tactics:
        return None
    shares = [tactics.number({"split": each.strip()}, "split") for each in act.tactics["split"].split(",")]
    whole = act.means.damage[0].multiplier
    if len(shares) != len(act.targets) or sum(shares) != whole or 0 in shares:
        raise Refusal("bash.mental-utility.bad-split", whole=whole, rest=whole - 1)

    def slam(play: Play) -> None:
        salvo = Salvo(act)
        for slot, (target, share) in enumerate(zip(act.targets, shares, strict=True)):
            aimed = throw(play, attack_test(act.state, act.who, target, act.means), slot)
            hit, rolled = to_hit(play, act, target, aimed, slot)
            means = replace(act.means, damage=(Part(trait.name, share), *act.means.damage[1:]))
            conclude(play, replace(rolled, means=means), hit, salvo)

    return slam
