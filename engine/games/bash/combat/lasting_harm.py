"""Effects that keep harming or holding someone, and getting free of them."""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.panels import lose_panel
from longbox.engine.games.bash.combat.quick_checks import check, stat_test
from longbox.engine.games.bash.traits.questions import Exchange
from longbox.engine.games.bash.traits.switches import bestow
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Effect, GameState, Play, Power, say

_FRESH = Tally("just struck by {}", "page")


def struggle(play: Play, who: Character, bonds: Effect) -> None:
    """A Brawn check against the effect's level. It takes the panel unless it succeeds by enough."""
    result = check(play, stat_test(play.state, who, "brawn", tags=["strain"]), [bonds.level], "Brawn")
    if result is not None:
        effects.end(play, who, bonds.key, say("bash.conditions.breaks-free"))
    if result is None or result - bonds.level < RULEBOOK.values(play.state, bonds.name)["keeps_panel"]:
        lose_panel(play, who, say("bash.conditions.panel-lost/struggling"))


def shake_off(play: Play, who: Character, effect: Effect) -> bool:
    """A Mind check against the condition's difficulty, which ends it."""
    difficulty = RULEBOOK.values(play.state, effect.name)["difficulty"]
    if check(play, stat_test(play.state, who, "mind", tags=[Tag.MENTAL]), [difficulty], "Mind") is None:
        return False
    effects.end(play, who, effect.key, say("bash.conditions.shakes-off"))
    return True


def afflict(play: Play, rolled: Exchange, power: Power | None, effect: Effect, *, kept: bool = True) -> None:
    """Leave an effect that does its harm again from the next page. See `is_fresh`."""
    if play.state.fight and effect.key not in rolled.target.effects:
        _FRESH.of(effect.key).set(play, rolled.target)
    bestow(play, rolled.who, power, rolled.target, effect, kept=kept)


def is_fresh(state: GameState, who: Character, effect: Effect) -> bool:
    return bool(_FRESH.of(effect.key).get(state, who))
