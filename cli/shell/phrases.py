"""Reading spoken-style lines in `play`, such as `attack tattoo demon with flame jet`, without quotes or dashes."""

import re
from collections.abc import Sequence
from itertools import takewhile

from longbox.cli.parsing.syntax import Syntax
from longbox.cli.parsing.words import quote
from longbox.cli.shell.implied_actor import acting, fits
from longbox.engine.commands.play.instead import OTHER, means_other
from longbox.engine.core.games import game_of, games_at
from longbox.engine.core.names import ambiguous, candidates, goes_by, is_range, matching, mentions, squash
from longbox.engine.core.secret_names import nameable
from longbox.engine.mechanics.free_dice import looks_like_dice
from longbox.engine.reports.completions import understands
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

LONGEST_NAME = 8  # words


def phrased(state: GameState, syntax: Syntax, words: Sequence[str]) -> list[str]:
    """The words after a command's name, as the parser needs them. A word with a meaning of its own is left alone."""
    arguments = list(takewhile(lambda word: not word.startswith("-"), words))
    options = list(words[len(arguments) :])
    if syntax.name == "instead" and not options:
        return _change_of_mind(state, syntax, arguments)
    if len(arguments) > 1 and any(slot.kind == "character" for slot in syntax.arguments):
        arguments = _joined(state, syntax, arguments)
        if "--pool" in syntax.flags and "--pool" not in options:
            arguments, pool = _pool_apart(state, syntax, arguments)
            options = ["--pool", pool, *options] if pool else options
        if (using := syntax.flags.get("--with")) and using not in map(syntax.flags.get, options):
            arguments, means = _means_apart(state, arguments)
            options = [f"--{using.word}", means, *options] if means else options
    for flag, option in syntax.flags.items():
        if flag in options[:-2] and (option.kind == "catalogue" or option.word == "with"):
            options = _whole_value(state, options, options.index(flag) + 1, is_entry=option.kind == "catalogue")
    return [*arguments, *options]


def _change_of_mind(state: GameState, syntax: Syntax, arguments: list[str]) -> list[str]:
    """Any names, with a power or weapon after them or before. `state` has the attacker acting."""
    arguments, actors = _joined(state, syntax, arguments), acting(state)

    def is_means(words: list[str]) -> bool:
        return bool(words and actors) and understands(state, actors[0], ["weapon"], " ".join(words))

    def is_a_target(word: str) -> bool:
        is_other = means_other(state, word) and (word.lower() == OTHER or not is_means([word]))
        return is_other or word.isdecimal() or (word != "with" and bool(candidates(state, word)))

    names = list(takewhile(is_a_target, arguments))
    rest = arguments[len(names) :]
    named = candidates(state, names[0]) if names[1:] and not rest else []
    if named and is_means(names[:1]) and not goes_by(named[0], first := names[0]):
        raise ambiguous(first, [named[0].group_name, game_of(actors[0]).attacks.means_named(state, actors[0], first)])
    if is_marked := rest[:1] == ["with"] and bool(rest[1:]):
        rest = rest[1:]
    size = next((size for size in range(len(rest), 0, -1) if is_means(rest[:size])), len(rest) * is_marked)
    return [*names, *rest[size:], "--with", " ".join(rest[:size])] if size else arguments


def _joined(state: GameState, syntax: Syntax, arguments: list[str]) -> list[str]:
    joined: list[str] = []
    while arguments:
        sizes = range(min(len(arguments), LONGEST_NAME), 1, -1)
        size = next((size for size in sizes if _is_one_name(state, syntax, arguments[:size], arguments[size:])), 1)
        if size > 1:
            _check_nobody_is_lost(state, syntax, arguments[:size], [*joined, *arguments[size:]])
        name, arguments = arguments[:size], arguments[size:]
        joined.append(" ".join(name))
        another = [*name[:-1], *arguments[:1]]  # `thug 1 3` is Thug 1 and Thug 3
        is_numbered = size > 1 and arguments and is_numbering(name[-1]) and is_numbering(arguments[0])
        if is_numbered and any(slot.kind == "character" and slot.repeats for slot in syntax.arguments):
            arguments = [*another, *arguments[1:]] if _is_one_name(state, syntax, another, arguments[1:]) else arguments
    return joined


def is_numbering(word: str) -> bool:
    """A copy's number, or a range of them."""
    return bool(re.fullmatch(r"\d+([-\u2013]\d+)?", word))


def _check_nobody_is_lost(state: GameState, syntax: Syntax, words: list[str], others: list[str]) -> None:
    """In a bare list of names, `basilisk young` may be the Basilisk Young, or the Basilisk as well."""
    if [(slot.kind, slot.repeats) for slot in syntax.arguments] != [("character", True)] or is_numbering(words[-1]):
        return
    named = [who for who in candidates(state, words[0]) if squash(words[0]) in (squash(who.name), squash(who.group))]
    whole = candidates(state, " ".join(words))
    if named and named[0] not in whole and all(named[0] not in candidates(state, word) for word in others):
        text = " ".join(words)
        raise Refusal(
            f'"{text}" could be one name or two.', f"Write {quote(text)} for one, or {words[0]} {quote(text)} for both."
        )


def _is_one_name(state: GameState, syntax: Syntax, words: list[str], later: list[str]) -> bool:
    text, slots, cast = " ".join(words), syntax.arguments, nameable(state)
    if any("power" in slot.names for slot in slots):
        powers = {squash(power.name) for who in cast for power in who.sheet.powers}
        if squash(text) in powers and all(squash(who.name) != squash(words[0]) for who in cast):
            return True
    rest = [word.casefold() for word in words[1:]]
    meant = [who for who in cast if set(who.name.casefold().split()[1:]).issuperset(rest) and mentions(text, who.name)]
    if not meant and is_numbering(rest[-1]) and is_range(state, text):
        meant = candidates(state, text)
    if not meant or rest[-1] == "with":
        return False
    if is_numbering(rest[-1]):  # `damage thug 2` is an amount
        wants_amount = any(slot.kind == "number" for slot in slots)
        return any(map(looks_like_dice, later)) if wants_amount else bool(later) or slots[-1].kind == "character"
    others = candidates(state, rest[-1])
    is_a_deed = any(fits(state, meant[0], slot, rest[-1]) for slot in slots if slot.kind != "character")
    return not is_a_deed and (not others or meant[0] in others)


def _pool_apart(state: GameState, syntax: Syntax, arguments: list[str]) -> tuple[list[str], str]:
    """In `award heroes 3 xp`, the words after the amount are its pool."""
    pool = list(takewhile(lambda word: not looks_like_dice(word), reversed(arguments)))[::-1]
    before, text = arguments[: len(arguments) - len(pool)], " ".join(pool)
    pools = {name: name for game in games_at(state) for name in game.choices("pool")}
    is_pool = len(before) > 1 and syntax.arguments[-1].kind == "number" and matching(text, pools)
    return (before, text) if is_pool else (arguments, "")


def _means_apart(state: GameState, arguments: list[str]) -> tuple[list[str], str]:
    """The names, and the power or weapon that follows them."""
    if "with" in arguments[1:-1]:
        place = arguments.index("with", 1)
        return arguments[:place], " ".join(arguments[place + 1 :])
    names = list(takewhile(lambda word: candidates(state, word), arguments))
    if not names or not (means := " ".join(arguments[len(names) :])):
        return arguments, ""
    actors = acting(state) if len(names) == 1 else candidates(state, names[0])
    return (names, means) if actors and understands(state, actors[0], ["weapon"], means) else (arguments, "")


def _whole_value(state: GameState, options: list[str], place: int, *, is_entry: bool) -> list[str]:
    """The option's value takes in the words after it, up to the next option or character."""
    later = options[place + 1 :]
    more = list(takewhile(lambda word: not word.startswith("-") and (is_entry or not candidates(state, word)), later))
    return [*options[:place], " ".join([options[place], *more]), *later[len(more) :]]
