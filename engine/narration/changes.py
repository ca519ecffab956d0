"""The lines that say how actions went differently after a retcon or spend, and the lines of `diff`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, cast

from longbox.engine.core.outcome import Change
from longbox.engine.mechanics.pools import pool_title
from longbox.engine.narration.events import action_lines, event_lines
from longbox.engine.narration.notices import notice_lines
from longbox.engine.narration.spans import Line, Styled, unstyled
from longbox.engine.narration.templates import words
from longbox.events.message import say
from longbox.projections.cast import Cast
from longbox.projections.timeline.actions import Action

if TYPE_CHECKING:
    from longbox.engine.reports.diff import Difference, Differences


def change_lines(change: Change, names: Cast) -> Iterator[Line]:
    """Nothing for an action that went as it did before."""
    before, after = change.before, change.after
    if before and not after:
        yield Styled(words("changes.dropped", action=before.number, words=before.words), "notice")
        yield from [f"  {change.refusal}"] if change.refusal else ()
    elif after and not before:
        yield from action_lines(after, names, words("changes.inserted"))
    elif before and after and change.differs:
        old, new = _told(before, names), _told(after, names)
        if old != new:
            yield Styled(
                words("changes.differs", action=after.number, words=after.words, before=before.number), "aside"
            )
            yield from (Styled("  " + words("changes.was", line=line), "aside") for line in old if line not in new)
            yield from ("  " + words("changes.now", line=line) for line in new if line not in old)
    yield from spend_notes(change, names)


def spend_notes(change: Change, names: Cast) -> Iterator[Line]:
    before, after = change.before, change.after
    if not before:
        return
    notes = [say("changes.spends-refused", why=change.refusal)] if after and change.refusal else []
    gone = {(each.who, each.label) for each in change.unspent}
    paid_for = ((getattr(each, "target", ""), getattr(each, "label", "")) for each in before.events)
    for who, label in dict.fromkeys(roll for roll in paid_for if all(roll) and (roll in gone or not after)):
        notes.append(say("changes.roll-gone", who=names.name(who), label=label))
    for spend in change.needless:
        notes.append(say("changes.needless", who=names.name(spend.who), label=spend.label, action=before.origin))
    yield from notice_lines(notes)


def difference_lines(found: Differences, first: str, second: str) -> Iterator[Line]:
    """`first` and `second` follow "only", as in "only in main"."""
    if found.table:
        yield Styled(words("changes.the-table"), "strong")
        yield from map(_difference, found.table)
    for each in found.characters:
        only = {"first": first, "second": second}.get(each.only_in)
        yield [Styled(each.name, "strong"), words("changes.only", where=only) if only else ""]
        yield from map(_difference, each.differences)


def _told(action: Action, names: Cast) -> list[str]:
    return [unstyled(line).strip() for line in event_lines(action.events, names)]


def _difference(difference: Difference) -> Line:
    family, _, detail = difference.what.partition(".")
    first, second = difference.first, difference.second
    if family in ("pools", "stats"):
        return f"  {pool_title(detail)}: {first or 0} -> {second or 0}"
    title = family.replace("_", " ").capitalize() + (detail and f" ({detail.replace('.', ', ')})")
    return f"  {title}: {_value(first, second)} -> {_value(second, first)}"


def _value(value: object, other: object) -> str:
    """Something that is simply there or not, such as a condition or a power, reads as yes or no."""
    if value is True or isinstance(value, Mapping):
        return words("changes.yes")
    if not value and type(value) is not int:
        return words("changes.no" if other is True or isinstance(other, Mapping) else "changes.none")
    return ", ".join(map(_item, cast(list[object], value))) if isinstance(value, list | tuple) else str(value)


def _item(item: object) -> str:
    return str(cast(dict[str, object], item).get("name", "")) if isinstance(item, dict) else str(item)
