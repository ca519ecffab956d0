"""Intense Training powers: weak points, extra attacks, two weapons and weapon bonuses."""

from collections.abc import Callable

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.core.names import squash
from longbox.engine.games.bash import RULEBOOK, purses, pushing
from longbox.engine.games.bash.combat.damage import absorb, damage_parts, scales_of
from longbox.engine.games.bash.combat.distances import stride
from longbox.engine.games.bash.combat.gadgets import item_named
from longbox.engine.games.bash.combat.panels import for_this_page
from longbox.engine.games.bash.combat.to_hit import blow_of
from longbox.engine.games.bash.part_rules import EXTRA_DICE, rule_of
from longbox.engine.games.bash.rolls.roll import settled
from longbox.engine.games.bash.rolls.standard_dice import ONE_DIE, TWO_DICE, Thrown
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.rules.keys import TRAINING
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, CappedBonus, Flurry, Means, Pace, Scale, WhyNot, Wound
from longbox.engine.games.bash.traits.gather import category_of, held_by, stat, traits_of
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Subject
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.history.rolls_in_action import REUSED
from longbox.engine.mechanics import pools
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, Part, Play, Power, Refusal, say
from longbox.events.vocabulary import Rolled, Stood

Instead = Callable[[Play], Wound]
AIMING = "taking-aim"
POWERS_USED, USES_OF = Tally("powers used", "page"), Tally("uses of {}", "page")


@hooks.DEALS("attack-weak-point")
def finds_weak_point(trait: Trait, blow: Blow) -> Scale | None:
    values = values_of(trait, blow)
    wounding = blow.margin >= values["margin"] and blow.means and blow.means.harm == "hits"
    return Scale(say("bash.training.weak-point"), force=values["times"]) if wounding else None


@hooks.MAY("weak-point", "opening", on="own")
def needs_the_training(trait: Trait, act: Act) -> WhyNot | None:
    needed = "attack-weak-point" if trait.rule == "weak-point" else "disarm-expert"
    if trait.rule == "opening":
        for target in act.targets:
            item_named(act.state, target, trait.detail)
    elif trait.detail not in ("", "push"):
        raise Refusal("bash.training.bad-weak-point", detail=trait.detail)
    elif not trait.detail and not pools.balance(purses.points(act.state, act.who, next(iter(act.targets), None))):
        raise Refusal("bash.training.no-point", who=act.who.name)
    trained = traits_of(act.state, act.who).has(needed)
    return None if trained else say("bash.training.untrained", power=RULEBOOK[needed].name)


def _extra_die(play: Play, who: Character) -> list[int]:
    """What a Hero Die added to the attack that they have just rolled."""
    rolls = [each for each in play.events if isinstance(each, Rolled) and each.kept and each.who == who.id]
    parts = next((each.why for each in reversed(rolls) if each.label == "attack"), ())
    return [part.dice for part in parts if rule_of(part) in EXTRA_DICE]


@hooks.INSTEAD("weak-point")
def reuses_attack_dice(trait: Trait, rolled: Exchange) -> Instead | None:
    def reuse_dice(play: Play) -> Wound:
        from longbox.engine.games.bash.rolls import apply_spends

        who, blow = rolled.who, blow_of(rolled)
        if trait.detail:
            pushing.pay_for_now(play, who, pushing.cost(play.state, "point"))
        else:
            pools.pay(play, purses.points(play.state, who, rolled.target), 1, RULEBOOK["attack-weak-point"].name)
        scales = scales_of(blow)
        parts, terms = settled(play, who, "damage", [*damage_parts(blow, scales), REUSED])
        faces = (*rolled.attack.faces, *_extra_die(play, who))
        dice = TWO_DICE if len(rolled.attack.faces) > 1 else ONE_DIE  # at x0, or the figure that other dice stand for
        thrown = Thrown(who, "damage", "", blow.tags, dice, parts, terms, faces)
        apply_spends.apply(play, thrown, play.amendments(who, "damage"))
        terms, result = thrown.terms, thrown.outcome().result
        figures = (result, terms.multiplier, terms.dice, terms.bonus, tuple(thrown.parts))
        play.emit(Stood(who.id, "damage", sum(faces), *figures))
        return absorb(play, blow, result, scales)

    return reuse_dice if rolled.attack.faces and rolled.means.harm else None


@hooks.INSTEAD("opening")
def disarms_on_opening(trait: Trait, rolled: Exchange) -> Instead | None:
    from longbox.engine.games.bash.rules.modifiers.gadgets import disarm_or_break

    if rolled.margin < RULEBOOK.values(rolled.state, "called")["margin"]:
        return None
    return lambda play: disarm_or_break(play, trait, rolled)


@hooks.FLURRY("double-taps")
def shoots_twice(trait: Trait, act: Act) -> Flurry | None:
    aimed = Tag.RANGED in act.means.tags and act.means.item and not tactics.number(act.tactics, "moved")
    if not aimed:
        return None
    state, who, weapon = act.state, act.who, act.power.name if act.power else ""
    busy = POWERS_USED.get(state, who) > (USES_OF.of(weapon).get(state, who) if weapon else 0)
    barred = say("bash.training.used-a-power") if busy else None
    aiming = for_this_page(state, Effect(AIMING, weapon, quiet=True))
    return Flurry(RULEBOOK[trait.rule].name, times=2, one_target=True, barred=barred, leaves=aiming)


def _super_power(act: Act) -> Power | None:
    """The power that an act uses, unless it is only training."""
    return act.power if act.power and category_of(act.power) != TRAINING else None


@hooks.COST("double-taps", on=("attack", "use"))
@step
def counts_powers(play: Play, trait: Trait, act: Act) -> None:
    if (power := _super_power(act)) and play.state.fight:
        POWERS_USED.add(play, act.who)
        USES_OF.of(power.name).add(play, act.who)


@hooks.MAY(AIMING, on=("attack", "use"))
def bars_other_powers(trait: Trait, act: Act) -> WhyNot | None:
    other = (power := _super_power(act)) and power.name != trait.detail
    return say("bash.training.aiming") if other or tactics.number(act.tactics, "moved") else None


@hooks.FLURRY("offhand-shooting")
def shoots_with_both_hands(trait: Trait, act: Act) -> Flurry | None:
    in_one_hand = Tag.RANGED in act.means.tags and ("one-handed" in act.means.tags or (act.power and act.means.item))
    return Flurry(RULEBOOK[trait.rule].name, value_of(trait, act, "dice"), times=2) if in_one_hand else None


@hooks.FLURRY("paired-weapons")
def strikes_with_both_hands(trait: Trait, act: Act) -> Flurry | None:
    dice = value_of(trait, act, "dice")
    return Flurry(RULEBOOK[trait.rule].name, dice, times=2) if Tag.MELEE in act.means.tags else None


@hooks.FLURRY("swift-strike")
def adds_an_attack(trait: Trait, act: Act) -> Flurry | None:
    dice = value_of(trait, act, "dice")
    return Flurry(RULEBOOK[trait.rule].name, dice, add=1, once_a_page=True) if Tag.MELEE in act.means.tags else None


@hooks.PACE("fleet-of-foot")
def runs_faster(trait: Trait, subject: Subject) -> Pace:
    return Pace("run", value_of(trait, subject, "an_agility") * stride(subject.state, subject.who))


@hooks.PACE("fleet-of-foot")
def jumps_further(trait: Trait, subject: Subject) -> Pace:
    further = value_of(trait, subject, "jump")
    return Pace("jump", stat(subject.state, subject.who, "brawn") ** 2 + further)


def _covers(act: Act, power: Power, means: Means) -> bool:
    rules = (each.rule for each in power.enhancements if each.rule)
    groups = {tag for rule in rules for tag in RULEBOOK.values(act.state, rule).get("covers", ())}
    named = {squash(name) for name in power.to or ([] if groups else ["unarmed"])}
    singular = {name.removesuffix("s") for name in named}
    return bool(groups & means.tags or (named | singular) & means.names)


@hooks.ADJUST("weapon-technique")
def improves_weapon(trait: Trait, act: Act) -> Adjustment | None:
    """Of several that cover a weapon, only the highest counts."""
    means, state = act.means, act.state
    if means.power or not (Tag.WEAPON in means.tags or "unarmed" in means.names):
        return None
    known = [held for held in held_by(state, act.who).values() if held.power.rule == trait.rule and held.on]
    covering = (held for held in known if _covers(act, held.power, means))
    best = max(covering, key=lambda held: held.power.level, default=None)
    if best is None or best.power.name != trait.name:
        return None
    power = next(iter(hooks.CHOOSE.ask(best.traits, replace(act, power=best.power))), best.power)
    if "unarmed" in means.names:
        most = value_of(trait, act, "unarmed_most")
        hit = CappedBonus("attack", power.name, power.hit, most)
        damage = CappedBonus("damage", power.name, power.damage, most)
        agility, brawn = stat(state, act.who, "agility"), stat(state, act.who, "brawn")
        return Adjustment(hit=hit.parts(agility), damage=damage.parts(brawn), capped=(hit, damage))
    to_hit, to_damage = ((Part(power.name, bonus),) if bonus > 0 else () for bonus in (power.hit, power.damage))
    return Adjustment(hit=to_hit, damage=to_damage)
