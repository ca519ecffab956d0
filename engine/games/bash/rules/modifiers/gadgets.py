"""The Gadget, Easily Taken and Fragile limitations, and disarming, breaking, taking and picking up items."""

from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.damage import damage_test
from longbox.engine.games.bash.combat.gadgets import (
    BROKEN,
    DISARMED,
    SEIZED,
    Item,
    batter,
    drop,
    in_hand,
    item_name,
    item_named,
)
from longbox.engine.games.bash.combat.quick_checks import stat_test
from longbox.engine.games.bash.combat.to_hit import guard_of
from longbox.engine.games.bash.rolls.roll import oppose, roll
from longbox.engine.games.bash.rules.holdings import details_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Tuning, WhyNot, Wound
from longbox.engine.games.bash.traits.questions import Act, Exchange, Subject
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Play, Refusal, say


@hooks.TUNE("gadget")
def needs_item_in_hand(trait: Trait, subject: Subject) -> Tuning | None:
    item = item_name(power_of(trait))
    if f"{BROKEN}:{item}" in subject.who.effects:
        return Tuning(barred=say("bash.disarming.broken", item=item))
    return None if in_hand(subject.who, item) else Tuning(barred=say("bash.disarming.lost-hold", item=item))


@hooks.MAY(DISARMED, BROKEN, on="attack")
def needs_weapon_in_hand(trait: Trait, act: Act) -> WhyNot | None:
    if act.power or act.means.item != trait.detail:
        return None
    if trait.rule == BROKEN:
        return say("bash.disarming.broken", item=trait.detail)
    return say("bash.disarming.dropped", who=act.who.name, item=trait.detail)


@hooks.ADJUST("disarm", "break", on="own")
def aims_at_item(trait: Trait, act: Act) -> Adjustment:
    return Adjustment(("disarming", Tag.AIMED), margin=RULEBOOK.values(act.state, "called")["margin"])


@hooks.MAY("disarm", "break", on="own")
def needs_held_item(trait: Trait, act: Act) -> WhyNot | None:
    items = [(who, item_named(act.state, who, trait.detail).name) for who in act.targets]
    return next((say("bash.disarming.not-in-hand", item=item) for who, item in items if not in_hand(who, item)), None)


def _disarm(play: Play, rolled: Exchange, item: Item) -> None:
    state, who, target = play.state, rolled.who, rolled.target
    if item.taken_by and rolled.margin >= item.taken_by:
        drop(play, target, item, who)
    elif item.taken_by:
        squares = play.roll(who, "scatter", "1d6", slot=rolled.slot).result
        play.tell(target, "bash.disarming.scattered", squares=squares, item=item.name)
        drop(play, target, item)
    else:
        force = roll(play, damage_test(state, who, target, rolled.means), slot=rolled.slot)
        grip = roll(play, stat_test(state, target, "brawn"), slot=rolled.slot, of="Brawn")
        if oppose(play, who, force, target, grip, say("bash.disarming.disarm")):
            drop(play, target, item)


def disarm_or_break(play: Play, trait: Trait, rolled: Exchange) -> Wound:
    """With no tactic to say which, something fragile is broken."""
    item = item_named(play.state, rolled.target, trait.detail)
    fragile = any(details_of(power, "fragile") for power in item.powers)
    if trait.rule == "break" or (trait.rule != "disarm" and fragile):
        damage = roll(play, damage_test(play.state, rolled.who, rolled.target, rolled.means), slot=rolled.slot)
        batter(play, rolled.target, item, damage.result)
    else:
        _disarm(play, rolled, item)
    return Wound()


hooks.INSTEAD("disarm", "break")(step(disarm_or_break))


@hooks.MAY("take", on="own")
def needs_helpless_target(trait: Trait, act: Act) -> WhyNot | None:
    if len(act.targets) != 1:
        raise Refusal("bash.disarming.name-one")
    target = act.targets[0]
    helpless = guard_of(act.state, target, act.who, act.means).helpless or "immobilized" in target.effects
    return None if helpless else say("bash.disarming.not-helpless")


@hooks.USE("take")
@step
def takes_item(play: Play, trait: Trait, act: Act) -> None:
    drop(play, act.targets[0], item_named(act.state, act.targets[0], act.tactics.get("item", "")), act.who)


@hooks.USE("pick-up")
@step
def picks_up(play: Play, trait: Trait, act: Act) -> None:
    """Their own, or with a target, one that the target has dropped."""
    owner = act.recipients[0]
    dropped = {each.detail: each.detail for each in effects.named(owner, DISARMED)}
    if not dropped:
        raise Refusal("bash.disarming.nothing-dropped", owner=owner.name)
    name = pick(act.tactics.get("item") or next(iter(dropped)), dropped, say("bash.disarming.dropped-item"))
    for who in list(act.state.characters.values()):
        if (seized := who.effects.get(f"{SEIZED}:{name}")) and seized.source == owner.id:
            if effects.standing(who):
                play.forbid(who, "bash.disarming.holding", item=name)
            effects.end(play, who, seized.key)
    if owner is act.who:
        effects.end(play, owner, f"{DISARMED}:{name}", say("bash.disarming.in-hand"))
    else:
        drop(play, owner, item_named(act.state, owner, name), act.who)
