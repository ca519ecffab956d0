"""Working out which real dice to ask a player for, and what they may be told before throwing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.command import decode_command
from longbox.engine.core.dice import Entered
from longbox.engine.core.journal import Journal
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.request import Request
from longbox.engine.history.new_timeline import Planned
from longbox.engine.history.redecide import redecide
from longbox.engine.history.rolls_in_action import REROLL, is_reroll
from longbox.engine.history.versions import keyed_rolls
from longbox.events.message import Wording
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Damaged, Event, Judged, Rolled, Stood
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action, action_of

AFTER = {"attack": "damage", "defense": "soak"}  # the roll that begins a blow, and the one that follows a hit


class Wanted(Struct, frozen=True):
    """A roll that its player has yet to throw. `roll` has stand-in faces, which must not be shown."""

    origin: int
    roll: Rolled
    foe: str = ""
    against: tuple[int, ...] = ()  # only figures that give away no die outside the log
    verdict: Judged | None = None  # the one that led to this roll
    what: Wording = ""  # the attack that it makes or meets
    attacks: tuple[Rolled | Stood, ...] = ()  # the attack rolls before it, whose faces must not be shown either
    is_logged: bool = False  # an earlier version of its action is
    is_repeat: bool = False  # the same roll was just thrown, and only one of the two is kept
    place: int = 0  # among its action's events
    blow: int = 0  # which of its roller's attacks and defenses it belongs to, from 1
    blows: int = 0  # how many of them the action has
    most_rolls: int = 1  # that players could foresee from here on, if every blow hit

    @property
    def label(self) -> str:
        return _label(self.roll)


Thrown = Mapping[int, tuple[Entered, ...]]  # by origin, as `Request.thrown` takes it
Ask = Callable[[Wanted], tuple[int, ...] | None]  # None leaves this roll, and that player's like it, to the engine


class Postponed(Exception):
    """Raised by an `Ask`: log the action with generated dice for now. Those still wanted can be asked for later."""


class _StillWanted(Exception):
    """Rolls back a try at the command, so that no lock is held while a player picks up the dice."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


def own_rollers(state: GameState) -> list[str]:
    return [who.id for who in state.characters.values() if who.sheet.rolls == "own"]


class OwnDice:
    """The real dice of one typed command.

    The command is tried with generated dice in a transaction, which is rolled back while a roll is still wanted.
    """

    def __init__(
        self,
        journal: Journal,
        transaction: Callable[[], AbstractContextManager[object]],
        is_shown: Callable[[Rolled], bool],
    ) -> None:
        self._journal, self._transaction, self._is_shown = journal, transaction, is_shown
        last = journal.last
        self.rollers = own_rollers(journal.state(last.head))
        self._seen = self._logged = last.seq  # generated dice up to `_seen` have been shown, and stand
        self._thrown: list[tuple[int, Entered]] = []
        self._waived: set[tuple[str, str]] = set()
        self._amending = False

    def settle(self, play: Callable[[Thrown], int | None], ask: Ask) -> None:
        """Try `play`, ask for the first real die that it lacks, and try again, until it lacks none.

        `play` returns the place among its events where the telling will pause. No later roll is asked for yet.
        """
        try:
            while wanted := self._try(play):
                self._throw(wanted, ask(wanted))
        except Postponed:
            with self._transaction():
                play(self._by_origin())
        finally:
            self.forget()

    def ask_past_pause(self, action: Action, before: int | None, ask: Ask) -> bool:
        """Ask for a roll that was logged with generated dice, unseen. If one is thrown, `settle` on `complete`."""
        with suppress(Postponed):
            while not self._thrown and (wanted := self.wanted(action, before)):
                self._throw(wanted, ask(wanted))
        return bool(self._thrown)

    def complete(self, action: Action, request: Request) -> Outcome:
        """Decide the newest action again with the dice thrown since. One undo still takes it back whole."""
        row = self._journal.log.row(action.number)
        return redecide(self._journal, request, row.parent or 0, [Planned(row)], back=row.back)

    def forget(self) -> None:
        """What was thrown is in the log now, or was given up."""
        self._thrown, self._amending, self._logged = [], False, self._journal.last.seq

    def _try(self, play: Callable[[Thrown], int | None]) -> Wanted | None:
        try:
            with self._transaction():
                thrown = self._by_origin()
                pause = play(thrown)
                for row in self._journal.log.rows(self._logged + 1, self._journal.last.seq):
                    if wanted := self.wanted(action_of(row), pause):
                        raise _StillWanted(wanted)
        except _StillWanted as stopped:
            return stopped.wanted
        return None

    def _by_origin(self) -> Thrown:
        """New actions take later numbers if another terminal has written since the last try."""
        moved = self._journal.last.seq - self._logged
        if moved and self._amending:
            raise Refusal("history.written-meanwhile")
        self._logged += moved
        self._thrown = [(origin + moved, real) for origin, real in self._thrown]
        return {origin: tuple(real for at, real in self._thrown if at == origin) for origin, _ in self._thrown}

    def _throw(self, wanted: Wanted, faces: tuple[int, ...] | None) -> None:
        if faces is None:
            self._waived.add((wanted.roll.who, wanted.label))
        else:
            slot = wanted.roll.slot if wanted.blows > 1 and wanted.label in AFTER.values() else None
            self._thrown.append((wanted.origin, Entered(wanted.label, faces, wanted.roll.who, slot)))
        self._amending = self._amending or wanted.origin <= self._logged

    def wanted(self, action: Action, before: int | None) -> Wanted | None:
        """The first roll to ask for, among the events up to `before`. A secret roll is never the player's to throw."""
        if action.secret or not self.rollers:
            return None
        events = action.events[:before]
        # Real dice fill a label's rolls in order, so none can follow a generated roll or dice typed for anyone.
        closed = set(self._waived)
        for_anyone = {real.label for real in decode_command(action.command).dice if not real.who}
        for place, roll in _rolls(events):
            kind = (roll.who, _label(roll))
            if roll.source == "entered":
                closed |= {kind} if kind[1] in for_anyone else set()
            elif roll.who in self.rollers and kind not in closed:
                if self._is_shown(roll) and self._unlogged(action, place, self._seen):
                    wanted, is_logged = self._described(action, place, roll), action.origin <= self._logged
                    attacks, is_repeat = _attacks(events[:place]), _repeats(events[:place], roll)
                    wanted = replace(wanted, attacks=attacks, is_logged=is_logged, is_repeat=is_repeat)
                    return self._placed(wanted, action.events, place)
                closed.add(kind)
        return None

    def _placed(self, wanted: Wanted, events: Sequence[Event], place: int) -> Wanted:
        """With where it stands among the action's real rolls."""
        roll, blows = wanted.roll, [(at, each.who) for at, each in _blows(events) if each.who in self.rollers]
        own = [at for at, who in blows if who == roll.who]
        later = (each.label for _, each in _rolls(events[place + 1 :]) if each.who in self.rollers)
        foreseen = sum(label in AFTER or label == roll.label not in AFTER.values() for label in later)
        most = 1 + foreseen + sum(at >= place for at, _ in blows)
        return replace(wanted, place=place, blow=sum(at <= place for at in own), blows=len(own), most_rolls=most)

    def _described(self, action: Action, place: int, roll: Rolled) -> Wanted:
        events = action.events
        earlier = (each for each in reversed(events[:place]) if isinstance(each, Judged))
        verdict = next((each for each in earlier if roll.who in (each.who, each.target)), None)
        if roll.label == "soak" and isinstance(blow := events[place - 1], Rolled) and blow.label == "damage":
            against = () if self._unlogged(action, place - 1, self._logged) else (blow.result,)
            return Wanted(action.origin, roll, blow.who if blow.who != roll.who else "", against, verdict)
        if roll.label == "damage":
            later = (each for each in events[place + 1 :] if isinstance(each, Rolled | Stood | Damaged))
            victim = next((each.who for each in later if isinstance(each, Damaged) or each.label == "soak"), "")
            return Wanted(action.origin, roll, victim if victim != roll.who else "", verdict=verdict)
        end, coming = _verdict_on(events, place, roll)
        if coming is None:
            return Wanted(action.origin, roll, verdict=verdict)
        foe, figure = (coming.target, coming.against) if coming.who == roll.who else (coming.who, coming.result)
        others = (at for at, each in _rolls(events[:end]) if each.who != roll.who)
        # Where a roll is read off a table, the figure that it is judged by can depend on the roll itself.
        hidden = roll.reads or any(self._unlogged(action, at, self._logged) for at in others)
        what = coming.what if roll.label in ("attack", "defense") else ""
        tiers: tuple[int, ...] = () if foe else getattr(decode_command(action.command), "vs", ())
        return Wanted(action.origin, roll, foe, tiers or (() if hidden else (figure,)), verdict, what)

    def _unlogged(self, action: Action, place: int, newest: int) -> bool:
        """Whether the roll at `place` is generated, and in no version of the action up to row `newest`."""
        *_, (key, roll) = keyed_rolls(action.events[: place + 1])
        log = self._journal.log
        versions = (action_of(log.row(seq)) for seq in log.versions(action.origin) if seq <= newest)
        logged = (old for each in versions for at, old in keyed_rolls(each.events) if at == key)
        return roll.source == "generated" and all(old.faces != roll.faces for old in logged)


def _rolls(events: Sequence[Event]) -> Iterator[tuple[int, Rolled]]:
    return ((place, event) for place, event in enumerate(events) if isinstance(event, Rolled))


def _attacks(events: Sequence[Event]) -> tuple[Rolled | Stood, ...]:
    return tuple(each for each in events if isinstance(each, Rolled | Stood) and each.label == "attack")


def _blows(events: Sequence[Event]) -> Iterator[tuple[int, Rolled]]:
    """The first throw of each attack and defense."""
    for place, roll in _rolls(events):
        if _label(roll) in AFTER and not roll.joins and not _repeats(events[:place], roll):
            yield place, roll


def _repeats(earlier: Sequence[Event], roll: Rolled) -> bool:
    """Throws of one roll stand together, in pairs that differ in whether they are kept."""
    same = takewhile(lambda each: isinstance(each, Rolled) and _is_alike(each, roll), reversed(earlier))
    throws = [each for each in same if isinstance(each, Rolled)]
    return len(throws) % 2 == 1 and throws[0].kept != roll.kept and not is_reroll(roll)


def _is_alike(one: Rolled, other: Rolled) -> bool:
    return (one.who, one.label, one.slot) == (other.who, other.label, other.slot)


def _label(roll: Rolled) -> str:
    return REROLL if is_reroll(roll) else roll.label


def _verdict_on(events: Sequence[Event], place: int, roll: Rolled) -> tuple[int, Judged | None]:
    for end, event in enumerate(events[place + 1 :], place + 1):
        if isinstance(event, Judged) and roll.who in (event.who, event.target):
            return end, event
        if isinstance(event, Rolled | Stood) and event.who == roll.who and event.label != roll.label:
            break
    return place, None
