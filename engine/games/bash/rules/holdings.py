"""Looking up what a character has: powers, their modifiers, size and best stat."""

from longbox.engine.games.bash import STATS
from longbox.engine.games.bash.rolls.roll import stat_part
from longbox.engine.games.bash.traits.gather import figure, stat
from longbox.engine.toolkit import Character, GameState, Part, Power


def grids_of(state: GameState, who: Character) -> int:
    return figure(state, who, "grids", 0)


def details_of(power: Power | None, rule: str) -> list[str]:
    """The detail of each of the power's limitations and enhancements of one kind."""
    return [each.detail for each in (*power.limitations, *power.enhancements) if each.rule == rule] if power else []


def level_of(who: Character, effect: str, power: str) -> int:
    """The level of an effect that is kept for one power, or 0 without it."""
    found = who.effects.get(f"{effect}:{power}")
    return found.level if found else 0


def all_powers(who: Character) -> list[Power]:
    """Those on their sheet and those granted by effects, whether or not they are suppressed."""
    return [*who.sheet.powers, *(power for effect in who.effects.values() for power in effect.grants)]


def best_stat(state: GameState, who: Character) -> Part:
    return stat_part(state, who, max(STATS, key=lambda name: stat(state, who, name)))
