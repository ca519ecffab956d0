"""The work of `recover`: finding backups, writing a new log, and putting a note in place of each lost action."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.journal import BackupSetting
from longbox.engine.core.progress import PROGRESS_STEP, Progress
from longbox.engine.history.changed_rules import fold_all
from longbox.engine.history.intact_rows import IntactRows
from longbox.engine.history.rebuild import rebuild_caches
from longbox.engine.history.verify import Checked, checked_rows
from longbox.events.codec import decode_events, encode
from longbox.events.files import backup
from longbox.events.files.backup_folder import backup_folder, backups_in, usual_folder
from longbox.events.files.new_log import new_log
from longbox.events.message import say
from longbox.events.refusal import FileFault, Refusal
from longbox.events.store.damaged_pages import Remains
from longbox.events.store.log import Log, seed_from
from longbox.events.store.row import Row
from longbox.events.vocabulary import ID_FIELDS, NARRATOR, Added, EffectBegan, Event, Noted, PanelBegan
from longbox.projections.fold import NOT_FOLDABLE
from longbox.projections.replay import Replay, replay


class Recovered(Struct):
    actions: int
    events: int
    head: str
    lost: list[int]  # each is now a note that says so
    stranded: list[int]  # those of `lost` that were intact, but cannot stand without a damaged one
    backups: list[str]  # those that were found to be this campaign's
    end_is_known: bool  # False if the file has no record of how many actions it had


def recover_to(
    path: Path, damaged: Path, named: Sequence[Path], setting: BackupSetting, progress: Progress | None = None
) -> Recovered:
    """Hashes stay the same up to the first lost action. Numbers, ids and dice stay the same throughout."""
    _roll_back_any_crash(damaged)
    remains = Remains(damaged)
    intact = IntactRows(remains, progress)
    used = _take_from_backups(intact, damaged, named, setting)
    intact.fill_gaps(repair=True)
    if (first := intact.rows.get(1)) is None:
        raise Refusal("recover.no-first-action", file=str(damaged))
    in_backups = (seed_from((backup.seed_text_in(source) or "").encode(), first) for source in used)
    if not (seed := remains.seed(first) or next(filter(None, in_backups), None)):
        raise Refusal("recover.no-seed", file=str(damaged))
    so_far = Checked()
    with new_log(path, seed) as log, log.transaction():
        mender = _Mender(log, intact)
        for row in checked_rows(mender.rows(), seed, so_far):
            log.append(row)
            if progress and row.seq % PROGRESS_STEP == 0:
                progress(row.seq, intact.end)
        rebuild_caches(log)
    stranded = [seq for seq in mender.lost if seq in intact.rows]
    backups = list(map(str, used))
    return Recovered(so_far.actions, so_far.events, so_far.head, mender.lost, stranded, backups, intact.end_is_known)


def _take_from_backups(intact: IntactRows, damaged: Path, named: Sequence[Path], setting: BackupSetting) -> list[Path]:
    """It returns those that proved to be this campaign's."""
    used: list[Path] = []
    sources = _backups_of(damaged, setting)
    sources = dict.fromkeys(named, True) | {source: own for source, own in sources.items() if source not in named}
    # What a hash confirms comes first, so that the backup of a diverged copy cannot take the place of a true one.
    for source in sources:
        with suppress(OSError):
            intact.take_confirmed(backup.mended_rows_in(source))
    intact.fill_gaps()
    for source, trusted in sources.items():
        try:
            if intact.take(backup.mended_rows_in(source), trusted=trusted):
                used.append(source)
            elif source in named:
                raise Refusal("recover.not-its-backup", file=str(source), damaged=str(damaged))
        except OSError as error:
            if source in named:
                raise Refusal("backup.cannot-read", file=str(source), error=error.strerror) from None
    return used


def _roll_back_any_crash(damaged: Path) -> None:
    """Opening the file does that. Whatever is wrong with its contents is no reason to stop."""
    try:
        Log(damaged).close()
    except Refusal as refusal:
        if isinstance(refusal, FileFault) and Path(f"{damaged}-journal").exists():
            raise


def _backups_of(damaged: Path, setting: BackupSetting) -> dict[Path, bool]:
    """Every export in the backup folders and beside the file, newest first, and whether it is named as its backup."""
    folders = {usual_folder(damaged), backup_folder(damaged, setting) or usual_folder(damaged)}
    own = {path for folder in folders for _, _, path in backups_in(folder, damaged)}
    # The file may have been renamed since, so the backup folders of its neighbours count too.
    near = {*folders, damaged.parent, *damaged.parent.glob("*.backups")}
    found = {path for folder in near for path in folder.glob("*.jsonl") if path.is_file()}
    return {path: path in own for path in sorted(found, key=lambda path: path.stat().st_mtime_ns, reverse=True)}


class _Mender:
    """Gives the rows of the new log. Each must be appended before the next is asked for."""

    def __init__(self, log: Log, intact: IntactRows) -> None:
        self._log, self._intact = log, intact
        self._ids = {"", NARRATOR}
        self._replay: Replay | None = None
        self.lost: list[int] = []

    def rows(self) -> Iterator[Row]:
        for seq in range(1, self._intact.end + 1):
            row = self._intact.rows.get(seq)
            events = decode_events(seq, row.events) if row else ()
            added = {event.who for event in events if isinstance(event, Added)}
            if row and (not self.lost or self._still_stands(row, events, added)):
                self._ids |= added
                yield self._rechained(row, len(events)) if self.lost else row
            else:
                self.lost.append(seq)
                yield self._rechained(self._note_in_place_of(seq, row), 1)

    def _still_stands(self, row: Row, events: Sequence[Event], added: set[str]) -> bool:
        """It does not if it names a character, an effect or a fight that only a lost action began.

        Nor does one that removes a character from a fight which a lost action ended.
        """
        if row.parent is None:
            return True
        if not {who for event in events for who in _ids_in(event)} <= self._ids | added:
            return False
        at, self._replay = self._replay, None
        if at is None or at.head != row.parent:
            at = replay(self._log, row.parent, save=True)
        with suppress(*NOT_FOLDABLE):
            fold_all(at.state, events)
            if not at.state.fight or at.state.fight.priority.keys() <= at.state.characters.keys():
                at.head, self._replay = row.seq, at
        return self._replay is not None

    def _note_in_place_of(self, seq: int, row: Row | None) -> Row:
        if row is None:
            last = self._log.last()
            parent = self._parent_of_lost(seq, last.head)
            row = Row(seq, parent, last.head, seq, last.branch, seq, None, None, 0, 0, last.time, "", "", "")
        text = str(say("recover.note", action=seq))
        command, events = encode({"type": "note", "text": text}).decode(), encode([Noted(text)]).decode()
        return replace(row, tag=None, words="note", command=command, events=events)

    def _parent_of_lost(self, seq: int, head: int) -> int:
        """The head before it, unless the next row is re-decided: its old version must not stay on the timeline."""
        log, rows, following = self._log, self._intact.rows, seq + 1
        while following not in rows and following < self._intact.end:
            following += 1
        row = rows.get(following)
        if row and row.origin < seq and row.parent == following - 1:
            replaced = log.newest_on_timeline(head, log.versions(row.origin))
            return (replaced and log.row(replaced).parent) or head
        return head

    def _rechained(self, row: Row, events: int) -> Row:
        last = self._log.last()
        row = replace(row, total=last.total + events)
        return replace(row, hash=row.chained_to(last.hash))


def _ids_in(event: Event) -> Iterator[str]:
    yield from (getattr(event, field, "") for field in ID_FIELDS)
    if isinstance(event, EffectBegan):
        yield from (event.effect.source, event.effect.panel)
    if isinstance(event, PanelBegan):
        yield from event.copies
