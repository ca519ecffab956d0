"""Recording the rolls, exchanges and blows of a rehearsed attack, for the odds to be worked out from."""

from collections.abc import Callable, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.command import Command
from longbox.engine.games.bash.combat.damage import barriers_of, scales_of
from longbox.engine.games.bash.odds.rolls import Roll, fixed, roll_of
from longbox.engine.games.bash.traits.answers import Barrier, Scale
from longbox.engine.games.bash.traits.questions import Blow, Exchange
from longbox.engine.mechanics.rehearsal import Thrower, stage
from longbox.engine.toolkit import GameState, Play
from longbox.events.vocabulary import Damaged, Event, Rolled, Stood


class Impact(Struct):
    """A blow as it was played. A roll that was not made is None."""

    blow: Blow
    scales: Sequence[Scale]
    barriers: Sequence[Barrier]
    damage: Roll | None
    soak: Roll | None = None
    wound: Damaged | None = None


class Attempt(Struct):
    """An exchange as it was played, with every blow on its target before the next."""

    rolled: Exchange
    attack: Roll | None
    defense: Roll | None
    is_gated: bool  # something else was rolled first
    impacts: list[Impact] = []


class Watched(Play):
    """Two blows that share a roll are given the very same `Roll`."""

    __slots__ = ("_claimed", "_is_harmless", "_look", "_unclaimed", "attempts", "impacts")
    attempts: list[Attempt]
    impacts: list[Impact]
    _is_harmless: bool
    _look: Callable[[Play, Attempt], None] | None
    _unclaimed: dict[tuple[str, str], list[Rolled | Stood]]  # by roller and label
    _claimed: dict[tuple[str, str], Roll]  # the latest of each

    @classmethod
    def staged(
        cls,
        state: GameState,
        command: Command,
        throw: Thrower,
        *,
        harmless: bool = False,
        look: Callable[[Play, Attempt], None] | None = None,
    ) -> Self:
        """If it is `harmless`, nobody's Hits go down. `look` sees each attempt before anything comes of it."""
        play = stage(state, command, throw, kind=cls)
        play._is_harmless, play._look = harmless, look
        play._unclaimed, play._claimed, play.attempts, play.impacts = {}, {}, [], []
        return play

    @property
    def has_other_rolls(self) -> bool:
        """A dodge that got clear of a Burst leads to no exchange, and is not one of them."""
        return any(label != "defense" for _, label in self._unclaimed)

    def emit(self, event: Event) -> None:
        if type(event) is Rolled or type(event) is Stood:
            self._unclaimed.setdefault((event.who, event.label), []).append(event)
        elif type(event) is Damaged:
            if self._is_harmless:
                event = replace(event, hits=self.state.characters[event.who].hits, lethal=False)
            if self.impacts and (impact := self.impacts[-1]).blow.who.id == event.who and not impact.wound:
                impact.soak = self._claim(event.who, "soak") or (fixed("soak", event.soak) if event.soak else None)
                impact.wound = event
        super().emit(event)

    def witness(self, question: object) -> None:
        if isinstance(question, Blow):
            damage = self._claim((question.attacker or self.state.narrator).id, "damage", shared=True)
            self.impacts.append(Impact(question, scales_of(question), barriers_of(question), damage))
            if self.attempts and self.attempts[-1].rolled.target is question.who:
                self.attempts[-1].impacts.append(self.impacts[-1])
        elif isinstance(question, Exchange) and self._is_new(question):
            attack = self._claim(question.who.id, "attack", shared=True)
            defense = self._claim(question.target.id, "defense")
            is_gated = self.has_other_rolls or bool(self.impacts)
            self.attempts.append(Attempt(question, attack, defense, is_gated))
            if self._look:
                self._look(self, self.attempts[-1])

    def _is_new(self, rolled: Exchange) -> bool:
        """Each member of a gang concludes the one exchange again."""
        is_rolled = (rolled.who.id, "attack") in self._unclaimed or (rolled.target.id, "defense") in self._unclaimed
        return is_rolled or not self.attempts or self.attempts[-1].rolled.target is not rolled.target

    def _claim(self, who: str, label: str, *, shared: bool = False) -> Roll | None:
        key = who, label
        if key in self._unclaimed:
            self._claimed[key] = roll_of(self._unclaimed.pop(key))
        elif not shared:
            return None
        return self._claimed.get(key)
