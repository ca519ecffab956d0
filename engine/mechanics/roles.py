"""The roles that every game has, such as villain and minion, who is on the heroes' side, and who plays a game."""

from longbox.events.sheet import FOE_ROLES, HERO_ROLES
from longbox.projections.state import Character, GameState

ROLES = (*HERO_ROLES, *FOE_ROLES)  # those that every game has
COMBATANTS = (*ROLES, "summon")  # a vehicle or a wall neither wins nor loses


def with_the_heroes(who: Character) -> bool:
    return who.sheet.is_with_the_heroes


def are_friends(who: Character, other: Character) -> bool:
    return with_the_heroes(who) == with_the_heroes(other)


def cast_of(state: GameState, system: str) -> list[Character]:
    return [who for who in state.characters.values() if who.sheet.system == system]
