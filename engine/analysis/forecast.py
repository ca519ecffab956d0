"""The statistics of `simulate`: the chance to win, its confidence interval, and how many fights to run."""

from collections import Counter
from contextlib import closing
from math import ceil, sqrt

from msgspec import Struct

from longbox.engine.analysis.candidates import preference_notices
from longbox.engine.analysis.runs import endings
from longbox.engine.analysis.sides import HEROES, VILLAINS, combatants
from longbox.engine.analysis.simulation import NOBODY, UNDECIDED, Battle, Ending
from longbox.engine.core.progress import Progress

SURE = 1.959964  # standard errors, for 95%
CLOSE_ENOUGH = 0.05
ENOUGH_FIGHTS = 385  # to come that close whatever the chance is


class FighterForecast(Struct, frozen=True):
    name: str
    side: str
    falls: float  # the share of their fights that end with them down
    spent: dict[str, float]  # on their rolls, from each pool, in an average fight
    unused: list[str]  # powers that they could have chosen to use, and never did


class Simulation(Struct, frozen=True):
    """The four outcomes are shares of all the fights."""

    fights: int
    heroes_win: float
    interval: tuple[float, float]  # for `heroes_win`, at 95%
    villains_win: float
    all_fall: float
    undecided: float
    draws: float  # those last two together
    mean_pages: float | None  # this and `pages` are of the fights that were decided, counting the page in play
    pages: dict[int, int]
    most_pages: int
    fighters: list[FighterForecast]
    spent: dict[str, dict[str, float]]  # by side and pool, in an average fight. The Narrator's count as the villains'
    unused: list[str]  # powers that nobody who has them ever used
    seed: int
    notices: list[str] = []


def forecast(battle: Battle, fights: int | None, cores: int, progress: Progress | None) -> Simulation:
    """With no number of `fights`, it stops once the chance to win is known closely enough."""
    played, wins = list[Ending](), 0
    with closing(endings(battle, fights or ENOUGH_FIGHTS, cores)) as runs:
        for ending in runs:
            played.append(ending)
            wins += ending.winner == HEROES
            needed = fights or fights_needed(wins / len(played))
            if progress:
                progress(len(played), max(len(played), needed))
            if len(played) >= needed:
                break
    return _summed(battle, played)


def fights_needed(share: float) -> int:
    """For both ends of Wilson's interval to be close enough to this share of wins. The end nearer to a half decides."""
    end = min(share, 1 - share) + CLOSE_ENOUGH
    return ceil(end * (1 - end) * (SURE / CLOSE_ENOUGH) ** 2)


def wilson_interval(wins: int, fights: int) -> tuple[float, float]:
    """It stays honest near 0% and 100%, where the usual interval shrinks to nothing."""
    middle = (wins + SURE**2 / 2) / (fights + SURE**2)
    reach = SURE * sqrt(wins * (fights - wins) / fights + SURE**2 / 4) / (fights + SURE**2)
    return (middle - reach if wins else 0.0), (middle + reach if wins < fights else 1.0)


def _summed(battle: Battle, played: list[Ending]) -> Simulation:
    fights, winners = len(played), Counter(each.winner for each in played)
    lengths = Counter(each.pages for each in played if each.winner != UNDECIDED)
    spent = sum((Counter(each.spent) for each in played), Counter[tuple[str, str]]())
    used = {pair for each in played for pair in each.used}
    sides = {name: side for each in played for name, side in each.cast}
    present = Counter(name for each in played for name, _ in each.cast)
    falls = Counter(name for each in played for name in each.fallen)
    cast = combatants(battle.opening)
    powers = {
        who.name: [each for each in battle.tactician.powers_of(who) if (who.group_name, each) not in used]
        for who in cast
    }
    fighters = [
        FighterForecast(
            name,
            sides[name],
            falls[name] / present[name],
            {pool: total / present[name] for (roller, pool), total in spent.items() if roller == name},
            powers.get(name, []),
        )
        for name in sorted(sides, key=sides.__getitem__)
    ]
    by_side: dict[str, dict[str, float]] = {HEROES: {}, VILLAINS: {}}
    for (roller, pool), total in sorted(spent.items()):
        pools = by_side[sides.get(roller, VILLAINS)]
        pools[pool] = pools.get(pool, 0) + total / fights
    return Simulation(
        fights=fights,
        heroes_win=winners[HEROES] / fights,
        interval=wilson_interval(winners[HEROES], fights),
        villains_win=winners[VILLAINS] / fights,
        all_fall=winners[NOBODY] / fights,
        undecided=winners[UNDECIDED] / fights,
        draws=(winners[NOBODY] + winners[UNDECIDED]) / fights,
        mean_pages=sum(lengths.elements()) / lengths.total() if lengths else None,
        pages=dict(sorted(lengths.items())),
        most_pages=battle.terms.most_pages,
        fighters=fighters,
        spent=by_side,
        unused=sorted({each for names in powers.values() for each in names} - {power for _, power in used}),
        seed=battle.terms.seed,
        notices=[str(each) for each in (*battle.notices, *preference_notices(battle.opening, cast))],
    )
