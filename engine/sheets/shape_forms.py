"""Reading, validating and writing the `effects` of a home-made power on a sheet.

A key is accepted only where the game would apply it.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, get_args

from attrs import Factory, define

from longbox.engine.core import limits
from longbox.engine.core.names import choice, pick
from longbox.engine.forms.faults import Faults
from longbox.engine.forms.keys import Spellings
from longbox.engine.forms.structure import written
from longbox.engine.mechanics.shapes import LASTING, Kind, Shape, Shapes
from longbox.engine.rulebook.entries import Rulebook
from longbox.engine.sheets.damage_words import plain_kinds
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Power

MOST_PAGES = 100
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
# The keys that each shape needs, and the others that it takes.
_KEYS: dict[Kind, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "attack": ((), ("amount", "close")),
    "condition": (("name",), ("pages", "resist")),
    "penalty": (("to", "amount"), ("pages", "resist")),
    "protection": ((), ("amount", "against")),
    "bonus": (("to", "amount"), ()),
    "movement": ((), ("amount",)),
    "intangible": ((), ("unless",)),
    "invisible": ((), ("amount",)),
    "none": ((), ()),
}


@define
class ShapeForm:
    shape: str = ""
    amount: int | None = None
    close: bool = False
    to: str = ""
    against: list[str] = Factory(list[str])
    unless: list[str] = Factory(list[str])
    name: str = ""
    pages: int | None = None
    resist: str = ""

    ALSO: ClassVar[Spellings] = {"shape": "effect, kind", "unless": "except", "pages": "rounds, turns"}


class HasEffects(Protocol):
    effects: list[ShapeForm]
    switched: bool | None


class Vocabulary(NamedTuple):
    """What one game's effects may name."""

    rulebook: Rulebook
    abilities: Sequence[str]
    conditions: Sequence[str]  # the keys of those that a hit can inflict
    most_bonus: int
    has_ranges: bool = True


def read_shapes(form: HasEffects, words: Vocabulary, faults: Faults) -> dict[str, Any]:
    """The keys that a power's effects add to its `extra`."""
    shapes = faults.each("effects", form.effects, lambda each: _shape(each, words))
    seen = [(each.shape, each.to) for each in shapes]
    if twice := next((each for place, each in enumerate(seen) if each in seen[:place]), None):
        raise Refusal("shapes.twice", shape=twice[0], to=twice[1])
    if ("none", "") in seen and len(seen) > 1:
        raise Refusal("shapes.none-and-more")
    all_read = len(shapes) == len(form.effects)
    if form.switched is not None and all_read and not any(each.shape in LASTING for each in shapes):
        raise Refusal("shapes.nothing-to-switch", shapes=LASTING)
    return Shapes(shapes, form.switched).stored()


def with_shape_forms(power: Power) -> dict[str, Any]:
    """A power's `extra`, as the keys of its form."""
    return power.extra | {"effects": [ShapeForm(**each) for each in Shapes.of(power).stored().get("effects", ())]}


def _shape(form: ShapeForm, words: Vocabulary) -> Shape:
    if not form.shape:
        raise Refusal("shapes.no-shape", shapes=tuple(_KINDS))
    kind = pick(form.shape, _KINDS, say("shapes.shape"), say("shapes.shapes", shapes=tuple(_KINDS)))
    _check_keys(form, kind, words)
    targets = ("attack", "defense", *words.abilities) if kind == "bonus" else words.abilities
    return Shape(
        kind,
        _amount(form.amount, kind, words),
        form.close,
        form.to and choice(form.to, targets, say("shapes.figure")),
        _types(form.against),
        _types(form.unless),
        form.name and _condition(form.name, words),
        1 if form.pages is None else limits.number(form.pages, say("shapes.its-pages"), 1, MOST_PAGES),
        form.resist and choice(form.resist, words.abilities, say("sheets.ability")),
    )


def _check_keys(form: ShapeForm, kind: Kind, words: Vocabulary) -> None:
    given, (needed, optional) = written(form).keys() - {"shape"}, _KEYS[kind]
    taken = tuple(key for key in (*needed, *optional) if key != "close" or words.has_ranges)
    if spare := sorted(given - set(taken)):
        raise Refusal("shapes.keys-not-taken", shape=kind, spare=tuple(spare), taken=taken)
    if missing := tuple(say("forms.key", key=key) for key in needed if key not in given):
        raise Refusal("shapes.needs-keys", shape=kind, keys=missing)


def _amount(amount: int | None, kind: Kind, words: Vocabulary) -> int | None:
    if amount is None:
        return None
    if kind == "bonus" and not amount:
        raise Refusal("shapes.idle-bonus")
    most = words.most_bonus if kind in ("bonus", "penalty", "invisible") else limits.NUMBER
    least = -most if kind == "bonus" else 0 if kind == "attack" else 1
    return limits.number(amount, say("shapes.its-amount"), least, most)


def _types(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(kind for text in texts for kind in plain_kinds(limits.name(text)))


def _condition(text: str, words: Vocabulary) -> str:
    names = {name: key for name, key in words.rulebook.names("condition").items() if key in words.conditions}
    return pick(text, names, say("shapes.condition"), say("shapes.conditions", names=tuple(words.conditions)))
