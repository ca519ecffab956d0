"""The types that hooks return, such as `Means`, `Adjustment`, `Figure`, `Barrier` and `Guard`."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.mechanics.pools import Purse
from longbox.engine.rulebook.hooks import Traits
from longbox.engine.toolkit import Effect, Message, Part, Play, Power, Wording

WhyNot = Message  # its text follows the character's name, and its template may have a hint
Section = tuple[Wording, Sequence[Wording]]  # a heading of the printed sheet, and its lines
Gate = Callable[[Play], bool]  # a step that may roll, and says whether to go on


class CappedBonus(Struct, frozen=True):
    """A bonus to the multiplier that may not take the roll's stat past `most`."""

    label: str  # of the roll
    source: str
    bonus: int
    most: int

    def parts(self, stat: int) -> tuple[Part, ...]:
        bonus = min(self.bonus, self.most - stat)
        return (Part(self.source, bonus),) if bonus > 0 else ()


class Means(Struct, frozen=True):
    """What something is done with. Its tags, such as "melee", "ranged" or "fire", join each of its rolls."""

    name: str
    tags: frozenset[str]
    hit_stat: str = "agility"
    damage_stat: str = "brawn"  # empty when no stat adds to the damage
    hit: tuple[Part, ...] = ()
    damage: tuple[Part, ...] = ()
    power: Power | None = None
    harm: str = "hits"  # or "knock-back", or empty when a hit rolls no damage
    area: str = ""
    squares: int = 0  # a fixed range
    margin: int = 0  # it must hit by this much
    most: int = 0  # the most damage that it can do
    against: str = ""  # a bare stat that resists it, in place of Defense
    defense: tuple[Part, ...] = ()
    item: str = ""  # the weapon or gadget in hand
    names: frozenset[str] = frozenset()  # what other traits may call it, squashed
    linked: "tuple[Means, ...]" = ()
    traits: Traits = Traits(RULEBOOK)
    title: Wording = ""  # what the log calls the attack, if not its name
    capped: tuple[CappedBonus, ...] = ()  # already in `hit` and `damage`, and worked out again for a borrowed stat


NOTHING = Means("nothing", frozenset(), harm="")


class Adjustment(Struct, frozen=True):
    """A change to a means. Its tuples are added to those of the means. Any other field that is given replaces."""

    tags: tuple[str, ...] = ()
    hit: tuple[Part, ...] = ()
    damage: tuple[Part, ...] = ()
    defense: tuple[Part, ...] = ()
    linked: tuple[Means, ...] = ()
    without: tuple[str, ...] = ()  # tags that it loses
    hit_stat: str | None = None
    against: str | None = None
    harm: str | None = None
    area: str | None = None
    squares: int | None = None
    margin: int | None = None
    most: int | None = None
    capped: tuple[CappedBonus, ...] = ()

    def applied_to(self, means: Means) -> Means:
        return replace(
            means,
            tags=means.tags.difference(self.without).union(self.tags),
            hit=means.hit + self.hit,
            damage=means.damage + self.damage,
            defense=means.defense + self.defense,
            linked=means.linked + self.linked,
            capped=means.capped + self.capped,
            hit_stat=means.hit_stat if self.hit_stat is None else self.hit_stat,
            against=means.against if self.against is None else self.against,
            harm=means.harm if self.harm is None else self.harm,
            area=means.area if self.area is None else self.area,
            squares=means.squares if self.squares is None else self.squares,
            margin=means.margin if self.margin is None else self.margin,
            most=means.most if self.most is None else self.most,
        )


class Scale(Struct, frozen=True):
    """A change to damage before it is soaked."""

    source: Wording
    times: int = 1  # on the multiplier and any flat bonus; only the worst applies
    share: Fraction | int = 1  # of what is left after any barrier
    add: int = 0  # to the multiplier, after `times`
    force: Fraction | int = 1  # on the rolled figure, before any barrier
    again: int = 1  # on the multiplier and any flat bonus, after `add`
    cushions: bool = True  # whether its `share` also lessens knock-back
    rule: str = ""  # filled in by the hook


class Barrier(Struct, frozen=True):
    """Something with Hits of its own that damage must get through."""

    name: Wording
    hits: int
    soak: int
    worn: Callable[[Play, int], None]  # records the Hits that it has left
    times: int = 1


class Guard(Struct, frozen=True):
    """How a target stands against an attack, before any roll."""

    helpless: bool = False
    margin: int = 0  # a direct attack must hit by this much
    shelter: int = 0  # added to the result of dodging a Burst
    why: Wording = ""  # they are helpless, following their name


class Powers(Struct, frozen=True):
    """A change to which powers a character has. One gained replaces a weaker one of the same name."""

    gained: tuple[Power, ...] = ()
    lost: tuple[Power, ...] = ()


class Tuning(Struct, frozen=True):
    """How one power stands just now."""

    levels: int = 0
    barred: WhyNot | None = None  # why it cannot work, following the character's name
    dormant: bool = False  # it is off until it is used


class Figure(Struct, frozen=True):
    """A change to a number. They combine as: the largest `instead`, then `add`, `times`, `loses` and `most`."""

    instead: int | None = None
    add: int = 0
    times: Fraction | int = 1
    most: int | None = None
    loses: Fraction | int = 0  # a share that is taken off, and is rounded down for everyone


class Pace(Struct, frozen=True):
    """A way of moving, in squares a panel."""

    mode: str
    squares: int
    momentum: bool = False


class Flurry(Struct, frozen=True):
    """A way to make more attacks in one panel."""

    source: Wording
    dice: int = 0
    times: int = 1
    add: int = 0
    one_target: bool = False  # the attacks that it adds go on the same target
    once_a_page: bool = False
    barred: Message | None = None  # why it cannot be used just now
    leaves: Effect | None = None  # on its user, in a fight
    rule: str = ""  # filled in by the hook


class Remark(Struct, frozen=True):
    """Something wrong with a sheet."""

    text: Wording
    fault: bool = True  # else only a notice


class Result(Struct, frozen=True, gc=False):
    """How a roll came out."""

    result: int
    faces: tuple[int, ...] = ()  # none for a static figure
    doubles: bool = False
    hopeless: bool = False  # the dice came to 0 or less, so it fails whatever it is up against
    sure: bool = False  # it wins a contest outright
    dice: int = 0  # what 2d6 came to, with every dice bonus


class Wound(Struct, frozen=True, gc=False):
    """What a blow did."""

    landed: int = 0  # the damage before soak
    lost: int = 0
    feet: int = 0  # of knock-back
    soak: int = 0
    force: int = 0  # the damage that knock-back is taken from


class Allowance(Struct, frozen=True):
    """A change to what a character starts each issue with."""

    pools: dict[str, int] = {}
    scale: int | None = None  # the character points that they are built on, if not the campaign's
    shares: bool = False  # they have no pools of their own


class Aid(Struct, frozen=True):
    """Leave to spend points on another's roll."""

    worth: int = 1
    purses: tuple[Purse, ...] = ()  # spent before the payer's own


class Job(Struct, frozen=True):
    """Something of a character's that is damaged."""

    name: str
    mend: Callable[[Play, int], None]  # gives it back up to that many Hits
    slowness: int = 1  # how many times the usual week one roll takes
    skills: tuple[str, ...] = ("Technology/Repair", "Occultism/Artifacts")
    tags: tuple[str, ...] = ()  # for the roll, so that the place where it is done can help


def stays(play: Play) -> None:
    """In place of knock-back, for what it cannot move."""
