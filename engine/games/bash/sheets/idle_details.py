"""Warnings about details on a sheet that would have no effect, such as an Immunity to nothing."""

from collections.abc import Iterator

from longbox.engine.core.names import nearest
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.combat.checks import skill_stats
from longbox.engine.games.bash.combat.own_words import word
from longbox.engine.games.bash.extras import PowerExtra, SheetExtra
from longbox.engine.games.bash.sheets.pricing import joined_by
from longbox.engine.games.bash.traits.gather import spellings_of
from longbox.engine.toolkit import Message, Power, Sheet, say

BOOST_USES = ("attack", "damage", "defense", "soak", "skills", "priority", "movement")
_OTHER_USES = ("attacking", "defending", "senses", "strain", "power", *STATS)
_TIMES = ("past", "present", "future")


def details_in(sheet: Sheet) -> Iterator[Message]:
    if SheetExtra.of(sheet).setbacks and sheet.role in ("hero", "minion"):
        yield say("bash.idle.setbacks", role=sheet.role)
    for power in sheet.powers:
        yield from _in_power(power, sheet)
        for form in PowerExtra.of(power).forms:
            yield from (each for own in form.powers for each in _in_power(own, form))


def _in_power(power: Power, sheet: Sheet) -> Iterator[Message]:
    if not power.rule:
        return
    qualities = RULEBOOK[power.rule].qualities
    is_chosen_in_play = any(each.rule and "presets" in RULEBOOK[each.rule].qualities for each in power.enhancements)
    if "to-kinds" in qualities and not power.to and not is_chosen_in_play:
        yield say("bash.idle.covers-nothing", power=power.name)
    if power.type and "untyped" in qualities:
        yield say("bash.idle.type", power=power.name, type=power.type, covers="to-kinds" in qualities)
    if (known := _things_for(power, sheet)) is not None:
        words = set(map(word, known))
        for thing in power.to:
            if word(thing) not in words:
                yield say(f"bash.idle.thing/{power.rule}", power=power.name, thing=thing, close=nearest(thing, known))


def _things_for(power: Power, sheet: Sheet) -> list[str] | None:
    """All that its `to` can name, or None if it takes any word of the Narrator's."""
    qualities = RULEBOOK[power.rule].qualities
    if "to-times" in qualities:
        return list(_TIMES)
    if qualities.isdisjoint(("to-uses", "to-attacks")):
        return None
    attacks = ["unarmed", *RULEBOOK.names("weapon", "move"), *(each.name for each in sheet.equipment)]
    if "to-attacks" in qualities:
        return attacks
    return [
        *BOOST_USES,
        *_OTHER_USES,
        *attacks,
        *skill_stats(),
        *(name for skill in sheet.skills for name in skill.specialties),
        *spellings_of(sheet.powers),
        *(PowerExtra.of(each).gadget for each in sheet.powers),
        *(preset.name for each in sheet.powers for preset in PowerExtra.of(each).presets),
        *(tie.detail for each in sheet.powers for tie in joined_by(each, "instead")),
    ]
