"""Setting up an attack's exact odds by rehearsing it with loaded dice, and deciding when the sums cannot serve.

The real attack is played with loaded dice. That gives each exchange and the terms of its rolls, and it tests the sums:
if they do not foretell what the rehearsals did, some rule is at work that they do not cover.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from longbox.engine.analysis.sampled_odds import left_out
from longbox.engine.games.bash.combat import act_steps
from longbox.engine.games.bash.combat.areas import share_of
from longbox.engine.games.bash.combat.damage import PRONE, damage_test
from longbox.engine.games.bash.combat.means import HELPFUL, SERIES_WORDS, prepare
from longbox.engine.games.bash.combat.to_hit import HELPLESS, attack_test
from longbox.engine.games.bash.odds.breaches import Breached, Breaches
from longbox.engine.games.bash.odds.collisions import Collisions, involving, stages_of
from longbox.engine.games.bash.odds.fronts import Front, Rolls, SharedWork
from longbox.engine.games.bash.odds.rolls import (
    Roll,
    TestOf,
    Unforeseen,
    liable_to_misfire,
    loaded,
    thwarted,
    totals_of,
)
from longbox.engine.games.bash.odds.soaking import Collision, lost_in_rehearsal
from longbox.engine.games.bash.odds.volleys import Series, Sweep, Volley
from longbox.engine.games.bash.odds.watched_rehearsal import Attempt, Impact, Watched
from longbox.engine.games.bash.odds.ways_to_land import Prospect, Way, gang_margins, prospect_of
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.hooks import THROWN, USE
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Act, Exchange
from longbox.engine.mechanics.rehearsal import every_way, is_down, stage
from longbox.engine.mechanics.stored_commands import Attack
from longbox.engine.toolkit import GameState, Play
from longbox.events.vocabulary import Attacked, Damaged, EffectBegan, EffectEnded, Judged, Rolled, Stood

LONGEST_SERIES = 3_000  # the target's Hits times the exchanges, past which trials are quicker


class Reckoning:
    """Its `parts` are independent of one another."""

    def __init__(self, state: GameState, command: Attack) -> None:
        self._state, self._command = state, command
        self._prospects = prospects = list[Prospect]()
        self._play = play = Watched.staged(
            state, command, loaded, harmless=True, look=lambda play, each: prospects.append(prospect_of(play, each))
        )
        play.decide()
        self._check_procedure()
        self._liable: dict[int, Roll] = {}  # by the identity of the roll as it was seen
        self._is_sweep = len(play.attempts) > 1 and "gang" in command.tactics and not play.attempts[0].rolled.means.area
        self._known: dict[object, Collision] = {}
        self.sums_spends = True
        self.fronts = self._fronts()
        is_planned = not command.tactics.keys().isdisjoint(SERIES_WORDS)
        self._may_be_several = is_planned or bool(command.who[1:] or command.targets[1:] or self.fronts[1:])
        self._events = [*play.events, *(event for prospect in prospects for event in prospect.misses)]
        self.parts = self._parts()
        self._check_rehearsal()
        if self._may_be_several or self.fronts[0].collisions:
            self._check_with_other_dice()
        self.left_out = tuple(dict.fromkeys(left_out(state, command, self._events)))

    def _check_procedure(self) -> None:
        state, command, attempts = self._state, self._command, self._play.attempts
        if not attempts or any(is_down(self._play.state, who) != is_down(state, who) for who in command.targets):
            raise Unforeseen
        if any(each.rolled.target.id not in command.targets for each in attempts):
            raise Unforeseen
        rolled = attempts[0].rolled
        means, targets = rolled.means, tuple(state.characters[who] for who in command.targets)
        act = Act(state, state.characters[rolled.who.id], means.power, targets, rolled.tactics, means)
        is_plain = means.harm or len(command.who) > 1 or len(targets) > 1
        if (is_plain and USE.ask(means.traits, act)) or HELPFUL in means.tags or rolled.who.id in command.targets:
            raise Unforeseen

    def _fronts(self) -> list[Front]:
        attempts, prospects = self._play.attempts, self._prospects
        first = attempts[0]
        is_shared = self._is_sweep or bool(first.rolled.means.area)
        shared = next((blow.damage for each in attempts if is_shared and (blow := _own_blow(each))), None)
        margins = [0, *gang_margins(self._state, first.rolled.least, len(attempts))] if self._is_sweep else []
        state, fronts, common = self._state, list[Front](), SharedWork()
        # A wall that one target breaks is not there for the next, which only a rehearsal with harm shows.
        may_collide = any(_may_collide(state, attempt) for attempt in attempts)
        for place, (attempt, prospect) in enumerate(zip(attempts, prospects, strict=True)):
            rolled, ways, defense = attempt.rolled, prospect.ways, attempt.defense
            blow = _own_blow(attempt) or prospect.graze
            if is_shared and blow and (blow.damage is not shared or (prospect.graze and len(attempts) > 1)):
                raise Unforeseen
            if self._is_sweep:
                aim, defense = prospects[0].ways[0], first.defense
                lead, alone = max(aim.lead, margins[place]), max(aim.alone, margins[place])
                ways = [replace(way, lead=max(lead, way.lead), alone=max(alone, way.alone)) for way in ways]
            rolls = Rolls(
                self._with_misfires(attempt.attack, attack_test, rolled),
                defense,
                self._with_misfires(shared or (blow and blow.damage), damage_test, rolled),
                blow and blow.soak,
            )
            collisions = Collisions(state, self._command, rolled, self._known) if may_collide else None
            fronts.append(Front(state, (rolled.who.id, rolled.target.id), rolls, ways, collisions, common))
        twins: dict[object, Front] = {}
        for front in fronts if len(fronts) > 1 else ():
            front.share_with(twins.setdefault(front.likeness(), front))
        return fronts

    def _with_misfires(self, roll: Roll | None, test_of: TestOf, rolled: Exchange) -> Roll | None:
        if roll and id(roll) not in self._liable:
            self._liable[id(roll)] = liable_to_misfire(roll, test_of, self._state, rolled)
        return roll and self._liable[id(roll)]

    def _parts(self) -> list[Volley | Series]:
        fronts, first = self.fronts, self._play.attempts[0]
        by_target: dict[str, list[Front]] = {}
        for front in fronts:
            by_target.setdefault(front.target.id, []).append(front)
        is_one_attack = all(
            each.who is fronts[0].who and each.rolls.attack is fronts[0].rolls.attack for each in fronts
        )
        if (
            is_one_attack
            and len(by_target) == len(fronts)
            and (len(fronts) == 1 or self._is_sweep or first.rolled.means.area)
        ):
            return [(Sweep if self._is_sweep else Volley)(fronts, self._works() if first.is_gated else 1)]
        attacks = {id(front.rolls.attack) for front in fronts if front.rolls.attack}
        if self._is_sweep or len(attacks) < len(fronts) or first.is_gated or self._play.has_other_rolls:
            raise Unforeseen
        if self._one_bears_on_another():
            raise Unforeseen
        return [self._series(each) if len(each) > 1 else Volley(each) for each in by_target.values()]

    def _one_bears_on_another(self) -> bool:
        """Anything may befall a target at their last exchange. Whether going prone matters is seen with other dice."""
        events = self._play.events
        lasts = {each.target: place for place, each in enumerate(events) if type(each) is Attacked}
        first = next((place for place, each in enumerate(events) if type(each) is Attacked), 0)
        misses = ((0, each) for each in self._events[len(events) :])
        for place, event in (*enumerate(events[first:], first), *misses):
            if type(event) is Damaged and event.who not in self._command.targets:
                return True
            is_change = type(event) is EffectEnded or (type(event) is EffectBegan and event.effect.name != PRONE.name)
            if is_change and place <= lasts.get(getattr(event, "who", ""), place):
                return True
        return False

    def _series(self, fronts: Sequence[Front]) -> Series:
        """Each must meet the target as the first did, whatever came between."""
        first, target = fronts[0], fronts[0].target
        if not 0 < target.hits * len(fronts) <= LONGEST_SERIES or is_down(self._state, target.id):
            raise Unforeseen
        for front in fronts:
            if front.collisions or any(way.barriers for way in front.ways):
                raise Unforeseen
            if front.rolls.soak and first.rolls.soak and front.rolls.soak != first.rolls.soak:
                raise Unforeseen
        if len(stages_of(involving(self._state, target.id), self._command, target.id)) > 2:
            raise Unforeseen
        return Series(fronts)

    def _works(self) -> float:
        """The chance of getting past the rolls that must come first."""
        command = self._command

        def start(play: Play) -> bool:
            who, targets = play.character(command.who[0]), play.characters(command.targets)
            return act_steps.start(play, prepare(play.state, who, command.using, targets, command.tactics))

        ways = [chance * bool(started) for _, started, chance in every_way(self._state, command, start)]
        if len(command.who) > 1 or len(ways) == 1:
            raise Unforeseen
        return sum(ways)

    def _check_rehearsal(self) -> None:
        """Every roll to hit, and every wound to a target, must be one that the sums foretell."""
        play, targets = self._play, set(self._command.targets)
        verdicts = [each for each in play.events if type(each) is Attacked and each.target in targets]
        verdicts = verdicts or [
            each
            for each in play.events
            if type(each) is Judged and each.target in targets and each.who in self._command.who
        ]
        aimed = [front for front in self.fronts[: 1 if self._is_sweep else None] if front.rolls.attack]
        if len(verdicts) != len(aimed) or not all(map(_foretells_verdict, aimed, verdicts)):
            raise Unforeseen
        self._check_wounds(play, list(zip(self.fronts, play.attempts, strict=True)))

    def _check_wounds(self, play: Watched, played: Sequence[tuple[Front, Attempt]]) -> None:
        targets = set(self._command.targets)
        wounds = sum(type(each) is Damaged and each.who in targets for each in play.events)
        if wounds != sum(bool(impact.wound) for _, attempt in played for impact in attempt.impacts):
            raise Unforeseen
        if not all(_foretells_wound(self._state, front, attempt) for front, attempt in played):
            raise Unforeseen

    def _check_collisions(self, played: Sequence[tuple[Front, Attempt]]) -> None:
        upset = [front for front, attempt in played if not _foretells_collision(self._state, front, attempt)]
        if not upset:
            return
        fixed = [
            front
            for front in self.fronts
            if not any(roll and roll.dice for roll in (*front.rolls[:2], front.rolls.soak))
        ]
        damage, is_burst = upset[0].rolls.damage, len(self.fronts) > 1 and not self.fronts[0].rolls.attack
        if not (is_burst and damage and damage.dice) or damage.misfires or not set(upset) <= set(fixed):
            raise Unforeseen
        targets = {front.target.id for front in fixed}
        breaches = Breaches(self._state, self._command, targets, totals_of(damage)[0], self._known)
        for front in fixed:
            front.collisions = Breached(breaches, front.target.id)
        self.sums_spends = False

    def _check_with_other_dice(self) -> None:
        """Neither a miss nor a fall may change what comes after it, but that nobody attacks the fallen again."""
        state, command = self._state, self._command
        if self._may_be_several:
            missing = stage(state, command, thwarted)
            missing.decide()
            if _rolls_to_hit(missing, command) != _rolls_to_hit(self._play, command):
                raise Unforeseen
        harmful = Watched.staged(state, command, loaded)
        harmful.decide()
        attempts, played, lost = iter(harmful.attempts), list[tuple[Front, Attempt]](), dict[str, int]()
        for front, harmless in zip(self.fronts, self._play.attempts, strict=True):
            target = front.target
            if target.id in lost and lost[target.id] >= target.hits:
                continue
            attempt = next(attempts, None)
            if not attempt or _aim_of(attempt) != _aim_of(harmless):
                raise Unforeseen
            played.append((front, attempt))
            lost[target.id] = lost.get(target.id, 0) + sum(each.wound.lost for each in attempt.impacts if each.wound)
        if next(attempts, None):
            raise Unforeseen
        self._check_wounds(harmful, played)
        self._check_collisions(played)


def _own_blow(attempt: Attempt) -> Impact | None:
    return next((each for each in attempt.impacts[:1] if each.blow.attacker is attempt.rolled.who), None)


def _may_collide(state: GameState, attempt: Attempt) -> bool:
    """The greatest force usually shows it, unless a driver keeps control or it hurls them in some other way."""
    rolled = attempt.rolled
    is_hurled = THROWN.answers(traits_of(state, state.characters[rolled.who.id]), "outward")
    return bool(is_thing(rolled.target) or is_hurled or any(not each.blow.attacker for each in attempt.impacts))


def _foretells_wound(state: GameState, front: Front, attempt: Attempt) -> bool:
    way, blow, (*_, damage, soak) = _way_rehearsed(state, front), _own_blow(attempt), front.rolls
    if any(each.blow.attacker or not front.collisions for each in attempt.impacts[bool(blow) :]):
        return False
    if not (way and way.blow and damage and blow):
        return not blow and not (way and any(each.blow for each in front.ways))
    landed = way.landed(way.terms.result(damage.total))
    return (landed, lost_in_rehearsal(soak, landed)) == ((blow.wound.damage, blow.wound.lost) if blow.wound else (0, 0))


def _foretells_collision(state: GameState, front: Front, attempt: Attempt) -> bool:
    way, blow, damage = _way_rehearsed(state, front), _own_blow(attempt), front.rolls.damage
    if not (way and isinstance(front.collisions, Collisions)):
        return len(attempt.impacts) == bool(blow)
    rolled, lost = way.terms.result(damage.total) if damage else 0, blow.wound.lost if blow and blow.wound else 0
    return front.collisions.foretells(way, rolled, lost, attempt)


def _way_rehearsed(state: GameState, front: Front) -> Way | None:
    attack, defense, *_ = front.rolls
    dodged = defense.rehearsed if defense else HELPLESS
    if not attack:
        share = share_of(state, dodged.result) if defense else 1
        return next((way for way in front.ways if way.share == share), None)
    aimed = attack.rehearsed
    met = (way for way in reversed(front.ways) if not aimed.hopeless and aimed.result >= _needed(front, way))
    return next(met, None)


def _needed(front: Front, way: Way) -> int:
    dodged = front.rolls.defense.rehearsed if front.rolls.defense else HELPLESS
    return way.alone if dodged.hopeless else dodged.result + way.lead


def _foretells_verdict(front: Front, verdict: Judged) -> bool:
    assert front.rolls.attack
    aimed, needed = front.rolls.attack.rehearsed, _needed(front, next(way for way in front.ways if way.is_hit))
    hit = not aimed.hopeless and aimed.result >= needed
    short = aimed.result - needed + 1 if hit else needed - aimed.result
    return verdict.target == front.target.id and verdict.won == hit and verdict.short in (0, short)


def _aim_of(attempt: Attempt) -> tuple[object, ...]:
    return attempt.rolled.who.id, attempt.rolled.target.id, attempt.attack, attempt.defense


def _rolls_to_hit(play: Play, command: Attack) -> list[tuple[object, ...]]:
    """A counter-attack's are left out."""
    targets = set(command.targets)
    return [
        (each.who, each.label, each.multiplier, each.dice_bonus, each.result_bonus)
        for each in play.events
        if isinstance(each, Rolled | Stood) and each.label == ("defense" if each.who in targets else "attack")
    ]
