"""`Row`: one row of the log, the hash that chains it to the row before, and the file format's version number."""

from bisect import bisect_left
from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import astuple

FORMATS = (1, 2)  # no two may differ by one bit, or damage would pass for a later release: the next is 4
FORMAT = FORMATS[-1]
APPLICATION_ID = 0x4C424F58  # "LBOX"


class Row(Struct, forbid_unknown_fields=True, gc=False):
    seq: int
    parent: int | None  # the action that this one builds on; None for the first, and for rows that only move a head
    back: int | None  # where undo goes
    origin: int  # the row that first issued this command
    branch: str
    head: int  # the branch's head after this row
    redo: int | None  # the row whose head a redo returns to
    tag: str | None  # a name to find this action by, such as "fight:2"
    secret: int
    total: int  # events in the whole log, up to and including this row
    time: str
    words: str
    command: str
    events: str
    hash: str = ""

    def chained_to(self, previous_hash: str) -> str:
        """SHA-256 over the previous hash and every other column, each as text behind its length in bytes."""
        columns = [b"" if value is None else str(value).encode() for value in (previous_hash, *astuple(self)[:-1])]
        return sha256(b"".join([b"%d:%b" % (len(column), column) for column in columns])).hexdigest()

    def follows(self, previous_hash: str) -> bool:
        return self.chained_to(previous_hash) == self.hash


FIRST_BRANCH = "main"
TRY = "try"  # the tag of a row that records an abandoned script or transaction
BEFORE_THE_FIRST = Row(0, None, None, 0, FIRST_BRANCH, 0, None, None, 0, 0, "", "", "", "")
COLUMNS = ", ".join(Row.__struct_fields__)


def seed_hash(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def seed_after(seed: bytes, tries: Sequence[int], origin: int) -> bytes:
    """Each abandoned try changes the key for the commands issued after it, so it has previewed none of their dice."""
    earlier = bisect_left(tries, origin)
    return sha256(b"%b|%d" % (seed, tries[earlier - 1])).digest() if earlier else seed
