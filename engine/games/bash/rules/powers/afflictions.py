"""Attack powers that leave a lasting condition on the body or its powers, and those conditions."""

from fractions import Fraction

from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.conditions import forgo_struggle, struggle_or_wait
from longbox.engine.games.bash.combat.indirect_damage import Lingering, strike_again
from longbox.engine.games.bash.combat.lasting_harm import afflict, is_fresh
from longbox.engine.games.bash.combat.own_words import affects, word
from longbox.engine.games.bash.combat.quick_checks import contest
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.games.bash.rules.figures import at_level, value_of, values_of
from longbox.engine.games.bash.rules.holdings import all_powers, best_stat, details_of
from longbox.engine.games.bash.rules.keys import TRAINING
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Figure, Means, Powers, Remark, WhyNot
from longbox.engine.games.bash.traits.gather import category_of, held_by, spellings_of, stat
from longbox.engine.games.bash.traits.questions import Act, Exchange, Subject, Test
from longbox.engine.games.bash.traits.switches import bestow
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Character, Effect, GameState, Part, Play, Power, Refusal, Sheet, say

CONTINUAL = "continual-damage"


@hooks.ADJUST(CONTINUAL, on="own")
def waits_if_linked(trait: Trait, act: Act) -> Adjustment | None:
    """Linked to another damaging power, it starts on the next page."""
    linked = details_of(trait.power, "linked")
    partners = [held.power.rule for name, held in held_by(act.state, act.who).items() if name in linked]
    delayed = any(rule and RULEBOOK[rule].values.get("harm") == "hits" for rule in partners)
    return Adjustment(harm="") if delayed else None


@hooks.LANDS(CONTINUAL)
@step
def starts_suffering(play: Play, trait: Trait, rolled: Exchange) -> None:
    if (rolled.wound.lost or not rolled.means.harm) and effects.standing(rolled.target):
        power = power_of(trait)
        extra = Lingering.after(rolled).stored()
        effect = Effect("suffering", power.name, power.damage, until="scene", extra=extra)
        afflict(play, rolled, power, effect)


@hooks.DUE("suffering", on="panel")
@step
def deals_damage_again(play: Play, trait: Trait, subject: Subject) -> None:
    effect = effect_of(trait)
    if is_fresh(play.state, subject.who, effect):
        return
    source = effect.detail or RULEBOOK[CONTINUAL].name
    if not strike_again(play, subject.who, effect, CONTINUAL, source).lost:
        effects.end(play, subject.who, effect.key, say("bash.afflictions.soaked"))


@hooks.LANDS("immobilization")
@step
def immobilizes(play: Play, trait: Trait, rolled: Exchange) -> None:
    difficulty = value_of(trait, rolled, "a_level") * power_of(trait).damage
    held = rolled.target.effects.get("immobilized")
    if not held or held.level <= difficulty:
        bestow(play, rolled.who, trait.power, rolled.target, Effect("immobilized", level=difficulty))


@hooks.DUE("immobilized", "stapled", on="panel")
@step
def struggles(play: Play, trait: Trait, subject: Subject) -> None:
    struggle_or_wait(play, subject.who, effect_of(trait))


hooks.COST("immobilized", "stapled", on="use")(forgo_struggle)


@hooks.MAY("immobilized", on="attack")
def bars_attacks(trait: Trait, act: Act) -> WhyNot:
    return say("bash.afflictions.immobilized", who=act.who.name)


@hooks.MAY("immobilized", on="exert")
def bars_countering(trait: Trait, act: Act) -> WhyNot | None:
    return bars_attacks(trait, act) if act.power else None


def nullifiable(state: GameState, target: Character, means: Means) -> list[Power]:
    """Inherent powers, highest first, or only those of one category if the power is limited to it."""
    only = {word(each).removesuffix("power") for each in details_of(means.power, "only-affects-x")}
    categories = {word(category_of(power)) for power in target.sheet.powers if power.rule}
    untouched = {"sized"} if affects(means, "machines") or affects(means, "gadgets") else {"sized", "gadget"}
    found = [held.power for held in held_by(state, target).values() if held.qualities.isdisjoint(untouched)]
    if only & categories:
        found = [power for power in found if power.rule and word(category_of(power)) in only]
    return sorted(found, key=worth_aiming_at)


def worth_aiming_at(power: Power) -> tuple[bool, int]:
    """For sorting: the highest first, and true powers before any that come of training."""
    return category_of(power) == TRAINING, -power.level


def power_aimed_at(options: list[Power], target: Character, text: str) -> Power:
    """The one named, or else the first."""
    if not options:
        raise Refusal("bash.afflictions.no-power", target=target.name)
    what = say("bash.afflictions.such-power", target=target.name)
    name = pick(text, spellings_of(options), what) if text else options[0].name
    return next(power for power in options if power.name == name)


@hooks.MAY("nullify", on="own")
def needs_power_to_nullify(trait: Trait, act: Act) -> None:
    if len(act.targets) == 1:
        power_aimed_at(nullifiable(act.state, act.targets[0], act.means), act.targets[0], act.tactics.get("power", ""))


@hooks.LANDS("nullify")
@step
def nullifies(play: Play, trait: Trait, rolled: Exchange) -> None:
    try:
        options = nullifiable(play.state, rolled.target, rolled.means)
        power = power_aimed_at(options, rolled.target, rolled.tactics.get("power", ""))
    except Refusal:  # one of several in an area
        play.tell(rolled.target, "bash.afflictions.unaffected")
        return
    factor, level = Part(trait.name, power_of(trait).damage), Part(power.name, abs(power.level))
    if contest(play, rolled.who, factor, rolled.target, level, trait.name):
        bestow(play, rolled.who, trait.power, rolled.target, Effect("nullified", power.name, until="scene"))


@hooks.POWERS("nullified")
def suppresses_power(trait: Trait, subject: Subject) -> Powers:
    return Powers(lost=tuple(power for power in all_powers(subject.who) if power.name == trait.detail))


@hooks.ADJUST("slow", on="own")
def resisted_by_stat(trait: Trait, act: Act) -> Adjustment:
    return Adjustment(against=PowerExtra.of(power_of(trait)).stat or "agility")


@hooks.LANDS("slow")
@step
def slows(play: Play, trait: Trait, rolled: Exchange) -> None:
    pages = 1 + max(0, rolled.margin) // value_of(trait, rolled, "a_page")
    bestow(play, rolled.who, trait.power, rolled.target, Effect("slowed"), pages)


@hooks.ADJUST("weaken", on="own")
def aims_with_best_stat(trait: Trait, act: Act) -> Adjustment:
    return Adjustment(hit_stat=max(("agility", "mind"), key=lambda name: stat(act.state, act.who, name)))


@hooks.LANDS("weaken")
@step
def weakens(play: Play, trait: Trait, rolled: Exchange) -> None:
    power, target = power_of(trait), rolled.target
    if contest(play, rolled.who, Part(power.name, power.level + 1), target, best_stat(play.state, target), power.name):
        dice = min(power.damage, value_of(trait, rolled, "most"))
        effect = Effect("weakened", PowerExtra.of(power).stat or "brawn", dice, until="scene")
        if dice >= target.effects.get(effect.key, effect).level:
            bestow(play, rolled.who, power, target, effect)


@hooks.ROLL("weakened", steady=True)
def penalizes_stat(trait: Trait, test: Test) -> Part | None:
    """A Weakened Mind also saps the damage and strength of mental powers."""
    sapped = trait.detail == "mind" and Tag.MIND_POWERED in test.tags
    return Part(say("bash.afflictions.weakened"), dice=-trait.level) if sapped or trait.detail in test.tags else None


@hooks.FIGURE("weakened", on="movement")
def slows_the_weakened(trait: Trait, subject: Subject) -> Figure | None:
    shares = values_of(trait, subject)["speed"]
    slowed = trait.detail == "agility" and trait.level > 0
    return Figure(times=Fraction(*at_level(shares, trait.level))) if slowed else None


@hooks.REVIEW("weaken")
def needs_a_stat(trait: Trait, _: Sheet) -> Remark | None:
    remark = Remark(say("bash.afflictions.no-stat", power=trait.name), fault=False)
    return None if PowerExtra.of(power_of(trait)).stat else remark
