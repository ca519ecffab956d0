"""Finding the command or subcommand that a line names, the unknown-command error, and which suit a campaign."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from msgspec.structs import replace

from longbox.cli.declare import COMMANDS, Presenter
from longbox.cli.parsing.syntax import HELP_FLAGS, Syntax, unknown
from longbox.engine.core.contract import Game
from longbox.engine.core.games import every_game, games_at
from longbox.engine.verbs.parameters import Misuse
from longbox.engine.verbs.verb import VERBS, Verb
from longbox.projections.state import GameState

_BUILT_IN = (*VERBS.built_in, *COMMANDS.built_in)
_WITH_SUBCOMMANDS = ("map",)  # commands that also have subcommands; any other's namesakes are Python methods alone


def find(words: Sequence[str]) -> tuple[Verb[Any] | None, list[str]]:
    """The verb that the first word or two name, and the words after. None if a subcommand is still to come."""
    name, *rest = words
    if rest and (verb := _built_in_subcommand(name.lower(), rest[0].lower())):
        return verb, rest[1:]
    if not (family := family_of(name.lower())):
        raise _unknown_command(name)
    if "" in family:
        is_subcommand = bool(rest and rest[0] and rest[0].lower() in family)
        return (family[rest[0].lower()], rest[1:]) if is_subcommand else (family[""], rest)
    if not rest or rest[0] in HELP_FLAGS:
        return None, rest
    if rest[0].lower() not in family:
        raise unknown(rest[0], list(family), f"`{name.lower()}` has no subcommand", _subcommands_hint(name))
    return family[rest[0].lower()], rest[1:]


@cache
def family_of(name: str) -> dict[str, Verb[Any]]:
    """By subcommand, in the order of declaration. A command that has none is under the empty key."""
    keys = _keys(name, _BUILT_IN) or _keys(name, list(VERBS.from_other_packages))
    found = map(_verb, keys if _has_subcommands(name, keys) else [name])
    verbs = [verb for verb in found if isinstance(verb, Verb) and verb.group and verb.command.split()[0] == name]
    homes = [verb.__module__ for verb in verbs]  # the module that declares most of them comes first
    verbs.sort(
        key=lambda verb: (verb.command != name, -homes.count(verb.__module__), verb.function.__code__.co_firstlineno)
    )
    return {verb.command.partition(" ")[2]: verb for verb in verbs}


@cache
def syntax_of(verb: Verb[Any], games: tuple[Game, ...] = ()) -> Syntax:
    """With the options that `games` give it."""
    key = verb.command.replace(" ", "_")
    shown = COMMANDS.get(key) if key in COMMANDS.built_in else None
    options = [
        replace(option, name=parameter, is_list=True)
        for parameter, marker in verb.signature.game_options.items()
        for game in games
        for name in marker.verbs
        for option in game.options.get(name, ())
    ]
    return Syntax(verb, shown if isinstance(shown, Presenter) else None, options)


def syntax_in(verb: Verb[Any], state: GameState | None) -> Syntax:
    """With the options of the games in play; with no state, of every game."""
    if not verb.signature.game_options:
        return syntax_of(verb)
    return syntax_of(verb, tuple(games_at(state) if state else every_game()))


def command_names(state: GameState | None = None, begun: str = "") -> list[str]:
    """Those that suit the campaign; with no state, all. Only the ones that start with `begun` are loaded."""
    names = {key.partition("_")[0] for key in (*_BUILT_IN, *VERBS.from_other_packages)}
    wanted = (name for name in sorted(names) if name.startswith(begun))
    return [name for name in wanted if any(suits(verb, state) for verb in family_of(name).values())]


def every_command() -> Iterator[Verb[Any]]:
    for name in command_names():
        yield from family_of(name).values()


def suits(verb: Verb[Any], state: GameState | None) -> bool:
    """Whether it is shared or belongs to a game in play, and any rule that it needs is on."""
    if state is None:
        return True
    if verb.needs_rule and verb.needs_rule not in state.rules:
        return False
    if (part := verb.settings.get("needs_part")) and not any(game.has(part) for game in games_at(state)):
        return False
    packages = ("longbox.cli", "longbox.engine.commands", *(game.commands for game in games_at(state)))
    is_here = any(f"{verb.__module__}.".startswith(f"{package}.") for package in packages)
    return is_here or verb.lent_by_rule in state.rules


def summary(name: str) -> str:
    """What a command is for. One that has subcommands says so in its module's docstring."""
    family = family_of(name)
    first = next(iter(family.values()))
    return first.description if "" in family else import_module(first.__module__).__doc__ or ""


def missing_subcommand(name: str) -> Misuse:
    return Misuse(f"`{name}` needs a subcommand.", _subcommands_hint(name))


def _subcommands_hint(name: str) -> str:
    return f"It takes one of: {', '.join(family_of(name.lower()))}."


def _built_in_subcommand(name: str, word: str) -> Verb[Any] | None:
    """Without loading the others of its family."""
    keys, key = _keys(name, _BUILT_IN), f"{name}_{word}"
    verb = _verb(key) if key in keys and _has_subcommands(name, keys) else None
    return verb if verb and verb.group and verb.command == f"{name} {word}" else None


def _has_subcommands(name: str, keys: Sequence[str]) -> bool:
    return name not in keys or name in _WITH_SUBCOMMANDS


def _keys(name: str, keys: Sequence[str]) -> list[str]:
    return [key for key in dict.fromkeys(keys) if key.partition("_")[0] == name]


def _verb(name: str) -> Verb[Any] | None:
    found = COMMANDS.get(name) if name in COMMANDS.built_in else VERBS.get(name)
    return found.verb if isinstance(found, Presenter) else found


def _unknown_command(word: str) -> Misuse:
    homes = [verb.command for verb in every_command() if word and verb.command.partition(" ")[2] == word.lower()]
    if homes:
        return Misuse(f'There is no command "{word}".', f"Did you mean {' or '.join(homes)}?")
    return unknown(word, command_names(), "There is no command", "See `longbox --help`.")
