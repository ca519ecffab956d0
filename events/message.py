"""`Message`, a wording key with typed values, `say`, which makes one, and `NextStep`, a suggested command.

The words come last, from a template.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Protocol

from msgspec import Struct


class NextStep(Struct, frozen=True):
    """A command to try, or with no `verb` just options to give. Each front end spells it in its own way."""

    verb: str = ""
    words: tuple[str, ...] = ()
    options: dict[str, str] = {}  # by word, without dashes; empty text for one that takes no value


class Templates(Protocol):
    def text(self, message: Message, /) -> str: ...
    def hint(self, message: Message, /) -> str: ...
    def steps(self, message: Message, /) -> tuple[NextStep, ...]: ...


class _Wording:
    load: Callable[[], Templates]


WORDING = _Wording()  # the engine fills it in, since the templates are above this layer


class Message(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One that is stored in an event holds no character's name: characters appear in events only as ids."""

    key: str  # "TOPIC.NAME", or "GAME.TOPIC.NAME"
    values: dict[str, Value] = {}

    @property
    def name(self) -> str:
        """The key without its game, its topic, or any variant that follows a slash."""
        return self.key.rpartition(".")[2].partition("/")[0]

    def leaves(self) -> Iterator[object]:
        """Every name and figure in it, however deeply nested."""
        for value in self.values.values():
            for each in value if isinstance(value, tuple) else [value]:
                yield from each.leaves() if isinstance(each, Message) else [each]

    def __str__(self) -> str:
        return WORDING.load().text(self)

    def __hash__(self) -> int:
        return hash(self.key)


# Plain text is a name, someone's own words, or a sentence that format 1 stored.
Wording = str | Message
Value = bool | int | float | Wording | tuple[int | Wording, ...] | None


def say(key: str, /, **values: Value) -> Message:
    return Message(key, values)
