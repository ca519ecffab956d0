"""`Rulebook` and `Entry`: loading a game's TOML rules and their modules, and reading a rule's figures.

Each entry is parsed only when it is first needed.

The files are in the game's `rules/` folder, or in folders inside it. An entry starts at a line `[its-key]`. Its
answers to hooks are in the module with the same stem as its TOML file, and in any that it lists in `modules`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
import tomli  # the standard tomllib, compiled: three times as quick

from longbox.events.refusal import Refusal
from longbox.events.sheet import Record
from longbox.projections.state import GameState

if TYPE_CHECKING:
    from longbox.engine.rulebook.hooks import Plug, TopicHook

T = TypeVar("T")
_HEADER = re.compile(r"\n\[([a-z0-9-]+)\]\n")
_KIND_LINE = re.compile(r"^kind *=.*", re.MULTILINE)


class Bonus(Record, frozen=True):
    """A modifier that needs no code. It applies to a roll with every tag in `when` and none in `unless`."""

    on: str = ""  # a roll's label; empty for any roll
    multiplier: int = 0
    dice: int = 0
    result: int = 0
    per_level: bool = False
    when: frozenset[str] = frozenset()
    unless: frozenset[str] = frozenset()


class Entry(Record, frozen=True):
    name: str
    kind: str  # "power", "condition", "option", "table" and so on
    summary: str
    automated: bool = True
    house: str = ""  # which figures are not the game's own
    borrowed: bool = False  # those figures were published elsewhere, and are not invented
    invented: tuple[str, ...] = ()  # those of its `values` that a roll marks as house values
    aliases: tuple[str, ...] = ()
    category: str = ""
    levels: tuple[int, ...] = ()  # those allowed
    qualities: frozenset[str] = frozenset()
    flags: tuple[str, ...] = ()  # the game's flags that it sets
    modules: tuple[str, ...] = ()  # others that answer for it, such as "vehicles.shelter" under `rules/`
    choices: dict[str, str] = {}  # that a sheet may make, each with a pattern of the whole words that make it
    bonus: tuple[Bonus, ...] = ()
    answers: tuple[dict[str, Any], ...] = ()  # to hooks, in shapes that the game declares
    values: dict[str, Any] = {}  # figures, which a campaign may replace


def entry_texts(folder: Path) -> dict[str, tuple[Path, str]]:
    """Each entry in a folder's TOML files, unparsed, with its file."""
    texts: dict[str, tuple[Path, str]] = {}
    for path in sorted(folder.rglob("*.toml")):
        pieces = _HEADER.split("\n" + path.read_text(encoding="utf-8"))
        for key, body in zip(pieces[1::2], pieces[2::2], strict=True):
            if key in texts:
                raise LookupError(f"{key} is in both {texts[key][0].name} and {path.name}")
            texts[key] = (path, body)
    return texts


@cache
def _parsed_kind(line: str) -> str:
    return tomli.loads(line)["kind"]


def parsed_entry(key: str, body: str, kind: type[T]) -> T:
    return msgspec.convert(tomli.loads(f"[{key}]\n{body}")[key], kind)


class Rulebook:
    """The entries of the game `system`, whose files are in `folder`, which is imported as `package`."""

    def __init__(self, system: str, package: str, folder: Path) -> None:
        self._system = system
        self._package = package
        self._folder = folder
        self._entries: dict[str, Entry] = {}
        self._keys: dict[tuple[str, ...], list[str]] = {}  # of the entries of these kinds
        self.hooks: dict[str, TopicHook[Any, Any, Any]] = {}
        self.flags: dict[str, Plug] = {}  # the answer that sets each declared flag
        self._wired: set[str] = set()
        self._plugs: dict[str, list[Plug]] = {}
        self.wire_data: Callable[[str, Entry], None] = lambda key, entry: None  # for `bonus` and `answers`

    @cached_property
    def _texts(self) -> dict[str, tuple[Path, str]]:
        return entry_texts(self._folder)

    @cached_property
    def _kinds(self) -> dict[str, str]:
        """Each entry's kind, from parsing the one line that gives it."""
        lines = {key: _KIND_LINE.search(body) for key, (_, body) in self._texts.items()}
        return {key: _parsed_kind(line[0]) if line else self[key].kind for key, line in lines.items()}

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def __getitem__(self, key: str) -> Entry:
        if key not in self._entries:
            if key not in self._texts:
                raise Refusal("rules.unknown-entry", key=key)
            self._entries[key] = parsed_entry(key, self._texts[key][1], Entry)
        return self._entries[key]

    def items(self, *kinds: str) -> Iterator[tuple[str, Entry]]:
        if kinds not in self._keys:
            self._keys[kinds] = [key for key, kind in self._kinds.items() if not kinds or kind in kinds]
        return ((key, self[key]) for key in self._keys[kinds])

    def names(self, *kinds: str) -> dict[str, str]:
        """Every spelling of these kinds of entry, with its key: the options for `names.pick`."""
        return {name: key for key, entry in self.items(*kinds) for name in (entry.name, *entry.aliases, key)}

    def is_replaced(self, state: GameState, key: str) -> bool:
        """Whether the campaign has put in figures of its own for this entry."""
        return self.table_name(key) in state.tables

    def table_name(self, key: str) -> str:
        """The name that a campaign stores its own figures under. It has the system, as two games may share a key."""
        return f"{self._system}:{key}"

    def values(self, state: GameState, key: str) -> dict[str, Any]:
        """An entry's figures, with any that the campaign has replaced."""
        own = state.tables and state.tables.get(self.table_name(key))
        return self[key].values | own if own else self[key].values

    def declare_hook(self, hook: TopicHook[Any, Any, Any]) -> None:
        if self.hooks.setdefault(hook.name, hook) is not hook:
            raise LookupError(f'Two hooks of {self._system} are called "{hook.name}".')

    def plug(self, key: str, plug: Plug) -> None:
        if key not in self._texts:
            raise LookupError(f'{self._system} has no rule "{key}" to answer the hook "{plug.hook}".')
        self._plugs.setdefault(key, []).append(plug)

    def modules(self, key: str) -> list[str]:
        """The full names of the modules that may register answers for an entry."""
        own = self._texts[key][0].with_suffix(".py")
        beside = [".".join(own.relative_to(self._folder).with_suffix("").parts)] if own.exists() else []
        return [f"{self._package}.{name}" for name in (*self[key].modules, *beside)]

    def plugs(self, key: str) -> list[Plug]:
        """Every answer of a rule, loaded when it is first asked for. A key that is not an entry's has none."""
        if key not in self._wired:
            self._plugs.setdefault(key, [])
            if key in self._texts:
                self._wire(key, self[key])
            self._wired.add(key)
        return self._plugs[key]

    def _wire(self, key: str, entry: Entry) -> None:
        if unknown := [flag for flag in entry.flags if flag not in self.flags]:
            raise LookupError(f'The rule "{key}" sets flags that {self._system} has not declared: {unknown}.')
        places = {import_module(module).__name__: place for place, module in enumerate(self.modules(key))}
        # Answers are asked in the order of their modules, whichever of those happened to be imported first.
        self._plugs[key].sort(key=lambda plug: places.get(plug.answer.__module__, len(places) - 1))
        self._plugs[key] += [self.flags[flag] for flag in entry.flags]
        self.wire_data(key, entry)
