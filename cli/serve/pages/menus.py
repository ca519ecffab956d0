"""The data for each menu on a player's phone: attack, power, move, check, react, sheet, ledger and story."""

from collections.abc import Callable, Mapping
from typing import Any

from longbox.cli.output.sheet import facts_text, standing_sections
from longbox.cli.serve.moment import Moment
from longbox.cli.serve.pages.board import Board
from longbox.cli.serve.pages.choices import Choices
from longbox.cli.serve.pages.rendering import open_action
from longbox.engine.maps.picture import Picture, picture_of
from longbox.engine.maps.scene import SQUARES_ACROSS, Marks, scene_of, window_on
from longbox.engine.maps.squares import written_square
from longbox.engine.mechanics.pools import pool_title
from longbox.engine.narration.titles import entry_reason
from longbox.engine.reports.sheet_guide import guide_to
from longbox.engine.reports.status import section_texts, sections_of, sheet_of

Query = Mapping[str, str]
Values = dict[str, Any]  # for the macro of the same name in menus.html.j2
PANELS_TOLD, ENTRIES_LISTED, SESSIONS_LISTED = 60, 100, 3


def attack(moment: Moment, choices: Choices, query: Query) -> Values:
    names, square = choices.attack_names, query.get("square", "")
    means = query["means"] if query.get("means") in names else names[0]
    is_aimed = choices.is_aimed(means)
    marks = choices.area(means, square) if is_aimed and square else None
    return {
        "names": names,
        "means": means,
        "aimed": choices.attack_on(means, square)._replace(label=f"Aim at {square}") if is_aimed and square else None,
        "targets": choices.attacks(means),
        "picture": _picture(choices, marks) if is_aimed else None,
        "square": written_square(square),
        "line": choices.attack_line(means),
        "others": [each.name for each in choices.others],
    }


def power(moment: Moment, choices: Choices, query: Query) -> Values:
    names, chosen = choices.power_names, query.get("means", "")
    return {"names": names, "means": chosen, "uses": choices.uses(chosen) if chosen in names else []}


def move(moment: Moment, choices: Choices, query: Query) -> Values:
    square, reach = query.get("square", ""), choices.reach(SQUARES_ACROSS) if choices.who.position else None
    chosen, cell = choices.move_to(square) if square else None, written_square(square)
    if chosen and chosen.command and cell and reach and cell[:2] not in reach.cells:
        chosen = chosen._replace(note=f"{chosen.note}. That is further than one move.")
    return {
        "picture": reach and _picture(choices, reach),
        "square": cell,
        "chosen": chosen,
        "moves": choices.moves(),
    }


def check(moment: Moment, choices: Choices, query: Query) -> Values:
    return {"checks": list(choices.checks())}


def react(moment: Moment, choices: Choices, query: Query) -> Values:
    action = open_action(moment)
    return {"reactions": list(choices.reactions(action)) if action else []}


def sheet(moment: Moment, choices: Choices, query: Query) -> Values:
    state = moment.shown.state
    who = state.characters[choices.who.id]
    data = sheet_of(state, who)
    sections = standing_sections(data) | section_texts(sections_of(state, who))
    return {"facts": facts_text(data), "stats": data["stats"], "sections": sections, "guide": guide_to(state, who)}


def ledger(moment: Moment, choices: Choices, query: Query) -> Values:
    view = moment.shown
    first = view.state.sessions - SESSIONS_LISTED + 1
    since = f"session:{first}" if first > 1 else None
    entries = moment.campaign.ledger(choices.who.name, since=since, **moment.viewer.keywords)
    entries = [each for each in entries if each.action <= view.head]  # none from an action that is held back
    newest = entries[: -ENTRIES_LISTED - 1 : -1]
    return {"entries": [(each, pool_title(each.pool), entry_reason(each, view.cast)) for each in newest]}


def story(moment: Moment, choices: Choices, query: Query) -> Values:
    return {"told": Board(moment.shown, paused=moment.pause and moment.pause.action).story(PANELS_TOLD)}


MENUS: dict[str, Callable[[Moment, Choices, Query], Values]] = {
    each.__name__: each for each in (attack, power, move, check, react, sheet, ledger, story)
}


def _picture(choices: Choices, marks: Marks | None) -> Picture | None:
    window = window_on(choices.state, SQUARES_ACROSS, choices.who.position, marks.cells if marks else ())
    return picture_of([scene_of(choices.state, window, marks)])
