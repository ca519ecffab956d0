"""Automatic backups when a game session ends: their folder (LONGBOX_BACKUPS), names, and how many are kept."""

import os
import re
import shutil
from contextlib import suppress
from os import PathLike
from pathlib import Path

from longbox.events.files.atomic import drafted
from longbox.events.files.backup import rows_in, write_backup
from longbox.events.message import say
from longbox.events.refusal import FileFault, Refusal
from longbox.events.store.errors import FileDamage
from longbox.events.store.log import Log

KEPT = 5
HASH_IN_A_NAME = 12
Named = tuple[int, str, Path]  # a backup's last action, the start of that action's hash, and the file


def backup_folder(campaign: Path, setting: bool | str | PathLike[str] = True) -> Path | None:
    """None if backups are off. True leaves the choice to LONGBOX_BACKUPS, which names a folder or is "off"."""
    if setting is True:
        named = os.environ.get("LONGBOX_BACKUPS", "")
        return None if named.lower() == "off" else Path(named) if named else usual_folder(campaign)
    return Path(setting) if setting else None


def usual_folder(campaign: Path) -> Path:
    return campaign.with_suffix(".backups")


def backups_in(folder: Path, campaign: Path) -> list[Named]:
    """Those named for the campaign, longest first."""
    name = re.compile(rf"{re.escape(campaign.stem)}-([0-9]+)-([0-9a-f]{{{HASH_IN_A_NAME}}})\.jsonl")
    named = ((name.fullmatch(path.name), path) for path in folder.glob("*.jsonl"))
    return sorted(((int(parts[1]), parts[2], path) for parts, path in named if parts), reverse=True)


def back_up(log: Log, setting: bool | str | PathLike[str]) -> None:
    """Check the whole log and, unless backups are off, write one. The game session's end is committed already."""
    folder, head = backup_folder(log.absolute_path, setting), log.last().hash
    try:
        if folder:
            _write(log, folder)
        else:
            log.check()
    except FileDamage as damage:
        damage.advice = say("backup.ended-on-damage", file=str(log.path))
        raise
    except Refusal as refusal:
        raise FileFault("backup.not-written", head=head, why=refusal.message) from refusal
    except OSError as error:
        why = say("backup.no-folder", folder=str(folder), error=error.strerror)
        raise FileFault("backup.not-written", head=head, why=why) from error


def _write(log: Log, folder: Path) -> None:
    last = log.last()
    folder.mkdir(parents=True, exist_ok=True)
    with drafted(folder / f"{log.path.stem}-{last.seq}-{last.hash[:HASH_IN_A_NAME]}.jsonl", replace=True) as draft:
        with draft.open("wb") as file:
            with suppress(OSError):  # a campaign that is kept from other users has backups that are too
                shutil.copymode(log.absolute_path, draft)
            write_backup(file, log.seed(), log.rows(1, last.seq))
        log.check_outside_rows()
    _prune(log, folder)


def _prune(log: Log, folder: Path) -> None:
    """Keep the longest few that the campaign holds, and as many of other copies. No action's last backup is deleted."""
    last, held, others = log.last_seq(), list[Path](), list[Named]()
    for named in backups_in(folder, log.path):
        seq, start, path = named
        if 0 < seq <= last and log.row(seq).hash.startswith(start):
            held.append(path)
        else:
            others.append(named)
    with suppress(OSError):  # the next game session tries again
        for path in [*held[KEPT:], *_held_by_longer(others)]:
            path.unlink(missing_ok=True)


def _held_by_longer(backups: list[Named]) -> list[Path]:
    """Those after the first few whose every action is intact in a longer one."""
    spare, held = {(seq, start): path for seq, start, path in backups[KEPT:]}, list[Path]()
    for _, _, longer in backups:
        if longer in held or not any(path != longer for path in spare.values()):
            continue
        previous = ""
        for row in rows_in(longer):
            if not row.follows(previous):
                break
            previous = row.hash
            if (path := spare.pop((row.seq, previous[:HASH_IN_A_NAME]), longer)) != longer:
                held.append(path)
    return held
