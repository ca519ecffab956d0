"""Merging the lines and names of numbered copies and gangs, as in "Thug 1-4 and 6"."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from longbox.engine.core.contract import Game
from longbox.engine.core.games import game
from longbox.engine.core.names import listing
from longbox.engine.narration.spans import Line
from longbox.engine.narration.templates import words
from longbox.events.vocabulary import NARRATOR, Added, AnyEvent, Attacked, Event, Rolled, Stood
from longbox.projections.cast import Cast
from longbox.projections.state import Character

FEWEST_IN_A_RANGE = 3


_NAMING = ("target", "who")
_FIELDS_NAMING = {kind: [name for name in _NAMING if name in kind.__struct_fields__] for kind in get_args(AnyEvent)}
_NOT_TOLD = ("id", "slot", "roll", "opposed")  # the fields that differ between copies and show in no line


class Told(Struct, frozen=True, gc=False):
    event: Event
    line: Line


class _Passage(Struct, frozen=True):
    """The lines in a row that are about one copy, with any about others that come between them."""

    copy: Character | None
    told: list[Told]

    def is_repeated_in(self, later: "_Passage") -> bool:
        if not self.copy or not later.copy or self.copy.group != later.copy.group:
            return False
        own = [_facts(each.event, self.copy) for each in self.told if _names(each.event, self.copy)]
        return own == [_facts(each.event, later.copy) for each in later.told]


def game_of_id(who: str, cast: Cast) -> Game:
    """The Narrator, and anyone unknown, plays the campaign's game."""
    if (played := cast.memos.get(who)) is None:
        character = cast.get(who) if who else None
        played = cast.memos[who] = game(character.sheet.system if character and who != NARRATOR else cast.system)
    return played


def roll_calls(names: Iterable[str]) -> list[str]:
    """One for each run of copies, and one for each other name."""
    return list(map(roll_call, _runs(names)))


def with_ranges(names: Iterable[str]) -> list[str]:
    """For a list that has its own "and": a pair of copies stays two items."""
    return [name for run in _runs(names) for name in (run if len(run) < FEWEST_IN_A_RANGE else [roll_call(run)])]


def _runs(names: Iterable[str]) -> Iterator[list[str]]:
    return (list(run) for _, run in groupby(names, lambda name: name.rstrip("0123456789")))


def roll_call(names: Sequence[str]) -> str:
    """Such as "Thug 1-4 and 6". Names that are not numbered alike are simply listed."""
    parts = [name.rpartition(" ") for name in names]
    groups = {group for group, _, _ in parts}
    if len(names) < FEWEST_IN_A_RANGE or len(groups) > 1 or not all(number.isdecimal() for _, _, number in parts):
        return listing(names)
    spans: list[str] = []
    for _, placed in groupby(enumerate(int(number) for _, _, number in parts), lambda each: each[1] - each[0]):
        run = [str(number) for _, number in placed]
        spans += [f"{run[0]}-{run[-1]}"] if len(run) >= FEWEST_IN_A_RANGE else run
    return f"{groups.pop()} {listing(spans)}"


def _is_by_gang(roll: Rolled | Stood, cast: Cast) -> bool:
    played = game_of_id(roll.who, cast)
    return any(played.rule_of(part) == played.terms.gang_part for part in roll.why)


def gang_names(events: Sequence[Event], cast: Cast) -> dict[int, str]:
    """The gang whose deed an event is, by the event's place. The log has a gang's rolls under its first member."""
    names: dict[int, str] = {}
    leader, dodge = "", None
    for place, event in enumerate(events):
        if type(event) is Rolled or type(event) is Stood:
            if event.label == "attack":
                leader = event.who if _is_copy(event.who, cast) and _is_by_gang(event, cast) else ""
            elif event.label == "defense":  # a gang's Burst has no attack roll, and shows in the dodge
                dodge = event
                continue
            elif event.label != "damage":
                continue
            elif dodge and _is_copy(event.who, cast) and _is_by_gang(dodge, cast):
                leader, dodge = event.who, None
        elif type(event) is not Attacked:
            continue
        if leader and event.who == leader:
            names[place] = words("events.gang", group=cast[leader].group)
    return names


def doer_name(who: str, events: Sequence[Event], cast: Cast) -> str:
    """Their gang's name, if they led one in these events."""
    led = (name for place, name in gang_names(events, cast).items() if getattr(events[place], "who", "") == who)
    return next(led, None) or cast.name(who)


def abridged(told: Sequence[Told], cast: Cast) -> Iterable[Told]:
    """The first copy's lines, and then one line for those who fare just the same."""
    if len(told) >= FEWEST_IN_A_RANGE and _names_two_copies(told, cast):
        return _without_repeats(told, cast)
    return told


def _names_two_copies(told: Sequence[Told], cast: Cast) -> bool:
    ids: set[str] = set()
    for each in told:
        for field in _FIELDS_NAMING[type(each.event)]:
            ids.add(getattr(each.event, field))
    ids.discard("")
    others = 0
    for who in ids:  # most actions name two, so the first who is no copy settles it
        others += not _is_copy(who, cast)
        if len(ids) - others < 2:
            return False
    return bool(ids)


def _without_repeats(told: Sequence[Told], cast: Cast) -> Iterator[Told]:
    runs: list[list[_Passage]] = []
    for passage in _passages(told, cast):
        if runs and runs[-1][0].is_repeated_in(passage):
            runs[-1].append(passage)
        else:
            runs.append([passage])
    for first, *alike in runs:
        yield from first.told
        repeats = [each for passage in alike for each in passage.told]
        if len(repeats) > 1:
            who = roll_call([each.copy.name for each in alike if each.copy])
            yield Told(repeats[0].event, "  " + words("events.the-same", who=who))
        else:
            yield from repeats


def _passages(told: Sequence[Told], cast: Cast) -> list[_Passage]:
    passages: list[_Passage] = []
    for copy, run in groupby(told, lambda each: _copy_in(each.event, cast)):
        lines = list(run)
        before, between = passages[-2:] if len(passages) > 1 else (None, None)
        if copy and before and between and before.copy is copy and not between.copy:
            before.told.extend([*passages.pop().told, *lines])
        else:
            passages.append(_Passage(copy, lines))
    return passages


def _copy_in(event: Event, cast: Cast) -> Character | None:
    """Whom it is done to comes before who does it."""
    for field in _NAMING:
        if _is_copy(who := getattr(event, field, ""), cast):
            return cast[who]
    return None


def _is_copy(who: str, cast: Cast) -> bool:
    character = cast.get(who) if who else None
    return bool(character and character.group)


def _names(event: Event, copy: Character) -> bool:
    return copy.id in (getattr(event, "target", ""), getattr(event, "who", ""))


def _facts(event: Event, copy: Character) -> list[object]:
    """What would be the same for another copy who fared alike."""
    if isinstance(event, Added):
        return [Added, replace(event.sheet, name="")]
    fields = (value for field, value in asdict(event).items() if field not in _NOT_TOLD)
    return [type(event), *(None if value == copy.id else value for value in fields)]
