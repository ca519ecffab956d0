"""The frames for `replay` and the recap: each action, with the fighters' Hits and positions after it."""

from collections.abc import Iterator
from datetime import datetime

from attrs import evolve
from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.campaign import Campaign, Ref
from longbox.engine.mechanics import fights
from longbox.events.message import Message
from longbox.events.sheet import Effect
from longbox.events.vocabulary import FightEnded, PageBegan, PanelBegan, SessionEnded, Tallied
from longbox.projections.fold import FOLDS
from longbox.projections.state import Fight, GameState
from longbox.projections.timeline.actions import Action, timeline_to
from longbox.projections.timeline.sessions import own_state_before
from longbox.projections.view import View

_ONLY_TURNS = frozenset((PageBegan, PanelBegan, Tallied))  # they change the state, but nobody's Hits or conditions
_Fighters = tuple[dict[str, tuple[int, int]], dict[str, list[Effect]], dict[str, Message]]  # as in a Frame


class Frame(Struct, frozen=True):
    action: Action  # with its game session and fight
    hits: dict[str, tuple[int, int]]  # by id: Hits after the action, and the maximum
    conditions: dict[str, list[Effect]]  # by id
    page: int | None
    date: datetime  # in the story
    health: dict[str, Message] = {}  # by id, for those whose Hits are not known
    stage: GameState | None = None  # while anyone is placed: as much of the state as a picture of the map needs


def span(campaign: Campaign, start: Ref, at: Ref) -> tuple[int, int]:
    """The first and last actions from `start` on. A fight or game session that begins there sets the end too."""
    store, first, head = campaign.journal.log, campaign.head(start), campaign.head(at)
    if not store.newest_on_timeline(head, [first]):
        return first, first
    if ending := {"fight": FightEnded, "session": SessionEnded}.get((store.row(first).tag or "").partition(":")[0]):
        return first, next(
            (action.number for action in timeline_to(store, head, since=first + 1, kinds=[ending])), head
        )
    return first, head


def frames(view: View, first: int, last: int) -> Iterator[Frame]:
    """Frames in a row share their dictionaries until something could change how anyone stands."""
    state = own_state_before(view.log, first)
    standing: _Fighters | None = None
    for action in timeline_to(view.log, last, since=first):
        session, fight = state.session, state.fight
        for event in action.events:
            if change := FOLDS[type(event)]:
                change(state, event)
                standing = standing if type(event) in _ONLY_TURNS else None
        fight = state.fight or fight
        action = replace(action, session=state.session or session, fight=fight and fight.number)
        if shown := view.action(action, felt=True):
            hits, conditions, health = standing = standing or _standing(view, action.number, state, fight)
            page = fight and view.page_known(action.number, fight.page)
            yield Frame(shown, hits, conditions, page, state.now, health, _stage(view, action.number, state))
        standing = standing if state.fight else None


def _standing(view: View, number: int, state: GameState, fight: Fight | None) -> _Fighters:
    order = [who.id for who in fights.fighters(state)] if state.fight else fight.priority if fight else ()
    seen = list(view.known_after(number, [state.characters[who] for who in order if who in state.characters]))
    hits = {who.id: (who.hits, who.most) for who in seen if not who.health}
    return hits, {who.id: who.conditions for who in seen}, {who.id: who.health for who in seen if who.health}


def _stage(view: View, number: int, state: GameState) -> GameState | None:
    """Those who were known to be on the map after an action, by the names that the viewer has for them."""
    if state.map is None:
        return None
    stage = GameState(map=state.map, fight=state.fight and Fight(state.fight.number, panel=state.fight.panel))
    for known in view.known_after(number, [who for who in state.characters.values() if who.position]):
        who = state.characters[known.id]
        zones = tuple(zone for zone in who.zones if view.knows_secrets or not zone.secret)
        effects = {effect.key: effect for effect in known.conditions}
        stage.characters[who.id] = evolve(who, sheet=view.cast[who.id].sheet, effects=effects, zones=zones)
    return stage if stage.characters else None
