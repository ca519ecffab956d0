"""Warning where a pasted block's printed costs and figures differ from those that the rules give."""

from collections.abc import Iterator, Sequence
from typing import Any

from longbox.engine.forms.faults import placed
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.rolls.roll import static_figure, terms_of
from longbox.engine.games.bash.rolls.standard_dice import AVERAGE, SOAK_AVERAGE
from longbox.engine.games.bash.sheets.pastes.findings import Findings, Printed
from longbox.engine.games.bash.sheets.pastes.patterns import MODES
from longbox.engine.games.bash.sheets.pricing import POINTS_A_STAT
from longbox.engine.games.bash.sheets.views import PUNCH, SHOT, defense_tests, figures
from longbox.engine.games.bash.traits.gather import hold, qualities_of
from longbox.engine.games.bash.traits.hooks import PACE
from longbox.engine.games.bash.traits.questions import Subject, Test
from longbox.engine.toolkit import Character, GameState, Message, Wording, say

_AGAINST_PUNCHES = {"unarmed_soak": "soak", "close_defense": "defense"}


def review(findings: Findings, state: GameState, who: Character) -> Iterator[Message]:
    shown = figures(state, who) if findings.printed else {}
    for printed in findings.printed:
        if difference := _difference(printed, state, who, shown):
            yield placed(findings.at(printed.token.line), difference)


def _difference(printed: Printed, state: GameState, who: Character, shown: dict[str, Any]) -> Wording | None:
    token, kind = printed.token, printed.kind or printed.token.kind
    if kind == "total":
        return _total(token.number, who)
    if kind == "hero_points":
        return _hero_points(printed, state.scale, who)
    if kind == "cost" or kind.endswith("_total"):
        computed = _costs(kind, printed.of, who)
        computed = "" if abs(token.number) in computed else str(computed[0])
    elif printed.of:
        computed = item_figure(printed, state, who, shown)
    else:
        computed = _own_figure(printed, state, who, shown)
    return computed and say("bash.pastes.differs", text=token.text, of=printed.of, computed=computed)


def _hero_points(printed: Printed, scale: int, who: Character) -> Message | None:
    text, spare = printed.token.text, max(0, scale - who.sheet.cost)
    if not scale:
        return say("bash.pastes.no-scale", text=text)
    if printed.token.number == spare:
        return None
    return say("bash.pastes.hero-points-differ", text=text, scale=scale, spare=spare)


def _total(printed: int, who: Character) -> Message | None:
    cost = who.sheet.cost
    if printed > cost:
        return say("bash.pastes.total-over", name=who.name, printed=printed, cost=cost, gap=printed - cost)
    if printed < cost:
        return say("bash.pastes.total-under", name=who.name, printed=printed, cost=cost, gap=cost - printed)
    return None


def _costs(kind: str, names: Sequence[str], who: Character) -> list[int]:
    """What a printed cost may rightly be."""
    sheet = who.sheet
    stats, powers = POINTS_A_STAT * sum(sheet.stats.values()), sum(each.cost for each in sheet.powers)
    return {
        "cost": [sum(each.cost for each in sheet.powers if each.name in names)],
        "stat_total": [stats],
        "power_total": [powers],
        "weakness_total": [sum(RULEBOOK[each.rule].values["points"] for each in sheet.weaknesses)],
        "some_total": [stats, sheet.cost, powers],
    }[kind]


def _own_figure(printed: Printed, state: GameState, who: Character, shown: dict[str, Any]) -> str:
    """The character's figure by the rules, or empty text when it is the printed one."""
    token = printed.token
    if token.kind == "priority":
        return _unless(token.number, shown["priority"], "x")
    if token.kind == "attack":
        statics = [attack["static"] for attack in shown["attacks"]]
        return "" if token.number in statics else str(shown.get("static", {}).get("attack", max(statics, default=0)))
    if token.kind == "defense_dice":
        return _unless(token.number, terms_of(_test("defense", state, who)).dice)
    if token.kind == "size_bonus":
        return _unless(token.number, terms_of(_test("soak", state, who)).bonus, "+")
    test = _test(token.kind, state, who)
    if "x" not in token.text.lower():
        return _unless(token.number, static_figure(test, SOAK_AVERAGE if "soak" in token.kind else AVERAGE))
    terms = terms_of(test)
    return _times(token.numbers, terms.multiplier, terms.bonus)


def _test(kind: str, state: GameState, who: Character) -> Test:
    means = PUNCH if kind in _AGAINST_PUNCHES else SHOT
    return defense_tests(state, who, means)[_AGAINST_PUNCHES.get(kind, kind)]


def item_figure(printed: Printed, state: GameState, who: Character, shown: dict[str, Any]) -> Wording | None:
    """The figure that the rules give, if it is not the printed one. None when the sheet has nothing to compare."""
    token, name = printed.token, printed.of[0]
    power = next((each for each in who.sheet.powers if each.name == name), None)
    attack = next((each for each in shown["attacks"] if each["name"] == name), None)
    if power and not attack and token.kind in ("hit", "damage") and "unarmed" in (power.to or ["unarmed"]):
        attack = shown["attacks"][0] if power.hit or power.damage else None
    if token.kind == "squares" and power:
        mode = next((mode for word, mode in MODES.items() if word in token.text.lower()), "")
        paces = [each for each in PACE.ask(hold(power).traits, Subject(state, who)) if mode in ("", each.mode)]
        if paces:
            return (
                ""
                if token.number in (each.squares for each in paces)
                else say("bash.pastes.squares", squares=paces[0].squares)
            )
    if token.kind == "strength" and power and power.rule and (step := RULEBOOK[power.rule].values.get("a_level")):
        return _unless(token.number, power.damage * step)
    if token.kind == "reach" and power and not attack and "switched" not in qualities_of(power):
        return _unless(token.number, shown["reach"])
    if attack and token.kind in ("damage", "knock_back"):
        return _times(token.numbers, attack["damage"], attack["damage_bonus"])
    if attack and token.kind in ("hit", "attack"):
        is_times = "x" in token.text.lower()
        return _unless(token.number, attack["hit"], "x") if is_times else _unless(token.number, attack["static"])
    if attack and token.kind in ("distance", "reach"):
        return _unless(token.number, attack["range"] or 0)
    return None


def _unless(printed: int, computed: int, prefix: str = "") -> str:
    return "" if printed == computed else f"{prefix}{computed}"


def _times(printed: Sequence[int], multiplier: int, bonus: int) -> str:
    """Blocks often leave a bonus off, so only one that is printed is compared."""
    agrees = list(printed) == [multiplier, bonus][: len(printed)]
    return "" if agrees else f"x{multiplier}" + (f"{bonus:+}" if bonus else "")
