"""Checking the sheet of a vehicle, a base or a celestial body: its role, and the limits on its powers."""

from collections.abc import Sequence

from msgspec.structs import replace

from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.games.bash.sheets.pricing import priced
from longbox.engine.games.bash.traits.allocation import ignoring
from longbox.engine.games.bash.traits.gather import category_of, qualities_of
from longbox.engine.games.bash.traits.occupants import THINGS
from longbox.engine.mechanics.roles import ROLES
from longbox.engine.toolkit import Power, say


def role_named(text: str) -> str:
    """The role that `text` names. Characters' roles win, so "h" is a hero and "v" a villain."""
    people = {role: role for role in (*ROLES, "summon")}
    things = {name: role for role in THINGS for name in (role, *RULEBOOK[role].values.get("also", ()))}
    personal = any(role.startswith(text.lower()) for role in people)
    return pick(text, people if personal else people | things, say("sheets.role"))


def needs_a_limit(role: str, power: Power) -> bool:
    """Whether a thing in this role may have the power only with limited uses."""
    free = RULEBOOK[role].values.get("unlimited", ())
    return bool(free and power.rule) and power.rule not in free and category_of(power) not in free


def limits_on(power: Power) -> list[str]:
    rules = (each.rule for each in power.limitations if each.rule)
    return [rule for rule in rules if {"counted", "exhausts"} & {*RULEBOOK[rule].qualities, *_adds(rule)}]


def fitted(role: str, powers: Sequence[Power]) -> tuple[Power, ...]:
    """The powers as they work when built into a thing. A limitation that they must have saves no points."""
    built_in: list[Power] = []
    for power in powers:
        qualities = qualities_of(power)
        shed = [quality for quality, on in RULEBOOK[role].values.get("sheds", {}).items() if on in qualities]
        power = ignoring(power, shed) if shed else power
        if needs_a_limit(role, power) and (unpaid := limits_on(power)):
            power = replace(power, extra=power.extra | PowerExtra(unpaid=tuple(unpaid)).stored())
        built_in.append(power)
    return priced(built_in)


def _adds(rule: str) -> list[str]:
    return RULEBOOK[rule].values.get("adds", [])
