"""Writing a report's or an export's output file: whole or not at all, and never over a campaign."""

from collections.abc import Callable, Generator
from contextlib import ExitStack, contextmanager
from os.path import realpath
from pathlib import Path

from longbox.engine.campaign import Campaign
from longbox.events.files.atomic import check_file_name, drafted
from longbox.events.files.folder_lock import folder_lock
from longbox.events.refusal import Refusal
from longbox.events.store.errors import campaign_header

Check = Callable[[Path, Path], None]  # given the draft and the file that it would replace; it may refuse


@contextmanager
def whole_file(campaign: Campaign, path: Path, check: Check | None = None) -> Generator[Path]:
    """Yield a draft to fill, which then takes the place of `path`.

    Inside a transaction it waits for the commit, or a script that failed would leave dice that were never logged.
    """
    check_file_name(path)
    waiting, target = campaign.journal.waiting_drafts, realpath(path)
    if earlier := waiting.get(target):  # written twice in one transaction: the later version wins
        (later := earlier.with_name("later")).unlink(missing_ok=True)
        yield later
        later.replace(earlier)
        return
    with ExitStack() as stack:
        yield (draft := stack.enter_context(_replacing(campaign, path, check)))
        if campaign.journal.log.in_transaction:
            _check_replaceable(campaign, path, draft, check)  # now, while a refusal still writes nothing
            waiting[target] = draft
            stack.callback(waiting.pop, target)
            campaign.held.push(stack.pop_all())


@contextmanager
def _replacing(campaign: Campaign, path: Path, check: Check | None) -> Generator[Path]:
    with ExitStack() as until_replaced, drafted(path, replace=True) as draft:
        _check_replaceable(campaign, path, draft, None)
        yield draft
        if check:  # or another process could put a fuller file there, between the check and the replacement
            until_replaced.enter_context(folder_lock(Path(realpath(path)).parent))
        _check_replaceable(campaign, path, draft, check)


def _check_replaceable(campaign: Campaign, path: Path, draft: Path, check: Check | None) -> None:
    if path.exists() and not path.is_file():
        raise Refusal("output.not-a-file", path=str(path))
    if _is_a_campaign(campaign, path):
        raise Refusal("output.is-a-campaign", path=str(path))
    if check and path.exists():
        check(draft, path)


def _is_a_campaign(campaign: Campaign, path: Path) -> bool:
    """The open campaign is known by its name: to read it here and close it would drop this process's lock."""
    target = Path(realpath(path))
    if target == campaign.path.resolve() or target.suffix == ".longbox":
        return True
    return path.exists() and bool(campaign_header(path))
