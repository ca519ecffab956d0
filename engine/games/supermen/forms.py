"""The keys allowed in a Men & Supermen sheet file."""

from typing import ClassVar

from attrs import Factory, define

from longbox.engine.forms.keys import Spellings
from longbox.engine.sheets.heading import Heading
from longbox.engine.sheets.shape_forms import ShapeForm


@define
class PowerForm:
    name: str = ""
    power: str = ""  # the same as `name`, as the other games spell it
    rank: int | None = None
    type: str = ""
    arrives: str = ""
    physical: bool = True
    item: bool = False
    effects: list[ShapeForm] = Factory(list[ShapeForm])
    switched: bool | None = None


@define
class SkillForm:
    name: str = ""
    rank: int | None = None
    ability: str = ""


@define
class KnowledgeForm:
    name: str = ""
    score: int | None = None


@define
class GearForm:
    name: str = ""
    damage: int | None = None
    protection: int | None = None


@define
class SheetForm(Heading):
    strength: int | None = None
    agility: int | None = None
    constitution: int | None = None
    learning: int | None = None
    charisma: int | None = None
    willpower: int | None = None
    perception: int | None = None
    newoen: int | None = None
    beauty: int | None = None
    build: int | None = None
    height: float | None = None
    hearing: int | None = None
    sight: int | None = None
    dp: int | None = None
    skin_temper: int | None = None
    maturity: int | None = None
    fate_points: int | None = None
    experience: int | None = None
    mutation: int | None = None
    recognition: int | None = None
    robot: bool = False
    wizard: bool = False
    psychic: bool = False
    skills: list[SkillForm] = Factory(list[SkillForm])
    knowledge: list[KnowledgeForm] = Factory(list[KnowledgeForm])
    equipment: list[GearForm] = Factory(list[GearForm])
    powers: list[PowerForm] = Factory(list[PowerForm])

    ALSO: ClassVar[Spellings] = {
        "strength": "str",
        "agility": "agi, agl",
        "constitution": "con",
        "learning": "lrn, lea",
        "charisma": "cha, chr",
        "willpower": "wil, will, wp",
        "perception": "per",
        "dp": "damage points, hits",
        "knowledge": "knowledge areas",
        "equipment": "gear",
    }
