"""Filling a new, unsynced SQLite file, and writing plain SQL tables for `export`."""

import sqlite3
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import sqlite_utils


@contextmanager
def draft_database(path: Path) -> Generator["sqlite_utils.Database"]:
    """Whoever made the draft syncs it once it is whole, and reports an `OSError` under the name that it would have."""
    import sqlite_utils

    try:
        with closing(sqlite_utils.Database(path, execute_plugins=False)) as db:
            db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
            yield db
    except sqlite3.Error as error:
        raise OSError(None, str(error)) from error


def write_sqlite(
    path: Path, listings: Mapping[str, tuple[Mapping[str, type], Iterable[Mapping[str, Any]]]]
) -> dict[str, int]:
    """Make a plain SQL table of each name, from its columns and rows. Returns how many rows each has."""
    with draft_database(path) as db:
        return {
            name: db.create_table(name, dict(columns)).insert_all(map(dict, rows)).count
            for name, (columns, rows) in listings.items()
        }
