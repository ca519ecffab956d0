"""Taking on other people's powers and skills, and other shapes."""

from collections.abc import Callable
from math import ceil

import msgspec
from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import ability_named, skill_stats
from longbox.engine.games.bash.combat.own_words import affects
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.games.bash.rules.as_typed import form_of, typed_powers, typed_stat
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.rules.keys import BODY
from longbox.engine.games.bash.rules.powers.afflictions import power_aimed_at, worth_aiming_at
from longbox.engine.games.bash.sheets.pricing import power_cost
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.allocation import raised
from longbox.engine.games.bash.traits.answers import Figure, Means, Remark, Tuning, WhyNot
from longbox.engine.games.bash.traits.gather import SWITCHED, powers_of, qualities_of, stat
from longbox.engine.games.bash.traits.questions import Act, Exchange, Subject
from longbox.engine.games.bash.traits.switches import Kept, bestow, kept_by
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Play, Power, Refusal, Sheet, Skill, say

COPIED, MIMICKING, SHAPED = "copied", "mimicking", "shaped"
TIES = ("linked", "multi-power")  # to other powers, which a copy loses
IN_PART, AS_OBJECT, AS_SIZED = "in part", "as an object", "as an object of Size {}"  # stored as a disguise's detail


class Mimicked(Extra, frozen=True, omit_defaults=False):
    specialty: str = ""


class Shaped(Extra, frozen=True):
    """On a shape, the stats that it sets. On the switch of one of its powers, `shape` alone."""

    brawn: int | None = None
    agility: int | None = None
    mind: int | None = None
    shape: bool = False


def _copy(state: GameState, trait: Trait, target: Character, means: Means, named: str) -> Power:
    """The power named, or else the target's highest, at the highest level that Copycat can pay for."""
    points = power_of(trait).damage // RULEBOOK.values(state, trait.rule)["a_point"]
    machines = affects(means, "gadgets") or affects(means, "machines")
    # A linked Nullify may have just taken a power away, so the sheet counts too.
    known = {power.name: power for power in (*target.sheet.powers, *powers_of(state, target))}.values()
    theirs = [power for power in known if machines or "gadget" not in qualities_of(power)]
    theirs = [power for power in theirs if power.rule != trait.rule and power.level > 0]
    for power in [power_aimed_at(theirs, target, named)] if named else sorted(theirs, key=worth_aiming_at):
        power = replace(power, enhancements=tuple(each for each in power.enhancements if each.rule not in TIES))
        levels = [level for level in (RULEBOOK[power.rule].levels if power.rule else ()) if 0 < level < power.level]
        for copy in (raised(power, level - power.level) for level in (power.level, *reversed(levels))):
            if power_cost(copy) <= points:
                return replace(copy, cost=0)
    raise Refusal("bash.mimicry.nothing-to-copy", target=target.name, points=points)


@hooks.MAY("copycat", on="own")
def needs_power_to_copy(trait: Trait, act: Act) -> None:
    for target in act.targets:
        _copy(act.state, trait, target, act.means, act.tactics.get("power", ""))


@hooks.LANDS("copycat")
@step
def copies_power(play: Play, trait: Trait, rolled: Exchange) -> None:
    power = _copy(play.state, trait, rolled.target, rolled.means, rolled.tactics.get("power", ""))
    effect = Effect(COPIED, power.name, power.level, until="scene", grants=(power,))
    bestow(play, rolled.who, trait.power, rolled.who, effect)


@hooks.TUNE("copycat")
def uses_up_levels(trait: Trait, subject: Subject) -> Tuning:
    copies = (each for each in effects.named(subject.who, COPIED) if each.until)
    return Tuning(-sum(Kept.of(each).power == trait.name for each in copies) * value_of(trait, subject, "a_use"))


@hooks.LASTS("lasts-an-issue", "permanent")
def lasts_longer(trait: Trait, _: Subject) -> Callable[[Effect], Effect]:
    return lambda effect: replace(effect, until="ever" if trait.rule == "permanent" else "session")


@hooks.USE("skill-mimic")
@step
def mimics_skill(play: Play, trait: Trait, act: Act) -> None:
    """At the limit of one skill a level, the oldest is dropped."""
    seen = act.recipients[0]
    on_show = ("/".join((each.name, *each.specialties[:1])) for each in seen.sheet.skills if act.targets)
    named = act.tactics.get("skill") or next(on_show, "")
    ability = ability_named(act.state, seen, named) if named else ""
    name, _, specialty = ability.partition("/")
    if name not in skill_stats():
        raise Refusal("bash.mimicry.which-skill")
    theirs = next((each for each in seen.sheet.skills if each.name == name), None)
    if act.targets and theirs is None:
        play.forbid(seen, "bash.mimicry.lacks-skill", skill=name)
    specialty = specialty or (next(iter(theirs.specialties), "") if theirs and act.targets else "")
    held = [effect for _, effect in kept_by(act.state, act.who, trait.name) if effect.detail != name]
    for old in held[: max(0, len(held) - trait.level + 1)]:
        effects.end(play, act.who, old.key, say("bash.powers.replaced"))
    bestow(
        play, act.who, trait.power, act.who, Effect(MIMICKING, name, trait.level, extra=Mimicked(specialty).stored())
    )


@hooks.SKILLS(MIMICKING)
def gives_skill(trait: Trait, subject: Subject) -> Skill:
    own = next((each for each in subject.who.sheet.skills if each.name == trait.detail), Skill(trait.detail))
    bonus = max(own.bonus, trait.level - stat(subject.state, subject.who, skill_stats()[trait.detail]))
    return Skill(own.name, bonus, tuple(filter(None, (*own.specialties, Mimicked.of(effect_of(trait)).specialty))))


def _object_size(act: Act) -> int:
    text = act.tactics.get("size", "0")
    return tactics.number({"size": text.lstrip("+-")}, "size") * (-1 if text.startswith("-") else 1)


@hooks.MAY("mimic", on="own")
def limits_size(trait: Trait, act: Act) -> WhyNot | None:
    values = values_of(trait, act)
    own = sum(power.level for power in act.who.sheet.powers if power.rule == "size")
    if "part" in act.tactics and trait.level < values["partly"]:
        return say("bash.mimicry.level-too-low", needed=values["partly"], power=trait.name)
    least, most = own - values["smaller"], own + values["larger"]
    fits = "size" not in act.tactics or least <= _object_size(act) <= most
    return None if fits else say("bash.mimicry.wrong-size", least=least, most=most)


@hooks.USE("mimic")
@step
def disguises(play: Play, trait: Trait, act: Act) -> None:
    if "part" in act.tactics:
        what = IN_PART
    else:
        what = AS_SIZED.format(_object_size(act)) if "size" in act.tactics else AS_OBJECT
    for _, old in list(kept_by(act.state, act.who, trait.name)):
        effects.end(play, act.who, old.key)
    bestow(play, act.who, trait.power, act.who, Effect("disguised", what))


def _overdrawn(stats: dict[str, int], shape: Sheet) -> int:
    """By how many points of stats a shape costs too much."""
    powers = ceil(sum(power.cost for power in shape.powers) / RULEBOOK["shape-shifting"].values["a_stat"])
    return powers + sum(shape.stats.get(name, stats[name]) - stats[name] for name in BODY)


@hooks.REVIEW("shape-shifting")
def checks_forms(trait: Trait, sheet: Sheet) -> Remark | None:
    shapes = PowerExtra.of(power_of(trait)).forms
    dear = next((shape.name for shape in shapes if _overdrawn(sheet.stats, shape) > 0), None)
    return Remark(say("bash.mimicry.form-too-dear", form=dear), False) if dear else None


def _shape(act: Act, power: Power) -> Sheet:
    """The form named, or one described by the tactics, or else the first form."""
    if form := form_of(act, power, BODY):
        return form
    stats = {name: typed_stat(act, name, 0) for name in BODY if name in act.tactics}
    return Sheet("", "bash", "", stats, 0, powers=typed_powers(act))


@hooks.MAY("shape-shifting", on="own")
def limits_shape(trait: Trait, act: Act) -> WhyNot | None:
    shape = _shape(act, power_of(trait))
    over = 0 if shape.name else _overdrawn(act.who.stats, shape)
    return say("bash.mimicry.shape-too-dear", over=over) if over > 0 else None


@hooks.USE("shape-shifting")
@step
def takes_shape(play: Play, trait: Trait, act: Act) -> None:
    """The shape's own powers are on from the start."""
    shape = _shape(act, power_of(trait))
    stats, switch = msgspec.convert(shape.stats, Shaped).stored(), Shaped(shape=True).stored()
    for who in act.recipients:
        for old in list(who.effects.values()):
            if old.name == SHAPED or (old.name == SWITCHED and Shaped.of(old).shape):
                effects.end(play, who, old.key)
        bestow(
            play, act.who, trait.power, who, Effect(SHAPED, shape.name, until="scene", grants=shape.powers, extra=stats)
        )
        for power in (power for power in shape.powers if SWITCHED in qualities_of(power)):
            bestow(
                play, act.who, trait.power, who, Effect(SWITCHED, power.name, until="scene", quiet=True, extra=switch)
            )


@hooks.FIGURE(SHAPED, on="brawn")
def takes_shapes_brawn(trait: Trait, _: Subject) -> Figure:
    return Figure(instead=Shaped.of(effect_of(trait)).brawn)


@hooks.FIGURE(SHAPED, on="agility")
def takes_shapes_agility(trait: Trait, _: Subject) -> Figure:
    return Figure(instead=Shaped.of(effect_of(trait)).agility)
