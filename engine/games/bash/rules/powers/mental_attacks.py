"""Mental attacks, their conditions (confused, dazed, controlled), and shaking those off."""

from longbox.engine.core import tactics
from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.lasting_harm import shake_off
from longbox.engine.games.bash.combat.panels import lose_panel
from longbox.engine.games.bash.combat.quick_checks import check, contest, mind_or_level, stat_test
from longbox.engine.games.bash.combat.to_hit import exchange, reached
from longbox.engine.games.bash.rolls.roll import stat_part
from longbox.engine.games.bash.rules.as_typed import needs_area
from longbox.engine.games.bash.rules.figures import at_level, value_of
from longbox.engine.games.bash.rules.holdings import best_stat
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, WhyNot
from longbox.engine.games.bash.traits.gather import figure, qualities_of, stat, traits_of
from longbox.engine.games.bash.traits.marks import mark, marked
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Subject, Test
from longbox.engine.games.bash.traits.switches import bestow
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Character, Effect, Part, Play, Step, say

# Stored in effects, as a name or a detail
IN_AREA, ILLUSION, ONE_SENSE, SENSES = "in the area", "casting an illusion", "{} sense", "{} senses"
TRIED = Tally("{}:{}", "scene")  # Restore, by power and condition


@hooks.ADJUST("lingering", "warding", on="own")
def hits_without_contest(trait: Trait, act: Act) -> Adjustment:
    added = ("automatic-hit", "untargeted") if trait.rule == "warding" else ("automatic-hit",)
    return Adjustment(added, without=("mental",))  # there is no contest of minds


def _confuse(play: Play, who: Character, trait: Trait, target: Character) -> None:
    power, values = power_of(trait), RULEBOOK.values(play.state, "confusion")
    qualities = qualities_of(power)
    name = "warded" if "warding" in qualities else "confused"
    dice = values["dice"] * min(power.damage, values["most"])
    effect = Effect(name, IN_AREA if "lingering" in qualities else "", dice)
    bestow(play, who, power, target, effect, values["pages"])


@hooks.LANDS("confusion")
@step
def confuses(play: Play, trait: Trait, rolled: Exchange) -> None:
    _confuse(play, rolled.who, trait, rolled.target)


@hooks.USE("lingering", "warding")
@step
def fills_area(play: Play, trait: Trait, act: Act) -> None:
    for target in act.recipients:
        _confuse(play, act.who, trait, target)


@hooks.ROLL("confused", steady=True)
@hooks.AGAINST("warded", on="attack", steady=True)
def penalizes_agility(trait: Trait, test: Test) -> Part | None:
    dice = figure(test.state, test.who, "confused", trait.level) if "agility" in test.tags else 0
    return Part(say("bash.mental-attacks.confusion"), dice=-dice) if dice else None


@hooks.DUE("confused", on="panel")
@step
def shakes_off_confusion(play: Play, trait: Trait, subject: Subject) -> None:
    if not trait.detail and not shake_off(play, subject.who, effect_of(trait)):
        play.tell(subject.who, "bash.mental-attacks.confused")


@hooks.LANDS("daze")
@step
def dazes(play: Play, trait: Trait, rolled: Exchange) -> None:
    bestow(play, rolled.who, trait.power, rolled.target, Effect("dazed", until="scene"))
    if power_of(trait).damage >= value_of(trait, rolled, "most"):
        play.tell(rolled.target, "bash.mental-attacks.repelled", rolled.who)


@hooks.DUE("dazed", on="panel")
@step
def shakes_off_daze(play: Play, trait: Trait, subject: Subject) -> None:
    if not shake_off(play, subject.who, effect_of(trait)):
        lose_panel(play, subject.who, say("bash.mental-attacks.panel-lost/dazed"))


@hooks.FOLLOWS("dazed", on="struck")
def wakes_when_struck(trait: Trait, rolled: Exchange) -> Step | None:
    just_dazed = any(means.power and means.power.rule == "daze" for means in (rolled.means, *rolled.means.linked))
    if just_dazed or Tag.MENTAL in rolled.means.tags or not rolled.means.harm or not reached(rolled):
        return None
    return lambda play: effects.end(play, rolled.target, effect_of(trait).key, say("bash.mental-attacks.struck"))


@hooks.USE("illusion")
@step
def casts_illusion(play: Play, trait: Trait, act: Act) -> None:
    """Anyone named sees it for the first time."""
    power = power_of(trait)
    senses = (SENSES if power.damage > 1 else ONE_SENSE).format(power.damage)
    bestow(play, act.who, power, act.who, Effect(ILLUSION, senses, until="scene"))
    difficulty = tactics.number(act.tactics, "vs", value_of(trait, act, "difficulty"))
    what = "Mind" if "vs" in act.tactics else say("bash.powers.house-difficulty", what="Mind")
    for witness in (who for who in act.targets if who is not act.who):
        if check(play, stat_test(act.state, witness, "mind", tags=["senses"]), [difficulty], what) is not None:
            play.tell(witness, "bash.mental-attacks.suspicious")


@hooks.LANDS("memory-tampering")
@step
def tampers(play: Play, trait: Trait, rolled: Exchange) -> None:
    play.tell(rolled.target, "bash.mental-attacks.tampered")
    mark(play, rolled.target, "tampered", rolled.who, "")


@hooks.PROOF("memory-tampering", on="own")
def works_once_each(trait: Trait, blow: Blow) -> WhyNot | None:
    again = blow.attacker and marked(blow.who, "tampered", blow.attacker)
    return say("bash.mental-attacks.already-tampered") if again else None


@hooks.ADJUST("mind-control", on="own")
def needs_contingency_margin(trait: Trait, act: Act) -> Adjustment | None:
    margin = value_of(trait, act, "contingency")
    return Adjustment(margin=margin) if "contingency" in act.tactics else None


@hooks.PROOF("mind-control", on="own")
def fails_once_resisted(trait: Trait, blow: Blow) -> WhyNot | None:
    resisted = blow.attacker and marked(blow.who, "resisted", blow.attacker)
    return say("bash.mental-attacks.control-resisted") if resisted else None


@hooks.LANDS("mind-control")
@step
def takes_control(play: Play, trait: Trait, rolled: Exchange) -> None:
    bestow(play, rolled.who, trait.power, rolled.target, Effect("controlled", until="arc"))
    play.tell(rolled.target, "bash.mental-attacks.obeys")


@hooks.MISSES("mind-control")
@step
def loses_control(play: Play, trait: Trait, rolled: Exchange) -> None:
    if rolled.means.margin and rolled.margin > 0:  # the contest was won, if not by enough for a contingency
        return
    mark(play, rolled.target, "resisted", rolled.who, "session")
    if (control := rolled.target.effects.get("controlled")) and control.source == rolled.who.id:
        effects.end(play, rolled.target, control.key, say("bash.mental-attacks.resists"))


@hooks.MAY("controlled", on="attack")
def protects_controller(trait: Trait, act: Act) -> WhyNot | None:
    aimed_at = effect_of(trait).source in (who.id for who in act.targets)
    return say("bash.mental-attacks.controlled", who=act.who.name) if aimed_at else None


@hooks.MAY("snap-out", on="own")
def needs_controlled_ally(trait: Trait, act: Act) -> WhyNot | None:
    if act.targets and all("controlled" in who.effects for who in act.targets):
        return None
    return say("bash.mental-attacks.nobody-controlled")


@hooks.USE("snap-out")
@step
def snaps_out(play: Play, trait: Trait, act: Act) -> None:
    for ally in (who for who in act.targets if "controlled" in who.effects):
        master = act.state.characters.get(ally.effects["controlled"].source)
        mine = stat_test(act.state, act.who, "mind", tags=["mental"])
        if not master or contest(play, act.who, mine, master, stat_part(act.state, master, "mind"), "Mind"):
            effects.end(play, ally, "controlled", say("bash.mental-attacks.snapped-out"))


def _untried(act: Act, trait: Trait, who: Character) -> list[Effect]:
    """Their ailments, or the one named, that the power has not been tried on in this scene."""
    conditions = (each for each in who.effects.values() if each.name in RULEBOOK)
    ailments = {each.key: each for each in conditions if "ailment" in RULEBOOK[each.name].qualities}
    what = say("bash.mental-attacks.their-condition", who=who.name)
    wanted = [pick(act.tactics["condition"], ailments, what)] if "condition" in act.tactics else ailments.values()
    return [each for each in wanted if not TRIED.of(trait.name, each.key).get(act.state, who)]


@hooks.MAY("restore", on="own")
def needs_untried_condition(trait: Trait, act: Act) -> WhyNot | None:
    if any(_untried(act, trait, who) for who in act.recipients):
        return say("bash.mental-attacks.reaches-one") if needs_area(act) else None
    return say("bash.mental-attacks.all-tried", power=trait.name)


@hooks.USE("restore")
@step
def restores(play: Play, trait: Trait, act: Act) -> None:
    """A condition that nobody caused ends with no roll."""
    for who in act.recipients:
        for effect in _untried(act, trait, who)[:1]:
            TRIED.of(trait.name, effect.key).add(play, who)
            cause, mine = act.state.characters.get(effect.source), mind_or_level(act, power_of(trait))
            if not cause or contest(play, act.who, mine, cause, best_stat(act.state, cause), trait.name):
                effects.end(play, who, effect.key, say("bash.mental-attacks.restored"))


@hooks.MAY("suggestion", on="own")
def needs_calm_target(trait: Trait, act: Act) -> WhyNot | None:
    fighting = any(is_fighting(act.state, who) for who in act.targets)
    return say("bash.mental-attacks.target-fighting", power=trait.name) if fighting else None


@hooks.LANDS("suggestion")
@step
def suggests(play: Play, trait: Trait, rolled: Exchange) -> None:
    pages = max(1, value_of(trait, rolled, "pages") - stat(play.state, rolled.target, "mind"))
    bestow(play, rolled.who, trait.power, rolled.target, Effect("suggested"), pages)


@hooks.USE("telepath")
@step
def reads_minds(play: Play, trait: Trait, act: Act) -> None:
    """An open mind needs no roll."""
    depth = at_level(("feelings", "thoughts", "shared"), trait.level)
    for slot, who in enumerate(act.targets):
        traits = traits_of(act.state, who)
        if not (traits.has("mind-shield") or traits.has("mind-spikes")) or exchange(play, act, who, slot):
            play.tell(act.who, f"bash.mental-attacks.telepathy/{depth}", who)
