"""Measuring an attack's range, line of sight and cover on the map, as the options that could have been typed.

What is typed wins.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.distances import range_of, reach_of
from longbox.engine.games.bash.combat.means import HELPFUL, prepare
from longbox.engine.games.bash.points.teams import TEAMWORK
from longbox.engine.games.bash.rules.map.aiming import (
    Aimed,
    aimed,
    bounce,
    has_range,
    is_field,
    is_field_wall,
    point_of,
)
from longbox.engine.games.bash.rules.map.allowance import MOVED, MOVED_FAST, MOVES
from longbox.engine.games.bash.rules.map.fastball import Fastball, fastball_at
from longbox.engine.games.bash.rules.map.scale import apart, longest_bounce
from longbox.engine.games.bash.traits.allocation import RICOCHET
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.maps.sight import Sight, view
from longbox.engine.maps.squares import Aim, position_of, square_text
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.toolkit import Character, Message, Refusal, say
from longbox.events.places import Position

MEASURED, UPRIGHT = "measured", "upright"
SENDERS = ("teleportation", "gateway", "dimensional-teleportation", "alley-oop")  # their range is how far they send


class Situation(Struct, frozen=True):
    targets: tuple[Character, ...]
    distance: int | None = None
    moved: int = 0
    covered: tuple[Character, ...] = ()
    source: Position | None = None  # what knock-back is away from, if not the attacker
    aimed: Aimed | None = None
    objections: tuple[Message, ...] = ()  # why the rules forbid it, each following the attacker's name
    unreached: Position | None = None  # what a move could bring within range
    notices: tuple[Message, ...] = ()
    fastball: Fastball | None = None

    def options(self, typed: Mapping[str, str]) -> dict[str, str]:
        found = {MEASURED: ""}
        if self.distance is not None:
            found["range"] = str(self.distance)
        if self.moved:
            found["moved"] = str(self.moved)
        if self.source:
            found["from"] = square_text(self.source[:2])
        if self.covered and "cover" not in typed and "no-cover" not in typed:
            everyone = len(self.covered) == len(self.targets)
            found |= {"cover": ""} if everyone else {"covered": ",".join(who.id for who in self.covered)}
        return found | dict(typed)


def situation_of(act: Act, using: str, aims: Sequence[Aim] = ()) -> Situation:
    """`act` is prepared from what was typed."""
    state, means = act.state, act.means
    if aims and (means.traits.has("throw") or act.tactics.get("then")):
        found = replace(_at_targets(act, using), source=_behind(act, point_of(state, aims[0])))
    elif aims and act.targets:
        raise Refusal("bash.map.aim-or-targets")
    elif aims or (not act.targets and Tag.BURST in means.tags and not has_range(act) and _fills_area(act)):
        found = _at_area(act, using, aims)
    else:
        found = _at_targets(act, using)
    sprinted = HELPFUL not in means.tags and MOVES.get(state, act.who) > 1
    objections = (say("bash.map.sprinted"),) if sprinted else ()
    return replace(found, moved=_moved(act, using), objections=objections + found.objections)


def range_for(act: Act, using: str, distance: int) -> int | None:
    """None when nothing but sight limits it. A Variable power or an improvised weapon is shaped by the distance."""
    if any(map(act.means.traits.has, SENDERS)):
        return reach_of(act.state, act.who) if not has_range(act) else None
    if Tag.SNIPING in act.means.tags or "far" in act.tactics:
        return None
    most = range_of(act.state, act.who, act.means)
    if most is not None and distance > most and using and "range" not in act.tactics:
        most = range_of(act.state, act.who, _with(act, using, "range", distance).means)
    return most


def view_of(act: Act, target: Position) -> Sight:
    """Cover is nothing to a mental power, and neither is a wall if its user sees through it."""
    seen = view(terrain_of(act.state), position_of(act.who), target)
    if seen == "clear" or act.means.tags.isdisjoint((Tag.MENTAL, HELPFUL)):
        return seen
    sees_through = Tag.MENTAL in act.means.tags and traits_of(act.state, act.who).has("x-ray-vision")
    return "clear" if seen == "cover" or sees_through else seen


def out_of_reach(act: Act, using: str, target: Position) -> Message | None:
    distance = apart(act.state, position_of(act.who), target)
    if (most := range_for(act, using, distance)) is not None and distance > most:
        return say("bash.tactics.out-of-range", most=most, means=act.means.name, distance=distance)
    return say("bash.map.no-sight") if view_of(act, target) == "blocked" else None


def _fills_area(act: Act) -> bool:
    """Switching on an aura is no blow."""
    return HELPFUL not in act.means.tags or is_field(act)


def _with(act: Act, using: str, word: str, value: int) -> Act:
    options = act.tactics | {word: str(value)}
    return prepare(act.state, act.who, using, act.targets, options, hostile=HELPFUL not in act.means.tags)


def _moved(act: Act, using: str) -> int:
    """Squares that give momentum. Any other moving counts as 1, which is all that Double Taps and the like ask."""
    fast = MOVED_FAST.get(act.state, act.who)
    counts = fast >= RULEBOOK.values(act.state, "momentum-table")["squares"][0]
    if counts and Tag.MOMENTUM in _with(act, using, "moved", fast).means.tags:
        return fast
    return min(1, MOVED.get(act.state, act.who))


def _behind(act: Act, point: Position) -> Position | None:
    """The square from which the first target would fly straight towards this one."""
    start = act.targets[0].position if act.targets else None
    return start and Position(2 * start.x - point.x, 2 * start.y - point.y)


def _judged(act: Act, using: str, found: Situation, points: Sequence[Position]) -> Situation:
    """With the distance to the farthest of these, or else why one of them cannot be reached."""
    if not points or act.tactics.get("range", "").isdigit():
        return found
    for point in points:
        if why := out_of_reach(act, using, point):
            return replace(found, objections=(*found.objections, why), unreached=point)
    if "domino" in act.tactics or any(map(act.means.traits.has, SENDERS)):
        return found
    return replace(found, distance=max(apart(act.state, position_of(act.who), point) for point in points))


def _at_targets(act: Act, using: str) -> Situation:
    state, means, start = act.state, act.means, position_of(act.who)
    others = [who for who in act.targets if who.position and who is not act.who]
    points, found = list(map(position_of, others)), Situation(act.targets)
    if not others:
        return found
    if means.area.startswith(RICOCHET):
        if not all(bounce(state, *pair) for pair in pairwise(points)):
            found = replace(found, objections=(say("bash.map.no-bounce", most=longest_bounce(state)),))
        others, points = others[:1], points[:1]
    elif means.area in RULEBOOK["areas"].values and not means.area.endswith("targets"):
        return _at_named_area(act, using, others)
    elif means.traits.has("throw") and len(points) > 1:
        found, points = replace(found, source=_behind(act, points[1])), points[:1]
    elif "domino" in act.tactics or Tag.SLAM in means.tags:
        others, points = others[:1], points[:1]
    elif "gang" in act.tactics and "range" not in act.tactics:
        near = [who for who in others if not out_of_reach(act, using, position_of(who))]
        others = near or [min(others, key=lambda who: apart(state, start, position_of(who)))]
        found, points = Situation(tuple(others)), list(map(position_of, others))
    covered = tuple(who for who in others if view_of(act, position_of(who)) == "cover")
    found = _judged(act, using, replace(found, covered=covered), points)
    is_one_blow = len(points) == 1 and means.tags.isdisjoint((Tag.RANGED, HELPFUL))
    if found.unreached and is_one_blow and TEAMWORK in act.who.effects and (fastball := fastball_at(act, points[0])):
        return Situation(found.targets, apart(state, fastball.landing, points[0]), fastball=fastball)
    return found


def _at_named_area(act: Act, using: str, others: Sequence[Character]) -> Situation:
    """The list that was typed stands. A notice says how aiming at the first of them would differ."""
    nearest = min(map(position_of, others), key=lambda point: apart(act.state, position_of(act.who), point))
    found = Situation(act.targets)
    if HELPFUL not in act.means.tags and apart(act.state, position_of(act.who), position_of(others[0])):
        caught = aimed(act, [others[0].id]).caught
        if missed := tuple(who.name for who in caught if who not in act.targets and not who.secret):
            found = replace(found, notices=(say("bash.map.would-catch", names=missed, first=others[0].name),))
    return _judged(act, using, found, [nearest])


def _at_area(act: Act, using: str, aims: Sequence[Aim]) -> Situation:
    area = aimed(act, aims)
    hostile, is_burst = HELPFUL not in act.means.tags, Tag.BURST in act.means.tags
    friends = tuple(who.name for who in area.caught if hostile and are_friends(act.who, who) and not who.secret)
    covered = area.covered if hostile and Tag.MENTAL not in act.means.tags else ()
    if act.means.area.startswith(RICOCHET):
        covered = area.caught[:1] if view_of(act, area.point) == "cover" else ()
    found = Situation(
        () if is_field_wall(act) else area.caught,
        covered=covered,
        source=area.point if is_burst and has_range(act) else None,
        aimed=area,
        objections=(area.objection,) if area.objection else (),
        notices=(say("bash.map.catches-friends", names=friends),) if friends else (),
    )
    return _judged(act, using, found, [area.point] if has_range(act) else [])
