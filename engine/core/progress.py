"""The type of the progress callback that a long task calls, and how often it does."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # done, out of
PROGRESS_STEP = 1000  # rows of the log between two reports
