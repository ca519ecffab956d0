"""Reading a declared function's parameters, and calling it with values by name."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from msgspec.structs import replace

from longbox.engine.verbs.parameters import Argument, GameOptions, Option, Parameter, Players, Seat
from longbox.projections.view import Viewer

_VIEWER_OPTIONS = [
    inspect.Parameter("players", inspect.Parameter.KEYWORD_ONLY, annotation=Players, default=False),
    inspect.Parameter("seat", inspect.Parameter.KEYWORD_ONLY, annotation=Seat, default=""),
]


class Signature:
    """The parameters after the first `skip`, and any `added`. One with no marker is for Python callers alone.

    Callers give a parameter `viewer: Viewer` as `players` and `seat`.
    """

    def __init__(self, function: Callable[..., Any], skip: int, added: Iterable[inspect.Parameter] = ()) -> None:
        self._function = function
        written = inspect.signature(function, eval_str=True)
        own = list(written.parameters.values())[skip:]
        self.has_viewer = any(each.annotation is Viewer for each in own)
        own = [new for each in own for new in (_VIEWER_OPTIONS if each.annotation is Viewer else [each])]
        self.python = written.replace(parameters=[*own, *added])
        self.arguments: list[Argument] = []
        self.options: list[Option] = []
        self.game_options: dict[str, GameOptions] = {}  # by the parameter that they add to
        self.lists: set[str] = set()
        self._leading: list[str] = []
        self._starred = ""
        self._places = lru_cache(maxsize=32)(self._places_for)
        for parameter in self.python.parameters.values():
            self._read(parameter)
        self.arguments.sort(key=lambda argument: argument.last)

    def bind(self, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
        """A Python call's values by name. One string given for a list is its only item, and not a list of letters."""
        places = self._places(len(arguments), *keywords)
        values = {name: keywords[name] if place is None else arguments[place] for name, place in places.items()}
        for name in self.lists.intersection(keywords):
            if isinstance(values[name], str):
                values[name] = [values[name]] if values[name] else []
        return values

    def _places_for(self, count: int, *keywords: str) -> dict[str, int | slice | None]:
        """Where each value is among `count` arguments, or None for a keyword. Cached, since `inspect` is slow."""
        places = self.python.bind(*range(count), **dict.fromkeys(keywords)).arguments
        if self._starred in places:
            places[self._starred] = slice(places[self._starred][0], None)
        return places

    def apply(self, values: Mapping[str, Any], *first: Any) -> Any:
        if self._starred not in values:
            return self._function(*first, **values)
        rest = dict(values)
        leading = [rest.pop(name, self.python.parameters[name].default) for name in self._leading]
        return self._function(*first, *leading, *rest.pop(self._starred), **rest)

    def _read(self, parameter: inspect.Parameter) -> None:
        name, starred = parameter.name, parameter.kind is parameter.VAR_POSITIONAL
        hint, markers = split_annotation(parameter.annotation)
        types = set(get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]) - {NoneType}
        is_list = all(get_origin(each) in (Sequence, list) for each in types)
        if is_list:
            self.lists.add(name)
        if starred:
            self._starred = name
        elif parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            self._leading.append(name)
        has_default = parameter.default is not parameter.empty
        for marker in markers:
            if isinstance(marker, GameOptions):
                self.game_options[name] = marker
            if isinstance(marker, Parameter):
                parse = marker.parse or (int if types == {int} else None)
                default = parameter.default if has_default else None
                marker = replace(marker, name=name, is_list=is_list or starred, default=default, parse=parse)
            if isinstance(marker, Argument):
                repeats = marker.repeats or (marker.is_list and len(markers) == 1)
                optional = marker.optional or (has_default and not marker.required)
                self.arguments.append(replace(marker, optional=optional, repeats=repeats))
            elif isinstance(marker, Option):
                self.options.append(replace(marker, word=marker.word or name.replace("_", "-")))


def split_annotation(annotation: Any) -> tuple[Any, list[Any]]:
    """The type, and the markers on it."""
    hint, *markers = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    return hint, markers
