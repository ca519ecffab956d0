"""Reading and checking each power on a written sheet, with its limitations and enhancements, and writing it back."""

import re
from collections.abc import Sequence

import attrs
import msgspec
from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.names import choice, pick, squash
from longbox.engine.forms.faults import Faults
from longbox.engine.games.bash import HIGHEST_STAT, RULEBOOK, STATS
from longbox.engine.games.bash.extras import PowerExtra, Preset
from longbox.engine.games.bash.sheets.cosmic_scale import (
    BEYOND_WORD,
    check_cosmic_level,
    highest_level,
    is_immeasurable,
)
from longbox.engine.games.bash.sheets.forms import CreatureForm, PlainPowerForm, PowerForm, PresetForm
from longbox.engine.games.bash.sheets.pricing import joined_by, power_cost, priced
from longbox.engine.games.bash.traits.allocation import allocated, area_named, area_points, range_named, range_points
from longbox.engine.games.bash.traits.entry_names import exact_rule, feature_from, rule_for
from longbox.engine.games.bash.traits.gather import qualities_of, spellings_of
from longbox.engine.rulebook.entries import Entry
from longbox.engine.sheets.damage_words import plain_kinds, plain_list
from longbox.engine.sheets.values import titles_of
from longbox.engine.toolkit import Feature, Power, Refusal, Sheet, say

HIGHEST_LEVEL = 1000
HOME_MADE = Entry("", "power", "")
_NUMBERED = re.compile(r"(.*?\D)\s+(-?[0-9]{1,4})")
_CONDITION_LEAD = re.compile(r"^(?:only )?(?:when|while|if) ")
_LABEL = re.compile(r"^(?:limitation|enhancement)s? ?: ?", re.IGNORECASE)
_UNMEASURED = re.compile(rf"(.*[^\s:])[\s:]+{BEYOND_WORD}", re.IGNORECASE)


def read_powers(forms: Sequence[PlainPowerForm], faults: Faults, *, cosmic: bool = False) -> tuple[Power, ...]:
    powers = faults.each("powers", forms, lambda form: read_power(form, faults, cosmic=cosmic))
    if len({squash(power.name) for power in powers}) < len(powers):
        faults.add(say("bash.sheets.same-power-name"))
        return powers
    with faults.at("powers"):
        return priced(_tied(powers) if len(powers) == len(forms) else powers)
    return powers


def read_power(form: PlainPowerForm, faults: Faults, *, cosmic: bool = False) -> Power:
    """With `cosmic`, levels may run past the rulebook's highest."""
    if not form.power:
        raise Refusal("bash.sheets.no-power")
    if unmeasured := _UNMEASURED.fullmatch(form.power[: limits.NAME_LENGTH]):
        form = attrs.evolve(form, power=unmeasured[1], enhancements=[*form.enhancements, BEYOND_WORD])
    title, level = form.power, form.level
    if level is None and (numbered := _NUMBERED.fullmatch(title[: limits.NAME_LENGTH])):
        title, level = numbered[1], int(numbered[2])
    if ready := exact_rule(title, "gadget")[0]:
        form = _from_gadget(form, RULEBOOK[ready])
        title, level = form.power, RULEBOOK[ready].values.get("level") if level is None else level
    rule, thing = exact_rule(title, "power") if form.cost is not None else rule_for(title, ("power",), faults)
    entry = _entry(rule)
    limitations = read_modifiers("limitation", form.limitations, faults)
    bought = read_modifiers("enhancement", form.enhancements, faults)
    power = Power(
        rule,
        limits.name(form.name or (entry.name if rule and not thing else title)),
        hit=form.hit or 0,
        type=" ".join(plain_kinds(form.type)),
        to=tuple(_thing(each, rule) for each in form.to or filter(None, [thing])),
        limitations=limitations,
        enhancements=bought,
    )
    power = _with_reach(power, form, entry)
    level = entry.values.get("level_named", {}).get(title.lower()) if level is None else level
    power = _with_level(power, form, level, faults, cosmic=cosmic)
    power = replace(power, extra=_extra(power, form, entry, faults).stored())
    _check_modifiers(power, entry)
    power = _without_unfit_limitations(power, entry, faults)
    return replace(power, cost=power_cost(power))


def free_name(name: str, taken: Sequence[str], kind: str = "") -> str:
    """A name that is not taken, since commands find a power by name."""
    options = (name, f"{name} {kind}".strip(), *(f"{name} ({number})" for number in range(2, len(taken) + 2)))
    used = set(map(squash, taken))
    return next(each for each in options if squash(each) not in used)


def most_things(power: Power) -> int | None:
    """How many things its `to` may list, if there is a limit."""
    values = _entry(power.rule).values
    each_level = values.get("things_a_level")
    return each_level * (power.level - values.get("levels_before_things", 0)) if each_level else None


def _thing(text: str, rule: str) -> str:
    return limits.name(plain_list(text) if rule and "to-kinds" in RULEBOOK[rule].qualities else text).lower()


def _entry(rule: str) -> Entry:
    return RULEBOOK[rule] if rule else HOME_MADE


def _from_gadget(form: PlainPowerForm, gadget: Entry) -> PlainPowerForm:
    made = gadget.values
    name, to, limitations = form.name or gadget.name, form.to or made.get("to", []), form.limitations
    return attrs.evolve(form, power=made["power"], name=name, to=to, limitations=[made["limitation"], *limitations])


def read_modifiers(kind: str, texts: Sequence[str], faults: Faults) -> tuple[Feature, ...]:
    return faults.each(f"{kind}s", texts, lambda text: modifier_from(text, kind, faults))


def modifier_from(text: str, kind: str, faults: Faults) -> Feature:
    """A limitation or an enhancement. An enhancement's `level` is what it costs."""
    text = _LABEL.sub("", text)
    numbered = _NUMBERED.fullmatch(text[: limits.NAME_LENGTH]) if kind == "enhancement" and ":" not in text else None
    feature = feature_from(numbered[1] if numbered else text, (kind, f"special {kind}"), faults)
    if feature.rule and feature.detail and "names-kinds" in RULEBOOK[feature.rule].qualities:
        feature = replace(feature, detail=_plain_detail(feature.detail))
    if kind == "limitation":
        return feature
    values = _entry(feature.rule).values
    points = limits.number(int(numbered[2]), say("bash.sheets.its-points")) if numbered else values.get("points", 1)
    if steps := values.get("steps"):
        points = steps.index(choice(feature.detail, steps, say("sheets.length"))) + 1 if feature.detail else points
        limits.number(points, say("bash.sheets.its-points"), 1, len(steps))
        return replace(feature, detail=steps[points - 1], level=points)
    if feature.rule and numbered:
        raise Refusal("bash.sheets.fixed-price", feature=feature.name)
    return replace(feature, level=points)


def _plain_detail(text: str) -> str:
    """As typed, unless it has words that would keep it from matching, as in "vs. fire attacks"."""
    return text if plain_list(text) == text.lower() else plain_list(text)


def power_form(power: Power) -> PowerForm:
    entry, extra = _entry(power.rule), PowerExtra.of(power)
    return PowerForm(
        **titles_of(power, RULEBOOK, extra.kind),
        level=power.level,
        hit=power.hit or None,
        damage=power.damage if "two-effects" in entry.qualities or (power.damage and not power.rule) else None,
        range=power.range,
        area=power.area,
        type=power.type,
        to=list(power.to),
        styles=[RULEBOOK[style].name for style in extra.styles],
        limitations=[each.written for each in power.limitations],
        enhancements=[modifier_text(each) for each in power.enhancements if not _reach_key(each)],
        presets=[PresetForm(**msgspec.to_builtins(preset)) for preset in extra.presets],
        forms=list(map(_creature_form, extra.forms)),
        **{key: getattr(extra, key) for key in ("stat", "squares", "when", "gadget", "cost", "waiver")},
    )


def modifier_text(feature: Feature) -> str:
    return feature.written if feature.rule or feature.level == 1 else f"{feature.name} {feature.level}"


def _reach_key(feature: Feature) -> str:
    """The key that it stands for, if it is the enhancement that gives a power a range or an area."""
    return _entry(feature.rule).values.get("gives", "")


def _with_reach(power: Power, form: PlainPowerForm, entry: Entry) -> Power:
    """A range or an area on a power that has none by nature is an enhancement, whether or not it is listed."""
    listed = {_reach_key(feature): feature.detail for feature in power.enhancements}
    reach, area = form.range or listed.get("range", ""), form.area or listed.get("area", "")
    power = replace(power, range=reach and range_named(reach), area=area and area_named(area))
    points = {"range": range_points(power.range), "area": area_points(power.area)}
    enhancements = [feature for feature in power.enhancements if not _reach_key(feature)]
    for rule, enhancement in RULEBOOK.items("enhancement"):
        if key := enhancement.values.get("gives"):
            if key in listed and not points[key]:
                raise Refusal("bash.sheets.enhancement-needs-key", enhancement=enhancement.name, key=key)
            if points[key] and key not in entry.qualities and (power.rule or key in listed):
                enhancements.append(Feature(rule, enhancement.name, level=enhancement.values["points"] + points[key]))
    return replace(power, enhancements=tuple(enhancements))


def _with_level(power: Power, form: PlainPowerForm, level: int | None, faults: Faults, *, cosmic: bool) -> Power:
    entry = _entry(power.rule)
    shared = "allocated" in entry.qualities
    if form.damage is not None and form.strength is not None and "two-effects" not in entry.qualities:
        raise Refusal("bash.sheets.damage-and-strength")
    effect = form.strength if form.damage is None and "two-effects" not in entry.qualities else form.damage
    if power.rule and not shared and (power.hit or effect):
        raise Refusal("bash.sheets.nothing-to-allocate", entry=entry.name)
    if level is None:
        level = highest_level(entry) if is_immeasurable(power) else _implied_level(power, form, entry)
    limits.number(level, say("bash.sheets.its-level"), -HIGHEST_LEVEL, HIGHEST_LEVEL)
    beyond = max((RULEBOOK[each.rule].values.get("beyond", 0) for each in power.limitations if each.rule), default=0)
    listed = not entry.levels or level in entry.levels or entry.levels[-1] < level <= entry.levels[-1] + beyond
    if not listed and (not form.waiver or level <= 0):
        check_cosmic_level(power.rule, level, cosmic=cosmic)
    power = replace(power, level=level)
    if not shared:
        return replace(power, damage=effect or 0)
    power = allocated(power, effect)
    if power.damage > entry.values.get("most", level):
        faults.notice(say("bash.sheets.levels-wasted", power=power.name, most=entry.values["most"]))
    return power


def _implied_level(power: Power, form: PlainPowerForm, entry: Entry) -> int:
    effect = (form.damage or 0) + (form.strength or 0) or entry.values.get("least", 0)
    if "allocated" in entry.qualities and (parts := power.hit + effect + range_points(power.range)) + bool(power.area):
        return parts + area_points(power.area)
    if len(entry.levels) == 1:
        return entry.levels[0]
    if power.to and (each_level := entry.values.get("things_a_level")):
        return -(-len(power.to) // each_level) + entry.values.get("levels_before_things", 0)
    if form.cost is not None:
        return form.cost
    raise Refusal("bash.sheets.needs-level")


def _extra(power: Power, form: PlainPowerForm, entry: Entry, faults: Faults) -> PowerExtra:
    """Check the keys that only some powers have."""
    creatures = form.forms if isinstance(form, PowerForm) else []
    given = {"to": power.to, "stat": form.stat, "when": form.when, "styles": form.styles, "forms": creatures}
    for key, value in given.items():
        if value and power.rule and key not in entry.values.get("takes", ()):
            raise Refusal("bash.sheets.key-not-taken", entry=entry.name, key=key)
    if (most := most_things(power)) is not None and len(power.to) > most:
        raise Refusal("bash.sheets.too-many-things", level=power.level, most=most, count=len(power.to))
    if form.cost is not None and power.rule and not form.waiver:
        raise Refusal("bash.sheets.cost-worked-out", entry=entry.name)
    kind = "" if power.rule or not form.name else limits.name(_NUMBERED.sub(r"\1", form.power))
    return PowerExtra(
        kind="" if kind == power.name else kind,
        stat=form.stat and choice(form.stat, STATS, say("sheets.stat")),
        squares=limits.number(form.squares, say("forms.key", key="squares")),
        when=_CONDITION_LEAD.sub("", form.when.lower()),
        gadget=form.gadget and limits.name(form.gadget),
        waiver=form.waiver,
        styles=tuple(_styles(form, entry, power.level)),
        presets=faults.each("presets", form.presets, lambda preset: _preset(preset, power, entry)),
        forms=faults.each("forms", creatures, lambda creature: _creature(creature, faults)),
        cost=form.cost and limits.number(form.cost, say("forms.key", key="cost")),
    )


def _styles(form: PlainPowerForm, entry: Entry, level: int) -> list[str]:
    if not (counts := entry.values.get("styles_by_level")):
        return []
    most, known = counts[min(level, len(counts)) - 1], [key for key, _ in RULEBOOK.items("style")]
    styles = list(dict.fromkeys(pick(text, RULEBOOK.names("style"), say("sheets.style")) for text in form.styles))
    if len(styles) > most:
        raise Refusal("bash.sheets.too-many-styles", level=level, most=most, count=len(styles))
    return known if most >= len(known) else styles


def _preset(form: PresetForm, power: Power, entry: Entry) -> Preset:
    if "allocated" not in entry.qualities:
        raise Refusal("bash.sheets.nothing-to-share", power=power.name)
    if not any("presets" in RULEBOOK[each].qualities for each in qualities_of(power) if each in RULEBOOK):
        fitting = [entry.name for _, entry in RULEBOOK.items("enhancement") if "presets" in entry.qualities]
        raise Refusal("bash.sheets.preset-needs-enhancement", fitting=tuple(fitting))
    reach, area = form.range and range_named(form.range), form.area and area_named(form.area)
    effect = form.strength if form.damage is None else form.damage
    allocated(replace(power, hit=form.hit or 0, range=reach, area=area), effect)
    stat = form.stat and choice(form.stat, STATS, say("sheets.stat"))
    damage = effect if "two-effects" in entry.qualities else None
    return Preset(
        limits.name(form.name), form.hit or 0, damage, reach, area, " ".join(plain_kinds(form.type)), stat, form.squares
    )


def _creature(form: CreatureForm, faults: Faults) -> Sheet:
    stats = {key: getattr(form, key) for key in STATS if getattr(form, key) is not None}
    for value in stats.values():
        limits.number(value, say("bash.sheets.a-stat"), 0, HIGHEST_STAT)
    return Sheet(limits.name(form.name), "bash", "summon", stats, 0, powers=read_powers(form.powers, faults))


def _creature_form(sheet: Sheet) -> CreatureForm:
    brawn, agility, mind = map(sheet.stats.get, STATS)
    return CreatureForm(sheet.name, brawn, agility, mind, [power_form(power) for power in sheet.powers])


def _check_modifiers(power: Power, entry: Entry) -> None:
    for feature in (*power.limitations, *power.enhancements):
        values = _entry(feature.rule).values
        if power.rule and power.rule not in values.get("only_on", [power.rule]):
            fits = tuple(RULEBOOK[rule].name for rule in values["only_on"])
            raise Refusal("bash.sheets.wrong-power", feature=feature.name, fits=fits, entry=entry.name)
        if values.get("needs") and not feature.detail:
            raise Refusal("bash.sheets.needs-detail", feature=feature.name, needs=values["needs"])


def _without_unfit_limitations(power: Power, entry: Entry, faults: Faults) -> Power:
    """A limitation that is not for this kind of power stays on the sheet, but neither saves points nor applies."""
    qualities, least = qualities_of(replace(power, limitations=())), min(entry.levels, default=1)
    if len(entry.levels) != 1 and (power.level > least or least == 1):
        qualities |= {"graded"}
    if "attack" not in qualities or "switched" in qualities:
        qualities |= {"helpful"}
    unfit: list[str] = []
    for each in power.limitations if power.rule else ():
        if (kind := _entry(each.rule).values.get("only_for")) and kind not in qualities:
            why = say(f"bash.sheets.only-for/{kind}")
            faults.notice(say("bash.sheets.unfit-limitation", limitation=each.name, power=power.name, kind=why))
            unfit.append(each.rule)
    if not unfit:
        return power
    return replace(power, extra=power.extra | PowerExtra(ignores=tuple(unfit), unpaid=tuple(unfit)).stored())


def _tied(powers: Sequence[Power]) -> list[Power]:
    """Copy each Linked or Multi-Power enhancement to all the powers that it joins; a sheet may give it on only one."""
    named = spellings_of(powers)
    partners = {power.name: {power.name} for power in powers}
    ties: dict[str, list[Feature]] = {power.name: joined_by(power, "instead") for power in powers}
    together: Feature | None = None
    for power in powers:
        for together in joined_by(power, "together"):
            other = pick(together.detail, named, say("bash.sheets.power-to-join", power=power.name))
            joined = partners[power.name] | partners[other]
            partners |= dict.fromkeys(joined, joined)
        for tie in joined_by(power, "instead"):
            if tie.detail in ties and not ties[tie.detail]:
                ties[tie.detail].append(tie)
    rewritten: list[Power] = []
    for power in powers:
        others = [other.name for other in powers if other is not power and other.name in partners[power.name]]
        links = [replace(together, detail=name) for name in others if together]
        old = joined_by(power, "together") + joined_by(power, "instead")
        kept = [feature for feature in power.enhancements if feature not in old]
        rewritten.append(replace(power, enhancements=(*links, *ties[power.name][:1], *kept)))
    return rewritten
