"""Finding, in an action's events, the roll that a spend goes on and what that roll fell short of."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from longbox.engine.core.command import Amendment
from longbox.events.format_1 import joining
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Event, Judged, Part, Rolled, Stood
from longbox.projections.state import Character
from longbox.projections.timeline.actions import Action

REUSED = Part(say("history.reused"), rule="reused")  # marks a fixed figure that is another roll's dice
_REUSED_IN_FORMAT_1 = Part("reused")
REROLL = "reroll"  # the kind of amendment, and the label of real dice for it


def other_slot(slot: int) -> int:
    """Between a roll's slot and its reroll's, either way.

    The slot is part of the key that dice are generated from, so a reroll needs one that no target can have.
    """
    return -1 - slot


def is_reroll(roll: Rolled) -> bool:
    return roll.slot < 0


class JudgedRoll(Struct):
    """A kept roll, with the verdict that it led to."""

    roll: Rolled
    nth: int
    verdict: Judged | None = None

    @property
    def lost(self) -> bool:
        return self.verdict is not None and self.verdict.won != (self.verdict.who == self.roll.who)

    @property
    def short(self) -> int:
        """What it lacked, or 0 if it was not lost or no points could turn it."""
        return self.verdict.short if self.verdict and self.lost else 0

    @property
    def rerolled(self) -> bool:
        return is_reroll(self.roll)

    @property
    def slot(self) -> int:
        return other_slot(self.roll.slot) if self.rerolled else self.roll.slot

    @property
    def foe(self) -> str:
        """The id of whoever it was against, if anyone."""
        verdict = self.verdict
        return "" if verdict is None else verdict.target if verdict.who == self.roll.who else verdict.who

    def amendment(self, kind: str, *, amount: int = 0, payer: str = "", detail: str = "") -> Amendment:
        return Amendment(kind, self.roll.who, self.roll.label, self.slot, self.nth, amount, payer, detail)


def throws(events: Sequence[Event]) -> Iterator[JudgedRoll]:
    """The rolls that can be spent on. Where one meets several verdicts, it comes with the first that it lost."""
    found: list[JudgedRoll] = []
    by_id: dict[int, JudgedRoll] = {}
    latest: dict[str, JudgedRoll] = {}  # by roller: format 1 has no ids, and its verdicts are about the latest rolls
    counts: dict[tuple[str, str, int], int] = {}
    for event in events:
        if isinstance(event, Stood):
            latest.pop(event.who, None)
            event = _as_roll(event) or event
        if isinstance(event, Rolled) and event.kept and not joining(event):
            throw = JudgedRoll(event, 0)
            key = (event.who, event.label, throw.slot)
            throw.nth = counts[key] = counts.get(key, -1) + 1
            found.append(throw)
            if event.id:
                by_id[event.id] = throw
            else:
                latest[event.who] = throw
        elif isinstance(event, Judged):
            for who, number in ((event.who, event.roll), (event.target, event.opposed)):
                if (throw := by_id.get(number) or latest.get(who)) and not throw.lost:
                    throw.verdict = event
    return iter(found)


def _as_roll(figure: Stood) -> Rolled | None:
    """A fixed figure can be spent on if it reuses another roll's dice."""
    why = tuple(REUSED if part == _REUSED_IN_FORMAT_1 else part for part in figure.why)
    if REUSED not in why:
        return None
    figures = (figure.result, figure.multiplier, figure.dice_bonus, figure.result_bonus, why)
    return Rolled(figure.who, figure.label, (figure.average,), *figures, id=figure.id)


def throw_of(action: Action, who: Character, label: str = "", *, lost: bool | None = None) -> JudgedRoll:
    """`who`'s first roll, or `label` such as "soak" or "attack:2". `lost` prefers a lost or a won one."""
    mine = [throw for throw in throws(action.events) if throw.roll.who == who.id]
    if not mine:
        raise Refusal("history.rolled-nothing", who=who.name, number=action.number, words=action.words)
    name, _, place = label.lower().replace("defence", "defense").partition(":")
    if not name:  # a tie-break or activation die comes first, but is not what anyone means
        name = next((throw for throw in mine if throw.roll.why), mine[0]).roll.label
        labelled = mine if lost is not None else [throw for throw in mine if throw.roll.label == name]
    else:
        labelled = [throw for throw in mine if throw.roll.label == name]
    if place:
        labelled = [throw for nth, throw in enumerate(labelled, 1) if str(nth) == place]
    if not labelled:
        made = tuple(dict.fromkeys(throw.roll.label for throw in mine))
        raise Refusal("history.no-such-roll", who=who.name, label=label, number=action.number, labels=made)
    return next((throw for throw in labelled if throw.verdict and throw.lost == lost), labelled[0])
