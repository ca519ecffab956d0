"""The recap's chart of each fighter's Hits and conditions through a fight, and its start-and-end table."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from longbox.engine.narration.grouping import roll_call
from longbox.engine.narration.templates import words
from longbox.engine.narration.titles import effect_title
from longbox.engine.reports.fight_result import DOWN, side_of
from longbox.engine.reports.replay import Frame
from longbox.events.sheet import Effect
from longbox.projections.cast import Cast

NUDGE, MOST_NUDGES = 0.012, 4


class Seen(NamedTuple):
    """What the players saw of one fighter."""

    conditions: set[str]  # by key
    hits: bool


Known = Mapping[str, Seen]  # by id


class ChartPoint(NamedTuple):
    step: int  # it holds from this panel until the next change
    hits: str  # empty while they are not in the fight
    percent: int | None = 0  # None where only a word is known for their Hits
    conditions: str = ""
    down: bool = False


class ChartedFighter(Struct, frozen=True):
    """One character, or a group of copies."""

    name: str
    standings: list[ChartPoint]
    path: str  # their line in the chart, where x counts panels and y is the Hits short of the top
    nudge: float  # down the chart, so that lines that start level do not hide each other
    secret: bool

    @property
    def final(self) -> ChartPoint:
        return next(each for each in reversed(self.standings) if each.hits)


class ChartRow(NamedTuple):
    """A fighter at the start and at the end, with any copies who fared alike."""

    name: str
    start: str
    end: str
    conditions: str
    secret: bool


class Chart(Struct, frozen=True):
    fighters: list[ChartedFighter]  # the heroes first
    rows: list[ChartRow]
    top: int  # the chart runs from here down to 0, where a line stays however far below that it falls


def chart_of(frames: Sequence[Frame], cast: Cast, known: Known | None) -> Chart:
    """There is one step for each frame. With `known`, what the players did not see is marked."""
    top = max([1, *(max(chain(*frame.hits.values()), default=1) for frame in frames)])
    groups: dict[tuple[str, bool], list[str]] = {}
    everyone = dict.fromkeys(chain.from_iterable(frame.conditions for frame in frames))
    for who in sorted(everyone, key=lambda who: side_of(who, cast)):
        groups.setdefault((cast[who].group or who, known is not None and who not in known), []).append(who)
    fighters: list[ChartedFighter] = []
    rows: list[ChartRow] = []
    for (_, secret), ids in groups.items():
        each = {who: list(_standings(frames, who, cast, known)) for who in ids}
        first = cast[ids[0]]
        name = words("recap.copies", group=first.group, count=len(ids)) if len(ids) > 1 else first.name
        standings = list(_group_standings(frames, ids)) if len(ids) > 1 else each[first.id]
        path = "".join(dict.fromkeys(_path(frames, who, top) for who in ids))
        nudge = round(len(fighters) % MOST_NUDGES * NUDGE * top, 2)
        fighters.append(ChartedFighter(name, standings, path, nudge, secret))
        rows += _rows(each, cast, secret=secret)
    return Chart(fighters, rows, top)


def known_from(frames: Sequence[Frame]) -> Known:
    known: dict[str, Seen] = {}
    for frame in frames:
        for who, effects in frame.conditions.items():
            known.setdefault(who, Seen(set(), who in frame.hits)).conditions.update(effect.key for effect in effects)
    return known


def _standings(frames: Sequence[Frame], who: str, cast: Cast, known: Known | None) -> Iterator[ChartPoint]:
    seen = known.get(who) if known else None  # a secret fighter is marked once, by name

    def title(effect: Effect) -> str:
        text = effect_title(cast[who].sheet.system, effect.name, effect.detail, effect.level)
        return words("recap.marked", text=text) if seen and effect.key not in seen.conditions else text

    before = None
    for step, frame in enumerate(frames):
        if (now := (frame.hits.get(who), frame.health.get(who), frame.conditions.get(who, []))) == before:
            continue
        figures, health, effects = before = now
        conditions, down = ", ".join(map(title, effects)), _is_down(effects)
        if figures:
            hits = words("recap.marked", text=figures[0]) if seen and not seen.hits else str(figures[0])
            yield ChartPoint(step, hits, _percent(*figures), conditions, down)
        else:
            yield ChartPoint(step, str(health or ""), None if health else 0, conditions, down)


def _group_standings(frames: Sequence[Frame], ids: Sequence[str]) -> Iterator[ChartPoint]:
    before = None
    for step, frame in enumerate(frames):
        present = [who for who in ids if who in frame.conditions]
        up = sum(not _is_down(frame.conditions[who]) for who in present)
        if (now := (up, bool(present))) != before:
            before = now
            text = words("recap.copies-up", count=up) if present else ""
            yield ChartPoint(step, text, _percent(up, len(ids)), down=not up)


def _rows(standings: Mapping[str, Sequence[ChartPoint]], cast: Cast, *, secret: bool) -> list[ChartRow]:
    alike: dict[tuple[str, str, str], list[str]] = {}
    for who, theirs in standings.items():
        present = [each for each in theirs if each.hits]
        alike.setdefault((present[0].hits, present[-1].hits, present[-1].conditions), []).append(cast.name(who))
    return [ChartRow(roll_call(names), *figures, secret) for figures, names in alike.items()]


def _path(frames: Sequence[Frame], who: str, top: int) -> str:
    """It has a point only where the line begins, bends or ends."""
    depths = [top - max(0, frame.hits[who][0]) if who in frame.hits else None for frame in frames]
    moves: list[str] = []
    for step, (before, depth, after) in enumerate(zip([None, *depths], depths, [*depths[1:], None], strict=False)):
        if depth is not None and not before == depth == after:
            moves.append(f"M{step} {depth}h0" if before is None else f"L{step} {depth}")
    return "".join(moves)


def _is_down(effects: Sequence[Effect]) -> bool:
    return any(effect.name in DOWN for effect in effects)


def _percent(part: int, whole: int) -> int:
    return max(0, min(100, 100 * part // (whole or 1)))
