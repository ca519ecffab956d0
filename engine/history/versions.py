"""Comparing the versions of an action: the rows that share its origin, one for each time that it was decided."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from longbox.engine.core.command import Amendment, Command, decode_command, nonces_in
from longbox.engine.core.dice import roll_key
from longbox.engine.core.journal import Journal
from longbox.engine.history.facts import same_facts
from longbox.engine.history.rolls_in_action import JudgedRoll, throws
from longbox.events.refusal import Refusal
from longbox.events.store.log import Log
from longbox.events.store.row import Row
from longbox.events.vocabulary import Event, Retconned, Rolled
from longbox.projections.replay import replay
from longbox.projections.timeline.actions import Action, action_of

RollKey = tuple[str, str, int, int]  # roller, label, slot, and how many such rolls came before it in the action


def keyed_rolls(events: Sequence[Event]) -> Iterator[tuple[RollKey, Rolled]]:
    """In every version of an action, generated rolls with the same key and dice show the same faces."""
    counts: dict[tuple[str, str, int], int] = {}
    for event in events:
        if type(event) is Rolled:
            key = (event.who, event.label, event.slot)
            before = counts.get(key, 0)
            counts[key] = before + 1
            yield (*key, before), event


def unlogged_roll(journal: Journal, origin: int, events: Sequence[Event], newest: int) -> Rolled | None:
    """The first generated roll in `events` that no version of the action up to row `newest` has shown."""
    versions = [action_of(journal.log.row(seq)) for seq in journal.log.versions(origin) if seq <= newest]
    logged = {(key, roll.dice, roll.source) for each in versions for key, roll in keyed_rolls(each.events)}
    generated = ((key, roll) for key, roll in keyed_rolls(events) if roll.source == "generated")
    return next((roll for key, roll in generated if (key, roll.dice, roll.source) not in logged), None)


def rolls_thrown(journal: Journal, origin: int, command: Command) -> tuple[str, ...]:
    """The rolls of the versions that led to `command`. A new nonce must leave their faces as they were."""
    thrown = set[str]()
    for row in map(journal.log.row, journal.log.versions(origin)):
        nonces = nonces_in(row.command)
        if nonces == command.nonces[: len(nonces)]:
            keys = (key for key, _ in keyed_rolls(action_of(row).events))
            thrown.update(roll_key(who, label, slot, before + 1) for who, label, slot, before in keys)
    return tuple(sorted(thrown))


def needless_spends(journal: Journal, parent: int, command: Command, before: Action, after: Action) -> list[Amendment]:
    """One spend for each roll whose figures have changed, and whose verdict is now the same with nothing spent."""
    then, now, needless = _by_key(before.events), _by_key(after.events), list[Amendment]()
    for key, spend in {_key(each): each for each in command.amendments}.items():
        old, new = then.get(key), now.get(key)
        if not (old and new and new.verdict) or (old.verdict and same_facts([old.verdict], [new.verdict])):
            continue
        others = tuple(each for each in command.amendments if _key(each) != key)
        state = replay(journal.log, parent).state
        trial = journal.new_play(state, replace(command, amendments=others), after.origin, again=True)
        try:
            trial.decide()
        except Refusal:
            continue
        bare = _by_key(trial.events).get(key)
        if bare and bare.verdict and bare.lost == new.lost:
            leading_up = trial.events[: trial.events.index(bare.verdict)]
            needless += [] if unlogged_roll(journal, after.origin, leading_up, after.number) else [spend]
    return needless


def _by_key(events: Sequence[Event]) -> dict[RollKey, JudgedRoll]:
    return {(each.roll.who, each.roll.label, each.slot, each.nth): each for each in throws(events)}


def _key(spend: Amendment) -> RollKey:
    return spend.who, spend.label, spend.slot, spend.nth


def words_before_spends(journal: Journal, row: Row) -> str:
    """The words of the version of this command that had no spends yet, or else of its first version."""
    command = decode_command(row.command)
    words = row.words
    for seq in sorted((seq for seq in journal.log.versions(row.origin) if seq < row.seq), reverse=True):
        version = journal.log.row(seq)
        with suppress(Refusal):
            earlier = decode_command(version.command)
            spent = {name: getattr(command, name) for name in ("amendments", "dice", "force", "nonces", "amended_with")}
            if replace(earlier, **spent) == command:
                words = version.words
                if not earlier.amendments:
                    break
    return words


def command_ending_at(log: Log, number: int) -> tuple[int, int | None]:
    """The row that has the words of the typed command whose last row is `number`, and any action that it amended.

    A spend or the like appends the action again, and then all that was played since.
    """
    row = log.row(number)
    old_head = row.back or 0
    if old_head == row.parent or any(isinstance(event, Retconned) for event in action_of(row).events):
        return number, None
    while row.parent and row.parent > old_head:
        row = log.row(row.parent)
    return row.seq, log.newest_on_timeline(old_head, log.versions(row.origin))
