"""Which parts each live page has (player, shared screen, Narrator), and the values that their templates read."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, partial
from itertools import islice, takewhile
from pathlib import Path
from typing import TypeVar

from longbox.cli.pages import templates_in
from longbox.cli.parsing.words import quote
from longbox.cli.serve.moment import Moment
from longbox.cli.serve.pages.board import Board, StatusCard, ToldPanel, standing_of
from longbox.cli.serve.pages.choices import could_react, line_for
from longbox.engine.commands.history.replay import replayed
from longbox.engine.commands.history.undo_and_branch import redo, undo
from longbox.engine.commands.maps.moving import move, place
from longbox.engine.commands.play import panels
from longbox.engine.commands.reports.sheet import sheet
from longbox.engine.maps.picture import Picture
from longbox.engine.maps.scene import SQUARES_ACROSS
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.fights import ATTACKS
from longbox.projections.state import Character
from longbox.projections.timeline.actions import Action, action_of, rows_back_from
from longbox.projections.view import View

T = TypeVar("T")
FOLDER = Path(__file__).parent
TEMPLATES = templates_in(FOLDER)
TEMPLATES.auto_reload = False
TEMPLATES.filters["quoted"] = quote  # pyright: ignore[reportArgumentType]

LINES = {verb.name: line_for(verb) for verb in (panels.next, panels.hold, undo, redo, move, place, sheet)}
BOARD = ("turn", "map", "order", "newest", "earlier")
PARTS = {
    "screen": ("head", *BOARD),
    "seat": ("head", *BOARD, "prompt", "actions"),
    "narrator": ("head", *BOARD, "backdrop", "prompt", "scrub"),
}
SQUARES = {"seat": SQUARES_ACROSS, "screen": 40, "narrator": 100}  # the most along a side of the map
PANELS = {"seat": 3, "screen": 3, "narrator": 10}
MOST_STEPS = 1000


def macro(template: str, name: str, *arguments: object, **values: object) -> str:
    return str(getattr(TEMPLATES.get_template(f"{template}.html.j2").module, name)(*arguments, **values)).strip()


def open_action(moment: Moment) -> Action | None:
    """The action that can still be changed, as far as it has been told."""
    if moment.pause:
        return moment.pause.action
    return moment.view.action(action_of(moment.view.log.row(moment.open_action))) if moment.open_action else None


class Contents:
    """What the macros of parts.html.j2 read. With `past`, the table is drawn as it was in that view.

    The players' pages are made from the table's view, so whatever is alike on several of them is made once.
    """

    lines = LINES

    def __init__(self, moment: Moment, past: View | None = None) -> None:
        self.moment, self.role, self.past, self._public = moment, moment.role, past, moment.public
        self.pause = None if past else self._public.pause
        paused = self.pause.action if self.pause and self.role != "narrator" else None
        self.board = self._shared("board", lambda: Board(past or self._public.shown, paused))
        self._hero = moment.hero and self.board.state.characters.get(moment.hero.id, moment.hero)
        self._window = self.board.window(SQUARES[self.role], self._hero and self._hero.position)

    def parts(self, names: Iterable[str] = ()) -> dict[str, str]:
        return {name: self._part(name) for name in names or PARTS[self.role]}

    def _part(self, name: str) -> str:
        make = partial(macro, "parts", name, self)
        if name in ("map", "order"):
            return self._shared((name, self._window), make)
        return self._shared((name, self.role), make) if name in ("newest", "earlier") else make()

    def _shared(self, key: Hashable, make: Callable[[], T]) -> T:
        return make() if self.role == "narrator" else self.moment.once(key, make)

    @cached_property
    def hero(self) -> StatusCard | None:
        return self._hero and (self.board.order.get(self._hero.id) or standing_of(self.board.state, self._hero))

    @cached_property
    def story(self) -> list[ToldPanel]:
        most = PANELS[self.role]
        return self._shared(("story", most), lambda: self.board.story(most))

    @cached_property
    def picture(self) -> Picture | None:
        return self._window and self.board.picture(self._window)

    @property
    def labels(self) -> dict[str, str]:
        """Each token's letters, by name."""
        return {name: label for label, name in self.picture.key.items()} if self.picture else {}

    @property
    def deciding(self) -> str:
        return self._public.view.cast.name(self.pause.offer.who) if self.pause else ""

    @cached_property
    def is_yours(self) -> bool:
        fight = self.board.state.fight
        return bool(fight and any(who.id in fight.panel for who in self.moment.controlled))

    @cached_property
    def attackers(self) -> list[str]:
        """Those of this seat's who have made their attack in this panel."""
        return [who.name for who in self.moment.controlled if ATTACKS.get(self.board.state, who)]

    @property
    def acting(self) -> list[Character]:
        """Nobody while an offer waits, since another action would make it too late."""
        return [] if self.pause else [who for who in self.moment.acting if standing(who)]

    @property
    def held(self) -> list[tuple[str, str]]:
        fight = None if self.pause else self.board.state.fight
        holders = (who for who in self.moment.controlled if fight and who.id in fight.holding)
        return [(who.name, line_for(panels.next, who.name)) for who in holders]

    @property
    def may_react(self) -> bool:
        action = self._shared("open action", lambda: open_action(self._public))
        return bool(action and self._hero and could_react(self.board.state, self._hero, action))

    @property
    def backdrop(self) -> dict[str, str | int]:
        """The query for the map's picture, which changes only with the map."""
        drawn = self.board.state.map
        return {"as": self.moment.handle, "map": drawn.name} if drawn and all(drawn.extent) else {}

    @property
    def steps(self) -> list[int]:
        """The actions of the latest fight, short of the newest."""
        view = self.moment.view
        if not view.state.fights:
            return []
        first, last = replayed(self.moment.campaign, None, None)
        rows = takewhile(lambda row: row.seq >= first, rows_back_from(view.log, last))
        return [row.seq for row in islice(rows, MOST_STEPS) if row.seq != view.head][::-1]
