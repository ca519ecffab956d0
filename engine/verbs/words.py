"""Making up the command text that the log keeps for an action that was called from Python and not typed."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from longbox.engine.verbs.parameters import Parameter
    from longbox.engine.verbs.verb import Verb


def words_for(verb: Verb[Any], values: Mapping[str, Any]) -> str:
    """The command that would do the same. A value that cannot be typed, such as a function, is left out."""
    arguments = {argument.name: argument for argument in verb.signature.arguments}
    options: list[str] = []
    for option in verb.signature.options:
        if option.tactic or (value := values.get(option.name, option.default)) == option.default:
            continue
        if option.kind == "flag":
            options += [f"--{option.word}"] * bool(value)
        else:
            source = arguments.pop(option.instead_of) if option.instead_of else option
            texts = list(_texts(source, values))
            for text in texts if option.is_list or not texts else [",".join(texts)]:
                options += [f"--{option.word}", text]
    given = [text for argument in arguments.values() for text in _texts(argument, values)]
    return " ".join([verb.command, *map(quoted_word, (*given, *options))])


def with_options(command: str, options: Sequence[str]) -> str:
    """Each option is WORD or WORD=VALUE."""
    for word, _, value in (option.partition("=") for option in options):
        command += f' --{word} "{value}"' if " " in value else f" --{word} {value}".rstrip()
    return command


def quoted_word(word: str) -> str:
    """As a shell would read it back. An apostrophe is easier to read between double quotes."""
    return f'"{word}"' if "'" in word and set(word).isdisjoint('"$`\\!') else shlex.quote(word)


def _texts(parameter: Parameter, values: Mapping[str, Any]) -> Iterator[str]:
    value = values.get(parameter.name)
    for item in cast(list[Any], value) if isinstance(value, list | tuple) else [value]:
        if item != "" and isinstance(item, str | int | PathLike):
            yield str(cast(object, item))
