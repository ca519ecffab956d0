"""Writing a hint's suggested command in the front end's own form, and quoting a word for the system's shell.

The front end in use chooses the form, since only it knows what can be typed.
"""

import re
import shlex
import sys
from contextvars import ContextVar
from typing import Protocol

from longbox.events.message import NextStep


class Spelling(Protocol):
    def __call__(self, step: NextStep, /, *, in_full: bool = True) -> str:
        """`in_full` puts the program's name before a command, where the front end has one."""
        ...


def plain_spelling(step: NextStep, *, in_full: bool = True) -> str:
    options = (f"{word}={quoted(value)}" if value else word for word, value in step.options.items())
    return " ".join(filter(None, (step.verb, *map(quoted, step.words), *options)))


SPELLING = ContextVar[Spelling]("spelling", default=plain_spelling)  # a front end sets its own


def quoted(word: str) -> str:
    """As a shell reads it back. Double quotes where they are safe, since every system's shell has those."""
    if re.fullmatch(r"(?!@)[\w@%+=:,./-]+", word):  # PowerShell reads `@name` as a variable
        return word
    if sys.platform == "win32":  # cmd.exe has no single quotes, and a backslash is special only before a quote
        return '"' + re.sub(r'(\\*)"', r'\1\1\\"', re.sub(r"(\\+)\Z", r"\1\1", word)) + '"'
    return f'"{word}"' if set(word).isdisjoint('"$`\\!') else shlex.quote(word)
