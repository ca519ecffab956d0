"""Matching the Narrator's own words, such as the "silver" of a weakness, to tags, characters and effects."""

import re
from collections.abc import Iterable
from functools import lru_cache

from longbox.engine.core.names import former_names, squash
from longbox.engine.games.bash.extras import SheetExtra
from longbox.engine.games.bash.traits.answers import Means
from longbox.engine.games.bash.traits.gather import SWITCHED, spellings_of, traits_of
from longbox.engine.toolkit import Character, GameState


@lru_cache(maxsize=1024)
def things_in(text: str) -> tuple[str, ...]:
    """A list of words, from text such as: silver, holy or iron."""
    return tuple(filter(None, map(str.strip, re.split(r",|/|&|\bor\b|\band\b", text.lower()))))


@lru_cache(maxsize=1024)
def word(text: str) -> str:
    """For comparing the Narrator's words, where a plural is the same thing."""
    return squash(text).removesuffix("s")


@lru_cache(maxsize=1024)
def _words_in(text: str) -> frozenset[str]:
    return frozenset(map(word, things_in(text)))


def any_in(things: Iterable[str], tags: Iterable[str]) -> bool:
    return not set(map(word, things)).isdisjoint(map(word, tags))


def is_a(state: GameState, who: Character, text: str) -> bool:
    """By their sheet's `nature`, their name, an effect on them, or a trait that is on."""
    traits = traits_of(state, who)
    if "is" not in traits.memo:
        working = {name for trait in traits.all if trait.on for name in (trait.rule, trait.name)}
        traits.memo["is"] = set(map(word, (*SheetExtra.of(who.sheet).nature, who.name, who.group, *working))) - {""}
    wanted = _words_in(text)
    if not wanted.isdisjoint(traits.memo["is"]):
        return True
    return bool(state.former_names) and not wanted.isdisjoint(map(word, former_names(state, who)))


def affects(means: Means | None, thing: str) -> bool:
    """Whether it was bought to work on something that is proof against it."""
    return means is not None and f"affects-{word(thing)}" in means.tags


def holds(state: GameState, who: Character, text: str) -> bool:
    """A power of theirs is on, or the Narrator has put that word on them or on the scene."""
    wanted = word(text)
    for key, effect in who.effects.items():
        if word(effect.name) == wanted:
            return True
        if key.startswith(f"{SWITCHED}:"):
            switched = [power for power in who.sheet.powers if key == f"{SWITCHED}:{power.name}"]
            if wanted in map(word, spellings_of(switched)):
                return True
    scene = state.narrator.effects
    return bool(scene) and any(word(effect.name) == wanted for effect in scene.values())
