"""`odds`: the exact chance of a task roll, and the throws with which an attack is played out.

An attack has few enough dice to be played for real in every way that they can fall.
"""

from longbox.engine.analysis.odds_types import CheckOdds, check_odds_of
from longbox.engine.games.blues import RULEBOOK
from longbox.engine.games.blues.attacks import means_of
from longbox.engine.games.blues.checks import difficulties, figure_taken, task_for
from longbox.engine.games.blues.tasks import modified
from longbox.engine.mechanics.rehearsal import rehearse
from longbox.engine.mechanics.stored_commands import Check
from longbox.engine.toolkit import Character, GameState

THROWS = [first + second for first in range(1, 7) for second in range(1, 7)]


def attack_names(state: GameState, who: Character) -> list[str]:
    return list(means_of(state, who))


def check_odds(state: GameState, command: Check) -> CheckOdds:
    rehearse(state, command)
    task = modified(task_for(state, state.characters[command.who[0]], command.ability, command.tactics), command.mods)
    tiers = difficulties(state, command) or [RULEBOOK.values(state, "task-difficulties")["challenging"]]
    throws = THROWS if (taken := figure_taken(state, command)) is None else [taken]
    return check_odds_of({tier: sum(throw + task.bonus >= tier for throw in throws) / len(throws) for tier in tiers})
