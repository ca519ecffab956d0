"""Playing the commands of one simulated fight on a scratch state, and when its fighters spend points on a roll."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from longbox.engine.analysis.sides import side_of
from longbox.engine.core.command import Amendment, Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import someone
from longbox.engine.core.outcome import Offer
from longbox.engine.core.play import Play
from longbox.engine.mechanics import deferred_commands
from longbox.engine.mechanics.rehearsal import FIRST_ORIGIN, scratch
from longbox.engine.mechanics.stored_commands import Next, Spending
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Event, Judged
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action

_FIRST_ORIGIN = FIRST_ORIGIN // 2  # beyond any real action, but no rehearsal: what must wait for the page to end does
MOST_SPENDS = 3  # on one command
_NEXT = Next()


class Bout:
    """Its dice come from its own seed, never from the campaign's."""

    def __init__(self, start: GameState, seed: bytes) -> None:
        self.state = scratch(start)
        self.events: list[Event] = []
        self.used: set[tuple[str, str]] = set()  # a fighter's or a group's name, with a power's
        self._seed, self._origins = seed, count(_FIRST_ORIGIN)

    def next_panel(self) -> None:
        """A deferred command is seldom refused, so a try on a copy saves rehearsing it first."""
        origin = next(self._origins)
        if not (deferred_commands.any_kept(self.state) and (play := self._decided(_NEXT, origin))):
            play = Play(self.state, _NEXT, self._seed, origin)
            play.decide()
        self.state = play.state
        self.events += play.events

    def attempt(self, command: Command, spenders: frozenset[str] = frozenset()) -> bool:
        """False if it is refused, and then the state is as it was. The sides in `spenders` take the game's offers."""
        origin = next(self._origins)
        if not (play := self._decided(command, origin)):
            return False
        for _ in range(MOST_SPENDS if spenders else 0):
            for spend in self._spends(play, spenders):
                if better := self._decided(replace(play.command, amendments=(*play.command.amendments, spend)), origin):
                    play = better
                    break
            else:
                break
        self.state = play.state
        self.events += play.events
        return True

    def _decided(self, command: Command, origin: int) -> Play | None:
        play = Play(scratch(self.state), command, self._seed, origin)
        play.is_heard = False
        try:
            play.decide()
        except Refusal:
            return None
        play.command = command
        return play

    def _spends(self, play: Play, spenders: frozenset[str]) -> Iterator[Amendment]:
        """The offers rest on the roll that was lost, so nobody sees the dice that a spend would bring."""
        judged = [each.who for each in play.events if isinstance(each, Judged)]
        if not judged or judged[0] not in self.state.characters:
            return
        spends = game_of(self.state.characters[judged[0]]).spends
        for offer in spends.hints(play.state, play.events):
            if offer.who in self.state.characters and side_of(self.state.characters[offer.who]) in spenders:
                try:
                    yield spends.amendment(
                        self.state, Action(0, 0, "", "", "", play.events), _spending(self.state, offer)
                    )
                except Refusal:
                    continue


def _spending(state: GameState, offer: Offer) -> Spending:
    """What the offer's command asks for."""
    verb, options = offer.step.verb, offer.step.options
    kind = verb if verb != "spend" else "points" if "to-win" in options else "die"
    payer = someone(state, options["by"]) if "by" in options else None
    return Spending(kind, state.characters[offer.who], None, options.get("on", ""), payer, options.get("as", ""))
