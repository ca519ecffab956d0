from collections.abc import Iterator
from itertools import accumulate

from longbox.cli.context import Context
from longbox.cli.declare import Invocation, presents
from longbox.cli.output.columns import alike_as_one, columns
from longbox.cli.output.numbers import counted, percent
from longbox.cli.output.progress import progress
from longbox.engine.analysis.forecast import Simulation
from longbox.engine.commands.reports.simulate import encounter_check, simulate
from longbox.engine.mechanics.pools import pool_title
from longbox.engine.narration.notices import notice_lines
from longbox.engine.narration.spans import Line, Styled

BAR_WIDTH = 20


@presents(simulate)
def show_simulate(context: Context, asked: Invocation[Simulation]) -> None:
    _show(context, asked)


@presents(encounter_check)
def show_encounter_check(context: Context, asked: Invocation[Simulation]) -> None:
    _show(context, asked)


def _show(context: Context, asked: Invocation[Simulation]) -> None:
    with progress("Fighting") as advance:
        found = asked.run(progress=advance)
    context.answer(found, lambda: _lines(found))


def _lines(found: Simulation) -> Iterator[Line]:
    low, high = map(percent, found.interval)
    yield [Styled(f"The heroes win {percent(found.heroes_win)}", "strong"), f" of {counted(found.fights, 'fight')}."]
    yield f"  95% interval: {low} to {high}"
    yield f"  The villains win: {percent(found.villains_win)}"
    if found.all_fall:
        yield f"  Everyone falls: {percent(found.all_fall)}"
    if found.undecided:
        yield Styled(f"  Undecided after {counted(found.most_pages, 'page')}: {percent(found.undecided)}", "notice")
    if found.mean_pages is not None:
        short, long = (_pages_for(found, share) for share in (0.05, 0.95))
        usual = f"{short} to {long}" if short < long else str(short)
        yield f"  Pages: {found.mean_pages:.1f} on average; nine fights in ten take {usual}"
    for side, pools in found.spent.items():
        if spent := [f"{amount:.1f} {pool_title(pool)}" for pool, amount in pools.items()]:
            yield f"  The {side} spend, on average: {', '.join(spent)}"
    if found.unused:
        yield f"  Never used: {', '.join(found.unused)}"
    rows = [
        (each.name, each.side, percent(each.falls).rjust(6), "\u2588" * round(BAR_WIDTH * each.falls))
        for each in found.fighters
    ]
    yield from ["", *columns(("Fighter", "Side", " Falls", ""), alike_as_one(rows)), ""]
    yield Styled(f"--seed {found.seed} repeats this.", "aside")
    yield from notice_lines(found.notices)


def _pages_for(found: Simulation, share: float) -> int:
    """Within which that share of the decided fights ended."""
    enough, so_far = share * sum(found.pages.values()), accumulate(found.pages.values())
    return next(pages for pages, ended in zip(found.pages, so_far, strict=True) if ended >= enough)
