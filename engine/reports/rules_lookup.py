"""The search behind `rules`: finding a rule, table or catalogue entry in any game, with its figures."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from longbox.engine.core import limits
from longbox.engine.core.contract import Game
from longbox.engine.core.games import every_game, game, system_named, systems
from longbox.engine.core.names import mentions, nearest, pick, squash
from longbox.engine.forms.faults import Faults
from longbox.engine.reports.status import section_texts, sheet_of
from longbox.engine.rulebook.entries import Entry
from longbox.engine.sheets.catalogue import ReadyMade, readings
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState

# Values that say how an entry is written and read, and are no figures of the game's.
GRAMMAR = (
    "takes",
    "default",
    "tactics",
    "pattern",
    "needs",
    "only_on",
    "adds",
    "swaps",
    "removes",
    "excludes",
    "roles",
)


class RuleListing(Struct, frozen=True):
    """One rule, table or catalogue entry."""

    name: str
    system: str
    kind: str
    automated: bool
    summary: str
    key: str
    house: str = ""  # which figures are not the game's own
    category: str = ""
    aliases: tuple[str, ...] = ()
    levels: tuple[int, ...] = ()
    figures: dict[str, Any] = {}
    sheet: dict[str, Any] = {}  # a catalogue entry's, as a file that `add` reads
    borrowed: bool = False  # what `house` names was published elsewhere
    replaced: bool = False  # the figures are the campaign's own
    misprint: str = ""  # where the book's figures for a catalogue entry do not follow from its rules
    notes: tuple[str, ...] = ()

    @property
    def spellings(self) -> list[str]:
        return [squash(name) for name in (self.name, self.key, *self.aliases)]


def look_up(text: str = "", *, kind: str = "", system: str = "", state: GameState | None = None) -> list[RuleListing]:
    """Entries called `text`, or failing that, those that mention it. With `state`, the figures are that campaign's."""
    limits.text(text, say("limits.the-name"), 200)
    listings = [listing for each in games(system) for listing in _listings(each, state or GameState())]
    if kind:
        kinds = {each.kind: each.kind for each in listings}
        plurals = {f"{name}s": name for name in kinds}
        hint = say("lookup.kinds", kinds=tuple(sorted(kinds)))
        chosen = pick(kind, kinds | plurals, say("lookup.kind-of-entry"), hint)
        listings = [each for each in listings if each.kind == chosen]
    listings.sort(key=lambda each: (list(systems()).index(each.system), each.kind, each.name.casefold()))
    return _search(text, listings) if text.strip() else listings


def preview(listing: RuleListing, state: GameState | None = None) -> dict[str, Any]:
    """What `sheet` would give for a catalogue entry that had just been added."""
    source, state = game(listing.system), state or GameState()
    sheet = source.sheets.read(listing.sheet, Faults())
    who = Character("preview", sheet, sheet.hits)
    alone = GameState(system=listing.system, scale=state.scale, tables=state.tables, characters={who.id: who})
    sections = section_texts(source.views.sections(alone, who))
    return sheet_of(alone, who) | {"sections": sections}


def games(system: str = "") -> list[Game]:
    """The named game, or all that are installed."""
    if system:
        return [game(system_named(system))]
    return list(every_game())


def figures_of(entry: Entry) -> dict[str, Any]:
    """The built-in figures that a campaign may replace."""
    figures = {key: value for key, value in entry.values.items() if key not in GRAMMAR}
    sizes = ("multiplier", "dice", "result")
    bonuses = [{size: getattr(bonus, size) for size in sizes} for bonus in entry.bonus]
    return figures | {"bonus": bonuses} if bonuses else figures


def _search(text: str, listings: list[RuleListing]) -> list[RuleListing]:
    wanted, words = squash(text), text.casefold().split()
    exact = [each for each in listings if wanted in each.spellings]
    exact = exact or [each for each in listings if not set(readings(text)).isdisjoint(each.spellings)]
    named = [each for each in listings if wanted and any(wanted in spelling for spelling in each.spellings)]
    if named:
        named += (each for each in listings if each.sheet and each not in named and mentions(text, each.category))
    mentioning = [
        each
        for each in listings
        if all(word in f"{each.name} {each.category} {each.summary}".casefold() for word in words)
    ]
    if found := exact or named or mentioning or _listing_it(text, listings):
        return found
    close = nearest(text, [each.name for each in listings])
    raise Refusal("lookup.unknown", text=text, close=close)


def _listing_it(text: str, listings: list[RuleListing]) -> list[RuleListing]:
    """Those with the text among their figures, as the list of skills has "Athletics"."""
    whole_words = re.compile(rf"\b{re.escape(text.strip())}\b", re.IGNORECASE)
    return [each for each in listings if whole_words.search(str(each.figures or each.sheet))]


def _listings(source: Game, state: GameState) -> Iterator[RuleListing]:
    described: set[tuple[str, str]] = set()
    for key, entry in source.rulebook.items():
        own = state.tables.get(source.rulebook.table_name(key), {})
        described.add((entry.name, entry.kind))
        yield RuleListing(
            name=entry.name,
            system=source.system,
            kind=entry.kind,
            automated=entry.automated,
            summary=entry.summary,
            key=key,
            house=entry.house,
            borrowed=entry.borrowed,
            category=entry.category,
            aliases=entry.aliases,
            levels=entry.levels,
            figures=figures_of(entry) | own,
            replaced=bool(own),
        )
    for name, ready in source.catalogue.entries().items():
        if name == ready.name and (name, ready.kind) not in described:
            yield _ready_made(source.system, ready)


def _ready_made(system: str, ready: ReadyMade) -> RuleListing:
    choices = (str(say("lookup.choice", made=choice.made)) for choice in ready.choices)
    return RuleListing(
        name=ready.name,
        system=system,
        kind=ready.kind,
        automated=True,
        summary=ready.summary,
        key=ready.name,
        category=ready.category,
        aliases=(*ready.aliases, *(variant["name"] for variant in ready.variants)),
        sheet=ready.written(),
        misprint=ready.misprint,
        notes=tuple(filter(None, (ready.reading, *choices))),
    )
