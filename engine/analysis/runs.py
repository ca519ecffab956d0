"""Playing a battle many times over: in this process, or by workers if the job is worth starting them for."""

import gc
import os
from collections.abc import Generator
from contextlib import contextmanager

from longbox.engine.analysis.simulation import Battle, Ending
from longbox.engine.mechanics import fights

FIGHTERS_A_BATCH = 24  # about a tenth of a second: long beside passing a batch, short beside a wait for Ctrl-C
FIGHTERS_ALONE = 120  # in all the runs. Up to this, workers would spend longer on starting and measuring than they save
OBJECTS_A_COLLECTION = 50_000


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def endings(battle: Battle, times: int, cores: int) -> Generator[Ending]:
    """In order, and the same on any number of cores. Closing it stops the workers."""
    fighters = len(fights.current(battle.opening).priority)
    if min(cores, times) == 1 or times * fighters <= FIGHTERS_ALONE:
        with _seldom_collecting():
            yield from map(battle.play, range(times))
        return
    from longbox.engine.analysis.workers import shared_out

    size = max(1, FIGHTERS_A_BATCH // fighters)
    batches = [range(first, min(times, first + size)) for first in range(0, times, size)]
    yield from shared_out(battle, batches, cores, OBJECTS_A_COLLECTION)


@contextmanager
def _seldom_collecting() -> Generator[None]:
    """Fights leave few cycles, and at its usual pace the collector spends a tenth of the time on what was measured."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
