"""The functions that hide or blur one field of an event for players. `events.py` says which field gets which."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from longbox.events import vocabulary as v
from longbox.events.message import Message, Wording, say
from longbox.events.places import Zone
from longbox.events.sheet import Effect, Sheet
from longbox.projections.knowledge.known import Veil, normalized
from longbox.projections.visibility.sight import Sight

Rule = Callable[[Sight, Any, Any], Any]  # from the sight, the event and the field's value to what is shown of it
R = TypeVar("R", bound=Rule)

WITHHELD: Any = object()  # a rule's answer when the whole event must go
NOT_SHOWN = say("cast.hidden-reason")
UNSEEN_MEANS = say("cast.hidden-means")
# What anyone can see of an effect.
EFFECT_KEYS = ("name", "detail", "level", "source", "until", "page", "panel", "ends", "second")
EFFECT_WORKINGS = ("quiet", "grants", "extra", "secret")  # what only the rules read
IDLE_WHEN_CLEAR: set[Rule] = set()


def _idle_when_clear(rule: R) -> R:
    """Mark a rule that changes nothing while no secret bears on the action, so that it need not be run."""
    IDLE_WHEN_CLEAR.add(rule)
    return rule


def nobody(sight: Sight, event: v.Event, value: str | int) -> str | int:
    """It is for the Narrator alone, so others get empty text, 0 or False."""
    return type(value)()


# Characters


@_idle_when_clear
def subject(sight: Sight, event: v.Event, who: str) -> str:
    """Nothing is known of what happens to a secret character."""
    return who if sight.sees(who) else WITHHELD


def remembered(sight: Sight, event: v.Event, who: str) -> str:
    """As `subject`, but they may have left. What names one who left unrevealed is a secret action."""
    return WITHHELD if who in sight.known.secret else who


def remembered_ones(sight: Sight, event: v.Event, several: tuple[str, ...]) -> tuple[str, ...]:
    return several if sight.known.secret.keys().isdisjoint(several) else WITHHELD


@_idle_when_clear
def onstage(sight: Sight, event: v.Event, who: str) -> str:
    """As `subject`, but not while a closed sheet is being made or edited."""
    return WITHHELD if sight.is_being_prepared(who) or not sight.sees(who) else who


@_idle_when_clear
def roller(sight: Sight, roll: v.Rolled, who: str) -> str:
    return onstage(sight, roll, who) if sight.sees_roll(roll) else WITHHELD


def wall_hits(sight: Sight, event: v.WallDamaged, hits: int) -> int:
    """Anyone can see a hole, whoever made it. A dent is known only from the outcome of a blow that was seen."""
    return WITHHELD if hits else hits


@_idle_when_clear
def actor(sight: Sight, event: v.Judged | v.Happened, who: str) -> str:
    """What a secret character does to a known one is done by someone."""
    if sight.sees(who):
        return onstage(sight, event, who)
    return sight.name_for(who) if event.target and sight.sees(event.target) else WITHHELD


def open_sheet(sight: Sight, event: v.Event, who: str) -> str:
    """It tells what is on their sheet."""
    return who if sight.reads(who) and (sight.is_clear or sight.sees(who)) else WITHHELD


def spender(sight: Sight, event: v.Spent, who: str) -> str:
    """A closed character's points are seen only as they are spent in play."""
    in_play = not (event.expired or sight.action.secret)
    return (who if sight.is_clear else onstage(sight, event, who)) if in_play else open_sheet(sight, event, who)


@_idle_when_clear
def other(sight: Sight, event: v.Event, who: str) -> str:
    return "" if sight.action.secret else sight.name_for(who)


def _sharing(sight: Sight, event: v.PanelBegan) -> list[str]:
    return [who for who in (event.who, *event.copies) if sight.sees(who)]


@_idle_when_clear
def first_in_panel(sight: Sight, event: v.PanelBegan, who: str) -> str:
    return next(iter(_sharing(sight, event)), WITHHELD)


@_idle_when_clear
def others_in_panel(sight: Sight, event: v.PanelBegan, copies: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_sharing(sight, event)[1:])


def first_figure(sight: Sight, event: v.Joined, priority: tuple[int, ...]) -> tuple[int, ...]:
    """Ties are broken by stats."""
    return priority[:1]


# Texts


@_idle_when_clear
def reason(sight: Sight, event: v.Event, wording: Wording) -> Wording:
    on_a_roll = isinstance(event, v.Spent) and bool(event.label)
    has_cause = on_a_roll or _has_known_cause(sight, event)
    return wording if not wording or sight.may_say(event, wording, has_cause=has_cause) else NOT_SHOWN


@_idle_when_clear
def reasons(sight: Sight, event: v.Event, why: tuple[Wording, ...]) -> tuple[Wording, ...]:
    return tuple(each for each in why if reason(sight, event, each) is each)


@_idle_when_clear
def outcome(sight: Sight, event: v.Happened, text: Wording) -> Wording:
    guard = sight.guard(event)
    hidden_cause = guard and normalized(event.rule) in guard.names
    return text if not hidden_cause and reason(sight, event, text) is text else WITHHELD


@_idle_when_clear
def title(sight: Sight, event: v.Rolled | v.Judged, wording: Wording) -> Wording:
    """What was rolled, or what for. From format 2 on, plain text here is only ever a name."""
    numbered = bool(event.id if isinstance(event, v.Rolled) else event.roll)
    return wording if sight.may_say(event, wording, is_name=numbered) else ""


@_idle_when_clear
def reading(sight: Sight, event: v.Rolled, wording: Wording) -> Wording:
    """What a result means on a table is part of the result."""
    guard = sight.guard(event)
    if guard and guard.stranger and isinstance(wording, Message) and not (guard.names or sight.is_bare):
        return wording
    return wording if sight.may_say(event, wording, is_name=bool(event.id), has_cause=True) else ""


@_idle_when_clear
def means(sight: Sight, event: v.Attacked, wording: Wording) -> Wording:
    guard = sight.guard(event)
    if sight.is_bare or not sight.sees(event.who):
        return UNSEEN_MEANS
    if isinstance(wording, str):
        return UNSEEN_MEANS if guard and normalized(wording) in guard.names else wording
    return wording if sight.may_say(event, wording, has_cause=True) else UNSEEN_MEANS


@_idle_when_clear
def unarmed(sight: Sight, event: v.Attacked, is_so: bool) -> bool:
    return is_so and means(sight, event, event.what) is event.what


@_idle_when_clear
def cause(sight: Sight, event: v.Event, key: str) -> str:
    """The key of a rule or an effect."""
    return key if _has_known_cause(sight, event) else ""


def ruling(sight: Sight, event: v.Ruled, refusal: Wording) -> Wording:
    """A refusal may quote a sheet."""
    return refusal if sight.reads(event.who) and (sight.is_clear or sight.may_say(event, refusal)) else ""


def _has_known_cause(sight: Sight, event: v.Event) -> bool:
    rule, guard = normalized(getattr(event, "rule", "")), sight.guard(event)
    if not rule or sight.is_bare:
        return False
    return guard is None or (rule not in guard.names and (rule in guard.own or not guard.stranger))


# Rolls


@_idle_when_clear
def roll_number(sight: Sight, event: v.Event, number: int) -> int:
    return sight.roll_numbers.get(number, 0)


@_idle_when_clear
def target_number(sight: Sight, event: v.Rolled, slot: int) -> int:
    """A secret target leaves no gap."""
    return slot and slot - sum(not sight.sees(who) for who in sight.concealment.fields.get("targets", ())[:slot])


@_idle_when_clear
def sources(sight: Sight, roll: v.Rolled | v.Stood, why: Sequence[v.Part]) -> Sequence[v.Part]:
    """The parts that cannot be shown to be safe are added up as one, so that the sum stays true."""
    guard = sight.guard(roll)
    if guard is None and not sight.is_bare:
        return why
    shown: list[v.Part] = []
    multiplier = dice = result = shift = 0
    for part in why:
        doubtful = guard and (
            (rule := normalized(part.rule)) in guard.names
            or (guard.active and not rule)
            or (guard.stranger and rule not in guard.own)
        )
        if not doubtful and sight.may_say(roll, part.source, is_name=bool(roll.id), has_cause=True):
            shown.append(part)
        else:
            multiplier += part.multiplier
            dice += part.dice
            result += part.result
            shift += part.shift
    if multiplier or dice or result or shift:
        shown.append(v.Part(NOT_SHOWN, multiplier, dice, result, shift=shift))
    return tuple(shown)


# Sheets and effects


def sheet(sight: Sight, event: v.Added | v.Rewritten, written: Sheet) -> Sheet:
    return sight.access.sheet(sight.known, event.who, written)


def hits(sight: Sight, event: v.Rewritten, left: int) -> int:
    return left if sight.access.sees_hits(sight.known, event.who) else sheet(sight, event, event.sheet).hits


def edit(sight: Sight, event: v.Rewritten, change: Wording) -> Wording:
    """An edit is known by the keys that it changes in what is known. What was typed may hold more."""
    old = sight.before.sheets.get(event.who, event.sheet)
    before, after = (asdict(sheet(sight, event, each)) for each in (old, event.sheet))
    changed = tuple(key for key in after if before[key] != after[key] and key != "cost")
    if not changed:
        return WITHHELD
    is_told = isinstance(change, Message) and sight.reads(event.who) and sight.may_say(event, change)
    return change if is_told else say("cast.changed-keys", keys=changed)


_effect_values = attrgetter(*EFFECT_KEYS)


@lru_cache(maxsize=1024)
def _effect_with(values: tuple[Any, ...]) -> Effect:
    return Effect(**dict(zip(EFFECT_KEYS, values, strict=True)))


def visible_effect(effect: Effect, veil: Veil | None, sees: Callable[[str], bool]) -> Effect:
    shown = _effect_with(_effect_values(effect))
    if shown.source and not sees(shown.source):
        shown = replace(shown, source="")
    if shown.panel and not sees(shown.panel):
        shown = replace(shown, panel="")
    return replace(shown, detail="") if veil and normalized(effect.detail) in veil.names else shown


def effect(sight: Sight, event: v.EffectBegan, begun: Effect) -> Effect:
    veil = sight.veil(event.who, begun.key)
    if begun.quiet or (veil and veil.whole) or sight.access.betrays(sight.known, event.who, begun):
        return WITHHELD
    return visible_effect(begun, veil, sight.sees)


def effect_key(sight: Sight, event: v.EffectEnded, key: str) -> str:
    name, _, detail = key.partition(":")
    ended, veil = Effect(name, detail), sight.veil(event.who, key)
    if event.quiet or (veil and veil.whole) or sight.access.betrays(sight.known, event.who, ended):
        return WITHHELD
    return visible_effect(ended, veil, sight.sees).key


@_idle_when_clear
def pool(sight: Sight, event: v.Event, name: str) -> str:
    """An action that is secret, or off the timeline, makes no name known."""
    return name if not sight.is_bare or sight.access.knows_pool(sight.before, name) else WITHHELD


def public_table(sight: Sight, event: v.TableReplaced, name: str) -> str:
    """Putting back a table that was replaced in secret would name it."""
    return name if event.values is not None or name in sight.before.tables else WITHHELD


@_idle_when_clear
def workings(sight: Sight, event: v.Damaged, figure: int) -> int:
    """How the loss came about. With 0 for both, none is told."""
    return 0 if sight.action.secret else figure


@_idle_when_clear
def roll_label(sight: Sight, event: v.Spent, label: str) -> str:
    return label if other(sight, event, event.target) else ""


def open_zone(sight: Sight, event: v.ZoneMade, zone: Zone) -> Zone:
    return WITHHELD if zone.secret else zone
