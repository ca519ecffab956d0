"""What powers and characters cost in character points, with limitations, enhancements and Multi-Powers."""

from collections.abc import Sequence

from msgspec.structs import replace

from longbox.engine.core.names import squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import GearExtra, PowerExtra, SheetExtra
from longbox.engine.games.bash.sheets.cosmic_scale import is_immeasurable, step_of
from longbox.engine.games.bash.traits.gather import category_of, combined, hold
from longbox.engine.games.bash.traits.hooks import BUILD
from longbox.engine.toolkit import Feature, Power, Sheet

POINTS_A_STAT = 2
FULL_MINION_HITS, HITS_A_POINT = 60, 10


def power_cost(power: Power) -> int:
    """A power's cost before ties and pairs. However many limitations it has, only the one that saves most counts."""
    if (given := PowerExtra.of(power).cost) is not None:
        return given
    if is_immeasurable(power):
        return 0
    saved = max((_saves(power, limitation) for limitation in power.limitations), default=0)
    if step := step_of(power.rule):  # a modifier moves its price by one for each step of levels
        return power.level + power.level // step * (len(power.enhancements) - bool(saved))
    alone = Sheet("", "bash", "", {}, 0, powers=(power,))
    return max(1, combined(_full_price(power) - saved, BUILD.ask(hold(power).traits, alone, "price")))


def joined_by(power: Power, way: str) -> list[Feature]:
    """Its enhancements that tie it to other powers, to be used "together" or "instead"."""
    return [each for each in power.enhancements if each.rule and way in RULEBOOK[each.rule].qualities]


def priced(powers: Sequence[Power]) -> tuple[Power, ...]:
    """Set each power's cost. Of powers that are tied or paired, the dearest carries the main price."""
    costs = {power.name: power_cost(power) for power in powers}
    units = _units(powers, costs)
    groups: dict[str, list[list[Power]]] = {}
    for unit in units:
        for tie in [tie for power in unit for tie in joined_by(power, "instead")][:1]:
            groups.setdefault(squash(tie.detail), []).append(unit)
    for members in groups.values():
        dearest = max(costs[unit[0].name] for unit in members)
        offers = [_shares(members, lead, costs) for lead in members if costs[lead[0].name] == dearest]
        costs |= min(offers, key=lambda shares: sum(shares.values()))
    _pair_off([power for power in powers if not joined_by(power, "together") + joined_by(power, "instead")], costs)
    return tuple(replace(power, cost=costs[power.name]) for power in powers)


def sheet_cost(sheet: Sheet) -> int:
    cost = POINTS_A_STAT * sum(sheet.stats.values()) + sum(power.cost for power in sheet.powers)
    cost -= sum(RULEBOOK[weakness.rule].values["points"] for weakness in sheet.weaknesses)
    cost += sum(RULEBOOK[rule].values.get("points", 0) for rule in SheetExtra.of(sheet).traits)
    cost += sum(each.level for gear in sheet.equipment for each in GearExtra.of(gear).enhancements)
    if sheet.role != "minion":
        return cost
    well_armed = any(GearExtra.of(gear).energy for gear in sheet.equipment)
    return cost + well_armed - (FULL_MINION_HITS - sheet.hits) // HITS_A_POINT


def _full_price(power: Power) -> int:
    surcharge = RULEBOOK[power.rule].values.get("surcharge", 0) if power.rule else 0
    return abs(power.level) + surcharge + sum(each.level for each in power.enhancements)


def _saves(power: Power, limitation: Feature) -> int:
    """The points that a limitation saves. One that the power has anyway saves none."""
    if not limitation.rule:
        return 1
    if limitation.rule in PowerExtra.of(power).unpaid:
        return 0
    if power.rule and limitation.rule in RULEBOOK[power.rule].qualities:
        return 0
    return RULEBOOK[limitation.rule].values.get("saves", 1)


def _units(powers: Sequence[Power], costs: dict[str, int]) -> list[list[Power]]:
    """Group the powers that are used together, dearest first, and move each group's cost to that power."""
    units: list[list[Power]] = []
    for power in powers:
        if not any(power in unit for unit in units):
            ties = joined_by(power, "together")
            unit = [power, *(other for other in powers if other.name in [tie.detail for tie in ties])]
            unit.sort(key=lambda member: -costs[member.name])
            costs[unit[0].name] += sum(RULEBOOK[tie.rule].values["each"] for tie in ties)
            costs |= {member.name: 0 for member in unit[1:]}
            units.append(unit)
    return units


def _shares(members: list[list[Power]], lead: list[Power], costs: dict[str, int]) -> dict[str, int]:
    tie = next(tie for power in lead for tie in joined_by(power, "instead"))
    values, alike = RULEBOOK[tie.rule].values, set(map(category_of, lead))
    shares = {unit[0].name: values["each" if alike & set(map(category_of, unit)) else "unlike"] for unit in members}
    return shares | {lead[0].name: costs[lead[0].name]}


def _pair_off(powers: Sequence[Power], costs: dict[str, int]) -> None:
    """Two 1-point powers with the same limitation cost 1 together."""
    waiting: list[set[tuple[str, str]]] = []
    for power in powers:
        if _full_price(power) == 1 and PowerExtra.of(power).cost is None:
            mine = {(squash(each.name), squash(each.detail)) for each in power.limitations if _saves(power, each)}
            if partner := next((theirs for theirs in waiting if theirs & mine), None):
                waiting.remove(partner)
                costs[power.name] = 0
            else:
                waiting.append(mine)
