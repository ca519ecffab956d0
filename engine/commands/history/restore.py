"""`restore`: making a campaign file from a .jsonl backup."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from longbox.engine.core.progress import PROGRESS_STEP, Progress
from longbox.engine.history.restore import copy_rows
from longbox.engine.history.verify import BadAction, Checked, chained, checked_rows
from longbox.engine.verbs.verb import standalone
from longbox.events.files.atomic import check_file_name
from longbox.events.files.backup import Backup
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.store.row import Row

LONGEST_SEED = 64  # bytes; the longest key that the dice's hash takes


@standalone
def restore(
    source: str | PathLike[str], path: str | PathLike[str], *, progress: Progress | None = None
) -> dict[str, Any]:
    """Check a .jsonl export as `verify` would, and only then put it at `path`, which must not exist."""
    source, checked = Path(source), Checked()
    check_file_name(source)
    try:
        with source.open("rb") as file:
            backup, size = Backup(file, str(source)), source.stat().st_size
            if len(backup.seed) > LONGEST_SEED:
                raise BadAction(1, say("backup.seed-too-long"))

            def rows() -> Iterator[Row]:
                for row in checked_rows(chained(backup.rows()), backup.seed, checked):
                    if progress and size and row.seq % PROGRESS_STEP == 0:
                        progress(file.tell(), size)
                    yield row

            copy_rows(Path(path), backup.seed, rows())
    except OSError as error:
        raise Refusal("backup.cannot-read", file=str(source), error=error.strerror) from None
    except BadAction as bad:
        bad.refuse_if_newer()
        raise Refusal("backup.bad-action", file=str(source), action=bad.action, fault=bad.fault) from None
    return {"campaign": str(path), "actions": checked.actions, "events": checked.events, "head": checked.head}
