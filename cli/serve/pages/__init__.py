"""Serving a live page and what it fetches: menus, completions, past steps, the map's picture, CSS and scripts.

The server words everything; the scripts only relay it.
"""

import json
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

from longbox.cli.completion.suggestions import FILES, suggestions
from longbox.cli.parsing.lookup import family_of
from longbox.cli.parsing.words import completed, split_unfinished
from longbox.cli.serve.commands import runs_over_http
from longbox.cli.serve.moment import Moment, Reply
from longbox.cli.serve.pages.backdrop import picture_in
from longbox.cli.serve.pages.choices import Choices
from longbox.cli.serve.pages.menus import MENUS, Query
from longbox.cli.serve.pages.rendering import BOARD, FOLDER, LINES, TEMPLATES, Contents, macro
from longbox.engine.seating.seat import NotAllowed
from longbox.events.refusal import Refusal

MOST_SUGGESTIONS = 12
NO_PICTURE = Reply('<svg xmlns="http://www.w3.org/2000/svg"/>', "image/svg+xml")


def page(moment: Moment) -> str:
    title = moment.hero.name if moment.hero else moment.view.state.name
    return TEMPLATES.get_template("page.html.j2").render(
        role=moment.role, title=title, handle=moment.handle, version=moment.version, parts=parts(moment), lines=LINES
    )


def parts(moment: Moment) -> dict[str, str]:
    return Contents(moment).parts()


def locked_out() -> str:
    return TEMPLATES.get_template("page.html.j2").render(role="locked", title="Longbox")


def _menu(moment: Moment, query: Query) -> Reply:
    _require(moment, "seat")
    name, mine = query.get("menu", ""), [who for who in moment.controlled if who.id in moment.shown.state.characters]
    who = next((who for who in mine if query.get("who") in (None, who.name)), None)
    if not who or name not in MENUS:
        raise Refusal("pages.no-menu")
    values = MENUS[name](moment, Choices(moment.shown, who.id), query)
    return Reply(macro("menus", name, who.name, urlencode({"menu": name, "who": who.name}), **values))


def _suggestions(moment: Moment, query: Query) -> Reply:
    _require(moment, "narrator")
    before, begun = split_unfinished(line := query.get("line", ""))
    found = (each.value for each in suggestions(moment.campaign, before, begun.text) if each.value != FILES)
    values = [each for each in found if before or any(map(runs_over_http, family_of(each).values()))][:MOST_SUGGESTIONS]
    lines = [(line[: begun.start] + completed(value), value) for value in values]
    return Reply(macro("parts", "suggestions", lines))


def _past(moment: Moment, query: Query) -> Reply:
    _require(moment, "narrator")
    view = moment.campaign.view(moment.viewer, f"row:{query.get('action', '')}")
    return Reply(json.dumps(Contents(moment, view).parts([*BOARD, "backdrop"])), "application/json")


def _picture(moment: Moment, query: Query) -> Reply:
    """It may show what the players have not found, so it is the Narrator's alone."""
    _require(moment, "narrator")
    found = picture_in(moment.view, query.get("map", ""), Path(moment.campaign.path).parent)
    return Reply(*found) if found else NO_PICTURE


def _require(moment: Moment, role: str) -> None:
    if moment.role != role:
        raise NotAllowed("pages.other-page")


def _script(name: str) -> Callable[[], Reply]:
    return lambda: Reply((FOLDER / name).read_text(encoding="utf-8"), "text/javascript")


ASSETS: dict[str, Callable[[], Reply]] = {
    "table.css": lambda: Reply(TEMPLATES.get_template("table.css.j2").render(), "text/css"),
    "table.js": _script("table.js"),
    "narrator.js": _script("narrator.js"),
}
FETCHES: dict[str, Callable[[Moment, Query], Reply]] = {
    "menu": _menu,
    "suggestions": _suggestions,
    "past": _past,
    "picture": _picture,
}
