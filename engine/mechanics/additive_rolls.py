"""Rolling dice plus named bonuses and the Narrator's modifiers, for the games that do not multiply."""

from collections.abc import Iterable, Sequence

from longbox.engine.core.command import Modifier
from longbox.engine.core.play import Play
from longbox.events.message import Wording, say
from longbox.events.vocabulary import Part
from longbox.projections.state import Character


def total(parts: Iterable[Part]) -> int:
    return sum(part.result for part in parts)


def part_if_any(source: Wording, amount: int) -> Part | None:
    return Part(source, result=amount) if amount else None


def situational(mods: Iterable[Modifier], who: Character, label: str) -> tuple[Part, ...]:
    """What the Narrator's modifiers come to for this roll."""
    amount = sum(mod.amount for mod in mods if mod.bears_on(who.id, label))
    return (Part(say("checks.situation"), result=amount),) if amount else ()


def roll_plus(
    play: Play, who: Character, label: str, dice: str, parts: Sequence[Part], *, of: Wording = "", slot: int = 0
) -> int:
    return play.roll(who, label, dice, bonus=total(parts), why=tuple(parts), of=of, slot=slot).result
