"""`Viewer` (the Narrator, the table or a seat), and `View`, through which reports read the state and timeline.

The Narrator knows everything; `visibility` builds the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from longbox.events.message import Message
from longbox.events.sheet import Effect
from longbox.events.store.log import Log
from longbox.events.vocabulary import Event
from longbox.projections.cast import Cast
from longbox.projections.fold import FOLDS
from longbox.projections.replay import replay
from longbox.projections.state import Character, GameState
from longbox.projections.timeline.actions import Action, Kinds, action_of, rows_back_from

if TYPE_CHECKING:
    from longbox.projections.ledger import LedgerEntry
    from longbox.projections.timeline.row_status import Standings


class Viewer(Struct, frozen=True):
    """The Narrator, the whole table, or the player of the Hero that `seat` names."""

    players: bool = False
    seat: str = ""

    @classmethod
    def of(cls, players: bool = False, seat: str = "") -> Viewer:
        """A seat is one of the players."""
        return cls(players or bool(seat), seat)

    @property
    def keywords(self) -> dict[str, Any]:
        """What to pass to a reading method for this viewer."""
        return {"players": self.players, "seat": self.seat}


NARRATORS = Viewer()
PLAYERS = Viewer(players=True)


class Glance(Struct, gc=False):
    """How someone stands."""

    id: str
    hits: int
    most: int
    conditions: list[Effect]
    health: Message | None = None  # where the two figures are not known


class View:
    """The timeline that leads to `head`, and the state there."""

    knows_secrets = True

    def __init__(self, log: Log, head: int, state: GameState, now: Callable[[], GameState] | None = None) -> None:
        """`now` gives the current state, where that is another. The Narrator calls everyone by today's name."""
        self.log, self.head, self._true_state, self._now = log, head, state, now

    @property
    def state(self) -> GameState:
        return self._true_state

    @property
    def playable_state(self) -> GameState:
        """The state for rules to run on, as in odds. Figures that the viewer does not know have stand-ins."""
        return self.state

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.log, self._now() if self._now else self._true_state)

    @cached_property
    def standings(self) -> Standings:
        from longbox.projections.timeline.row_status import Standings

        return Standings(self.log, self.head)

    def after(self, number: int) -> View:
        """The same viewer's view after another action."""
        return View(self.log, number, replay(self.log, number).state)

    def partway(self, number: int, told: Iterable[Event]) -> View:
        """The same viewer's view in the middle of an action, after the events that have been `told`."""
        state = replay(self.log, self.log.row(number).parent or 0).state
        for event in told:
            if change := FOLDS[type(event)]:
                change(state, event)
        return self._of(number, state)

    def _of(self, number: int, state: GameState) -> View:
        return View(self.log, number, state)

    def branch_name(self, name: str) -> str:
        return name

    def is_veiled(self, who: str) -> bool:
        """Whether an effect that the viewer does not know of may be acting on them."""
        return False

    def action(self, action: Action, *, felt: bool = False) -> Action | None:
        """What is known of an action, if anything. `felt` adds what a secret one did to Hits, points and the order."""
        return action

    def part_of(self, action: Action, kinds: Container[type]) -> Action | None:
        """As `action`, for one that is just as it was read. Events of other kinds may be left out."""
        return action

    def sees_dice(self, action: Action, rollers: Iterable[str]) -> bool:
        """True only if all their dice in an action that counts are known. If not, `part_of` says which are."""
        return True

    def actions_back(self) -> Iterator[Action | None]:
        """What is known of each action on the timeline, newest first."""
        return (self.action(action_of(row)) for row in rows_back_from(self.log, self.head))

    def kinds_behind(self, kinds: Kinds) -> Kinds:
        """The kinds of stored event that can become known as one of these."""
        return kinds

    def timeline(
        self,
        *,
        kinds: Kinds = (),
        session: int | None = None,
        fight: int | None = None,
        since: int = 1,
        all: bool = False,
        felt: bool = False,
    ) -> Iterator[Action]:
        """The known actions that hold one of `kinds`, with their places. `all` adds the rows that are off it."""
        from longbox.projections.timeline.sessions import placed

        standings = self.standings if all else None
        return placed(self.log, self.head, standings=standings, kinds=kinds, session=session, fight=fight, since=since)

    def audited(self, kinds: Kinds, session: int | None) -> Iterator[Action]:
        """Every row that holds one of `kinds` or that a seat asked for, as the Narrator knows it.

        Each is then quick to ask `part_of` or `sees_dice` about.
        """
        from longbox.projections.timeline.sessions import placed

        return placed(self.log, self.head, standings=self.standings, kinds=kinds, session=session, asked=True)

    def ledger(self, *, session: int | None, since: int, all: bool) -> list[LedgerEntry]:
        from longbox.projections.ledger import KINDS, entries
        from longbox.projections.timeline.sessions import state_before

        actions = self.timeline(kinds=KINDS, session=session, since=since, all=all)
        return list(entries(actions, state_before(self.log, since)))

    def known_after(self, number: int, cast: Iterable[Character]) -> Iterator[Glance]:
        """Characters from the true state after an action, as they were known then."""
        for who in cast:
            yield Glance(who.id, who.hits, who.sheet.hits, [each for each in who.effects.values() if not each.quiet])

    def page_known(self, number: int, page: int) -> int:
        """The page that is known to be in play after an action, given the true one."""
        return page
