"""The data that every live page shows: the order of play with Hits, the map, and the latest story panels."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from longbox.cli.output.sheet import effects_text, pools_text
from longbox.engine.core.games import game_of
from longbox.engine.maps.picture import Picture, picture_of
from longbox.engine.maps.scene import Window, scene_of, window_on
from longbox.engine.maps.squares import square_text
from longbox.engine.mechanics import fights
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.narration.grouping import roll_calls
from longbox.engine.narration.recap.panels import Panel, is_setting_up, panel_of
from longbox.engine.reports.replay import Frame
from longbox.engine.reports.status import glance_at
from longbox.events.places import Position
from longbox.projections.state import Character, GameState
from longbox.projections.timeline.actions import Action
from longbox.projections.view import View

ACTIONS_A_PANEL = 8  # how far back to look, since turning the page and the like tell nothing


class StatusCard(NamedTuple):
    name: str
    side: str
    hits: int | None  # None where `health` is known in its place
    most: int | None
    health: str
    hits_word: str
    conditions: str
    points: str
    square: str
    acting: bool
    holding: bool
    down: bool
    secret: bool


class ToldPanel(NamedTuple):
    panel: Panel
    secret: bool


def standing_of(state: GameState, who: Character) -> StatusCard:
    known, fight = glance_at(state, who), state.fight
    conditions = known.get("whereabouts"), effects_text(known["system"], known["effects"])
    return StatusCard(
        who.name,
        "hero" if with_the_heroes(who) else "villain",
        known["hits"],
        known["max_hits"],
        known.get("health") or "",
        game_of(who).terms.hits,
        "; ".join(filter(None, conditions)),
        pools_text(known["system"], known["pools"], brief=True),
        square_text(who.position) if who.position else "",
        acting=bool(fight and who.id in fight.panel),
        holding=bool(fight and who.id in fight.holding),
        down=not standing(who),
        secret=who.secret,
    )


def present(state: GameState) -> list[Character]:
    """The fighters in their order, and then the others on stage."""
    fighters = {who.id: who for who in fights.fighters(state)} if state.fight else {}
    return [*fighters.values(), *(who for who in state.characters.values() if who.on_stage and who.id not in fighters)]


class Board:
    def __init__(self, view: View, paused: Action | None = None) -> None:
        """`paused` is the last action, as far as it may be told yet."""
        self._view, self._paused, self.state = view, paused, view.state

    @cached_property
    def order(self) -> dict[str, StatusCard]:
        """By id."""
        return {who.id: standing_of(self.state, who) for who in present(self.state) if not _is_beaten(who)}

    @property
    def beaten(self) -> str:
        return "; ".join(roll_calls(who.name for who in present(self.state) if _is_beaten(who)))

    @cached_property
    def acting(self) -> str:
        panel = self.state.fight.panel if self.state.fight else ()
        return "; ".join(roll_calls(self.state.characters[who].name for who in panel))

    @property
    def narrators_points(self) -> str:
        return pools_text(self.state.system, self.state.narrator.pools)

    def window(self, squares: int, around: Position | None) -> Window | None:
        """The part of the map to show, with at most `squares` a side."""
        return None if self.state.map is None else window_on(self._playable, squares, around)

    def picture(self, window: Window) -> Picture | None:
        return picture_of([scene_of(self._playable, window)])

    @cached_property
    def _playable(self) -> GameState:
        return self._view.playable_state

    def story(self, most: int) -> list[ToldPanel]:
        """The newest first."""
        frames = (Frame(each, {}, {}, None, self.state.now) for each in islice(self._actions(), most * ACTIONS_A_PANEL))
        told = ((panel_of(each, (), self._view.cast), each.action) for each in frames if not is_setting_up(each))
        return list(islice((ToldPanel(panel, action.secret) for panel, action in told if panel), most))

    def _actions(self) -> Iterator[Action]:
        view, paused = self._view, self._paused
        known = filter(None, view.actions_back())
        return chain([paused], (each for each in known if each.number != paused.number)) if paused else known


def _is_beaten(who: Character) -> bool:
    return who.sheet.role == "minion" and not standing(who) and not who.secret
