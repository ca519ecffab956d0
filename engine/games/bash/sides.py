"""The roles (Hero, Villain, minion), who wins a tie, and in whose favour halves and damage are rounded."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

from longbox.engine.core.names import names_of, squash
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, GameState, Refusal
from longbox.events.sheet import HERO_ROLES


def in_bash(who: Character) -> Character:
    """For the commands that only this game has."""
    if who.sheet.system != "bash":
        raise Refusal("bash.game.other-game", who=who.name)
    return who


def is_hero(who: Character) -> bool:
    return who.sheet.role in HERO_ROLES


def is_minion(who: Character) -> bool:
    return who.sheet.role == "minion"


def principals(state: GameState) -> Iterator[Character]:
    """The Heroes and Villains who play this game."""
    roles = (*HERO_ROLES, "villain")
    return (who for who in state.characters.values() if who.sheet.system == "bash" and who.sheet.role in roles)


def is_named_by(state: GameState, other: Character, trait: Trait) -> bool:
    """Whether the trait's detail, as in "Rogue's Gallery: Vex, Undertow", lists this character."""
    listed = {squash(name) for name in trait.detail.split(",") if name.strip()}
    return not listed.isdisjoint(names_of(state, other))


def heroism(who: Character) -> int:
    """The more heroic wins a tie, and a Villain loses one to anybody."""
    role = who.sheet.role
    if role in HERO_ROLES:
        return 3 if role == "hero" else 1
    return 2 if who.sheet.side == "hero" else -1 if role == "villain" else 0


def round_damage(amount: Fraction | int, target: Character, attacker: Character | None) -> int:
    """In a Hero's favour and against a Villain, and with neither involved, down."""
    if attacker and is_minion(attacker) and is_minion(target):
        return floor(amount)
    return ceil(amount) if (heroism(attacker) if attacker else 0) > heroism(target) else floor(amount)


def half(amount: int, who: Character) -> int:
    """Of something that is to their good, so a Hero's rounds up."""
    return (amount + is_hero(who)) // 2
