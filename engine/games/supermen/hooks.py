"""Every hook that procedures ask of conditions and insanities, with its types; and collecting those traits."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.faculties import Faculty
from longbox.engine.games.supermen.scores import powers_on
from longbox.engine.mechanics.additive_rolls import total
from longbox.engine.mechanics.shapes import POWER_EFFECTS, shapes_of
from longbox.engine.rulebook.hooks import Hook, Subject, TopicHook, Trait, Traits, effect_trait, stamp_part, stamp_step
from longbox.engine.toolkit import Character, Effect, GameState, Message, Part, Step, Wording

TERROR = "terror"  # the optional rule without which no insanity has any effect
# An insanity that is triggered by name meets the first of these that it answers to.
Situation = Literal[
    "stress",
    "fear",
    "stimulus",
    "stranger",
    "challenge",
    "opportunity",
    "work",
    "action",
    "night",
    "morning",
    "session",
]
SITUATIONS: tuple[Situation, ...] = get_args(Situation)
Figure = Literal["attack", "dodging", "hiding", "protection"]  # the helpless lose their dodging, but stay hidden


class Trial(Struct, frozen=True):
    """A roll at or under a target, before the dice: the real roll and the odds both start from this."""

    who: Character
    label: str
    parts: tuple[Part, ...]
    of: Wording = ""
    dice: str = "2d10"
    action: bool = False  # an action roll, which has a Quality, rerolls ones and takes Editing Points
    slot: int = 0

    @property
    def target(self) -> int:
        return total(self.parts)

    def plus(self, *parts: Part) -> "Trial":
        return replace(self, parts=self.parts + parts)


class Gate(Struct, frozen=True):
    """A roll to be passed before something can be attempted."""

    trial: Trial
    failure: Message
    passed: Step | None = None
    slower: int = 0  # the percentage that it adds to the time taken


class Acting(Struct, frozen=True):
    state: GameState
    who: Character
    faculty: Faculty | None = None
    deliberate: bool = True  # not a saving throw
    work: bool = False  # a session of study or practice, or a task that is timed
    skill: Faculty | None = None  # what adds to an attack, beside whatever it is made with

    @property
    def used(self) -> list[Faculty]:
        return [each for each in (self.faculty, self.skill) if each]


class Threat(Subject, frozen=True):
    kind: str = ""  # of the damage


FIGURE = TopicHook[Threat, Part, Figure](RULEBOOK, "figure", get_args(Figure), stamp=stamp_part)
BARRED = Hook[Acting, Message](RULEBOOK, "barred")
GATE = Hook[Acting, Gate](RULEBOOK, "gate")
BONUS_POOL = Hook[Acting, Part](RULEBOOK, "bonus-pool", stamp=stamp_part)
# The topic is a situation, such as "stress", or "onset" as an insanity sets in.
TRIGGER = TopicHook[Character, Step, str](RULEBOOK, "trigger", (*SITUATIONS, "onset"), stamp=stamp_step)


def traits_of(state: GameState, who: Character) -> Traits:
    return traits_from(state, (*state.narrator.effects.values(), *who.effects.values()))


def power_parts(state: GameState, who: Character, figure: Figure, kind: str = "") -> list[Part]:
    """What the powers that they have on add to a figure."""
    shaped = (Trait(POWER_EFFECTS, power.name, power=power) for power in powers_on(state, who) if shapes_of(power))
    return list(FIGURE.ask(Traits(RULEBOOK, shaped), Threat(state, who, kind), figure))


def troubles_of(state: GameState, who: Character) -> Traits:
    """Only their insanities, and what those have brought on."""
    held = [effect for effect in who.effects.values() if effect.name in RULEBOOK]
    return traits_from(state, (effect for effect in held if RULEBOOK[effect.name].category == TERROR))


def traits_from(state: GameState, effects: Iterable[Effect]) -> Traits:
    counted = (effect for effect in effects if effect.name in RULEBOOK and _counts(state, effect))
    return Traits(RULEBOOK, (effect_trait(effect, RULEBOOK[effect.name].name) for effect in counted))


def _counts(state: GameState, effect: Effect) -> bool:
    """A guest's own `effect` command can leave a bare word that only looks like an insanity."""
    entry = RULEBOOK[effect.name]
    if "insanity" in entry.qualities and not effect.level:
        return False
    return TERROR in state.rules or entry.category != TERROR
