"""Power enhancements: Linked, Multi-Power, Variable, Extra Effect, Extended Duration, Affects X, range and area."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.core.calendar import MINUTE
from longbox.engine.core.names import pick, squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.distances import range_of
from longbox.engine.games.bash.combat.means import IMPOSED, adjusted, power_means
from longbox.engine.games.bash.combat.own_words import any_in, is_a, things_in, word
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.games.bash.rolls.own_bonus import own_bonus
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.rules.holdings import all_powers, details_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.allocation import allocated, area_named, range_named, spare
from longbox.engine.games.bash.traits.answers import Adjustment, Powers, Remark, Scale, Tuning, WhyNot
from longbox.engine.games.bash.traits.gather import SWITCHED, held_by, hold, qualities_of, traits_of
from longbox.engine.games.bash.traits.questions import Act, Blow, Subject, Test
from longbox.engine.games.bash.traits.switches import is_working, kept_by, switch_off
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Effect, Extra, Part, Play, Power, Refusal, Sheet, Step, say

IN_USE = "in-use"  # which member of a Multi-Power is, where that keeps a passive one from working


class InUse(Extra, frozen=True, omit_defaults=False):
    member: str = ""  # of a Multi-Power


class Choosing(Extra, frozen=True, omit_defaults=False):
    to: tuple[str, ...] = ()  # what a Variable power covers for now


@hooks.ADJUST("affects-x", on="own")
def names_what_it_affects(trait: Trait, _: Act) -> Adjustment:
    return Adjustment(tuple(f"affects-{word(thing)}" for thing in things_in(trait.detail)))


@hooks.LASTS("extended-duration")
def extends_duration(trait: Trait, subject: Subject) -> Callable[[Effect], Effect]:
    units = values_of(trait, subject)["minutes"]
    if trait.level > len(units):
        return lambda effect: replace(effect, until="ever", page=0, panel="")
    ends = subject.state.now + units[trait.level - 1] * power_of(trait).level * MINUTE
    return lambda effect: replace(effect, until="time", page=0, panel="", ends=ends)


@hooks.REVIEW("extended-duration")
def needs_harmless_power(trait: Trait, _: Sheet) -> Remark | None:
    power = power_of(trait)
    harmful = power.rule and (RULEBOOK[power.rule].values.get("harm") == "hits" or power.rule == "damage-field")
    return Remark(say("bash.enhancements.cannot-extend", power=power.name)) if harmful else None


@hooks.DEALS("extra-effect", on="own")
def adds_to_damage(trait: Trait, blow: Blow) -> Scale | None:
    fits = "applies" in blow.tags or is_a(blow.state, blow.who, trait.detail)
    return Scale(trait.name, add=value_of(trait, blow, "multiplier")) if fits else None


@hooks.ROLL("extra-effect", steady=True)
def adds_to_roll(trait: Trait, test: Test) -> Part | None:
    """On the roll of an attack that deals no damage, or on a protection."""
    power, means = power_of(trait), test.means
    if test.label == "attack" and means and means.power and means.power.name == power.name and not means.harm:
        fits = "applies" in test.tags or (test.foe and is_a(test.state, test.foe, trait.detail))
    else:
        against = any_in(things_in(trait.detail), test.tags) or (test.foe and is_a(test.state, test.foe, trait.detail))
        fits = (against or "applies" in test.tags) and own_bonus(power, test)
    return Part(trait.name, value_of(trait, test, "multiplier")) if fits else None


@hooks.ADJUST("linked", on="own")
def brings_partner(trait: Trait, act: Act) -> Adjustment | None:
    """A partner that is simply always on has nothing to do."""
    partner = held_by(act.state, act.who).get(trait.detail)
    if partner is None or partner.qualities.isdisjoint(("attack", "action", SWITCHED)) or "partner" in act.means.tags:
        return None
    means = power_means(act.state, partner, hostile=IMPOSED in act.means.tags)
    means = replace(means, tags=means.tags | {"partner"} | (act.means.tags & {Tag.LETHAL}))
    return Adjustment(linked=(adjusted(replace(act, tactics={}), means),))


@hooks.MAY("linked", on="own")
def needs_partner(trait: Trait, act: Act) -> WhyNot | None:
    owned = any(power.name == trait.detail for power in all_powers(act.who))
    if not owned or trait.detail in held_by(act.state, act.who):
        return None
    return say("bash.enhancements.partner-lost", power=power_of(trait).name, partner=trait.detail)


@hooks.STOPS("linked", on="after")
@step
def drops_partner(play: Play, trait: Trait, subject: Subject) -> None:
    who = subject.who

    def drop(play: Play) -> None:
        partner = held_by(play.state, who).get(trait.detail) if who.id in play.state.characters else None
        if partner and is_working(play.state, who, partner) and "attack" not in partner.qualities:
            switch_off(play, who, partner, say("bash.enhancements.switched/linked", partner=trait.detail))

    # Creatures and clones stay until the action is over, since it may still have to deal with them.
    if any(holder.owner == who.id for holder, _ in kept_by(play.state, who, trait.detail)):
        play.defer(drop)
    else:
        drop(play)


@hooks.REVIEW("linked")
def needs_same_range(trait: Trait, sheet: Sheet) -> Remark | None:
    power, other = power_of(trait), next((each for each in sheet.powers if each.name == trait.detail), None)
    attacks = other and all("attack" in qualities_of(each) for each in (power, other))
    if other and attacks and power.name < other.name and (power.range, power.area) != (other.range, other.area):
        return Remark(say("bash.enhancements.linked-mismatch", power=power.name, other=other.name))
    return None


def _rivals(trait: Trait, subject: Subject) -> list[Power]:
    """The members of its Multi-Power that cannot work beside it, each with whatever is linked to it."""
    power, powers, group = power_of(trait), subject.who.sheet.powers, squash(trait.detail)
    members = [each for each in powers if group in map(squash, details_of(each, trait.rule))]
    partners = {name for each in members for name in details_of(each, "linked")}
    mine = {power.name, *details_of(power, "linked")}
    return [each for each in powers if (each in members or each.name in partners) and each.name not in mine]


def _is_passive(power: Power) -> bool:
    return qualities_of(power).isdisjoint(("attack", "action", SWITCHED))


@hooks.TUNE("multi-power")
def yields_to_rivals(trait: Trait, subject: Subject) -> Tuning | None:
    """A passive member works while no other is in use. Of two passive ones, the first does unless told."""
    power, held = power_of(trait), subject.who.effects
    if not _is_passive(power):
        return None
    rivals = _rivals(trait, subject)
    if any(f"{SWITCHED}:{each.name}" in held and not _is_passive(each) for each in rivals):
        return Tuning(dormant=True)
    if chosen := held.get(f"{IN_USE}:{trait.detail}"):
        return Tuning(dormant=any(each.name == InUse.of(chosen).member for each in rivals))
    names = [each.name for each in subject.who.sheet.powers]
    earlier = names[: names.index(power.name)] if power.name in names else []
    return Tuning(dormant=any(each.name in earlier and _is_passive(each) for each in rivals))


def _rivalry(trait: Trait, act: Act) -> tuple[bool, list[Power], bool]:
    """Whether it is passive, its active rivals, and whether any rival is passive. Cached, since every use asks."""
    memo, power = traits_of(act.state, act.who).memo, power_of(trait)
    if (key := (trait.rule, power.name)) not in memo:
        rivals = _rivals(trait, act)
        active = [each for each in rivals if not _is_passive(each)]
        memo[key] = _is_passive(power), active, len(active) < len(rivals)
    return memo[key]


@hooks.COST("multi-power", on="own")
@step
def switches_off_rivals(play: Play, trait: Trait, act: Act) -> None:
    power, (passive, rivals, passive_rival) = power_of(trait), _rivalry(trait, act)
    for rival in rivals:
        held = held_by(act.state, act.who).get(rival.name)
        if held and not held.qualities.isdisjoint((SWITCHED, "maintained")) and is_working(act.state, act.who, held):
            switch_off(play, act.who, held, say("bash.enhancements.switched/rival", rival=rival.name, power=power.name))
    if passive or (act.state.fight and passive_rival and SWITCHED not in qualities_of(power)):
        chosen = Effect(IN_USE, trait.detail, quiet=True, extra=InUse(power.name).stored())
        effects.begin(play, act.who, chosen if passive else effects.for_pages(act.state, chosen, 1))


def _asked_of(act: Act, power: Power) -> dict[str, Any]:
    """A preset starts from nothing. Tactics change only what they name."""
    given: dict[str, Any] = {}
    if "preset" in act.tactics:
        presets = {each.name: each for each in PowerExtra.of(power).presets}
        preset = pick(act.tactics["preset"], presets, say("bash.enhancements.preset", power=power.name))
        given = {"hit": 0, "range": "", "area": ""} | msgspec.to_builtins(preset)
    for key, text in act.tactics.items():
        if key in ("hit", "damage", "strength"):
            given[key.replace("strength", "damage")] = tactics.number(act.tactics, key)
        elif key == "range" and not text.isdigit():
            given[key] = range_named(text)
        elif key == "area":
            given[key] = "" if squash(text) == "none" else area_named(text)
        elif key == "type":
            given[key] = limits.name(text, say("bash.enhancements.the-type")).lower()
    return given


def _shaped(power: Power, given: dict[str, Any]) -> Power:
    extra = {key: value for key, value in power.extra.items() if key != "squares" or "range" not in given}
    extra |= {key: given[key] for key in ("stat", "squares") if key in given}
    fields = {key: given[key] for key in ("hit", "range", "area", "type") if key in given}
    shaped = replace(power, extra=extra, **fields)
    two_effects = "two-effects" in RULEBOOK[power.rule].qualities
    if "damage" in given and "hit" not in given and not two_effects:
        shaped = replace(shaped, hit=max(0, spare(replace(shaped, hit=0, damage=given["damage"]))))
    return allocated(shaped, given.get("damage"))


@hooks.CHOOSE("variable")
def shares_out_levels(trait: Trait, act: Act) -> Power | None:
    """Told only how far away the target is, it takes the cheapest range that gets there."""
    power = act.power or power_of(trait)
    given = _asked_of(act, power)
    if not power.rule or "allocated" not in RULEBOOK[power.rule].qualities:
        if given.keys() - {"type"}:
            raise Refusal("bash.enhancements.no-levels", power=power.name)
        return replace(power, **given) if given else None
    chosen = _shaped(power, given) if given else power
    if "range" in given or "range" not in act.tactics or "range" not in RULEBOOK[power.rule].qualities:
        return chosen
    options = [chosen]
    for band in RULEBOOK["ranges"].values:
        with suppress(Refusal):
            options.append(_shaped(power, given | {"range": band}))
    distance = tactics.number(act.tactics, "range")
    return next((each for each in options if (_reach(act, each) or distance) >= distance), chosen)


def _reach(act: Act, power: Power) -> int | None:
    return range_of(act.state, act.who, adjusted(replace(act, tactics={}), power_means(act.state, hold(power))))


@hooks.USE("variable")
def sets_what_it_covers(trait: Trait, act: Act) -> Step | None:
    if "to" not in act.tactics:
        return None
    power, things = power_of(trait), things_in(act.tactics["to"])
    each_level = RULEBOOK.values(act.state, power.rule).get("things_a_level", 0) if power.rule else 0
    limits.number(len(things), say("bash.enhancements.things-covered", power=power.name), 0, each_level * power.level)
    choice = Effect("choosing", power.name, quiet=True, extra=Choosing(things).stored())

    def choose(play: Play) -> None:
        effects.begin(play, act.who, choice)
        play.tell(act.who, "bash.enhancements.choosing", power=power.name, things=things)

    return choose


@hooks.POWERS("choosing")
def applies_choice(trait: Trait, subject: Subject) -> Powers:
    old = tuple(power for power in subject.who.sheet.powers if power.name == trait.detail)
    new = tuple(replace(power, to=Choosing.of(effect_of(trait)).to) for power in old)
    return Powers(new, old) if new != old else Powers()
