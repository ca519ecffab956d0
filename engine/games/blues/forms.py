"""The keys allowed in a Bulletproof Blues sheet file."""

from typing import ClassVar

from attrs import Factory, define

from longbox.engine.forms.keys import Spellings
from longbox.engine.sheets.heading import Heading
from longbox.engine.sheets.shape_forms import ShapeForm


@define
class PlainPowerForm:
    power: str = ""
    name: str = ""
    rank: int | None = None
    type: str = ""
    attribute: str = ""  # what it rolls to hit, where there is a choice
    expertise: bool = False
    enhancements: list[str] = Factory(list[str])
    defects: list[str] = Factory(list[str])
    effects: list[ShapeForm] = Factory(list[ShapeForm])
    switched: bool | None = None


@define
class BodyForm:
    """An alternate form."""

    name: str = ""
    brawn: int | None = None
    agility: int | None = None
    reason: int | None = None
    perception: int | None = None
    willpower: int | None = None
    prowess: int | None = None
    accuracy: int | None = None
    weight: int | None = None  # in pounds
    mass: int | None = None  # the weight's rank
    powers: list[PlainPowerForm] = Factory(list[PlainPowerForm])


@define
class PowerForm(PlainPowerForm):
    forms: list[BodyForm] = Factory(list[BodyForm])


@define
class SkillForm:
    name: str = ""
    attribute: str = ""


@define
class GearForm:
    name: str = ""
    damage: int | None = None
    ranged: bool = False
    protection: int | None = None


@define
class SheetForm(Heading):
    brawn: int | None = None
    agility: int | None = None
    reason: int | None = None
    perception: int | None = None
    willpower: int | None = None
    prowess: int | None = None
    accuracy: int | None = None
    endurance: int | None = None
    weight: int | None = None
    mass: int | None = None
    archetype: str = ""
    skills: list[SkillForm] = Factory(list[SkillForm])
    expertise: list[str] = Factory(list[str])
    advantages: list[str] = Factory(list[str])
    equipment: list[GearForm] = Factory(list[GearForm])
    powers: list[PowerForm] = Factory(list[PowerForm])

    ALSO: ClassVar[Spellings] = {
        "brawn": "brn, brw",
        "agility": "agi, agl",
        "reason": "rea, rsn",
        "perception": "per, pcn",
        "willpower": "wil, will, wp",
        "prowess": "prw, pro",
        "accuracy": "acc",
        "endurance": "end, hits",
        "advantages": "adv, advs",
        "equipment": "gear",
    }
