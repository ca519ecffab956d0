"""`Memory`: querying the full-text index for entries, people and dates, on one timeline and for one viewer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import dropwhile, islice

from msgspec import Struct

from longbox.events.store.text_index import IndexEntry, Match
from longbox.events.store.timeline import NO_END
from longbox.projections.memory.entries import Topic, current_index, entries_of
from longbox.projections.timeline.actions import Action, action_of
from longbox.projections.view import View

NOBODY = ("",)  # the subject of an entry that is about the whole campaign
STALE_ROWS = 100  # the index is stored again once it is this far behind; until then each reader adds the rest


class Person(Struct, frozen=True, gc=False):
    """A character as they are now, or as they were when they left."""

    id: str
    name: str
    group: str
    secret: bool
    left: int = 0  # the action that removed them
    former_names: tuple[str, ...] = ()  # the players know none that was given up in secret
    role: str = ""


class Memory:
    """Inside a transaction it stores the index if that is due. Outside one, only `store_if_stale` writes."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._index = current_index(view.log)
        if view.log.in_transaction:
            self.store_if_stale(STALE_ROWS if self._index.last_stored else 1)
        self._timeline = view.log.timeline(view.head)
        self._actions: dict[int, tuple[Action | None, set[IndexEntry]]] = {}

    def store_if_stale(self, rows: int = STALE_ROWS) -> None:
        """Call it once nothing more can be refused, since a refusal leaves the file as it was."""
        if self._index.last - self._index.last_stored >= rows:
            self._index.store()

    def unconfirmed(self, *topics: Topic, subjects: Sequence[str] | None = None, since: int = 1) -> list[IndexEntry]:
        """The timeline's entries, oldest first. They include secrets, and no row has been read."""
        found = self._index.entries(topics, subjects, rows=(since, self.view.head))
        return [entry for entry in found if entry.seq in self._timeline]

    def back_from(self, seq: int, *topics: Topic, subjects: Sequence[str] = NOBODY) -> Iterator[IndexEntry]:
        """Unconfirmed too: those at or before a row, newest first."""
        found = self._index.entries(topics, subjects, rows=(1, seq), newest_first=True)
        return (entry for entry in found if entry.seq in self._timeline)

    def entries(self, *topics: Topic, subjects: Sequence[str] | None = None) -> list[IndexEntry]:
        """Those that the viewer knows of, oldest first."""
        return list(filter(self.is_known, self.unconfirmed(*topics, subjects=subjects)))

    def newest(self, *topics: Topic, subjects: Sequence[str] = NOBODY) -> IndexEntry | None:
        return next(filter(self.is_known, self.back_from(self.view.head, *topics, subjects=subjects)), None)

    def matching(self, words: Iterable[Sequence[str]]) -> Iterator[Match]:
        """Unconfirmed, as above."""
        return (match for match in self._index.matching(words) if match.entry.seq in self._timeline)

    def is_known(self, entry: IndexEntry) -> bool:
        return bool(entry.is_public) or self.view.knows_secrets or entry in self._read(entry.seq)[1]

    def action(self, seq: int) -> Action | None:
        return self._read(seq)[0]

    def dated(self, seq: int) -> dict[str, int | str | None]:
        """Where in the campaign an action was played. Whatever is reported is dated, so its row is checked here."""
        self.view.log.row(seq)
        day = next(self.back_from(seq, "clock"))
        return {"action": seq, "session": self.session_at(seq), "date": day.label}

    def session_at(self, seq: int) -> int | None:
        start = self._start_before(seq, "session")
        return int(start.label) if start else None

    def fight_around(self, seq: int) -> tuple[IndexEntry | None, IndexEntry | None]:
        """The start of the fight that an action was played in, and its end if it has had one."""
        if not (start := self._start_before(seq, "fight")):
            return None, None
        later = self._index.entries(["fight"], NOBODY, rows=(start.seq, NO_END))
        bounds = (entry for entry in later if entry.seq in self._timeline)
        return start, next(islice(dropwhile(start.__ne__, bounds), 1, None), None)

    def _start_before(self, seq: int, topic: Topic) -> IndexEntry | None:
        """Of the span that a row is in. A start has a label, and an end has none. An ending belongs to what it ends."""
        bounds = (each for each in self.back_from(seq, topic) if each.label or each.seq < seq)
        return start if (start := next(bounds, None)) and start.label else None

    @cached_property
    def people(self) -> dict[str, Person]:
        """By id: everyone who has been on this timeline, as far as the viewer knows."""
        return self.people_among(None)

    def person(self, who: str) -> Person | None:
        return self.people_among([who]).get(who)

    def people_among(self, ids: Sequence[str] | None) -> dict[str, Person]:
        found: dict[str, Person] = {}
        topics: tuple[Topic, ...] = ("named", "hidden", "shown", "removed")
        knows_secrets = self.view.knows_secrets
        named = self._index.fields("seq, topic, subject, label, title, text", topics, ids)
        for seq, topic, who, group, name, role in named:
            if seq not in self._timeline:
                continue
            was = found.get(who) or Person(who, name, group, False)
            is_renamed = name not in ("", was.name) and (knows_secrets or not was.secret)
            former = (*was.former_names, was.name) if is_renamed else was.former_names
            secret = topic == "hidden" or (was.secret and topic != "shown")
            if was.secret and not (secret or knows_secrets):
                del found[who]  # the players have them in the order in which they became known
            left = seq if topic == "removed" else 0
            found[who] = Person(who, name or was.name, was.group, secret, left, former, role or was.role)
        return found if knows_secrets else {who: each for who, each in found.items() if not each.secret}

    def _read(self, seq: int) -> tuple[Action | None, set[IndexEntry]]:
        if seq not in self._actions:
            known = self.view.action(action_of(self.view.log.row(seq)))
            self._actions[seq] = known, set(entries_of(known)) if known else set()
        return self._actions[seq]
