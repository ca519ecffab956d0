"""The map's figures, and its part in an attack: cover, knock-back into walls, Body Slams and Force Field walls."""

from collections.abc import Iterator

from msgspec.structs import replace

from longbox.engine.games.bash.combat.damage import strike
from longbox.engine.games.bash.combat.materials import material_named
from longbox.engine.games.bash.combat.means import HELPFUL
from longbox.engine.games.bash.combat.to_hit import blow_of
from longbox.engine.games.bash.rules.combat.tactics import (
    BEHIND_COVER,
    collide,
    cover_guard,
    nearly_hit,
    wall_damage,
    wreck,
    wrecker,
)
from longbox.engine.games.bash.rules.keys import FIELD_WALL
from longbox.engine.games.bash.rules.map.allowance import MOVED
from longbox.engine.games.bash.rules.map.scale import alternating, has_map
from longbox.engine.games.bash.rules.map.situation import MEASURED, out_of_reach
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Barrier, Guard, WhyNot
from longbox.engine.games.bash.traits.occupants import ABOARD
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Shove
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.maps.distance import heading
from longbox.engine.maps.paths import turns
from longbox.engine.maps.pushes import Push, pushed
from longbox.engine.maps.segments import segments_of
from longbox.engine.maps.sight import covering, view_past
from longbox.engine.maps.squares import square_named
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, GameState, Play, Step, say
from longbox.events.places import Cell, Position, Wall
from longbox.events.vocabulary import Happened, Placed, WallDamaged

FEET_A_SQUARE = 5
DOOR = "door"  # the material of a door that was given none


@hooks.GUARD("covered", on="own")
def gives_some_cover(trait: Trait, blow: Blow) -> Guard | None:
    return cover_guard(blow) if blow.who.id in trait.detail.split(",") else None


@hooks.MISSES("covered")
def hits_their_cover(trait: Trait, rolled: Exchange) -> Step | None:
    hit = nearly_hit(rolled) and rolled.target.id in trait.detail.split(",")
    return (lambda play: play.tell(rolled.who, "bash.tactics.cover")) if hit else None


@hooks.FOLLOWS("on-map", on="dodged")
def damages_the_wall(trait: Trait, rolled: Exchange) -> Step | None:
    if not nearly_hit(rolled) or rolled.means.harm != "hits":
        return None
    blow = replace(blow_of(rolled), tags=rolled.means.tags | {Tag.AT_BARRIER})
    return (lambda play: strike(play, blow)) if _cover_of(blow) else None


def _cover_of(blow: Blow) -> Barrier | None:
    """The section of wall that gave the target cover, if it can break. Cover that was typed takes its place."""
    state, who, start = blow.state, blow.who, blow.attacker and blow.attacker.position
    if Tag.AT_BARRIER not in blow.tags or BEHIND_COVER in who.effects or not (blow.means and start and who.position):
        return None
    traits, terrain = blow.means.traits, terrain_of(state)
    is_covered = any(each.rule == "covered" and who.id in each.detail.split(",") for each in traits.all)
    found = traits.has(MEASURED) and (is_covered or traits.has("cover")) and covering(terrain, start, who.position)
    if not found or not (name := _material_of(terrain.walls[found[0]])):
        return None
    (number, section), material = found, material_named(state, name)
    had = _hits_left(state, number, section, material.hits)

    def worn(play: Play, left: int) -> None:
        if left != had:
            play.emit(WallDamaged(number, section, left))
        play.tell(who, "bash.map.cover-worn", material=material.name, hits=left, most=material.hits)

    return Barrier(say("bash.parts.cover"), had, material.soak, worn)


def _material_of(wall: Wall) -> str:
    return wall.material or (DOOR if wall.door else "")


def _hits_left(state: GameState, number: int, section: int, whole: int) -> int:
    return state.map.hits.get(number, {}).get(section, whole) if state.map else whole


@hooks.MAY("from", on="own")
def checks_square(trait: Trait, act: Act) -> None:
    square_named(act.state, trait.detail)


@hooks.WORKS(MEASURED, on="now")
@step
def is_still_in_reach(play: Play, trait: Trait, act: Act) -> bool:
    """The first blow was measured before any die was thrown. A later one meets the map as that left it."""
    who, target = act.who, next(iter(act.targets), None)
    if play.command.force or act.means.area or not (target and target.position and who.position):
        return True
    is_chain = "domino" in act.tactics and "apart" not in act.tactics
    has_moved = any(type(event) is Placed and event.who in (who.id, target.id) for event in play.events)
    has_moved = has_moved or any(type(event) is Happened and event.what == "stopped" for event in play.events)
    if not (is_chain or has_moved) or not out_of_reach(act, "", target.position):
        return True
    if is_chain:
        from longbox.engine.games.bash.rules.map.moving import steps_up

        if steps_up(play, who, target.position):
            return True
    play.tell(who, "bash.map.out-of-reach", target)
    return False


@hooks.FLIES("on-map")
@step
def is_thrown(play: Play, trait: Trait, shove: Shove) -> None:
    """A wall that breaks leaves them in the breach. A typed wall takes the place of the map's."""
    state, who, blow = play.state, shove.who, shove.blow
    if not (blow and who.position and has_map(state)) or ABOARD in who.effects or shove.feet < FEET_A_SQUARE:
        return
    if (direction := _direction(blow, who.position)) is None:
        return
    if direction == (0, 0):
        play.note("bash.map.which-way", who=who.name)
        return
    terrain = terrain_of(state, unseen=True)
    push = pushed(terrain, who.position, direction, shove.feet // FEET_A_SQUARE, alternating(state))
    _fly(play, who, push.steps)
    if push.beyond is None or not (means := blow.means) or means.traits.has("wall"):
        return
    if play.caused_by("wall", lambda play: collide(play, who, means, shove.feet, blow.slot, is_drawn=True)):
        play.caused_by(
            "wall", lambda play: _batter(play, blow, push, wall_damage(blow.attacker or who, means, shove.force))
        )
        if who.id in state.characters and terrain_of(state, unseen=True).can_step(push.steps[-1], push.beyond):
            play.emit(Placed(who.id, push.beyond, "breached", squares=1))


def _direction(blow: Blow, start: Position) -> Cell | None:
    """Away from the source that the attack names, unless they stand on it, and otherwise from the attacker."""
    named = [each.detail for each in blow.means.traits.all if each.rule == "from"] if blow.means else []
    sources = [Position(*square_named(blow.state, text)[:2]) for text in named]
    sources += [blow.attacker.position] if blow.attacker and blow.attacker.position else []
    directions = [heading(source, start) for source in sources]
    return next((each for each in directions if each != (0, 0)), next(iter(directions), None))


def _fly(play: Play, who: Character, steps: tuple[Position, ...]) -> None:
    if len(steps) > 1:
        play.emit(Placed(who.id, steps[-1], "thrown", squares=len(steps) - 1, path=turns(steps)))


def _batter(play: Play, blow: Blow, push: Push, damage: int) -> None:
    """Every section that was in the way takes the damage."""
    state, attacker = play.state, wrecker(blow.attacker or blow.who, blow.who)
    walls, told = terrain_of(state).walls, dict[tuple[str, int], int]()
    for number, section in push.struck:
        if name := _material_of(walls[number]):
            whole = material_named(state, name).hits
            had = _hits_left(state, number, section, whole)
            if (name, had) not in told:
                told[name, had] = wreck(play, attacker, name, damage, whole - had)
            if told[name, had] != had:
                play.emit(WallDamaged(number, section, told[name, had]))
    if not told:
        play.tell(attacker, "bash.map.collateral", damage=damage)


@hooks.FOLLOWS("on-map", on="missed")
def overshoots(trait: Trait, rolled: Exchange) -> Step | None:
    """A dodged Body Slam goes on as far again, or until something is in the way."""
    state, who, start, end = rolled.state, rolled.who, rolled.who.position, rolled.target.position
    if Tag.SLAM not in rolled.means.tags or MEASURED not in rolled.tactics or not (start and end):
        return None
    terrain = terrain_of(state, unseen=True)
    steps = pushed(terrain, start, heading(start, end), MOVED.get(state, who), alternating(state)).steps
    event = Placed(who.id, steps[-1], "overshot", squares=len(steps) - 1, path=turns(steps))
    return (
        (lambda play: play.defer(lambda play: play.emit(event) if who.position == start else None))
        if steps[1:]
        else None
    )


def _fields_between(state: GameState, blow: Blow) -> Iterator[tuple[Effect, bool]]:
    """Each with whether it is secret."""
    start, end = blow.attacker and blow.attacker.position, blow.who.position
    if not (start and end and blow.means and has_map(state)):
        return
    for maker in state.characters.values():
        for zone in maker.zones:
            field = maker.effects.get(f"{FIELD_WALL}:{zone.name}")
            fence = [segment for wall in zone.fence for segment in segments_of(wall)]
            if field and view_past(fence, start, end, from_centre=True) == "blocked":
                yield field, maker.secret or zone.secret


@hooks.BARRIERS("on-map")
def meets_wall(trait: Trait, blow: Blow) -> Barrier | None:
    return _field_wall(blow) or _cover_of(blow)


def _field_wall(blow: Blow) -> Barrier | None:
    for field, is_secret in _fields_between(blow.state, blow):
        from longbox.engine.games.bash.rules.powers.force_fields import field_barrier

        barrier = field_barrier(field, blow)
        return replace(barrier, name=say("bash.map.unseen")) if barrier and is_secret else barrier
    return None


@hooks.PROOF("on-map")
def is_behind_field_wall(trait: Trait, blow: Blow) -> WhyNot | None:
    passes = not blow.means or blow.means.harm or not blow.tags.isdisjoint((Tag.MENTAL, HELPFUL))
    if passes or not (secrets := [is_secret for _, is_secret in _fields_between(blow.state, blow)]):
        return None
    return say("bash.map.behind-unseen") if all(secrets) else say("bash.map.behind-field")
