"""Which sections a recap has, and their contents: chapters, fights, the cast list and the ledger.

Only one game session's panels are held at a time.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from longbox.engine.core.games import game
from longbox.engine.maps.picture import Picture, picture_of
from longbox.engine.maps.scene import scene_of
from longbox.engine.mechanics.pools import pool_title
from longbox.engine.narration.recap import summary
from longbox.engine.narration.recap.chart import Chart, Known, chart_of, known_from
from longbox.engine.narration.recap.panels import Caption, Panel, closing_panel, is_setting_up, panel_of
from longbox.engine.narration.templates import words
from longbox.engine.narration.titles import entry_reason, session_title
from longbox.engine.reports.fight_result import ends_the_fight, falls_in, result_of
from longbox.engine.reports.recap import CastMember, Issue, RecapScene, Roster, Story, with_public_issues
from longbox.engine.reports.replay import Frame
from longbox.events import vocabulary as v
from longbox.projections.ledger import LedgerEntry

BILLING = {"hero": 0, "anti-hero": 0, "villain": 1, "minion": 2}  # vehicles and the like come last
MOST_TURNS = 3  # in a fight's summary; the latest are kept


class FightSummary(Struct, frozen=True):
    number: int
    resumed: int  # for one that runs on from an earlier chapter, the first action of this part; else 0
    pages: int
    winner: str  # a side, or empty
    headline: Caption
    chart: Chart | None  # None in a chapter that is brief
    map: Picture | None  # with the same steps as the chart


class Spread(Struct, frozen=True):
    """A fight, or the play between two."""

    fight: FightSummary | None
    highlights: list[Caption]
    panels: list[Panel]

    def captions(self) -> Iterator[tuple[tuple[int, int, str], Caption]]:
        """Each with a key that is the same in another viewer's copy, if that copy has the caption."""
        number, head = (self.fight.number, [self.fight.headline]) if self.fight else (0, [])
        for caption in (*head, *self.highlights, *(each for panel in self.panels for each in panel.captions)):
            yield (number, caption.action, caption.text), caption


class BookChapter(Struct, frozen=True):
    session: int | None
    heading: str
    title: Caption
    date: date
    spreads: list[Spread]
    is_brief: bool  # only its lead is to be shown

    @property
    def lead(self) -> list[tuple[Caption, FightSummary | None]]:
        """What happened, to put before the story. A lone fight needs none, since its own story leads with that."""
        lead: list[tuple[Caption, FightSummary | None]] = []
        for spread in self.spreads:
            fight = spread.fight
            lead += [(fight.headline, fight)] if fight else [(each, None) for each in spread.highlights]
        return [] if len(lead) == 1 and self.spreads[0].fight and not self.is_brief else lead


class Credit(NamedTuple):
    member: CastMember
    hits: str  # what their own game calls them
    secret: bool
    secret_figures: bool  # the players know of them, but not of all that they did


class LedgerRow(NamedTuple):
    entry: LedgerEntry
    when: str
    pool: str
    reason: str
    has_panel: bool
    secret: bool


class Account(NamedTuple):
    name: str
    rows: list[LedgerRow]


class Book:
    """`chapters` can be read once, and `credits` and `accounts` are complete only after that."""

    def __init__(self, story: Story, *, sums: bool = True, most_in_full: int | None = None) -> None:
        """All but the latest `most_in_full` game sessions are brief, and are left out of the accounts."""
        self.story, self.secrets = story, story.public is not None
        self.game, self.hits = game(story.system).title, game(story.system).terms.hits
        numbers = list(story.titles)
        self.number = "\u2013".join(map(str, dict.fromkeys(numbers[:1] + numbers[-1:])))  # for the cover's corner
        self.in_full = numbers[-most_in_full:] if most_in_full else numbers
        self.abridged = len(numbers) - len(self.in_full)
        self._sums, self._last_brief = sums, 0  # the last action of the brief chapters
        self._public = story.public and Book(story.public, sums=sums)
        self.subtitle = self.title(numbers[0]) if len(numbers) == 1 else Caption(words("recap.so-far"), "note")
        self._roster = Roster(story.cast)
        self._entries = {action: list(each) for action, each in groupby(story.ledger, lambda entry: entry.action)}
        self._unfinished: list[Frame] = []  # so far, of a fight that may run on into the next game session
        self._with_panels: set[int] = set()  # of the actions in the ledger

    def chapters(self) -> Iterator[BookChapter]:
        opening = next(iter(self.story.titles), None) == 1
        brief = bool(self.abridged)
        for issue, public in with_public_issues(self.story):
            if brief := brief and issue.session != self.in_full[0]:
                self._last_brief = issue.scenes[-1].frames[-1].action.number
            spreads, title = self._spreads(issue, public, brief), self.title(issue.session)
            if self._public:
                self._mark(spreads, self._public._spreads(public, None, brief) if public else [])
            opening &= not issue.session
            if spreads or issue.session:
                heading = words("recap.prologue") if opening else session_title(issue.session)
                yield BookChapter(issue.session, heading, title, issue.date.date(), spreads, brief)

    def title(self, session: int | None) -> Caption:
        text = self.story.titles.get(session or 0, "")
        return Caption(text, "note", secret=bool(self._public and text != self._public.title(session).text))

    def credits(self) -> list[Credit]:
        known = (self._public or self)._roster.members
        billed = sorted(self._roster.members.values(), key=lambda member: BILLING.get(member.role, len(BILLING)))
        return [
            Credit(each, game(each.system).terms.hits, each.name not in known, known.get(each.name, each) != each)
            for each in billed
        ]

    def accounts(self) -> Iterator[Account]:
        """The Narrator's comes last. Someone who took no part has none, though their points were refreshed."""
        cast, public = self.story.cast, self.story.public
        known = {_facts(entry) for entry in public.ledger} if public else None
        present = {v.NARRATOR, *(who for member in self._roster.members.values() for who in member.ids)}
        held: dict[str, list[LedgerEntry]] = {}
        for entry in self.story.ledger:
            if entry.action > self._last_brief:
                held.setdefault(entry.who, []).append(entry)
        for who in sorted(held, key=lambda who: who == v.NARRATOR):
            if who not in present and not any(entry.action in self._with_panels for entry in held[who]):
                continue
            rows = [
                LedgerRow(
                    entry,
                    session_title(entry.session),
                    pool_title(entry.pool),
                    entry_reason(entry, cast),
                    entry.action in self._with_panels,
                    known is not None and _facts(entry) not in known,
                )
                for entry in held[who]
            ]
            yield Account(cast.name(who), rows)

    def _spreads(self, issue: Issue, public: Issue | None, brief: bool) -> list[Spread]:
        seen = {scene.fight: scene.frames for scene in public.scenes} if public else {}
        spreads = (
            self._spread(scene, known_from(seen.get(scene.fight, [])) if self._public and not brief else None, brief)
            for scene in issue.scenes
        )
        return [spread for spread in spreads if spread.panels]

    def _spread(self, scene: RecapScene, known: Known | None, brief: bool) -> Spread:
        cast, told, closing = self.story.cast, self._told(scene.frames, self._sums and not brief), scene.frames[-1]
        earlier = self._unfinished
        self._unfinished = earlier + scene.frames if scene.fight and not ends_the_fight(closing) else []
        if scene.fight and not told and ends_the_fight(closing):
            told = [(closing, closing_panel(closing))]
        panels = [panel for _, panel in told]
        turns = [line for panel in panels for line in panel.lines if line.kind == "turn"]
        news = [line for panel in panels for line in panel.lines if line.kind == "news"]
        if not (scene.fight and any(frame.conditions for frame, _ in told)):
            falls = [each for frame, _ in told for each in summary.falls(falls_in(frame), cast)]
            return Spread(None, sorted(falls + turns + news, key=lambda each: each.action), panels)
        result = result_of(earlier + scene.frames, cast)
        blows = [summary.biggest(result.biggest_blow, cast)] if result.biggest_blow else []
        steps = _steps([frame for frame, _ in told], scene.frames)
        chart = None if brief else chart_of(steps, cast, known)
        picture = None if brief else picture_of([each.stage and scene_of(each.stage) for each in steps])
        pages = max(frame.page or 1 for frame in scene.frames)
        resumed = panels[0].action if earlier else 0
        fight = FightSummary(
            scene.fight, resumed, pages, result.winner or "", summary.headline(result, cast), chart, picture
        )
        highlights = [*summary.fates(result, cast), *news, *blows, *turns[-MOST_TURNS:]]
        return Spread(fight, highlights, panels)

    def _told(self, frames: Sequence[Frame], sums: bool) -> list[tuple[Frame, Panel]]:
        told: list[tuple[Frame, Panel]] = []
        for frame in frames:
            entries = self._entries.get(frame.action.number, [])
            turned = [entry for entry in entries if entry.turned]
            if not is_setting_up(frame) and (panel := panel_of(frame, turned, self.story.cast, with_sums=sums)):
                told.append((frame, panel))
                self._roster.count(frame)
                if entries and not _is_refresh(frame):
                    self._with_panels.add(panel.action)
        return told

    @staticmethod
    def _mark(spreads: Sequence[Spread], public: Sequence[Spread]) -> None:
        seen = {key for spread in public for key, _ in spread.captions()}
        for spread in spreads:
            for key, caption in spread.captions():
                caption.secret = key not in seen


def _steps(told: Sequence[Frame], frames: Sequence[Frame]) -> list[Frame]:
    """The last step shows how the fight was left, though the last thing to change it may have no panel."""
    closing = frames[-1]
    rested = ends_the_fight(closing) and any(isinstance(event, v.Healed) for event in closing.action.events)
    return [*told[:-1], frames[-2] if rested and len(frames) > 1 else closing]


def _is_refresh(frame: Frame) -> bool:
    return any(isinstance(event, v.SessionStarted | v.SessionEnded) for event in frame.action.events)


def _facts(entry: LedgerEntry) -> tuple[object, ...]:
    return entry.action, entry.who, entry.pool, entry.change, entry.reason, entry.target, entry.outcome
