"""Reading a file that someone wrote: its size limit, its text encoding, and parsing it as TOML or JSON."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import tomli

from longbox.engine.core import limits
from longbox.engine.forms.nesting import check_dotted_keys, check_values, too_deep
from longbox.events.message import Wording
from longbox.events.refusal import Refusal

_UP_TO_VALUE = re.compile(r"^[ \u00a0]*+\w++[ \u00a0]*+=[ \u00a0]*+", re.MULTILINE)  # a web page may give hard spaces


def read_text(path: Path, most: int = limits.FILE_BYTES) -> str:
    if path.suffix == ".longbox":  # were it the open one, closing it here would drop this process's lock on it
        raise Refusal("forms.campaign-file", path=str(path))
    try:
        with path.open("rb") as file:
            return text_from(file.read(most + 1), str(path), most)
    except (OSError, ValueError) as error:
        raise Refusal("forms.unreadable", path=str(path), cause=str(getattr(error, "strerror", error))) from None


def text_from(content: bytes, source: Wording, most: int = limits.FILE_BYTES) -> str:
    if len(content) > most:
        raise Refusal("forms.too-large", source=source, most=most)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal("forms.not-utf-8", source=source, line=line) from None


def read_data(path: Path) -> Any:
    return parse_data(read_text(path), str(path), "JSON" if path.suffix.lower() == ".json" else "TOML")


def parse_data(text: str, source: Wording, language: str) -> Any:
    if language == "TOML":
        text = _UP_TO_VALUE.sub(lambda found: found[0].replace("\u00a0", " "), text)
        check_dotted_keys(text, source)
    try:
        data = _json_data(text, source) if language == "JSON" else tomli.loads(text)
    except RecursionError:
        raise too_deep(source) from None
    except ValueError as error:
        raise Refusal("forms.invalid", source=source, language=language, error=str(error)) from None
    check_values(data, source)
    return data


def _json_data(text: str, source: Wording) -> Any:
    import json

    return json.loads(text, object_pairs_hook=partial(_without_repeats, source))


def _without_repeats(source: Wording, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise Refusal("forms.key-twice", source=source, key=key)
        data[key] = value
    return data
