"""Checking a command's tactics (a game's own options, such as `cover`): unknown words and bad values."""

from collections.abc import Collection, Iterable, Mapping

from longbox.engine.core import limits
from longbox.engine.core.games import game_of
from longbox.engine.core.names import did_you_mean
from longbox.events.message import Wording, say
from longbox.events.refusal import Refusal
from longbox.projections.state import Character


def allow(tactics: Mapping[str, str], known: Collection[str]) -> None:
    for word in tactics:
        if word not in known:
            hint = did_you_mean(word, known, say("tactics.known", words=tuple(known)))
            raise Refusal("tactics.unknown", hint, word=word)


def bare(tactics: Mapping[str, str], words: Collection[str]) -> None:
    for word in words:
        if tactics.get(word):
            raise Refusal("tactics.takes-no-value", word=word)


def number(tactics: Mapping[str, str], word: str, default: int = 0) -> int:
    value = tactics.get(word, str(default))
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise Refusal("tactics.takes-a-number", word=word)
    return limits.number(int(value), word)


def check_aim(
    who: Character, targets: Collection[Character], options: Iterable[str], without_rule: Mapping[str, Wording]
) -> None:
    """`without_rule` holds the options that mean nothing in this game, each with what to do instead."""
    for option in options:
        if option in without_rule:
            raise Refusal("games.no-option", without_rule[option], game=game_of(who).title, option=option)
    if who in targets:
        raise Refusal("games.own-target", who=who.name)
