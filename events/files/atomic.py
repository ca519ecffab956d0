"""Writing a file atomically, through a draft that is synced and renamed, so that it appears whole or not at all."""

import os
import shutil
import sys
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from longbox.events.refusal import FileFault, Refusal


@contextmanager
def drafted(path: Path, *, replace: bool = False) -> Generator[Path]:
    """Yield a draft to fill, which then takes the name `path`. Unless `replace`, that name must be free."""
    check_file_name(path)
    try:
        target = Path(os.path.realpath(path)) if replace else path
        if not replace and os.path.lexists(path):
            raise FileExistsError
        _check_no_journal(target)
        with _draft_folder(target.parent) as folder:
            draft = folder / "draft"
            with suppress(FileNotFoundError):  # a backup that is kept from other users is so while it is written
                draft.touch(target.stat().st_mode | 0o600)
            yield draft
            with draft.open("rb+") as file:
                _sync(file.fileno())
            (_replace if replace else _name)(draft, target)
    except FileExistsError:
        raise Refusal("store.exists", file=str(path)) from None
    except OSError as error:
        raise _write_fault(path, error) from error
    _sync_folder(target.parent)


def check_file_name(path: Path) -> None:
    if "\0" in str(path):
        raise Refusal("store.nul-in-name")


def _write_fault(path: Path, error: OSError) -> FileFault:
    if not isinstance(error, PermissionError):
        return FileFault("store.cannot-write", file=str(path), error=error.strerror)
    # Windows will not replace a file that another program has open, and says only that access is denied.
    if sys.platform == "win32" and os.access(path, os.W_OK) and Path(error.filename2 or error.filename or "").is_file():
        return FileFault("store.open-elsewhere", file=str(path))
    return FileFault("store.not-permitted", file=str(path), error=error.strerror)


@contextmanager
def _draft_folder(parent: Path) -> Generator[Path]:
    """`tempfile` would make it for its owner alone, and on Windows a file keeps those permissions when it moves out."""
    folder = parent / f".longbox-{os.urandom(6).hex()}"
    try:
        folder.mkdir()
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _check_no_journal(path: Path) -> None:
    """SQLite would write the old file's pages into whatever next takes its name."""
    for journal in (Path(f"{path}-journal"), Path(f"{path}-wal")):
        if journal.exists():
            raise Refusal("store.stale-journal", journal=str(journal), name=path.name)


def _replace(draft: Path, path: Path) -> None:
    with suppress(OSError):
        shutil.copymode(path, draft)
    draft.replace(path)


def _name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # one step, which fails if the name is taken
    except OSError:  # a memory stick has no links; a taken name fails again here
        path.touch(exist_ok=False)
        draft.replace(path)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system has the full sync
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """A new name is safe from a power cut only once its folder is. Not every system can do that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
