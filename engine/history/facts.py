"""Comparing an action's recorded events with fresh ones, and the list of fields that only explain and are ignored.

New wording must not be taken for a new rule.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from longbox.events import vocabulary as v
from longbox.events.message import Message

# Fields that explain an event. Format 1 has English in them, or lacks them. None is folded into the state.
_EXPLANATIONS: dict[type[Struct], set[str]] = {
    v.Happened: {"what", "text", "figures", "rule"},
    v.Gained: {"reason"},
    v.Spent: {"reason", "target", "label", "roll"},
    v.EffectBegan: {"rule"},
    v.EffectEnded: {"reason"},
    v.Healed: {"reason", "rule"},
    v.Damaged: {"why", "rule"},
    v.Ruled: {"refusal"},
    v.Rewritten: {"change"},
    v.Rolled: {"reads", "of", "id", "joins"},
    v.Stood: {"id"},
    v.Judged: {"what", "roll", "opposed"},
    v.Attacked: {"what", "roll", "opposed", "unarmed"},
    v.Part: {"source", "rule"},
}


def same_facts(recorded: Sequence[Struct], fresh: Sequence[Struct]) -> bool:
    """Whether two lists of events, or of a roll's parts, match. Two messages must; English and a message need not."""
    return len(recorded) == len(fresh) and all(map(_same_fact, recorded, fresh))


def _same_fact(recorded: Struct, fresh: Struct) -> bool:
    if recorded == fresh:
        return True
    if type(recorded) is not type(fresh):
        return False
    if isinstance(recorded, v.Happened) and isinstance(fresh, v.Happened) and isinstance(fresh.text, Message):
        values = fresh.text.values  # format 1 kept some of them as `figures`
        if any(values.get(name, figure) != figure for name, figure in recorded.figures.items()):
            return False
    if isinstance(recorded, v.Spent) and not recorded.label:  # in format 1, some games did not name the roll
        fresh = replace(fresh, target=recorded.target, label="")
    explanations = _EXPLANATIONS.get(type(recorded), ())
    for field in recorded.__struct_fields__:
        then, now = getattr(recorded, field), getattr(fresh, field)
        if then == now:
            continue
        if field in explanations:
            if isinstance(then, Message) and isinstance(now, Message):
                return False
        elif field != "why" or not same_facts(then, now):
            return False
    return True
