"""`Cast`: looking up the name and identity behind a character's id, including those who have since left."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from longbox.events.codec import decode_events
from longbox.events.message import say
from longbox.events.sheet import THINGS, Sheet
from longbox.events.store.log import Log
from longbox.events.store.timeline import Timeline
from longbox.events.vocabulary import NARRATOR, Added, Removed, Revealed, Rewritten
from longbox.projections.fold import DOES_NOT_FOLLOW, FOLDS, NOT_FOLDABLE
from longbox.projections.replay import Replay, nearest_start
from longbox.projections.state import Character, GameState
from longbox.projections.timeline.actions import timeline_to

_IDENTITY = (Added, Rewritten, Revealed, Removed)
_NEAR = 1000  # rows; it is quicker to go on from the last removal than to load a snapshot


class Cast:
    """Of someone who has left it keeps who they were, and not their Hits, points or conditions."""

    def __init__(self, log: Log, state: GameState, head: int | None = None) -> None:
        """`state` is the one after `head`, which is the current action unless given."""
        self.log = log
        self._state = state
        self.system = state.system  # the campaign's game
        self._departed: dict[str, Character] = {}
        self._last_seen: dict[str, int] = {}  # the action before each removal found so far
        self._head, self._removals_read = head, set[int]()
        self._models: dict[str, Sheet] = {}  # by group
        self._roster: Replay | None = None
        self.memos: dict[bytes | str, Any] = {}  # what narration has worded with these names, and each id's game

    def __getitem__(self, who: str) -> Character:
        if character := self.get(who):
            return character
        raise self.log.damaged(say("damage.never-added", who=who))

    def get(self, who: str) -> Character | None:
        if known := self._state.characters.get(who) or self._departed.get(who):
            return known
        if who == NARRATOR:
            return self._state.narrator
        with self.log.held_still():  # or each read would look for new rows
            if found := self._as_they_left(who) or self._as_added(who):
                self._departed[who] = found
        return self._departed.get(who)

    def name(self, who: str) -> str:
        if not who:
            return self.unknown(who)
        return (self._state.characters.get(who) or self._departed.get(who) or self[who]).sheet.name

    def unknown(self, who: str) -> str:
        return str(say(f"cast.unknown/{who}") if who in THINGS else say("cast.someone"))

    def is_public(self, who: str) -> bool:
        """Whether they have been on this timeline, and are no secret."""
        character = self.get(who)
        return bool(character and not character.secret and (who in self._state.characters or who in self._last_seen))

    def has_left(self, who: str) -> bool:
        return bool(self.get(who)) and who in self._departed

    def is_secret(self, who: str) -> bool:
        return bool(who) and self[who].secret

    def _as_they_left(self, who: str) -> Character | None:
        """They may have been renamed or revealed since they were added."""
        if (before := self._last_seen.get(who) or self._find_removal(who)) is None:
            return None
        for each in self._present_after(before):
            if self._last_seen.get(each.id) == before:  # with anyone who left at the same time
                sheet = self._shared(each)
                self._departed[each.id] = Character(each.id, sheet, sheet.hits, each.group, each.owner, each.secret)
        return self._departed.get(who)

    def _find_removal(self, who: str) -> int | None:
        """The action before the one that removed them."""
        origin = _origin(who)
        rows = [seq for _, seq in self.log.outline().removals.between(origin, origin) if seq not in self._removals_read]
        for row in map(self.log.row, self._timeline.newest_of(rows)):
            self._removals_read.add(row.seq)
            for event in decode_events(row.seq, row.events):
                if type(event) is Removed and row.parent:
                    self._last_seen.setdefault(event.who, row.parent)
            if who in self._last_seen:
                break
        return self._last_seen.get(who)

    @cached_property
    def _timeline(self) -> Timeline:
        return self.log.timeline(self._head or self.log.last().head)

    def _shared(self, who: Character) -> Sheet:
        """Thousands of copies may have come and gone, with sheets that differ only in the name."""
        alike = replace(self._models.setdefault(who.group, who.sheet), name=who.name)
        return alike if alike == who.sheet else who.sheet

    def _present_after(self, number: int) -> Iterable[Character]:
        """Only who they are is brought up to date, which takes a row or two where a replay takes hundreds."""
        start = self._roster
        if not (start and 0 <= number - start.head <= _NEAR):
            start = self._roster = nearest_start(self.log, number, earlier=start)[0]
        for action in timeline_to(self.log, number, since=start.head + 1, kinds=_IDENTITY):
            try:
                for event in action.events:
                    if type(event) in _IDENTITY and (change := FOLDS[type(event)]):
                        change(start.state, event)
            except NOT_FOLDABLE as error:
                raise self.log.damaged(DOES_NOT_FOLLOW, action.number) from error
        start.head = number
        return start.state.characters.values()

    def _as_added(self, who: str) -> Character | None:
        """If any version of the action that added them was secret, so are they."""
        rows = filter(None, map(self.log.find, self.log.versions(_origin(who))))
        events = (event for row in rows for event in decode_events(row.seq, row.events))
        added = [event for event in events if isinstance(event, Added) and event.who == who]
        if not added:
            return None
        last = added[-1]
        return Character(who, last.sheet, last.sheet.hits, last.group, last.by, any(each.secret for each in added))


def _origin(who: str) -> int:
    """An id starts with the action that added it. Other text gives 0, which is no action."""
    origin = who.partition(".")[0]
    return int(origin) if origin.isdecimal() else 0
