"""Filling attrs classes from written data with cattrs, matching keys loosely, and turning them back into data.

cattrs walks the data and gathers the errors. The hooks here match keys loosely, and keep whatever is sound, so that
the game's own checks can run and all of a file's faults are reported at once.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any, TypeVar, cast, get_origin

import attrs
import cattrs
from cattrs.cols import list_structure_factory

from longbox.engine.core import limits
from longbox.engine.core.names import nearest, squash
from longbox.engine.forms.faults import Faults, fault_from
from longbox.engine.forms.keys import keys_of
from longbox.engine.forms.scalars import calendar_date, fraction, shown, split_list, text, truth, whole_number
from longbox.events.message import Message, say
from longbox.events.refusal import Refusal

T = TypeVar("T")
LONGEST_LIST = 200


# A fault, or else the faults inside a form or list, each under its key or its entry's number.
_Found = Message | Sequence[tuple[str | int, "_Found"]]


class _PartlyRead(Exception):
    """A form or list with faults in it. `rest` is what it holds without the faulty values."""

    def __init__(self, rest: Any, found: _Found) -> None:
        self.rest, self.found = rest, found


def fill(form: type[T], data: object, faults: Faults) -> T:
    """Structure `data` as an attrs class, adding every fault to `faults`.

    Every field of `form` has a default, which stands in for a faulty value so that checking can go on.
    """
    try:
        return _converter.structure(data, form)
    except _PartlyRead as partly:
        _report(partly.found, faults)
        return partly.rest


def written(form: object) -> dict[str, Any]:
    """A filled form as plain data, without its defaults."""
    return _converter.unstructure(form)


def _report(found: _Found, faults: Faults) -> None:
    if isinstance(found, Message):
        faults.add(found)
        return
    for place, inside in found:
        if isinstance(inside, Message) and (meant := inside.values.get("meant")):
            faults.excuse(str(meant))
        with faults.at(place):
            _report(inside, faults)


def _found_in(error: Exception) -> _Found:
    """The error itself is not kept: a file may have 300,000, and each holds its stack frames."""
    if isinstance(error, _PartlyRead):
        return error.found
    if isinstance(error, Refusal):
        return fault_from(error)
    raise error


def _structure_form(data: Any, form: type) -> Any:
    """A plain string where a form is expected fills its first field."""
    if isinstance(data, form):
        return data
    if isinstance(data, str):
        data = {attrs.fields(form)[0].name: data}
    if not isinstance(data, Mapping):
        raise _PartlyRead(form(), say("forms.not-a-table", value=shown(data)))
    given = {str(key): value for key, value in cast(Mapping[Any, Any], data).items()}
    keys, errors = _match_keys(given, form)
    values: dict[str, Any] = {}
    for field, key in keys.items():
        try:
            values[field] = _converter.structure(given[key], _types_of(form)[field])
        except (_PartlyRead, Refusal) as error:
            errors.setdefault(key, _found_in(error))
            if isinstance(error, _PartlyRead):
                values[field] = error.rest
    filled = form(**values)
    if errors:
        raise _PartlyRead(filled, [(key[: limits.NAME_LENGTH], errors[key]) for key in given if key in errors])
    return filled


def _match_keys(given: Mapping[str, Any], form: type) -> tuple[dict[str, str], dict[str, _Found]]:
    """The key that fills each field, whatever its case and spacing, and the keys that are faults.

    A misspelt key fills the field that it resembles, so that one slip is one fault.
    """
    fields = keys_of(form)
    keys: dict[str, str] = {}
    stand_ins: dict[str, str] = {}
    errors: dict[str, _Found] = {}
    for key, value in given.items():
        if (field := fields.get(squash(key))) is None:
            meant = nearest(key, fields.values())
            errors[key] = say("forms.unknown-key", meant=meant)
            if meant and isinstance(value, str | int):
                stand_ins[meant] = key
        elif field in keys:
            errors[key] = say("forms.given-twice")
        elif not _is_blank(value):
            keys[field] = key
    return stand_ins | keys, errors


def _structure_list(value: Any, kind: Any) -> list[Any]:
    """Blank entries are skipped, but count in the numbering of faults."""
    items = cast(list[Any], value) if isinstance(value, list | tuple) else split_list(value)
    limits.number(len(items), say("forms.entry-count"), most=LONGEST_LIST)
    numbers = [number for number, item in enumerate(items, 1) if not _is_blank(item)]
    entries = {number: items[number - 1] for number in numbers}
    try:
        return _list_hook(kind)(entries.values(), kind)
    except cattrs.IterableValidationError as group:
        found: list[tuple[int, _Found]] = []
        for error, note in group.group_exceptions()[0]:
            number = numbers[int(note.index)]
            found.append((number, _found_in(error)))
            if isinstance(error, _PartlyRead):
                entries[number] = error.rest
            else:
                del entries[number]
    raise _PartlyRead(_list_hook(kind)(entries.values(), kind), found)


@cache
def _types_of(form: type) -> dict[str, Any]:
    """A form has many keys and a sheet gives few, so cattrs is asked for each, and compiles no code for the form."""
    if any(isinstance(field.type, str) for field in attrs.fields(form)):
        attrs.resolve_types(form)
    return {field.name: field.type for field in attrs.fields(form)}


@cache
def _list_hook(kind: Any) -> Callable[[Any, Any], Any]:
    return list_structure_factory(kind, _converter)


def _is_blank(value: object) -> bool:
    return value is None or value == ""


_converter = cattrs.Converter(omit_if_default=True)
_converter.register_structure_hook_func(attrs.has, _structure_form)
_converter.register_structure_hook_func(lambda kind: get_origin(kind) is list, _structure_list)
_converter.register_structure_hook(int, whole_number)
_converter.register_structure_hook(float, fraction)
_converter.register_structure_hook(str, text)
_converter.register_structure_hook(bool, truth)
_converter.register_structure_hook(date, calendar_date)
