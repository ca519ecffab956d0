"""`Campaign.salvage`: opening a file that is too damaged for play, only for `verify` and `export`."""

from os import PathLike
from pathlib import Path

from longbox.engine.campaign import Campaign
from longbox.engine.verbs.verb import standalone
from longbox.events.store.damaged_pages import SalvagedLog


@standalone
def salvage(path: str | PathLike[str]) -> Campaign:
    """Open a file for `verify` and `export` alone, even one that is too damaged to open for play."""
    return Campaign(SalvagedLog(Path(path)))
