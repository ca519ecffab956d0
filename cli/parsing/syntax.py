"""Parsing one command's words into arguments and options, with usage errors and the -c, --json and --help options."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from longbox.cli.declare import Presenter
from longbox.engine.core.names import nearest
from longbox.engine.verbs.parameters import Argument, Kind, Misuse, Option, Parameter
from longbox.engine.verbs.verb import Verb
from longbox.engine.verbs.words import quoted_word

CAMPAIGN = Option("file", "The campaign file.", word="campaign", aliases=("c",), shared=True)
JSON = Option("flag", "Print one line of JSON.", word="json", shared=True)
HELP = Option("flag", "Explain the command.", word="help", aliases=("h",), shared=True)
HELP_FLAGS = ("--help", "-h")
_PLACEHOLDERS: dict[Kind, str] = {
    "ability": "STAT",
    "attack": "WHAT",
    "catalogue": "ENTRY",
    "character": "NAME",
    "condition": "WHAT",
    "difficulty": "N[,N]...",
    "number": "N",
    "reference": "REF",
    "tactic": "WORD[=VALUE]",
}
# A later value replaces an earlier one, which suits a setting. For these it would drop one of two things meant.
_GIVEN_ONCE: tuple[Kind, ...] = (
    "attack", "catalogue", "character", "difficulty", "label", "name", "power", "skill", "use",
)  # fmt: skip
_NUMBER = re.compile(r"[+-]?\d+|\(?\d*d\d.*")  # or dice


class MissingArgument(Misuse):
    pass


class Typed(NamedTuple):
    """A line's words, sorted. A flag has no texts."""

    arguments: list[str]
    options: dict[Option, list[str]]
    kept: list[str]  # the words as they came, without -c FILE and --json
    waiting: Option | None = None  # the last word was this option, and its value is still to come

    @property
    def campaign(self) -> str:
        return self.options.get(CAMPAIGN, [""])[-1]

    @property
    def means(self) -> str:
        """The power or weapon that --with names."""
        return next((texts[0] for option, texts in self.options.items() if option.word == "with"), "")


class Syntax:
    def __init__(self, verb: Verb[Any], presenter: Presenter | None, game_options: Sequence[Option] = ()) -> None:
        self.verb, self.presenter, self.name = verb, presenter, verb.command
        self.arguments = verb.signature.arguments
        self.presenting = presenter.signature.options if presenter else []
        options = [*verb.signature.options, *game_options, *self.presenting, CAMPAIGN, JSON, HELP]
        self.flags: dict[str, Option] = {}
        for option in options:
            for each in flags_of(option):
                self.flags.setdefault(each, option)
        self.options = list(dict.fromkeys(self.flags.values()))
        self.takes_negatives = any(argument.signed for argument in self.arguments)
        # The first argument, if the shell may fill it in.
        self.subject = next((each for each in self.arguments[:1] if each.role in ("actor", "roller")), None)

    def knows_options(self, words: Sequence[str]) -> bool:
        return all(word.partition("=")[0] in self.flags for word in words if word.startswith("--"))

    def split(self, words: Sequence[str], *, unfinished: bool = False) -> Typed:
        """By the usual rules of a command line. Typer would take longer to load than a command takes to run.

        An `unfinished` line is never refused.
        """
        arguments, options, kept = list[str](), dict[Option, list[str]](), list[str]()
        rest, option = iter(words), None
        required = sum(not each.optional for each in self.arguments)
        for word in rest:
            taken = [word]
            if word == "--":
                taken += rest
                arguments += taken[1:]
            elif word[:1] != "-" or word == "-" or ((self.takes_negatives or unfinished) and word[1].isdigit()):
                into = options[option] if option and option.gathers and len(arguments) >= required else arguments
                into.append(word)
            else:
                flag, attached, value = word.partition("=") if word[1] == "-" else (word[:2], word[2:], word[2:])
                option = self.flags.get(flag)
                if option and option.kind != "flag":
                    if (text := value if attached else next(rest, None)) is None:
                        return Typed(arguments, options, kept, option)
                    options.setdefault(option, []).append(text)
                    taken += [] if attached else [text]
                elif option and not attached:
                    options[option] = []
                elif not unfinished:
                    raise self.misuse(f"{flag} takes no value.") if option else self._unknown_option(flag)
                if option is CAMPAIGN or option is JSON:
                    continue
            kept += taken
        return Typed(arguments, options, kept)

    def echo(self, typed: Typed) -> str:
        """The command as the log keeps it."""
        return " ".join([self.name, *map(quoted_word, typed.kept)])

    def only_plays(self, typed: Typed) -> bool:
        """Whether it can be given to another command to play: it writes, and asks for nothing to be printed."""
        return self.verb.writes and typed.options.keys().isdisjoint([HELP, *self.presenting])

    def values(self, typed: Typed, read: Callable[[Parameter, str], Any]) -> dict[str, Any]:
        """By parameter name. `read` gives the value of a text whose parameter has no `parse`."""
        if typed.waiting:
            raise self.misuse(f"--{typed.waiting.word} needs a value after it.")
        # A flag whose default is None tells a Python call that left it out from a line that did not type it.
        undecided = (each for each in self.verb.signature.options if each.kind == "flag" and each.default is None)
        values: dict[str, Any] = {option.name: False for option in undecided}

        def give(parameter: Parameter, text: str) -> None:
            value = self._parsed(parameter, text) if parameter.parse else read(parameter, text)
            values[parameter.name] = [*values.get(parameter.name, ()), value] if parameter.is_list else value

        arguments = self.arguments
        for option, texts in typed.options.items():
            if len(texts) > 1 and not option.is_list and option.kind in _GIVEN_ONCE:
                raise Misuse(f"--{option.word} is given more than once.", "It takes one value; use a command for each.")
            if option.tactic:
                values.setdefault(option.name, []).extend(self._tactic(option, texts))
            elif option.instead_of:
                arguments = [each for each in arguments if each.name != option.instead_of]
                values[option.name], values[option.instead_of] = True, self._parsed(option, texts[-1])
            elif option.kind == "flag":
                values[option.name] = True
            else:
                for text in texts:
                    give(option, text)
        arguments = [each for each in arguments if not (each.unless and each.unless in values)]
        arguments = [replace(each, optional=True) if values.keys() & each.spared_by else each for each in arguments]
        for argument, text in self._placed(arguments, typed.arguments):
            give(argument, text)
        values.pop("", None)  # the options that every command has
        return values

    def misuse(self, cause: str, kind: type[Misuse] = Misuse) -> Misuse:
        return kind(cause, f"See `longbox {self.name} --help`.", (f"Example: longbox {self.verb.example}",))

    def _placed(self, arguments: Sequence[Argument], words: Sequence[str]) -> Iterator[tuple[Argument, str]]:
        """Required arguments get a word each. Spare words go to the earliest that can take them."""
        required = [each for each in arguments if not each.optional]
        if (spare := len(words) - len(required)) < 0:
            raise self.misuse(f"Missing argument {placeholder(required[len(words)])}.", MissingArgument)
        if arguments and arguments[-1].last:
            *arguments, last = arguments
            if spare and _NUMBER.fullmatch(words[-1]):
                yield last, words[-1]
                spare, words = spare - 1, words[:-1]
        place = 0
        for argument in arguments:
            more = spare if argument.repeats or argument.joined else min(spare, argument.optional)
            taken = words[place : (place := place + more + (not argument.optional))]
            spare -= more
            for text in [" ".join(taken)] if argument.joined and taken else taken:
                yield argument, text
        if extra := " ".join(words[place:]) or spare:
            raise self.misuse(f'"{str(extra)[:200]}" is more than it takes. Put a name that has a space in quotes.')

    def _tactic(self, option: Option, texts: Sequence[str]) -> list[str]:
        if option.kind == "flag":
            return [option.tactic]
        value = self._parsed(replace(option, parse=int), texts[-1]) if option.kind == "number" else texts[-1]
        return [f"{option.tactic}={value}"] if value != "" else []

    def _parsed(self, parameter: Parameter, text: str) -> Any:
        try:
            return (parameter.parse or str)(text)
        except ValueError:
            where = f"--{parameter.word}" if isinstance(parameter, Option) else placeholder(parameter)
            raise self.misuse(f"Invalid value for {where}: give a whole number, not {text[:40]!r}.") from None

    def _unknown_option(self, flag: str) -> Misuse:
        return unknown(flag, list(self.flags), f"`{self.name}` has no option", f"See `longbox {self.name} --help`.")


def flags_of(option: Option) -> tuple[str, ...]:
    return tuple(f"-{word}" if len(word) == 1 else f"--{word}" for word in (option.word, *option.aliases))


def placeholder(parameter: Parameter) -> str:
    return parameter.shown_as or _PLACEHOLDERS.get(parameter.kind, parameter.kind.upper())


def unknown(word: str, known: Sequence[str], cause: str, otherwise: str) -> Misuse:
    close = nearest(word, known)
    return Misuse(f'{cause} "{word[:200]}".', f"Did you mean {close}?" if close else otherwise)
