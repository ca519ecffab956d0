"""A lock on a folder, shared between processes.

The system ends a killed process's turn, and no file is left.
"""

import os
import sys
from collections.abc import Generator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic, sleep

from longbox.events.refusal import FileFault
from longbox.events.store import database


@contextmanager
def folder_lock(folder: Path) -> Generator[None]:
    give_up = monotonic() + database.BUSY_SECONDS
    with ExitStack() as held:
        while not _take(folder, held):
            if monotonic() >= give_up:
                raise FileFault("store.busy", file=str(folder))
            sleep(database.LOOK_AGAIN_SECONDS)
        yield


def _take(folder: Path, held: ExitStack) -> bool:
    if sys.platform == "win32":  # which cannot lock a folder, but deletes this file however the process ends
        try:
            held.callback(os.close, os.open(folder / ".longbox-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY))
        except (FileExistsError, PermissionError):  # the second while it is being deleted
            return False
        return True
    import fcntl

    try:
        held.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        held.close()
        return False
    except OSError:  # a network folder may have no locks, and a backup is still better than none
        pass
    return True
