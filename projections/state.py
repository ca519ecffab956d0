"""The classes of the game state: `GameState`, `Character`, `Fight` and `Map`.

Only `fold` changes the state.
"""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from attrs import Factory, define, field
from msgspec import Struct

from longbox.events.places import Position, Wall, Zone
from longbox.events.sheet import AWAY, Effect, Sheet
from longbox.events.vocabulary import NARRATOR


@define(repr=False)
class Character:
    id: str
    sheet: Sheet
    hits: int
    group: str = ""
    owner: str = ""
    secret: bool = False
    lethal: int = 0  # how many of the lost Hits were Lethal
    age: int | None = None
    aged: dict[str, int] = Factory(dict[str, int])  # stats that age has changed
    pools: dict[str, int] = Factory(dict[str, int])
    effects: dict[str, Effect] = Factory(dict[str, Effect])
    injuries: list[str] = Factory(list[str])
    position: Position | None = None
    zones: tuple[Zone, ...] = ()  # those that they made

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def group_name(self) -> str:
        """What they are called together with their copies. Someone who has none goes by their own name."""
        return self.group or self.name

    @property
    def copy_number(self) -> int:
        """The 2 of Thug 2, or 0."""
        number = self.name.removeprefix(f"{self.group} ")
        return int(number) if self.group and number.isdecimal() else 0

    @property
    def stats(self) -> dict[str, int]:
        """The sheet's stats after age, before any effect."""
        return self.sheet.stats | self.aged

    @property
    def on_stage(self) -> bool:
        return all(effect.name != AWAY for effect in self.effects.values())

    def __repr__(self) -> str:
        return f"<{self.name}, {self.hits} Hits>"


@define
class Fight:
    number: int
    page: int = 0
    panel: tuple[str, ...] = ()  # whose panel it is; copies share one
    priority: dict[str, tuple[int, ...]] = Factory(dict[str, tuple[int, ...]])
    acted: dict[str, int] = Factory(dict[str, int])  # panels taken in this page
    holding: list[str] = Factory(list[str])


class Map(Struct, frozen=True):
    """It is replaced and never changed, so copies of the state share it. Its fields are those of `MapDrawn`."""

    name: str = ""
    walls: tuple[Wall, ...] = ()
    opened: tuple[int, ...] = ()
    spots: dict[str, tuple[int, ...]] = {}
    extent: tuple[int, int] = (0, 0)
    hits: dict[int, dict[int, int]] = {}  # what is left of each damaged section, by wall


def _narrator() -> Character:
    return Character(NARRATOR, Sheet("Narrator", "", NARRATOR, {}, 0), 0)


@define
class GameState:
    name: str = ""
    system: str = ""
    scale: int = 0
    now: datetime = datetime.min
    rules: dict[str, str] = Factory(dict[str, str])  # optional rules that are on, with any value
    tables: dict[str, dict[str, Any]] = Factory(dict[str, dict[str, Any]])  # the campaign's replacements
    sessions: int = 0
    in_session: bool = False
    fights: int = 0
    fight: Fight | None = None
    pages_fought: int = 0  # in the fights that have ended
    ended: dict[str, int] = Factory(dict[str, int])  # how many of each span have gone by
    narrator: Character = Factory(_narrator)
    characters: dict[str, Character] = Factory(dict[str, Character])
    copies: dict[str, int] = Factory(dict[str, int])  # the highest that each group has used in the open
    former_names: dict[str, str] = Factory(dict[str, str])  # the id of whoever gave up each, the latest last
    tallies: dict[str, dict[str, dict[str, int]]] = Factory(dict[str, dict[str, dict[str, int]]])  # span, id, name
    map: Map | None = None  # until someone is placed or something is drawn
    # The engine's notes on each character, dropped when a sheet, effect or rule changes. Never in a snapshot.
    _memos: dict[str, Any] = field(factory=dict[str, Any], eq=False, repr=False, alias="memos")

    if TYPE_CHECKING:

        @property
        def memos(self) -> dict[str, Any]: ...

    @property
    def session(self) -> int | None:
        return self.sessions if self.in_session else None

    def holder(self, who: str) -> Character:
        """A character, or the Narrator."""
        return self.narrator if who == NARRATOR else self.characters[who]

    def tally(self, who: str, name: str, span: str = "ever") -> int:
        kept = self.tallies.get(span)
        return kept[who].get(name, 0) if kept and who in kept else 0


# The same slot under a public name. Rules read it dozens of times in a command, and a property would be a call.
setattr(GameState, "memos", vars(GameState)["_memos"])  # noqa: B010
