"""Parsing and printing squares (3,4 or 3,4,2, C7, a spot's name or a character's), and ordering targets by range."""

import re
from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase

from longbox.engine.core import limits
from longbox.engine.core.games import game_of
from longbox.engine.core.names import candidates, did_you_mean, everyone, goes_by, matching, squash
from longbox.engine.maps.distance import gaps
from longbox.engine.maps.sight import view
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics.effects import standing
from longbox.events.message import say
from longbox.events.places import Position
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState

Where = tuple[int, ...]  # X and Y, and Z if one was given
Aim = Where | str  # or a character's id
_NUMBERS = re.compile(r"(-?[0-9]{1,9}) ?, ?(-?[0-9]{1,9})(?: ?, ?(-?[0-9]{1,9}))?")
_MAT = re.compile(r"([A-Z]{1,2})([0-9]{1,9})(?:,(-?[0-9]{1,9}))?")


def written_square(text: str) -> Where | None:
    """None unless it is in numbers or as on a mat, where A1 is 0,0."""
    if found := _NUMBERS.fullmatch(text.strip()):
        x, y = int(found[1]), int(found[2])
    elif found := _MAT.fullmatch(text.strip().upper()):
        *tens, ones = map(ascii_uppercase.index, found[1])
        x, y = ones + sum(26 * (ten + 1) for ten in tens), int(found[2]) - 1
    else:
        return None
    for each in (x, y):
        limits.number(each, say("map.a-coordinate"), -limits.COORDINATE, limits.COORDINATE)
    return (x, y, limits.number(int(found[3]), say("map.the-height"), 0, limits.COORDINATE)) if found[3] else (x, y)


def square_named(state: GameState, text: str) -> Where:
    if written := written_square(text):
        return written
    spots = state.map.spots if state.map else {}
    found = matching(text, {name: name for name in spots})
    if len(found) > 1:
        raise Refusal("names.ambiguous", text=text, names=tuple(found))
    if not found:
        raise Refusal("map.not-a-square", did_you_mean(text, spots), text=text[:200])
    return spots[next(iter(found))]


def aims_named(state: GameState, text: str, by: Character | None = None) -> list[Aim]:
    """A character's whole name outranks a square, and that outranks the start of a name.

    A group's name gives each copy who is standing, the nearest to `by` first.
    """
    found, spots = candidates(state, text), state.map.spots if state.map else {}
    exact = any(goes_by(who, text) for who in found)
    if exact or (found and not written_square(text) and squash(text) not in map(squash, spots)):
        group = nearest_first(by, everyone(state, text), state)
        return [who.id for who in group if who.position and standing(who)] or [group[0].id]
    return [square_named(state, text)]


def aims_for(state: GameState, who: Character, texts: Sequence[str]) -> tuple[Aim, ...]:
    if texts:
        game_of(who).positions.check_map(state)
        position_of(who)
    return tuple(aim for text in ([texts] if isinstance(texts, str) else texts) for aim in aims_named(state, text, who))


def nearest_first(
    by: Character | None, group: list[Character], state: GameState | None = None, *, in_a_chain: bool = False
) -> list[Character]:
    """In a chain, each is the nearest to the one before. Those who are secret or not placed come last.

    With `state`, the first is the nearest who is standing and whom no wall hides, if there is one.
    """
    last = by.position if by else None
    waiting, ordered = [who for who in group if who.position and not who.secret], list[Character]()
    while waiting and last:
        waiting.sort(key=partial(_remoteness, last))
        if state and waiting[1:]:
            waiting.insert(0, waiting.pop(_first_in_sight(state, last, waiting)))
        taken = 1 if in_a_chain else len(waiting)
        ordered, waiting, last = ordered + waiting[:taken], waiting[taken:], waiting[0].position
    known = {who.id for who in ordered}
    return ordered + [who for who in group if who.id not in known]


def spot_name(text: str) -> str:
    name = limits.name(text)
    if written_square(name):
        raise Refusal("map.spot-like-square", name=name)
    return name


def _first_in_sight(state: GameState, start: Position, group: list[Character]) -> int:
    terrain = terrain_of(state)
    in_sight = (standing(who) and view(terrain, start, position_of(who)) != "blocked" for who in group)
    return next((place for place, is_seen in enumerate(in_sight) if is_seen), 0)


def _remoteness(start: Position, who: Character) -> list[int]:
    return sorted(gaps(start, position_of(who)), reverse=True)


def position_of(who: Character) -> Position:
    if who.position is None:
        raise Refusal("map.not-placed", who=who.name)
    return who.position


def square_text(position: Position | Where) -> str:
    """As it can be typed back."""
    return ",".join(map(str, position[:3] if any(position[2:3]) else position[:2]))


def mat_column(x: int) -> str:
    """Empty for a column that a mat has no letters for."""
    return ["", *ascii_uppercase][x // 26] + ascii_uppercase[x % 26] if 0 <= x < 26 * 27 else ""
