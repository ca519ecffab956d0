"""Reading, pricing and writing the powers on a sheet, alternate forms included."""

from collections.abc import Iterable, Mapping
from typing import Any

from longbox.engine.core import limits
from longbox.engine.core.names import choice, pick
from longbox.engine.forms.faults import Faults
from longbox.engine.forms.structure import fill, written
from longbox.engine.games.blues import ATTRIBUTES, HIGHEST_RANK, RULEBOOK
from longbox.engine.games.blues.extras import Bulk, PowerExtra
from longbox.engine.games.blues.forms import BodyForm, PlainPowerForm, PowerForm, SheetForm
from longbox.engine.mechanics.shapes import Shapes
from longbox.engine.sheets.damage_words import plain_kind
from longbox.engine.sheets.shape_forms import Vocabulary, read_shapes
from longbox.engine.sheets.values import check_distinct, check_range, extra_from, rule_for, titles_of
from longbox.engine.toolkit import Feature, Power, Refusal, say

PRICES = {"enhancement": 1, "defect": -1}
LEAST_RANKS = {"dial-r-for-random": 2}
EFFECT_WORDS = Vocabulary(RULEBOOK, ATTRIBUTES, ("staggered", "restrained", "unconscious"), HIGHEST_RANK)


def ranks_of(form: SheetForm | BodyForm, faults: Faults) -> dict[str, int]:
    for name in ATTRIBUTES:
        check_range(faults, name, getattr(form, name), 1, HIGHEST_RANK)
    return {name: getattr(form, name) or 1 for name in ATTRIBUTES}


def check_bulk(form: SheetForm | BodyForm, faults: Faults) -> None:
    check_range(faults, "weight", form.weight, 1)
    check_range(faults, "mass", form.mass, 0, HIGHEST_RANK)


def body_cost(stats: Mapping[str, int], powers: Iterable[Power]) -> int:
    return sum(stats.values()) + sum(power.cost for power in powers)


def read_body(data: Mapping[str, Any]) -> tuple[dict[str, int], tuple[Power, ...], dict[str, Any]]:
    """The attributes, powers and weight of a written form."""
    faults = Faults()
    body = _body(fill(BodyForm, data, faults), faults)
    faults.refuse_if_any(say("blues.sheets.the-form"))
    return body


def read_powers(forms: Iterable[PlainPowerForm], faults: Faults) -> tuple[Power, ...]:
    return faults.each("powers", forms, lambda form: read_power(form, faults))


def read_power(form: PlainPowerForm, faults: Faults) -> Power:
    rule = rule_for(RULEBOOK, form.power, faults, "power", has_figures=bool(form.effects))
    kind = RULEBOOK[rule].name if rule else form.power
    qualities = RULEBOOK[rule].qualities if rule else frozenset[str]()
    if form.rank is None:
        raise Refusal("blues.sheets.needs-rank")
    rank = limits.number(form.rank, say("blues.sheets.a-rank"), 1, HIGHEST_RANK)
    if "needs-type" in qualities and not form.type:
        raise Refusal("blues.sheets.needs-type", kind=kind)
    if form.attribute and "accuracy-or-willpower" not in qualities:
        raise Refusal("blues.sheets.no-attribute-choice", kind=kind)
    attribute = form.attribute and choice(
        form.attribute, ("accuracy", "willpower"), say("blues.sheets.attribute-for-it")
    )
    if "has-forms" not in qualities and isinstance(form, PowerForm) and form.forms:
        raise Refusal("blues.sheets.no-forms", kind=kind)
    if form.effects and rule and RULEBOOK[rule].automated:
        raise Refusal("shapes.has-a-rule", power=kind, shape="")
    extra = PowerExtra(form.expertise, attribute, _forms(form, rank, faults) if "has-forms" in qualities else None)
    enhancements = _features(form.enhancements, "enhancement", rule, rank)
    defects = _features(form.defects, "defect", rule, rank)
    cost = rank + form.expertise + sum(PRICES[RULEBOOK[each.rule].kind] for each in (*enhancements, *defects))
    return Power(
        rule, limits.name(form.name or kind), rank, cost,
        type=plain_kind(form.type), limitations=defects, enhancements=enhancements,
        extra=extra.stored() | read_shapes(form, EFFECT_WORDS, faults),
    )  # fmt: skip


def write_power(power: Power) -> dict[str, Any]:
    form = PlainPowerForm(
        **titles_of(power, RULEBOOK),
        rank=power.level,
        type=power.type,
        enhancements=[each.name for each in power.enhancements],
        defects=[each.name for each in power.limitations],
    )
    return written(form) | PowerExtra.of(power).stored() | Shapes.of(power).stored()


def _features(typed: Iterable[str], kind: str, rule: str, rank: int) -> tuple[Feature, ...]:
    keys = dict.fromkeys(pick(text, RULEBOOK.names(kind), kind) for text in typed)
    for key in keys:
        entry = RULEBOOK[key]
        if entry.category != rule:
            raise Refusal("blues.sheets.wrong-power", entry=entry.name, power=RULEBOOK[entry.category].name)
        if rank < LEAST_RANKS.get(key, 1):
            raise Refusal("blues.sheets.rank-too-low", entry=entry.name, least=LEAST_RANKS[key])
    return tuple(Feature(key, RULEBOOK[key].name) for key in keys)


def _forms(form: PlainPowerForm, rank: int, faults: Faults) -> tuple[dict[str, Any], ...]:
    if not isinstance(form, PowerForm):
        raise Refusal("blues.sheets.nested-forms")
    if len(form.forms) > rank:
        raise Refusal("blues.sheets.too-many-forms", rank=rank, count=len(form.forms))
    if form.forms and form.defects:
        raise Refusal("blues.sheets.random-forms")
    faults.each("forms", form.forms, lambda body: _body(body, faults))
    check_distinct(faults, faults.each("forms", form.forms, lambda body: limits.name(body.name)))
    return tuple(map(written, form.forms))


def _body(form: BodyForm, faults: Faults) -> tuple[dict[str, int], tuple[Power, ...], dict[str, Any]]:
    powers = read_powers(form.powers, faults)
    check_distinct(faults, [*ATTRIBUTES, *(power.name for power in powers)])
    ranks = ranks_of(form, faults)
    check_bulk(form, faults)
    return ranks, powers, extra_from(form, Bulk)
