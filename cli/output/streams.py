"""Setting up stdin and stdout alike on every system: UTF-8, whether to use colour, and detecting a closed pipe."""

import errno
import io
import os
import sys
from typing import TextIO


def prepare_output() -> None:
    """A file or a pipe gets UTF-8, where Windows would use a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal keeps its own encoding, and may lack a character in a name or a bar.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def prepare_input() -> None:
    """A file or a pipe is read as UTF-8. This must come before anything is read."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
        stream.reconfigure(encoding="utf-8-sig")


def has_colour(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":  # a classic console prints escape codes as they are, until it is told to obey them
        from colorama.winterm import enable_vt_processing

        return bool(enable_vt_processing(stream.fileno()))
    return True


def is_closed_pipe(error: BaseException) -> bool:
    """Windows reports one as an invalid argument, with no file's name."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")
