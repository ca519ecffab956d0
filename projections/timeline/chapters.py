"""The data for `history`: each game session with its fights, their fighters and injuries."""

from collections.abc import Iterable
from datetime import datetime

from attrs import Factory, define

from longbox.events import vocabulary as v
from longbox.projections.timeline.actions import Action

KINDS = (
    v.CampaignBegan, v.TimePassed, v.SessionStarted, v.SessionEnded,
    v.FightStarted, v.FightEnded, v.Joined, v.PageBegan, v.Injured,
)  # fmt: skip


@define
class FightRecord:
    number: int
    first: int  # action numbers; `last` is None while it goes on
    last: int | None = None
    pages: int = 0
    fighters: list[str] = Factory(list[str])
    injuries: list[tuple[str, str]] = Factory(list[tuple[str, str]])  # who, and what


@define
class Chapter:
    """A game session, or with no number the play between two of them."""

    session: int | None
    title: str
    date: datetime
    first: int
    last: int | None = None
    fights: list[FightRecord] = Factory(list[FightRecord])


def chapters(actions: Iterable[Action]) -> list[Chapter]:
    told: list[Chapter] = []
    now = datetime.min
    chapter: Chapter | None = None
    fight: FightRecord | None = None
    for action in actions:
        for event in action.events:
            match event:
                case v.CampaignBegan() | v.TimePassed():
                    now = event.now
                case v.SessionStarted():
                    told.append(chapter := Chapter(event.number, event.title, now, action.number))
                case v.SessionEnded() if chapter:
                    chapter.last, chapter = action.number, None
                case v.FightStarted():
                    if chapter is None:
                        told.append(chapter := Chapter(None, "", now, action.number))
                    chapter.fights.append(fight := FightRecord(event.number, action.number))
                case v.Joined() if fight and event.who not in fight.fighters:
                    fight.fighters.append(event.who)
                case v.PageBegan() if fight:
                    fight.pages = event.page
                case v.Injured() if fight:
                    fight.injuries.append((event.who, event.injury))
                case v.FightEnded() if fight:
                    fight.last, fight = action.number, None
                case _:
                    pass
    return told
