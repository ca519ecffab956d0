"""A mutant's reaction to a gas, drug, poison or radiation: rolled at the first contact, and kept."""

import re

from longbox.engine.core.names import squash
from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.extras import SheetExtra
from longbox.engine.games.supermen.rolls import attempt, chance, plain_roll
from longbox.engine.games.supermen.scores import is_guest, mapping
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, GameState, Play, say

REACTION = "reaction"


def is_substance(kind: str) -> bool:
    return bool({"gas", "drug", "poison", "radiation"} & set(re.findall(r"[a-z]+", kind)))


def mutation(state: GameState, who: Character) -> int:
    if is_guest(who):
        return mapping(state, who)["mutation"] if "mutant" in who.effects else 0
    return SheetExtra.of(who.sheet).mutation or 0


def reactions(who: Character) -> dict[str, int]:
    return {effect.detail: effect.level for effect in effects.named(who, REACTION)}


def reaction_to(who: Character, substance: str) -> int | None:
    return next((level for met, level in reactions(who).items() if squash(met) == squash(substance)), None)


def react(play: Play, who: Character, substance: str) -> int:
    """The bonus to Skin Temper, or to the Radiation Roll."""
    bonus = reaction_to(who, substance)
    if bonus is not None or not (percent := mutation(play.state, who)):
        return bonus or 0
    bonus = 0
    if attempt(play, chance(who, "mutation", say("supermen.mutants.percentage"), percent)) >= 0:
        bonus = RULEBOOK.values(play.state, "mutants")["base"] - plain_roll(play, who, REACTION, "2d10")
    effects.begin(play, who, Effect(REACTION, substance.lower(), bonus, quiet=True))
    _tell_reaction(play, who, substance, bonus)
    return bonus


def meet(play: Play, who: Character, substance: str) -> None:
    """As `react`, but it reports the reaction even when nothing is rolled."""
    if reaction_to(who, substance) is not None or not mutation(play.state, who):
        _tell_reaction(play, who, substance, reaction_to(who, substance) or 0)
    react(play, who, substance)


def _tell_reaction(play: Play, who: Character, substance: str, bonus: int) -> None:
    play.tell(who, "supermen.mutants.reaction", substance=substance, bonus=bonus)
