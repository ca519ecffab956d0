"""Turning one pasted item into a power on the sheet, with its level, range and area; or into a home-made one."""

from collections.abc import Iterator

from longbox.engine.forms.faults import Faults
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.sheets.forms import Written
from longbox.engine.games.bash.sheets.pastes.choices import choices_in, nickname_in
from longbox.engine.games.bash.sheets.pastes.findings import Findings
from longbox.engine.games.bash.sheets.pastes.item_details import Details
from longbox.engine.games.bash.sheets.pastes.items import PastedItem
from longbox.engine.games.bash.sheets.pastes.tokens import Token
from longbox.engine.games.bash.sheets.pastes.vocabulary import is_title
from longbox.engine.games.bash.sheets.powers import modifier_from
from longbox.engine.games.bash.sheets.reading import power_from
from longbox.engine.games.bash.traits.allocation import area_named, range_named
from longbox.engine.games.bash.traits.entry_names import named
from longbox.engine.toolkit import Message, Power, Refusal, Wording, say

HIGHEST_HOME_MADE = 10  # a larger number after unknown words is some other figure
UNLIKELY_LEVEL = 10  # so is this or more after a known power, unless a printed cost bears it out


def trial(written: Written, findings: Findings) -> Power | Message:
    """The power, or what is wrong with it."""
    faults, power = Faults(lambda _: "", findings.rules), None
    with faults.at(""):
        power = power_from(written, faults)
    return power if power and not faults.found else faults.found[0]


def written_power(item: PastedItem, details: Details, stats: dict[str, int], findings: Findings) -> Written | Wording:
    """The power, or why it cannot be read."""
    if not item.rule:
        return _home_made(item, details, findings)
    entry = RULEBOOK[item.rule]
    has_thing = not item.is_guess and not named(item.title, "power")
    written: Written = {"power": entry.name if item.is_guess else item.title, "name": item.nickname.replace('"', "")}
    written |= {} if has_thing else choices_in(item.rule, details)
    written["name"] = written["name"] or nickname_in(details)
    if item.is_guess:
        findings.notice(item.line, say("bash.sheets.read-as", text=item.title, entry=entry.name))
    _add_modifiers(written, item.rule, details, findings)
    _strength_for_level(item.rule, details)
    counted = written.pop("level", None)
    level = counted if details.level is None else details.level
    shares = list(_shares(item.rule, details, stats, level))
    problem: Wording = ""
    for without_choices in (False, True):
        for share in shares:
            candidate = {key: value for key, value in written.items() if not without_choices or key != "to"} | share
            found = _with_level(candidate, level, item, details, findings)
            if isinstance(found, Wording):
                problem = problem or found
                continue
            if without_choices:
                things = Token("word", ", ".join(written["to"]), item.line, True)
                findings.keep([things], of=item.title, why=problem)
            return found
    return problem


def attack_share(rule: str, details: Details, stats: dict[str, int]) -> Written:
    """The hit, range and area of one way to use a Variable power."""
    return {key: value for key, value in next(_shares(rule, details, stats, None)).items() if key != "damage"}


def _home_made(item: PastedItem, details: Details, findings: Findings) -> Written | Wording:
    if not details.cost and not 0 < (details.level or 0) <= HIGHEST_HOME_MADE:
        return ""
    written: Written = {"power": item.title.replace('"', ""), "level": details.level or 1}
    _add_modifiers(written, "", details, findings)
    found = trial(written | {"cost": details.cost.number} if details.cost else written, findings)
    if not isinstance(found, Power):
        return found
    if found.rule and not details.cost:
        return say("names.nearest", name=RULEBOOK[found.rule].name)
    if details.cost:
        written["cost"] = details.cost.number
        findings.notice(item.line, say("sheets.home-made", text=written["power"]))
    return written


def _add_modifiers(written: Written, rule: str, details: Details, findings: Findings) -> None:
    for slip in details.slips:
        findings.notice(details.modifiers[0].source[0].line, slip)
    for kind, text, tokens in details.modifiers:
        name = text.partition(":")[0]
        is_sentence = not named(name, kind, f"special {kind}") and " " in name and not is_title(name.split())
        if kind == "limitation" and (is_sentence or not _is_sound(text, kind, rule, findings)):
            text = f"Situational: {text}"  # which the Narrator is reminded of in play
        if _is_sound(text, kind, rule, findings):
            written.setdefault(f"{kind}s", []).append(text)
        else:
            findings.keep(tokens, of=written.get("name") or written["power"])


def _is_sound(text: str, kind: str, rule: str, findings: Findings) -> bool:
    faults = Faults(rules=findings.rules)
    try:
        feature = modifier_from(text, kind, faults)
    except Refusal:
        return False
    if not feature.rule:
        return True
    values = RULEBOOK[feature.rule].values
    fits = (not rule or rule in values.get("only_on", [rule])) and bool(feature.detail or not values.get("needs"))
    # The start of a name, or a near miss, would be taken for a rule that the text does not name.
    return fits and text.startswith(feature.name) and "instead" not in RULEBOOK[feature.rule].qualities


def _strength_for_level(rule: str, details: Details) -> None:
    """The 20 of "Immobilization 20" and the -4 of "Confusion -4" say how strong it is."""
    values, level = RULEBOOK[rule].values, details.level
    step = values.get("a_level") or -values.get("dice", 0)
    if "allocated" in RULEBOOK[rule].qualities and level and step and level % step == 0 and level // step > 0:
        details.figures.append(Token("levels", str(level // step), 0, True))
        details.level = None


def _shares(rule: str, details: Details, stats: dict[str, int], level: int | None) -> Iterator[Written]:
    """Ways to share out its levels, the likeliest first. Multipliers that they do not bear out get a notice later."""
    entry = RULEBOOK[rule]
    share: Written = {}
    if area := details.take("area"):
        share["area"] = area_named(area.text)
    reaches = _reaches(rule, details, level)
    if "allocated" not in entry.qualities:
        yield from (share | reach for reach in reaches)
        return
    if hit := details.take("plus_hit"):
        share["hit"] = hit.number
    if effect := details.take("plus_damage") or details.take("levels"):
        share["damage"] = effect.number
    worked_out: Written = {}
    if (hit := details.figure("hit")) and "x" in hit.text.lower() and hit.number > stats["agility"]:
        worked_out["hit"] = hit.number - stats["agility"]
    if (strength := details.figure("strength")) and (step := entry.values.get("a_level")):
        worked_out["damage"] = strength.number // step
    for reach in reaches:
        damage = _damage_levels(rule, details, stats["mind" if reach.get("range", "touch") != "touch" else "brawn"])
        yield worked_out | damage | share | reach
        yield {key: value for key, value in worked_out.items() if key == "hit"} | share | reach
        yield share | reach


def _damage_levels(rule: str, details: Details, stat: int) -> Written:
    entry, printed = RULEBOOK[rule], details.figure("damage")
    if not printed or not ("harm" in entry.values or "two-effects" in entry.qualities):
        return {}
    levels = printed.number - stat * entry.values.get("adds_stat", 0)
    return {"damage": levels} if levels >= 0 else {}


def _reaches(rule: str, details: Details, level: int | None) -> list[Written]:
    """A distance in squares is the band that gives it, or else a band with that distance fixed."""
    if band := details.take("band"):
        return [{"range": range_named(band.text.lower().removeprefix("range").strip(": "))}]
    if not (distance := details.take("distance")):
        return [{}]
    bands, damage = RULEBOOK["ranges"].values, details.figure("damage")
    times = damage.number if damage and RULEBOOK[rule].values.get("harm") == "hits" else level or 0
    squares = {name: band.get("squares") or band["times"] * times for name, band in bands.items()}
    exact = [name for name in bands if squares[name] == distance.number]
    further = [name for name, band in bands.items() if band.get("squares", distance.number) >= distance.number]
    nearer = [name for name in reversed(bands) if name not in further and bands[name]["points"]]
    return [{"range": name} for name in exact] + [
        {"range": name, "squares": distance.number} for name in further + nearer
    ]


def _with_level(
    written: Written, level: int | None, item: PastedItem, details: Details, findings: Findings
) -> Written | Wording:
    """A level that is not printed is worked out from the other figures, and failing those from the price."""
    entry, price = RULEBOOK[item.rule], details.cost and details.cost.number
    found = trial(written | {"level": level}, findings)
    if isinstance(found, Power):
        unspent = level is None and not {"hit", "damage", "to"} & written.keys() and len(entry.levels) > 1
        if not (unspent and price and found.cost < price):
            return written | {"level": found.level}
    if isinstance(found, Message) and level in entry.levels:
        return found
    legal = {
        each: trial(written | {"level": each}, findings) for each in sorted(entry.levels, key=lambda n: (n < 0, abs(n)))
    }
    costs = {each: power.cost for each, power in legal.items() if isinstance(power, Power)}
    priced = [each for each, cost in costs.items() if cost == price]
    if level is not None:
        waived = written | {"level": level, "waiver": True}
        found = trial(waived, findings)
        if isinstance(found, Power) and level >= UNLIKELY_LEVEL and found.cost != price and not priced:
            return say("bash.pastes.impossible-level", entry=entry.name, level=level, most=max(entry.levels, default=1))
        if isinstance(found, Power) and (found.cost == price or not priced):
            findings.notice(item.line, say("bash.pastes.level-kept", entry=entry.name, level=level))
            return waived
        if isinstance(found, Message) and not priced:
            return found
    if not costs:
        return found if isinstance(found, Message) else written | {"level": found.level}
    chosen = (priced or list(costs))[0]
    how = {"entry": entry.name, "chosen": chosen, "priced": bool(priced), "price": price}
    if level is None:
        findings.notice(item.line, say("bash.pastes.no-level", **how))
    else:
        findings.notice(item.line, say("bash.pastes.level-changed", level=level, **how))
    return written | {"level": chosen}
