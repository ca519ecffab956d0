"""The text and JSON of a dry run of a spend or retcon."""

from collections.abc import Iterator
from typing import Any

from longbox.engine.history.dry_run import DryRun
from longbox.engine.narration.changes import change_lines, difference_lines
from longbox.engine.narration.json_data import change_data
from longbox.engine.narration.notices import notice_lines
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.templates import words
from longbox.engine.reports.diff import between
from longbox.projections.state import GameState


def dry_run_lines(result: DryRun, before: GameState, verb: str) -> Iterator[Line]:
    for change in result.changes:
        yield from change_lines(change, result.cast)
    yield from notice_lines(result.notices)
    if result.state:
        yield from state_changes(before, result.state, verb)
    elif stop := result.stopped_at:
        yield Styled(words("changes.needs-a-roll", words=stop.words, label=stop.label, who=stop.roller), "notice")
        yield words("changes.cannot-tell")
    yield words("changes.nothing-written")


def dry_run_data(result: DryRun) -> dict[str, Any]:
    stop = result.stopped_at
    return {
        "dry_run": True,
        "changes": (change_data(change, result.cast) for change in result.changes),
        "notices": list(map(str, result.notices)),
        "stopped": stop and {"command": stop.words, "name": stop.roller, "label": stop.label},
    }


def state_changes(before: GameState, after: GameState, verb: str) -> Iterator[Line]:
    first, second = words("changes.before", verb=verb), words("changes.after", verb=verb)
    lines = list(difference_lines(between(before, after), first, second))
    yield ""
    yield from [*lines, ""] if lines else [words("changes.nothing-changes")]
