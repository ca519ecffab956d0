"""Collecting and caching a character's active traits and powers; today's stats, skills and other figures."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import cast

from msgspec import Struct, json
from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import PowerExtra, SheetExtra
from longbox.engine.games.bash.sides import is_hero
from longbox.engine.games.bash.traits.answers import Figure, WhyNot
from longbox.engine.games.bash.traits.hooks import FIGURE, POWERS, SKILLS, TUNE
from longbox.engine.games.bash.traits.occupants import THINGS
from longbox.engine.games.bash.traits.questions import FigureName, Holding, Stat, Subject
from longbox.engine.rulebook.hooks import Flag, Trait, Traits, effect_trait, memoized
from longbox.engine.toolkit import Character, Effect, GameState, Power, Sheet, Skill, say

SWITCHED = "switched"  # an effect that names a power which is not in its usual position, on or off
ON_MAP = "on-map"  # the trait of anyone who has a position
STATES_KEPT = 1000
POWERS_KEPT = 1000


class HeldPower(Struct, frozen=True):
    """A power as it stands now."""

    power: Power
    qualities: frozenset[str]
    traits: Traits  # its own
    on: bool = True
    barred: WhyNot | None = None
    dormant: bool = False  # it waits on something other than its switch


class _Innate(Struct, frozen=True):
    """What a sheet and the campaign's rules give, whatever effects come and go."""

    sheet: Sheet
    traits: Traits  # all but those of its powers
    powers: tuple[Power, ...]
    best: dict[str, Power]


_held: dict[int, HeldPower] = {}


def held_by(state: GameState, who: Character) -> dict[str, HeldPower]:
    """Their powers by name, without those that are suppressed."""
    return traits_of(state, who).memo[HeldPower]


def powers_of(state: GameState, who: Character) -> list[Power]:
    return [held.power for held in held_by(state, who).values()]


def spellings_of(powers: Sequence[Power]) -> dict[str, str]:
    """Options for `names.pick`: each power's own name, and after those its entry's spellings."""
    options = {power.name: power.name for power in powers}
    for power in powers:
        if power.rule:
            for spelling in (RULEBOOK[power.rule].name, *RULEBOOK[power.rule].aliases):
                options.setdefault(spelling, power.name)
    return options


def skills_of(state: GameState, who: Character) -> Sequence[Skill]:
    gained = {skill.name: skill for skill in SKILLS.ask(traits_of(state, who), Subject(state, who))}
    return [*gained.values(), *(skill for skill in who.sheet.skills if skill.name not in gained)]


def stat(state: GameState, who: Character, name: str) -> int:
    """Today's value, after age and effects."""
    memo = traits_of(state, who).memo
    if name not in memo:
        memo[name] = max(0, figure(state, who, cast(Stat, name), who.stats[name]))
    return memo[name]


def figure(state: GameState, who: Character, name: FigureName, base: int) -> int:
    traits = traits_of(state, who)
    if name not in traits.answers.get(FIGURE, ()):
        return base
    changes = traits.memo.get((FIGURE, name))
    if changes is None or name in traits.unsteady:
        changes = traits.memo[FIGURE, name] = FIGURE.ask(traits, Subject(state, who), name)
    return combined(base, changes, up=name == "movement" and is_hero(who)) if changes else base


def has_flag(state: GameState, who: Character, flag: Flag[Subject]) -> bool:
    return flag in (traits := traits_of(state, who)).answers and flag.holds(traits, Subject(state, who))


def combined(base: int, changes: Sequence[Figure], *, up: bool = False) -> int:
    instead, most, add, times = None, None, 0, 1
    for each in changes:
        add, times = add + each.add, times * each.times
        if each.instead is not None:
            instead = each.instead if instead is None else max(instead, each.instead)
        if each.most is not None:
            most = each.most if most is None else min(most, each.most)
    value = ((base if instead is None else instead) + add) * times
    whole = ceil(value) if up else int(value)
    for each in changes:
        whole -= int(whole * each.loses)
    return whole if most is None else min(whole, most)


def category_of(power: Power) -> str:
    """A home-made power has none."""
    return RULEBOOK[power.rule].category if power.rule else ""


def qualities_of(power: Power) -> frozenset[str]:
    """Its entry's qualities and its modifiers' keys, with whatever those add or take away."""
    if id(power) in _held:
        return _held[id(power)].qualities
    qualities = set(RULEBOOK[power.rule].qualities if power.rule else ["action"])
    ignored = PowerExtra.of(power).ignores
    for feature in (*power.limitations, *power.enhancements):
        if feature.rule and feature.rule not in ignored:
            values = RULEBOOK[feature.rule].values
            for old, new in values.get("swaps", {}).items():
                if old in qualities:
                    qualities = qualities - {old} | {new}
            qualities |= {feature.rule, *values.get("adds", ())}
    for quality in sorted(qualities):
        if quality in RULEBOOK:
            qualities -= set(RULEBOOK[quality].values.get("removes", ()))
    if "counted" in qualities and qualities.isdisjoint(("attack", "action", "always-working")):
        qualities.add(SWITCHED)  # a power with limited uses cannot simply be on
    return frozenset(qualities.difference(ignored))


def traits_in(power: Power, qualities: frozenset[str], *, on: bool = True) -> Iterator[Trait]:
    """The power, its styles and modifiers, and each quality that is itself a rule."""
    yield Trait(power.rule, power.name, power.level, power=power, on=on)
    features = [each for each in (*power.limitations, *power.enhancements) if each.rule in qualities]
    for feature in features:
        yield Trait(feature.rule, feature.name, feature.level, feature.detail, power, on=on)
    built_in = sorted(qualities.difference(each.rule for each in features))
    for rule in (*PowerExtra.of(power).styles, *built_in):
        if rule in RULEBOOK:
            yield Trait(rule, RULEBOOK[rule].name, power=power, on=on)


def traits_from(*several: Trait) -> Traits:
    return Traits(RULEBOOK, several)


def switched_on(who: Character, held: HeldPower) -> bool:
    """Where its switch stands, whatever else may keep it from working."""
    return (SWITCHED in held.qualities) == (f"{SWITCHED}:{held.power.name}" in who.effects)


def hold(power: Power) -> HeldPower:
    """As it stands until something switches or tunes it.

    It is cached by identity, since a power cannot be hashed. An entry keeps its power alive, so no id is reused.
    """
    if (held := _held.get(id(power))) is None:
        if len(_held) >= POWERS_KEPT:
            _held.clear()
        qualities = qualities_of(power)
        traits = traits_from(*traits_in(power, qualities))
        held = _held[id(power)] = HeldPower(power, qualities, traits, on=SWITCHED not in qualities)
    return held


def sheet_traits(sheet: Sheet) -> Iterator[Trait]:
    """Everything on a sheet but its powers."""
    for feature in (*sheet.weaknesses, *sheet.advantages, *sheet.disadvantages):
        yield Trait(feature.rule, feature.name, feature.level, feature.detail)
    extra = SheetExtra.of(sheet)
    for rule in extra.traits:
        yield Trait(rule, rule)
    if sheet.role in THINGS:
        yield Trait(sheet.role, RULEBOOK[sheet.role].name)
    for name in extra.beyond:
        yield Trait("beyond-stat", name, detail=name)


@memoized
def traits_of(state: GameState, who: Character) -> Traits:
    """Effects often repeat, as with going prone and getting up, so recent results are kept, for scratch states too."""
    recent: dict[tuple[str, bytes], tuple[Sheet, Traits]] = state.memos.setdefault("recent traits", {})
    key = who.id, json.encode((who.aged, who.position is None, [*map(_in_any_page, who.effects.values())]))
    known = recent.pop(key, None)
    recent[key] = known = known if known and known[0] == who.sheet else (who.sheet, _gather(state, who))
    if len(recent) > STATES_KEPT:
        del recent[next(iter(recent))]
    return known[1]


def _in_any_page(effect: Effect) -> Effect:
    """Bookkeeping such as a lost panel is begun anew in each page. Its trait names no page, and so serves for all."""
    return replace(effect, page=0) if effect.page and effect.quiet and not effect.panel else effect


def _gather(state: GameState, who: Character) -> Traits:
    innate, traits = _innate(state, who), Traits(RULEBOOK)
    traits.extend(innate.traits)
    if who.position:
        traits.add(Trait(ON_MAP, ON_MAP))
    powers = innate.powers
    for effect in (*state.narrator.effects.values(), *who.effects.values()):
        traits.add(effect_trait(_in_any_page(effect)))
        powers += effect.grants
    subject = Holding(state, who)
    if changes := POWERS.ask(traits, subject):  # powers are suppressed here and nowhere else
        gained = [power for change in changes for power in change.gained]
        lost = [power for change in changes for power in change.lost]
        powers = [power for power in (*powers, *gained) if power not in lost]
    best = innate.best if powers is innate.powers else _best_of(powers)
    traits.memo[HeldPower] = all_held = {name: _tuned(subject, power) for name, power in best.items()}
    for pool in [held for held in all_held.values() if POWERS in held.traits.answers and held.on]:
        for change in POWERS.ask(pool.traits, Holding(state, who, best), "own"):
            best = best | {power.name: power for power in change.gained}
            all_held |= {power.name: _tuned(subject, power) for power in change.gained}
    traits.extend(_together(*[held.traits if held.on else _while_off(held) for held in all_held.values()]))
    return traits


def _best_of(powers: Sequence[Power]) -> dict[str, Power]:
    best: dict[str, Power] = {}
    for power in powers:
        if power.name not in best or power.level >= best[power.name].level:
            best[power.name] = power
    return best


def _innate(state: GameState, who: Character) -> _Innate:
    known: dict[str, _Innate] = state.memos.setdefault("innate traits", {})
    if who.id not in known or known[who.id].sheet is not who.sheet:
        if len(known) >= STATES_KEPT:
            known.clear()
        rules = (Trait(rule, rule, detail=value) for rule, value in state.rules.items())
        powers = tuple(_shared(state, power) for power in who.sheet.powers)
        known[who.id] = _Innate(who.sheet, traits_from(*rules, *sheet_traits(who.sheet)), powers, _best_of(powers))
    return known[who.id]


@lru_cache(maxsize=256)
def _together(*several: Traits) -> Traits:
    """Cached, since few effects change anything about their powers."""
    together = Traits(RULEBOOK)
    for traits in several:
        together.extend(traits)
    return together


def _while_off(held: HeldPower) -> Traits:
    memo = held.traits.memo
    if "off" not in memo:
        memo["off"] = traits_from(*traits_in(held.power, held.qualities, on=False))
    return memo["off"]


def _shared(state: GameState, power: Power) -> Power:
    """The first power seen that is equal to this one, so that a crowd of copies is held once."""
    seen: dict[bytes, Power] = state.memos.setdefault("powers seen", {})
    if len(seen) >= POWERS_KEPT:
        seen.clear()
    return seen.setdefault(json.encode(power), power)


def _tuned(subject: Subject, power: Power) -> HeldPower:
    held = _held.get(id(power)) or hold(_shared(subject.state, power))
    switch = subject.who.effects.get(f"{SWITCHED}:{power.name}")
    if not switch and TUNE not in held.traits.answers:
        return held
    levels, barred, dormant = switch.level if switch else 0, None, False
    for tuning in TUNE.ask(held.traits, subject):
        levels, barred, dormant = levels + tuning.levels, barred or tuning.barred, dormant or tuning.dormant
    if levels and power.level + levels <= 0:
        barred = barred or say("bash.acts.no-levels", power=power.name)
    elif levels:
        from longbox.engine.games.bash.traits.allocation import raised

        held = hold(raised(power, levels))
    on = switched_on(subject.who, held) and not barred and not dormant
    return HeldPower(held.power, held.qualities, held.traits, on, barred, dormant)
