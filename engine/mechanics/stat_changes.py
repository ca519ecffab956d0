"""Effects such as `brawn-1` that raise or lower a figure, how they stack, and finding a condition by its name."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from longbox.engine.core.names import squash
from longbox.engine.core.play import Play
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.entries import Rulebook
from longbox.events.message import say
from longbox.events.sheet import Effect
from longbox.projections.state import Character

STAT_CHANGE = "stat-change"


def change(stat: str, amount: int) -> Effect:
    return Effect(STAT_CHANGE, f"{stat}{amount:+}", amount)


def changes_to(who: Character, stat: str) -> list[Effect]:
    return [each for each in effects.named(who, STAT_CHANGE) if each.detail == f"{stat}{each.level:+}"]


def effect_named(rulebook: Rulebook, stats: Iterable[str], text: str) -> Effect:
    """A change such as "brawn-1", a condition in the rulebook, or else the Narrator's own word."""
    if typed := re.fullmatch(rf"({'|'.join(stats)}) ?([+-][0-9]{{1,3}})", text.lower()):
        return change(typed[1], int(typed[2]))
    known = {squash(name): key for name, key in rulebook.names("condition").items()}
    return Effect(known.get(squash(text)) or (f"'{text.lower()}'" if text.lower() in rulebook else text.lower()))


def begin_stacking(play: Play, who: Character, effect: Effect) -> None:
    """A second change like one that is held adds to it, and the two last as long as the new one."""
    while effect.name == STAT_CHANGE and effect.level and effect.key in who.effects:
        effects.end(play, who, effect.key, say("effects.grows"))
        doubled = change(effect.detail.removesuffix(f"{effect.level:+}"), 2 * effect.level)
        effect = replace(effect, detail=doubled.detail, level=doubled.level)
    effects.begin(play, who, effect)
