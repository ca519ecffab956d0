"""`PlayersView`: the timeline, state, cast and ledger with secrets removed, for the table or one seat."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import zip_longest

from msgspec.structs import replace

from longbox.events import vocabulary as v
from longbox.events.message import say
from longbox.events.store.log import Log
from longbox.projections.cast import Cast
from longbox.projections.knowledge.known import Knowledge
from longbox.projections.ledger import KINDS as LEDGER_KINDS
from longbox.projections.ledger import LedgerEntry, entries_of, opening_balances
from longbox.projections.replay import Replay, knowledge_at, recent_knowledge, remember, replay
from longbox.projections.state import Character, GameState
from longbox.projections.timeline.actions import Action, Kinds, action_of, timeline_to
from longbox.projections.timeline.sessions import placed, state_before
from longbox.projections.view import Glance, View
from longbox.projections.visibility.events import EVENTS, known_events
from longbox.projections.visibility.known_state import glance, known_state, opening_panel, with_stand_ins
from longbox.projections.visibility.sheets import UNTOLD, Access, outward
from longbox.projections.visibility.sight import Sight
from longbox.projections.visibility.typed_words import known_words
from longbox.projections.visibility.witness import ALWAYS_READ, Witness

_ORDER = {v.Joined, v.Revealed}  # known only with more than their own fields
_HISTORY = {v.Moved, v.Abandoned, v.Retconned}  # each has a row to itself


class KnownCast(Cast):
    """It says only who people are, and only of those whom the timeline has made known."""

    def __init__(self, true: Cast) -> None:
        self.log, self.system, self.memos, self._true = true.log, true.system, {}, true
        self._known: dict[str, Character | None] = {}

    def get(self, who: str) -> Character | None:
        if known := self._known.get(who):
            return known
        if who not in self._known:
            true = self._true.get(who) if who == v.NARRATOR or self._true.is_public(who) else None
            self._known[who] = true and Character(who, outward(true.sheet), UNTOLD, true.group, self._owner(true))
        return self._known[who]

    def has_left(self, who: str) -> bool:
        return False

    def _owner(self, who: Character) -> str:
        return who.owner if who.owner and self._true.is_public(who.owner) else ""

    def name(self, who: str) -> str:
        return character.sheet.name if (character := self._known.get(who) or self.get(who)) else self.unknown(who)


class PlayersView(View):
    knows_secrets = False

    def __init__(self, log: Log, head: int, state: GameState, access: Access) -> None:
        super().__init__(log, head, state)
        self._access, self._witness = access, Witness(log)
        self._true_cast = Cast(log, state, head)
        self._is_public = cache(self._true_cast.is_public)
        self._public: dict[int, bool] = {}
        self._replayed: Replay | None = None

    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_at(self.log, self.head)

    @cached_property
    def state(self) -> GameState:  # pyright: ignore[reportIncompatibleMethodOverride]
        return known_state(self._access, self.knowledge, self._true_state, self.log, self.head)

    @property
    def playable_state(self) -> GameState:
        state = known_state(self._access, self.knowledge, self._true_state, self.log, self.head)
        return with_stand_ins(state, self.knowledge, self._true_state)

    @cached_property
    def cast(self) -> Cast:
        return KnownCast(self._true_cast)

    @cached_property
    def _branch_places(self) -> dict[str, int]:
        outline = self.log.outline()
        return {name: place for place, name in enumerate(outline.branch_spans(outline.last), 1)}

    def after(self, number: int) -> View:
        then = replay(self.log, number, learn=number not in recent_knowledge(self.log))
        if then.known:  # from the same snapshot as the state
            remember(self.log, number, then.known)
        return self._of(number, then.state)

    def _of(self, number: int, state: GameState) -> View:
        return PlayersView(self.log, number, state, self._access)

    def branch_name(self, name: str) -> str:
        """The Narrator's names for branches, like marks, can spoil a plot."""
        place = self._branch_places[name]
        return name if place == 1 else str(say("cast.hidden-branch", number=place))

    def is_veiled(self, who: str) -> bool:
        veils = self.knowledge.veils
        return any(
            veil.active and not self._access.is_inert(veil)
            for holder in (who, v.NARRATOR)
            for veil in veils.get(holder, {}).values()
        )

    def known_after(self, number: int, cast: Iterable[Character]) -> Iterator[Glance]:
        known = self._witness.after(number)
        return (glance(self._access, known, who) for who in cast if who.id not in known.secret)

    def page_known(self, number: int, page: int) -> int:
        return page - (self._witness.after(number).unseen_page == page > 1)

    def timeline(
        self,
        *,
        kinds: Kinds = (),
        session: int | None = None,
        fight: int | None = None,
        since: int = 1,
        all: bool = False,
        felt: bool = False,
    ) -> Iterator[Action]:
        wanted = set(kinds)
        for action in self._true_timeline(self.kinds_behind(kinds), session, fight, since, all):
            known = self._known(action, felt, action.stored_events)
            if known and not (wanted and wanted.isdisjoint(map(type, known.events))):
                yield known

    def audited(self, kinds: Kinds, session: int | None) -> Iterator[Action]:
        return self._true_timeline(kinds, session, None, 1, True, asked=True)

    def _true_timeline(
        self, kinds: Kinds, session: int | None, fight: int | None, since: int, all: bool, *, asked: bool = False
    ) -> Iterator[Action]:
        """The rows that teach are read along with those wanted, so that knowledge needs no second pass."""
        wanted, witness = set(kinds), self._witness
        read = tuple(dict.fromkeys((*kinds, *ALWAYS_READ))) if kinds else ()
        standings, pages = self.standings if all else None, v.PageBegan in wanted
        for action in placed(
            self.log, self.head, standings=standings, kinds=read, session=session, fight=fight, since=since,
            asked=asked, may_pass=witness.may_pass,
        ):  # fmt: skip
            page_is_due = action.standing != "move" and witness.around(action)[0].unseen_page
            is_wanted = not wanted or not wanted.isdisjoint(map(type, action.events))
            if is_wanted or (pages and page_is_due) or (asked and action.askers):
                yield action

    def kinds_behind(self, kinds: Kinds) -> Kinds:
        behind: dict[type[v.Event], Kinds] = {v.Joined: [v.Revealed]}
        if self._access.hides_hits:
            behind[v.Happened] = [v.Damaged, v.Healed]
        return [*kinds, *(each for kind in kinds for each in behind.get(kind, ()))]

    def ledger(self, *, session: int | None, since: int, all: bool) -> list[LedgerEntry]:
        """A balance counts the changes that were not known too, and is itself known only on an open sheet."""
        found: list[LedgerEntry] = []
        balances = opening_balances(state_before(self.log, since))
        for action in self._true_timeline(LEDGER_KINDS, session, None, since, all):
            true = list(entries_of(action, balances))
            known, after = self.action(action, felt=True), self._witness.after(action.number)
            for entry in entries_of(known, {}) if known else ():
                same = next(each for each in true if _change(each) == _change(entry))
                del true[: true.index(same) + 1]
                is_open = entry.who == v.NARRATOR or after.is_open(entry.who)
                found.append(replace(entry, balance=same.balance if is_open else None))
        return found

    def sees_dice(self, action: Action, rollers: Iterable[str]) -> bool:
        """Dice are hidden only with their action or their roller, as a sheet is made, or where the Narrator rolls."""
        before, after = self._witness.around(action)
        if action.secret or before.sheets is not after.sheets:
            return False
        for who in rollers:  # noqa: SIM110 - a generator would cost as much as the test
            if who in after.secret or who not in after.characters:
                return False
        return True

    def action(self, action: Action, *, felt: bool = False) -> Action | None:
        return self._known(action, felt)

    def part_of(self, action: Action, kinds: Container[type]) -> Action | None:
        return self._known(action, False, action.stored_events, kinds)

    def _known(self, action: Action, felt: bool, stored: str = "", only: Container[type] = EVENTS) -> Action | None:
        """`stored` is the text of its events, if that is at hand."""
        if action.events and (first := type(action.events[0])) in _HISTORY:
            return self._retcon(action) if first is v.Retconned else self._move(action)
        if action.secret and not felt:
            return None
        before, after = self._witness.around(action)
        sight = Sight(self._access, action, before, after, None, stored)
        if action.standing:
            if not known_events(sight, only):
                return None
            if action.standing == "undone" and not (before.unseen_page or after.unseen_page):
                self._public[action.number] = True  # or else its undo would read it again
            # It was seen, and is now withdrawn or a what-if. Its figures stay as a trace, but it makes nothing known.
            sight = Sight(self._access, action, before, after, self._is_public)
            events = known_events(sight, only, withdrawn=True)
            if not events and action.standing == "other branch":
                return None
        else:
            events = known_events(sight, only)
            if before.unseen_page or after.unseen_page:
                events = self._with_pages(sight, events)
            if not _ORDER.isdisjoint(map(type, events)):
                events = self._in_order(sight, events)
            if not events:
                return None
        return self._built(action, known_words(sight), events)

    def _built(self, action: Action, words: str, events: Sequence[v.Event]) -> Action:
        return Action(
            action.number, action.origin, self.branch_name(action.branch), action.time, words, events, False,
            action.standing, "", action.session, action.fight, () if action.secret else action.askers,
        )  # fmt: skip

    # The order of play

    def _in_order(self, sight: Sight, events: list[v.Event]) -> list[v.Event]:
        """Those who join are given in their true order, and one who is revealed in a fight is seen to join it."""
        action = sight.action
        ranks = {event.who: event.priority for event in action.events if type(event) is v.Joined}
        joined = [event for event in events if type(event) is v.Joined]
        by_rank = iter(sorted(joined, key=lambda event: ranks[event.who], reverse=True))
        if joined:  # together, where the last of them was
            last = max(place for place, event in enumerate(events) if type(event) is v.Joined)
            events = [*(each for each in events[:last] if type(each) is not v.Joined), *by_rank, *events[last + 1 :]]
        if action.session and not action.fight:  # its place is known, and is in no fight
            return events
        for event in list(events):
            if type(event) is v.Revealed and not (event.part or event.power or event.who in ranks):
                self._replayed = replay(self.log, action.number, earlier=self._replayed)
                fight = self._replayed.state.fight
                if fight and event.who in fight.priority:
                    events.append(v.Joined(event.who, fight.priority[event.who][:1]))
        return events

    def _with_pages(self, sight: Sight, events: list[v.Event]) -> list[v.Event]:
        """A page turns with the first of its panels that is seen."""
        before, after = sight.before.unseen_page, sight.known.unseen_page
        kinds = list(map(type, events))
        if after == 1 or (before == 1 and v.PageBegan not in kinds):
            return self._with_opening_panel(sight, events)
        if after:
            return [event for event in events if event != v.PageBegan(after)]
        if before and v.PanelBegan in kinds and v.PageBegan not in kinds:
            events.insert(kinds.index(v.PanelBegan), v.PageBegan(before))
        return events

    def _with_opening_panel(self, sight: Sight, events: list[v.Event]) -> list[v.Event]:
        """Where a secret character opens a fight, the first known panel is told at the start, and not when it comes."""
        if not (panel := opening_panel(self.log, sight.action.number, sight.sees)):
            return events
        opening = v.PanelBegan(panel[0], panel[1:])
        return [*events, opening] if v.PageBegan(1) in events else [event for event in events if event != opening]

    # Changes to history

    def _move(self, action: Action) -> Action | None:
        known: list[v.Event] = []
        words = action.words
        for event in action.events:
            if isinstance(event, v.Abandoned) and event.actions:
                known.append(v.Abandoned(event.actions))
            elif isinstance(event, v.Moved):
                branch = self.branch_name(event.branch)
                if event.how in ("branch", "switch"):
                    words = f"{event.how} ({branch})"
                elif not self._was_public(event.action):
                    continue
                known.append(v.Moved(event.how, event.action, branch))
        return self._built(action, words, known) if known else None

    def _retcon(self, action: Action) -> Action | None:
        """Its own words never hold the command that it quoted."""
        event = action.events[0]
        assert isinstance(event, v.Retconned)
        if not ((event.how != "insert" and self._was_public(event.action)) or self._changed_public_play(action, event)):
            return None
        skipped = tuple(filter(self._was_public, event.skipped))
        return self._built(action, action.words, [v.Retconned(event.action, event.how, skipped)])

    def _was_public(self, number: int) -> bool:
        if number not in self._public:
            self._public[number] = self.action(action_of(self.log.row(number)), felt=True) is not None
        return self._public[number]

    def _changed_public_play(self, marker: Action, event: v.Retconned) -> bool:
        row = self.log.row(marker.origin)

        def seen(head: int | None) -> Iterator[Sequence[v.Event]]:
            actions = timeline_to(self.log, head or 1, since=event.action)
            played = (each for each in actions if not any(type(one) is v.Retconned for one in each.events))
            return (known.events for each in played if (known := self.action(each, felt=True)))

        return any(old != new for old, new in zip_longest(seen(row.back), seen(row.parent)))


def _change(entry: LedgerEntry) -> tuple[str, str, int]:
    return entry.who, entry.pool, entry.change
