"""Wrestling moves on someone held: carry, throw, crush, wield, wrest, restrain, block and knock heads together."""

from collections.abc import Callable

from msgspec.structs import replace

from longbox.engine.core.names import squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.areas import UNROLLED
from longbox.engine.games.bash.combat.damage import Salvo, damage_test, inflict
from longbox.engine.games.bash.combat.gadgets import batter, drop, item_named
from longbox.engine.games.bash.combat.means import HELPFUL
from longbox.engine.games.bash.combat.quick_checks import average
from longbox.engine.games.bash.combat.to_hit import attack_test, conclude, defense_test, guard_of, land, throw, to_hit
from longbox.engine.games.bash.rolls.roll import oppose, roll
from longbox.engine.games.bash.rules.combat.holds import brawn_contest, grab, held_in, holder_of, release, strength
from longbox.engine.games.bash.rules.combat.tactics import cover_guard, cover_helps, nearly_hit
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Guard, Means
from longbox.engine.games.bash.traits.gather import has_flag
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange
from longbox.engine.games.bash.traits.switches import bestow
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.rulebook.hooks import Trait, effect_of, step
from longbox.engine.toolkit import Character, Effect, GameState, Message, Part, Play, Refusal, say
from longbox.events.vocabulary import Attacked

Move = Callable[[Play, Trait, Act, Character], None]


def with_a_hold(rule: str) -> Callable[[Move], None]:
    """Decorate a move that needs a hold. Against a minion, taking hold is part of the move."""

    def register(move: Move) -> None:
        @hooks.USE(rule)
        @step
        def takes_hold_first(play: Play, trait: Trait, act: Act) -> None:
            held = held_in(act.state, act.who)
            usual = held[0] if held and rule == "wield" else act.targets[0]
            victim = next((who for who in act.targets if who in held), usual)
            if rule == "wield" and sum(who is not victim for who in act.targets) != 1:
                raise Refusal("bash.wrestling.wield-target")
            if victim not in held and not is_minion(victim):
                play.forbid(act.who, "bash.wrestling.no-hold", rule=rule)
            elif victim not in held and grab(play, act, victim) is None:
                return
            move(play, trait, act, victim)

    return register


@with_a_hold("carry")
def carries(play: Play, trait: Trait, act: Act, victim: Character) -> None:
    margin = brawn_contest(play, act, victim)
    if holder_of(act.state, act.who) is victim:
        return
    if margin >= 0:
        play.tell(act.who, "bash.wrestling.carry", victim)
    elif -margin <= value_of(trait, act, "half_speed"):
        play.tell(act.who, "bash.wrestling.carry/slowed", victim)
    else:
        play.tell(act.who, "bash.wrestling.carry/stuck", victim)


def _hurled(act: Act, victim: Character, more: int, harm: str) -> Means:
    might = strength(act.state, act.who, victim)
    tags = {Tag.MUSCLE} if might.rule == "brawn" else {Tag.MIND_POWERED, Tag.LEVELS_ALONE}
    parts = (might, Part(act.means.name, more), *act.means.damage)
    return replace(act.means, harm=harm, damage_stat="", damage=parts, tags=act.means.tags | tags)


def _wield(play: Play, act: Act, victim: Character, target: Character) -> None:
    """Both take one roll of damage."""
    means = _hurled(act, victim, RULEBOOK.values(act.state, "wield")["multiplier"], "hits")
    means = replace(means, tags=means.tags - {Tag.WRESTLING, Tag.UNARMED} | {Tag.WIELDED})
    act = replace(act, means=means, targets=(target, victim))
    hit, rolled = to_hit(play, act, target, throw(play, attack_test(act.state, act.who, target, means)))
    salvo = Salvo(act)
    conclude(play, rolled, hit, salvo)
    if hit:
        means = Adjustment((Tag.NO_KNOCK_BACK,)).applied_to(means)
        land(play, replace(rolled, target=victim, means=means, slot=1), salvo)


@with_a_hold("wield")
def wields(play: Play, trait: Trait, act: Act, victim: Character) -> None:
    _wield(play, act, victim, next(who for who in act.targets if who is not victim))


@with_a_hold("throw")
def throws(play: Play, trait: Trait, act: Act, victim: Character) -> None:
    for target in [who for who in act.targets if who is not victim][:1]:
        _wield(play, act, victim, target)
    means = _hurled(act, victim, value_of(trait, act, "multiplier"), "knock-back")
    release(play, victim, say("bash.wrestling.thrown"))
    land(play, Exchange(act.state, act.who, victim, means, UNROLLED, UNROLLED))


@with_a_hold("crush")
def crushes(play: Play, trait: Trait, act: Act, victim: Character) -> None:
    if (margin := brawn_contest(play, act, victim)) > 0:
        tags = act.means.tags | {"crushing", Tag.NO_KNOCK_BACK}
        inflict(play, Blow(act.state, victim, tags, act.who, act.means, lethal=Tag.LETHAL in tags), margin)


@with_a_hold("wrest")
def wrests(play: Play, trait: Trait, act: Act, victim: Character) -> None:
    item = item_named(act.state, victim, act.tactics.get("item", ""))
    if "crush" in act.tactics:
        batter(play, victim, item, roll(play, damage_test(act.state, act.who, victim, act.means)).result)
    elif brawn_contest(play, act, victim) >= 0:
        drop(play, victim, item, act.who)


@with_a_hold("restrain")
def restrains(play: Play, trait: Trait, act: Act, victim: Character) -> None:
    action = act.tactics.get("action", "")
    if brawn_contest(play, act, victim) >= 0:
        bestow(play, act.who, None, victim, Effect("restrained", action), 1)


@hooks.MAY("restrained", on=("attack", "use"))
def bars_restrained_act(trait: Trait, act: Act) -> Message | None:
    """It cannot stop an escape, or anything that takes no movement."""
    unhindered = "ghostform" in act.means.names or act.means.hit_stat == "mind"
    if unhindered or not act.means.tags.isdisjoint((Tag.ESCAPE, Tag.MENTAL)):
        return None
    named = any(name.startswith(squash(trait.detail)) for name in act.means.names)
    barred = named if trait.detail and squash(trait.detail) != "attack" else HELPFUL not in act.means.tags
    return say("bash.wrestling.restrained") if barred else None


@with_a_hold("block")
def blocks(play: Play, trait: Trait, act: Act, victim: Character) -> None:
    if brawn_contest(play, act, victim) >= 0:
        bestow(play, victim, None, act.who, Effect("blocking"), 1)


def _shield(trait: Trait, state: GameState, who: Character, attacker: Character | None) -> Character | None:
    shield = state.characters.get(effect_of(trait).source)
    return shield if shield and shield is not attacker and holder_of(state, shield) is who else None


@hooks.GUARD("blocking")
def gives_cover(trait: Trait, blow: Blow) -> Guard | None:
    covered = _shield(trait, blow.state, blow.who, blow.attacker) and cover_helps(blow)
    return cover_guard(blow) if covered else None


@hooks.FOLLOWS("blocking", on="dodged")
@step
def hits_the_shield(play: Play, trait: Trait, rolled: Exchange) -> None:
    shield = _shield(trait, play.state, rolled.target, rolled.who)
    if shield and Tag.MENTAL not in rolled.means.tags and (rolled.defense.doubles or nearly_hit(rolled)):
        play.tell(rolled.who, "bash.wrestling.cover/shield", shield)
        land(play, replace(rolled, target=shield))


@hooks.USE("heads-together")
@step
def knocks_heads_together(play: Play, trait: Trait, act: Act) -> None:
    state, who, pair = act.state, act.who, act.targets[:2]
    if len(pair) < 2 or not all(map(is_minion, pair)):
        raise Refusal("bash.wrestling.two-minions")
    means = replace(act.means, hit_stat="brawn", harm="hits")
    tests = (defense_test(state, each, who, replace(means, against=name)) for each in pair for name in ("", "brawn"))
    best = max(tests, key=average)
    aimed = throw(play, attack_test(state, who, best.who, means))
    covers = (guard_of(state, each, who, means).margin for each in pair)
    margin = max(RULEBOOK.values(state, trait.rule)["margin"], *covers)
    if oppose(play, who, aimed, best.who, throw(play, best), means.name, margin=margin, kind=Attacked):
        for slot, target in enumerate(pair):
            tags = means.tags | {Tag.NO_KNOCK_BACK}
            inflict(play, Blow(state, target, tags, who, means, lethal=Tag.LETHAL in tags, slot=slot), aimed.result)


@hooks.USE("pull-off")
@step
def pulls_off(play: Play, trait: Trait, act: Act) -> None:
    target = act.targets[0]
    if not has_flag(act.state, target, hooks.CLINGS):
        raise Refusal("bash.wrestling.no-clinging", target=target.name)
    if brawn_contest(play, act, target) >= 0:
        play.tell(act.who, "bash.wrestling.pulled-off", target)
