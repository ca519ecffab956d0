"""The index of a log: which rows break the pattern of each building on the row before, and which have a name.

It is built only from rows that match their hashes, and is stored under a seal. SQLite's own indexes have no checksum,
so one flipped bit in them could drop an action from an answer without any sign.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from operator import attrgetter, itemgetter
from typing import Any

from msgspec import Struct, field

from longbox.events.store.pairs import Pairs
from longbox.events.store.row import TRY, Row
from longbox.events.store.timeline import Timeline

SECRET_MARK, REMOVED_MARK = '"secret":true', '"type":"removed"'
# Rare texts in a row's events, which commands at the table look for in the whole log.
INDEXED_MARKS = (
    SECRET_MARK,
    REMOVED_MARK,
    *(f'"type":"{tag}"' for tag in ("added", "rewritten", "revealed", "retconned")),
)
_REMOVAL = REMOVED_MARK + ',"who":"([0-9]{1,15})'  # an id starts with the action that added it
OUTLINED = ("parent", "back", "origin", "branch", "head", "tag", "secret", "events")
_outlined = attrgetter(*OUTLINED)
_events = itemgetter(OUTLINED.index("events"))


class Outline(Struct, forbid_unknown_fields=True):
    """Every list is in ascending order."""

    last: int = 0  # it covers the rows from 1 to this
    hash: str = ""  # that row's
    jumps: Pairs = field(default_factory=Pairs)  # seq and parent (0 for none), where the parent is not the row before
    moves: Pairs = field(default_factory=Pairs)  # seq and head of each undo, redo, branch and switch
    rewrites: Pairs = field(default_factory=Pairs)  # back and seq, where undo does not go to the parent
    versions: Pairs = field(default_factory=Pairs)  # origin and seq of each row that decided a command again
    removals: Pairs = field(default_factory=Pairs)  # the origin that added someone, and a seq that removed them
    trunk: Pairs = field(default_factory=Pairs)  # the stretches that lead to the newest jump that has a parent
    branch_changes: list[tuple[int, str]] = []  # seq and branch, where the row before is on another
    tags: list[tuple[int, str]] = []
    tries: list[int] = []  # the rows that record an abandoned script or transaction
    secrets: list[tuple[int, int]] = []  # seq and origin of each secret action
    marked: dict[str, list[int]] = {}  # the rows that hold each of INDEXED_MARKS

    def add(self, row: Row) -> None:
        self.extend([(*_outlined(row), None, row.hash)])

    def extend(self, batch: Sequence[tuple[Any, ...]]) -> None:
        """Take in the next rows, each as `OUTLINED`, an item that is ignored, and its hash."""
        current = self.branch_changes[-1][1] if self.branch_changes else None
        self._find_marks(list(map(_events, batch)))
        jumped = 0
        for seq, (parent, back, origin, branch, head, tag, secret, _, _, _) in enumerate(batch, self.last + 1):
            if parent != seq - 1:
                self.jumps.append(seq, parent or 0)
                jumped = seq if parent else jumped
            if head != seq:
                self.moves.append(seq, head)
            if back != parent and back:
                self.rewrites.add(back, seq)
            if origin != seq:
                self.versions.add(origin, seq)
            if branch != current:
                self.branch_changes.append((seq, current := branch))
            if tag is not None:
                self.tags.append((seq, tag))
                if tag == TRY:
                    self.tries.append(seq)
            if secret:
                self.secrets.append((seq, origin))
        self.last, self.hash = self.last + len(batch), batch[-1][-1]
        if jumped:
            try:
                self.trunk = Timeline(jumped, self.jumps, self.trunk, LookupError).as_trunk()
            except LookupError:  # whoever reads that timeline is told of the damage
                self.trunk = Pairs()

    def _find_marks(self, texts: list[str]) -> None:
        """In the next rows' events, joined, since one search of them all is quicker than a search of each."""
        joined, ends = "".join(texts), list(accumulate(map(len, texts)))
        for mark in INDEXED_MARKS:
            start = 0
            while (found := joined.find(mark, start)) >= 0:
                place = bisect_right(ends, found)
                self.marked.setdefault(mark, []).append(self.last + 1 + place)
                start = ends[place]
                if mark == REMOVED_MARK:
                    for origin in dict.fromkeys(re.findall(_REMOVAL, texts[place])):
                        self.removals.add(int(origin), self.last + 1 + place)

    def head_after(self, seq: int) -> int:
        return next((head for _, head in self.moves.between(seq, seq)), seq)

    def branch_of(self, seq: int) -> str:
        return self.branch_changes[bisect_left(self.branch_changes, (seq + 1,)) - 1][1]

    def later_versions(self, origin: int) -> list[int]:
        return [seq for _, seq in self.versions.between(origin, origin)]

    def branch_spans(self, last: int) -> dict[str, tuple[int, int]]:
        """The first and last row of each branch among the rows up to `last`, oldest branch first."""
        changes = self.branch_changes[: bisect_left(self.branch_changes, (last + 1,))]
        ends = [*(seq - 1 for seq, _ in changes[1:]), last]
        spans: dict[str, tuple[int, int]] = {}
        for (first, name), end in zip(changes, ends, strict=False):
            spans[name] = (spans[name][0] if name in spans else first, end)
        return spans

    def holding(self, marks: Sequence[str], first: int, last: int) -> list[int]:
        found = (self.marked.get(mark, []) for mark in marks)
        within = (seqs[bisect_left(seqs, first) : bisect_left(seqs, last + 1)] for seqs in found)
        return sorted({seq for seqs in within for seq in seqs})
