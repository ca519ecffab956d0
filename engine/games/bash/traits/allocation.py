"""Sharing a power's levels among hit, damage or effect, range and area, and what each range and area costs.

`Power.damage` holds the effect's share.
"""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from longbox.engine.core.names import pick, squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.toolkit import Extra, Power, Refusal, say

RICOCHET = "ricochet"


def range_named(text: str) -> str:
    if text.strip().isdigit():
        raise Refusal("bash.allocation.a-distance", text=text)
    bare = re.sub(r"(?i)[ -]?range$", "", text.strip())
    return pick(
        bare, {name: name for name in RULEBOOK["ranges"].values} | {"medium": "mid"}, say("bash.allocation.range")
    )


def area_named(text: str) -> str:
    """Such as "small burst", or "ricochet 3" for three targets."""
    if bounces := re.fullmatch(rf"{RICOCHET}([2-9])?(targets)?", squash(text)):
        return f"{RICOCHET} {bounces[1] or 2}"
    areas = {name: name for name in RULEBOOK["areas"].values}
    radii = {f"radius {n}": f"{size} burst" for n, size in enumerate(("small", "medium", "large"), 1)}
    hint = say("bash.allocation.area-hint")
    return pick(text, areas | radii, say("bash.allocation.area"), hint)


def range_points(name: str) -> int:
    return RULEBOOK["ranges"].values[name]["points"] if name else 0


def area_points(name: str) -> int:
    if name.startswith(RICOCHET):
        return int(name.split()[1]) - 1
    return RULEBOOK["areas"].values[name]["points"] if name else 0


def spare(power: Power) -> int:
    """Levels not yet given to anything. A range or area that the power lacks is an enhancement, and takes none."""
    qualities = RULEBOOK[power.rule].qualities if power.rule else frozenset[str]()
    reach = range_points(power.range) if "range" in qualities else 0
    spread = area_points(power.area) if "area" in qualities else 0
    return power.level - power.hit - power.damage - reach - spread


def allocated(power: Power, effect: int | None) -> Power:
    """With its hit, range and area chosen. Unless `effect` is given, whatever is left goes to the effect."""
    entry = RULEBOOK[power.rule]
    if power.area.endswith("line") and range_points(power.range):
        raise Refusal("bash.allocation.line-range")
    if power.area.startswith(RICOCHET) and not range_points(power.range):
        raise Refusal("bash.allocation.ricochet-range")
    left = spare(replace(power, damage=0))
    least = entry.values.get("least", 0)
    chosen = max(least, left if effect is None else effect)
    if min(power.hit, effect or 0) < 0:
        raise Refusal("bash.allocation.negative-share")
    if chosen > left or (chosen < left and "two-effects" not in entry.qualities):
        total = power.level - left + chosen
        raise Refusal("bash.allocation.wrong-total", total=total, level=power.level)
    return replace(power, damage=chosen)


def raised(power: Power, levels: int) -> Power:
    """Levels gained go to the effect. Levels lost come from the effect, then hit, area and range."""
    power = replace(power, level=power.level + levels)
    if not power.rule or "allocated" not in RULEBOOK[power.rule].qualities:
        return power
    if levels > 0:
        return replace(power, damage=power.damage + levels)
    least = RULEBOOK[power.rule].values.get("least", 0)
    while spare(power) < 0:
        if power.damage > least:
            power = replace(power, damage=power.damage - 1)
        elif power.hit:
            power = replace(power, hit=power.hit - 1)
        elif power.area:
            power = replace(power, area=resized(power.area, -1))
        elif range_points(power.range):
            power = replace(power, range=list(RULEBOOK["ranges"].values)[range_points(power.range) - 1])
        else:
            power = replace(power, damage=power.level)
    return power


def resized(area: str, steps: int) -> str:
    """The same shape, some sizes up or down, stopping at the largest. No area at all grows into a Burst."""
    points = area_points(area) + steps
    if points <= 0:
        return ""
    if area.startswith(RICOCHET):
        return f"{RICOCHET} {points + 1}"
    sizes = [name for name in RULEBOOK["areas"].values if name.endswith(area.split()[-1] if area else "burst")]
    return sizes[min(points, len(sizes)) - 1]


class _Ignoring(Extra, frozen=True):
    ignores: tuple[str, ...]  # stored even when it is empty


def ignoring(power: Power, rules: Iterable[str]) -> Power:
    """Without these limitations, whether they were bought or built in."""
    return replace(
        power, extra=power.extra | _Ignoring(tuple(sorted({*PowerExtra.of(power).ignores, *rules}))).stored()
    )
