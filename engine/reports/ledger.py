"""Completing the entries of `ledger`: each one's reason, when it was first made, and what a spend turned."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from longbox.engine.history.facts import same_facts
from longbox.engine.history.rolls_in_action import JudgedRoll, throws
from longbox.events.message import Message, Wording, say
from longbox.events.vocabulary import Attacked, Judged, Spent
from longbox.projections.ledger import LedgerEntry, entries
from longbox.projections.timeline.actions import Action, action_of
from longbox.projections.view import View


def completed(found: list[LedgerEntry], view: View) -> list[LedgerEntry]:
    """Word the reasons, and fill in the entries of re-decided actions, which include every spend on a roll."""
    for entry in found:
        entry.reason = str(entry.why)
    redecided = (entry for entry in found if entry.origin != entry.action)
    with view.log.held_still():  # or each look at an action's versions would look for new rows
        for (origin, number), several in groupby(redecided, lambda entry: (entry.origin, entry.action)):
            _fill_in(several, [seq for seq in view.log.versions(origin) if seq <= number], view)
    return found


def _fill_in(several: Iterable[LedgerEntry], numbers: Sequence[int], view: View) -> None:
    """From the versions of their action. Of a secret one there are none: only its bare changes are known."""
    versions = list(filter(None, (view.action(action_of(view.log.row(seq))) for seq in numbers)))
    for entry in several if versions else ():
        entry.time = _first_made(entry, versions)
        if entry.target and entry.label:
            outcome, entry.turned = _what_it_turned(entry, versions)
            entry.outcome = str(outcome)


def _first_made(entry: LedgerEntry, versions: Sequence[Action]) -> str:
    """A retcon copies every later entry, but that is not when anyone spent."""
    time, latest = entry.time, _reasons(entry, versions[-1])
    for version in reversed(versions):
        # Format 1 stored a reason as text, which cannot be compared with a message.
        if not any(type(then) is not type(now) or then == now for then in _reasons(entry, version) for now in latest):
            break
        time = version.time
    return time


def _reasons(entry: LedgerEntry, action: Action) -> list[Wording]:
    """The reasons for each change to a pool in `action` that matches the entry."""
    key = attrgetter("who", "pool", "change", "target")
    return [each.why for each in entries([action]) if key(each) == key(entry)]


def _what_it_turned(entry: LedgerEntry, versions: Sequence[Action]) -> tuple[Wording, bool | None]:
    now = _throw_paid_for(entry, versions[-1])
    if now is None:
        return "", None
    unpaid = (throw for each in reversed(versions) for throw in _unpaid_throws(entry, each))
    then = next((throw for throw in unpaid if _is_the_same_roll(throw, now)), None)
    figures = say("ledger.figures", changed=bool(then), before=then and then.roll.result, after=now.roll.result)
    if now.verdict is None:
        return figures, None
    if not now.roll.why:
        return _moved_target(then, now)
    if then and _opposition(then) != _opposition(now):
        if met := _tier_met(then, versions[-1]):
            return _turned(figures, met, say("ledger.failure"), say("ledger.success")), True
        then = None  # something else has changed what it was against
    if then and then.lost != now.lost:
        return _turned(figures, _opposition(now), _verdict(then), _verdict(now)), True
    same = say("ledger.unturned", figures=figures, against=_opposition(now), still=bool(then), verdict=_verdict(now))
    return same, False if then else None


def _moved_target(then: JudgedRoll | None, now: JudgedRoll) -> tuple[Message, bool | None]:
    """A spend that is no part of its roll has changed the figures of the verdict, as where dice roll under a target."""
    after = _figures_judged(now)
    if then is None or then.verdict is None:
        return say("ledger.judged", figures=after, still=False, verdict=_verdict(now)), None
    figures = say("ledger.moved", before=_figures_judged(then), after=after)
    if then.lost == now.lost:
        return say("ledger.judged", figures=figures, still=True, verdict=_verdict(now)), False
    return say("ledger.rejudged", figures=figures, before=_verdict(then), after=_verdict(now)), True


def _figures_judged(throw: JudgedRoll) -> Message:
    verdict = throw.verdict
    own = verdict and (verdict.result if verdict.who == throw.roll.who else verdict.against)
    return say("ledger.against", result=own, against=_opposition(throw))


def _turned(figures: Message, against: int | None, before: Message, after: Message) -> Message:
    return say("ledger.turned", figures=figures, against=against, before=before, after=after)


def _tier_met(then: JudgedRoll, action: Action) -> int | None:
    """The highest difficulty that a roll now meets, of several, if it is at least the one that it missed before."""
    missed = then.verdict
    if missed is None or missed.won or missed.target:
        return None
    verdicts = (event for event in action.events if type(event) is Judged and event.who == missed.who)
    return next((each.against for each in verdicts if each.won and each.against >= missed.against), None)


def _throw_paid_for(entry: LedgerEntry, action: Action) -> JudgedRoll | None:
    """The first such roll after the payment. That order holds in both formats, while only format 2 has roll ids."""
    paid = [
        place
        for place, event in enumerate(action.events)
        if isinstance(event, Spent)
        and (event.who, event.pool, -event.amount, event.target, event.label)
        == (entry.who, entry.pool, entry.change, entry.target, entry.label)
    ]
    following = {id(event) for event in action.events[paid[0] :]} if paid else set[int]()
    candidates = [
        each for each in throws(action.events) if (each.roll.who, each.roll.label) == (entry.target, entry.label)
    ]
    return next((each for each in candidates if id(each.roll) in following), candidates[-1] if candidates else None)


def _unpaid_throws(entry: LedgerEntry, action: Action) -> Iterable[JudgedRoll]:
    spends = (event for event in action.events if isinstance(event, Spent))
    return (
        ()
        if any((each.target, each.label) == (entry.target, entry.label) for each in spends)
        else throws(action.events)
    )


def _is_the_same_roll(then: JudgedRoll, now: JudgedRoll) -> bool:
    """False once a retcon has changed its dice or its modifiers."""

    def identity(throw: JudgedRoll) -> tuple[object, ...]:
        roll = throw.roll
        return roll.who, roll.label, roll.slot, throw.nth, roll.faces, roll.multiplier

    kept = (any(same_facts([old], [new]) for new in now.roll.why) for old in then.roll.why)
    return identity(then) == identity(now) and all(kept)


def _opposition(throw: JudgedRoll) -> int | None:
    verdict = throw.verdict
    return verdict and (verdict.against if verdict.who == throw.roll.who else verdict.result)


def _verdict(throw: JudgedRoll) -> Message:
    if isinstance(throw.verdict, Attacked):
        return say("ledger.hit" if throw.verdict.won else "ledger.miss")
    return say("ledger.failure" if throw.lost else "ledger.success")
