"""The process's entry point, `main`: start-up, handing over to shell completion, and a quick exit."""

import atexit
import gc
import os
import sys


def main() -> None:
    """The whole of a process. `longbox.cli.app.run` plays a command and returns."""
    finished: list[int] = []
    atexit.register(_leave, finished)  # before any other handler, so that it runs after them all
    gc.disable()  # a one-shot command ends before a collection could help; `run` and `play` switch it back on
    if os.environ.get("_LONGBOX_COMPLETE"):  # set by the scripts that --install-completion writes
        from longbox.cli.completion.system_shell import complete

        complete()
    from longbox.cli.app import run
    from longbox.cli.output.streams import prepare_input

    prepare_input()
    finished.append(run(sys.argv[1:]))
    sys.exit(finished[0])


def _leave(finished: list[int]) -> None:
    """A finished command has closed its files and flushed its output, so freeing each object would only cost time."""
    for code in finished:
        os._exit(code)
