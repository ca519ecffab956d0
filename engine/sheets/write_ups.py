"""`WriteUp`: one imported character before their game has checked the sheet, with the text kept as notes."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from attrs import Factory, define

from longbox.engine.forms.faults import Place, Rules, worded
from longbox.events.message import Message, Wording, say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Sheet
from longbox.projections.state import Character, GameState

QUOTED = 60  # how much of a long text a notice repeats
STAT_BLOCK_CELLS = ("powers", "equipment", "weaknesses")  # of a cast list, written as a stat block has them


class NoStats(Refusal):
    """A paste has none of this game's stats. It may have another's."""


class KeptText(NamedTuple):
    """Text that changes no figure, and went into the sheet's notes."""

    place: Wording  # its line or row
    text: str
    unread: bool = True  # false for what is only ever prose, such as a biography
    why: Wording = ""

    @property
    def quoted(self) -> Message:
        return say("sheets.kept-text", place=self.place, text=shortened(self.text), why=self.why)


@define(eq=False, repr=False)
class WriteUp:
    written: dict[str, Any]
    describe: Callable[[Place], Wording] = worded
    kept: list[KeptText] = Factory(list[KeptText])
    notices: list[Message] = Factory(list[Message])
    faults: list[Message] = Factory(list[Message])
    # Each compares what the source printed with what the rules make of the sheet.
    reviews: list[Callable[[GameState, Character], Iterable[Wording]]] = Factory(list[Any])


def shortened(text: str) -> str:
    return text if len(text) <= QUOTED else text[: QUOTED - 3].rstrip() + "..."


def seated(sheet: Sheet, rules: Rules | None = None, scale: int = 0) -> tuple[GameState, Character]:
    """A state that holds only this character and belongs to no campaign, for working out their figures."""
    who = Character("0.1", sheet, sheet.hits)
    return GameState(system=sheet.system, scale=scale, rules=dict(rules or {}), characters={who.id: who}), who
