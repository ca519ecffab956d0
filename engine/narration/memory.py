"""The lines that `about`, `previously` and `search` print, and the list of lore."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from longbox.engine.narration.grouping import roll_call, with_ranges
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.templates import words
from longbox.engine.narration.titles import effect_title, when
from longbox.events.message import Message, say
from longbox.events.sheet import AWAY

Data = dict[str, Any]


def about_lines(about: Data) -> Iterator[Line]:
    yield _heading(about)
    if meeting := about["last_meeting"]:
        fight = meeting["fight"]
        yield words("memory.last-met", when=when(meeting), fight=fight and _fight(fight))
        if fight and fight["ended"]:
            theirs = _alike((each["name"], _after_a_fight(each)) for each in fight["theirs"])
            parts = [_result(fight), *(theirs or [say("memory.left-early", who=about["name"])])]
            yield words("memory.how-it-ended", parts=tuple(parts))
    if about["standing"]:
        yield words("memory.now", parts=tuple(_alike((each["name"], _standing(each)) for each in about["standing"])))
    if about["carries"]:
        yield words("memory.carries", items=tuple(about["carries"]))
    for note in about["notes"]:
        yield from _dated(note, note["text"], secret=note["secret"])


def lore_list_lines(entries: Sequence[Data]) -> Iterator[Line]:
    yield from map(_heading, entries) if entries else [words("memory.no-lore")]


def search_lines(hits: Sequence[Data], *, more: bool) -> Iterator[Line]:
    for hit in hits:
        yield from _dated(hit, hit["text"], secret=hit["secret"])
    if more or not hits:
        yield Styled(words("memory.more-found"), "hint") if more else words("memory.nothing-found")


def previously_lines(past: Data, *, unasked: bool = False) -> Iterator[Line]:
    """Given `unasked`, there are none if there is nothing to tell."""
    lines: list[str] = []
    if fight := past["fight"]:
        lines.append(words("memory.last-fight", fight=_fight(fight), result=fight["ended"] and _result(fight)))
    if note := past["note"]:
        lines.append(words("memory.last-note", note=" ".join(note["text"].split())))
    if past["clues"]:
        clues = (say("memory.clue", name=each["name"], secret=each["secret"]) for each in past["clues"])
        lines.append(words("memory.open-clues", clues=tuple(clues)))
    if past["subplots"]:
        subplots = (say("memory.subplot", who=each["name"], title=each["title"]) for each in past["subplots"])
        lines.append(words("memory.subplots", subplots=tuple(subplots)))
    if past["at_large"]:
        lines.append(words("memory.at-large", who=tuple(with_ranges(past["at_large"]))))
    if past["hurt"]:
        hurt = _alike((each["name"], _health(each)) for each in past["hurt"])
        lines.append(words("memory.still-hurt", parts=tuple(hurt)))
    if lines:
        yield Styled(words("memory.previously"), "strong")
        yield from (f"  {line}" for line in lines)
    elif not unasked:
        yield words("memory.no-past")


def _heading(lore: Data) -> Line:
    remarks = words(
        "memory.remarks", kind=lore["kind"], secret=lore["secret"], closed=lore["closed"], carrier=lore["carried_by"]
    )
    return [Styled(lore["name"], "strong"), f" {remarks}"]


def _dated(dated: Data, text: str, *, secret: bool) -> Iterator[Line]:
    yield Styled(words("memory.dateline", when=when(dated), secret=secret), "aside")
    yield from (f"  {line}" for line in text.splitlines())


def _fight(fight: Data) -> Message:
    took_part = (*fight["fighters"], *fight["left_early"])
    heroes, foes = (
        tuple(with_ranges(sorted((each["name"] for each in took_part if each["hero"] is side), key=_in_order)))
        for side in (True, False)
    )
    sides = say("memory.sides", heroes=heroes, foes=foes, both=bool(heroes and foes))
    return say("memory.fight", number=fight["number"], sides=heroes + foes and sides, ended=fight["ended"])


def _in_order(name: str) -> tuple[str, int, str]:
    return name.rstrip("0123456789"), len(name), name


def _result(fight: Data) -> Message:
    return say(f"memory.result/{fight['winners'] or 'open'}", pages=fight["pages"])


def _after_a_fight(who: Data) -> Message:
    return say("memory.down") if who["down"] else say("memory.standing", subdued=who["subdued"], health=_health(who))


def _health(who: Data) -> Message:
    return say("memory.health", told=who["health"], hits=who["hits"], most=who["max_hits"], unit=who["hits_name"])


def _standing(who: Data) -> Message:
    parts: list[Message | str] = []
    if fate := who["fate"]:
        parts.append(say("memory.since", fate=say(f"memory.fate/{fate['fate']}"), when=when(fate), remark=fate["text"]))
    if who["left"]:
        parts.append(say("memory.removed", when=when(who["left"])))
    else:
        parts += [say("memory.where", on_stage=who["on_stage"]), _health(who)]
        told = (AWAY, fate and fate["fate"])
        effects = (each for each in who["effects"] if each["detail"] or each["name"] not in told)
        parts += (effect_title(who["system"], each["name"], each["detail"], each["level"]) for each in effects)
    return say("memory.parts", parts=tuple(parts))


def _alike(told: Iterable[tuple[str, Message]]) -> list[Message]:
    """Copies of whom the same is true are named together."""
    runs = groupby(told, lambda each: (each[0].rstrip("0123456789"), each[1]))
    return [say("memory.each", who=roll_call([name for name, _ in run]), what=what) for (_, what), run in runs]
