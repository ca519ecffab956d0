"""Children growing up: scores by age from the Youth Chart, a month at a time."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from msgspec.structs import replace

from longbox.engine.core.calendar import add_months, midnight, months_old
from longbox.engine.games.supermen import RULEBOOK, credit
from longbox.engine.games.supermen.body import body_dp
from longbox.engine.games.supermen.extras import PowerExtra, SheetExtra
from longbox.engine.mechanics import effects, youth_chart
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Play, Power, say
from longbox.events.vocabulary import Aged, Rewritten

VARIATION = "youth-variation"  # the optional rule, and the quiet effect that keeps its rolls


class Variation(Extra, frozen=True, omit_defaults=False):
    """What was rolled to add to each column of the Youth Chart."""

    strength: int = 0
    build: int = 0
    agility: int = 0
    height: int = 0
    constitution: int = 0
    willpower: int = 0
    powers: int = 0


COLUMNS = Variation.__struct_fields__


class Childhood:
    """One character's Youth Chart."""

    def __init__(self, state: GameState, who: Character) -> None:
        chart = RULEBOOK.values(state, "youth-chart")
        self.maturity: int = 12 * (SheetExtra.of(who.sheet).maturity or chart["maturity_years"])
        rolled = who.effects.get(VARIATION) if VARIATION in state.rules else None
        varied = Variation.of(rolled) if rolled else Variation()
        self._percents = {
            column: _by_month(tuple(chart["months"]), tuple(chart[column]), getattr(varied, column), self.maturity)
            for column in COLUMNS
        }
        self._mature = {name: who.sheet.stats[name] for name in COLUMNS[:-1]}
        self._late = [(power, arrives) for power in who.sheet.powers if (arrives := PowerExtra.of(power).arrives)]

    def values(self, months: int) -> dict[str, int]:
        """Those that are not yet the mature ones."""
        found: dict[str, int] = {}
        if months < self.maturity:
            for name, mature in self._mature.items():
                if (young := youth_chart.scaled(mature, self._percents[name][months])) != mature:
                    found[name] = young
        for power, arrives in self._late:
            if (young := self._rank(power, arrives, months)) != power.level:
                found[power.name.lower()] = young
        return found

    def _rank(self, power: Power, arrives: str, months: int) -> int:
        if arrives == "growing":
            young = months < self.maturity
            return youth_chart.scaled(power.level, self._percents["powers"][months]) if young else power.level
        return power.level if months >= (self.maturity if arrives == "maturity" else 12 * int(arrives)) else 0


def steps(state: GameState, who: Character, start: datetime, end: datetime) -> Iterator[tuple[datetime, Aged]]:
    """Each moment after `start`, up to `end`, at which a value steps or a birthday comes."""
    if (born := who.sheet.born) is None:
        return
    childhood, last = Childhood(state, who), who.aged
    for months in range(months_old(born, start) + 1, months_old(born, end) + 1):
        birthday = months % 12 == 0
        if birthday or months < childhood.maturity:
            values = childhood.values(months)
            if birthday or values != last:
                moment, last = add_months(midnight(born), months), values
                yield moment, Aged(who.id, months // 12, values, moment if birthday else None)


def settle(play: Play, who: Character) -> None:
    state, born = play.state, who.sheet.born
    aged = Aged(who.id, None)
    if born:
        months = months_old(born, state.now)
        if VARIATION in state.rules and VARIATION not in who.effects and months < Childhood(state, who).maturity:
            _vary(play, who)
        aged = Aged(who.id, months // 12, Childhood(state, who).values(months))
    if DEAD not in who.effects and (aged.age, aged.stats) != (who.age, who.aged):
        play.emit(aged)
        credit_chart(play, who)
    fit_dp(play, who)


def credit_chart(play: Play, who: Character) -> None:
    """Past the chart's last printed age, values depend on when maturity comes."""
    oldest = RULEBOOK.values(play.state, "youth-chart")["months"][-1]
    if who.aged and (who.age or 0) * 12 >= oldest and SheetExtra.of(who.sheet).maturity is None:
        credit(play, "youth-chart")


def fit_dp(play: Play, who: Character) -> None:
    """Body DP follows today's build and height. What has been lost stays lost."""
    dp = SheetExtra.of(who.sheet).dp or body_dp(play.state, who.stats)
    if dp != who.sheet.hits:
        credit(play, "body-figures")
        change = say("supermen.growth.body-dp", dp=dp)
        play.emit(Rewritten(who.id, replace(who.sheet, hits=dp), who.hits + dp - who.sheet.hits, change))


def _vary(play: Play, who: Character) -> None:
    less = RULEBOOK.values(play.state, VARIATION)["less"]
    rolls = {column: play.roll(who, "variation", "2d6", bonus=-less, of=column).result for column in COLUMNS}
    effects.begin(play, who, Effect(VARIATION, quiet=True, extra=Variation(**rolls).stored()))


@lru_cache(maxsize=512)
def _by_month(months: tuple[int, ...], percents: tuple[int, ...], variation: int, maturity: int) -> list[int]:
    chart = {"months": months, "it": tuple(max(0, each + variation) for each in percents)}
    return [youth_chart.percent(chart, "it", month, maturity) for month in range(maturity)]
