"""The damage roll, multipliers, barriers, soak and knock-back; also the Narrator's `damage` and `heal`."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.games.bash import BEYOND
from longbox.engine.games.bash.combat.means import type_tags
from longbox.engine.games.bash.combat.wounds import restore, wound
from longbox.engine.games.bash.part_rules import part
from longbox.engine.games.bash.rolls.roll import (
    formula_of,
    parts_of,
    recalled,
    roll,
    roll_by,
    roll_parts,
    stand_on,
    stat_part,
    terms_of,
)
from longbox.engine.games.bash.rolls.standard_dice import SOAK_AVERAGE, Formula, RollTerms, formula_from
from longbox.engine.games.bash.sides import is_minion, round_damage
from longbox.engine.games.bash.traits.answers import Barrier, Means, Result, Scale, Wound
from longbox.engine.games.bash.traits.gather import figure, stat, traits_of
from longbox.engine.games.bash.traits.hooks import AGAINST, BARRIERS, DEALS, FLIES, HARM, SOAKED_BY_MIND, THROWN
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Act, Blow, Shove, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.stored_commands import Damage, Heal
from longbox.engine.toolkit import Character, Effect, GameState, Part, Play, say
from longbox.events.vocabulary import KnockedBack

FEET_A_BRAWN = 10
PRONE = Effect("prone", until="scene")
NO_SCALE = Scale("")
IMMEASURABLE = BEYOND // 10  # what is left of a Beyond roll after any halving


class Salvo:
    """One damage roll for several targets, which a barrier that they share meets only once."""

    def __init__(self, act: Act) -> None:
        state, means = act.state, act.means
        self._test = damage_test(state, act.who, None, means) if len(act.targets) > 1 else None
        self._rolled: Result | None = None
        self._barriers = {who.id: barriers_of(Blow(state, who, means.tags, act.who, means)) for who in act.targets}

    def strike(self, play: Play, blow: Blow) -> Wound:
        if self._test is None:
            return strike(play, blow)
        self._rolled = self._rolled or roll(play, self._test)
        state, barriers = play.state, self._barriers[blow.who.id]
        scales, usual = scales_of(blow, barriers), terms_of(self._test)
        # A weakness and the like change the multiplier for this target alone.
        total = self._rolled.dice - usual.dice if self._rolled.dice else sum(self._rolled.faces)
        extra = RollTerms.of(state, "damage", damage_parts(blow, scales)).result(total) - usual.result(total)
        rolled = self._rolled.result and max(0, self._rolled.result + extra)
        return absorb(play, blow, rolled, scales, barriers)


def damage(play: Play, who: Character, command: Damage) -> None:
    tactics.allow(command.tactics, [])
    tags = type_tags(play.state, command.kind or Tag.PHYSICAL)
    blow = Blow(play.state, who, tags, lethal=command.lethal, slot=command.who.index(who.id))
    if command.how == "exact":
        wound(play, who, command.amount, lethal=command.lethal, why=[command.kind] if command.kind else [])
    elif command.how == "rolled":
        strike(play, blow, [part("hazard", command.amount)])
    else:
        inflict(play, blow, command.amount)


def heal(play: Play, who: Character, command: Heal) -> None:
    restore(play, who, command.amount, say("bash.wounds.healed"), lethal_first=command.lethal)


def strike(play: Play, blow: Blow, parts: Sequence[Part] = (), kept: Sequence[Scale] = ()) -> Wound:
    """Roll the damage of the attacker's means, or for a hazard `parts`, and let it land.

    `kept` stands for the modifiers of a power that is gone.
    """
    if parts and blow.attacker:
        raise ValueError("An attacker's damage comes from their means, or it would lack that power's modifiers.")
    scales, attacker = (*kept, *scales_of(blow)) if kept else scales_of(blow), blow.attacker
    if attacker and blow.means and Tag.BURST in blow.tags:  # its only roll, so the one that a power can fail on
        test = damage_test(blow.state, attacker, blow.who, blow.means)
        if scales:
            test = replace(test, base=(*test.base, *damage_parts(blow, scales)[len(parts_of(test)) :]))
        rolled = roll(play, test, slot=blow.slot)
    elif attacker and blow.means and not scales:
        rolled = roll_by(play, attacker, recalled(_damage, blow.state, attacker, blow.who, blow.means), blow.slot)
    else:
        parts = damage_parts(blow, scales, parts)
        rolled = roll_parts(play, attacker or play.state.narrator, "damage", parts, slot=blow.slot)
    return absorb(play, blow, rolled.result, scales)


def inflict(play: Play, blow: Blow, amount: int) -> Wound:
    """Damage that is a figure already, such as the margin of a contest."""
    scales = scales_of(blow)
    return absorb(play, blow, amount * worst_weakness(scales).times, scales)


def scales_of(blow: Blow, barriers: Sequence[Barrier] | None = None) -> Sequence[Scale]:
    scales = HARM.ask(traits, blow) if HARM in (traits := traits_of(blow.state, blow.who)).answers else ()
    if scales and (worst := worst_weakness(scales)).times > 1 and (barriers_of(blow) if barriers is None else barriers):
        # A barrier does not share their weakness, so it multiplies only what gets through.
        scales = (replace(worst, times=1, share=worst.times), *(each for each in scales if each.times == 1))
    if blow.attacker and blow.means:
        theirs, own = traits_of(blow.state, blow.attacker), blow.means.traits
        if DEALS in theirs.answers or DEALS in own.answers:
            scales = (*DEALS.ask(theirs, blow), *DEALS.ask(own, blow, "own"), *scales)
    if blow.share == 1:
        return scales
    share = say("bash.areas.share", numerator=blow.share.numerator, denominator=blow.share.denominator)
    return (*scales, Scale(share, force=blow.share))


def is_harmless(blow: Blow) -> bool:
    """Whether its target is proof against all of its damage."""
    return any(not scale.share for scale in scales_of(blow))


def barriers_of(blow: Blow) -> Sequence[Barrier]:
    traits = traits_of(blow.state, blow.who)
    barriers = BARRIERS.ask(traits, blow) if BARRIERS in traits.answers else ()
    if blow.attacker and BARRIERS in (theirs := traits_of(blow.state, blow.attacker)).answers:
        return (*BARRIERS.ask(theirs, blow, "outward"), *barriers)
    return barriers


def worst_weakness(scales: Sequence[Scale]) -> Scale:
    worst = scales[0] if scales else NO_SCALE
    for scale in scales:
        if scale.times > worst.times:
            worst = scale
    return worst


def damage_parts(blow: Blow, scales: Sequence[Scale], given: Sequence[Part] = ()) -> list[Part]:
    parts = [*given]
    if blow.attacker and blow.means:
        parts += recalled(_damage, blow.state, blow.attacker, blow.who, blow.means).given
    if not scales:
        return parts
    if (worst := worst_weakness(scales)).times > 1:
        parts.append(_multiplied(parts, worst, worst.times))
    parts += [Part(scale.source, scale.add, rule=scale.rule) for scale in scales if scale.add]
    for scale in scales:
        if scale.again > 1:
            parts.append(_multiplied(parts, scale, scale.again))
    return parts


def _multiplied(parts: Sequence[Part], scale: Scale, times: int) -> Part:
    multiplier, bonus = sum(each.multiplier for each in parts), sum(each.result for each in parts)
    return Part(scale.source, multiplier * (times - 1), 0, bonus * (times - 1), rule=scale.rule)


def damage_test(state: GameState, who: Character, target: Character | None, means: Means) -> Test:
    base = (stat_part(state, who, means.damage_stat), *means.damage) if means.damage_stat else means.damage
    tags = means.tags | {"brawn" if Tag.MUSCLE in means.tags else means.damage_stat}
    if means.power and Tag.BURST in tags and Tag.AIMED not in tags:
        tags |= {Tag.POWER}
    if means.power and not means.damage_stat:
        tags |= {Tag.LEVELS_ALONE, Tag.MIND_POWERED} if means.hit_stat == "mind" else {Tag.LEVELS_ALONE}
    test = Test(state, who, "damage", tags, base, target, means, Tag.REFLECTED in tags)
    if target and (parts := AGAINST.ask(traits_of(state, target), test, "damage")):
        return replace(test, base=(*base, *parts))
    return test


def _damage(state: GameState, who: Character, target: Character, means: Means) -> Formula:
    return formula_from(state, who, "damage", parts_of(damage_test(state, who, target, means)))


def soak_test(blow: Blow) -> Test:
    in_the_mind = Tag.MENTAL in blow.tags or (blow.means and SOAKED_BY_MIND.holds(blow.means.traits, blow))
    name, tags = ("mind", {"mind", Tag.MENTAL, Tag.MENTAL_DEFENSE}) if in_the_mind else ("brawn", {"brawn"})
    base = (stat_part(blow.state, blow.who, name),)
    return Test(
        blow.state, blow.who, "soak", blow.tags | tags, base, blow.attacker, blow.means, Tag.UNARMORED in blow.tags
    )


def _soak(state: GameState, who: Character, attacker: Character, means: Means) -> Formula:
    return formula_of(soak_test(Blow(state, who, means.tags, attacker, means)))


def _soaked(play: Play, blow: Blow) -> int:
    who = blow.who
    if blow.attacker and blow.means and blow.tags is blow.means.tags:
        formula = recalled(_soak, blow.state, who, blow.attacker, blow.means)
    else:
        formula = formula_of(soak_test(blow))
    return (
        stand_on(play, who, formula, SOAK_AVERAGE) if is_minion(who) else roll_by(play, who, formula, blow.slot)
    ).result


def fixed_soak(blow: Blow) -> int:
    """The soak of an object, which makes no roll; 0 for anyone who does."""
    return figure(blow.state, blow.who, "fixed-soak", 0)


def hits_lost(blow: Blow, landed: int, soak: int) -> int:
    """Damage that is past measuring takes the Hits that they have, and no more."""
    lost = landed - soak
    return 0 if lost <= 0 else lost if landed < IMMEASURABLE else max(0, blow.who.hits)


def through(rolled: int, scales: Sequence[Scale], barriers: Sequence[Barrier]) -> list[Fraction]:
    """The damage that meets each barrier, and last what gets past them all. None of it is rounded."""
    forces = [Fraction(rolled) * prod(scale.force for scale in scales)]
    for barrier in barriers:
        forces.append(Fraction(max(0, forces[-1] * barrier.times - barrier.soak - barrier.hits), barrier.times))
    return forces


def landing(blow: Blow, rolled: int, scales: Sequence[Scale], barriers: Sequence[Barrier] = ()) -> int:
    """What is left of a damage roll to be soaked, rounded once."""
    if lands_whole(blow, scales, barriers):
        return rolled
    rolled = _capped(blow, rolled)
    if not barriers:
        return _scaled(blow, rolled, [factor for scale in scales for factor in (scale.force, scale.share)])
    return _scaled(blow, 1, [through(rolled, scales, barriers)[-1], *(scale.share for scale in scales)])


def lands_whole(blow: Blow, scales: Sequence[Scale], barriers: Sequence[Barrier]) -> bool:
    for scale in scales:
        if scale.force != 1 or scale.share != 1:
            return False
    return not (barriers or (blow.means and blow.means.most))


def _capped(blow: Blow, rolled: int) -> int:
    return min(rolled, blow.means.most) if blow.means and blow.means.most else rolled


def _wear(play: Play, blow: Blow, rolled: int, scales: Sequence[Scale], barriers: Sequence[Barrier]) -> None:
    for barrier, force in zip(barriers, through(_capped(blow, rolled), scales, barriers), strict=False):
        taken = max(0, _scaled(blow, barrier.times, [force]) - barrier.soak)
        barrier.worn(play, max(0, barrier.hits - taken))


def absorb(
    play: Play, blow: Blow, rolled: int, scales: Sequence[Scale], barriers: Sequence[Barrier] | None = None
) -> Wound:
    play.witness(blow)
    who, lost, soak = blow.who, 0, 0
    barriers = barriers_of(blow) if barriers is None else barriers
    landed = landing(blow, rolled, scales, barriers)
    shove = shove_of(blow, rolled, scales, barriers)
    if not blow.means or blow.means.harm != "knock-back":
        if barriers:
            _wear(play, blow, rolled, scales, barriers)
        if landed and Tag.UNSOAKABLE not in blow.tags:
            soak = fixed_soak(blow) or _soaked(play, blow)
        lost = hits_lost(blow, landed, soak)
        why = [each.source for each in scales] if scales else []
        if barriers:
            why += [each.name for each in barriers]
        if landed >= IMMEASURABLE or soak >= IMMEASURABLE:
            wound(play, who, lost, by=blow.attacker, lethal=blow.lethal, why=[say("bash.wounds.past-measure")])
            return Wound(lost, lost)
        if lost and not soak and (more := _for_soaking_nothing(blow)):
            lost += more
            why.append(say("bash.wounds.nothing-soaked", more=more))
        wound(play, who, lost, damage=landed, soak=soak, by=blow.attacker, lethal=blow.lethal, why=why)
    if shove and blow.attacker and who.id in play.state.characters:
        return Wound(landed, lost, knock_back(play, shove, blow.attacker), soak, shove.force)
    return Wound(landed, lost, 0, soak)


def _for_soaking_nothing(blow: Blow) -> int:
    """The extra Hits that a frail body loses. A hazard that allows no soak takes none."""
    is_spared = Tag.MENTAL in blow.tags or (Tag.UNSOAKABLE in blow.tags and not blow.attacker)
    return 0 if is_spared else figure(blow.state, blow.who, "unsoaked", 0)


def shove_of(blow: Blow, rolled: int, scales: Sequence[Scale], barriers: Sequence[Barrier]) -> Shove | None:
    """Measured before any Hits are lost, so a blow meets the footing that they had when it landed."""
    if not blow.attacker or not blow.tags.isdisjoint((Tag.NO_KNOCK_BACK, Tag.MENTAL)):
        return None
    state, who = blow.state, blow.who
    force = landing(blow, rolled, scales and [scale for scale in scales if scale.cushions], barriers)
    footing = stat(state, who, "brawn")
    if Tag.UNARMED in blow.tags:
        footing = figure(state, who, "footing-unarmed", footing)
    feet = force - FEET_A_BRAWN * figure(state, who, "footing", footing)
    return Shove(state, who, force, blow.tags, figure(state, who, "knock-back", feet) if feet > 0 else 0, blow)


def knock_back(play: Play, shove: Shove, attacker: Character) -> int:
    """The feet that they fly; none if a rule moves them in some other way."""
    state, who = play.state, shove.who
    theirs, own = traits_of(state, attacker), traits_of(state, who)
    is_ruled = THROWN in theirs.answers or THROWN in own.answers
    if is_ruled and (other := THROWN.ask(theirs, shove, "outward") or THROWN.ask(own, shove)):
        other[0](play)
        return 0
    if shove.feet:
        play.emit(KnockedBack(who.id, shove.feet))
        knock_down(play, who)
        fly(play, shove)
    return shove.feet


def fly(play: Play, shove: Shove) -> None:
    if shove.who.position:
        play.follow(FLIES.ask(traits_of(play.state, shove.who), shove))


def knock_down(play: Play, who: Character) -> None:
    if effects.standing(who) and PRONE.key not in who.effects and not is_thing(who):
        effects.begin(play, who, PRONE)
        due(play, who, "knocked-down")


def _scaled(blow: Blow, amount: int, factors: Sequence[Fraction | int]) -> int:
    below = 1
    for factor in factors:
        amount, below = amount * factor.numerator, below * factor.denominator
    whole, rest = divmod(amount, below)
    return round_damage(Fraction(amount, below), blow.who, blow.attacker) if rest else whole
