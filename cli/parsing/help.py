"""The layout and fixed text of help: the overview, each command's page, and the short cuts listed in `play`.

Help is written from the commands' own declarations.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from typing import get_args

from longbox.cli.output.spelling import as_typed
from longbox.cli.output.widths import WIDTH
from longbox.cli.parsing.lookup import command_names, family_of, find, summary, syntax_in
from longbox.cli.parsing.syntax import HELP, Syntax, flags_of, placeholder
from longbox.engine.core.games import DEFAULT_GAME, every_game, game, games_at, systems
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.verbs.parameters import Argument, Misuse, Option
from longbox.engine.verbs.verb import Group
from longbox.projections.state import GameState

WIDEST_TERM = 24  # a longer one has a line to itself
ABOUT = "A campaign engine for superhero tabletop games. It applies the rules, and keeps all that happens in a log."
FIRST_STEPS = {
    "longbox demo": "Watch a short game session.",
    "longbox init NAME": "Start a campaign.",
    "longbox play": "Run the table from a prompt.",
    "longbox help attack": "One command's options, with an example.",
}
MOST_USED = {  # a game's `help_examples` take the places of these, by command
    "longbox add FILE": "Bring in a character; or --from the catalogue.",
    "longbox session start": "Begin the evening; `session end` closes it.",
    "longbox roll NAME STAT": "Make a check.",
    "longbox fight start": "Put everyone in order; `fight end` stops.",
    "longbox attack NAME TARGET": "Attack; --with names a power or weapon.",
    "longbox use NAME POWER": "Use any other power.",
    "longbox spend NAME N": "Put points into the last roll.",
    "longbox next": "Go to whoever acts next.",
    "longbox status": "See everyone's {hits} and points.",
    "longbox sheet NAME": "See what someone can do.",
    "longbox undo": "Take back a mistake.",
    "longbox rules TOPIC": "Look something up.",
}
AT_THE_PROMPT = {
    "flame eel / 4 3 6 5": "A whole attack: power or weapon, target, and any real dice. They are the attack and "
    "damage, or the target's defense and soak.",
    "fla eel, grab thug 2": "Three letters of any word will do. Moves work too.",
    "attack eel": "An unarmed attack by whoever's turn it is.",
    "flight": "Use a power; `flight --off` drops it.",
    "Enter": "Next. It is not needed before the next one's attack.",
    "4 3 6 5": "At a dice question: this roll, and your next. Any command works there too.",
    "y, 3": "At an offer: take it, or spend that many. To decline, just type the next action or dice.",
    "instead thug": "The last attack had another target; the dice stay.",
    "instead with pistol": "It was made with something else.",
    "next NAME": "A Hero goes before another of the same priority.",
    "undo": "Take back the last command.",
    "help COMMAND": "One command's options.",
}
ROOT_OPTIONS = {
    "--version": "Print the version.",
    "--install-completion": "Install completion for the current shell.",
    "--show-completion": "Print the script that --install-completion would install.",
}
# Only an order: within its group, a command that is not named here follows these, alphabetically.
LEADING = (
    "demo init new add edit remove reveal session rule "
    "play status fight next hold roll contest attack use damage heal effect "
    "spend instead setback dice reroll push "
    "scene time "
    "undo redo log replay mark branch switch branches diff retcon "
    "sheet rules odds simulate ledger history recap "
    "run"
)


def help_lines(words: Sequence[str], width: int = 0, state: GameState | None = None) -> Iterator[Line]:
    """For Longbox as a whole, a command or a subcommand. With a state, only what suits that campaign."""
    width = _fitted(width)
    if not words:
        return _overview(width, state)
    verb, extra = find(words)
    if extra:
        raise Misuse(f'There is no help on "{" ".join(words)[:200]}".', f"Try `longbox help {words[0]}`.")
    return _command(syntax_in(verb, state), width, state) if verb else _family(words[0].lower(), width)


def grouped(state: GameState | None = None) -> dict[str, list[str]]:
    """Every command, under its heading and in the order of the help."""
    places = {name: place for place, name in enumerate(LEADING.split())}
    groups: dict[str, list[str]] = {group: [] for group in get_args(Group)}
    for name in sorted(command_names(state), key=lambda name: places.get(name, len(places))):
        groups[str(next(iter(family_of(name).values())).group)].append(name)
    return {group: names for group, names in groups.items() if names}


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\.)\s+(?=[A-Z`])", " ".join(text.split()))[0]


def _overview(width: int, state: GameState | None) -> Iterator[Line]:
    yield from _heading("longbox COMMAND [OPTIONS]", ABOUT, width)
    yield from _section("First steps", FIRST_STEPS.items(), width)
    examples = most_used(state)
    yield from _section("The dozen that run most games", examples, width, max(len(each) for each, _ in examples))
    column = max(map(len, command_names(state)))
    for group, names in grouped(state).items():
        yield from _section(group, [(name, first_sentence(summary(name))) for name in names], width, column)
    options = [("-c FILE", "With any command: the campaign. Else LONGBOX_CAMPAIGN, or the only one in this folder.")]
    options += [("--json", "With any command: print one line of JSON."), *ROOT_OPTIONS.items()]
    yield from _section("Options", options, width)
    dozen = ", ".join(example.split()[1] for example in MOST_USED)
    yield from ["", *_wrapped(f"Most games need only these: {dozen}.", width)]
    if state:
        yield from _wrapped("`longbox help --all` adds those of other games, and of rules that are off.", width)


def prompt_lines(width: int, state: GameState | None) -> Iterator[Line]:
    """The commands by name alone, so that the short cuts share a screen with them."""
    names = [(group, ", ".join(names)) for group, names in grouped(state).items()]
    yield from _section("Commands (`help --all` describes every one)", names, _fitted(width))
    yield from _short_cuts(width)


def _short_cuts(width: int) -> Iterator[Line]:
    return _section("At the prompt of `longbox play`", AT_THE_PROMPT.items(), _fitted(width))


def most_used(state: GameState | None) -> list[tuple[str, str]]:
    played = game(state.system if state else DEFAULT_GAME)
    by_command = {line.split()[1]: (line, text.format(hits=played.terms.hits)) for line, text in MOST_USED.items()}
    for example, text in played.help_examples:
        by_command[example.verb] = as_typed(example), text or by_command[example.verb][1]
    return list(by_command.values())


def _fitted(width: int) -> int:
    return max(WIDTH // 2, min(width or WIDTH, WIDTH))


def _family(name: str, width: int) -> Iterator[Line]:
    family = family_of(name)
    yield from _heading(f"longbox {name} SUBCOMMAND [OPTIONS]", summary(name), width)
    yield from _section(
        "Subcommands", [(word, first_sentence(each.description)) for word, each in family.items()], width
    )
    yield from _examples([each.example for each in family.values()], width)
    yield from ["", f"`longbox help {name} {next(iter(family))}` gives one subcommand's options."]


def _command(syntax: Syntax, width: int, state: GameState | None) -> Iterator[Line]:
    usage = " ".join(["longbox", syntax.name, *map(_form, syntax.arguments), "[OPTIONS]"])
    yield from _heading(usage, syntax.verb.description, width)
    yield from _examples([syntax.verb.example], width)
    yield from _short_cuts(width) if syntax.name == "play" else ()
    yield from _section("Arguments", [(_form(each), each.help) for each in syntax.arguments if each.help], width)
    for title, shared in (("Options", False), ("Shared options", True)):
        options = [each for each in syntax.options if each.shared == shared and each is not HELP]
        yield from _section(title, [_option(each, state) for each in options], width)


def _form(argument: Argument) -> str:
    form = f"[{placeholder(argument)}]" if argument.optional else placeholder(argument)
    return f"{form}..." if argument.repeats else form


def _option(option: Option, state: GameState | None) -> tuple[str, str]:
    value = "" if option.kind == "flag" else f" {placeholder(option)}"
    listed = _choices(option, state)
    choices = f" One of: {', '.join(listed)}." if listed else ""
    default = f" Default: {option.default}." if value and option.default else ""
    return ", ".join(
        sorted(flags_of(option), key=lambda flag: flag.startswith("--"))
    ) + value, option.help + choices + default


def _choices(option: Option, state: GameState | None) -> list[str]:
    """Those that depend on the games."""
    if option.kind == "game":
        return list(systems())
    games = games_at(state) if state else every_game()
    return list(dict.fromkeys(word for game in games for word in game.choices(option.kind)))


def _heading(usage: str, description: str, width: int) -> Iterator[Line]:
    yield from (Styled(line, "strong") for line in _wrapped(f"Usage: {usage}", width, hanging=" " * 11))
    for paragraph in description.split("\n\n"):
        yield from ["", *_wrapped(" ".join(paragraph.split()), width)]


def _examples(examples: Sequence[str], width: int) -> Iterator[Line]:
    yield from ["", Styled("Example" + "s" * (len(examples) > 1), "strong")]
    for example in examples:
        *broken, last = _wrapped(f"  longbox {example}", width - 2, hanging=" " * 6)
        yield from [*(f"{line} \\" for line in broken), last]


def _section(title: str, rows: Iterable[tuple[str, str]], width: int, column: int = 0) -> Iterator[Line]:
    if not (rows := list(rows)):
        return
    column = column or max((len(term) for term, _ in rows if len(term) <= WIDEST_TERM), default=0)
    yield from ["", Styled(title, "strong")]
    for term, text in rows:
        lines = _wrapped(text, width - column - 4)
        beside = lines.pop(0) if lines and len(term) <= column else ""
        yield ["  ", Styled(term, "hint"), beside and " " * (column - len(term) + 2) + beside]
        yield from (" " * (column + 4) + line for line in lines)


def _wrapped(text: str, width: int, hanging: str = "") -> list[str]:
    return wrap(text, width, subsequent_indent=hanging, break_on_hyphens=False)
