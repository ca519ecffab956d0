"""Parsing a power written as a name and a rank, such as "Blast 8 (fire)", by trying readings on a game's sheet."""

import re
from collections.abc import Iterator
from typing import Any

from longbox.engine.core.contract import Game
from longbox.engine.forms.faults import Faults, Rules
from longbox.events.message import Message

_LIKELIEST = re.compile(r"([^:()]{1,80}?)(?:: *([^:()]{1,40}?)| ([0-9]{1,6})) *(?:\(([^()]{1,80})\))?")
_NAME_ENDS = re.compile(r" *[:(] *| +- +| +")
_BRACKET_LAST = re.compile(r"(.*\S) *\(([^()0-9]{1,80})\)")
LONGEST = 160
LONGEST_RANK = 3  # words


def fault_in(game: Game, rules: Rules, key: str, value: Any) -> Message | None:
    """What the game would find wrong with this one value on a sheet."""
    faults = Faults(lambda _: "", rules)
    with faults.at(""):
        game.sheets.read({key: value}, faults)
    return faults.first_under(key)


def accepted_power(game: Game, rules: Rules, text: str) -> dict[str, str] | None:
    """The first way that the game accepts to divide "Blast 8 (fire)", "Flight: Good" or "Body Armor Rm (30)"."""
    ways = _divisions(text) if len(text) <= LONGEST else ()
    return next((way for way in ways if not fault_in(game, rules, "powers", [way])), None)


def ranked_power(game: Game, rules: Rules, text: str) -> Any:
    """A power that the game accepts, or else the likeliest reading, so that its fault is the one reported."""
    if accepted := accepted_power(game, rules, text):
        return accepted
    found = _LIKELIEST.fullmatch(text)
    return {"power": found[1], "rank": found[2] or found[3], "type": found[4]} if found else text


def _divisions(text: str) -> Iterator[dict[str, str]]:
    typed = _BRACKET_LAST.fullmatch(text)
    for ranked, aside in [(typed[1], typed[2]), (text, "")] if typed else [(text, "")]:
        for gap in _NAME_ENDS.finditer(ranked):
            name, rank = ranked[: gap.start()], ranked[gap.end() :]
            rank = re.sub(r"(?i)^(?:rank|level) ", "", rank.removesuffix(")") if "(" in gap[0] else rank)
            if len(rank.split()) <= LONGEST_RANK and len(rank) > 1 - rank.isdigit() and not {":", "("} & set(name):
                # Brackets hold a type of damage, or else what a power protects against.
                for keys in ({"type": aside}, {"to": aside}) if aside else ({},):
                    yield {"power": name, "rank": rank, **keys}
