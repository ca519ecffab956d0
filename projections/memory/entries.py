"""What each row of the log adds to the full-text index, and keeping the index up to date."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Literal

from longbox.events import vocabulary as v
from longbox.events.sheet import AWAY
from longbox.events.store.log import Log
from longbox.events.store.text_index import IndexEntry, TextIndex
from longbox.projections.timeline.actions import Action, action_of

Topic = Literal[
    "clock", "session", "fight",
    "named", "hidden", "shown", "removed", "joined", "met", "clashed", "fate",
    "note", "note on", "note on lore", "lore", "revealed", "carried", "closed",
    "encounter", "started", "arrival", "background", "reason", "mark",
]  # fmt: skip
_VERSION = sha256(Path(__file__).read_bytes()).hexdigest()  # an index serves only the code that made it
_QUOTING = str.maketrans("", "", "'\"\\")


def current_index(log: Log) -> TextIndex:
    """It is made only from rows that match their hashes."""
    index, last = TextIndex(log, _VERSION), log.last_seq()
    if index.last < last:
        index.add(list(_new_entries(log, index, last)), last)
    return index


def _new_entries(log: Log, index: TextIndex, last: int) -> Iterator[IndexEntry]:
    """Blows in a fight are most of a log, and the fight already says who met."""
    bounds: dict[int, bool] = {}  # the new rows that start or end a fight, and whether one is on after each
    fighting: dict[int, bool] = {}

    def is_fighting(seq: int) -> bool:
        timeline, stored = log.timeline(seq), index.entries(["fight"], [""], rows=(1, seq), newest_first=True)
        newest_first = chain(reversed(bounds.items()), ((entry.seq, bool(entry.label)) for entry in stored))
        return next((is_on for bound, is_on in newest_first if bound in timeline), False)

    for row in log.rows(index.last + 1, last):
        if row.parent and row.parent not in fighting:
            fighting[row.parent] = is_fighting(row.parent)
        in_fight = fighting.get(row.parent or 0, False)
        for entry in dict.fromkeys(entries_of(action_of(row))):
            if entry.topic == "fight":
                in_fight = bounds[row.seq] = bool(entry.label)
            if not (in_fight and entry.topic == "clashed"):
                yield entry
        fighting[row.seq] = in_fight


def _was_typed(reason: str, words: str) -> bool:
    """Format 1 stored the rules' own reasons as text too. The words may have quotes that the reason lacks."""
    return bool(reason) and reason.translate(_QUOTING) in words.translate(_QUOTING)


def entries_of(action: Action) -> Iterator[IndexEntry]:
    """An entry is marked public only where that follows from its row alone. A view has to judge the others."""
    seq, is_open = action.number, not action.secret

    def fact(topic: Topic, subject: str = "", label: str = "", *, public: bool = False) -> IndexEntry:
        return IndexEntry(seq, topic, subject, label, "", "", False, public)

    def searched(
        topic: Topic, title: str, text: str, subject: str = "", label: str = "", public: bool = False
    ) -> IndexEntry:
        return IndexEntry(seq, topic, subject, label, title, text, bool(title or text), public)

    for event in action.events:
        if type(event) not in _INDEXED:
            continue
        match event:
            case v.CampaignBegan() | v.TimePassed():
                yield fact("clock", label=event.now.date().isoformat(), public=True)
            case v.SessionStarted():
                yield searched("session", event.title, "", label=str(event.number), public=True)
            case v.SessionEnded():
                yield fact("session", public=True)
            case v.FightStarted():
                yield fact("fight", label=str(event.number), public=True)
            case v.FightEnded():
                yield fact("fight", public=True)
            case v.Added():
                yield IndexEntry(seq, "named", event.who, event.group, event.sheet.name, event.sheet.role)
                yield fact("hidden" if event.secret else "met", event.who)
                if not event.by:
                    yield searched("arrival", event.group or event.sheet.name, "")
                if event.sheet.notes and not event.by:
                    yield searched("background", event.group or event.sheet.name, event.sheet.notes)
            case v.Rewritten():
                yield IndexEntry(seq, "named", event.who, "", event.sheet.name, event.sheet.role)
            case v.Revealed(part="", power=""):
                yield from (fact("shown", event.who), fact("met", event.who))
            case v.Removed():
                yield fact("removed", event.who)
            case v.Joined():
                yield fact("joined", event.who)
            case v.EffectEnded(reason="") if event.key.partition(":")[0] == AWAY:
                yield fact("met", event.who)
            case v.Judged() if event.target:
                yield from (fact("clashed", event.who), fact("clashed", event.target))
            case v.Fated():
                yield searched("fate", "", event.text, event.who, event.fate)
            case v.Noted():
                yield searched("note", "", event.text, public=is_open)
                yield from (IndexEntry(seq, "note on", who, "", "", event.text, False, is_open) for who in event.about)
                yield from (
                    IndexEntry(seq, "note on lore", name, "", "", event.text, False, is_open) for name in event.lore
                )
            case v.LoreWritten():
                yield searched("lore", event.name, event.text, event.name, event.kind, is_open)
            case v.LoreRevealed():
                for text in event.texts or ("",):
                    yield searched("revealed", event.name, text, event.name, event.kind, is_open)
            case v.LoreClosed():
                yield fact("closed", event.name, "closed" * event.closed, public=is_open)
            case v.Carried():
                yield fact("carried", event.item, event.who, public=is_open)
            case v.EncounterPrepared(encounter=None):
                yield fact("encounter", event.name)
            case v.EncounterPrepared() if event.encounter:
                yield searched("encounter", event.name, event.encounter.notes, event.name, "prepared")
            case v.EncounterStarted():
                yield fact("started", event.name)
            case v.Gained(reason=str(reason)) | v.Spent(reason=str(reason)) if _was_typed(reason, action.words):
                yield searched("reason", "", reason)
            case v.Marked():
                yield searched("mark", event.name, "")
            case _:
                pass


# A quick test before the slower `match`.
_INDEXED = {
    v.CampaignBegan, v.TimePassed, v.SessionStarted, v.SessionEnded, v.FightStarted, v.FightEnded, v.Added, v.Rewritten,
    v.Revealed, v.Removed, v.Joined, v.EffectEnded, v.Judged, v.Attacked, v.Fated, v.Noted, v.LoreWritten,
    v.LoreRevealed, v.LoreClosed, v.Carried, v.EncounterPrepared, v.EncounterStarted, v.Gained, v.Spent, v.Marked,
}  # fmt: skip
