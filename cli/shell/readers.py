"""The line reader that `play` uses, its plain form for piped input, and the handling of Ctrl-C."""

import signal
import sys
from collections import deque
from collections.abc import Generator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from longbox.cli.parsing.words import LINE_LENGTH
from longbox.engine.narration.spans import plain

MOST_BYTES = 4 * (LINE_LENGTH + 1)  # enough to show that a line is over the limit


class Reader:
    def __init__(self) -> None:
        self.ended = False
        self.is_typed = False  # whether the last line was typed in answer to its own prompt
        self.hint = ""  # shown with a question, where there is a bar
        self.draft = ""  # put on the next plain prompt, where a line can be edited
        self._waiting: deque[str] = deque()

    def command(self, question: str = "", hint: str = "") -> str | None:
        """None after Ctrl-C, or when the input has `ended`. A pause's `question` takes the prompt's place."""
        self.hint = hint
        return self._next(question, is_command=True)

    def answer(self, question: str, hint: str = "") -> str | None:
        self.hint = hint
        return self._next(question, is_command=False)

    def put_back(self, line: str) -> None:
        self._waiting.appendleft(line)

    def read(self, question: str, *, is_command: bool) -> str:
        raise NotImplementedError

    def close(self) -> None:
        """Leave the terminal as it was found."""

    def _next(self, question: str, *, is_command: bool) -> str | None:
        self.is_typed = False
        if self._waiting:
            return self._waiting.popleft()
        sys.stdout.flush()
        try:
            text = self.read(plain(question), is_command=is_command)
        except (KeyboardInterrupt, EOFError) as error:
            self.ended = isinstance(error, EOFError)
            return None
        self.is_typed = sys.stdin.isatty()
        first, *pasted = [line for line in text.split("\n") if line.strip()] or [""]
        self._waiting += pasted
        return first


class PlainReader(Reader):
    """For a pipe at either end. Prompts go to standard error, to keep the output clean."""

    def read(self, question: str, *, is_command: bool) -> str:
        if sys.stdin.isatty():
            print(question or "> ", end="", file=sys.stderr, flush=True)
        elif question:
            print(question, file=sys.stderr, flush=True)
        with interruptible():
            line = rest = sys.stdin.buffer.readline(MOST_BYTES)
            while len(rest) == MOST_BYTES and not rest.endswith(b"\n"):  # too long to play, so only its start is kept
                rest = sys.stdin.buffer.readline(MOST_BYTES)
        if not line:
            raise EOFError
        return line.decode("utf-8-sig", "surrogateescape")  # a command that holds bad bytes is refused


def deaf_to_ctrl_c() -> AbstractContextManager[None]:
    """Between prompts a stray Ctrl-C could end the shell, or cut a telling short."""
    return _on_ctrl_c(signal.SIG_IGN)


def interruptible() -> AbstractContextManager[None]:
    return _on_ctrl_c(_interrupt_once)


def _interrupt_once(*_: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second press must not break into the rollback
    raise KeyboardInterrupt


@contextmanager
def _on_ctrl_c(handler: Any) -> Generator[None]:
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
