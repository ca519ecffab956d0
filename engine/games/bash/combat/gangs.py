"""Minions attacking as a group: forming gangs, counting their hits, and duels of minion against minion."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat import act_steps
from longbox.engine.games.bash.combat.areas import attack_area
from longbox.engine.games.bash.combat.attacks import perform
from longbox.engine.games.bash.combat.damage import Salvo
from longbox.engine.games.bash.combat.means import HELPFUL, PLAN_WORDS, arms_of, prepare
from longbox.engine.games.bash.combat.to_hit import conclude, exchange, react
from longbox.engine.games.bash.combat.wounds import wound
from longbox.engine.games.bash.part_rules import GANG
from longbox.engine.games.bash.rolls.roll import COMBAT_ROLLS
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.answers import Adjustment, Means
from longbox.engine.games.bash.traits.gather import figure, has_flag, traits_of
from longbox.engine.games.bash.traits.hooks import MAY, NO_DUELS, USE
from longbox.engine.games.bash.traits.questions import Act, Exchange
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics.effects import standing
from longbox.engine.toolkit import Character, Part, Play, say
from longbox.events.vocabulary import Judged


def attack_as_group(
    play: Play, attackers: Sequence[Character], targets: Sequence[Character], using: str, tactics: Mapping[str, str]
) -> None:
    """They share the targets out evenly, and those on one target form gangs."""
    state = play.state
    first = prepare(state, attackers[0], using, targets, tactics)
    attackers = _able(play, first, attackers)
    if all(map(is_minion, (*attackers, *targets))) and _is_plain(play, first):
        _duels(play, attackers, targets, using)
        if first.means.item:
            play.note("bash.areas.duels", using=using)
        return

    def act_of(who: Character) -> Act:
        return first if who is first.who and not play.events else prepare(state, who, using, targets, tactics)

    together = bool(first.means.area) or len(attackers) == 1
    fronts = [first.targets] if together else [(target,) for target in first.targets]
    most = RULEBOOK.values(state, "gangs")["most"] if _can_gang(first, attackers) else 1
    most = figure(state, attackers[0], "gang-size", most)
    for place, front in enumerate(fronts):
        crowd = attackers[place :: len(fronts)]
        for start in range(0, len(crowd), most):
            members = [who for who in crowd[start : start + most] if standing(who) or len(attackers) == 1]
            if members and (not start or any(map(standing, front))):
                each = [replace(act_of(who), targets=front) for who in members]
                (perform(play, each[0]) if len(each) == 1 else _gang(play, each, place + start))
    if not together and len(fronts) > len(attackers):
        play.note("bash.areas.too-few-attackers", attackers=len(attackers))
    if not any(map(standing, attackers)) and len(attackers) > 1 and not play.events:
        play.forbid(attackers[0], "bash.areas.all-down")


def _able(play: Play, act: Act, attackers: Sequence[Character]) -> Sequence[Character]:
    """Without those whose condition bars the attack, unless that is everyone standing or the Narrator overrules it."""
    ready = list(filter(standing, attackers))
    barred = [
        who for who in ready if who.effects and MAY.ask(traits_of(play.state, who), replace(act, who=who), "attack")
    ]
    if play.command.force or len(barred) == len(ready):
        return attackers
    for who in barred:
        play.note("bash.areas.left-out", who=who.name)
    return [who for who in attackers if who not in barred]


def _is_plain(play: Play, act: Act) -> bool:
    """A blow or shot with nothing declared about it, and no real dice thrown for it, can be settled by a duel."""
    means = act.means
    ordinary = means.harm == "hits" and not (means.area or means.power) and means.name in arms_of(act.state, act.who)
    thrown = any(given.label in COMBAT_ROLLS for given in (*play.command.dice, *play.command.mods))
    return ordinary and not (act.tactics or thrown) and not has_flag(act.state, act.who, NO_DUELS)


def with_hits(means: Means, hits: int) -> Means:
    """Each hit after the first adds to the damage dice."""
    return (
        Adjustment(damage=(Part(say("bash.parts.hits", hits=hits), dice=hits - 1),)).applied_to(means)
        if hits > 1
        else means
    )


def gang_hits(spare: int, size: int, step: int) -> int:
    """Count down by steps from an attack that hit with so much to spare. Each count that would hit alone is a hit."""
    return min(size, 1 + max(0, spare) // step)


def conclude_for_gang(play: Play, rolled: Exchange, hit: bool, salvo: Salvo | None) -> None:
    """Those who hit share one damage roll. To every other rule, each member has made a single attack."""
    members, target, burst = (rolled.who, *rolled.gang), rolled.target, Tag.BURST in rolled.means.tags
    step = 0 if burst else RULEBOOK.values(play.state, "gangs")["step"]
    hits = 0 if not hit else len(members) if burst else gang_hits(rolled.margin - rolled.least, len(members), step)
    met = traits_of(play.state, target)
    for place, who in enumerate(members):
        counted = replace(rolled.attack, result=rolled.attack.result - step * place)
        single = replace(rolled, who=who, attack=counted, gang=())
        if hit and not place:
            if hits > 1 and not burst:
                play.tell(target, "bash.areas.gang/is-hit", hits=hits, ready=len(members))
                single = replace(single, means=with_hits(single.means, hits))
            conclude(play, single, True, salvo)
        elif place < hits:
            react(play, single, True, met)
        elif not place or (standing(target) and target.id in play.state.characters):
            conclude(play, single, False)


def _can_gang(act: Act, attackers: Sequence[Character]) -> bool:
    plain = act.tactics.keys().isdisjoint(set(PLAN_WORDS) - {"full-rolls", "gang"})
    usual = HELPFUL not in act.means.tags and not USE.ask(act.means.traits, act)
    return plain and usual and all(map(is_minion, attackers))


def _gang(play: Play, each: Sequence[Act], slot: int) -> None:
    values = RULEBOOK.values(play.state, "gangs")
    targets = act_steps.open_to(play, each[0]).targets
    for act in each:
        act_steps.take_panel(play, act.who)
    ready = [act for act in each if act_steps.start(play, act)]
    if not ready:
        return
    act, others = replace(ready[0], targets=targets, gang=tuple(each.who for each in ready[1:])), len(ready) - 1
    title = say("bash.parts.gang", size=len(ready))
    if Tag.BURST in act.means.tags:
        numbers = Adjustment(defense=(Part(title, result=-values["burst"] * others, rule=GANG),))
    else:
        numbers = Adjustment(hit=(Part(title, result=values["step"] * others, rule=GANG),))
    act = replace(act, means=numbers.applied_to(act.means))
    if act.means.area:
        attack_area(play, act, slot)
    else:
        exchange(play, act, targets[0], slot)
    for act in ready:
        act_steps.finish(play, act)


def _duels(play: Play, attackers: Sequence[Character], targets: Sequence[Character], using: str) -> None:
    """One d6 each, with +1 for every few points of advantage. The lower is defeated."""
    values = RULEBOOK.values(play.state, "gangs")
    for slot, who in enumerate(attackers):
        foes = [target for target in targets if standing(target) and target is not who]
        if not foes or (slot and not standing(who)):
            if not slot:
                perform(play, prepare(play.state, who, using, targets[:1]))
            continue
        foe = targets[slot] if slot < len(targets) and targets[slot] in foes else foes[slot % len(foes)]
        act_steps.take_panel(play, who)
        act = prepare(play.state, who, using, [foe])
        act_steps.start(play, act)
        act_steps.finish(play, act)
        lead = who.sheet.cost - foe.sheet.cost
        mine = play.roll(who, "duel", "1d6", bonus=max(0, lead) // values["duel_points"], slot=slot).result
        theirs = play.roll(foe, "duel", "1d6", bonus=max(0, -lead) // values["duel_points"], slot=slot).result
        if abs(mine - theirs) < values["duel_margin"]:
            play.tell(who, "bash.areas.duel", foe)
            continue
        play.emit(Judged(who.id, mine, theirs, mine > theirs, target=foe.id, what=say("bash.areas.duel-verdict")))
        winner, loser = (who, foe) if mine > theirs else (foe, who)
        wound(play, loser, max(0, loser.hits), by=winner)
