"""Every hook that procedures ask of powers, tactics and conditions, with the types of its question and answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.games.case import ABILITIES, RULEBOOK, STANDING
from longbox.engine.games.case.ranks import GREEN, RED, WHITE
from longbox.engine.rulebook import hooks
from longbox.engine.rulebook.hooks import Flag, Hook, TopicHook, Trait, Traits, stamp_step
from longbox.engine.toolkit import Character, Message, Play, Power, Step, Wording, say

A = TypeVar("A")
Layer = Literal["immunity", "ignored", "reduction", "armor", "cover", "resistance"]
Moment = Literal["onset", "lifted", "aftermath"]
Side = Literal["with", "by", "at"]  # an attack's form, the attacker's traits or the target's
Contact = Literal["touch", "wound"]  # "wound" once some damage has got through


class Subject(hooks.Subject, frozen=True):
    def figures(self, key: str) -> dict[str, Any]:
        return RULEBOOK.values(self.state, key)


class Shift(Struct, frozen=True):
    source: Wording
    columns: int = 0
    points: int = 0  # added to damage after the columns
    credit: str = ""  # the entry, when the figure is borrowed or a house value
    rule: str = ""  # the trait that gave it


def shift(name: str, columns: int = 0, *, points: int = 0, credit: str = "") -> Shift:
    """One whose source is worded in wording/shifts.toml."""
    return Shift(say(f"case.shifts.{name}"), columns, points, credit)


class Test(Subject, frozen=True):
    """One ACTION roll."""

    label: str
    ability: str  # the name of the ability or power
    rank: int
    resisting: bool = False  # something happens to them; they attempt nothing
    needs: int = GREEN
    intensity: int | None = None  # decides the colour, in place of `needs`
    shifts: tuple[Shift, ...] = ()
    title: Message | None = None  # shown in place of `ability`

    @property
    def shown(self) -> Wording:
        return self.title or self.ability


class Act(Subject, frozen=True):
    """Something that a character sets out to do."""

    what: str  # "attack", an ability, a maneuver or a power's rule
    bodily: bool = True
    power: Power | None = None
    targets: tuple[Character, ...] = ()
    options: Mapping[str, str] = {}


class Trial(Struct, frozen=True):
    """A roll that must be passed before the act, and what is said when it is not."""

    test: Test
    failure: Message
    rule: str  # the entry that calls for it


class Harm(Struct, frozen=True):
    """Damage before any protection."""

    amount: int
    kind: str = "physical"
    type: str = ""  # "fire", "poison"
    riders: Mapping[str, int] = {}  # damage modifiers, each with its multiple or rank
    tags: frozenset[str] = frozenset()  # other words that a resistance may name


class Means(Struct, frozen=True):
    """What an attack is made with."""

    name: str
    form: str  # its row of attack results
    ability: str
    harm: Harm
    range: int | None = None  # in areas, where the sheet gives one
    power: Power | None = None


class Strike(Subject, frozen=True):
    """One attack on one target. Each side's traits include the tactics that concern it."""

    target: Character
    means: Means
    mine: Traits
    theirs: Traits
    distance: int = 0  # areas to the target
    moved: int = 0  # areas crossed to get there
    guards: Mapping[str, int] = {}  # the colour of each defensive maneuver

    def ask(self, hook: TopicHook["Strike", A, Side]) -> Sequence[A]:
        form = Traits(RULEBOOK, [Trait(self.means.form, self.means.name)])
        return [*hook.ask(form, self, "with"), *hook.ask(self.mine, self, "by"), *hook.ask(self.theirs, self, "at")]


class AttackTerms(Struct, frozen=True):
    """How the colour of an attack roll is read."""

    needs: int = WHITE
    least: int = WHITE
    best: int = RED
    results: Mapping[int, str] = {}  # in place of the row's
    most_damage: int | None = None


class Guard(Struct, frozen=True):
    """One protection against one blow."""

    source: Wording
    layer: Layer
    rank: int = 0  # for a reduction, its columns
    columns: int = 0  # how much weaker or stronger it is against this
    rule: str = ""  # for armor, its entry


class Blow(Subject, frozen=True):
    """Harm arriving at `who`."""

    harm: Harm
    by: Character | None = None
    form: str = ""
    guards: tuple[Guard, ...] = ()  # those that come of this attack alone

    @property
    def words(self) -> frozenset[str]:
        return self.harm.tags | {self.harm.kind, self.harm.type, self.form} - {""}


class Landing(Struct, frozen=True):
    strike: Strike
    result: str


WAKING, BODY, SURROUNDINGS = range(3)  # the order in which timers fall due


class Timer(Struct, frozen=True):
    """Something that falls due as turns go by, in a fight or on the clock.

    A named one keeps its progress in a tally for as long as its rule keeps answering. The rest fall due each turn.
    """

    step: Callable[[Play, int], object]  # also takes how many times it has fallen due before
    name: str = ""
    first: int = 1
    every: int = 1
    rate: int = 1
    order: int = BODY
    rule: str = ""  # the trait that gave it


Change = Callable[[float], float]
_OTHER_FIGURES = ("height", "speed", "slam", "slam-distance", "charging")


def _stamp(answer: Any, key: str) -> Any:
    return replace(answer, rule=key)


# Any character
FIGURE = TopicHook[Subject, Change, str](RULEBOOK, "figure", (*ABILITIES, *STANDING, *_OTHER_FIGURES))
SHIFT = Hook[Test, Shift](RULEBOOK, "shift", stamp=_stamp)
MAY = Hook[Act, Message](RULEBOOK, "may")
TRIAL = Hook[Act, Trial](RULEBOOK, "trial")
USE = Hook[Act, Step](RULEBOOK, "use", stamp=stamp_step)
TIMERS = Hook[Subject, Timer](RULEBOOK, "timers", stamp=_stamp)
DUE = TopicHook[Subject, Step, Moment](RULEBOOK, "due", get_args(Moment), stamp=stamp_step)

ANCHORS = Flag[Subject](RULEBOOK, "anchors")  # braced against a Slam anywhere
BREATHES = Flag[Subject](RULEBOOK, "breathes")  # needs no outside air
FLYING = Flag[Subject](RULEBOOK, "flying")
FOREWARNED = Flag[Subject](RULEBOOK, "forewarned")  # can defend against an ambush
RESTING = Flag[Subject](RULEBOOK, "resting")
SEES = Flag[Subject](RULEBOOK, "sees")  # unhindered by darkness, fog and smoke
TRAVEL = Flag[Subject](RULEBOOK, "travel")  # a travel power is in use

# An attack
RESHAPE = TopicHook[Strike, Means, Side](RULEBOOK, "reshape", get_args(Side))
FORBIDS = TopicHook[Strike, Message, Side](RULEBOOK, "forbids", get_args(Side))
REACH = TopicHook[Strike, Change, Side](RULEBOOK, "reach", get_args(Side))
UNGUARDED = TopicHook[Strike, Message, Side](RULEBOOK, "unguarded", get_args(Side))
TO_HIT = TopicHook[Strike, Shift, Side](RULEBOOK, "to-hit", get_args(Side), stamp=_stamp)
TERMS = TopicHook[Strike, AttackTerms, Side](RULEBOOK, "terms", get_args(Side))
DAMAGE = TopicHook[Strike, Shift, Side](RULEBOOK, "damage", get_args(Side), stamp=_stamp)
COVER = TopicHook[Strike, Guard, Side](RULEBOOK, "cover", get_args(Side))
AFTER = TopicHook[Landing, Step, Side](RULEBOOK, "after", get_args(Side), stamp=stamp_step)

# Damage
GUARDS = Hook[Blow, Guard](RULEBOOK, "guards")
RIDES = TopicHook[Blow, Step, Contact](RULEBOOK, "rides", get_args(Contact), stamp=stamp_step)
