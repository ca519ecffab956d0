"""The character builder's state: the choices open at each step, and the points and skill slots left."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from attrs import frozen

from longbox.engine.core import limits
from longbox.engine.forms.faults import Faults, Rules
from longbox.engine.games.bash import HIGHEST_STAT, RULEBOOK, STATS
from longbox.engine.games.bash.combat.checks import skill_stats
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.games.bash.sheets.features import slots_taken, spare_slots
from longbox.engine.games.bash.sheets.forms import Written
from longbox.engine.games.bash.sheets.powers import free_name, most_things
from longbox.engine.games.bash.sheets.pricing import POINTS_A_STAT
from longbox.engine.games.bash.sheets.reading import read
from longbox.engine.games.bash.traits.allocation import area_points, range_points
from longbox.engine.games.bash.traits.entry_names import exact_rule
from longbox.engine.sheets.questions import Options
from longbox.engine.toolkit import Message, Power, Refusal, Sheet, Wording, say
from longbox.events.sheet import HERO_ROLES

ROLES = (*HERO_ROLES, "villain")
STAT_VALUES = {str(value): say("bash.sheets.points", points=POINTS_A_STAT * value) for value in range(HIGHEST_STAT + 1)}


class OpenKey(NamedTuple):
    """A key of a power that is still to be filled."""

    key: str
    options: Options | None = None  # None for any words
    most: int = 0  # how many may be listed, where there is a limit


@frozen
class Build:
    """A sheet so far. Each change gives a new one or is refused, so going back is only keeping the old one."""

    scale: int
    rules: Rules
    written: Written
    sheet: Sheet
    notices: tuple[Message, ...] = ()

    @classmethod
    def begun(cls, scale: int, rules: Rules) -> "Build":
        return _checked(scale, rules, {"name": "?", "system": "bash"} | dict.fromkeys(STATS, 0))

    @property
    def points_left(self) -> int:
        return self.scale - self.sheet.cost

    @property
    def last_power(self) -> Power:
        return self.sheet.powers[-1]

    def setting(self, key: str, value: Any) -> "Build":
        return _checked(self.scale, self.rules, self.written | {key: value})

    def adding(self, key: str, item: Any) -> "Build":
        return self.setting(key, [*self.written.get(key, ()), item])

    def adding_power(self, name: str, level: int) -> "Build":
        """A second power of one kind gets a number, until it is given a name of its own."""
        power: Written = {"power": name, "level": level}
        try:
            usual = self.setting("powers", [power]).last_power.name
        except Refusal:
            if (levels := levels_of(name)) and level not in levels:  # the sheet's own hint speaks of a file's keys
                raise Refusal("bash.sheets.level-unlisted", name=name, level=level, levels=levels) from None
            raise
        return self.adding("powers", power | {"name": free_name(usual, [each.name for each in self.sheet.powers])})

    def choosing(self, key: str, value: Any) -> "Build":
        """Set a key of the latest power."""
        *earlier, power = self.written["powers"]
        return self.setting("powers", [*earlier, power | {key: value}])

    def extending(self, key: str, item: Any) -> "Build":
        return self.choosing(key, [*self.written["powers"][-1].get(key, ()), item])

    def shaping(self, key: str, value: Any) -> "Build":
        """Set a key of the latest power's latest creature or shape."""
        *earlier, form = self.written["powers"][-1]["forms"]
        return self.choosing("forms", [*earlier, form | {key: value}])

    def allowing(self, options: Options, change: Callable[[str], "Build"]) -> Options:
        """The options for which `change` would not be refused."""
        allowed: dict[str, Wording] = {}
        for name, about in options.about.items():
            with Faults().at(name):
                change(name)
                allowed[name] = about
        return Options(allowed, options.spellings)


def entries(*kinds: str, fitting: str = "") -> Options:
    """The rulebook's entries of these kinds; with `fitting`, only those that may go on that power."""
    found = [entry for _, entry in RULEBOOK.items(*kinds) if fitting in entry.values.get("only_on", [fitting])]
    found = sorted((entry for entry in found if "gives" not in entry.values), key=lambda entry: entry.name)
    spellings = {alias: entry.name for entry in found for alias in entry.aliases}
    return Options({entry.name: entry.summary for entry in found}, spellings)


def skills() -> Options:
    return Options({skill: stat.title() for skill, stat in sorted(skill_stats().items())})


def skill_slots(sheet: Sheet) -> tuple[int, int]:
    """How many skill slots are used, and how many there are."""
    return sum(map(slots_taken, sheet.skills)), sheet.stats["agility"] + sheet.stats["mind"] + spare_slots(sheet)


def is_known(text: str, *kinds: str) -> bool:
    """Whether the rulebook has it, by a whole name or by a pattern such as "Fire Mastery"."""
    return bool(exact_rule(text[: limits.NAME_LENGTH], *kinds)[0])


def levels_of(name: str) -> tuple[int, ...]:
    """The levels that a power may have. It is empty for a home-made power, which may have any."""
    rule, _ = exact_rule(name, "power")
    return RULEBOOK[rule].levels if rule else ()


def needs(name: str, kind: str) -> Wording:
    """What a limitation or an enhancement must say, if anything."""
    rule, thing = exact_rule(name, kind, f"special {kind}")
    if not rule or thing:
        return ""
    values = RULEBOOK[rule].values
    if "steps" in values:
        return say("bash.sheets.one-of", options=tuple(values["steps"]))
    return values.get("needs", say("bash.sheets.when") if "pattern" in values else "")


def choices_of(power: Power) -> Iterator[OpenKey]:
    """The keys that a power still needs, in the order in which to ask for them."""
    if not power.rule:
        return
    entry = RULEBOOK[power.rule]
    takes = entry.values.get("takes", ())
    if "range" in entry.qualities:
        yield OpenKey("range", Options({name: _levels(range_points(name)) for name in RULEBOOK["ranges"].values}))
    if "area" in entry.qualities:
        yield OpenKey("area", Options({name: _levels(area_points(name)) for name in RULEBOOK["areas"].values}))
    if "allocated" in entry.qualities and ("attack" in entry.qualities or "range" not in entry.qualities):
        yield OpenKey("hit", Options(dict.fromkeys(map(str, range(power.level + 1)), "")))
    if "two-effects" in entry.qualities:
        yield OpenKey("damage", Options(dict.fromkeys(map(str, range(power.level + 1)), "")))
    if entry.values.get("harm") == "hits":
        yield OpenKey("type")
    if "stat" in takes:
        yield OpenKey("stat", Options(dict.fromkeys(STATS, "")))
    if "styles" in takes and not PowerExtra.of(power).styles:
        yield OpenKey("styles", entries("style"), entry.values["styles_by_level"][power.level - 1])
    if "to" in takes and not power.to:
        yield OpenKey("to", most=most_things(power) or 0)
    yield from (OpenKey(key) for key in ("when", "forms") if key in takes)


def _levels(points: int) -> Message:
    return say("bash.sheets.levels", levels=points)


def _checked(scale: int, rules: Rules, written: Written) -> Build:
    faults = Faults(lambda _: "", rules)
    sheet = read(written, faults)
    if faults.found:
        raise Refusal("bash.sheets.faults", faults=tuple(faults.found))
    return Build(scale, rules, written, sheet, tuple(faults.notices))
