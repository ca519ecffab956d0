"""The `presents` and `command` decorators, which declare a verb's presenter and a terminal-only command."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property
from typing import Any, Concatenate, Generic, TypeVar, Unpack

from msgspec.structs import replace

from longbox.cli import index
from longbox.cli.context import Context
from longbox.cli.output.progress import reading
from longbox.engine.core.registry import Registry
from longbox.engine.verbs.signature import Signature
from longbox.engine.verbs.verb import Group, Settings, Verb, viewer_in
from longbox.projections.view import View, Viewer

R = TypeVar("R", covariant=True)
T = TypeVar("T")


class Invocation(Generic[R]):
    """A verb with the values that were typed for it. Nothing has been run."""

    def __init__(self, context: Context, verb: Verb[R], values: dict[str, Any], words: str) -> None:
        self._context, self._verb, self._words = context, verb, words
        self.values = values

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name, self._verb.signature.python.parameters[name].default)

    @property
    def viewer(self) -> Viewer:
        return viewer_in(self.values, self._context.request)

    def view(self) -> View:
        """The campaign as the report's viewer knows it, at the point that was asked for."""
        return self._context.campaign.view(self.viewer, self.values.get("at"))

    def run(self, **more: Any) -> R:
        """`more` adds to the typed values, or replaces some."""
        return self.run_as(self._verb, **more)

    def run_as(self, verb: Verb[T], **more: Any) -> T:
        """Run another verb that takes the same values."""
        if verb.mode == "standalone":
            return verb.signature.apply(self.values | more)
        context, request = self._context, replace(self._context.request, words=self._words)
        has_own_bar = context.script or "progress" in more
        with nullcontext() if has_own_bar else reading(context.campaign):
            return context.campaign.perform(verb, self.values | more, request)


class Presenter:
    """Runs a verb and prints its result. Its own options, such as --step, concern only the printing."""

    def __init__(self, verb: Verb[Any], function: Callable[..., None]) -> None:
        self.verb, self._function, self.__module__ = verb, function, function.__module__

    @cached_property
    def signature(self) -> Signature:
        return Signature(self._function, 2)


def presents(verb: Verb[T]) -> Callable[[Callable[Concatenate[Context, Invocation[T], ...], None]], Presenter]:
    """Declare a verb's presenter. A verb with none prints what it played, or else its `lines`, or else JSON."""
    return lambda function: Presenter(verb, function)


def command(
    group: Group, example: str, **settings: Unpack[Settings]
) -> Callable[[Callable[Concatenate[Context, ...], None]], Verb[None]]:
    """Declare a command that is no method of `Campaign`."""
    return lambda function: Verb(function, "terminal", group, example, settings)


def _name_of(value: object) -> str | None:
    verb = value.verb if isinstance(value, Presenter) else value
    return verb.command.replace(" ", "_") if isinstance(verb, Verb) else None


COMMANDS = Registry[Presenter | Verb[None]](index.COMMANDS, _name_of)
