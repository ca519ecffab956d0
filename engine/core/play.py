"""`Play`, which rules use while one command is decided: to roll, emit events, tell, add notices and forbid."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from longbox.engine.core import lifetimes, secret_names
from longbox.engine.core.command import Amendment, Command
from longbox.engine.core.dice import Dice, pattern
from longbox.engine.core.games import games_at
from longbox.engine.core.roll_numbers import RollNumbers
from longbox.events.message import Message, Value, Wording
from longbox.events.refusal import Forbidden, Refusal
from longbox.events.vocabulary import (
    NARRATOR,
    Attacked,
    Damaged,
    EffectBegan,
    EffectEnded,
    Event,
    Happened,
    Healed,
    Joining,
    Judged,
    KnockedBack,
    Left,
    Part,
    Removed,
    Rolled,
    Ruled,
    Spent,
    Stood,
)
from longbox.projections.fold import FOLDS
from longbox.projections.state import Character, GameState

T = TypeVar("T")
Step = Callable[["Play"], object]  # what a hook hands back when its follow-up needs dice or several events
_ORPHANING = frozenset((EffectBegan, EffectEnded, Removed))  # after these, an effect may have lost its source


class Play:
    """Each event is folded into `state` as it is emitted, so a rule's later steps see its earlier ones."""

    __slots__ = (
        "_added",
        "_deferred",
        "_tests",
        "again",
        "command",
        "dice",
        "events",
        "is_heard",
        "notices",
        "notices_again",
        "origin",
        "rolls",
        "rule",
        "state",
        "unapplied",
    )

    def __init__(
        self,
        state: GameState,
        command: Command,
        seed: bytes,
        origin: int,
        own: Sequence[str] = (),
        *,
        again: bool = False,
    ) -> None:
        self.state = state
        self.again = again  # the command was played once already, perhaps on another past
        self.is_heard = True  # False if nobody will read a refusal, so that a costly hint can be left out
        self.command = command
        self.origin = origin
        self.dice = Dice(seed, origin, command.dice, own, command.nonces)
        self.events: list[Event] = []
        self.notices: list[Wording] = []  # said once, not logged
        self.notices_again: list[Wording] = []  # of what is new when it is decided again
        self._deferred: list[tuple[str, Step]] = []
        self.unapplied = [*command.amendments]
        self._tests: dict[tuple[str, str, int], int] = {}
        self._added = 0
        self.rule = ""  # the key of the rule whose step is running
        self.rolls = RollNumbers()

    def decide(self) -> None:
        if secret_names.are_hidden():  # an outcome must not depend on which screen asked for it
            with secret_names.allowed():
                return self.decide()
        self.command.decide(self)
        self._finish()
        if self.state.map is not None:
            for game in games_at(self.state):
                game.positions.settle(self)
            self._finish()
        return None

    def run_deferred(self) -> None:
        while self._deferred:
            self.caused_by(*self._deferred.pop(0))

    def _finish(self) -> None:
        self.run_deferred()
        if not _ORPHANING.isdisjoint(map(type, self.events)):
            lifetimes.end_orphans(self)

    def defer(self, step: Step) -> None:
        """Run a step as the command ends or before the next panel, under the key of the rule that is running now."""
        self._deferred.append((self.rule, step))

    def emit(self, event: Event) -> None:
        if type(event) is Rolled or type(event) is Stood:  # the commonest, and they change no state
            self.events.append(self.rolls.numbered(event, self.events))
            return
        kind = type(event)
        if kind in _COMPLETIONS:
            event = _COMPLETIONS[kind](self, event)
        self.events.append(event)
        if change := FOLDS[kind]:
            change(self.state, event)
        if type(event) is KnockedBack or type(event) is Left:
            lifetimes.moved(self, self.state.characters[event.who])

    def caused_by(self, rule: str, step: Callable[["Play"], T]) -> T:
        """Run a rule's step. Its outcomes, effects, damage and healing carry the rule's key."""
        outer, self.rule = self.rule, rule
        try:
            return step(self)
        finally:
            self.rule = outer

    def witness(self, question: object) -> None:
        """A procedure shows what it is about to settle. Only a rehearsal for the odds takes any notice."""

    def follow(self, contributions: Iterable[Event | Step]) -> None:
        for each in contributions:
            if callable(each):
                each(self)
            else:
                self.emit(each)

    def tell(self, who: Character, outcome: Wording, target: Character | None = None, /, **values: Value) -> None:
        """Log an outcome that changes no state. Its text follows the character's name."""
        message = outcome if isinstance(outcome, Message) else Message(outcome, values)
        self.emit(Happened(who.id, message.name, message, target.id if target else ""))

    def note(self, key: str, /, **values: Value) -> None:
        self.notices.append(Message(key, values))

    def forbid(self, who: Character, why: Wording, hint: Wording = "", /, **values: Value) -> None:
        """A rule says no, in a text that follows the character's name. The Narrator may overrule it with `force`."""
        message = why if isinstance(why, Message) else Message(why, values)
        if not self.command.force:
            raise Forbidden(who.name, message, hint)
        # A hint may name the character, and no event may.
        self.emit(Ruled(who.id, Message(message.key, {k: v for k, v in message.values.items() if k != "who"})))

    def character(self, who: str) -> Character:
        return self.characters((who,))[0]

    def holder(self, who: str) -> Character:
        """A character, or the Narrator."""
        return self.state.narrator if who == NARRATOR else self.character(who)

    def characters(self, several: Iterable[str]) -> list[Character]:
        found: list[Character] = []
        try:
            for who in several:
                found.append(self.state.characters[who])  # there is usually just one
        except KeyError:
            raise Refusal("names.departed") from None
        return found

    def new_id(self) -> str:
        self._added += 1
        if self._added <= len(self.command.kept_ids):
            return self.command.kept_ids[self._added - 1]
        return f"{self.origin}.{self._added}"

    def roll(
        self,
        who: Character,
        label: str,
        dice: str,
        *,
        bonus: int = 0,
        why: tuple[Part, ...] = (),
        of: Wording = "",
        slot: int = 0,
        joins: Joining = "",
    ) -> Rolled:
        """Throw plain dice such as "1d6" and log their sum. Whoever calls `dice.throw` logs that roll instead."""
        faces, source = self.dice.throw(who.id, label, slot, pattern(dice))
        total = sum(faces) + bonus
        rolled = Rolled(
            who.id, label, faces, total, 1, 0, bonus, why=why, source=source, dice=dice, slot=slot, of=of, joins=joins
        )
        self.emit(rolled)
        return rolled

    def modifier(self, who: Character, label: str) -> int:
        return sum(mod.amount for mod in self.command.mods if mod.bears_on(who.id, label))

    def amendments(self, who: Character, label: str, slot: int = 0) -> Sequence[Amendment]:
        """What was spent on the roll about to be made. Call it once for each kept roll with this label."""
        if not self.unapplied:
            return ()
        key = (who.id, label, slot)
        nth = self._tests[key] = self._tests.get(key, -1) + 1
        mine = [each for each in self.unapplied if (each.who, each.label, each.slot, each.nth) == (*key, nth)]
        self.unapplied = [each for each in self.unapplied if each not in mine]
        return mine


def _begun(play: Play, event: EffectBegan) -> Event:
    holder = play.state.holder(event.who)
    effect = lifetimes.with_its_end(play, holder, event.effect)
    if play.command.secret and not holder.secret:
        effect = replace(effect, secret=True)
    return replace(event, effect=effect, rule=event.rule or play.rule)


def _ended_in_secret(play: Play, event: EffectEnded) -> Event:
    return replace(event, secret=True) if play.state.holder(event.who).effects[event.key].secret else event


def _with_its_cause(play: Play, event: Happened | Damaged | Healed) -> Event:
    return replace(event, rule=play.rule) if play.rule and not event.rule else event


# What the play fills in, so that no rule has to.
_COMPLETIONS: dict[type[Event], Callable[[Play, Any], Event]] = {
    EffectBegan: _begun,
    EffectEnded: _ended_in_secret,
    **dict.fromkeys((Happened, Damaged, Healed), _with_its_cause),
    **dict.fromkeys((Judged, Attacked), lambda play, verdict: play.rolls.judged(verdict)),
    Spent: lambda play, spend: play.rolls.spent(spend, len(play.events)),
}
