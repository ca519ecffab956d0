"""Loading and filling the TOML wording templates that turn a `Message` into words.

Shared ones are in `wording/`, and a game's are in its own folder.

docs/wording.md describes the files and the templates.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import Any

import msgspec
import tomli

from longbox.engine.core.games import game
from longbox.engine.core.names import listing
from longbox.engine.narration.spelling import SPELLING
from longbox.events.message import Message, NextStep, Value
from longbox.events.refusal import Refusal
from longbox.events.sheet import Record

SHARED = Path(__file__).with_name("wording")
_KEY = re.compile(r"(?:([a-z0-9_-]+)\.)?([a-z0-9_-]+)\.([a-z0-9_/-]+)")
Filler = Callable[[Mapping[str, object]], str]


class StepTemplate(Record, frozen=True):
    verb: str = ""
    words: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # each WORD or WORD=VALUE


class Template(Record, frozen=True):
    text: str
    hint: str = ""
    steps: tuple[StepTemplate, ...] = ()  # {0}, {1} and so on in the text and the hint


def text(message: Message, /, **context: Value) -> str:
    """`context` has what a stored message leaves out, such as its target's name."""
    values = message.values | context if context and template_of(message.key) else message.values
    return words(message.key, **values)


def words(key: str, /, **values: Value) -> str:
    found = template_of(key)
    if found is None:  # from a game that is not installed, or a later Longbox
        return " ".join([key, *(f"{name}={value}" for name, value in values.items())])
    return _compiled(found.text)(_values(found, values) if found.steps else values)


def hint(message: Message, /) -> str:
    found = template_of(message.key)
    return _filled(found.hint, _values(found, message.values)) if found else ""


def steps(message: Message, /) -> tuple[NextStep, ...]:
    found = template_of(message.key)
    return tuple(_step(each, message.values) for each in found.steps) if found else ()


@cache
def template_of(key: str) -> Template | None:
    parts = _KEY.fullmatch(key)
    return templates_in(parts[1] or "", parts[2]).get(parts[3]) if parts else None


@cache
def templates_in(system: str, topic: str) -> dict[str, Template]:
    try:
        written = ((game(system).wording_folder if system else SHARED) / f"{topic}.toml").read_text(encoding="utf-8")
    except (FileNotFoundError, Refusal):
        return {}
    entries = msgspec.convert(tomli.loads(written), dict[str, str | Template])
    return {name: Template(each) if isinstance(each, str) else each for name, each in entries.items()}


def _values(found: Template, values: Mapping[str, Value]) -> Mapping[str, object]:
    return {**values, **{str(place): _step(each, values) for place, each in enumerate(found.steps)}}


def _step(step: StepTemplate, values: Mapping[str, Value]) -> NextStep:
    options = (_filled(each, values).partition("=") for each in step.options)
    words = filter(None, (_filled(word, values) for word in step.words))
    return NextStep(_filled(step.verb, values), tuple(words), {word: value for word, _, value in options if word})


def _filled(template: str, values: Mapping[str, object]) -> str:
    return _compiled(template)(values)


@cache
def _compiled(template: str) -> Filler:
    pieces = [
        (literal, name if name and not (form or name.isdecimal()) else "", _blank(name, form or "") if name else None)
        for literal, name, form, _ in Formatter().parse(template)
    ]

    def filled(values: Mapping[str, object]) -> str:
        text = ""
        for literal, bare, blank in pieces:  # most blanks are a bare name, which needs no call
            text += f"{literal}{values[bare]}" if bare in values else literal + blank(values) if blank else literal
        return text

    return filled


def _blank(name: str, form: str) -> Filler:
    """A missing value is false, and is otherwise left as a blank for the reader to fill."""
    kind, _, choices = form.partition(" ")
    if kind in ("if", "plural", "count"):
        first, second = _split(choices)
        one, other = _compiled(first), _compiled(f"{first}s" if second is None and kind != "if" else second or "")
        if kind == "if" and "{" not in choices and "}" not in choices:
            return lambda values: first if values.get(name) else second or ""
        if kind == "if":
            return lambda values: (one if values.get(name) else other)(values)
        number = _compiled(f"{{{name}:,}} " if kind == "count" else "")
        return lambda values: number(values) + (one if values.get(name) == 1 else other)(values)
    shown = partial(_spelt, form=form) if name.isdecimal() else _FORMS.get(form) or f"{{:{form}}}".format
    return lambda values: shown(values[name]) if name in values else f"{{{name}}}"


def _split(choices: str) -> tuple[str, str | None]:
    """At the first bar that is not inside a blank."""
    depth = 0
    for place, letter in enumerate(choices):
        depth += (letter == "{") - (letter == "}")
        if letter == "|" and not depth:
            return choices[:place], choices[place + 1 :]
    return choices, None


def _spelt(step: Any, form: str) -> str:
    spelt = SPELLING.get()(step, in_full=not form)
    return f"`{spelt}`" if step.verb and form != "bare" else spelt


_FORMS: dict[str, Callable[[Any], str]] = {
    "and": lambda things: listing(map(str, things)),
    "or": lambda things: listing(map(str, things), "or"),
    "commas": lambda things: ", ".join(map(str, things)),
    "semicolons": lambda things: "; ".join(map(str, things)),
    "sentences": lambda things: " ".join(map(str, things)),
    "hint": lambda message: f" {hint(message)}".rstrip(),
    "title": lambda value: str(value).title(),
    "lower": lambda value: str(value).lower(),
    "capital": lambda value: str(value)[:1].upper() + str(value)[1:],
}
