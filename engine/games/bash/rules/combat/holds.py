"""Grabbing someone, being grabbed, breaking free and letting go."""

from msgspec.structs import replace

from longbox.engine.core.contract import Escape
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.attacks import strike_out
from longbox.engine.games.bash.combat.conditions import can_only_struggle, forgo_struggle, struggle_by_default
from longbox.engine.games.bash.combat.lasting_harm import struggle
from longbox.engine.games.bash.combat.means import means_named, prepare
from longbox.engine.games.bash.combat.panels import lose_panel
from longbox.engine.games.bash.combat.quick_checks import average
from longbox.engine.games.bash.combat.to_hit import HELPLESS, attack_test, conclude, defense_test, throw, to_hit
from longbox.engine.games.bash.rolls.roll import oppose, stat_part, to_beat
from longbox.engine.games.bash.rules.figures import telekinetic_strength, value_of
from longbox.engine.games.bash.rules.keys import BODY
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Guard, Result, WhyNot
from longbox.engine.games.bash.traits.gather import figure, has_flag, held_by
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Label, Subject, Test
from longbox.engine.games.bash.traits.switches import Kept, bestow
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import deferred_commands, effects
from longbox.engine.rulebook.hooks import Trait, effect_of, step
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Part, Play, Refusal, Wording, say

GRABBED = "grabbed"


class Grip(Extra, frozen=True):
    strength: int | None = None  # of a power that holds in place of Brawn


def holder_of(state: GameState, who: Character) -> Character | None:
    """A hold lapses when its holder falls or leaves."""
    hold = who.effects.get(GRABBED)
    holder = state.characters.get(hold.source) if hold else None
    return holder if holder and effects.standing(holder) else None


def held_in(state: GameState, who: Character) -> list[Character]:
    return [each for each in state.characters.values() if holder_of(state, each) is who]


def is_held_bodily(who: Character) -> bool:
    """In a hold that is not made with a power."""
    return GRABBED in who.effects and Grip.of(who.effects[GRABBED]).strength is None


def strength(state: GameState, who: Character, foe: Character) -> Part:
    """Their Brawn, or that of the power that holds the foe."""
    hold = foe.effects.get(GRABBED)
    if hold and hold.source == who.id and (level := Grip.of(hold).strength) is not None:
        return Part(Kept.of(hold).power, level)
    return stat_part(state, who, "brawn")


def _strength_test(state: GameState, who: Character, label: Label, foe: Character) -> Test:
    might = strength(state, who, foe)
    tags = frozenset([Tag.WRESTLING, "brawn" if might.rule == "brawn" else Tag.MIND_POWERED])
    return Test(state, who, label, tags, (might,), foe)


def brawn_contest(play: Play, act: Act, foe: Character) -> int:
    """Brawn against Brawn. The margin is 0 or more for a win, and below 0 for a loss."""
    state, who = act.state, act.who
    mine = throw(play, _strength_test(state, who, "attack", foe))
    theirs = HELPLESS
    if effects.standing(foe):
        theirs = throw(play, _strength_test(state, foe, "defense", who))
    play.witness(Exchange(state, who, foe, act.means, mine, theirs, least=to_beat(who, foe, Result(0))))
    margin = mine.result - theirs.result
    if oppose(play, who, mine, foe, theirs, act.means.name):
        return max(0, margin)
    if holder_of(state, foe) is who and has_flag(state, foe, hooks.REVERSES_HOLDS) and -margin >= _reversal(state, foe):
        _reverse(play, foe, who)
    return min(margin, -1)


def _reversal(state: GameState, who: Character) -> int:
    return figure(state, who, "reversal", RULEBOOK.values(state, "break-free")["reversal"])


def release(play: Play, who: Character, reason: Wording) -> None:
    effects.end(play, who, GRABBED, reason)
    effects.end(play, who, deferred_commands.IDLE)
    for restraint in effects.named(who, "restrained"):
        effects.end(play, who, restraint.key, reason)


def _reverse(play: Play, who: Character, holder: Character) -> None:
    release(play, who, say("bash.wrestling.reverses"))
    bestow(play, who, None, holder, Effect(GRABBED, until="scene"))


def grab(play: Play, act: Act, target: Character) -> int | None:
    """The margin, if it took hold. Each side uses the better of Brawn and Agility."""
    state, who, means = act.state, act.who, replace(act.means, name=RULEBOOK["grab"].name)
    hold, power = Effect(GRABBED, until="scene"), None
    if "using" in act.tactics:
        held = held_by(state, who).get(means_named(state, who, act.tactics["using"]))
        if not held or held.power.rule != "telekinesis" or held.barred:
            raise Refusal("bash.wrestling.not-from-afar")
        power, tags = held.power, means.tags - {Tag.TOUCH, Tag.UNARMED, Tag.MELEE}
        means = replace(means, hit_stat="mind", tags=tags)
        hold = replace(hold, extra=Grip(telekinetic_strength(act, power.level)).stored())
    else:
        ways = (replace(means, hit_stat=name) for name in BODY)
        means = max(ways, key=lambda each: average(attack_test(state, who, target, each)))
    ways = (replace(means, against=name) for name in BODY)
    means = max(ways, key=lambda each: average(defense_test(state, target, who, each)))
    hit, rolled = to_hit(play, replace(act, means=means), target, throw(play, attack_test(state, who, target, means)))
    if hit:
        bestow(play, who, power, target, hold)
    conclude(play, rolled, hit)
    return rolled.margin if hit and holder_of(state, target) is who else None


@hooks.USE("grab")
@step
def grabs(play: Play, trait: Trait, act: Act) -> None:
    target, then = act.targets[0], act.tactics.get("then")
    passed_on = {word: value for word, value in act.tactics.items() if word in ("wall", "lethal", "from")}
    follow = prepare(act.state, act.who, means_named(act.state, act.who, then), [target], passed_on) if then else None
    if follow and "wield" in follow.means.names:
        raise Refusal("bash.wrestling.wield-later")
    margin = grab(play, act, target)
    if margin is not None and (is_minion(target) or margin >= value_of(trait, act, "at_once")):
        if follow:
            strike_out(play, follow)
        else:
            play.note("bash.wrestling.move-at-once", who=act.who.name)


@hooks.AGAINST(GRABBED, on=("attack", "damage"), steady=True)
def helps_holders_blows(trait: Trait, test: Test) -> Part | None:
    blow = Tag.MELEE in test.tags and test.tags.isdisjoint((Tag.WRESTLING, Tag.WIELDED))
    if not blow or test.who.id != effect_of(trait).source:
        return None
    return Part(say("bash.parts.hold"), dice=value_of(trait, test, "dice"))


@hooks.GUARD(GRABBED)
def holds_fast(trait: Trait, blow: Blow) -> Guard | None:
    holder = holder_of(blow.state, blow.who)
    fast = holder and holder is blow.attacker and has_flag(blow.state, holder, hooks.HOLDS_HELPLESS)
    return Guard(helpless=True, why=say("bash.wrestling.held-fast")) if fast else None


@hooks.MAY(GRABBED, on="attack")
def limits_attacks(trait: Trait, act: Act) -> WhyNot | None:
    holder, tags = holder_of(act.state, act.who), act.means.tags
    if holder is None and effect_of(trait).source:
        return None
    innate = act.power is not None and not act.means.item and Tag.MELEE not in tags
    bodiless = innate or Tag.MENTAL in tags or act.means.hit_stat == "mind"
    blow = Tag.TOUCH in tags and tags.isdisjoint((Tag.SLAM, Tag.WRESTLING))
    if bodiless or "using" in act.tactics or (blow and (holder is None or act.targets == (holder,))):
        return None
    return say("bash.wrestling.held", who=act.who.name)


@hooks.DUE(GRABBED, on="panel")
@step
def struggles(play: Play, trait: Trait, subject: Subject) -> None:
    if holder_of(play.state, subject.who):
        struggle_by_default(play, subject.who, say("bash.wrestling.plight"))


hooks.COST(GRABBED, on=("attack", "use"))(forgo_struggle)


def _bonds(who: Character) -> list[Effect]:
    known = (each for each in who.effects.values() if each.name in RULEBOOK)
    return [each for each in known if "keeps_panel" in RULEBOOK[each.name].values]


def escape_of(state: GameState, who: Character) -> Escape | None:
    if _bonds(who):
        return Escape("break-free", can_only_struggle(state, who))
    return Escape("break-free", False) if GRABBED in who.effects else None


@hooks.USE("break-free")
@step
def breaks_free(play: Play, trait: Trait, act: Act) -> None:
    who, holder = act.who, holder_of(act.state, act.who)
    if bonds := _bonds(who):
        struggle(play, who, bonds[0])
    elif holder is None and GRABBED in who.effects:
        release(play, who, say("bash.wrestling.no-holder"))
    elif holder is None:
        raise Refusal("bash.wrestling.not-held", who=who.name)
    else:
        _wrench(play, act, holder)


def _wrench(play: Play, act: Act, holder: Character) -> None:
    who = act.who
    play.tell(who, "bash.wrestling.break-free", holder)
    if (margin := brawn_contest(play, act, holder)) >= _reversal(act.state, who):
        _reverse(play, who, holder)
    elif margin >= 0:
        release(play, who, say("bash.conditions.breaks-free"))
    if margin < RULEBOOK.values(act.state, "break-free")["keeps_panel"]:
        lose_panel(play, who, say("bash.conditions.panel-lost/struggling"))


@hooks.USE("release")
@step
def lets_go(play: Play, trait: Trait, act: Act) -> None:
    victims = [who for who in held_in(act.state, act.who) if who in act.targets or not act.targets]
    if not victims:
        raise Refusal("bash.wrestling.no-such-hold", who=act.who.name)
    for who in victims:
        release(play, who, say("bash.wrestling.let-go"))
