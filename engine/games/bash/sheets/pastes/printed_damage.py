"""Adjusting a pasted weapon's damage, or an attack's stat, to match the damage that the stat block prints.

These choices wait until the whole sheet can be worked out.
"""

from copy import deepcopy
from typing import Any

from longbox.engine.forms.faults import Faults, Rules
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.sheets.pastes.findings import Findings
from longbox.engine.games.bash.sheets.pastes.reviews import item_figure
from longbox.engine.games.bash.sheets.pastes.tokens import Token
from longbox.engine.games.bash.sheets.pastes.vocabulary import takes
from longbox.engine.games.bash.sheets.reading import read
from longbox.engine.games.bash.sheets.views import figures
from longbox.engine.games.bash.traits.entry_names import named
from longbox.engine.sheets.write_ups import seated
from longbox.engine.toolkit import Character, GameState, say


def fit(findings: Findings) -> None:
    """Adjust the written sheet to its printed damage. Figures with nothing to compare with go to the notes."""
    of_items = [each for each in findings.printed if each.of and each.token.kind != "cost"]
    if not of_items or not (seat := _seated(findings.written, findings.rules)):
        return
    shown = figures(*seat)
    for printed in of_items:
        if item_figure(printed, *seat, shown) is None:
            findings.printed.remove(printed)
            findings.keep([printed.token], of=printed.of[0])
    done = _damage(shown)
    damages = {each.of[0]: each.token for each in reversed(of_items) if each.token.kind in ("damage", "knock_back")}
    differing = {name: token for name, token in damages.items() if token.number != done.get(name, token.number)}
    for gear in findings.written.get("equipment", ()):
        if gear["name"] in differing and ("weapon" in gear or "damage" in gear):
            _fit_weapon(gear, differing.pop(gear["name"]), done[gear["name"]], findings)
    if differing:
        _fit_muscle(findings, differing)


def _seated(written: dict[str, Any], rules: Rules) -> tuple[GameState, Character] | None:
    faults, sheet = Faults(rules=rules), None
    with faults.at(""):
        sheet = read({key: value for key, value in written.items() if key != "count"} | {"name": "?"}, faults)
    return seated(sheet, rules) if sheet and not faults.found else None


def _damage(shown: dict[str, Any]) -> dict[str, int]:
    return {attack["name"]: attack["damage"] for attack in shown["attacks"]}


def _fit_weapon(gear: dict[str, Any], printed: Token, done: int, findings: Findings) -> None:
    """The printed damage includes any training, which the weapon's own figure must leave out."""
    if "weapon" in gear:
        usual = RULEBOOK[named(gear["weapon"], "weapon")].values["damage"]
        gear["damage"] = usual + gear["energy"] * RULEBOOK["arms"].values["energy_damage"]
        findings.notice(
            printed.line, say("bash.pastes.weapon-damage", name=gear["name"], number=printed.number, done=done)
        )
    gear["damage"] = max(0, gear["damage"] + printed.number - done)


def _fit_muscle(findings: Findings, differing: dict[str, Token]) -> None:
    """An attack at range rests on Mind, unless only Brawn gives its printed damage."""
    muscled = deepcopy(findings.written)
    for use in _uses(muscled, differing):
        use["stat"] = "brawn"
    if seat := _seated(muscled, findings.rules):
        done = _damage(figures(*seat))
        for use in _uses(findings.written, differing):
            if done.get(use["name"]) == differing[use["name"]].number:
                use["stat"] = "brawn"


def _uses(written: dict[str, Any], names: dict[str, Token]) -> list[dict[str, Any]]:
    """The powers and presets of these names that could rest on Brawn."""
    powers = [power for power in written.get("powers", ()) if takes(named(power["power"], "power"), "stat")]
    uses = [use for power in powers for use in (power, *power.get("presets", ()))]
    return [use for use in uses if use["name"] in names and "stat" not in use]
