"""Which campaign file a command uses (-c, LONGBOX_CAMPAIGN), and the `Context` that it prints text or JSON to."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from longbox.cli.output.streams import has_colour
from longbox.cli.output.terminal import rendered_together, width_of
from longbox.engine.campaign import Campaign
from longbox.engine.core.request import Request
from longbox.engine.narration.spans import Line
from longbox.events.refusal import Refusal

if TYPE_CHECKING:
    from contextlib import ExitStack

    from longbox.engine.core.outcome import Outcome
    from longbox.projections.state import GameState

SUFFIX = ".longbox"


class Context:
    def __init__(self) -> None:
        self.path: Path | None = None
        self.folder = Path()  # what relative paths start from: a script's own folder
        self.out: TextIO = sys.stdout
        self.colour = has_colour(sys.stdout)
        self.width = width_of(sys.stdout)
        self.scripted = False  # inside `run` or `play`, where nothing may wait for a key
        self.interactive = False  # inside `play`
        self.script: ExitStack | None = None  # inside `run`: what closes when the whole script has been played
        self.opened: Campaign | None = None
        self.request = Request()  # who asks, and their real dice
        self.json = False

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            self.opened = Campaign(self.path or default_path())
        return self.opened

    def campaign_if_any(self) -> Campaign | None:
        """For commands that also work with none."""
        is_there = self.opened or self.path or named_path() or any(map(is_campaign_name, Path().iterdir()))
        return self.campaign if is_there else None

    def choose_campaign(self, named: str) -> None:
        named = with_home(named)
        if named and self.opened and Path(named).resolve() != self.opened.path.resolve():
            raise Refusal("A script or shell stays with one campaign.", "Leave -c off this line.")
        self.path = Path(named) if named else self.path

    def state_if_any(self, named: str = "") -> GameState | None:
        """For help and completion, which work as well without a campaign."""
        with suppress(Refusal, OSError):
            self.choose_campaign(named)
            return self.campaign.table()
        return None

    def salvage(self) -> None:
        """Open the campaign, unless it is open already, so that even a damaged file can be read up to the damage."""
        self.opened = self.opened or Campaign.salvage(self.path or default_path())

    @property
    def commits(self) -> int:
        return self.opened.commits if self.opened else 0

    def close(self) -> None:
        if self.opened:
            self.opened.close()
            self.opened = None

    def say(self, lines: Iterable[Line]) -> None:
        """A list is written at once, which a terminal takes faster; anything else streams."""
        for several in [lines] if isinstance(lines, list) else ([line] for line in lines):
            self.out.write(rendered_together(several, self.colour, self.width))

    def answer(self, data: Any, lines: Callable[[], Iterable[Line]]) -> None:
        """Print `data` under --json, and otherwise the lines."""
        if self.json:
            self.write_json(data)
        else:
            self.say(lines())

    def write_json(self, data: Any) -> None:
        """On one line. An iterator streams as a list."""
        from longbox.engine.narration.json_data import pieces_of

        self.out.writelines(pieces_of(data))
        self.out.write("\n")

    def report(self, outcome: Outcome) -> None:
        """Answer for a writing command."""
        if self.json:
            from longbox.engine.narration.json_data import outcome_data

            self.write_json(outcome_data(self.campaign, outcome, self.request.viewer))
        else:
            from longbox.engine.narration.outcomes import outcome_lines

            lines = outcome_lines(self.campaign, outcome, viewer=self.request.viewer)
            self.say(lines if outcome.changes[1:2] else list(lines))  # a spend far back may change any number


def with_home(path: str) -> str:
    """Expand a leading `~`, as a shell would. An unknown user's stays as it is, where `Path.expanduser` would raise."""
    return os.path.expanduser(path)  # noqa: PTH111


def is_campaign_name(path: Path) -> bool:
    """On a disk such as FAT, macOS keeps the attributes of `NAME` in a second file, `._NAME`."""
    return path.name.endswith(SUFFIX) and not path.name.startswith("._")


def named_path() -> Path | None:
    return Path(named) if (named := os.environ.get("LONGBOX_CAMPAIGN")) else None


def default_path() -> Path:
    if named := named_path():
        return named
    found = sorted(path for path in Path().iterdir() if is_campaign_name(path))
    if len(found) > 1:
        raise Refusal(
            f"There are several campaigns here: {', '.join(map(str, found))}.",
            "Choose one with -c FILE, or set LONGBOX_CAMPAIGN.",
        )
    if not found:
        raise Refusal("There is no campaign in this folder.", "Start one with `longbox init NAME`, or give -c FILE.")
    return found[0]
