"""`effect`: putting on and lifting conditions and changes of score, and reviving the dead."""

from longbox.engine.games.supermen import DEATH_POINTS, RULEBOOK, SCORES, control, death, growing
from longbox.engine.games.supermen.faculties import faculty_named
from longbox.engine.games.supermen.harm import fall_if_spent
from longbox.engine.games.supermen.sanity import insanity
from longbox.engine.mechanics import effects, pools, stat_changes
from longbox.engine.mechanics.effects import DEAD, KNOCK_OUT, UNCONSCIOUS
from longbox.engine.toolkit import Character, Effect, GameState, Message, Play, Refusal, say
from longbox.events.vocabulary import NARRATOR, Mended

DISUSED = "disused"


def effect_named(state: GameState, who: Character, text: str) -> Effect:
    word, _, what = text.partition("=")
    if word.strip().lower() == DISUSED and who.id != NARRATOR:
        return Effect(DISUSED, faculty_named(state, who, what).name)
    return stat_changes.effect_named(RULEBOOK, SCORES, text)


def begin(play: Play, who: Character, effect: Effect) -> None:
    known = effect.name in RULEBOOK
    qualities = RULEBOOK[effect.name].qualities if known else ()
    if who.id == NARRATOR and (known or effect.name == stat_changes.STAT_CHANGE) and "scene" not in qualities:
        raise Refusal("supermen.conditions.not-for-scene")
    if "insanity" in qualities:
        insanity.impose(play, who, effect.name, lasting=effect)
    elif effect.name in (DEAD, DISUSED) and effect.until:
        raise Refusal("supermen.conditions.no-end")
    elif effect.name == DISUSED:
        control.neglect(play, who, effect.detail, play.state.now.date())
        play.tell(who, "supermen.conditions.disused", name=effect.detail)
    elif effect.name == DEAD:
        death.take_death_points(play, who, 1, say("supermen.conditions.narrator"), conscious=death.is_conscious(who))
    elif effect.name in (death.GHOST, death.HAUNT):
        if DEAD not in who.effects:
            play.forbid(who, "supermen.conditions.alive")
        death.lay_to_rest(play, who, "")
        effects.begin(play, who, effect)
    elif effect.name == UNCONSCIOUS and KNOCK_OUT in who.injuries:
        raise Refusal("supermen.conditions.already-out", who=who.name)
    else:
        stat_changes.begin_stacking(play, who, effect)


def end(play: Play, who: Character, effect: Effect) -> None:
    if effect.name == DEAD:
        revive(play, who, say("supermen.conditions.lifted"))
        return
    if effect.name == UNCONSCIOUS and KNOCK_OUT in who.injuries:
        if who.hits <= 0:
            play.forbid(who, "supermen.conditions.still-down", hits=who.hits)
        play.emit(Mended(who.id, KNOCK_OUT))
    ghostly = effect.name in (death.GHOST, death.HAUNT)
    effects.end(play, who, effect.key, say("supermen.conditions.moves-on" if ghostly else "supermen.conditions.lifted"))
    insanity.clear_after(play, who, effect.name)


def revive(play: Play, who: Character, reason: Message) -> None:
    pools.trim(play, who, DEATH_POINTS, 0, reason)
    death.lay_to_rest(play, who, reason)
    effects.end(play, who, DEAD, reason)
    fall_if_spent(play, who)
    growing.settle(play, who)
