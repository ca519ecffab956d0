"""What the players learn from each action, such as the powers and stats that they see used, and reveals."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from longbox.events import vocabulary as v
from longbox.events.message import Message
from longbox.events.sheet import Sheet
from longbox.events.store.log import Log
from longbox.projections.fold import DOES_NOT_FOLLOW, NOT_FOLDABLE
from longbox.projections.knowledge.concealment import Concealment
from longbox.projections.knowledge.known import BY_ID, Knowledge, Known, normalized, unseen_in

T = TypeVar("T")
Events = Sequence[v.Event]
# A reader who skips rows without these loses only what was seen of powers and stats, and when a page was first seen.
TEACHING = (v.Added, v.Rewritten, v.Revealed, v.Removed, v.TableReplaced)
TEACHING_OF_SECRETS = (v.EffectBegan, v.EffectEnded, v.PageBegan, v.Gained, v.Spent)  # only in a log that has some
_NOBODY: dict[str, frozenset[str]] = {}


class Learner:
    """Folds the actions of one log. Without `sheets` it skips what play shows of powers and stats."""

    def __init__(self, log: Log, *, sheets: bool = True) -> None:
        self._log, self._secret_rows, self._sheets = log, {seq for seq, _ in log.outline().secrets}, sheets
        self._watched_amid_secrets = _WATCHED_AMID_SECRETS if sheets else frozenset((*TEACHING, *TEACHING_OF_SECRETS))

    def after(self, known: Knowledge, seq: int, events: Sequence[Any], command: str = "") -> Knowledge:
        """The stored `command` is read from the log if it is needed and not given."""
        return self.after_each(known, seq, [events], command)

    def after_each(self, known: Knowledge, first: int, rows: Iterable[Sequence[Any]], command: str = "") -> Knowledge:
        """Most actions teach nothing, and a rebuild asks of every one, so this loop calls as little as it can."""
        secret_rows, seq = self._secret_rows, first
        try:
            for seq, events in enumerate(rows, first):
                secret = seq in secret_rows
                unseen = known.unseen if self._sheets and not secret else _NOBODY
                changes = secret or known.unseen_page
                watched = self._watched_amid_secrets if known.secret or known.veils else _WATCHED
                for event in events:
                    kind: type = event.__class__
                    if kind not in watched:
                        continue
                    if kind in _ROLLS:
                        if names := unseen.get(event.who):
                            for part in event.why:
                                if part.rule in names or part.source in names:
                                    known = _seen(known, event, _in_a_roll(event), events)
                                    unseen = known.unseen
                                    break
                    elif shown := _SHOWS.get(kind):
                        changes = changes or (kind is v.EffectBegan and _may_be_veiled(known, event))
                        if event.who in unseen and not unseen[event.who].isdisjoint(shown(event)):
                            known = _seen(known, event, shown(event), events)
                            unseen = known.unseen
                    elif kind is v.EffectEnded:
                        changes = changes or _was_veiled(known, event)
                    elif kind not in _POOL_CHANGES or event.pool not in known.pools:
                        changes = True
                if changes:
                    known = self._changed(known, seq, events, command)
        except NOT_FOLDABLE as error:
            raise self._log.damaged(DOES_NOT_FOLLOW, seq) from error
        return known

    def _changed(self, known: Knowledge, seq: int, events: Events, command: str) -> Knowledge:
        secret, effects, removed = seq in self._secret_rows, False, None
        for event in events:
            if change := _CHANGES.get(type(event)):
                known = change(known, event, secret, events)
            elif type(event) is v.EffectBegan:
                effects = effects or secret or _may_be_veiled(known, event)
            elif type(event) is v.EffectEnded:
                effects = effects or _was_veiled(known, event)
            elif type(event) is v.Removed:
                removed = {*(removed or ()), event.who}
        if effects:
            veils = Concealment(known, events, secret, lambda: command or self._log.row(seq).command).veils[1]
            known = known if veils == known.veils else replace(known, veils=veils)
        return _forgetting(known, removed) if removed else known


def _may_be_veiled(known: Knowledge, event: v.EffectBegan) -> bool:
    """By being secret, by another effect, or by naming something of a secret character's."""
    effect, veils = event.effect, known.veils
    if effect.secret or event.who in veils or v.NARRATOR in veils:
        return True
    return bool(known.secret and (effect.detail or effect.extra))


def _was_veiled(known: Knowledge, event: v.EffectEnded) -> bool:
    return event.key in known.veils.get(event.who, ())


def _with(known: Knowledge, who: str, character: Known, sheet: Sheet | None = None) -> Knowledge:
    sheets = known.sheets | {who: sheet} if sheet else known.sheets
    unseen = _without(known.unseen, {who})
    if names := unseen_in(sheets[who], character):
        unseen[who] = names
    return replace(known, characters=known.characters | {who: character}, sheets=sheets, unseen=unseen)


def _without(mapping: dict[str, T], keys: set[str]) -> dict[str, T]:
    kept = dict(mapping)
    for key in keys:
        kept.pop(key, None)
    return kept


def _added(known: Knowledge, event: v.Added, secret: bool, events: Events) -> Knowledge:
    known = _with(known, event.who, Known(event.by), event.sheet)
    return replace(known, secret=known.secret | {event.who: None}) if event.secret else known


def _rewritten(known: Knowledge, event: v.Rewritten, secret: bool, events: Events) -> Knowledge:
    return _with(known, event.who, known.characters[event.who], event.sheet)


def _revealed(known: Knowledge, event: v.Revealed, secret: bool, events: Events) -> Knowledge:
    who, character = event.who, known.characters[event.who]
    if event.power:
        return _with(known, who, replace(character, powers=(*character.powers, event.power)))
    if event.part == "weakness":
        return _with(known, who, replace(character, weaknesses=known.sheets[who].weaknesses))
    if event.part:
        return _with(known, who, replace(character, parts=(*character.parts, event.part)))
    return replace(known, secret=_without(known.secret, {who}))


def _table_replaced(known: Knowledge, event: v.TableReplaced, secret: bool, events: Events) -> Knowledge:
    if secret:  # the table that they knew is no longer the one in use, so they must not be shown it as such
        return replace(known, tables=_without(known.tables, {event.name}))
    tables = _without(known.tables, {event.name}) if event.values is None else known.tables | {event.name: event.values}
    return replace(known, tables=tables)


def _pool_changed(known: Knowledge, event: v.Gained | v.Spent, secret: bool, events: Events) -> Knowledge:
    if secret or event.pool in known.pools or event.who in known.secret:
        return known
    return replace(known, pools=(*known.pools, event.pool))


def _page_began(known: Knowledge, event: v.PageBegan, secret: bool, events: Events) -> Knowledge:
    """The first panel that is seen, if one follows, makes it known."""
    unseen = event.page if known.secret and v.PanelBegan in map(type, events) else 0
    return replace(known, unseen_page=unseen) if unseen != known.unseen_page else known


def _panel_began(known: Knowledge, event: v.PanelBegan, secret: bool, events: Events) -> Knowledge:
    if known.unseen_page and not known.secret.keys() >= {event.who, *event.copies}:
        return replace(known, unseen_page=0)
    return known


def _forgetting(known: Knowledge, gone: set[str]) -> Knowledge:
    return replace(known, **{name: _without(getattr(known, name), gone) for name in BY_ID})


def _seen(known: Knowledge, event: Any, names: Iterable[str], events: Events) -> Knowledge:
    """Nothing counts that a secret character does, that comes of a hidden effect, or that is part of preparing them."""
    who: str = event.who
    if who in known.secret or any(isinstance(each, v.Added | v.Rewritten) and each.who == who for each in events):
        return known
    veils, character, sheet = known.veils.get(who, {}).values(), known.characters[who], known.sheets[who]
    shown = {
        name
        for name in known.unseen[who].intersection(names)
        if all(normalized(name) not in each.names for each in veils)
    }
    stats = {
        part.rule: part.multiplier or part.result
        for part in (event.why if isinstance(event, v.Rolled | v.Stood) else ())
        if part.rule in shown and part.rule in sheet.stats and (part.multiplier or part.result)
    }
    powers = [power.name for power in sheet.powers if power.name in shown]
    if not (stats or powers):
        return known
    return _with(known, who, replace(character, seen=(*character.seen, *powers), stats=character.stats | stats))


def _in_a_roll(roll: v.Rolled | v.Stood) -> Iterable[str]:
    return [name for part in roll.why for name in (part.rule, part.source) if type(name) is str]


def _in_an_outcome(event: v.Happened) -> Iterable[str]:
    values = event.text.values.values() if isinstance(event.text, Message) else ()
    return [value for value in values if isinstance(value, str)]


# The names in an event, other than a roll, that could be those of its subject's powers or stats.
_SHOWS: dict[type, Callable[[Any], Iterable[str]]] = {
    v.Attacked: lambda event: (event.what,),
    v.Happened: _in_an_outcome,
    v.EffectBegan: lambda event: () if event.effect.quiet else (event.effect.detail,),
}
_CHANGES: dict[type, Callable[[Knowledge, Any, bool, Events], Knowledge]] = {
    v.PageBegan: _page_began,
    v.PanelBegan: _panel_began,
    v.Gained: _pool_changed,
    v.Spent: _pool_changed,
    v.Added: _added,
    v.Rewritten: _rewritten,
    v.Revealed: _revealed,
    v.TableReplaced: _table_replaced,
}
_ROLLS = frozenset((v.Rolled, v.Stood))
_POOL_CHANGES = frozenset((v.Gained, v.Spent))
# All that can teach anything while nothing is concealed.
_WATCHED = frozenset((*_ROLLS, *_SHOWS, *_POOL_CHANGES, *TEACHING))
_WATCHED_AMID_SECRETS = _WATCHED.union(TEACHING_OF_SECRETS)
