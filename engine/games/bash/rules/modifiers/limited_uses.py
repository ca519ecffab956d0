"""Charges, Ammunition, Burn-Out, Fading, Finite, Tiring and other limits on uses; recharging and resting."""

from typing import Literal

from longbox.engine.core.names import matching, pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.choices import Choice, chosen
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.rules.holdings import details_of, level_of
from longbox.engine.games.bash.sheets.pricing import power_cost
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Remark, Tuning, WhyNot
from longbox.engine.games.bash.traits.gather import (
    SWITCHED,
    held_by,
    qualities_of,
    spellings_of,
    switched_on,
    traits_from,
)
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.games.bash.traits.switches import switch_off
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, Traits, power_of, step
from longbox.engine.toolkit import Character, Effect, GameState, Play, Refusal, Sheet, Wording, say
from longbox.events.vocabulary import Damaged

COUNTED = ("charges", "burn-out", "finite", "single-use")  # which an Ammunition Gadget may run out as
SHARED = ("burn-out", "finite", "tiring")

# Each is kept by the power's name.
CHARGES, BURNT = Tally("charges:{}", "scene"), Tally("burnt:{}", "scene")
DRAINED, USED = Tally("drained:{}", "session"), Tally("used:{}", "session")
PAGES_RUNNING, LAST_PAGE = Tally("pages:{}", "scene"), Tally("last page:{}", "scene")
HITS_TAKEN = Tally("taken:{}", "scene")


def _allowance(trait: Trait, state: GameState) -> tuple[Tally, int] | None:
    """The tally of uses, and how high it may go. Ammunition has none of its own beside another limit."""
    power, rule = power_of(trait), trait.rule
    extra = RULEBOOK.values(state, "ammunition")["uses"] if "ammunition" in qualities_of(power) else 0
    if rule == "ammunition" and any(each.rule in COUNTED for each in power.limitations):
        return None
    if rule == "single-use":
        return USED.of(power.name), 1
    if rule == "burn-out":
        return BURNT.of(power.name), 1 + extra
    daily = Choice.DAY in chosen(trait)
    if rule == "finite":
        tally, uses = DRAINED, RULEBOOK.values(state, rule)["drains"]
    else:
        values = RULEBOOK.values(state, "charges")
        tally, uses = CHARGES, max(1, values["day"] - power.level) if daily else values["scene"]
    return (tally.during("day") if daily else tally).of(power.name), uses + extra


def _left(trait: Trait, subject: Subject) -> int | None:
    allowance = _allowance(trait, subject.state)
    return max(0, allowance[1] - allowance[0].get(subject.state, subject.who)) if allowance else None


@hooks.MAY(*COUNTED, "ammunition", on="own")
def needs_uses_left(trait: Trait, act: Act) -> WhyNot | None:
    if _left(trait, act) != 0 or (allowance := _allowance(trait, act.state)) is None:
        return None
    power, span = power_of(trait), say(f"bash.powers.span/{allowance[0].span}")
    final = trait.rule == "single-use" or "gadget" in qualities_of(power)
    return say("bash.limited-uses.used-up" if final else "bash.limited-uses.used-up/push", power=power.name, span=span)


@hooks.COST(*COUNTED, "ammunition", on="after")
@step
def counts_use(play: Play, trait: Trait, act: Act) -> None:
    """Burn-Out and Finite count only the uses that roll low."""
    if (allowance := _allowance(trait, act.state)) is None:
        return
    (tally, most), power = allowance, power_of(trait)
    if trait.rule in ("burn-out", "finite"):
        mark = power_cost(power) if trait.rule == "burn-out" else power.level
        if play.roll(act.who, "drain", "1d6", of=power.name).result > mark:
            return
    left, charges = max(0, most - tally.add(play, act.who)), trait.rule in ("charges", "ammunition")
    play.tell(act.who, "bash.limited-uses.exhaustion", power=power.name, left=left, charges=charges)


@hooks.DETAIL(*COUNTED, "ammunition")
def shows_uses_left(trait: Trait, subject: Subject) -> Wording | None:
    left = _left(trait, subject)
    unremarkable = left is None or (left and trait.rule in ("burn-out", "single-use"))
    return None if unremarkable else say("bash.limited-uses.left", left=left)


@hooks.BUILD("ammunition", on="price")
def discounts_single_use(trait: Trait, _: Sheet) -> Figure | None:
    single = details_of(trait.power, "single-use")
    return Figure(add=-RULEBOOK[trait.rule].values["beyond_single_use"]) if single else None


@hooks.DUE("recharge", on="panel", always=True)
@step
def recharges(play: Play, trait: Trait, subject: Subject) -> None:
    power = power_of(trait)
    for limit in held_by(play.state, subject.who)[power.name].traits.all:
        allowance = _allowance(limit, play.state) if limit.rule in ("burn-out", "charges", "ammunition") else None
        if allowance and allowance[0].span == "scene" and _left(limit, subject) == 0:
            if play.roll(subject.who, "recharge", "1d6", of=power.name).result > power.level:
                allowance[0].set(play, subject.who, 0)
                play.tell(subject.who, "bash.limited-uses.recharged", power=power.name)
            return


def _pages_in_a_row(state: GameState, who: Character, name: str) -> int:
    """How many pages in a row it will have been used, if it is used in this one."""
    if not state.fight:
        return 0
    pages_ago, run = state.fight.page - LAST_PAGE.of(name).get(state, who), PAGES_RUNNING.of(name).get(state, who)
    return run + pages_ago if pages_ago in (0, 1) else 1


def _tired(state: GameState, who: Character, name: str) -> bool:
    return _pages_in_a_row(state, who, name) > RULEBOOK.values(state, "tiring")["pages"]


def _tire(play: Play, who: Character, name: str) -> None:
    if fight := play.state.fight:
        PAGES_RUNNING.of(name).set(play, who, _pages_in_a_row(play.state, who, name))
        LAST_PAGE.of(name).set(play, who, fight.page)


@hooks.MAY("tiring", on="own")
def needs_rest(trait: Trait, act: Act) -> WhyNot | None:
    name = power_of(trait).name
    return say("bash.limited-uses.too-tired", power=name) if _tired(act.state, act.who, name) else None


@hooks.COST("tiring", on="own")
@step
def tires(play: Play, trait: Trait, act: Act) -> None:
    _tire(play, act.who, power_of(trait).name)


@hooks.DUE("tiring", "same-source", on="page")
@step
def tires_while_on(play: Play, trait: Trait, subject: Subject) -> None:
    """A power that stays on is in use on every page."""
    who, held = subject.who, held_by(play.state, subject.who).get(power_of(trait).name)
    if not (held and SWITCHED in held.qualities and switched_on(who, held)):
        return
    limits = [trait] if trait.rule == "tiring" else _source(trait, subject).all
    for name in [power_of(each).name for each in limits if each.rule == "tiring"]:
        if _tired(play.state, who, name):
            switch_off(play, who, held, say("bash.limited-uses.switched/tired", power=held.power.name))
        else:
            _tire(play, who, name)


def _source(trait: Trait, subject: Subject) -> Traits:
    """The shared limitations of the power that Same Source names."""
    all_held = held_by(subject.state, subject.who)
    names = matching(trait.detail, spellings_of([held.power for held in all_held.values()])).values()
    return traits_from(*(each for name in list(names)[:1] for each in all_held[name].traits.all if each.rule in SHARED))


@hooks.MAY("same-source", on="own")
def needs_source(trait: Trait, act: Act) -> WhyNot | None:
    return next(iter(hooks.MAY.ask(_source(trait, act), act, "own")), None)


@hooks.COST("same-source", on="own")
@step
def drains_source(play: Play, trait: Trait, act: Act) -> None:
    play.follow(hooks.COST.ask(_source(trait, act), act, "own"))


@hooks.COST("same-source", on="after")
@step
def drains_source_afterwards(play: Play, trait: Trait, act: Act) -> None:
    play.follow(hooks.COST.ask(_source(trait, act), act, "after"))


@hooks.REVIEW("same-source")
def needs_limited_source(trait: Trait, sheet: Sheet) -> Remark | None:
    names = matching(trait.detail, spellings_of(sheet.powers)).values()
    if any(power.name in names and not qualities_of(power).isdisjoint(SHARED) for power in sheet.powers):
        return None
    return Remark(say("bash.limited-uses.bad-source", power=power_of(trait).name))


def _set_levels(play: Play, who: Character, name: Literal["faded", "grown"], power: str, levels: int) -> None:
    effects.begin(play, who, Effect(name, power, levels, until="scene", quiet=True))
    held = held_by(play.state, who).get(power)
    now = held.power.level if held and not held.barred else 0
    play.tell(who, "bash.limited-uses.faded" if name == "faded" else "bash.limited-uses.grown", power=power, level=now)


@hooks.TUNE("fading")
def lowers_faded_levels(trait: Trait, subject: Subject) -> Tuning:
    """The use that switched it on weakens it only for the next."""
    name = power_of(trait).name
    return Tuning(-max(0, level_of(subject.who, "faded", name) - (f"{SWITCHED}:{name}" in subject.who.effects)))


@hooks.COST("fading", on="after")
@step
def fades(play: Play, trait: Trait, act: Act) -> None:
    name = power_of(trait).name
    _set_levels(play, act.who, "faded", name, level_of(act.who, "faded", name) + 1)


@hooks.DUE("fading", on="rest", always=True)
@step
def recovers_level(play: Play, trait: Trait, subject: Subject) -> None:
    if faded := level_of(subject.who, "faded", name := power_of(trait).name):
        _set_levels(play, subject.who, "faded", name, faded - 1)


@hooks.TUNE("gradual")
def holds_back_levels(trait: Trait, subject: Subject) -> Tuning:
    power = power_of(trait)
    return Tuning(min(0, level_of(subject.who, "grown", power.name) - power.level))


def _grow(play: Play, who: Character, name: str, levels: int) -> None:
    most = max((power.level for power in who.sheet.powers if power.name == name), default=levels)
    if min(levels, most) > level_of(who, "grown", name):
        _set_levels(play, who, "grown", name, min(levels, most))


@hooks.DUE("gradual", on="page", always=True)
@step
def grows_each_page(play: Play, trait: Trait, subject: Subject) -> None:
    name, fight = power_of(trait).name, play.state.fight
    if fight and fight.page > 1 and (not trait.detail or Choice.PAGE in chosen(trait)):
        _grow(play, subject.who, name, level_of(subject.who, "grown", name) + 1)


@hooks.DUE("gradual", on="hurt", always=True)
@step
def grows_when_hurt(play: Play, trait: Trait, subject: Subject) -> None:
    if Choice.DAMAGE in chosen(trait):
        who, name = subject.who, power_of(trait).name
        wounds = (each.lost for each in reversed(play.events) if isinstance(each, Damaged) and each.who == who.id)
        taken = HITS_TAKEN.of(name).add(play, who, next(wounds, 0))
        _grow(play, who, name, taken // value_of(trait, subject, "hits"))


@hooks.USE("build-up")
@step
def builds_up(play: Play, trait: Trait, act: Act) -> None:
    gradual = [held.power for held in held_by(act.state, act.who).values() if "gradual" in held.qualities]
    if not gradual:
        raise Refusal("bash.limited-uses.none-gradual", who=act.who.name)
    wanted = act.tactics.get("power") or gradual[0].name
    name = pick(wanted, spellings_of(gradual), say("bash.limited-uses.gradual-power"))
    _grow(play, act.who, name, level_of(act.who, "grown", name) + 1)


@hooks.USE("rest")
@step
def rests(play: Play, trait: Trait, act: Act) -> None:
    play.tell(act.who, "bash.limited-uses.rested")
    due(play, act.who, "rest")
