"""Running a spend or retcon as a dry run and rolling it back, stopping at the first roll that is not in the log."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.outcome import Change
from longbox.engine.core.request import Request
from longbox.projections.cast import Cast
from longbox.projections.state import GameState


class NewRoll(Struct, frozen=True):
    """A roll that is not in the log. A dry run stops there, since all that follows would give its faces away."""

    words: str
    roller: str
    label: str


class DryRun(Struct, frozen=True):
    changes: Sequence[Change]
    notices: Sequence[str]
    cast: Cast  # names for the ids in `changes`
    state: GameState | None  # where it would end, if that can be told
    stopped_at: NewRoll | None


class DryRunEnded(Exception):
    """Carries the result out of the transaction, which it rolls back."""

    def __init__(self, result: DryRun) -> None:
        self.result = result


def dry_run(request: Request, change: Callable[[Request], object]) -> DryRun:
    """`change` must build a new timeline with the request that it is given, in a transaction of its own."""
    try:
        change(replace(request, dry_run=True, own_dice=()))
    except DryRunEnded as ended:
        return ended.result
    raise AssertionError("the change built no timeline")
