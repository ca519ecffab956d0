"""The up-arrow history in `play`: its file, and which lines are left out as secret.

No secret is kept, even for the evening.
"""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from longbox.cli.context import Context
from longbox.cli.output.terminal import complain
from longbox.cli.user_folder import user_folder
from longbox.engine.core.names import mentions, nearest, squash
from longbox.engine.narration.spans import Styled
from longbox.events.vocabulary import Added

KEPT = 1000
PRIVATE_OPTIONS = ("secret", "seed")


class History:
    """Each campaign has its own file, in the user's own folder and readable only by them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        campaign = sha256(os.fsencode(context.campaign.path.resolve())).hexdigest()[:16]
        self._path: Path | None = user_folder() / "history" / campaign
        if context.request.viewer.players:  # what was typed on other evenings may be a foe's powers or notes
            self._path = None
        self._ever_secret: set[str] = set()
        self._secret: set[str] = set()
        self._scanned = 0
        self.lines = self._saved()  # oldest first
        self._refresh()
        if len(self.lines) > 2 * KEPT:
            self._save(self.lines[-KEPT:], os.O_TRUNC)

    def add(self, typed: str, words: Sequence[str], *, lasting: bool) -> None:
        """`words` are the whole command. A refused line is not `lasting`: it stays only for mending tonight."""
        line, was_secret = typed.strip(), self._secret
        self._refresh()
        if (
            line
            and line not in self.lines[-1:]
            and not _tells(f"{line} {' '.join(words[1:])}", was_secret | self._secret)
        ):
            self.lines.append(line)
            if lasting:
                self._save([line], os.O_APPEND)

    def _refresh(self) -> None:
        """A name that has become secret takes the earlier lines that hold it away too."""
        campaign = self._context.campaign
        last = campaign.tip.number
        for action in campaign.since(self._scanned, last, secret_only=True):
            added = (event for event in action.events if isinstance(event, Added) and event.secret)
            self._ever_secret.update(event.group or event.sheet.name for event in added)
        self._scanned = last
        cast = campaign.table().characters.values()
        self._ever_secret.update(who.group_name for who in cast if who.secret)
        known, self._secret = (
            self._secret,
            self._ever_secret - {who.group_name for who in cast if not who.secret},
        )
        self._secret.update(who.group_name for who in cast if who.secret)
        if new := self._secret - known:
            self.lines = [line for line in self.lines if not _tells(line, new)]
            saved = self._saved()
            if len(safe := [line for line in saved if not _tells(line, new)]) < len(saved):
                self._save(safe, os.O_TRUNC)

    def _saved(self) -> list[str]:
        try:
            text = self._path.read_text(encoding="utf-8", errors="replace") if self._path else ""
        except OSError:  # the first evening
            return []
        return [line for line in text.split("\n") if line]

    def _save(self, lines: Sequence[str], how: int) -> None:
        if self._path is None:
            return
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with os.fdopen(os.open(self._path, os.O_WRONLY | os.O_CREAT | how, 0o600), "wb") as file:
                file.write("".join(f"{line}\n" for line in lines).encode(errors="replace"))
        except OSError as error:
            complain([Styled(f"Tonight's lines cannot be kept in {self._path.parent}: {error.strerror}.", "notice")])
            self._path = None


def _tells(line: str, names: set[str]) -> bool:
    """It errs towards yes: a slip for --secret counts, and so does a start, part or misspelling of a name."""
    options = re.findall(r"(?:^|\W)[-\u2013\u2014](\w{3,})", line)
    if any(option[:3].lower() in ("sec", "see") or nearest(option, PRIVATE_OPTIONS, 0.7) for option in options):
        return True
    secret, whole = frozenset(names), squash(line)
    return any(part in whole for part in _parts(secret).values()) or any(
        _is_like(squash(word), secret) for word in re.findall(r"[^\W_]+", line)[1:]
    )


@lru_cache(maxsize=4)
def _parts(names: frozenset[str]) -> dict[str, str]:
    """Each name and each long word in one, with its squashed spelling."""
    return {part: squash(part) for name in names for part in (name, *re.findall(r"\w{4,}", name))}


@lru_cache(maxsize=4096)  # a long campaign has had many secret names, and a table types the same words all evening
def _is_like(word: str, names: frozenset[str]) -> bool:
    if any(squash(name).startswith(word) or mentions(word, name) for name in names):
        return True
    return bool(nearest(word, list(_parts(names)), 0.8))
