"""The summaries of the rules on a character's sheet, for a player who has no rulebook."""

from typing import Any

from longbox.engine.core.games import game_of
from longbox.projections.state import Character, GameState
from longbox.projections.stranger import Stranger


def guide_to(state: GameState, who: Character) -> dict[str, Any]:
    """`rules` has the rulebook's summary of each rule on the sheet, once, with the names that the sheet gives it."""
    sheet, game = who.sheet, game_of(who)
    modifiers = [each for power in sheet.powers for each in (*power.limitations, *power.enhancements)]
    names: dict[str, dict[str, None]] = {}
    for each in (*sheet.powers, *modifiers, *sheet.advantages, *sheet.disadvantages, *sheet.weaknesses):
        if each.rule in game.rulebook:
            names.setdefault(each.rule, {})[each.name] = None
    rules = [{"names": list(called), "summary": game.rulebook[rule].summary} for rule, called in names.items()]
    return {"priority": "" if isinstance(who, Stranger) else game.views.priority(state, who), "rules": rules}
