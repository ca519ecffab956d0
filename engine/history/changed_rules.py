"""Separating a retcon's own effect on an old action from the effect of rules that changed since it was played.

The log does not say which rules decided an action. Deciding it again on its old parent does: that is its baseline.
"""

from collections.abc import Sequence

from msgspec import Struct

from longbox.engine.core.command import decode_command
from longbox.engine.core.journal import Journal
from longbox.engine.history.facts import same_facts
from longbox.engine.mechanics.rehearsal import scratch
from longbox.events import vocabulary as v
from longbox.events.refusal import Refusal
from longbox.events.store.row import Row
from longbox.projections.fold import FOLDS
from longbox.projections.replay import replay
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action

_MOST_WAITING = 300  # actions; past this, starting from a snapshot is quicker than folding them all


class Baseline(Struct, frozen=True):
    """What today's rules make of an action on the parent that it was played on."""

    events: list[v.Event] | None  # None if they refuse it, or cannot decode it
    as_recorded: bool


class Cursor:
    """Follows a timeline action by action, and folds its state only when asked for it."""

    def __init__(self, journal: Journal, head: int = 0, state: GameState | None = None) -> None:
        self._journal, self._head, self._state = journal, head, state
        self._waiting: list[Action] = []
        self._other_rules_seen = False

    def follow(self, action: Action, parent: int) -> None:
        if action.number == self._head:  # `baseline` has moved past it already
            return
        if self._state and parent == self._head and len(self._waiting) < _MOST_WAITING:
            self._waiting.append(action)
        else:
            self._state = None
        self._head = action.number

    def state(self, head: int) -> GameState:
        """To read only."""
        if self._state is None or head != self._head:
            self._state, self._head = replay(self._journal.log, head, save=True).state, head
        else:
            for action in self._waiting:
                fold_all(self._state, action.events)
        self._waiting.clear()
        return self._state

    def baseline(self, row: Row, recorded: Sequence[v.Event]) -> Baseline:
        """Decide `row` on its own parent. The state is copied first only once a baseline has spoilt it."""
        parent = self.state(row.parent or 0)
        state = scratch(parent) if self._other_rules_seen else parent
        try:
            play = self._journal.new_play(state, decode_command(row.command), row.origin, again=True)
            play.decide()
            events = play.events
        except Refusal:
            events = None
        if events is not None and same_facts(recorded, events):  # the same facts fold to the same state
            self._state, self._head = state, row.seq
            return Baseline(events, as_recorded=True)
        self._state, self._other_rules_seen = None if state is parent else parent, True
        return Baseline(events, as_recorded=False)


def carried_over(
    recorded: Sequence[v.Event], baseline: Baseline, old_parent: GameState, new_parent: GameState
) -> GameState | None:
    """The state after the recorded events on a new parent, or None if they are not true of that parent.

    Events carry absolute values, such as the Hits that are left. Kept on a parent with other Hits, one would
    silently reverse the change.
    """
    old, new = scratch(old_parent), scratch(new_parent)
    if baseline.events is None and _circumstances(old, recorded) != _circumstances(new, recorded):
        return None
    for event in recorded:
        if any((who in old.characters) != (who in new.characters) for who in _named([event])):
            return None
        if _premise(old, event) != _premise(new, event):
            return None
        fold_all(old, [event])
        fold_all(new, [event])
    return new


def _premise(state: GameState, event: v.Event) -> object:
    """The part of the state that an event's values were worked out from, or that folding it relies on."""
    fight = state.fight
    match event:
        case v.Damaged() | v.Healed() | v.Rewritten() | v.Aged():
            who = state.characters[event.who]
            whole = isinstance(event, v.Rewritten | v.Aged)
            return who.hits, who.lethal, (who.sheet, who.age) if whole else who.sheet.hits
        case v.Spent():
            balance = state.holder(event.who).pools.get(event.pool, 0)
            return balance if event.expired else balance >= event.amount
        case v.Tallied():
            return state.tally(event.who, event.name, event.span)
        case v.EffectBegan(effect=effect):
            replaced = state.holder(event.who).effects.get(effect.key)
            return replaced, effect.ends and state.now, effect.page and fight and fight.page
        case v.EffectEnded():
            return state.holder(event.who).effects.get(event.key)
        case v.Injured() | v.Mended():
            return state.characters[event.who].injuries
        case v.Added():
            return state.copies.get(event.group), event.sheet.name in [who.name for who in state.characters.values()]
        case v.Joined() | v.Left() | v.PageBegan() | v.PanelBegan() | v.Held() | v.FightStarted() | v.FightEnded():
            return state.fights, fight
        case v.SessionStarted() | v.SessionEnded():
            return state.sessions, state.in_session
        case v.TimePassed():
            return state.now
        case v.RuleSwitched() | v.TableReplaced():
            return state.rules, state.tables
        case v.Placed():
            return state.characters[event.who].position, state.map
        case v.Gained() | v.Revealed() | v.Removed() | v.SpanEnded():
            return None
        case _:  # an event that is not listed yet may rest on anything
            return state if FOLDS[type(event)] else None


def _circumstances(state: GameState, recorded: Sequence[v.Event]) -> object:
    """What could bear on an action that today's rules cannot decide: the rules, the scene and everyone in it."""
    ids = {v.NARRATOR, *_named(recorded)}
    everyone = [who for who in (state.narrator, *state.characters.values()) if who.id in ids]
    characters = {who.id: (who.sheet, who.aged, who.hits, who.effects, who.injuries, who.position) for who in everyone}
    tallies = {(span, who): kept[who] for span, kept in state.tallies.items() for who in ids & kept.keys()}
    return state.rules, state.tables, characters, tallies


def _named(events: Sequence[v.Event]) -> set[str]:
    return {who for event in events for field in v.ID_FIELDS if (who := getattr(event, field, ""))}


def fold_all(state: GameState, events: Sequence[v.Event]) -> None:
    for event in events:
        if change := FOLDS[type(event)]:
            change(state, event)
