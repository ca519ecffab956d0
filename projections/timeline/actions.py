"""Rows of the log as actions with decoded events, read along a timeline."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import Literal

import msgspec
from msgspec import Struct

from longbox.events.codec import decode_events
from longbox.events.store.checked_reads import BATCH, SHORT_GAP
from longbox.events.store.log import Log
from longbox.events.store.outline import INDEXED_MARKS
from longbox.events.store.row import Row
from longbox.events.vocabulary import NARRATOR, Event

Kinds = Sequence[type[Event]]
Standing = Literal["", "undone", "replaced", "dropped", "other branch", "move"]  # empty on the timeline being read
ASKER_MARK = '"asker":'  # in a stored command


class Action(Struct, frozen=True, gc=False):
    """One command and the events that it caused."""

    number: int
    origin: int  # the number that it had before anything re-decided it
    branch: str
    time: str  # by the wall clock, in UTC
    words: str
    events: Sequence[Event]
    secret: bool = False
    standing: Standing = ""
    command: str = ""  # as stored
    session: int | None = None  # this and `fight` are known only to `placed`
    fight: int | None = None
    askers: tuple[str, ...] = ()  # as `askers_in` gives them
    stored_events: str = ""  # the text in its row, which does not follow a change to `events`


class _Asked(Struct):
    asker: str = ""


class _AskedAndAmended(_Asked):
    amendments: tuple[_Asked, ...] = ()


def askers_in(command: str) -> tuple[str, ...]:
    """The ids of those who asked for a stored command and then for each spend on it, if any of them had a seat."""
    if ASKER_MARK not in command:
        return ()
    asked = msgspec.json.decode(command, type=_AskedAndAmended)
    return tuple(each.asker or NARRATOR for each in (asked, *asked.amendments))


def action_of(row: Row, standing: Standing = "", place: tuple[int | None, int | None] = (None, None)) -> Action:
    events, (session, fight) = decode_events(row.seq, row.events), place
    return Action(
        row.seq, row.origin, row.branch, row.time, row.words, events, bool(row.secret), standing, row.command, session,
        fight, askers_in(row.command), row.events,
    )  # fmt: skip


class Reader:
    """Reads ranges of rows in ascending order. Every spend leaves a short gap, which it passes without a new query."""

    def __init__(self, log: Log, end: int) -> None:
        self._log, self._end = log, end
        self._rows: Iterator[Row] = iter(())
        self._next = -SHORT_GAP

    def between(self, first: int, last: int) -> Iterator[Row]:
        """Read them all before asking for more."""
        if first - self._next >= SHORT_GAP:
            self._rows, self._next = self._log.rows(first, self._end), first
        skipped, self._next = first - self._next, last + 1
        return islice(self._rows, skipped, skipped + last + 1 - first)


def rows_to(log: Log, head: int, *, since: int = 1, kinds: Kinds = ()) -> Iterator[Row]:
    """The rows of that timeline. With `kinds`, only those that hold such an event."""
    marks, reader = marks_of(kinds), Reader(log, head)
    if _are_indexed(marks):
        yield from map(log.row, sorted(_marked(log, head, since, marks)))
        return
    for stretch in log.timeline(head).since(since):
        yield from log.rows(*stretch, holding=marks) if marks else reader.between(*stretch)


def rows_back_from(log: Log, head: int, *, kinds: Kinds = ()) -> Iterator[Row]:
    marks = marks_of(kinds)
    if _are_indexed(marks):
        yield from map(log.row, _marked(log, head, 1, marks))
        return
    size = 1  # most readers want only the last row or two
    for first, last in log.stretches(head):
        while last >= first:
            yield from reversed(list(log.rows(max(first, last - size + 1), last, holding=marks)))
            last, size = last - size, min(BATCH, size * 2)


def _are_indexed(marks: Sequence[str]) -> bool:
    return bool(marks) and set(marks) <= set(INDEXED_MARKS)


def _marked(log: Log, head: int, since: int, marks: Sequence[str]) -> Iterator[int]:
    return log.timeline(head).newest_of(log.outline().holding(marks, since, head))


def timeline_to(log: Log, head: int, *, since: int = 1, kinds: Kinds = ()) -> Iterator[Action]:
    return map(action_of, rows_to(log, head, since=since, kinds=kinds))


def moves(log: Log, rows: Container[int]) -> Iterator[Action]:
    """Every undo, redo, branch and switch that is one of `rows`, or that takes a head to or from one."""
    heads = dict(log.outline().moves)
    for seq, head in heads.items():
        if seq in rows or head in rows or heads.get(seq - 1, seq - 1) in rows:
            yield action_of(log.row(seq), "move")


def redecided(log: Log) -> bytearray:
    """By origin, whether an action has more than one version."""
    outline = log.outline()
    found = bytearray(outline.last + 1)
    for origin, _ in outline.versions:
        found[origin] = True
    return found


def marks_of(kinds: Kinds) -> list[str]:
    """The texts by which a stored row shows that it holds such events."""
    return [f'"type":"{kind.__struct_config__.tag}"' for kind in kinds]
