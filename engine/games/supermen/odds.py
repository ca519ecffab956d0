"""`odds`: the exact chances of an attack, a check or a contest.

They come from the same trials as the real rolls.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod

from msgspec.structs import replace

from longbox.engine.analysis.odds_types import AttackOdds, CheckOdds, Odds, attack_odds_of, check_odds_of, tidy
from longbox.engine.core.command import Modifier
from longbox.engine.games.supermen import RULEBOOK, mutants
from longbox.engine.games.supermen.attacks import Aim, aim_at, means_of, save_against
from longbox.engine.games.supermen.checks import RADIATION, deed_for
from longbox.engine.games.supermen.deeds import Deed
from longbox.engine.games.supermen.harm import Blow, land, protection
from longbox.engine.games.supermen.hooks import Trial
from longbox.engine.games.supermen.rolls import PERCENTILE, modified
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.rehearsal import is_down, rehearse, stage
from longbox.engine.mechanics.stored_commands import Attack, Check, Contest
from longbox.engine.toolkit import Character, GameState

FACES = range(1, 11)


def attack_names(state: GameState, who: Character) -> list[str]:
    return list(means_of(state, who))


def attack_odds(state: GameState, command: Attack, *, spends: bool = True) -> AttackOdds | None:
    rehearse(state, command)
    who, target, *others = (state.characters[each] for each in command.who + command.targets)
    if others:
        return None
    aim = aim_at(state, who, target, command)
    reactions = _reactions(state, target, aim.kind) if mutants.is_substance(aim.kind) else {None: 1.0}
    hits = {quality: share for quality, share in _qualities(aim.deed, command.mods).items() if quality >= 0}
    lost = defaultdict[int, float](float)
    for (quality, share), (reaction, its_share) in product(hits.items(), reactions.items()):
        through = aim.blow(state, quality).damage - protection(state, target, aim.kind, reaction)
        lost[0 if aim.harmless else max(0, through)] += share * its_share
    out = sum(share for amount, share in lost.items() if _fells(state, command, aim, amount))
    out += (sum(hits.values()) - out) * _chance_to_be_put_out(state, command, aim)
    return attack_odds_of(target.name, sum(hits.values()), lost, out)


def check_odds(state: GameState, command: Check) -> CheckOdds:
    rehearse(state, command)
    who = state.characters[command.who[0]]
    deed = deed_for(state, who, command.ability, command.tactics)
    trial, through = modified(deed.trial, command.mods), _through_gates(deed, command.mods)
    radiation = command.ability == RADIATION and not deed.acting.used
    reactions = _reactions(state, who, command.tactics.get("to") or RADIATION) if radiation else {None: 1.0}

    def chance(tier: int) -> float:
        return through * sum(share * _chance(trial, (bonus or 0) - tier) for bonus, share in reactions.items())

    return check_odds_of({tier: chance(tier) for tier in command.vs or [0]})


def contest_odds(state: GameState, command: Contest) -> Odds:
    """Whoever is stopped before their roll loses to anyone who is not."""
    rehearse(state, command)
    who, other = state.characters[command.who], state.characters[command.target]
    mine = _qualities(deed_for(state, who, command.ability, {"action": "", **command.tactics}), command.mods)
    theirs = _qualities(deed_for(state, other, command.against, {"action": ""}), command.mods)
    matched = sum(mine[quality] * theirs[other] for quality, other in product(mine, theirs) if other >= quality)
    return Odds(hit=tidy(sum(mine.values()) - matched))


def _qualities(deed: Deed, mods: Sequence[Modifier]) -> dict[int, float]:
    """The chance of getting as far as an action roll, and making it by each margin."""
    trial, through = modified(deed.trial, mods), _through_gates(deed, mods)
    return {trial.target - result: share * through for result, share in _results(trial.dice, True).items()}


def _fells(state: GameState, command: Attack, aim: Aim, lost: int) -> bool:
    """Dice decide whether a grave wound kills, but not whether it fells."""
    play = stage(state, command)
    blow: Blow = replace(aim.blow(state, 0), target=play.character(aim.target.id), damage=lost, kind="", exact=True)
    land(play, blow)
    return is_down(play.state, aim.target.id) and not is_down(state, aim.target.id)


def _chance_to_be_put_out(state: GameState, command: Attack, aim: Aim) -> float:
    """By a condition that the power inflicts, once it has hit."""
    if not (aim.power and (shape := shapes.knock_out_of(aim.power))) or is_down(state, aim.target.id):
        return 0
    return 1 - _chance(modified(save_against(state, aim, aim.power, shape.resist), command.mods)) if shape.resist else 1


def _through_gates(deed: Deed, mods: Sequence[Modifier]) -> float:
    return prod(_chance(modified(gate.trial, mods)) for gate in deed.gates)


def _chance(trial: Trial, bonus: int = 0) -> float:
    return sum(share for result, share in _results(trial.dice, trial.action).items() if result <= trial.target + bonus)


def _reactions(state: GameState, who: Character, substance: str) -> dict[int | None, float]:
    """What a first contact may add. None stands for whatever is recorded already."""
    if mutants.reaction_to(who, substance) is not None:
        return {None: 1.0}
    mutated, base = mutants.mutation(state, who) / 100, RULEBOOK.values(state, "mutants")["base"]
    return {None: 1 - mutated} | {base - roll: mutated * share for roll, share in _results("2d10", False).items()}


@cache
def _results(dice: str, action: bool) -> dict[int, float]:
    if dice == PERCENTILE:
        return dict.fromkeys(range(1, 101), 0.01)
    one_die = dict.fromkeys(FACES, 0.1)
    if action:
        del one_die[1]
        one_die |= {1 - again: 0.01 for again in FACES}
    results: defaultdict[int, float] = defaultdict(float)
    for (first, share), (second, other_share) in product(one_die.items(), repeat=2):
        results[first + second] += share * other_share
    return results
