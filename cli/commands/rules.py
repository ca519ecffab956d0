from collections.abc import Iterator
from itertools import groupby
from typing import Any, cast

from longbox.cli.context import Context, named_path
from longbox.cli.declare import Invocation, presents
from longbox.engine.commands.reports.rules import rules
from longbox.engine.core.games import game, games_at
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.reports.rules_lookup import RuleListing, look_up, preview
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

IN_FULL = 3  # so few matches are shown with their figures


@presents(rules)
def show_rules(context: Context, asked: Invocation[list[RuleListing]]) -> None:
    text, kind, system = asked["name"], asked["kind"], asked["system"]
    state = asked.view().state if asked["at"] or _has_campaign(context) else None
    found = look_up(text, kind=kind, system=system, state=state)
    if state and not system and not text:  # a long list keeps to the games at this table
        played = {each.system for each in games_at(state)}
        found = [each for each in found if each.system in played] or found
    context.answer(found, lambda: _in_full(found, state) if text and len(found) <= IN_FULL else _in_brief(found))


def _has_campaign(context: Context) -> bool:
    try:
        return bool(context.campaign)
    except Refusal:
        if context.path or named_path():
            raise
        return False


def _in_brief(found: list[RuleListing]) -> Iterator[Line]:
    for (system, kind), listings in groupby(found, lambda each: (each.system, each.kind)):
        yield Styled(f"{game(system).title}: {kind}", "hint")
        for each in listings:
            marks = ["Narrator-judged"] * (not each.automated)
            marks += ["borrowed" if each.borrowed else "house values"] * bool(each.house)
            marks += ["replaced"] * each.replaced + [each.category] * bool(each.sheet and each.category)
            note = f"  ({', '.join(marks)})" if marks else ""
            yield ["  ", Styled(each.name, "strong"), f": {each.summary}", Styled(note, "aside")]


def _in_full(found: list[RuleListing], state: GameState | None) -> Iterator[Line]:
    for each in found:
        facts = [f"{game(each.system).title} {each.kind}", each.category]
        facts.append("automated" if each.automated else "Narrator-judged")
        yield [Styled(each.name, "strong"), f"  {', '.join(filter(None, facts))}"]
        yield f"  {each.summary}"
        if each.aliases:
            yield f"  Also called: {', '.join(each.aliases)}"
        if each.levels:
            yield f"  Levels: {', '.join(map(str, each.levels))}"
        if each.house:
            yield Styled(f"  {'' if each.borrowed else 'House values: '}{each.house}", "notice")
        if each.replaced:
            yield Styled("  The figures are this campaign's own.", "notice")
        for key, value in each.figures.items():
            yield from _figure(key.replace("_", " "), value)
        if each.sheet:
            yield from _ready_made(each, preview(each, state))


def _ready_made(listing: RuleListing, sheet: dict[str, Any]) -> Iterator[Line]:
    figures = sheet["stats"] | sheet.get("static", {})
    yield f"  Cost {sheet['cost']}, Hits {sheet['max_hits']}, {_flat({k.title(): v for k, v in figures.items()})}"
    for heading, lines in sheet["sections"].items():
        yield ["  ", Styled(f"{heading}:", "strong"), f" {lines[0]}" if len(lines) == 1 else ""]
        yield from (f"    {line}" for line in lines if len(lines) > 1)
    if listing.misprint:
        yield Styled(f"  Misprint: {listing.misprint}", "notice")
    yield from (f"  {note}" for note in listing.notes)
    yield Styled(f'  `longbox add --from "{listing.name}"` brings one to the table.', "aside")


def _figure(key: str, value: Any) -> Iterator[Line]:
    """On one line, unless it has rows of its own."""
    if isinstance(value, dict) and any(
        isinstance(cell, list | dict | str) for cell in cast(dict[str, Any], value).values()
    ):
        yield f"  {key}:"
        yield from (f"    {name}: {_flat(cell)}" for name, cell in cast(dict[str, Any], value).items())
    elif isinstance(value, list) and any(isinstance(row, list | dict) for row in cast(list[Any], value)):
        yield f"  {key}:"
        yield from (f"    {_flat(row)}" for row in cast(list[Any], value))
    else:
        yield f"  {key}: {_flat(value)}"


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')} {_flat(cell)}" for key, cell in cast(dict[str, Any], value).items())
    if isinstance(value, list):
        items = cast(list[Any], value)
        return ("; " if any(isinstance(item, list | dict) for item in items) else ", ").join(map(_flat, items))
    return str(value)
