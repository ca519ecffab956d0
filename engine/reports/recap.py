"""The data for `recap`: reading the log into a story of game sessions and scenes, and who took part."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby

from msgspec import Struct

from longbox.engine.reports.replay import Frame
from longbox.events import vocabulary as v
from longbox.projections.cast import Cast
from longbox.projections.ledger import LedgerEntry

# An action that holds one of these touches everyone, whether or not they came to play.
UPKEEP = frozenset((v.SessionStarted, v.SessionEnded, v.SpanEnded, v.TimePassed, v.RuleSwitched))


class RecapScene(Struct, frozen=True):
    fight: int | None  # None for the play between fights
    frames: list[Frame]


class Issue(Struct, frozen=True):
    """A game session, or with no number the play between two of them."""

    session: int | None
    date: datetime
    scenes: list[RecapScene]


class Story(Struct, frozen=True):
    """As one viewer knows it. The issues are read from the log as they are asked for, and only once."""

    campaign: str
    system: str
    cast: Cast
    titles: dict[int, str]  # of each game session in it, by number
    issues: Iterator[Issue]
    ledger: list[LedgerEntry]
    public: "Story | None" = None  # with the Narrator's story, the same stretch as the players know it


class CastMember(Struct):
    """A character, or a group of copies, and how they fared."""

    name: str
    role: str
    system: str
    ids: set[str]
    attacks: int = 0
    landed: int = 0
    dealt: int = 0
    lost: int = 0


class Roster:
    """Those who take part, gathered as the story is told."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self.members: dict[str, CastMember] = {}  # by name
        self._by_id: dict[str, CastMember] = {}

    def count(self, frame: Frame) -> None:
        events = frame.action.events
        upkeep = not UPKEEP.isdisjoint(map(type, events))
        for event in events:
            if upkeep and type(event) is not v.Damaged:
                continue
            if not (subject := self._member(getattr(event, "who", ""))):
                continue
            if type(event) is v.Attacked:
                subject.attacks += 1
                subject.landed += event.won
            elif type(event) is v.Damaged:
                subject.lost += event.lost
                if event.by != event.who and (attacker := self._member(event.by)):
                    attacker.dealt += event.lost

    def _member(self, who: str) -> CastMember | None:
        """None for the Narrator, and for someone whom the viewer does not know."""
        if who in self._by_id:
            return self._by_id[who]
        if who in ("", v.NARRATOR) or not (character := self._cast.get(who)):
            return None
        name = character.group_name
        if name not in self.members:
            self.members[name] = CastMember(name, character.sheet.role, character.sheet.system, set())
        self.members[name].ids.add(who)
        return self._by_id.setdefault(who, self.members[name])


def issues_of(played: Iterable[Frame]) -> Iterator[Issue]:
    for session, within in groupby(played, lambda frame: frame.action.session):
        scenes = [RecapScene(fight, list(each)) for fight, each in groupby(within, lambda frame: frame.action.fight)]
        yield Issue(session, scenes[0].frames[0].date, scenes)


def with_public_issues(story: Story) -> Iterator[tuple[Issue, Issue | None]]:
    """Each issue, with the players' version of it if the story has one and they saw any of it."""
    theirs = story.public.issues if story.public else iter(())
    waiting = next(theirs, None)
    for issue in story.issues:
        if waiting and waiting.scenes[0].frames[0].action.number <= issue.scenes[-1].frames[-1].action.number:
            yield issue, waiting
            waiting = next(theirs, None)
        else:
            yield issue, None
