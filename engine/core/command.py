"""`Command`, the base class of stored commands, with the modifiers and amendments that it carries, and decoding.

The log stores a command resolved to ids and figures, ready to be decided again.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar, cast

import msgspec
from msgspec import Struct

from longbox.engine.core import index
from longbox.engine.core.dice import Entered, Nonce
from longbox.engine.core.registry import Registry
from longbox.events.refusal import Refusal
from longbox.events.sheet import Record

if TYPE_CHECKING:
    from longbox.engine.core.play import Play


class Modifier(Record, frozen=True):
    """A situational dice modifier on every roll with this label."""

    label: str
    amount: int
    who: str = ""
    multiplier: int = 0  # added to the multiplier, in a game that has one

    def bears_on(self, who: str, label: str) -> bool:
        return self.label == label and self.who in ("", who)


class Amendment(Record, frozen=True):
    """Something decided after a roll was seen. `who`, `label`, `slot` and `nth` say which roll."""

    kind: str
    who: str
    label: str
    slot: int = 0
    nth: int = 0
    amount: int = 0
    payer: str = ""
    detail: str = ""
    pool: str = ""  # a word in the name of the pools that pay first
    asker: str = ""  # as in `Command`


class Command(Record, frozen=True, kw_only=True, tag_field="type"):
    """A subclass's tag is stored in the log, so it is unique and never changes."""

    aside: ClassVar[bool] = False  # skipped when finding the roll that a spend applies to
    adds_characters: ClassVar[bool] = False  # as a retcon, it gives them the ids of those that the old command added
    names_effects: ClassVar[bool] = False  # its effects may be the Narrator's own words, which last until lifted

    dice: tuple[Entered, ...] = ()
    mods: tuple[Modifier, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    force: bool = False
    secret: bool = False
    kept_ids: tuple[str, ...] = ()  # after a retcon: the ids, in order, of the characters that it adds
    asker: str = ""  # the id of the character whose player asked for it; empty for the Narrator
    nonces: tuple[Nonce, ...] = ()  # one for each request from a phone that made or changed it
    amended_with: str = ""  # what was typed for the last change to it, such as a spend

    def decide(self, play: Play) -> None:
        raise NotImplementedError


class _Tagged(Struct):
    type: str


def _tag_of(value: object) -> str | None:
    is_stored = isinstance(value, type) and issubclass(value, Command) and value is not Command
    return str(cast(type[Command], value).__struct_config__.tag) if is_stored else None


STORED_COMMANDS = Registry[type[Command]](index.STORED_COMMANDS, _tag_of)


def decode_command(text: str) -> Command:
    with suppress(msgspec.DecodeError):
        if kind := STORED_COMMANDS.get(msgspec.json.decode(text, type=_Tagged).type):
            return msgspec.json.decode(text, type=kind)
    raise Refusal("moves.undecodable")


class _Requests(Struct):
    nonces: tuple[Nonce, ...] = ()
    amended_with: str = ""


def nonces_in(text: str) -> tuple[Nonce, ...]:
    return _requests_in(text).nonces if '"nonces":' in text else ()


def amended_with_in(text: str) -> str:
    return _requests_in(text).amended_with


def _requests_in(text: str) -> _Requests:
    """From a stored command of any kind, even one whose game is not installed."""
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(text, type=_Requests)
    raise Refusal("moves.undecodable")
