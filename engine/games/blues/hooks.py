"""Every hook that procedures ask of powers and conditions, with the types of its question and answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, get_args

from msgspec import Struct

from longbox.engine.games.blues import RULEBOOK
from longbox.engine.games.blues.extras import PowerExtra
from longbox.engine.mechanics.additive_rolls import total
from longbox.engine.rulebook.hooks import Hook, Subject, TopicHook, Trait, power_of, stamp_part, stamp_step
from longbox.engine.toolkit import Character, GameState, Message, Part, Play, Power, Step


class Task(Struct, frozen=True):
    """A task roll before the dice: the real roll and the odds both start from this."""

    who: Character
    label: str
    parts: tuple[Part, ...]
    of: str = ""
    expert: bool = False
    slot: int = 0

    @property
    def bonus(self) -> int:
        return total(self.parts)


class Blow(Struct, frozen=True):
    target: Character
    rating: int
    kind: str = ""
    lethal: bool = False
    by: Character | None = None
    power: Power | None = None
    why: tuple[Message, ...] = ()
    exact: bool = False  # no protection applies


class Threat(Subject, frozen=True):
    kind: str = ""  # of the damage


class Landing(Struct, frozen=True):
    """What a hit does, unless the target makes the `resist` roll against `hold`."""

    blows: tuple[Blow, ...] = ()
    resist: Task | None = None
    hold: int = 0
    first: Step | None = None  # runs before the blows
    then: Step | None = None  # runs after them


class Plan(Struct, frozen=True):
    landing: Callable[[bool], Landing]  # by whether the hit was an extreme success
    certain: bool = False  # it needs no roll to hit
    bars: tuple[Message, ...] = ()  # refusals that the Narrator may overrule


class Means(Struct, frozen=True):
    """A way to attack."""

    name: str
    attribute: str
    ranged: bool
    rating: int
    expert: bool = False
    power: Power | None = None
    stuns_only: bool = False
    options: tuple[str, ...] = ()  # the tactics that only it takes
    plan: Callable[[Aim], Plan] | None = None  # when a hit does something other than plain damage


class Aim(Struct, frozen=True):
    state: GameState
    who: Character
    target: Character
    means: Means
    tactics: Mapping[str, str]
    slot: int = 0
    backstop: Character | None = None  # a barrier named after the target


class Using(Struct, frozen=True):
    who: Character
    power: Power
    targets: Sequence[Character]
    tactics: Mapping[str, str]
    off: bool


Procedure = Callable[[Play, Using], None]
# "attack" and "defense" are the holder's own rolls; "attacked" and "avoided" go to the holder's opponent.
Modified = Literal["attack", "defense", "attacked", "avoided"]
Activity = Literal["act", "move", "target"]
Moment = Literal["panel", "staggered", "fallen", "upkeep"]  # "upkeep" follows whatever may have cut a tie

MODIFIER = TopicHook[Subject, Part, Modified](RULEBOOK, "modifier", get_args(Modified), stamp=stamp_part)
PROTECTION = Hook[Threat, Part](RULEBOOK, "protection", stamp=stamp_part)
MEANS = Hook[Subject, Means](RULEBOOK, "means")
# Why they cannot act, move or be a target.
BARRED = TopicHook[Subject, Message, Activity](RULEBOOK, "barred", get_args(Activity))
# The procedure for `use`, if the power in question is this one.
USE = Hook[Power, Procedure](RULEBOOK, "use", always=True)
# Asked of the target once a blow has landed, before anyone is staggered or falls.
STRUCK = Hook[Blow, Step](RULEBOOK, "struck", stamp=stamp_step)
DUE = TopicHook[Subject, Step, Moment](RULEBOOK, "due", get_args(Moment), stamp=stamp_step)
# Some number of rounds has gone by.
ROUNDS = Hook[tuple[Character, int], Step](RULEBOOK, "rounds", stamp=stamp_step)


def procedure_for(*rules: str) -> Callable[[Procedure], object]:
    """Decorate what `use` does with these powers."""
    return lambda procedure: USE(*rules)(lambda trait, power: procedure if trait.power == power else None)


def means_from(trait: Trait, attribute: str, rating: int, *, ranged: bool) -> Means:
    return Means(trait.name, attribute, ranged, rating, PowerExtra.of(power_of(trait)).expertise, trait.power)
