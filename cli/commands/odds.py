from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from math import sqrt

from longbox.cli.context import Context
from longbox.cli.declare import Invocation, presents
from longbox.cli.output.columns import alike_as_one, columns
from longbox.cli.output.numbers import percent
from longbox.cli.output.progress import progress
from longbox.engine.analysis.odds_types import AttackOdds, CheckOdds, Odds, Spend, TargetOdds
from longbox.engine.commands.reports.odds import odds
from longbox.engine.core.names import listing
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.titles import points

BAR_WIDTH, MOST_BARS = 40, 10
CHARTED = 0.995  # the rest shares the last bar
POINTS_LISTED, THEN_EVERY = 10, 5
SURE = 1.96  # standard errors, for 95%


@presents(odds)
def show_odds(context: Context, asked: Invocation[Odds]) -> None:
    with progress("Playing it out") as advance:
        found = asked.run(progress=advance)
    context.answer(found, lambda: _lines(found))


def _lines(found: Odds) -> Iterator[Line]:
    yield Styled(str(found.question), "strong")
    if isinstance(found, AttackOdds):
        yield from _attack(found)
    elif isinstance(found, CheckOdds):
        yield from (f"  Against {tier.card or tier.vs}: {percent(tier.chance)}" for tier in found.tiers)
    else:
        yield f"  Wins: {percent(found.hit)}"
    for (name, label), spends in groupby(found.spends, key=lambda spend: (spend.name, spend.on)):
        yield ""
        yield from _spends(found, f"On {name}'s {label}", list(spends))
    notes = list(map(str, found.notices))
    if found.left_out:
        notes.append(f"Left out: {listing(map(str, found.left_out))}.")
    if not found.exact:
        error = percent(SURE * sqrt(0.25 / found.samples))
        notes.append(f"An estimate from {found.samples:,} trials, good to {error} either way. --trials plays more.")
    elif found.samples:
        notes.append(f"The chart is drawn from {found.samples:,} trials. The other figures are exact.")
    if found.spends_are == "left out":
        notes.append("Add --spends to play out what a spend would add.")
    elif found.spends_are == "estimated":
        notes.append("The spends are estimates, from fewer trials.")
    yield from ["", *(Styled(note, "notice") for note in notes)] if notes else ()


def _attack(found: AttackOdds) -> Iterator[Line]:
    several = " (at least one)" * (len(found.targets) > 1)
    yield f"  Hit{several}: {percent(found.hit)}"
    if not _wounds(found):
        yield "  It takes no Hits."
        return
    yield f"  Hits lost{' in all' * bool(several)}: {found.mean_hits_lost:.1f} on average"
    yield f"  Knock-out{several}: {percent(found.knock_out)}"
    if found.hits_lost.keys() != {0}:
        bars = _bars(found.hits_lost)
        tallest = max(bars.values())
        rows = [
            (label.rjust(9), percent(chance).rjust(6), "\u2588" * round(BAR_WIDTH * chance / tallest))
            for label, chance in bars.items()
        ]
        yield from ["", *columns(("Hits lost", "Chance", ""), rows)]
    if several:
        rows = alike_as_one([(each.name, *_figures(each)) for each in found.targets])
        yield from ["", *columns(("Target", *_headings(found)), rows)]


def _bars(lost: Mapping[int, float]) -> dict[str, float]:
    if len(lost) <= MOST_BARS:
        return {str(amount): chance for amount, chance in lost.items()}
    hurt = {amount: chance for amount, chance in lost.items() if amount}
    enough = CHARTED * sum(hurt.values())
    most = next(amount for amount, so_far in zip(hurt, accumulate(hurt.values()), strict=True) if so_far >= enough)
    step = next(size for power in range(9) for digit in (1, 2, 5) if (size := digit * 10**power) * MOST_BARS >= most)
    last = (most - 1) // step + 1
    sums = defaultdict[int, float](float)
    for amount, chance in hurt.items():
        sums[min((amount - 1) // step, last)] += chance
    bars = {"0": lost[0]} if 0 in lost else {}
    for place in range(min(sums), max(sums) + 1):
        low, high = place * step + 1, (place + 1) * step
        bars[f"{low}+" if place == last else f"{low}-{high}" if step > 1 else str(low)] = sums[place]
    return bars


def _spends(found: Odds, title: str, spends: Sequence[Spend]) -> list[Line]:
    most, headings = max(spend.amount for spend in spends), _headings(found)
    rows: list[tuple[str, ...]] = []
    for spend in spends:
        if spend.amount > POINTS_LISTED and spend.amount % THEN_EVERY and spend.amount != most:
            continue
        what = "  " + points(spend.amount, spend.pool)
        if spend.tiers:
            rows.append((what, *(percent(chance).rjust(6) for chance in spend.tiers)))
        else:
            rows.append((what, *_figures(spend)[: len(headings)]))
    return columns((title, *headings), rows)


def _headings(found: Odds) -> list[str]:
    if isinstance(found, CheckOdds):
        return [f"vs {tier.card or tier.vs}".rjust(6) for tier in found.tiers]
    if isinstance(found, AttackOdds):
        return ["   Hit", "Hits lost", "Knock-out"] if _wounds(found) else ["   Hit"]
    return ["  Wins"]


def _wounds(found: AttackOdds) -> bool:
    return any(each.mean_hits_lost or each.knock_out for each in (found, *found.spends))


def _figures(each: Spend | TargetOdds) -> tuple[str, ...]:
    return percent(each.hit).rjust(6), f"{each.mean_hits_lost or 0:9.1f}", percent(each.knock_out or 0).rjust(9)
