"""`effect`: putting on and lifting conditions and changes of rank."""

from longbox.engine.games.blues import ATTRIBUTES, RULEBOOK
from longbox.engine.games.blues.gather import upkeep
from longbox.engine.games.blues.harm import STAGGERED, reckon, state_due, succumb
from longbox.engine.mechanics import effects, stat_changes
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.toolkit import Character, Effect, GameState, Play, Refusal, say
from longbox.events.vocabulary import NARRATOR


def effect_named(state: GameState, who: Character, text: str) -> Effect:
    return stat_changes.effect_named(RULEBOOK, ATTRIBUTES, text)


def begin(play: Play, who: Character, effect: Effect) -> None:
    if effect.name in RULEBOOK and "from-a-power" in RULEBOOK[effect.name].qualities:
        raise Refusal("blues.conditions.from-a-power", name=RULEBOOK[effect.name].name)
    if who.id == NARRATOR and (effect.name in RULEBOOK or effect.name == stat_changes.STAT_CHANGE):
        raise Refusal("blues.conditions.not-for-scene")
    if effect.name not in (STAGGERED, UNCONSCIOUS, DEAD):
        stat_changes.begin_stacking(play, who, effect)
    elif effect.name == state_due(play.state, who):
        raise Refusal("blues.conditions.already", who=who.name, effect=effect.name)
    else:
        succumb(play, who, effect)


def end(play: Play, who: Character, effect: Effect) -> None:
    if who.id != NARRATOR and effect.name == state_due(play.state, who):
        play.forbid(who, "blues.conditions.still-down", hits=who.hits)
    effects.end(play, who, effect.key, say("blues.conditions.lifted"))
    if who.id != NARRATOR and effect.name == DEAD:
        reckon(play, who)
    upkeep(play)
