"""Finding `odds` by playing a command out, for every way that its dice can fall or else for a random sample."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from longbox.engine.analysis.odds_types import (
    AttackOdds,
    CheckOdds,
    Odds,
    TargetOdds,
    attack_odds_of,
    check_odds_of,
    tidy,
)
from longbox.engine.analysis.throws import Faces, Throw, throws_by
from longbox.engine.core.contract import Game
from longbox.engine.core.dice import Pattern
from longbox.engine.core.games import game_of
from longbox.engine.core.play import Play
from longbox.engine.core.progress import Progress
from longbox.engine.mechanics.free_dice import FreeDice
from longbox.engine.mechanics.rehearsal import TooManyWays, every_way, is_down, rehearse
from longbox.engine.mechanics.stored_commands import Attack, Check, Contest, FreeRoll
from longbox.events.message import Message, say
from longbox.events.vocabulary import Attacked, Damaged, EffectBegan, Event, Happened, Judged, KnockedBack
from longbox.projections.state import GameState

T = TypeVar("T", bound=Hashable)
Question = Attack | Contest | Check | FreeRoll

FEWEST_TRIALS, MOST_TRIALS = 100, 1_000_000
# Work is counted in events and not in seconds, so that an estimate is the same on every machine.
USUAL_WORK = 22_000  # about a quarter of a second
WORK_A_TRIAL, CHARACTERS_AN_EVENT, WORK_ON_A_MAP = 3, 10, 1.5
TAKES_FOR_WORK = 8
WAYS_A_TRIAL = 1.5  # an exact answer is worth a longer wait


class TargetResult(NamedTuple):
    """What one trial did to one target."""

    hit: bool
    lost: int
    falls: bool


def sides_of(command: Question) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The ids of those who act, and of those whom they are up against."""
    if isinstance(command, Contest):
        return (command.who,), (command.target,)
    return command.who, command.targets if isinstance(command, Attack) else ()


def played_attack(state: GameState, command: Attack, trials: int = 0, progress: Progress | None = None) -> AttackOdds:
    targets = list(dict.fromkeys(command.targets))
    missing: dict[Message, None] = {}

    def results(play: Play) -> tuple[TargetResult, ...]:
        missing.update(dict.fromkeys(left_out(state, command, play.events)))
        return _by_target(state, play, command)

    chances, played = _outcomes(state, command, results, trials, progress)
    lost = defaultdict[int, float](float)
    for outcome, chance in chances.items():
        lost[sum(result.lost for result in outcome)] += chance
    hit = sum(chance for outcome, chance in chances.items() if any(result.hit for result in outcome))
    falls = sum(chance for outcome, chance in chances.items() if any(result.falls for result in outcome))
    tolls = tuple(
        _toll(state.characters[target].name, [(outcome[place], chance) for outcome, chance in chances.items()])
        for place, target in enumerate(targets)
    )
    odds = attack_odds_of("", hit, lost, falls)
    return replace(
        odds, targets=tolls, exact=not played, samples=played, spends_are="left out", left_out=tuple(missing)
    )


def played_check(
    state: GameState, command: Check | FreeRoll, trials: int = 0, progress: Progress | None = None
) -> CheckOdds:
    chances, played = _outcomes(state, command, partial(_tiers_met, command), trials, progress)
    tiers = {vs: sum(chance for met, chance in chances.items() if met > place) for place, vs in enumerate(command.vs)}
    return replace(check_odds_of(tiers), exact=not played, samples=played, spends_are="left out")


def played_contest(state: GameState, command: Contest, trials: int = 0, progress: Progress | None = None) -> Odds:
    chances, played = _outcomes(state, command, partial(_wins, command), trials, progress)
    return Odds(hit=tidy(chances.get(True, 0)), exact=not played, samples=played, spends_are="left out")


def results_of(state: GameState, command: Question, play: Play) -> list[int]:
    """One trial's results. For an attack: hit, knock-out and Hits lost. Otherwise 1 or 0 for each thing to win."""
    if isinstance(command, Attack):
        results = _by_target(state, play, command)
        return [
            any(each.hit for each in results),
            any(each.falls for each in results),
            sum(each.lost for each in results),
        ]
    if isinstance(command, Contest):
        return [_wins(command, play)]
    met = _tiers_met(command, play)
    return [met > place for place in range(len(command.vs))]


def affordable_trials(state: GameState, command: Question, work: int = USUAL_WORK) -> int:
    """In whole hundreds."""
    events = sum(len(rehearse(state, command, take).events) for take in range(TAKES_FOR_WORK)) / TAKES_FOR_WORK
    game = _game_of(state, command)
    each = (WORK_A_TRIAL + events) * (game.work_an_event if game else 1) + len(state.characters) / CHARACTERS_AN_EVENT
    each *= WORK_ON_A_MAP if state.map is not None else 1
    return max(FEWEST_TRIALS, round(int(work / each), -2))


def verdicts_on(events: Iterable[Event], attackers: Sequence[str], target: str) -> list[Judged]:
    """The rolls to hit, a vehicle's included, or for a move that has none, its contests."""
    found = [each for each in events if isinstance(each, Judged) and each.target == target]
    return [each for each in found if type(each) is Attacked] or [each for each in found if each.who in attackers]


def left_out(state: GameState, command: Attack, events: Sequence[Event]) -> Iterator[Message]:
    """What happened in a trial that the odds do not measure."""
    attacked, targets = False, set(command.targets)
    for event in events:
        if type(event) is Damaged:
            if event.lost and event.who not in targets and event.who in state.characters:
                hurt = state.characters[event.who]
                grouped = hurt.group not in ("", hurt.name)
                yield say("analysis.others-hits", who=hurt.group if grouped else hurt.name, group=grouped)
        elif type(event) is EffectBegan:
            effect = event.effect
            if event.who in targets and effect.source in command.who and not effect.quiet:
                yield say("analysis.later-effect", effect=effect.name.replace("-", " "))
        elif type(event) is Attacked:
            attacked = True
        elif type(event) is Judged and attacked and event.who in command.who and event.target in targets:
            yield say("analysis.later-contest", what=event.what)


def _outcomes(
    state: GameState, command: Question, read: Callable[[Play], T], trials: int, progress: Progress | None
) -> tuple[dict[T, float], int]:
    """The chance of each outcome, and how many trials it rests on: none if it is exact.

    With no number of `trials`, they are as many as a table will wait for.
    """
    trials = trials or affordable_trials(state, command)
    chances, most = defaultdict[T, float](float), int(trials * WAYS_A_TRIAL)
    with suppress(TooManyWays):
        ways = every_way(state, command, most=most, throws=cache(partial(_throws, state, command)))
        for play, _, chance in islice(ways, most):
            chances[read(play)] += chance
        if next(ways, None) is None:
            return chances, 0
    chances.clear()
    for take in range(trials):
        chances[read(rehearse(state, command, take))] += 1 / trials
        if progress:
            progress(take + 1, trials)
    return chances, trials


def _game_of(state: GameState, command: Question) -> Game | None:
    """None for free dice."""
    return None if isinstance(command, FreeRoll) else game_of(state.characters[sides_of(command)[0][0]])


def _throws(state: GameState, command: Question, label: str, dice: Pattern) -> list[Throw] | None:
    if dice.again:
        return None
    if game := _game_of(state, command):
        kind = game.odds.kind_of_throw(state, command, label, dice)
    else:
        kind = _in_order if isinstance(command, FreeRoll) and _keeps_some(command.free) else sum
    return kind and throws_by(kind, dice)


def _keeps_some(free: FreeDice | str) -> bool:
    if isinstance(free, FreeDice):
        return bool(free.keep)
    from longbox.engine.mechanics.dice_formulas import Term, rolls_in
    from longbox.engine.mechanics.dice_parser import parse

    return any(isinstance(each, Term) and each.selection for each in rolls_in(parse(free).formula))


def _in_order(faces: Faces) -> Faces:
    return tuple(sorted(faces))


def _tiers_met(command: Check | FreeRoll, play: Play) -> int:
    """A check's last verdict is against the lowest tier that it missed, if it missed any."""
    verdicts = [event for event in play.events if isinstance(event, Judged)]
    if not verdicts:
        return 0
    return len(command.vs) if verdicts[-1].won else bisect_left(command.vs, verdicts[-1].against)


def _wins(command: Contest, play: Play) -> bool:
    return any(verdict.won for verdict in verdicts_on(play.events, [command.who], command.target))


def _by_target(state: GameState, play: Play, command: Attack) -> tuple[TargetResult, ...]:
    """For each target. The events are sorted among them first, or the time would grow as their square."""
    concerning = {target: list[Event]() for target in command.targets}
    for event in play.events:
        if isinstance(event, Judged | Happened):
            concerning.get(event.target, []).append(event)
        elif isinstance(event, Damaged | KnockedBack | EffectBegan):
            concerning.get(event.who, []).append(event)
    results: list[TargetResult] = []
    for target, events in concerning.items():
        verdicts = verdicts_on(events, command.who, target)
        hit = any(verdict.won for verdict in verdicts) if verdicts else any(map(_reaches, events))
        lost = sum(event.lost for event in events if type(event) is Damaged)
        results.append(TargetResult(hit, lost, is_down(play.state, target) and not is_down(state, target)))
    return tuple(results)


def _reaches(event: Event) -> bool:
    """For an attack that needs no roll to hit, of an event that concerns its target."""
    return bool(event.effect.source) if isinstance(event, EffectBegan) else not isinstance(event, Judged)


def _toll(name: str, results: Sequence[tuple[TargetResult, float]]) -> TargetOdds:
    return TargetOdds(
        name,
        tidy(sum(chance for result, chance in results if result.hit)),
        tidy(sum(chance * result.lost for result, chance in results)),
        tidy(sum(chance for result, chance in results if result.falls)),
    )
