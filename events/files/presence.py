"""A locked file that shows that this process is running. The system frees the lock however the process ends."""

import os
import sys
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def present_at(path: Path) -> Generator[None]:
    if sys.platform == "win32":  # which deletes it as the last process lets go
        with os.fdopen(os.open(path, os.O_CREAT | os.O_TEMPORARY)):
            yield
        return
    import fcntl

    with path.open("a") as file:
        with suppress(OSError):  # in a folder with no locks, it is enough that the file is there
            fcntl.flock(file, fcntl.LOCK_SH)
        try:
            yield
        finally:
            path.unlink(missing_ok=True)


def is_present(path: Path) -> bool:
    if sys.platform == "win32":
        return path.exists()
    import fcntl

    try:
        with path.open("r+") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return path.exists()
    return False
