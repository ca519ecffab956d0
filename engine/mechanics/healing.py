"""Restoring Hits by `heal` or by rest, for ordinary and Lethal damage."""

from collections.abc import Mapping

from longbox.engine.core.play import Play
from longbox.engine.mechanics.accrual import accrue
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.tallies import Tally
from longbox.events.message import Wording, say
from longbox.events.vocabulary import Healed
from longbox.projections.state import Character

RESTED = Tally("minutes of rest")
RESTED_FROM_WOUNDS = Tally("minutes of rest from wounds")


def restore(play: Play, who: Character, amount: int, reason: Wording, *, lethal_first: bool = False) -> int:
    """Heal up to the maximum, and return how much was gained."""
    gained = min(amount, max(0, who.sheet.hits - who.hits))
    play.emit(Healed(who.id, gained, who.hits + gained, lethal_share(who, gained, lethal_first=lethal_first), reason))
    return gained


def lethal_share(who: Character, gained: int, *, lethal_first: bool) -> int:
    """How many of the Hits that they regain had been lost to Lethal damage."""
    ordinary = max(0, who.sheet.hits - who.hits - who.lethal)
    return min(gained, who.lethal) if lethal_first else max(0, gained - ordinary)


def heal(play: Play, who: Character, amount: int, *, lethal_first: bool) -> None:
    """By the Narrator's say."""
    if DEAD in who.effects:
        play.forbid(who, "healing.dead", who=who.name)
    restore(play, who, amount, say("healing.by-the-narrator"), lethal_first=lethal_first)


def rest(play: Play, who: Character, minutes: int, rates: Mapping[str, int]) -> None:
    """`rates` gives the `minutes` and `lethal_minutes` that one point takes."""
    ordinary = accrue(play, who, RESTED, minutes, rates["minutes"], who.sheet.hits - who.hits - who.lethal)
    lethal = accrue(play, who, RESTED_FROM_WOUNDS, minutes, rates["lethal_minutes"], who.lethal)
    if gained := ordinary + lethal:
        play.emit(Healed(who.id, gained, who.hits + gained, lethal, say("healing.rest")))
