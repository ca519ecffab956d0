"""The web server's cache of each character's part of `status`, kept from one version to the next.

Working them out is most of a view's cost.
"""

from collections.abc import Callable
from operator import attrgetter

import attrs
import msgspec
from msgspec import Raw

from longbox.engine.mechanics.fights import ATTACKS
from longbox.engine.reports.status import sheet_of
from longbox.events.sheet import Sheet
from longbox.projections.state import Character, GameState
from longbox.projections.view import View

# No figure on a sheet depends on another character's Hits, points or tallies. Any other change redoes every sheet.
_PERSONAL = ("hits", "lethal", "pools")
_of_the_scene = attrgetter(*attrs.fields_dict(GameState).keys() - {"characters", "tallies", "_memos"})
_as_others_see = attrgetter(*attrs.fields_dict(Character).keys() - set(_PERSONAL))


class SheetCache:
    def __init__(self) -> None:
        self._surroundings: object = None
        self._tables: dict[str, tuple[object, Raw]] = {}  # by id, each with what it was made from
        self._seats: dict[str, tuple[object, Raw]] = {}

    def describer(self, view: View) -> Callable[[GameState, Character], Raw]:
        """The Narrator's state changes in place, so only the table's sheets are kept."""
        if view.knows_secrets:
            return _encoded
        state = view.state
        shared_tallies = _tallies_of(state, state.narrator)
        surroundings = _of_the_scene(state), shared_tallies, list(map(_as_others_see, state.characters.values()))
        if surroundings != self._surroundings:
            self._surroundings, self._tables, self._seats = surroundings, {}, {}
        return self._for_table

    def for_seat(self, hero: str, true: Sheet, seats_state: Callable[[], GameState]) -> tuple[Raw | None, Raw | None]:
        """The table's copy of a Hero's sheet, and their own seat's. There are none while they are off stage."""
        if hero not in self._tables:
            return None, None
        source, shared = self._tables[hero]
        if hero not in self._seats or self._seats[hero][0] != (source, true):
            state = seats_state()
            self._seats[hero] = (source, true), _encoded(state, state.characters[hero])
        return shared, self._seats[hero][1]

    def _for_table(self, state: GameState, who: Character) -> Raw:
        source = who, _tallies_of(state, who)
        if who.id not in self._tables or self._tables[who.id][0] != source:
            self._tables[who.id] = source, _encoded(state, who)
        return self._tables[who.id][1]


def _tallies_of(state: GameState, who: Character) -> dict[tuple[str, str], int]:
    """But for the count of attacks, which no figure depends on either."""
    own = ((span, kept[who.id]) for span, kept in state.tallies.items() if who.id in kept)
    return {(span, name): count for span, counts in own for name, count in counts.items() if name != ATTACKS.name}


def _encoded(state: GameState, who: Character) -> Raw:
    return Raw(msgspec.json.encode(sheet_of(state, who)))
