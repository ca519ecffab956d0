"""Whether each row of the log is on this timeline, on another branch, undone, replaced or dropped."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from longbox.events.codec import decode_events
from longbox.events.store.log import Log
from longbox.events.store.row import Row
from longbox.events.store.timeline import NO_END, Stretch
from longbox.events.vocabulary import Retconned
from longbox.projections.timeline.actions import Standing, marks_of


class Standings:
    """What is on no branch was undone, unless something that still counts replaced or dropped it.

    Each row is judged as it is asked about, so a report on one game session looks at no other.
    """

    def __init__(self, log: Log, head: int) -> None:
        self._log, self._timeline = log, log.timeline(head)
        self._outline = outline = log.outline()
        self.last_seq = outline.last  # another terminal may write more
        self._tips = [outline.head_after(last) for _, last in outline.branch_spans(self.last_seq).values()]

    def of(self, row: Row) -> Standing:
        if row.head != row.seq:
            return "move"
        if row.seq in self._timeline:
            return ""
        if self._is_on_another_branch(row.seq):
            return "other branch"
        fates = [fate for seq, fate in self._superseding(row) if seq in self._timeline or self._counts(seq)]
        return "replaced" if "replaced" in fates else "dropped" if fates else "undone"

    def _counts(self, seq: int) -> bool:
        """Whether a row, or one that took its place, is on a branch."""
        waiting, seen = {seq}, set[int]()
        while waiting:
            if any(each in self._timeline or self._is_on_another_branch(each) for each in waiting):
                return True
            seen |= waiting
            waiting = {later for each in waiting for later, _ in self._superseding(self._log.row(each))} - seen
        return False

    def _superseding(self, row: Row) -> list[tuple[int, Standing]]:
        """The later rows that took its place, and how."""
        versions, after = self._outline.later_versions(row.origin), row.seq + 1
        rewrites = [seq for _, seq in self._outline.rewrites.between(row.seq, row.seq)]
        # Real dice thrown after a pause replace the row before, and take over its link for undo.
        if after in versions and after not in rewrites and _undone_to(self._log.row(after)) == _undone_to(row):
            rewrites.append(after)
        found: list[tuple[int, Standing]] = [(seq, "replaced" if seq in versions else "dropped") for seq in rewrites]
        return found + self._dropping.get(row.seq, [])

    def _is_on_another_branch(self, seq: int) -> bool:
        place = bisect_right(self._other_branches, (seq, NO_END))
        return bool(place) and seq <= self._other_branches[place - 1][1]

    @cached_property
    def _other_branches(self) -> list[Stretch]:
        """In ascending order, each back to where it meets the timeline or another of them."""
        reached: dict[int, int] = {}  # by the first row of a stretch
        for tip in self._tips:
            for first, last in self._log.stretches(tip):
                has_met = first in reached or first in self._timeline
                reached[first] = max(last, reached.get(first, 0))
                if has_met:
                    break
        return sorted(reached.items())

    @cached_property
    def _dropping(self) -> dict[int, list[tuple[int, Standing]]]:
        """The retcons that dropped or skipped each action."""
        found = defaultdict[int, list[tuple[int, Standing]]](list)
        for row in self._log.rows(1, self.last_seq, holding=marks_of([Retconned])):
            for event in decode_events(row.seq, row.events) if row.back != row.parent else ():
                if isinstance(event, Retconned):
                    for earlier in (*event.skipped, event.action) if event.how == "drop" else event.skipped:
                        found[earlier].append((row.seq, "dropped"))
        return found


def _undone_to(row: Row) -> int | None:
    return row.back or row.parent
