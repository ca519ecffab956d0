"""The types that hooks are given, such as `Act`, `Test`, `Blow` and `Exchange`, and the names of their topics."""

from datetime import datetime
from fractions import Fraction
from typing import Literal

from longbox.engine.core.calendar import add_months, midnight, months_old
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits.answers import NOTHING, Means, Result, Wound
from longbox.engine.rulebook.hooks import Subject, Trait
from longbox.engine.toolkit import Character, Part, Play, Power

Own = Literal["own"]
After = Literal["after"]
Outward = Literal["outward"]
Stat = Literal["brawn", "agility", "mind"]
Label = Literal["check", "attack", "defense", "damage", "soak", "heal", "priority", "assist"]  # of a roll
ActKind = Literal["attack", "use", "check", "drive", "board"]  # the last two are asked of the vehicle or base
Verdict = Literal["hit", "missed", "struck", "dodged"]  # two for the attacker, and two for the target
Currency = Literal["points", "dice"]
DieUse = Literal["stunt", "enter", "monologue", "points", "recover", "escape"]
Perk = Literal[DieUse, "interrupt", "reroll", "specialty-reroll", "curse"]

SpanEnd = Literal["scene-end", "day-end", "session-end", "arc-end"]
Health = Literal["hurt", "healed", "knocked-down", "knocked-out", "woke", "died"]
Arrival = Literal["added", "met", "settled"]  # they joined; so did one whom they name; their sheet or the rules changed
# "panel" is their first in a page. "pages-over" is as the clock moves outside a fight. "time-up" is an effect's own.
Timing = Literal["page", "panel", "extra-panel", "pages-over", "time-up"]
Moment = Literal[Timing, "rest", "session", "birthday", "die-bought", SpanEnd, Health, Arrival]

# The numbers that FIGURE can change
TurnFigure = Literal["priority", "panels", "checks", "gang-size", "domino", "targets"]
MotionFigure = Literal["movement", "stride", "reach", "footing", "footing-unarmed", "knock-back", "reversal"]
PenaltyFigure = Literal["unseen", "confused", "underwater-penalty", "breath-pages"]
SizeFigure = Literal["bulk", "lift", "grids", "mass", "might", "fixed-soak", "passengers", "exposed-by"]
RestFigure = Literal["rest", "rest-unconscious", "rest-lethal", "rest-lethal-minutes", "medicine-dice", "unhealable"]
HealingFigure = Literal["healing", "healing-minutes", "lethal-healing", "lethal-healing-minutes"]
EnergyPool = Literal["energy", "brawn_energy", "agility_energy", "mind_energy"]
EnergyFigure = Literal[EnergyPool, "energy-for-powers", "extra-energy", "energy-lost"]
PriceFigure = Literal["die-price", "xp-a-die", "xp-cost", "narration", "subplot-award"]
Budget = Literal["super-vehicle-points", "headquarters-points"]
BuildFigure = Literal["cost", "scale", "points-for-spare", "setbacks-for-excess", Budget]
FightFigure = Literal[TurnFigure, MotionFigure, PenaltyFigure, SizeFigure, "unsoaked"]  # the last: extra Hits lost
FigureName = Literal[Stat, FightFigure, RestFigure, HealingFigure, EnergyFigure, PriceFigure, BuildFigure]


class Act(Subject, frozen=True):
    """Something that a character is about to do."""

    power: Power | None = None
    targets: tuple[Character, ...] = ()
    tactics: dict[str, str] = {}
    means: Means = NOTHING
    faces: tuple[int, ...] = ()  # of the roll to use the power, once it is made
    gang: tuple[Character, ...] = ()  # the others who make the same attack

    @property
    def recipients(self) -> tuple[Character, ...]:
        """Its targets, or with none, whoever does it."""
        return self.targets or (self.who,)


class Holding(Subject, frozen=True):
    """Someone whose powers are being gathered, with those found so far by name."""

    powers: dict[str, Power] = {}


class Exposure(Subject, frozen=True):
    thing: str
    off: bool = False


class Test(Subject, frozen=True):
    """A roll about to be made. Its tags include the stat that it rests on."""

    label: Label
    tags: frozenset[str]
    base: tuple[Part, ...]
    foe: Character | None = None
    means: Means | None = None
    complete: bool = False  # `base` is the whole of it, and the roller's traits add nothing


class Blow(Subject, frozen=True):
    """Damage, or any other effect, on its way to `who`."""

    tags: frozenset[str]
    attacker: Character | None = None
    means: Means | None = None
    margin: int = 0
    lethal: bool = False
    slot: int = 0
    share: Fraction | int = 1  # what they did not dodge of a Burst


class Shove(Subject, frozen=True):
    """Damage that has landed, and may throw `who` back."""

    force: int
    tags: frozenset[str] = frozenset()
    feet: int = 0  # of ordinary knock-back
    blow: Blow | None = None  # that dealt it


class Exchange(Subject, frozen=True):
    """An attack by `who` that has been rolled."""

    target: Character
    means: Means
    attack: Result
    defense: Result
    slot: int = 0
    wound: Wound = Wound()
    tactics: dict[str, str] = {}
    share: Fraction | int = 1  # what the target did not dodge of a Burst
    least: int = 0  # the smallest margin that hits
    gang: tuple[Character, ...] = ()  # the others who made the same attack

    @property
    def margin(self) -> int:
        return self.attack.result - self.defense.result


class Pair(Subject, frozen=True):
    """What `who`'s trait means for `other`, who may be the same character."""

    other: Character


class Award(Subject, frozen=True):
    pool: str
    amount: int


class Invoking(Subject, frozen=True):
    """Calling on an advantage or disadvantage, with whatever was typed after its name."""

    words: tuple[str, ...] = ()
    vs: int | None = None

    def difficulty(self, play: Play, trait: Trait) -> int:
        if self.vs is not None:
            return self.vs
        difficulty = RULEBOOK.values(self.state, trait.rule)["difficulty"]
        play.note("bash.checks.house-difficulty", difficulty=difficulty)
        return difficulty


class Favor(Subject, frozen=True):
    """Something that `who` would like to do without paying."""

    label: str = ""  # of the roll that they would make again


class Stretch(Subject, frozen=True):
    """A stretch of one character's time. Go by `start` and `end`: the campaign's clock may be further on."""

    start: datetime
    end: datetime

    def birthday(self, years: int) -> datetime | None:
        born = self.who.sheet.born
        return add_months(midnight(born), 12 * years) if born and born.year + years <= self.end.year else None

    def next_birthday(self) -> datetime | None:
        born = self.who.sheet.born
        return self.birthday(months_old(born, self.start) // 12 + 1) if born else None


class Age(Subject, frozen=True):
    years: int
