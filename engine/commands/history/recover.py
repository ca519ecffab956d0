"""`recover`: making a sound campaign file from a damaged one and its backups."""

from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from longbox.engine.core.journal import BackupSetting
from longbox.engine.core.progress import Progress
from longbox.engine.history.recover import recover_to
from longbox.engine.history.verify import BadAction
from longbox.engine.verbs.verb import standalone
from longbox.events.files.atomic import check_file_name
from longbox.events.refusal import Refusal
from longbox.events.store.errors import FileDamage


@standalone
def recover(
    damaged: str | PathLike[str],
    path: str | PathLike[str],
    *,
    source: str | PathLike[str] | None = None,
    backups: BackupSetting = True,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Make a sound campaign at `path` from a damaged file, its backups and the export `source`. "lost" names gaps."""
    files = [Path(each) for each in (damaged, source) if each]
    for file in files:
        check_file_name(file)
    try:
        recovered = recover_to(Path(path), Path(damaged), files[1:], backups, progress)
        return {"campaign": str(path), **asdict(recovered)}
    except (BadAction, FileDamage) as bad:
        if isinstance(bad, BadAction):
            bad.refuse_if_newer()
        raise Refusal("recover.forged", file=str(damaged), action=bad.action, fault=bad.fault) from None
