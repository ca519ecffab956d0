"""The work of `restore`: copying stored rows into a new campaign file, and folding them to show that it plays."""

from collections.abc import Iterable
from pathlib import Path

from longbox.engine.history.rebuild import rebuild_caches
from longbox.engine.history.verify import BadAction
from longbox.events.files.new_log import new_log
from longbox.events.store.errors import FileDamage
from longbox.events.store.row import Row


def copy_rows(path: Path, seed: bytes, rows: Iterable[Row]) -> None:
    """A new file with these rows as they are. Folding every branch takes the snapshots, and shows that it plays."""
    with new_log(path, seed) as log, log.transaction():
        for row in rows:
            log.append(row)
        try:
            rebuild_caches(log)
        except FileDamage as damage:
            raise BadAction(damage.action or 1, damage.fault) from None
