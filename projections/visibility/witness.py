"""`Witness`: looking up what the players knew at any row of the log, on any branch."""

from functools import cached_property
from itertools import repeat

from longbox.events import vocabulary as v
from longbox.events.store import snapshots
from longbox.events.store.log import Log, finder_of
from longbox.events.store.outline import SECRET_MARK
from longbox.events.store.row import Row
from longbox.events.store.timeline import Stretch
from longbox.projections.knowledge.known import Knowledge
from longbox.projections.knowledge.learning import TEACHING, TEACHING_OF_SECRETS, Learner
from longbox.projections.replay import VERSION, knowledge_at, recent_knowledge
from longbox.projections.timeline.actions import Action, marks_of
from longbox.projections.visibility.mentions import names_any

_TEACHING = frozenset((*TEACHING, *TEACHING_OF_SECRETS))
ALWAYS_READ = (*TEACHING, v.Gained, v.Spent)
_may_teach = finder_of(tuple(marks_of([kind for kind in TEACHING_OF_SECRETS if kind not in ALWAYS_READ])))


class Witness:
    """Each answer is a fold over that row's own timeline. Rows that are asked about in order cost one step each.

    It does not follow which powers and stats have been seen, since no action is shown differently for that.
    """

    def __init__(self, log: Log) -> None:
        self._log = log
        self._after: list[Knowledge | None] = [Knowledge()]  # by seq, in a tenth of a dictionary's memory
        for seq, known in recent_knowledge(log).items():
            self._reaching(seq)[seq] = known
        self._latest_number, self._latest = 0, (Knowledge(), Knowledge())

    @cached_property
    def _jumps(self) -> dict[int, int]:
        return dict(self._log.outline().jumps)

    @cached_property
    def _snapshots(self) -> set[int]:
        return set(snapshots.kept(self._log, VERSION))

    @cached_property
    def _learner(self) -> Learner:
        return Learner(self._log, sheets=False)

    def parent(self, seq: int) -> int:
        return self._jumps.get(seq, seq - 1)

    def may_pass(self, row: Row) -> bool:
        """Take in a row that holds none of `ALWAYS_READ`, unless a secret could make it teach something."""
        if (seq := row.seq) != row.head:
            return True
        known = self._after if seq < len(self._after) else self._reaching(seq)
        before = known[row.parent or 0]
        if not before or before.unseen_page or (_may_teach(row.events) and _bears_on_a_secret(before, row)):
            return False
        known[seq] = known[seq] or before
        return True

    def around(self, action: Action) -> tuple[Knowledge, Knowledge]:
        """Before and after an action."""
        if (number := action.number) == self._latest_number:
            return self._latest
        parent = self._jumps.get(number, number - 1)
        known = self._after if number < len(self._after) else self._reaching(number)
        # What has not changed must be the very same object in both, which is not so if one came from a snapshot.
        before = after = known[parent] or self.after(parent)
        if (before.unseen_page or not _TEACHING.isdisjoint(map(type, action.events))) and known[number] is not before:
            after = self._learner.after_each(before, number, (action.events,), action.command)
        known[number] = known[number] or after
        self._latest_number, self._latest = number, (before, after)
        return self._latest

    def after(self, seq: int) -> Knowledge:
        after = self._reaching(seq)
        if known := after[seq]:
            return known
        start, ahead = seq, list[Stretch]()
        while not after[start] and start not in self._snapshots:  # a replaced timeline may have none
            goes_on = ahead and ahead[-1][0] == start + 1
            ahead.append((start, ahead.pop()[1] if goes_on else start))
            start = self.parent(start)
        known = after[start] = after[start] or knowledge_at(self._log, start)
        for first, actions in self._log.events_along(ahead[::-1]):
            for number, events in enumerate(actions, first):
                known = after[number] = self._learner.after(known, number, events)
        return known

    def _reaching(self, seq: int) -> list[Knowledge | None]:
        if seq >= len(self._after):
            self._after.extend(repeat(None, seq + 1000 - len(self._after)))
        return self._after


def _bears_on_a_secret(known: Knowledge, row: Row) -> bool:
    """Whether it is or makes one, or names someone who is secret or under a veiled effect."""
    if row.secret or v.NARRATOR in known.veils or SECRET_MARK in row.events:
        return True
    stored = row.command + row.events
    return names_any(stored, known.secret) or names_any(stored, known.veils)
