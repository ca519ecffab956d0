"""A character's current scores, power ranks, Experience row and Resist Death, also for other games' characters."""

from typing import Any, Literal

from longbox.engine.core.games import game
from longbox.engine.games.supermen import EXPERIENCE, RULEBOOK, SCORES, SYSTEM
from longbox.engine.games.supermen.charts import look_up
from longbox.engine.games.supermen.extras import SheetExtra
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.shapes import POWER_EFFECTS, Shape
from longbox.engine.mechanics.stat_changes import changes_to
from longbox.engine.toolkit import Character, GameState, Power

Nature = Literal["robot", "wizard", "psychic"]


def is_guest(who: Character) -> bool:
    return who.sheet.system != SYSTEM


def mapping(state: GameState, guest: Character) -> dict[str, Any]:
    return game(guest.sheet.system).rulebook.values(state, "life-course")


def score(state: GameState, who: Character, name: str) -> int:
    if is_guest(who):
        across = mapping(state, who)
        return across["base"] + across["a_point"] * who.stats[across["scores"][name]]
    value = who.stats[name] + sum(change.level for change in changes_to(who, name))
    value += sum(bonus for each in who.sheet.powers if (bonus := shapes.bonus(each, name)) and _is_on(state, who, each))
    if name == "perception":
        value += sum(rows_gained(state, who))
    return value if name == "beauty" else max(0, value)


def scores(state: GameState, who: Character) -> dict[str, int]:
    return {name: score(state, who, name) for name in SCORES}


def power_rank(state: GameState, who: Character, power: Power) -> int:
    if is_guest(who):
        return power.level * mapping(state, who)["rank_a_level"]
    return who.aged.get(power.name.lower(), power.level)


def powers_on(state: GameState, who: Character) -> list[Power]:
    """Those that have arrived and are not switched off. A guest's powers belong to their own game."""
    own = () if is_guest(who) else who.sheet.powers
    return [power for power in own if _is_on(state, who, power)]


def _is_on(state: GameState, who: Character, power: Power) -> bool:
    return bool(power_rank(state, who, power)) and shapes.is_on(who, shapes.switch_of(power))


def amount_of(state: GameState, who: Character, power: Power, shape: Shape) -> int:
    """An effect's figure: the sheet's own, or else the one that follows from the power's rank today."""
    rank, figures = power_rank(state, who, power), RULEBOOK.values(state, POWER_EFFECTS)
    usual = {"movement": rank * figures["metres_a_rank"], "invisible": figures["invisible"]}
    return shape.figure(usual.get(shape.shape, look_up(state, "square", rank)))


def is_a(who: Character, nature: Nature) -> bool:
    """A robot, wizard or psychic: so written on the sheet, or made so by an effect."""
    return bool(getattr(SheetExtra.of(who.sheet), nature)) or nature in who.effects


def experience_row(state: GameState, experience: int) -> int:
    row, top = 0, max(1, RULEBOOK.values(state, "experience")["first_row_to"])
    while experience > top << row:
        row += 1
    return row


def rows_gained(state: GameState, who: Character) -> range:
    """The rows of Experience reached in play; a sheet already holds the benefits of those before."""
    first = experience_row(state, SheetExtra.of(who.sheet).experience or 0)
    return range(first + 1, experience_row(state, who.pools.get(EXPERIENCE, 0)) + 1)


def point_multiplier(state: GameState, who: Character) -> int:
    """As a percentage."""
    row = experience_row(state, who.pools.get(EXPERIENCE, 0))
    return 100 + row * RULEBOOK.values(state, "experience")["percent_a_row"]


def resist_death(state: GameState, who: Character) -> int:
    base = who.sheet.hits + score(state, who, "newoen") - RULEBOOK.values(state, "body-figures")["resist_death_less"]
    return look_up(state, "doubles", base) + len(rows_gained(state, who))
