"""Placing a Burst, Line, Arc or Ricochet on the map, and finding whom it catches.

A secret character never steers one.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.means import HELPFUL
from longbox.engine.games.bash.rules.keys import FIELDS
from longbox.engine.games.bash.rules.map.scale import alternating, apart, longest_bounce, placed
from longbox.engine.games.bash.traits.allocation import RICOCHET, area_points
from longbox.engine.games.bash.traits.occupants import ABOARD
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.maps.areas import Area, bands, chain, cubes
from longbox.engine.maps.paths import Goal, shortest
from longbox.engine.maps.placing import on_the_ground
from longbox.engine.maps.squares import Aim, position_of
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.toolkit import Character, GameState, Message, Refusal, say
from longbox.events.places import Position


class Aimed(Struct, frozen=True):
    area: Area
    point: Position  # what its range is measured to
    caught: tuple[Character, ...]
    covered: tuple[Character, ...] = ()
    objection: Message | None = None


def point_of(state: GameState, aim: Aim) -> Position:
    if not isinstance(aim, str):
        return on_the_ground(terrain_of(state), aim)
    if aim not in state.characters:
        raise Refusal("names.departed")
    return position_of(state.characters[aim])


def has_range(act: Act) -> bool:
    return Tag.RANGED in act.means.tags or bool(act.power and act.power.range not in ("", Tag.TOUCH))


def is_field(act: Act) -> bool:
    return bool(act.power and act.power.rule in FIELDS)


def is_field_wall(act: Act) -> bool:
    return is_field(act) and act.means.area.endswith("arc")


def aimed(act: Act, aims: Sequence[Aim]) -> Aimed:
    state, start, shape = act.state, position_of(act.who), act.means.area
    points = [point_of(state, aim) for aim in aims]
    figures = RULEBOOK.values(state, "areas").get(shape)
    if shape.startswith(RICOCHET) and points:
        return _ricochet(act, aims)
    if not figures or shape.endswith("targets"):
        raise Refusal("bash.map.nothing-to-aim", means=act.means.name)
    is_group = len(aims) > 1 and all(isinstance(aim, str) for aim in aims)
    if shape.endswith("burst"):
        if not (points and has_range(act)):
            return _best(act, cubes(start, figures["long"]), start, points)
        centres = [point._replace(x=point.x + point.size // 2, y=point.y + point.size // 2, size=1) for point in points]
        areas = (area for centre in centres[: None if is_group else 1] for area in cubes(centre, figures["long"]))
        return _best(act, areas, None, [] if is_group else points)
    if not points:
        raise Refusal("bash.map.needs-aim", means=act.means.name)
    if shape.endswith("arc"):
        return _arc(act, aims, figures["long"])
    towards = points[: None if is_group else 1]
    areas = [area for to in towards for area in bands(start, to, figures["long"], figures["wide"], alternating(state))]
    if not areas:
        raise Refusal("bash.map.no-direction")
    return _best(act, areas, start, [] if is_group else points)


def bounce(state: GameState, start: Position, end: Position) -> bool:
    """Whether a Ricochet gets from one to the other, round any corners."""
    most = longest_bounce(state)
    if apart(state, start, end) > most:
        return False
    level = start._replace(z=max(start.z, end.z), size=1)
    return shortest(terrain_of(state), level, Goal(end, 0), alternating(state), most + start.size - 1) is not None


def _inside(act: Act, area: Area, point: Position) -> Aimed:
    """An area that comes from its user spares them, and a helpful one is for their own side."""
    terrain, helpful = terrain_of(act.state), HELPFUL in act.means.tags
    seen = [
        (who, exposure)
        for who, position in placed(act.state)
        if area.overlaps(position) and (exposure := area.exposure(terrain, position)) != "blocked"
        if (who is not act.who or helpful or (has_range(act) and Tag.BURST in act.means.tags))
        and (is_field(act) or (are_friends(act.who, who) if helpful else standing(who)))
        and (ABOARD not in who.effects or helpful)
    ]
    return Aimed(area, point, tuple(who for who, _ in seen), tuple(who for who, how in seen if how == "cover"))


def _best(act: Act, areas: Iterable[Area], point: Position | None, wanted: Sequence[Position]) -> Aimed:
    """Of the ways that it could lie: over what was aimed at, then the fewest unwanted, then the most wanted."""

    def merit(choice: Aimed) -> tuple[int, int, int]:
        sides = [are_friends(act.who, who) == (HELPFUL in act.means.tags) for who in choice.caught if not who.secret]
        return sum(map(choice.area.overlaps, wanted)), sides.count(True) - 2 * sides.count(False), -sides.count(False)

    return max((_inside(act, area, point or area.origin or position_of(act.who)) for area in areas), key=merit)


def _foes(act: Act, near: Position, besides: Sequence[Character]) -> list[Character]:
    """The nearest first."""
    spared = {who.id for who in besides}
    foes = [
        (apart(act.state, near, position), who)
        for who, position in placed(act.state)
        if standing(who) and not (who.secret or who.id in spared or are_friends(act.who, who) or ABOARD in who.effects)
    ]
    return [who for _, who in sorted(foes, key=lambda each: each[0])]


def _ricochet(act: Act, aims: Sequence[Aim]) -> Aimed:
    """From whoever is first aimed at, on to the nearest foe each time."""
    state, first = act.state, aims[0]
    at_point = _foes(act, point_of(state, first), ())[:1]
    struck = [state.characters[first]] if isinstance(first, str) else at_point
    if not struck or apart(state, position_of(struck[0]), point_of(state, first)):
        return Aimed(chain(()), point_of(state, first), ())
    for _ in range(area_points(act.means.area)):
        last = position_of(struck[-1])
        struck += [who for who in _foes(act, last, struck) if bounce(state, last, position_of(who))][:1]
    return Aimed(chain(map(position_of, struck)), position_of(struck[0]), tuple(struck))


def _arc(act: Act, aims: Sequence[Aim], long: int) -> Aimed:
    """Through each square aimed at in turn. Aimed at characters, it takes in as many foes as its length allows."""
    state, start, terrain = act.state, position_of(act.who), terrain_of(act.state)
    points, at_people = [point_of(state, aim) for aim in aims], all(isinstance(aim, str) for aim in aims)
    links = [points[0]._replace(size=1)] if has_range(act) else []

    def towards(point: Position, most: float) -> Sequence[Position] | None:
        last = links[-1] if links else start._replace(size=1)
        if apart(state, last, point) > most + start.size:
            return None
        path = shortest(terrain, last._replace(z=point.z), Goal(point, 0), most=most + start.size)
        steps = path and [step for step in path.steps[1:] if links or apart(state, step, start)]
        return steps if steps is not None and len(steps) <= most else None

    objection = None
    for point in points[: 1 if at_people else None]:
        if (steps := towards(point, long - len(links))) is None:
            objection, steps = say("bash.map.arc-too-short", means=act.means.name, long=long), [point]
        links += steps
    while at_people and links and HELPFUL not in act.means.tags:
        caught = _inside(act, chain(links), start).caught
        onward = (towards(position_of(who), long - len(links)) for who in _foes(act, links[-1], caught))
        if not (steps := next(filter(None, onward), None)):
            break
        links += steps
    found = _inside(act, chain(links), links[0] if has_range(act) else start)
    return Aimed(found.area, found.point, found.caught, objection=objection)
