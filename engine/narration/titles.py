"""The printed names of effects, amounts of points, game sessions and foes, and a ledger entry's reason."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from longbox.engine.mechanics.pools import pool_title
from longbox.engine.mechanics.stat_changes import STAT_CHANGE
from longbox.engine.narration.templates import template_of, text, words
from longbox.events.message import Message
from longbox.projections.cast import Cast

if TYPE_CHECKING:
    from longbox.projections.ledger import LedgerEntry


def effect_title(system: str, name: str, detail: str = "", level: int = 0) -> str:
    """A game words an effect's level in its own `levels.toml`, where a bare number will not do."""
    if name == STAT_CHANGE:
        return detail
    title = re.sub(r"-(?!\d)", " ", name)
    if level:
        key = f"{system}.levels.{name}"
        title += f" {words(key, level=level) if template_of(key) else level}"
    return f"{title} ({detail})" if detail else title


def points(amount: int, pool: str) -> str:
    return f"{amount} {pool_title(pool, amount)}"


def session_title(session: int | None) -> str:
    return words("events.session", number=session) if session else words("events.between-sessions")


def when(dated: Mapping[str, Any]) -> str:
    """From an action's date, game session and number."""
    return words("memory.when", date=dated["date"], session=dated["session"], action=dated["action"])


def foe_title(name: str, count: int | str | None) -> str:
    return words("encounters.group", who=name, count=count) if count else name


def entry_reason(entry: "LedgerEntry", cast: Cast) -> str:
    """A ledger entry's reason, saying whose roll it went on."""
    if not entry.target or not entry.label:
        return entry.reason
    roller = cast.name(entry.target)
    if isinstance(entry.why, Message):
        return text(entry.why, roller=roller)
    # Format 1 stored that release's English, which names the roll in these ways or not at all.
    roll, owned = f"{entry.label} roll", f"{roller}'s {entry.label} roll"
    reason = entry.why.replace(f"the {roll}", roll)
    return reason.replace(roll, owned) if roll in reason else f"{reason}, on {owned}"
