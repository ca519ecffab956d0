"""The data for `about` and `previously`: last meetings, fates, notes, open clues and who is still hurt."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from longbox.engine.core.games import game_of
from longbox.engine.mechanics.effects import DEAD, standing
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.reports.fight_result import is_subdued
from longbox.engine.reports.status import glance_at
from longbox.engine.reports.subjects import Namesake, earlier_lore, meant_now
from longbox.events.store.text_index import IndexEntry
from longbox.projections.memory.lore import Lore, lore_in
from longbox.projections.memory.recall import Memory, Person
from longbox.projections.state import Character, GameState

Data = dict[str, Any]
LOOSE = ("escaped", "at-large")


def about_data(memory: Memory, subject: Namesake) -> Data:
    lore, ids = subject.lore, subject.ids
    carrier = memory.person(lore.carrier) if lore else None
    return {
        "name": subject.name,
        "kind": (lore and lore.kind) or ("character" if ids else "lore"),
        "secret": all(each.secret for each in (*subject.people, *([lore] if lore else []))),
        "closed": bool(lore and lore.closed),
        "last_meeting": _last_meeting(memory, ids) if ids else None,
        "standing": [_standing(memory, each) for each in meant_now(memory, subject.people)],
        "carries": [each.name for each in lore_in(memory).values() if each.carrier in ids],
        "carried_by": carrier.name if carrier else None,
        "notes": _notes(memory, subject),
    }


def lore_data(memory: Memory, lore: Lore) -> Data:
    carrier = memory.person(lore.carrier) if lore.carrier else None
    return {
        "name": lore.name,
        "kind": lore.kind or "lore",
        "secret": lore.secret,
        "closed": lore.closed,
        "carried_by": carrier.name if carrier else None,
        "text": lore.passages[-1].text if lore.passages else "",
    }


def previously_data(memory: Memory) -> Data:
    state = memory.view.state
    cast = [who for who in state.characters.values() if DEAD not in who.effects]
    fight, note = memory.newest("fight"), memory.newest("note")
    loose = [person for person, fate in fates_in(memory).items() if fate in LOOSE]
    starts = (each.seq for each in memory.back_from(memory.view.head, "session") if each.label)
    since = next(islice(starts, state.in_session, None), 0)  # the last one that has ended
    return {
        "fight": _fight(memory, fight.seq) if fight and (fight.seq >= since or fight.label) else None,
        "note": memory.dated(note.seq) | {"text": note.text} if note and note.seq >= since else None,
        "clues": [lore_data(memory, each) for each in lore_in(memory).values() if _is_open_clue(each)],
        "subplots": [{"name": who.name, "title": title} for who in cast for title in _subplots(who)],
        "at_large": [each.name for each in loose],
        "hurt": [_condition(state, who) for who in cast if _is_hurt(who) and _matters(who, loose)],
    }


def _is_open_clue(lore: Lore) -> bool:
    return lore.kind == "clue" and not lore.closed


def _is_hurt(who: Character) -> bool:
    return who.hits < who.sheet.hits or not standing(who)


def _matters(who: Character, loose: Sequence[Person]) -> bool:
    """Whether their wounds could bear on the coming game session."""
    is_about = who.on_stage or any(each.id == who.id for each in loose)
    return with_the_heroes(who) or (is_about and who.sheet.role != "minion")


def _subplots(who: Character) -> list[str]:
    return [each.detail for each in who.effects.values() if each.name == game_of(who).terms.subplot_effect]


def fates_in(memory: Memory) -> dict[Person, str]:
    """Those that still hold."""
    last = {entry.subject: entry for entry in memory.entries("fate")}
    people = memory.people_among(list(last))
    holding = (entry for who, entry in last.items() if who in people and not _is_outdated(memory, entry))
    return {people[entry.subject]: entry.label for entry in holding}


def _is_outdated(memory: Memory, fate: IndexEntry) -> bool:
    """They have been in a fight since. Someone who was locked up is also out once they are back on stage."""
    topics = ("joined",) if fate.label in LOOSE else ("joined", "met")
    return any(map(memory.is_known, memory.unconfirmed(*topics, subjects=[fate.subject], since=fate.seq + 1)))


def _standing(memory: Memory, person: Person) -> Data:
    state, fate = memory.view.state, memory.newest("fate", subjects=[person.id])
    who = state.characters.get(person.id)
    found: Data = {"name": person.name, "left": memory.dated(person.left) if person.left else None, "fate": None}
    if fate and not _is_outdated(memory, fate):
        found["fate"] = memory.dated(fate.seq) | {"fate": fate.label, "text": fate.text}
    return found | ({"on_stage": who.on_stage} | _condition(state, who) if who else {})


def _condition(state: GameState, who: Character) -> Data:
    glance = glance_at(state, who)
    shown = {key: glance.get(key) for key in ("name", "role", "system", "hits", "max_hits", "health", "effects")}
    shown["subdued"] = is_subdued(who, who.effects.values())
    return shown | {"hits_name": game_of(who).terms.hits, "down": not standing(who), "hero": with_the_heroes(who)}


def _last_meeting(memory: Memory, ids: Sequence[str]) -> Data | None:
    """Their last fight, or else the last time that they came on stage or traded blows outside one."""
    meeting = memory.newest("joined", "met", "clashed", subjects=ids)
    if meeting is None:
        return None
    start, end = memory.fight_around(meeting.seq)
    if start:
        joined = [each.subject for each in memory.unconfirmed("joined", subjects=ids, since=start.seq)]
        if fought := list(memory.people_among(joined)):
            fight = _fight(memory, start.seq, fought)
            # Players know of a secret character's part only if they were revealed in time.
            if fight["theirs"] or meeting.topic == "joined":
                return memory.dated(end.seq if end else meeting.seq) | {"fight": fight}
    return memory.dated(meeting.seq) | {"fight": None}


def _fight(memory: Memory, seq: int, ids: Sequence[str] = ()) -> Data:
    """The fight that an action was played in, as it stood just before it ended. `theirs` has those of `ids` in it."""
    start, end = memory.fight_around(seq)
    assert start
    view = memory.view
    state = view.after(view.log.row(end.seq).parent or 1).state if end else view.state
    assert state.fight
    fighters = {who: _condition(state, state.characters[who]) for who in state.fight.priority}
    joined = (each for each in memory.unconfirmed("joined", since=start.seq) if not end or each.seq < end.seq)
    gone = (each for each in joined if each.subject not in fighters and each.subject in state.characters)
    left = {each.subject: state.characters[each.subject] for each in gone if memory.is_known(each)}
    sides = {each["hero"] for each in fighters.values()}
    unbeaten = {each["hero"] for each in fighters.values() if not (each["down"] or each["subdued"])}
    return memory.dated(start.seq) | {
        "number": state.fight.number,
        "pages": state.fight.page,
        "ended": bool(end),
        "winners": ("heroes" if True in unbeaten else "foes") if len(sides) == 2 and len(unbeaten) == 1 else None,
        "fighters": list(fighters.values()),
        "left_early": [{"name": who.name, "hero": with_the_heroes(who)} for who in left.values()],
        "theirs": [each for who, each in fighters.items() if who in ids],
    }


def _notes(memory: Memory, subject: Namesake) -> list[Data]:
    lore = [*filter(None, [subject.lore]), *earlier_lore(memory, subject)]
    entries = memory.entries("note on", subjects=subject.ids)
    entries += memory.entries("note on lore", subjects=[each.name for each in lore]) if lore else []
    notes = [(entry.seq, entry.text, not entry.is_public) for entry in entries]
    notes += [(passage.action, passage.text, passage.secret) for each in lore for passage in each.passages]
    in_order = sorted(dict.fromkeys(notes), key=lambda note: note[0])
    return [memory.dated(seq) | {"text": text, "secret": secret} for seq, text, secret in in_order]
