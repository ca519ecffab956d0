"""Hidden effects that remember something between two characters."""

from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, Play
from longbox.events.sheet import Until


def mark(play: Play, who: Character, name: str, by: Character, until: Until) -> None:
    """Remember something between two characters, such as a try that has failed."""
    if not marked(who, name, by):
        effects.begin(play, who, Effect(name, effects.unused_number(who, name), source=by.id, until=until, quiet=True))


def marked(who: Character, name: str, by: Character) -> bool:
    return any(effect.source == by.id for effect in effects.named(who, name))
