"""Space travel: speeds and ranges in grids, journeys, and moving a world."""

from longbox.engine.core import limits, tactics
from longbox.engine.core.names import matching, pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.distances import paces_of, range_of
from longbox.engine.games.bash.combat.means import prepare
from longbox.engine.games.bash.rules.cosmic.worlds import mass_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Remark, Section, WhyNot, stays
from longbox.engine.games.bash.traits.gather import figure, held_by, qualities_of, traits_of
from longbox.engine.games.bash.traits.questions import Act, Shove, Subject
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.vehicles.collisions import DRIFTING, drift_of, set_drift
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import GameState, Play, Power, Refusal, Sheet, Step, Wording, say


@hooks.DUE(DRIFTING, on="panel")
def pulls_up(trait: Trait, subject: Subject) -> Step | None:
    flies = any(
        _is_space_flight(held.power) for held in held_by(subject.state, subject.who).values() if not held.barred
    )
    return (lambda play: effects.end(play, subject.who, DRIFTING, say("bash.space.pulls-up"))) if flies else None


def _is_space_flight(power: Power) -> bool:
    return power.rule == "flight" and "space" in qualities_of(power)


def _in_grids(state: GameState, squares: int) -> int:
    return squares // RULEBOOK.values(state, "space")["squares"]


def _flown(subject: Subject) -> int:
    pace = paces_of(subject.state, subject.who).get("fly")
    return _in_grids(subject.state, pace.squares) if pace else 0


def in_space(trait: Trait, subject: Subject) -> Section | None:
    """Flight without the enhancement takes a minute for what takes a panel with it."""
    powers = [held.power for held in held_by(subject.state, subject.who).values()]
    slow = _flown(subject) and not any(map(_is_space_flight, powers))
    return (say("bash.space.heading"), [say("bash.space.grids-a-minute", grids=_flown(subject))]) if slow else None


@hooks.THROWN("grid-scale")
def ignores_knock_back(trait: Trait, shove: Shove) -> Step:
    return stays


@hooks.SHOWS("grid-scale")
def shows_space_speed(trait: Trait, subject: Subject) -> Section | None:
    return None if "cosmic" in subject.state.rules else in_space(trait, subject)


@hooks.REVIEW("space")
def needs_range_or_flight(trait: Trait, _: Sheet) -> Remark | None:
    power = power_of(trait)
    qualities = qualities_of(power)
    fits = power.rule in ("", "flight", "telekinesis") or power.range or power.area or qualities & {"range", "sight"}
    return None if fits else Remark(say("bash.space.misplaced", power=power.name))


@hooks.DETAIL("space")
def shows_grids(trait: Trait, subject: Subject) -> Wording | None:
    state, power = subject.state, power_of(trait)
    if _is_space_flight(power):
        return say("bash.space.grids-a-panel", grids=_flown(subject))
    hostile = "attack" in qualities_of(power)
    squares = range_of(state, subject.who, prepare(state, subject.who, power.name, hostile=hostile).means)
    return say("bash.space.grids", grids=_in_grids(state, squares)) if squares else None


@hooks.MAY("grids", on="own")
def needs_reach_in_grids(trait: Trait, act: Act) -> WhyNot | None:
    state, means, away = act.state, act.means, tactics.number(act.tactics, "grids")
    if Tag.MELEE in means.tags:
        most = traits_of(state, act.who).level("stretching") // RULEBOOK.values(state, "grids")["stretching"]
    elif not (means.power and "space" in qualities_of(means.power)):
        return say("bash.space.lacks-space", means=means.name) if away else None
    else:
        squares = range_of(state, act.who, means)
        most = away if squares is None else _in_grids(state, squares)
    return say("bash.space.out-of-reach", most=most, means=means.name, away=away) if away > most else None


@hooks.USE("space")
def journeys(trait: Trait, act: Act) -> Step | None:
    if "to" not in act.tactics:
        return None
    if not _is_space_flight(power_of(trait)):
        raise Refusal("bash.space.needs-flight")
    values, speed = RULEBOOK.values(act.state, "space"), power_of(trait).level
    distance, times = _distance(values["places"], act.tactics["to"]), values["times"]
    needed = max([level for far, level in values["escapes"].items() if distance >= int(far)], default=0)
    row = max(0, distance - speed + len(times) // 2)

    def travel(play: Play) -> None:
        if speed < needed:
            play.forbid(act.who, "bash.space.escape-gravity", needed=needed)
        if row >= len(times):
            play.forbid(act.who, "bash.space.too-far")
        taken, place = times[min(row, len(times) - 1)], values["places"][distance - 1]
        play.tell(act.who, "bash.space.journey", distance=distance, taken=taken, place=place)

    return travel


def _distance(places: list[str], text: str) -> int:
    """A row of the table, by its number or by any of its words."""
    if text.isascii() and text.isdigit():
        return limits.number(tactics.number({"to": text}, "to"), say("bash.space.distance"), 1, len(places))
    rows = {place: number for number, place in enumerate(places, 1)}
    holding = [number for place, number in rows.items() if text and text.lower() in place.lower()]
    return (
        holding[0] if len(holding) == 1 and not matching(text, rows) else pick(text, rows, say("bash.space.a-distance"))
    )


# Moving a world


def _grips(act: Act) -> list[tuple[int, bool]]:
    """Each way that they have to take hold: its worth in levels of Cosmic Might, and whether it works in grids."""
    values, grips = RULEBOOK.values(act.state, "move-world"), [(figure(act.state, act.who, "might", 0), True)]
    for held in held_by(act.state, act.who).values():
        power = held.power
        if power.rule in ("push", "telekinesis") and "annihilation" in held.qualities and not held.barred:
            levels, times = (power.damage, values["push"]) if power.rule == "push" else (power.level, 1)
            grips.append((levels // values["levels"] * values["levels"] * times, "space" in held.qualities))
    return grips


@hooks.USE("move-world")
@step
def moves_world(play: Play, trait: Trait, act: Act) -> None:
    state, who, values = play.state, act.who, RULEBOOK.values(play.state, "move-world")
    if len(act.targets) != 1 or not mass_of(state, act.targets[0]):
        raise Refusal("bash.space.no-world")
    tactics.bare(act.tactics, values["tactics"])
    if len(act.tactics.keys() & values["tactics"]) > 1:
        raise Refusal("bash.space.two-tactics")
    world, grips = act.targets[0], _grips(act)
    needed = values["levels"] * mass_of(state, world) * (values["spin"] if "stop-spin" in act.tactics else 1)
    if (best := max(levels for levels, _ in grips)) < needed:
        play.forbid(who, "bash.space.too-weak", best=best, needed=needed)
    spare = max(0, *((levels - needed) // values["levels"] for levels, in_grids in grips if in_grids))
    if "stop-spin" in act.tactics:
        play.tell(who, "bash.space.moved-world/spin", world, needed=needed)
    elif "against" in act.tactics:
        slowed = min(drift_of(world), max(1, spare))
        play.tell(who, "bash.space.moved-world/slowed", world, needed=needed, grids=slowed, house=slowed > spare)
        set_drift(play, world, drift_of(world) - slowed)
    else:
        play.tell(who, "bash.space.moved-world", world, needed=needed, grids=spare)
        set_drift(play, world, drift_of(world) + spare)
