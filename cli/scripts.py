"""Playing a script file for `run`, one command a line: continued lines, size limits and refused lines."""

import gc
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from io import TextIOWrapper
from tempfile import SpooledTemporaryFile

from longbox.cli.app import dispatch, report_refusal
from longbox.cli.context import Context
from longbox.cli.output.progress import progress
from longbox.cli.parsing.words import split_line, split_shared
from longbox.engine.history.abandoned_tries import abandoned_since
from longbox.engine.narration.spans import Styled
from longbox.engine.verbs.parameters import Misuse
from longbox.events.refusal import Refusal

SCRIPT_BYTES = 50_000_000
SCRIPT_LINES = 1_000_000
NOT_IN_A_SCRIPT = ("run", "play", "demo", "restore", "recover", "new", "serve", "links")


def command_in(words: list[str]) -> str:
    naming = split_shared(words)[0] if words and words[0].startswith("-") else words
    return naming[0].lower() if naming else ""


def play_line(context: Context, words: list[str]) -> None:
    """Play one command inside a script or shell."""
    if (name := command_in(words)) in NOT_IN_A_SCRIPT:
        raise Refusal(f"`{name}` cannot be used here.", "Run it as a command of its own.")
    json = context.json
    try:
        dispatch(context, words)
    finally:
        context.json = json


def play_script(context: Context, text: str, *, keep_going: bool = False, echo: bool = False) -> int:
    """Return how many lines were refused. Nothing is printed until it is all safely in the log."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n", SCRIPT_LINES)
    if len(lines) > SCRIPT_LINES:
        raise Refusal(f"The script is longer than the limit of {SCRIPT_LINES:,} lines.", "Play it in parts.")
    gc.enable()
    screen, context.scripted = context.out, True
    script = _Script(context, keep_going=keep_going, echo=echo)
    with TextIOWrapper(SpooledTemporaryFile(2**22), encoding="utf-8", newline="") as held:
        context.out = held
        try:
            script.play(lines)
        finally:
            context.out, context.script = screen, None
        held.seek(0)
        shutil.copyfileobj(held, screen)
    screen.flush()
    for refusal in script.refused:
        report_refusal(refusal)
    return len(script.refused)


class _Script:
    def __init__(self, context: Context, *, keep_going: bool, echo: bool) -> None:
        self._context, self._keep_going, self._echo = context, keep_going, echo
        self._created = False
        self.refused: list[Refusal] = []
        self._logged = 0  # the last row from before the script; 0 until its transaction has begun

    def play(self, lines: list[str]) -> None:
        context = self._context
        with ExitStack() as transaction, progress("Playing") as advance:
            context.script = transaction  # so that a campaign which the script creates appears only at its end
            for number, line in _commands(lines):
                advance(number, len(lines))
                if self._echo and not context.json:
                    context.say(["", Styled(f"$ longbox {line}", "strong")])
                try:
                    self._play(split_line(line), transaction)
                except Refusal as refusal:
                    self._refuse(refusal, number)

    def _play(self, words: list[str], transaction: ExitStack) -> None:
        context = self._context
        if not words:
            return
        if not self._logged and not self._created and command_in(words) == "init":
            try:
                play_line(context, words)
            finally:
                self._created = context.opened is not None
            return
        if not self._logged:
            transaction.enter_context(context.campaign.transaction())
            self._logged = context.campaign.tip.number
        play_line(context, words)

    def _refuse(self, refusal: Refusal, number: int) -> None:
        context = self._context
        playing = context.opened and context.opened.in_transaction
        if self._keep_going and (playing or isinstance(refusal, Misuse)):
            self.refused.append(Refusal(f"Line {number}: {refusal.cause}", refusal.hint, refusal.details))
            if context.json:
                context.write_json({"error": str(refusal), "line": number})
            return
        tried = playing and not self._created and abandoned_since(context.campaign.journal, self._logged)
        written = (
            "Nothing was written, but the audit will list that dice were thrown." if tried else "Nothing was written."
        )
        hint = f"{refusal.hint} {written}".strip()
        raise Refusal(f"Line {number}: {refusal.cause}", hint, refusal.details) from None


def _commands(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. A line that ends in a space and a backslash goes on in the next."""
    begun: list[str] = []
    for number, line in enumerate([*lines, ""], 1):
        line = line.strip()
        if line.startswith("#") and not begun:
            continue
        if line.endswith((" \\", "\t\\")) and not re.search(r"\s#\s", line):
            begun.append(line[:-1])
        elif line or begun:
            yield number - len(begun), "".join([*begun, line])
            begun = []
