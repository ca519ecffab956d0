"""Vehicle crash damage, ramming, and the roll to keep control."""

from collections.abc import Sequence

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import ability_test
from longbox.engine.games.bash.combat.damage import strike
from longbox.engine.games.bash.combat.quick_checks import check
from longbox.engine.games.bash.traits.gather import figure, has_flag, stat
from longbox.engine.games.bash.traits.hooks import UNBELTED
from longbox.engine.games.bash.traits.occupants import VEHICLE, inside
from longbox.engine.games.bash.traits.questions import Blow
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.vehicles.driving import able_driver, best_ability, mph_of, set_mph
from longbox.engine.toolkit import Character, GameState, Part, Play, Refusal, say

HEAD_ON, REAR = "head-on", "rear"
TAGS = frozenset(["physical", "collision"])


def closing_speed(mine: int, theirs: int, way: str) -> int:
    if mine and theirs and not way:
        raise Refusal("bash.crashes.both-moving", head_on=HEAD_ON, rear=REAR)
    return abs(mine - theirs) if way == REAR else mine + theirs


def multiplier_at(state: GameState, mph: int, *, belted: bool = False) -> int:
    figures = RULEBOOK.values(state, "crash")
    return min(figures["most"], mph // figures["mph_aboard" if belted else "mph"])


def crash(play: Play, several: Sequence[Character], mph: int, *, lethal: bool = False) -> None:
    """Each takes the impact, and each vehicle among them stops. Every damage roll is a separate one."""
    multiplier, first = multiplier_at(play.state, mph), several[0]
    key = "bash.crashes.crash/into" if len(several) > 1 else "bash.crashes.crash"
    play.tell(first, key, *several[1:2], mph=mph, multiplier=multiplier)
    for who in several:
        take_impact(play, who, mph, lethal=lethal, rammed=who is not first)


def take_impact(play: Play, who: Character, mph: int, *, lethal: bool = False, rammed: bool = False) -> None:
    state = play.state
    struck = [(who, multiplier_at(state, mph))]
    if who.sheet.role == VEHICLE:
        set_mph(play, who, 0)
        belted = not has_flag(state, who, UNBELTED)
        struck += [(each, multiplier_at(state, mph, belted=belted)) for each in inside(state, who)]
    for victim, multiplier in struck:
        if multiplier and victim.id in state.characters:
            tags = TAGS | {Tag.RAMMING} if rammed and victim is who else TAGS
            strike(play, Blow(state, victim, tags, lethal=lethal), [Part(say("bash.crashes.impact"), multiplier)])


def ram(play: Play, vehicle: Character, target: Character, mph: int, *, lethal: bool = False) -> None:
    """It crashes against anything as strong or as large as itself, and runs over the rest."""
    state = play.state
    as_strong = stat(state, target, "brawn") >= stat(state, vehicle, "brawn")
    if as_strong or figure(state, target, "bulk", 0) >= figure(state, vehicle, "bulk", 0):
        crash(play, [vehicle, target], mph, lethal=lethal)
        return
    multiplier = multiplier_at(state, mph)
    play.tell(vehicle, "bash.crashes.ran-over", target, mph=mph, multiplier=multiplier)
    take_impact(play, target, mph, lethal=lethal, rammed=True)


def keep_control(play: Play, vehicle: Character, feet: int) -> None:
    """After knock-back. A foot of it counts as a mile an hour."""
    state, difficulty = play.state, RULEBOOK.values(play.state, "crash")["control"] + feet
    if driver := able_driver(state, vehicle):
        ability = best_ability(state, driver, vehicle, "control")
        test, twice = ability_test(state, driver, ability, {})
        if check(play, test, [difficulty], ability, twice=twice) is not None:
            play.tell(driver, "bash.crashes.control", vehicle)
            return
    crash(play, [vehicle], max(feet, mph_of(vehicle)))
