"""The spellings that are accepted for a key in a sheet or other form, such as the singular of a list."""

from collections.abc import Mapping
from functools import cache

import attrs

from longbox.engine.core.names import squash

Spellings = Mapping[str, str]
"""A form's `ALSO`: by field, the other keys that fill it, with commas between. A subclass adds to its parent's."""


@cache
def keys_of(form: type) -> Mapping[str, str]:
    """Each field's name, by every squashed spelling. A list also goes by its singular."""
    fields = attrs.fields(form)
    singulars = {_singular(each.name): each.name for each in fields if is_list(form, each.name)}
    tables: list[Spellings] = [vars(each).get("ALSO", {}) for each in reversed(form.__mro__)]
    others = {other: name for table in tables for name, listed in table.items() for other in listed.split(",")}
    return {squash(key): name for key, name in (singulars | others | {each.name: each.name for each in fields}).items()}


def is_list(form: type, key: str) -> bool:
    field = attrs.fields_dict(form).get(key)
    return field is not None and getattr(field.type, "__origin__", None) is list


def _singular(name: str) -> str:
    return name.removesuffix("es") if name.endswith("sses") else name.removesuffix("s")
