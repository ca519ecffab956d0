"""The Jinja set-up that every page shares (escaping and filters), and rendering a map as SVG."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from longbox.engine.maps.scene import Scene
from longbox.engine.narration.spans import plain


@cache  # compiling a template takes longer than filling it
def templates_in(folder: Path) -> Environment:
    """Every value is escaped as HTML. A template may include this folder's too."""
    templates = Environment(
        loader=FileSystemLoader([folder, Path(__file__).parent]),
        autoescape=True,
        finalize=_page_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["longest_word"] = _longest_word  # pyright: ignore[reportArgumentType]
    return templates


def svg_of(scene: Scene) -> str:
    """A scene of the map, as a picture that stands alone or goes in a page."""
    from longbox.engine.maps.picture import picture_of

    page = templates_in(Path(__file__).parent).from_string('{% from "map.svg.j2" import map_svg %}{{ map_svg(it) }}')
    return page.render(it=picture_of([scene]))


def _page_text(value: object) -> object:
    return plain(value) if type(value) is str else value


def _longest_word(text: str) -> int:
    """A heading is sized by this, so that no word of it breaks on a narrow screen."""
    return max(map(len, text.split()), default=1)
