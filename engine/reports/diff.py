"""The data for `diff`: how two states differ, by character, and in lore and fates."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from msgspec import Struct, to_builtins

from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.stat_changes import STAT_CHANGE
from longbox.engine.reports.status import effects_of, sheet_of
from longbox.projections.state import Character, GameState
from longbox.projections.view import View

SHEET_LISTS = ("skills", "powers", "advantages", "disadvantages", "weaknesses", "equipment")
_SHOWN_ANOTHER_WAY = ("id", "conditions", "effects", *SHEET_LISTS)


class Difference(Struct, frozen=True):
    what: str  # such as "hits", "pools.xp" or "powers.Flame Jet.level"
    first: Any  # None where there is no such thing
    second: Any


class CharacterDifferences(Struct, frozen=True):
    name: str
    only_in: str  # "first" or "second", or empty for someone who is in both
    differences: list[Difference]


class Differences(Struct, frozen=True):
    table: list[Difference]
    characters: list[CharacterDifferences]


def between(first: GameState, second: GameState, *, counts: bool = True) -> Differences:
    """Characters are paired by id or, when each timeline added them on its own, by name.

    The `counts` that rules keep are named after powers and plots, so they are for the Narrator.
    """
    unpaired, characters = dict(second.characters), list[CharacterDifferences]()
    strangers = {who.name: who.id for who in unpaired.values() if who.id not in first.characters}
    same_world = (first.rules, first.tables, first.narrator.effects) == (
        second.rules,
        second.tables,
        second.narrator.effects,
    )
    for who in first.characters.values():
        other = unpaired.pop(who.id, None) or unpaired.pop(strangers.get(who.name, ""), None)
        if other is None:
            characters.append(CharacterDifferences(who.name, "first", []))
        elif same_world and who == other and _part_in_play(first, who) == _part_in_play(second, other):
            continue  # working out a sheet costs far more than seeing that nothing behind it has changed
        elif found := _compared(_character_facts(first, who, counts), _character_facts(second, other, counts)):
            characters.append(CharacterDifferences(other.name, "", found))
    characters += [CharacterDifferences(who.name, "second", []) for who in unpaired.values()]
    return Differences(_compared(_campaign_facts(first), _campaign_facts(second)), characters)


def in_the_story(first: View, second: View) -> list[Difference]:
    """Lore, who carries what, and fates, none of which are in the state."""
    return _compared(_story_facts(first), _story_facts(second))


def _story_facts(view: View) -> dict[str, Any]:
    from longbox.engine.reports.about import fates_in
    from longbox.projections.memory.lore import lore_in
    from longbox.projections.memory.recall import Memory

    facts: dict[str, dict[str, Any]] = {"lore": {}, "carrier": {}, "fate": {}}
    memory = Memory(view)
    memory.store_if_stale()
    for name, lore in lore_in(memory).items():
        facts["lore"][name] = {
            "kind": lore.kind,
            "secret": lore.secret,
            "closed": lore.closed,
            "text": [each.text for each in lore.passages if not each.secret],
            "secret text": [each.text for each in lore.passages if each.secret],
        }
        if carrier := lore.carrier and memory.person(lore.carrier):
            facts["carrier"][name] = carrier.name
    facts["fate"] = {person.name: fate for person, fate in fates_in(memory).items()}
    return facts


def _campaign_facts(state: GameState) -> dict[str, Any]:
    fight = state.fight
    return {
        "date": state.now.isoformat(" ", "minutes"),
        "game session": state.session,
        "fight": fight and fight.number,
        "page": fight and fight.page,
        "turn": fight and next((state.characters[who].name for who in fight.panel), None),
        "rules": {rule: value or True for rule, value in state.rules.items()},
        "tables": state.tables,
        "pools": state.narrator.pools,
        "scene": _effects(state, state.narrator),
    }


def _character_facts(state: GameState, who: Character, counts: bool) -> dict[str, Any]:
    facts = {key: value for key, value in sheet_of(state, who).items() if key not in _SHOWN_ANOTHER_WAY}
    facts["conditions"] = _effects(state, who)
    for key in SHEET_LISTS:
        facts[key] = {item.name: to_builtins(item) for item in getattr(who.sheet, key)}
    facts |= _part_in_play(state, who) | ({} if counts else {"counts": {}})
    facts |= {key: getattr(who.sheet, key) for key in ("player", "real_name", "mental_malfunction", "prefers")}
    return facts | {"born": to_builtins(who.sheet.born), "notes": who.sheet.notes, "sheet": who.sheet.extra}


def _part_in_play(state: GameState, who: Character) -> dict[str, Any]:
    lasting = {span: kept for span, kept in state.tallies.items() if span not in ("panel", "page")}
    counts = {f"{name} ({span})": n for span, kept in lasting.items() for name, n in kept.get(who.id, {}).items()}
    return {"in the fight": is_fighting(state, who), "counts": counts}


def _effects(state: GameState, who: Character) -> dict[str, Any]:
    def title(effect: dict[str, Any]) -> str:
        keys = ("detail",) if effect["name"] == STAT_CHANGE else ("name", "detail", "level")
        return " ".join(str(effect[key]) for key in keys if effect[key])

    return {title(effect): effect["until"] or True for effect in effects_of(state, who)}


def _compared(first: Mapping[str, Any], second: Mapping[str, Any]) -> list[Difference]:
    return list(_differences("", first, second))


def _differences(what: str, first: Any, second: Any) -> Iterator[Difference]:
    if isinstance(first, Mapping) and isinstance(second, Mapping):
        one, other = cast(Mapping[str, Any], first), cast(Mapping[str, Any], second)
        for key in {**one, **other}:
            yield from _differences(f"{what}.{key}" if what else key, one.get(key), other.get(key))
    elif first != second and (first or second):  # nothing, zero and empty are all the same to a reader
        yield Difference(what, first, second)
