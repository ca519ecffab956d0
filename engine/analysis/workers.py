"""Worker processes that play batches of a battle's runs, and stopping them on Ctrl-C."""

import gc
import os
import signal
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from ctypes import c_bool
from multiprocessing import RawValue, parent_process
from threading import Thread

import msgspec

from longbox.engine.analysis.simulation import Battle, Ending, RunSettings
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

MOST_WORKERS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more

_battle: Battle  # a worker's own
_wanted: c_bool  # shared by all: whether the parent is still reading


def shared_out(battle: Battle, batches: Sequence[range], cores: int, objects_a_collection: int) -> Generator[Ending]:
    wanted = RawValue(c_bool, True)
    opening = (msgspec.msgpack.encode(battle.state), battle.terms, wanted, objects_a_collection)
    if sys.platform == "win32":
        cores = min(cores, MOST_WORKERS_ON_WINDOWS)
    pool = ProcessPoolExecutor(min(cores, len(batches)), initializer=_begin, initargs=opening)
    try:
        with _ctrl_c_held():
            played = pool.map(_play, batches)  # which starts the workers
        for batch in played:
            yield from batch
    except BrokenExecutor:
        raise Refusal("analysis.worker-stopped") from None
    finally:
        wanted.value = False  # the batches that the workers have been sent cannot be cancelled
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held() -> Generator[None]:
    """A process that starts meanwhile inherits this, so Ctrl-C cannot break into its imports, before `_begin`."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(state: bytes, terms: RunSettings, wanted: c_bool, objects_a_collection: int) -> None:
    """Set up a worker. The state is sent once, and after that only the numbers of the fights to play."""
    global _battle, _wanted
    gc.freeze()  # or each collection would copy the pages shared with the parent
    gc.set_threshold(objects_a_collection)
    gc.enable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all of them
    Thread(target=_end_with_parent, daemon=True).start()
    _battle, _wanted = Battle(msgspec.msgpack.decode(state, type=GameState), terms), wanted


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play(numbers: range) -> list[Ending]:
    return [_battle.play(number) for number in numbers if _wanted.value]
