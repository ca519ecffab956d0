"""The background image of a loaded map on the Narrator's page, read again from its Universal VTT file.

The log does not hold it.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from longbox.engine.core import limits
from longbox.engine.core.command import decode_command
from longbox.engine.forms.files import read_text
from longbox.engine.maps.building import DrawMap
from longbox.engine.maps.plans import VTT_SUFFIXES, plan_from_vtt
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import MapDrawn
from longbox.projections.timeline.actions import action_of, rows_back_from
from longbox.projections.view import View

MEDIA_TYPES = {b"\x89PNG": "image/png", b"RIFF": "image/webp", b"\xff\xd8\xff": "image/jpeg"}  # by how a file begins


class _Pictured(msgspec.Struct):
    image: bytes = b""


def picture_in(view: View, name: str, folder: Path) -> tuple[bytes, str] | None:
    """Of the last map of that name, with its media type. Only a file with the very same walls gives one."""
    for row in rows_back_from(view.log, view.head, kinds=[MapDrawn]):
        plans = (each for each in action_of(row).events if isinstance(each, MapDrawn) and each.name == name)
        if drawn := next(plans, None):
            return next(filter(None, (_picture_of(drawn, path) for path in _places(drawn, row.command, folder))), None)
    return None


def _places(drawn: MapDrawn, stored: str, folder: Path) -> Iterator[Path]:
    """Where it was loaded from, and then beside the campaign file."""
    path = Path(command.file if isinstance(command := decode_command(stored), DrawMap) else "")
    if path.suffix.lower() in VTT_SUFFIXES and not path.drive.startswith("\\\\"):  # never another machine's
        yield from (path, folder / path)
    yield from (folder / f"{Path(drawn.name).name}{suffix}" for suffix in VTT_SUFFIXES)


def _picture_of(drawn: MapDrawn, path: Path) -> tuple[bytes, str] | None:
    with suppress(Refusal, OSError, ValueError, msgspec.DecodeError):
        if path.is_file() and _outline(plan_from_vtt(text := read_text(path, limits.VTT_BYTES), "")) == _outline(drawn):
            image = msgspec.json.decode(text, type=_Pictured).image
            return next(((image, kind) for start, kind in MEDIA_TYPES.items() if image.startswith(start)), None)
    return None


def _outline(plan: MapDrawn) -> object:
    return plan.extent, [(wall.x1, wall.y1, wall.x2, wall.y2) for wall in plan.walls]
