"""Answering a Tab press in the user's own shell, such as bash, through the scripts that Typer installs."""

import os
import re
from contextlib import closing
from typing import Any

from typer.core import TyperCommand

from longbox.cli.completion.suggestions import FILES, Suggestion, suggestions
from longbox.cli.context import Context
from longbox.cli.parsing.help import first_sentence
from longbox.cli.parsing.words import campaign_named
from longbox.cli.root import root_parser


def complete() -> None:
    """Answer the shell and exit."""
    root_parser(_Completing).main([], prog_name="longbox")


class _Completing(TyperCommand):
    """Stands in for every command, so that only the one being typed is loaded."""

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        shell = os.environ["_LONGBOX_COMPLETE"].removeprefix("complete_")
        *words, begun = _rejoined([*ctx.args, incomplete]) if shell == "bash" else [*ctx.args, incomplete]
        with closing(Context()) as context:
            campaign = context.opened if context.state_if_any(campaign_named(words)) else None
            found = suggestions(campaign, words, begun)
        if not words and begun.startswith("-"):
            found = [Suggestion(flag) for option in self.params for flag in option.opts if flag.startswith(begun)]
        # With no answer, the shell lists files.
        values = {_bare(each.value): first_sentence(each.help) for each in found if each.value != FILES}
        return [Suggestion(_fitted(value, begun, shell), about) for value, about in values.items() if value]


def _rejoined(words: list[str]) -> list[str]:
    """Bash hands over `attack=4,3` as three words."""
    whole: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if whole and (word in ("=", ":") or (before in ("=", ":") and word)):
            whole[-1] += word
        else:
            whole.append(word)
    return whole


def _bare(name: str) -> str:
    """A spelling that needs no quotes in any shell, such as Flame-Jet: a name matches by its letters, or a start."""
    return re.split(r"[^\w./:=+,-]", re.sub(r"['\u2019]", "", name).replace(" ", "-"))[0]


def _fitted(value: str, begun: str, shell: str) -> str:
    if shell == "bash":  # it replaces only what follows the last = or :
        return value[max(begun.rfind("="), begun.rfind(":")) + 1 :]
    if shell == "zsh" and value.lower().startswith(begun.lower()):  # it drops what differs in case from the typing
        return begun + value[len(begun) :]
    return value
