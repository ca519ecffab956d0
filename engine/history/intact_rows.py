"""For `recover`: gathering the rows whose hashes still hold, from a damaged file and from its backups."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from longbox.engine.core.progress import PROGRESS_STEP, Progress
from longbox.engine.history.row_shelf import RowShelf
from longbox.events.store.damaged_pages import Remains
from longbox.events.store.row import BEFORE_THE_FIRST, Row


class IntactRows:
    def __init__(self, remains: Remains, progress: Progress | None = None) -> None:
        self._remains, self.rows = remains, RowShelf()
        self._hashes = {0: ""}  # by seq: those known to be in the chain, where the row itself is not on the shelf
        self._last = 0  # whose hash is known
        if tip := remains.tip():
            self._hashes[tip.seq], self._last = tip.hash, tip.seq
        self.end_is_known = tip is not None
        # Newest first, so that a row which was rolled back, and lingers in a free page, loses to the committed one.
        for seq in remains.keys_from_the_last():
            if progress and 0 < seq <= self._last and seq % PROGRESS_STEP == 0:
                progress(self._last - seq, self._last)
            for row in remains.rows(seq) if seq > 0 else ():
                if self._hash_of(seq) in (None, row.hash):
                    for previous in filter(row.follows, remains.hashes(seq - 1)):
                        self._hashes[seq - 1] = previous
                        self._keep([row])
        self.fill_gaps()

    @property
    def end(self) -> int:
        """The last row that the log is known to have had."""
        end = self._last
        while not self.end_is_known and any(self._remains.rows(end + 1)):
            end += 1
        return end

    def fill_gaps(self, *, repair: bool = False) -> None:
        """Try the file again wherever the hash before a missing row is now known. `repair` tries each bit flipped."""
        remains, seq = self._remains, 0
        end = self.end + 1  # the last row may be one that does not read at all
        while (seq := seq + 1) <= end:
            if seq in self.rows or (previous := self._hash_of(seq - 1)) is None:
                continue
            rehashed = (replace(row, hash=row.chained_to(previous)) for row in remains.rows(seq))
            found = chain(
                (row for row in rehashed if self._is_vouched_for(row)),
                (row for row in (remains.rows_with_a_bit_flipped(seq) if repair else ()) if row.follows(previous)),
            )
            if (row := next(found, None)) and self._hash_of(seq) in (None, row.hash):
                self._keep([row])
                end = max(end, seq + 1)

    def take_confirmed(self, backup: Iterable[Row]) -> None:
        """Take a backup's rows up to the last whose hash is known."""
        self._follow(backup, RowShelf())

    def take(self, backup: Iterable[Row], *, trusted: bool) -> bool:
        """Take a backup's rows as far as it follows the same chain, and return whether it does at all.

        That includes the rows after the last known hash, if it ends without parting from what is known. One that is
        `trusted` to be this campaign's need not share any hash.
        """
        unconfirmed = RowShelf()
        shares, goes_on = self._follow(backup, unconfirmed)
        if goes_on and (shares or trusted):
            self._keep(unconfirmed.take_all())
        return shares or (trusted and goes_on)

    def _follow(self, backup: Iterable[Row], waiting: RowShelf) -> tuple[bool, bool]:
        """Keep the rows that a known hash confirms. Return whether there are any, and whether it goes on unparted."""
        before, shares, goes_on = BEFORE_THE_FIRST, False, False
        for row in backup:
            is_good = row.follows(before.hash) or row.follows(self._hash_of(row.seq - 1) or "")
            before = row
            if not is_good:
                continue
            known = self._hash_of(row.seq)
            if known not in (None, row.hash):
                return shares, False
            if goes_on := not known:
                waiting.put(row)
            else:
                self._keep(chain(waiting.take_all(), [] if row.seq in self.rows else [row]))
                shares = True
        return shares, goes_on

    def _hash_of(self, seq: int) -> str | None:
        return row.hash if (row := self.rows.get(seq)) else self._hashes.get(seq)

    def _is_vouched_for(self, row: Row) -> bool:
        """By its stored hash, or by the next row where that is what is damaged."""
        remains = self._remains
        if row.hash == self._hash_of(row.seq) or row.hash in remains.hashes(row.seq):
            return True
        return any(following.follows(row.hash) for following in remains.rows(row.seq + 1))

    def _keep(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self.rows.put(row)
            self._hashes.pop(row.seq, None)
            self._last = max(self._last, row.seq)
