"""Odds of the extra damage after a hit, from knock-back into a wall or a vehicle's crash.

The real rules are played from the wound onwards, to see which blow follows from each force.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve
from msgspec.structs import replace

from longbox.engine.analysis.throws import Faces
from longbox.engine.core.command import Command
from longbox.engine.core.dice import Pattern
from longbox.engine.games.bash.combat.damage import knock_back, landing, shove_of
from longbox.engine.games.bash.combat.to_hit import land
from longbox.engine.games.bash.combat.wounds import wound
from longbox.engine.games.bash.odds.rolls import Unforeseen, loaded, lowest, roll_in, spread_of
from longbox.engine.games.bash.odds.soaking import Collision, Stages, lost_in_rehearsal, stage_of
from longbox.engine.games.bash.odds.watched_rehearsal import Attempt, Impact, Watched
from longbox.engine.games.bash.odds.ways_to_land import Way, changes
from longbox.engine.games.bash.sides import heroism
from longbox.engine.games.bash.traits.answers import Wound
from longbox.engine.games.bash.traits.hooks import LANDS
from longbox.engine.games.bash.traits.questions import Exchange
from longbox.engine.mechanics.rehearsal import Thrower, stage
from longbox.engine.toolkit import GameState, Play
from longbox.events.vocabulary import Damaged, Judged, Rolled


class Sequel(NamedTuple):
    collision: Collision | None
    chance: float  # of the collision, which a driver's check may avoid


class Collisions:
    """For one exchange. `known` has each collision that the question has met, so that its sums are made once."""

    def __init__(self, state: GameState, command: Command, rolled: Exchange, known: dict[object, Collision]) -> None:
        self._state = state = involving(state, rolled.who.id, rolled.target.id)
        self._command, self._rolled, self._known = command, rolled, known
        self.stages = stages_of(state, command, rolled.target.id)
        # By stage, and whether there is a blow: the forces that were played, and what came of each.
        self._tried = defaultdict[tuple[int, bool], tuple[list[int], list[tuple[Sequel, bool]]]](lambda: ([], []))

    def after(self, way: Way, rolled: int, stage: int) -> Sequel:
        """A force that lies between two with the same outcome has it too, and need not be played."""
        (forces, outcomes), force = self._tried[stage, bool(way.blow)], way.force(rolled)
        place = bisect_left(forces, force)
        if place == len(forces) or not (forces[place] == force or (place and outcomes[place - 1] == outcomes[place])):
            outcomes.insert(place, self._played(way, rolled, stage))
            forces.insert(place, force)
        return outcomes[place][0]

    def foretells(self, way: Way, rolled: int, lost: int, attempt: Attempt) -> bool:
        """Whether this could have followed, and have left them where it did."""
        stage, target = stage_of(lost, self.stages), attempt.rolled.target
        then, chance = self.after(way, rolled, stage)
        found = collision_in([each for each in attempt.impacts if not each.blow.attacker], self._known)
        alone = target.position and self._play_on(way, rolled, stage, loaded).state.characters.get(target.id)
        return found in (then, None if chance < 1 else then) and not (alone and alone.position != target.position)

    def _played(self, way: Way, rolled: int, lost: int) -> tuple[Sequel, bool]:
        """With whether anything happened, which tells a force too weak for a collision from one too strong."""
        play = self._play_on(way, rolled, lost, _failing)
        collision, chance = collision_in(self._impacts_in(play), self._known), 1.0
        checks = [each for each in play.events if type(each) is Rolled and each.label == "check" and each.kept]
        if collision and checks:
            verdicts = [each for each in play.events if type(each) is Judged]
            if len(checks) > 1 or len(verdicts) != 1 or verdicts[0].target or verdicts[0].won:
                raise Unforeseen
            passes = spread_of(roll_in(play.events, checks[0].who, "check")).at_least(verdicts[0].against)
            if passes and self._impacts_in(self._play_on(way, rolled, lost, loaded)):
                raise Unforeseen
            chance -= passes
        return Sequel(collision, chance if collision else 0), bool(play.events)

    def _play_on(self, way: Way, damage: int, lost: int, throw: Thrower) -> Watched:
        """Its events are those that follow the wound."""
        play = Watched.staged(self._state, self._command, throw)
        who, target = play.characters((self._rolled.who.id, self._rolled.target.id))
        rolled = replace(self._rolled, state=play.state, who=who, target=target, gang=())
        blow = way.blow and replace(way.blow, state=play.state, who=target, attacker=who)
        shove = blow and shove_of(blow, damage, way.scales, way.barriers)
        if lost:
            wound(play, target, lost)
        play.events.clear()
        if not blow:
            land(play, rolled)
        elif shove and target.id in play.state.characters:
            feet = knock_back(play, shove, who)
            if target.id in play.state.characters:
                play.follow(LANDS.ask(rolled.means.traits, replace(rolled, wound=Wound(feet=feet, force=shove.force))))
        return play

    def _impacts_in(self, play: Watched) -> list[Impact]:
        target = self._rolled.target.id
        impacts = [each for each in play.impacts if each.blow.who.id == target]
        if len(impacts) != sum(type(each) is Damaged and each.who == target for each in play.events):
            raise Unforeseen
        return impacts


def collision_in(impacts: Sequence[Impact], known: dict[object, Collision]) -> Collision | None:
    if not impacts:
        return None
    impact, *others = impacts
    if others or impact.barriers or impact.blow.attacker or not (impact.damage and impact.wound):
        raise Unforeseen
    landed = landing(impact.blow, impact.damage.rehearsed.result, impact.scales)
    if (landed, lost_in_rehearsal(impact.soak, landed)) != (impact.wound.damage, impact.wound.lost):
        raise Unforeseen
    likeness = (impact.damage, impact.soak, heroism(impact.blow.who), *impact.scales)
    return known.setdefault(likeness, Collision(impact))


def outside_in(results: Sequence[int]) -> list[int]:
    """The last, and then ever finer halves. Asked about in this order, most lie between two that agree."""
    places = sorted(range(len(results) - 1), key=lambda place: -(place & -place or len(results)))
    return [results[place] for place in (-1, *places)]


def stages_of(state: GameState, command: Command, who: str) -> Stages:
    """The least loss that leaves them in each condition, such as crippled or unconscious, up to their last Hit."""

    def condition(lost: int) -> object:
        play: Play = stage(state, command, loaded)
        wound(play, target := play.character(who), lost)
        return who in play.state.characters and target.effects

    hits = state.characters[who].hits
    return (0, *changes(condition, 0, hits - 1), hits) if hits > 0 else (0,)


def involving(state: GameState, *ids: str) -> GameState:
    """With only these characters and any who are tied to them, so that a crowd does not slow each play."""
    everyone, kept = state.characters, set(ids)
    ties = [{who.id, each.source} for who in everyone.values() for each in who.effects.values() if each.source]
    while more := [tie for tie in ties if len(tie & kept) == 1 < len(tie)]:
        kept.update(*more)
    memos = {key: state.memos[key] for key in kept if key in state.memos}
    return evolve(state, characters={key: everyone[key] for key in sorted(kept) if key in everyone}, memos=memos)


def _failing(label: str, dice: Pattern) -> Faces:
    return lowest(dice) if label == "check" else loaded(label, dice)
