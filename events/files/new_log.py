"""Creating an empty campaign file to fill, which appears only when whole and never replaces another file."""

from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

from longbox.events.files.atomic import drafted
from longbox.events.store.log import Log
from longbox.events.store.schema import lay_out


@contextmanager
def new_log(path: Path, seed: bytes) -> Generator[Log]:
    """Yield an empty log to fill. It appears at `path` only when whole, and never in place of another file."""
    with drafted(path) as draft:
        lay_out(draft, seed)
        with closing(Log(path, draft=draft, seed=seed)) as log:
            yield log
