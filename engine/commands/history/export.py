"""`export`: writing the campaign out as a JSON Lines backup, or as CSV or SQLite tables."""

from collections import deque
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from longbox.engine.campaign import Campaign
from longbox.engine.core.names import choice
from longbox.engine.core.progress import Progress
from longbox.engine.history.restore import copy_rows
from longbox.engine.history.verify import BadAction, Checked, check_structure, good_rows
from longbox.engine.narration.listings import COLUMNS, Scope, listing
from longbox.engine.reports.output_files import whole_file
from longbox.engine.verbs.parameters import AllBranches, Argument, At, Option
from longbox.engine.verbs.verb import reads
from longbox.events.files.backup import check_extends, write_backup
from longbox.events.files.tabular import write_csv
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.store.damaged_pages import SalvagedLog
from longbox.events.store.drafts import write_sqlite
from longbox.events.store.row import Row
from longbox.projections.view import NARRATORS, Viewer

FORMATS = {".jsonl": "jsonl", ".csv": "csv", ".db": "sqlite", ".sqlite": "sqlite", ".sqlite3": "sqlite"}


class _GoodPart:
    """The rows of a log. Damage is refused, unless the log was salvaged: then they stop before the first bad one."""

    def __init__(self, campaign: Campaign, path: Path, progress: Progress | None) -> None:
        self.log, self._path, self._progress = campaign.journal.log, path, progress
        self.checked = Checked()
        self.damage: BadAction | None = None

    def __iter__(self) -> Iterator[Row]:
        self.checked = Checked()
        try:
            yield from good_rows(self.log, self.checked, self._progress)
            check_structure(self.log, self.checked)
        except BadAction as bad:
            bad.refuse_if_newer()
            self.damage, refusal = bad, self.log.damaged(bad.fault, bad.action)
            if not (self.checked.actions and isinstance(self.log, SalvagedLog)):
                raise refusal from None
            if self._path.exists():
                refusal.advice = say("export.may-hold-more", file=str(self.log.path), output=str(self._path))
                raise refusal from None

    def write_backup(self, draft: Path) -> None:
        with draft.open("wb") as file:
            write_backup(file, self.log.seed(), self)

    def check_extends(self, draft: Path, old: Path) -> None:
        """Another terminal may have played on and exported meanwhile. Then this file is not stale: the draft is."""
        while True:
            try:
                return check_extends(draft, old)
            except Refusal as refusal:
                if refusal.code != "backup.is-newer" or self.log.last_seq() == self.checked.actions:
                    raise
            self.write_backup(draft)


@reads("Scripts and files", "export backup.jsonl")
def export(
    campaign: Campaign,
    path: Annotated[
        str | PathLike[str], Argument("file", ".jsonl for a full backup; .csv, .db or .sqlite for tables.", "FILE")
    ],
    *,
    table: Annotated[str, Option("text", "rolls, damage, ledger or events.", "NAME", tuple(COLUMNS))] = "",
    all: AllBranches = False,
    at: At = None,
    viewer: Viewer = NARRATORS,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Write a full backup as text, or tables for a spreadsheet. A backup is replaced only by one that extends it."""
    path, scope = Path(path), Scope(at, all, viewer)
    kind = FORMATS.get(path.suffix.lower())
    if kind is None:
        raise Refusal("export.unknown-kind", file=str(path))
    if kind == "jsonl" and (table or at is not None or viewer.players):
        raise Refusal("export.backup-is-whole")
    tables = [choice(table, COLUMNS, say("export.table"))] if table else list(COLUMNS)
    if kind == "csv" and not table:
        tables = [path.stem.lower() if path.stem.lower() in COLUMNS else "events"]
    good, counts = _GoodPart(campaign, path, progress), dict[str, int]()
    with whole_file(campaign, path, good.check_extends if kind == "jsonl" else None) as draft:
        if kind == "jsonl":
            good.write_backup(draft)
        else:
            counts = _write_tables(campaign, good, draft, kind, tables, scope)
    checked, bad = good.checked, good.damage
    return {
        "file": str(path),
        "format": kind,
        "actions": checked.actions,
        "events": None if viewer.players else checked.events,  # the secret ones are among them
        "head": checked.head,
        "tables": counts,
        "damage": bad and bad.data(),
    }


def _write_tables(
    campaign: Campaign, good: _GoodPart, draft: Path, kind: str, tables: list[str], scope: Scope
) -> dict[str, int]:
    def write(source: Campaign) -> dict[str, int]:
        if kind == "csv":
            return {tables[0]: write_csv(draft, listing(source, tables[0], scope))}
        return write_sqlite(draft, {name: listing(source, name, scope) for name in tables})

    deque(good, 0)
    if good.damage is None:
        return write(campaign)
    sound = draft.with_name("sound")  # reports refuse a damaged file
    try:
        copy_rows(sound, good.log.seed(), good)
    except BadAction as bad:
        raise good.log.damaged(bad.fault, bad.action) from None
    with Campaign(sound) as source:
        return write(source)
