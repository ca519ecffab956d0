"""Argument helpers for BASH!'s verbs: the name of a BASH! character, a reason, or one of a list of choices."""

from collections.abc import Sequence
from typing import Any

from longbox.engine.core import limits
from longbox.engine.core.names import everyone, ids, someone
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.toolkit import GameState, say
from longbox.engine.verbs.parameters import Parameter

REASON_LENGTH = 500


def bash_id(state: GameState, name: str) -> str:
    """The id of the character named, who must play BASH!."""
    return in_bash(someone(state, name)).id


def bash_ids(state: GameState, names: Sequence[str]) -> tuple[str, ...]:
    return ids(map(in_bash, everyone(state, *names)))


def checked_reason(reason: str) -> str:
    return limits.text(reason, say("bash.deeds.the-reason"), REASON_LENGTH)


def one_of(marker: type[Parameter], shown_as: str, *choices: str, **more: Any) -> Parameter:
    """An argument or option whose help is the list of its choices."""
    return marker("text", f"{', '.join(choices[:-1])} or {choices[-1]}.", shown_as, choices, **more)
