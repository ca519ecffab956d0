"""Applying a home-made power's `effects`: attack, condition, penalty, protection, bonus, movement and the rest.

These are for a power which has no rule. Each effect has a shape, and a game supplies its figures.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from longbox.engine.core.games import game_of
from longbox.engine.core.names import matching, pick_by_word
from longbox.engine.core.play import Play
from longbox.engine.mechanics import effects, stat_changes
from longbox.engine.rulebook.house_values import credit_in
from longbox.events.message import Message, Wording, say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Effect, Extra, Power
from longbox.projections.state import Character

POWER_EFFECTS = "power-effects"  # the entry that holds a game's figures for the shapes
USING, SWITCHED_OFF = "using", "switched-off"  # effects that name a power which is not in its usual position
Kind = Literal["attack", "condition", "penalty", "protection", "bonus", "movement", "intangible", "invisible", "none"]
INFLICTED: tuple[Kind, ...] = ("condition", "penalty")
STARTS_OFF: tuple[Kind, ...] = ("movement", "intangible", "invisible")
LASTING: tuple[Kind, ...] = ("protection", "bonus", *STARTS_OFF)


class Shape(Struct, frozen=True, omit_defaults=True):
    """One effect of a power. It is stored under the keys that the sheet has."""

    shape: Kind
    amount: int | None = None  # None for the figure that the game works out
    close: bool = False
    to: str = ""  # "attack", "defense" or an ability
    against: tuple[str, ...] = ()  # the only types of damage that a protection stops
    unless: tuple[str, ...] = ()  # the types of damage that still touch the intangible
    name: str = ""  # a condition's key
    pages: int = 1
    resist: str = ""  # the ability that the target rolls

    def figure(self, usual: int) -> int:
        return usual if self.amount is None else self.amount

    def covers(self, types: Collection[str]) -> bool:
        return not self.against or any(each in types for each in self.against)

    @property
    def inflicted(self) -> Effect:
        return stat_changes.change(self.to, -self.figure(0)) if self.shape == "penalty" else Effect(self.name)


class Shapes(Extra, frozen=True):
    effects: tuple[Shape, ...] = ()
    switched: bool | None = None  # whether it is off until it is used; None leaves that to its shapes


def shapes_of(power: Power, *kinds: Kind) -> list[Shape]:
    """Those of these kinds, or else all."""
    found = Shapes.of(power).effects if power.extra else ()
    return [each for each in found if not kinds or each.shape in kinds]


def attack_of(power: Power) -> Shape | None:
    """A power that only inflicts something attacks at range, for no damage."""
    harmless = Shape("attack", 0) if shapes_of(power, *INFLICTED) else None
    return next(iter(shapes_of(power, "attack")), harmless)


def bonus(power: Power, to: str) -> int:
    return sum(each.figure(0) for each in shapes_of(power, "bonus") if each.to == to)


def switch_of(power: Power, off: str = SWITCHED_OFF, *, starts_off: bool = False) -> Effect:
    """The effect that its owner has while the power is not in its usual position."""
    given = Shapes.of(power).switched if power.extra else None
    starts_off = (starts_off or bool(shapes_of(power, *STARTS_OFF))) if given is None else given
    return Effect(USING if starts_off else off, power.name)


def is_on(who: Character, switch: Effect) -> bool:
    return (switch.key in who.effects) == (switch.name == USING)


def flip(play: Play, who: Character, switch: Effect, *, off: bool) -> None:
    if is_on(who, switch) != off:
        raise Refusal("shapes.already-switched", name=switch.detail, off=off)
    effects.toggle(play, who, switch)


def untouchable(powers: Iterable[Power], types: Collection[str]) -> Power | None:
    """The first of these powers that lets damage of these types pass through its owner."""
    ghostly = ((power, shape) for power in powers for shape in shapes_of(power, "intangible"))
    return next((power for power, shape in ghostly if not any(each in types for each in shape.unless)), None)


def out_of_touch(mine: Iterable[Power], theirs: Iterable[Power], types: Collection[str]) -> Iterator[Message]:
    """Why an attack of these types cannot connect, given the powers that each side has on."""
    if power := untouchable(mine, types):
        yield say("shapes.cannot-touch/attacker", power=power.name)
    if power := untouchable(theirs, types):
        yield say("shapes.cannot-touch/target", power=power.name)


def passes_through(play: Play, who: Character, powers: Iterable[Power], kind: str) -> bool:
    """Whether the Narrator's incoming damage misses someone intangible, which is then announced."""
    if power := untouchable(powers, [kind]):
        play.tell(who, "shapes.untouched", power=power.name)
    return power is not None


def inflict(play: Play, power: Power, target: Character, resists: Callable[[str], bool]) -> None:
    """After a hit. `resists` rolls an ability of the target's. What they have already is not renewed."""
    for shape in shapes_of(power, *INFLICTED):
        if not effects.standing(target) or shape.inflicted.key in target.effects:
            continue
        if shape.resist and resists(shape.resist):
            play.tell(target, "shapes.resists", power=power.name)
        else:
            game_of(target).conditions.begin(play, target, effects.for_pages(play.state, shape.inflicted, shape.pages))


def knock_out_of(power: Power | None) -> Shape | None:
    """The condition, if any, by which a hit fells its target whatever the damage."""
    found = shapes_of(power, "condition") if power else ()
    return next((each for each in found if each.name == effects.UNCONSCIOUS), None)


def attack_named(who: Character, text: str, attacks: Mapping[str, str], others: Iterable[str], what: Message) -> str:
    """Naming one of the `others`, which are powers with no figures as attacks, is refused with how to give it some."""
    idle = {name: name for name in others if name not in attacks}
    if not matching(text, attacks) and matching(text, idle):
        raise Refusal("shapes.no-attack", who=who.name, power=pick_by_word(text, idle, what))
    return pick_by_word(text, attacks, what)


def account_for(play: Play, who: Character, unruled: Iterable[Power]) -> None:
    """Say once which of these powers an attack took no account of, and that the rest use house values."""
    powers = list(unruled)
    if any(shapes_of(power, "attack", *INFLICTED, *LASTING) for power in powers):
        credit_in(game_of(who).rulebook, play, POWER_EFFECTS)
    if names := tuple(power.name for power in powers if not shapes_of(power)):
        notice = say("shapes.figureless", who=who.group_name, powers=names, count=len(names))
        if notice not in play.notices:
            play.notices.append(notice)


def described(power: Power, amount_of: Callable[[Shape], int], unit: Wording) -> Iterator[Message]:
    """For a sheet. `unit` is that of movement."""
    for shape in shapes_of(power):
        amount = amount_of(shape)
        match shape.shape:
            case "attack":
                yield say("shapes.attack", damage=amount, close=shape.close)
            case "condition" | "penalty":
                what = shape.name or shape.inflicted.detail
                yield say("shapes.inflicts", what=what, pages=shape.pages, resist=shape.resist)
            case "protection":
                yield say("shapes.protection", amount=amount, against=shape.against)
            case "bonus":
                yield say("shapes.bonus", amount=amount, to=shape.to)
            case "movement":
                yield say("shapes.movement", amount=amount, unit=unit)
            case "intangible":
                yield say("shapes.intangible", unless=shape.unless)
            case "invisible":
                yield say("shapes.invisible", amount=-amount)
            case "none":
                yield say("shapes.none")
