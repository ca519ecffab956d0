"""Reading a whole written sheet (stats, Hits, skills, traits, weaknesses) into a checked one, and writing it back."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, cast

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.names import choice, pick, squash
from longbox.engine.forms.faults import Faults
from longbox.engine.forms.structure import fill, written
from longbox.engine.games.bash import HIGHEST_STAT, RULEBOOK, STATS
from longbox.engine.games.bash.combat.checks import skill_stats
from longbox.engine.games.bash.extras import SheetExtra
from longbox.engine.games.bash.sheets import cosmic_scale, features
from longbox.engine.games.bash.sheets.features import skill_text
from longbox.engine.games.bash.sheets.forms import PowerForm, SheetForm, WeaknessForm
from longbox.engine.games.bash.sheets.gear import gear_form, read_gear
from longbox.engine.games.bash.sheets.idle_details import details_in
from longbox.engine.games.bash.sheets.powers import power_form, read_power, read_powers
from longbox.engine.games.bash.sheets.pricing import sheet_cost
from longbox.engine.games.bash.sheets.vehicles import fitted, role_named
from longbox.engine.games.bash.traits.entry_names import feature_from
from longbox.engine.games.bash.traits.gather import combined, qualities_of, sheet_traits, traits_from, traits_in
from longbox.engine.games.bash.traits.hooks import BUILD, REVIEW, BuildTopic
from longbox.engine.games.bash.traits.occupants import CELESTIAL_BODY, THINGS
from longbox.engine.rulebook.hooks import Traits
from longbox.engine.sheets.damage_words import plain_list
from longbox.engine.sheets.heading import blank_sheet, heading_of
from longbox.engine.sheets.values import check_range, extra_from
from longbox.engine.toolkit import Character, Feature, Gear, Message, Power, Refusal, Sheet, Skill, say

FULL_HITS, MINION_HITS = 100, 20
HOURS_WITHOUT = 24
_BRACKETED_SPECIALTY = re.compile(r"^([^/:(]+?) ?[:(] ?([^()]+)\)?$")  # "Stealth (Hiding)"
NUMBERS = ("setbacks", "advances", "skill_slots", "grids")
SIDED = ("minion", "summon", *THINGS)  # roles that may fight for either side
_WHOLE_WEAKNESS = re.compile(
    r"((?:devastating[- ])?(?:damaging|negating))(?: weakness)?(?: ?[:(-] ?| (?:to|from|vs\.?) )([^()]+)\)?",
    re.IGNORECASE,
)


def read(data: Mapping[str, Any], faults: Faults) -> Sheet:
    form = fill(SheetForm, data, faults)
    bare = _bare_sheet(form, faults)
    traits = faults.each("traits", form.traits, lambda text: pick(text, RULEBOOK.names("trait"), say("sheets.trait")))
    beyond = faults.each("beyond", form.beyond, lambda text: choice(text, STATS, say("sheets.stat")))
    extra = extra_from(
        form,
        SheetExtra,
        traits=tuple(dict.fromkeys(traits)),
        nature=tuple(each.lower() for each in form.nature),
        beyond=tuple(dict.fromkeys(beyond)),
        cosmic=False,  # `cosmic_scale.reviewed` decides
    )
    sheet = replace(
        bare,
        skills=faults.each("skills", form.skills, _skill),
        advantages=_features("advantage", form.advantages, faults),
        disadvantages=_features("disadvantage", form.disadvantages, faults),
        weaknesses=faults.each("weaknesses", form.weaknesses, _weakness),
        equipment=faults.each("equipment", form.equipment, lambda gear: read_gear(gear, faults)),
        extra=extra,
    )
    cosmic = form.cosmic or cosmic_scale.COSMIC in faults.rules
    sheet = cosmic_scale.reviewed(_built(sheet, form, faults, cosmic=cosmic), faults, declared=form.cosmic)
    everything = _all_traits(sheet)
    sheet = replace(sheet, cost=combined(sheet_cost(sheet), BUILD.ask(everything, sheet, "cost")))
    for remark in REVIEW.ask(everything, sheet):
        (faults.add if remark.fault else faults.notice)(remark.text)
    if len({squash(each.name) for each in sheet.equipment}) < len(sheet.equipment):
        faults.notice(say("bash.sheets.same-gear-name"))
    features.review(sheet, faults)
    if form.hero_points or form.hero_dice:
        faults.notice(say("bash.sheets.pools-not-read", name=sheet.name, points=form.hero_points, dice=form.hero_dice))
    return sheet


def write(sheet: Sheet) -> dict[str, Any]:
    extra = SheetExtra.of(sheet)
    given = sheet.stats | {"hits": sheet.hits, "size": 0} | extra.written
    powers = sheet.powers[:-1] if "size" in extra.written else sheet.powers
    keys: dict[str, Any] = heading_of(sheet) | given | {key: getattr(extra, key) for key in NUMBERS}
    keys["hits"] = None if given["hits"] == FULL_HITS else given["hits"]
    form = SheetForm(
        **keys,
        mental_malfunction=sheet.mental_malfunction,
        cosmic=extra.cosmic,
        beyond=list(extra.beyond),
        nature=list(extra.nature),
        traits=[RULEBOOK[rule].name for rule in extra.traits],
        skills=[skill_text(skill) for skill in sheet.skills],
        advantages=[feature.written for feature in sheet.advantages],
        disadvantages=[feature.written for feature in sheet.disadvantages],
        equipment=[gear_form(gear) for gear in sheet.equipment],
        weaknesses=[_weakness_form(weakness) for weakness in sheet.weaknesses],
        powers=[power_form(power) for power in powers],
    )
    data = written(form)
    if form.equipment:  # a name alone is written alone
        data["equipment"] = [gear if len(gear) > 1 else gear["name"] for gear in data["equipment"]]
    return data


def power_from(data: Mapping[str, Any] | str, faults: Faults) -> Power:
    """One checked and priced power."""
    return read_power(fill(PowerForm, data, faults), faults, cosmic=cosmic_scale.COSMIC in faults.rules)


def with_new_name(sheet: Sheet, was: str, other: Character) -> Sheet:
    old, new = squash(was), other.name.replace(",", "")  # a comma would part it into two names

    def renamed(feature: Feature) -> Feature:
        if not feature.rule or "names-characters" not in RULEBOOK[feature.rule].qualities:
            return feature
        names = (name.replace(name.strip(), new) if squash(name) == old else name for name in feature.detail.split(","))
        return replace(feature, detail=",".join(names))

    def renamed_gear(gear: Gear) -> Gear:
        return replace(gear, name=other.name) if other.sheet.role in THINGS and squash(gear.name) == old else gear

    return replace(
        sheet,
        advantages=tuple(map(renamed, sheet.advantages)),
        disadvantages=tuple(map(renamed, sheet.disadvantages)),
        equipment=tuple(map(renamed_gear, sheet.equipment)),
    )


def idle_details(sheet: Sheet) -> Iterable[Message]:
    return details_in(sheet)


def _bare_sheet(form: SheetForm, faults: Faults) -> Sheet:
    sheet = blank_sheet(form, "bash", faults, role_named)
    role = sheet.role
    usual = RULEBOOK[role].values.get("stats") if role in THINGS else None
    given = {key: getattr(form, key) for key in STATS}
    stats = {key: faults.required(usual if value is None else value, key, 1) for key, value in given.items()}
    if bool(form.grids) != (role == CELESTIAL_BODY):
        faults.add(say("bash.sheets.grids"))
    for key, value in stats.items():
        check_range(faults, key, value, 0, HIGHEST_STAT, say("bash.sheets.a-stat"))
    hits = form.hits if form.hits is not None else MINION_HITS if role == "minion" else FULL_HITS
    least, most = (10, 50) if role == "minion" else (1, limits.NUMBER)
    check_range(faults, "hits", hits, least, most, say("bash.sheets.hits-of", role=role))
    for key in NUMBERS:
        check_range(faults, key, getattr(form, key))
    if sheet.side and role == "villain":
        faults.add(say("bash.idle.side"))
    side = sheet.side if role in SIDED else ""
    return replace(sheet, stats=stats, hits=hits, side=side, mental_malfunction=form.mental_malfunction)


def _built(sheet: Sheet, form: SheetForm, faults: Faults, *, cosmic: bool) -> Sheet:
    """Add its powers, and apply the traits that change its figures. The figures as given are kept for `write`."""
    traits = traits_from(*sheet_traits(sheet))
    given = sheet.stats | {"hits": sheet.hits, "size": form.size}
    built = {key: combined(value, BUILD.ask(traits, sheet, cast(BuildTopic, key))) for key, value in given.items()}
    changed = {key: value for key, value in given.items() if built[key] != value}
    sized = [
        PowerForm(key, level=built["size"]) for key, entry in RULEBOOK.items("power") if "sized" in entry.qualities
    ]
    powers = read_powers(form.powers + (sized if built["size"] else []), faults, cosmic=cosmic)
    return replace(
        sheet,
        stats={key: built[key] for key in STATS},
        hits=built["hits"],
        powers=fitted(sheet.role, powers) if sheet.role in THINGS else powers,
        extra=sheet.extra | SheetExtra(written=changed).stored(),
    )


def _all_traits(sheet: Sheet) -> Traits:
    in_powers = (trait for power in sheet.powers for trait in traits_in(power, qualities_of(power)))
    return traits_from(*sheet_traits(sheet), *in_powers)


def _features(kind: str, texts: Iterable[str], faults: Faults) -> tuple[Feature, ...]:
    return faults.each(f"{kind}s", texts, lambda text: feature_from(text, (kind,), faults))


def _weakness(form: WeaknessForm) -> Feature:
    """Its `level` is the hours that they can go without a source, if it is that kind."""
    if not (form.to or form.without) and (whole := _WHOLE_WEAKNESS.fullmatch(form.kind[: 2 * limits.NAME_LENGTH])):
        form = WeaknessForm(whole[1], whole[2], hours=form.hours)
    rule = pick(form.kind, RULEBOOK.names("weakness"), say("sheets.weakness"))
    if bool(form.to) == bool(form.without):
        raise Refusal("bash.sheets.weakness-cause")
    if (form.without and "sourced" not in RULEBOOK[rule].qualities) or (form.to and form.hours is not None):
        raise Refusal("bash.sheets.weakness-source")
    hours = limits.number(HOURS_WITHOUT if form.hours is None else form.hours, say("forms.key", key="hours"), 1)
    cause = limits.name(form.to or form.without).lower()
    if form.to and (whole := _WHOLE_WEAKNESS.fullmatch(cause)):
        cause = whole[2]
    return Feature(
        rule, RULEBOOK[rule].name, limits.name(plain_list(cause)) if form.to else cause, 0 if form.to else hours
    )


def _weakness_form(weakness: Feature) -> WeaknessForm:
    if weakness.level:
        return WeaknessForm(weakness.rule, without=weakness.detail, hours=weakness.level)
    return WeaknessForm(weakness.rule, weakness.detail)


def _skill(text: str) -> Skill:
    found = re.fullmatch(r"([^+/]+)(?:\+ ?([0-9]{1,2}) ?)?(?:/(.*))?", _BRACKETED_SPECIALTY.sub(r"\1/\2", text))
    if not found:
        raise Refusal("bash.sheets.bad-skill", text=text[:80])
    specialties = tuple(limits.name(each) for each in (found[3] or "").split("/") if each.strip())
    return Skill(choice(found[1], skill_stats(), say("sheets.skill")), int(found[2] or 0), specialties)
