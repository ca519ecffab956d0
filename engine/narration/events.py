"""Assembling an action's printed lines from its events: which are told or left out, and how each is styled."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import dropwhile, zip_longest
from operator import attrgetter

from msgspec.structs import replace

from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.narration.grouping import Told, abridged, game_of_id, gang_names
from longbox.engine.narration.rolls import roll_line
from longbox.engine.narration.sentences import attack_sentence, sentence
from longbox.engine.narration.spans import Line, Meaning, Styled
from longbox.engine.narration.templates import words
from longbox.events import vocabulary as v
from longbox.events.codec import encode
from longbox.events.sheet import Effect
from longbox.projections.cast import Cast
from longbox.projections.timeline.actions import Action

LAST = -1  # the priority of someone who always acts last
_OPENINGS = frozenset((v.PanelBegan, v.PageBegan, v.SessionStarted, v.FightStarted))
_SUPERSEDING = frozenset((v.Joined, v.Aged, v.Removed, v.FightEnded, v.Fated, v.TimePassed))
# These recur all through a campaign, and are worded alike whatever comes before or after them.
_RECURRING = frozenset((
    v.Rolled, v.Stood, v.PanelBegan, v.PageBegan, v.KnockedBack, v.EffectBegan, v.EffectEnded, v.Damaged, v.Healed,
    v.Injured, v.Mended, v.Happened, v.Gained, v.Spent, v.SpanEnded,
))  # fmt: skip
_TURNS = frozenset((v.PanelBegan, v.PageBegan, v.Tallied))
_MOST_MEMOS = 20_000
_KNOCKED_OUT = Effect(UNCONSCIOUS)
_line_told: Callable[[Told], Line] = attrgetter("line")


def action_lines(action: Action, cast: Cast, remark: str = "", *, in_full: int = 0) -> list[Line]:
    """After the first `in_full` lines, what is the same for several copies is told once."""
    heading = f"#{action.number} {action.words}"
    if remark or action.standing or action.secret or action.askers:
        heading += f"  ({_remarks(action, cast, remark)})"
    told = told_events(action.events, cast)
    lines: list[Line] = [Styled(heading, "aside")]
    if len(told) > 1 and v.Judged in map(type, action.events):
        told = list(with_bursts_named(told, action.events, cast))
    if in_full > 1:  # the heading is one of them
        lines += map(_line_told, told[: in_full - 1])
        told = told[in_full - 1 :]
    lines += map(_line_told, told if len(told) < 2 else abridged(told, cast))
    return lines


def _remarks(action: Action, cast: Cast, remark: str) -> str:
    asked = words("seats.asked-by", who=tuple(map(cast.name, dict.fromkeys(action.askers)))) if action.askers else ""
    return ", ".join(filter(None, (remark, action.standing, words("events.secret") if action.secret else "", asked)))


def event_lines(events: Sequence[v.Event], cast: Cast) -> Iterator[Line]:
    return (each.line for each in told_events(events, cast))


def told_events(events: Sequence[v.Event], cast: Cast) -> list[Told]:
    """Each line with the event that it tells. The list is to read only."""
    kinds = set(map(type, events))
    if kinds <= _TURNS:  # as half of all actions are, and a fight has only a few that differ
        if (told := cast.memos.get(stored := encode(events))) is None:
            told = cast.memos[stored] = _told(events, cast, (), {})
        return told
    superseded = () if kinds.isdisjoint(_SUPERSEDING) else _superseded(events, cast)
    told = _told(events, cast, superseded, gang_names(events, cast) if v.Rolled in kinds or v.Stood in kinds else {})
    return list(_dated(told)) if v.TimePassed in kinds else told


def is_next_tier(before: v.Event | None, event: v.Event) -> bool:
    """Whether `event` is a higher difficulty that the result in `before` fell short of, and so no check of its own."""
    if type(event) is not v.Judged or type(before) is not v.Judged or event.target or event.won:
        return False
    return before.won and (before.who, before.result, before.what) == (event.who, event.result, event.what)


def _dated(told: Sequence[Told]) -> Iterator[Told]:
    """The clock's last stop is now. An earlier one is told only to date what happened there."""
    now = next((each.event for each in reversed(told) if type(each.event) is v.TimePassed), None)
    for place, each in enumerate(told):
        if type(each.event) is not v.TimePassed or each.event is now:
            yield each
        elif type(told[place + 1].event) is not v.TimePassed:
            yield Told(each.event, "  " + words("events.by-then", time=each.event.now.isoformat(" ", "minutes")))


def _told(events: Sequence[v.Event], cast: Cast, superseded: Container[int], gangs: Mapping[int, str]) -> list[Told]:
    told: list[Told] = []
    memos = cast.memos
    if len(memos) > _MOST_MEMOS:
        memos.clear()
    for place, event in enumerate(events):
        if (kind := type(event)) is v.Tallied or place in superseded:
            continue
        # An attack's line depends on an outcome just before it. The stored form is quicker to hash than the event.
        recurs = kind in _RECURRING or (kind is v.Attacked and type(events[place - 1]) is not v.Happened)
        stored = recurs and place not in gangs and encode(event)
        line = memos.get(stored) if stored else None
        if line is None:
            line = _line(event, events[place - 1] if place else None, gangs.get(place, ""), events, cast)
            if stored:
                memos[stored] = line
        if line:
            told.append(Told(event, line))
    return told


def _line(event: v.Event, before: v.Event | None, gang: str, events: Sequence[v.Event], cast: Cast) -> Line:
    """Empty for an event that is not told."""
    if type(event) is v.Rolled or type(event) is v.Stood:
        if type(event) is v.Rolled and event.quiet:
            return ""
        if event.label == "priority" and not event.why:  # a tie-break shows in the order of play
            return ""
        return roll_line(event, gang or cast.name(event.who), game_of_id(event.who, cast))
    if type(event) is v.Attacked:
        outcome = before.what if type(before) is v.Happened and before.who == event.target else ""
        helpless = bool(outcome) and outcome == game_of_id(event.who, cast).terms.unopposed_outcome
        return Styled(f"  {attack_sentence(event, cast, gang, helpless=helpless)}", "")
    if type(event) is v.Judged and is_next_tier(before, event):
        return "  " + words("events.next-tier", against=event.against, short=event.short)
    if type(event) is v.Joined:
        return "  " + _order_of_play(list({each.who: each for each in events if type(each) is v.Joined}.values()), cast)
    if type(event) is v.WallDamaged:  # the blow may not be known, and several sections are told as one
        is_told = type(before) is v.WallDamaged or (type(before) is v.Happened and before.what == "collateral")
        return "" if event.hits or is_told else "  " + words("map.hole")
    said = sentence(event, cast)
    return said and Styled(f"  {said}", _meaning(event))


def _superseded(events: Sequence[v.Event], cast: Cast) -> set[int]:
    """The places of the events that need no line, because of one of `_SUPERSEDING` in the same action."""
    last_joined = next((event for event in reversed(events) if type(event) is v.Joined), None)
    last_aged = {event.who: event for event in events if type(event) is v.Aged}
    removed = {event.who for event in events if type(event) is v.Removed}
    dead = {event.who for event in events if type(event) is v.Fated and event.fate == DEAD}
    fight_ends, time_passes = (kind in map(type, events) for kind in (v.FightEnded, v.TimePassed))
    return {
        place
        for place, event in enumerate(events)
        if (type(event) is v.Joined and event is not last_joined)
        or (type(event) is v.Aged and not (event.birthday and event.stats) and event is not last_aged[event.who])
        or (type(event) is v.Left and event.who in removed)
        or (fight_ends and type(event) is v.EffectEnded and _is_beaten_minion(event, cast))
        or (type(event) is v.EffectBegan and event.who in dead and event.effect.name == DEAD)
        or (type(event) is v.Happened and event.who in dead and event.what == "died")
        or (time_passes and isinstance(event, (v.Healed, v.EffectEnded)) and _is_left_behind(event.who, cast))
    }


def _is_left_behind(who: str, cast: Cast) -> bool:
    """An adventure leaves dozens of beaten minions off stage, and each mends a little every day."""
    found = cast.get(who)
    return found is not None and found.sheet.role == "minion" and not found.on_stage


def _is_beaten_minion(ended: v.EffectEnded, cast: Cast) -> bool:
    """Nobody cares that one who lies unconscious, or has since left the campaign, is no longer prone."""
    who = cast.get(ended.who)
    if who is None or who.sheet.role != "minion" or ended.key == UNCONSCIOUS:
        return False
    return UNCONSCIOUS in who.effects or cast.has_left(who.id)


def with_bursts_named(told: Sequence[Told], events: Sequence[v.Event], cast: Cast) -> Iterator[Told]:
    """A Burst has no attack roll to carry its name and its maker's, so a line before the first dodge does."""
    named = ""
    for each, following in zip_longest(told, told[1:]):
        is_defense = isinstance(each.event, v.Rolled | v.Stood) and each.event.label == "defense"
        verdict = following.event if following else None
        if is_defense and type(verdict) is v.Judged and not verdict.target and verdict.what not in ("", named):
            named = verdict.what
            line = words("events.burst", means=named, who=_burst_maker(verdict, events, cast))
            yield Told(replace(verdict, who=""), f"  {line}")
        yield each


def _burst_maker(dodge: v.Judged, events: Sequence[v.Event], cast: Cast) -> str:
    """Whoever rolls its damage, if anyone is seen to."""
    for place, event in dropwhile(lambda pair: pair[1] is not dodge, enumerate(events)):
        if isinstance(event, v.Rolled | v.Stood) and event.label in ("attack", "damage"):
            is_theirs = event.label == "damage" and event.who != v.NARRATOR
            return (gang_names(events, cast).get(place) or cast.name(event.who)) if is_theirs else ""
    return ""


def _order_of_play(joined: Sequence[v.Joined], cast: Cast) -> str:
    in_order = sorted(joined, key=lambda event: event.priority, reverse=True)
    by_name = {cast[each.who].group or cast.name(each.who): each for each in in_order}
    places = (
        words("events.place", who=name, priority=each.priority[0], last=each.priority[0] == LAST, waits=each.waits)
        for name, each in by_name.items()
    )
    return words("events.order", places=tuple(places))


def _meaning(event: v.Event) -> Meaning:
    if type(event) in _OPENINGS:
        return "strong"
    knocked_out = type(event) is v.EffectBegan and event.effect == _KNOCKED_OUT
    return "danger" if knocked_out or type(event) is v.Injured else ""
