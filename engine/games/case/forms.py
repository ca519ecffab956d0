"""The keys allowed in a CASE sheet file.

A rank is a name or a number.
"""

from typing import ClassVar

from attrs import Factory, define

from longbox.engine.forms.keys import Spellings
from longbox.engine.sheets.heading import Heading
from longbox.engine.sheets.shape_forms import ShapeForm


@define
class PowerForm:
    power: str = ""
    name: str = ""
    rank: str = ""
    shifts: int | None = None
    type: str = ""
    kind: str = ""
    origin: str = ""
    range: int | None = None
    height: str = ""
    item: bool = False
    to: list[str] = Factory(list[str])
    modifiers: list[str] = Factory(list[str])
    effects: list[ShapeForm] = Factory(list[ShapeForm])
    switched: bool | None = None


@define
class SheetForm(Heading):
    fighting: str = ""
    agility: str = ""
    strength: str = ""
    endurance: str = ""
    reason: str = ""
    intuition: str = ""
    psyche: str = ""
    resources: str = ""
    popularity: str = ""
    health: int | None = None
    karma: int | None = None
    height: str = ""
    acclimatized: list[str] = Factory(list[str])
    susceptible: list[str] = Factory(list[str])
    skills: list[str] = Factory(list[str])
    equipment: list[str] = Factory(list[str])
    powers: list[PowerForm] = Factory(list[PowerForm])

    ALSO: ClassVar[Spellings] = {
        "fighting": "f, ftg, fgt, fight",
        "agility": "a, agi, agl, agy",
        "strength": "s, str",
        "endurance": "e, end",
        "reason": "r, rsn, rea",
        "intuition": "i, int, itn",
        "psyche": "p, psy",
        "resources": "res",
        "popularity": "pop",
        "health": "hits",
        "susceptible": "susceptibility, susceptibilities",
        "skills": "talents, talent",
        "equipment": "gear, weapons",
        "powers": "known powers, super powers",
    }
