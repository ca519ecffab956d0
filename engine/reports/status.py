"""The data for `status` and `sheet`: each character's Hits, pools, effects and sections, as a viewer knows them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from longbox.engine.core.games import game_of
from longbox.engine.mechanics import fights
from longbox.events.message import Wording, say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Effect, Feature
from longbox.projections.state import Character, GameState
from longbox.projections.stranger import Stranger
from longbox.projections.view import View


def section_texts(sections: Iterable[tuple[Wording, Sequence[Wording]]]) -> dict[str, list[str]]:
    """The sections of a printed sheet in words, without the empty ones."""
    return {str(heading): list(map(str, lines)) for heading, lines in sections if lines}


def sections_of(state: GameState, who: Character) -> Iterator[tuple[Wording, Sequence[Wording]]]:
    """Who they are, and then their game's sections."""
    sheet = who.sheet
    yield say("headings.real-name"), sheet.real_name.splitlines()
    yield say("headings.player"), sheet.player.splitlines()
    yield say("headings.mental-malfunction"), sheet.mental_malfunction.splitlines()
    yield say("headings.prefers"), sheet.prefers.splitlines()
    yield from _known_sections(who) if isinstance(who, Stranger) else game_of(who).views.sections(state, who)


def sheet_of(state: GameState, who: Character) -> dict[str, Any]:
    sheet = who.sheet
    shared = {
        "id": who.id,
        "name": sheet.name,
        "system": sheet.system,
        "role": sheet.role,
        "player": sheet.player,
        "real_name": sheet.real_name,
        "mental_malfunction": sheet.mental_malfunction,
        "cost": sheet.cost,
        "hits": who.hits,
        "max_hits": sheet.hits,
        "lethal": who.lethal,
        "age": who.age,
        "position": who.position and list(who.position[:3]),
        "secret": who.secret,
        "closed": False,
        "health": None,
        "stats": who.stats,
        "conditions": [effect.name for effect in who.effects.values() if not effect.quiet],
        "effects": effects_of(state, who),
        "injuries": list(who.injuries),
        "pools": dict(who.pools),
        "powers": [{"name": power.name, "level": power.level, "cost": power.cost} for power in sheet.powers],
    }
    return shared | (_known_of(who) if isinstance(who, Stranger) else game_of(who).views.figures(state, who))


def status_of(
    view: View, branch: str, describe: Callable[[GameState, Character], Any] = sheet_of, *, all: bool = False
) -> dict[str, Any]:
    """`all` adds those who are off stage."""
    state = view.state
    fight = state.fight
    panel = [state.characters[who].name for who in fight.panel] if fight else []
    fighting = fight.priority if fight else {}
    shown = {key: who for key, who in state.characters.items() if all or who.on_stage or key in fighting}
    return {
        "campaign": state.name,
        "system": state.system,
        "branch": view.branch_name(branch),
        "action": view.head,
        "session": state.session,
        "date": state.now.date().isoformat(),
        "time": f"{state.now:%H:%M}",
        "rules": dict(state.rules),
        "fight": fight.number if fight else None,
        "page": fight.page if fight else None,
        "turn": panel[0] if panel else None,
        "panel": panel,
        "order": [who.name for who in fights.fighters(state)] if fight else [],
        "holding": [state.characters[who].name for who in fight.holding] if fight else [],
        "narrator": dict(state.narrator.pools),
        "scene": effects_of(state, state.narrator),
        "characters": [describe(state, who) for who in shown.values()],
        "off_stage": [who.name for who in state.characters.values() if who.id not in shown],
    }


def with_open_sheet(who: Character) -> Character:
    if isinstance(who, Stranger):
        raise Refusal("viewers.closed-sheet", who=who.name)
    return who


def _known_sections(who: Stranger) -> list[tuple[Wording, Sequence[Wording]]]:
    """The printed form of a closed sheet."""
    sheet = who.sheet
    powers: list[Wording] = [f"{power.name} {power.level}" if power.level else power.name for power in sheet.powers]
    powers += [say("viewers.seen-in-use", name=name) for name in _only_seen(who)]

    def told(traits: Iterable[Feature]) -> list[Wording]:
        return [say("viewers.known-weakness", name=each.name, detail=each.detail) for each in traits]

    return [
        (say("headings.powers"), powers),
        (say("headings.advantages"), told(sheet.advantages)),
        (say("headings.disadvantages"), told(sheet.disadvantages)),
        (say("headings.weaknesses"), told(sheet.weaknesses)),
        (say("headings.notes"), sheet.notes.splitlines()),
        (say("viewers.closed-heading"), [say("viewers.closed")]),
    ]


def _known_of(who: Stranger) -> dict[str, Any]:
    """What is not known is None."""
    powers = [{"name": power.name, "level": power.level, "cost": power.cost} for power in who.sheet.powers]
    powers += [{"name": name, "level": None, "cost": None} for name in _only_seen(who)]
    unknown = dict.fromkeys(("cost", *game_of(who).terms.figure_keys))
    return unknown | {"closed": True, "powers": powers} | _hits_in_words(who)


def _only_seen(who: Stranger) -> list[str]:
    return [name for name in who.seen if all(power.name != name for power in who.sheet.powers)]


def _hits_in_words(who: Character) -> dict[str, Any]:
    if isinstance(who, Stranger) and who.health:
        return {"hits": None, "max_hits": None, "lethal": None, "health": str(who.health)}
    return {}


def glance_at(state: GameState, who: Character) -> dict[str, Any]:
    """The keys of a sheet's data that need no rule to be run."""
    shown = {
        "name": who.name,
        "role": who.sheet.role,
        "system": who.sheet.system,
        "hits": who.hits,
        "max_hits": who.sheet.hits,
        "secret": who.secret,
        "effects": effects_of(state, who),
        "pools": dict(who.pools),
    }
    shown |= _hits_in_words(who)
    if who.effects and (place := game_of(who).whereabouts(state, who)):
        shown["whereabouts"] = str(place)
    return shown


def effects_of(state: GameState, who: Character) -> list[dict[str, Any]]:
    return [
        {"name": effect.name, "detail": effect.detail, "level": effect.level, "until": str(lasts(state, effect))}
        | _cause_of(state, who, effect)
        for effect in who.effects.values()
        if not effect.quiet
    ]


def _cause_of(state: GameState, who: Character, effect: Effect) -> dict[str, str]:
    """Who holds, controls or otherwise affects them. A secret character is not named."""
    source = state.characters.get(effect.source)
    return {"by": source.name} if source and source is not who and not source.secret else {}


def lasts(state: GameState, effect: Effect) -> Wording:
    match effect.until:
        case "" | "ever":
            return ""
        case "time":
            return say("status.until-time", time=f"{effect.ends:%Y-%m-%d %H:%M}")
        case "page" if effect.panel in state.characters:
            return say("status.until-panel", who=state.characters[effect.panel].name, page=effect.page)
        case "page":
            return say("status.until-page", page=effect.page)
        case span:
            return say("status.for-span", span=span)
