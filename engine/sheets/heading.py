"""The keys at the top of a written sheet, which are the same in every game."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, ClassVar

from attrs import define, fields_dict

from longbox.engine.core import limits
from longbox.engine.core.contract import Game
from longbox.engine.core.names import choice, pick
from longbox.engine.forms.faults import Faults
from longbox.engine.forms.keys import Spellings
from longbox.engine.mechanics.roles import ROLES
from longbox.events.message import say
from longbox.events.sheet import Sheet

MOST_STATS = 7
STATS_HEADINGS = ("stats", "attributes", "abilities")


@define(eq=False, repr=False)
class Heading:
    name: str = ""
    real_name: str = ""
    player: str = ""
    system: str = ""
    role: str = ""
    side: str = ""
    born: date | None = None
    rolls: str = ""
    prefers: str = ""
    notes: str = ""

    ALSO: ClassVar[Spellings] = {
        "name": "character, character name, hero name, villain name, code name",
        "real_name": "secret identity, secret id, identity, true name, civilian name",
        "player": "player name, played by",
        "system": "game",
        "born": "birthday, birth date, date of birth, dob",
    }


def usual_role(text: str, others: Sequence[str] = ()) -> str:
    return choice(text, (*ROLES, *others), say("sheets.role"))


def blank_sheet(form: Heading, system: str, faults: Faults, role_named: Callable[[str], str] = usual_role) -> Sheet:
    """A sheet with its heading checked, and no figures yet."""
    name, role, side, rolls = faults.required(form.name, "name", "?"), "hero", "", ""
    with faults.at("name"):
        name = limits.name(name)
    with faults.at("role"):
        role = role_named(form.role or role)
    with faults.at("side"):
        side = pick(form.side or "villain", {"hero": "hero", "villain": ""}, say("sheets.side"))
    with faults.at("rolls"):
        rolls = pick(form.rolls or "generated", {"own": "own", "generated": ""}, say("sheets.way-to-roll"))
    people: dict[str, Any] = {}
    for key in ("player", "real_name", "prefers"):
        with faults.at(key):
            people[key] = getattr(form, key) and limits.name(getattr(form, key))
    return Sheet(name, system, role, {}, 0, side=side, born=form.born, rolls=rolls, notes=form.notes, **people)


def heading_of(sheet: Sheet) -> dict[str, Any]:
    return {key: getattr(sheet, key) for key in fields_dict(Heading)}


def first_keys(game: Game, count: int = 3) -> list[str]:
    """The keys that a game's sheets have straight after the heading, which are its stats."""
    form = game.sheets.SheetForm or Heading
    return [key for key in fields_dict(form) if key not in fields_dict(Heading)][:count]
