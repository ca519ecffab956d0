"""Looking things up in the index, on one timeline and for one viewer."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from longbox.events.store.text_index import IndexEntry, Match
from longbox.projections.memory.entries import Topic, current_index, entries_of
from longbox.projections.timeline.actions import Action, action_of, stretches_to
from longbox.projections.view import View

STALE_ROWS = 100  # the index is stored again once it is this far behind; until then each reader adds the rest
_SEQ = attrgetter("seq")


class Person(NamedTuple):
    """A character as they are now, or as they were when they left."""

    id: str
    name: str
    group: str
    secret: bool
    left: int = 0  # the action that removed them
    former_names: tuple[str, ...] = ()  # the players know none that was given up in secret


class Memory:
    """Inside a transaction it stores the index if that is due. Outside one, only `store_if_stale` writes."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._index = current_index(view.log)
        if view.log.in_transaction:
            self.store_if_stale(STALE_ROWS if self._index.last_stored else 1)
        # A row is on the timeline if an odd number of these are at or before it.
        self._edges = [edge for first, last in stretches_to(view.log, view.head, 1) for edge in (first, last + 1)]
        self._actions: dict[int, tuple[Action | None, set[IndexEntry]]] = {}

    def store_if_stale(self, rows: int = STALE_ROWS) -> None:
        """Call it once nothing more can be refused, since a refusal leaves the file as it was."""
        if self._index.last - self._index.last_stored >= rows:
            self._index.store()

    def unconfirmed(self, *topics: Topic, subjects: Sequence[str] | None = None) -> list[IndexEntry]:
        """The timeline's entries, oldest first. They include secrets, and no row has been read."""
        return [entry for entry in self._index.entries(topics, subjects) if self._is_on_timeline(entry.seq)]

    def entries(self, *topics: Topic, subjects: Sequence[str] | None = None) -> list[IndexEntry]:
        """Those that the viewer knows of, oldest first."""
        return list(filter(self.is_known, self.unconfirmed(*topics, subjects=subjects)))

    def newest(self, *topics: Topic, subjects: Sequence[str] | None = None) -> IndexEntry | None:
        found = self._index.entries(topics, subjects, newest_first=True)
        return next((entry for entry in found if self._is_on_timeline(entry.seq) and self.is_known(entry)), None)

    def matching(self, words: Iterable[Sequence[str]]) -> Iterator[Match]:
        """Unconfirmed, as above."""
        return (match for match in self._index.matching(words) if self._is_on_timeline(match.entry.seq))

    def is_known(self, entry: IndexEntry) -> bool:
        return bool(entry.is_public) or self.view.knows_secrets or entry in self._read(entry.seq)[1]

    def action(self, seq: int) -> Action | None:
        return self._read(seq)[0]

    def dated(self, seq: int) -> dict[str, int | str | None]:
        """Where in the campaign an action was played. Whatever is reported is dated, so its row is checked here."""
        self.view.log.row(seq)
        day = self._days[bisect_right(self._days, seq, key=_SEQ) - 1]
        return {"action": seq, "session": self.session_at(seq), "date": day.label}

    def session_at(self, seq: int) -> int | None:
        start, _ = _span_around(self._sessions, seq)
        return int(start.label) if start else None

    def fight_around(self, seq: int) -> tuple[IndexEntry | None, IndexEntry | None]:
        """The start of the fight that an action was played in, and its end if it has had one."""
        return _span_around(self._fights, seq)

    @cached_property
    def people(self) -> dict[str, Person]:
        """By id: everyone who has been on this timeline, as far as the viewer knows."""
        found: dict[str, Person] = {}
        for seq, topic, who, group, name, *_ in self.unconfirmed("named", "hidden", "shown", "removed"):
            _, old_name, old_group, secret, _, former = found.get(who) or Person(who, name, group, False)
            if name not in ("", old_name) and (self.view.knows_secrets or not secret):
                former += (old_name,)
            secret = topic == "hidden" or (secret and topic != "shown")
            found[who] = Person(who, name or old_name, old_group, secret, seq if topic == "removed" else 0, former)
        return found if self.view.knows_secrets else {who: each for who, each in found.items() if not each.secret}

    @cached_property
    def _days(self) -> list[IndexEntry]:
        return self.unconfirmed("clock")

    @cached_property
    def _sessions(self) -> list[IndexEntry]:
        return self.unconfirmed("session")

    @cached_property
    def _fights(self) -> list[IndexEntry]:
        return self.unconfirmed("fight")

    def _is_on_timeline(self, seq: int) -> bool:
        return bisect_right(self._edges, seq) % 2 == 1

    def _read(self, seq: int) -> tuple[Action | None, set[IndexEntry]]:
        if seq not in self._actions:
            known = self.view.action(action_of(self.view.log.row(seq)))
            self._actions[seq] = known, set(entries_of(known)) if known else set()
        return self._actions[seq]


def _span_around(bounds: Sequence[IndexEntry], seq: int) -> tuple[IndexEntry | None, IndexEntry | None]:
    """A start has a label, and an end has none. An ending belongs to what it ends."""
    place = bisect_left(bounds, seq, key=_SEQ)
    place += place < len(bounds) and bounds[place].seq == seq and bool(bounds[place].label)
    if not place or not bounds[place - 1].label:
        return None, None
    return bounds[place - 1], bounds[place] if place < len(bounds) else None
