"""Falling unconscious at 0 Hits, and waking up."""

from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import KNOCK_OUT, UNCONSCIOUS
from longbox.engine.toolkit import Character, Effect, Play, say
from longbox.events.vocabulary import Injured, Mended


def fall_if_spent(play: Play, who: Character) -> None:
    if who.hits <= 0 and KNOCK_OUT not in who.injuries and who.id in play.state.characters:
        play.emit(Injured(who.id, KNOCK_OUT))
        effects.begin(play, who, Effect(UNCONSCIOUS, quiet=is_thing(who)))
        due(play, who, "knocked-out")


def wake(play: Play, who: Character) -> None:
    if KNOCK_OUT in who.injuries:
        play.emit(Mended(who.id, KNOCK_OUT))
        effects.end(play, who, UNCONSCIOUS, say("bash.wounds.comes-round"))
        due(play, who, "woke")
