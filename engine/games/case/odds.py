"""`odds`: the exact chances of an attack, a check or a contest.

They come from the same columns, results and protections as the real roll.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from math import prod

from msgspec.structs import replace

from longbox.engine.analysis.odds_types import AttackOdds, CheckOdds, Odds, attack_odds_of, check_odds_of, tidy
from longbox.engine.core.command import Command
from longbox.engine.games.case import hooks, strikes, wounds
from longbox.engine.games.case.attacks import plan
from longbox.engine.games.case.checks import act_of, roll_to_beat, tests_of
from longbox.engine.games.case.gather import traits_of
from longbox.engine.games.case.harm import DECREASING, toxin_of
from longbox.engine.games.case.hooks import Act, Blow, Strike, Test
from longbox.engine.games.case.protection import avoidance, soften
from longbox.engine.games.case.ranks import COLOURS, GREEN, HIGHEST_ROLL, ladder
from longbox.engine.games.case.results import affliction, holder_of
from longbox.engine.games.case.rolls import ActionRoll, Column, column_of
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.additive_rolls import situational, total
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.rehearsal import every_way, is_down, rehearse
from longbox.engine.mechanics.stored_commands import Attack, Check, Contest
from longbox.engine.rulebook.hooks import Traits
from longbox.engine.toolkit import Character, GameState, Message, Play, say

FELLING = {"stun": "stun", "daze": "stun", "kill": "kill"}  # results, with the check that each calls for


def attack_names(state: GameState, who: Character) -> list[str]:
    return list(strikes.means_of(state, who))


def attack_odds(state: GameState, command: Attack, *, spends: bool = True) -> AttackOdds | None:
    """Against the target, or whoever shields them."""
    rehearse(state, command)
    who = state.characters[command.who[0]]
    strike, *others = plan(state, who, command)
    if others or command.who[1:]:
        return None
    target, acting = strike.target, _chance_to_act(command, Act(state, who, "attack"), strike.mine)
    hit, out, lost = 0.0, 0.0, defaultdict[int, float](float)
    put_out = _chance_to_be_put_out(command, strike)
    falls = cache(partial(_chance_to_fall, command, strike))
    for guarded, guard_chance in _guarded(command, strike, list(strikes.guards_to_roll(strike).items())):
        for colour, colour_chance in _column(command, strikes.attack_test(guarded)).chances().items():
            result, chance = strikes.result_of(guarded, colour), acting * guard_chance * colour_chance
            hit += chance * (result != strikes.MISS)
            felled = 0.0
            for amount, jars, share in _outcomes(command, guarded, result):
                lost[min(amount, target.hits)] += chance * share
                felled += share * (1 if amount >= max(1, target.hits) else jars and falls(FELLING.get(result)))
            out += chance * (felled + (1 - felled) * put_out * (result != strikes.MISS))
    odds = attack_odds_of(target.name, hit, lost, out * standing(target))
    notices = () if target.id in command.targets else (say("case.odds.shielded", who=target.name),)
    return replace(odds, left_out=tuple(_left_out(strike)), notices=notices)


def check_odds(state: GameState, command: Check) -> CheckOdds:
    rehearse(state, command)
    who = state.characters[command.who[0]]
    tests = tests_of(state, who, command.ability, command.vs, command.tactics)
    acting = 1 if tests[0].resisting else _chance_to_act(command, act_of(tests[0]), traits_of(state, who))
    marks: Sequence[int | str] = command.vs or _named_marks(state, command)
    chances = (acting * _column(command, test).chance() for test in tests)
    return check_odds_of(dict(zip(marks, chances, strict=True)))


def contest_odds(state: GameState, command: Contest) -> Odds:
    rehearse(state, command)
    who, foe = state.characters[command.who], state.characters[command.target]
    (test,), (answer,) = tests_of(state, who, command.ability, (), {}), tests_of(state, foe, command.against, (), {})
    mine, theirs = ActionRoll(0, _column(command, test), ()), _column(command, answer)
    needs = (roll_to_beat(mine, ActionRoll(roll, theirs, ()), by=1) for roll in range(1, HIGHEST_ROLL + 1))
    wins = sum(max(0, HIGHEST_ROLL + 1 - needed) for needed in needs) / HIGHEST_ROLL**2
    return Odds(hit=tidy(wins * _chance_to_act(command, act_of(test), traits_of(state, who))))


def _named_marks(state: GameState, command: Check) -> list[str]:
    """A colour, or ranks from the lowest up."""
    words = [word.strip() for word in command.tactics.get("vs", COLOURS[GREEN]).split(",")]
    return sorted(words, key=ladder(state).named) if len(words) > 1 else words


def _left_out(strike: Strike) -> Iterator[Message]:
    if DECREASING in strike.means.harm.riders:
        yield say("case.odds.decreasing")
    if holder_of(strike) or "luring" in strike.target.effects:
        yield say("case.odds.stray")


def _outcomes(command: Command, strike: Strike, result: str) -> Iterable[tuple[int, bool, float]]:
    """The damage that gets through, whether the blow still jars, and the chance of that."""
    if result in strikes.WOUNDING:
        return _losses(command, strikes.blow_of(strike))
    return [(0, soften(strikes.blow_of(strike)).jars, 1)] if result in FELLING else ()


def _chance_to_fall(command: Command, strike: Strike, check: str | None) -> float:
    if check is None:
        return 0

    def roll_it(play: Play) -> None:
        who, by = play.characters((strike.target.id, strike.who.id))
        wounds.CHECKS[check](play, replace(strikes.blow_of(strike), state=play.state, who=who, by=by))

    ways = every_way(strike.state, command, roll_it)
    return sum(chance for play, _, chance in ways if is_down(play.state, strike.target.id))


def _chance_to_be_put_out(command: Command, strike: Strike) -> float:
    """By a condition that the power inflicts, once it has hit."""
    power = strike.means.power
    if not (power and (shape := shapes.knock_out_of(power)) and (test_of := affliction(strike, power))):
        return 0
    return 1 - _column(command, test_of(shape.resist)).chance() if shape.resist else 1


def _chance_to_act(command: Command, act: Act, traits: Traits) -> float:
    return prod(_column(command, trial.test).chance() for trial in hooks.TRIAL.ask(traits, act))


def _column(command: Command, test: Test) -> Column:
    return column_of(test, total(situational(command.mods, test.who, test.label)))


def _guarded(command: Command, strike: Strike, tests: Sequence[tuple[str, Test]]) -> Iterator[tuple[Strike, float]]:
    """The strike as it stands after each way that the defensive maneuvers can go."""
    if not tests:
        yield strike, 1
        return
    (rule, test), *rest = tests
    for colour, chance in _column(command, test).chances().items():
        for guarded, share in _guarded(command, replace(strike, guards={**strike.guards, rule: colour}), rest):
            yield guarded, chance * share


def _losses(command: Command, blow: Blow) -> Iterator[tuple[int, bool, float]]:
    softened, test, toxin = soften(blow), avoidance(blow), toxin_of(blow)
    avoided = _column(command, test).chance() if test and softened.through else 0
    yield 0, False, avoided
    for more, _, chance in _losses(command, toxin) if softened.through and toxin else [(0, False, 1.0)]:
        yield softened.through + more, softened.jars, (1 - avoided) * chance
