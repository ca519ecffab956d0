"""`Tally`: a count that a rule keeps for each character, such as uses in a scene, until a span of play ends."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.play import Play
from longbox.events.sheet import Span
from longbox.events.vocabulary import Tallied
from longbox.projections.state import Character, GameState


class Tally(Struct, frozen=True):
    """Declare each once, beside the rule that keeps it. Its name is stored, and may have blanks that `of` fills."""

    name: str
    span: Span = "ever"

    def of(self, *subjects: object) -> Self:
        """The count for one power, foe or the like: `Tally("charges {}").of("Darts")`."""
        return replace(self, name=self.name.format(*subjects))

    def during(self, span: Span) -> Self:
        return replace(self, span=span)

    def get(self, state: GameState, who: Character) -> int:
        return state.tally(who.id, self.name, self.span)

    def by_subject(self, state: GameState, who: Character) -> dict[str, int]:
        """Every count of a tally whose name ends in a blank, by what fills the blank."""
        kept, prefix = state.tallies.get(self.span, {}).get(who.id, {}), self.of("").name
        return {name.removeprefix(prefix): value for name, value in kept.items() if name.startswith(prefix)}

    def set(self, play: Play, who: Character, value: int = 1) -> None:
        if value != self.get(play.state, who):
            play.emit(Tallied(who.id, self.name, value, self.span))

    def add(self, play: Play, who: Character, amount: int = 1) -> int:
        """Returns the new count."""
        value = self.get(play.state, who) + amount
        if amount:
            play.emit(Tallied(who.id, self.name, value, self.span))
        return value
