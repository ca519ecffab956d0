"""The keys allowed in a BASH! sheet file, for the character, powers, weaknesses and gear."""

from datetime import date
from typing import Any, ClassVar

from attrs import Factory, define

from longbox.engine.forms.keys import Spellings
from longbox.engine.sheets.heading import Heading

Written = dict[str, Any]  # a sheet or a power, before it is read


@define(eq=False, repr=False)
class PresetForm:
    name: str = ""
    hit: int | None = None
    damage: int | None = None
    strength: int | None = None
    range: str = ""
    area: str = ""
    type: str = ""
    stat: str = ""
    squares: int = 0


@define(eq=False, repr=False)
class PlainPowerForm:
    power: str = ""
    name: str = ""
    level: int | None = None
    hit: int | None = None
    damage: int | None = None
    strength: int | None = None  # the levels in an effect that is not damage
    range: str = ""
    area: str = ""
    type: str = ""
    stat: str = ""
    squares: int = 0  # a printed range, in place of the one worked out
    when: str = ""
    gadget: str = ""  # the item, when several powers share one
    cost: int | None = None
    waiver: bool = False
    to: list[str] = Factory(list[str])
    styles: list[str] = Factory(list[str])
    limitations: list[str] = Factory(list[str])
    enhancements: list[str] = Factory(list[str])
    presets: list[PresetForm] = Factory(list[PresetForm])

    ALSO: ClassVar[Spellings] = {
        "level": "lvl, levels",
        "damage": "dmg",
    }


@define(eq=False, repr=False)
class CreatureForm:
    name: str = ""
    brawn: int | None = None
    agility: int | None = None
    mind: int | None = None
    powers: list[PlainPowerForm] = Factory(list[PlainPowerForm])


@define(eq=False, repr=False)
class PowerForm(PlainPowerForm):
    forms: list[CreatureForm] = Factory(list[CreatureForm])


@define(eq=False, repr=False)
class WeaknessForm:
    kind: str = ""
    to: str = ""
    without: str = ""  # the source of their powers
    hours: int | None = None

    ALSO: ClassVar[Spellings] = {
        "kind": "type",
    }


@define(eq=False, repr=False)
class GearForm:
    name: str = ""
    weapon: str = ""  # the entry whose figures it starts from
    damage: int | None = None
    range: int | None = None
    reach: int | None = None
    ammo: int | None = None
    area: str = ""
    type: str = ""
    energy: bool = False
    enhancements: list[str] = Factory(list[str])


@define(eq=False, repr=False)
class SheetForm(Heading):
    """Some of the heading's keys are repeated, to set their order in a written sheet."""

    brawn: int | None = None
    agility: int | None = None
    mind: int | None = None
    born: date | None = None
    hits: int | None = None
    size: int = 0
    rolls: str = ""
    setbacks: int = 0  # a Villain's own pool
    advances: int = 0  # character points bought with XP
    skill_slots: int = 0  # bought with XP
    cosmic: bool = False  # it may have cosmic levels and powers in any campaign
    grids: int = 0  # across, for a celestial body
    hero_points: int = 0  # as another tool's sheet has them in hand
    hero_dice: int = 0
    mental_malfunction: str = ""
    notes: str = ""
    beyond: list[str] = Factory(list[str])  # the stats that are past measuring
    nature: list[str] = Factory(list[str])
    traits: list[str] = Factory(list[str])
    skills: list[str] = Factory(list[str])
    advantages: list[str] = Factory(list[str])
    disadvantages: list[str] = Factory(list[str])
    equipment: list[GearForm] = Factory(list[GearForm])
    weaknesses: list[WeaknessForm] = Factory(list[WeaknessForm])
    powers: list[PowerForm] = Factory(list[PowerForm])

    ALSO: ClassVar[Spellings] = {
        "brawn": "b, brn, brw, bra",
        "agility": "a, agi, agl",
        "mind": "m, mnd",
        "hits": "health, hit points, max hits",
        "mental_malfunction": "malfunction, mental malfunctions",
        "advantages": "adv, advs, ads",
        "disadvantages": "disadv, disadvs, disad, disads",
        "equipment": "gear, weapons, weapon",
        "powers": "super powers",
    }
