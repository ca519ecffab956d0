"""Running one command from its words: dispatch to its verb or presenter, printing a refusal, and exit codes."""

import os
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from longbox.cli.context import Context, with_home
from longbox.cli.declare import Invocation
from longbox.cli.output.spelling import as_typed
from longbox.cli.output.streams import is_closed_pipe, prepare_output
from longbox.cli.output.terminal import complain
from longbox.cli.parsing.lookup import find, missing_subcommand, syntax_in, syntax_of
from longbox.cli.parsing.syntax import HELP, JSON, Syntax, Typed
from longbox.cli.parsing.words import campaign_named, split_line, split_shared
from longbox.engine.campaign import Campaign
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.request import Request
from longbox.engine.narration.notices import refusal_lines
from longbox.engine.narration.spelling import SPELLING
from longbox.engine.verbs.parameters import Misuse, Parameter
from longbox.engine.verbs.verb import Verb
from longbox.events.refusal import FileFault, Refusal

REFUSED, MISUSED, INTERRUPTED = 1, 2, 130


def run(words: Sequence[str], context: Context | None = None) -> int:
    """Play one command as a process would, and return its exit code."""
    prepare_output()
    context = context or Context()
    spelling = SPELLING.set(as_typed)
    try:
        dispatch(context, words)
        with _file_faults(context, since=0):
            sys.stdout.flush()
    except Refusal as refusal:
        report_refusal(refusal)
        return MISUSED if isinstance(refusal, Misuse) else REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not is_closed_pipe(error):  # or else the reader, such as `head`, has all that it wants
            raise
    finally:
        SPELLING.reset(spelling)
        context.close()
        _drop_unwritable_output()
    return 0


def dispatch(context: Context, words: Sequence[str]) -> None:
    naming, shared = split_shared(words)
    if not naming or naming[0].startswith("-"):
        from longbox.cli.root import answer

        context.choose_campaign(campaign_named(shared))
        answer(context, naming)
        return
    verb, rest = find(naming)
    if verb is None:
        if not rest and (context.scripted or context.json or "--json" in shared):
            raise missing_subcommand(naming[0])
        _say_help(context, naming[:1], words)
        return
    syntax, typed = _read(context, verb, [*shared, *rest])
    if HELP in typed.options:
        _say_help(context, verb.command.split(), words)
        return
    with _file_faults(context, since=context.commits):
        values = syntax.values(typed, partial(_value, context))
        context.choose_campaign(typed.campaign)
        context.json = context.json or JSON in typed.options
        invoke(context, syntax, values, syntax.echo(typed))


def _read(context: Context, verb: Verb[Any], words: list[str]) -> tuple[Syntax, Typed]:
    """The games' own options are loaded only for a line that needs them: those in play first, and then the rest."""
    syntax = syntax_of(verb)
    if verb.signature.game_options and not syntax.knows_options(words):
        syntax = syntax_in(verb, context.state_if_any(syntax.split(words, unfinished=True).campaign))
        syntax = syntax if syntax.knows_options(words) else syntax_in(verb, None)
    return syntax, syntax.split(words)


def invoke(context: Context, syntax: Syntax, values: dict[str, Any], words: str) -> None:
    verb = syntax.verb
    if context.request.viewer.players and verb.mode != "reads" and verb.name != "help":
        _play_for_players(context, syntax, values, words)
    elif verb.mode == "terminal":
        verb.signature.apply(values, context)
    elif syntax.presenter:
        own = {option.name: values.pop(option.name) for option in syntax.presenting if option.name in values}
        syntax.presenter.signature.apply(own, context, Invocation(context, verb, values, words))
    elif isinstance(result := Invocation(context, verb, values, words).run(), Outcome):
        context.report(result)
    elif lines := verb.settings.get("lines"):
        context.answer(result, partial(lines, result))
    else:
        context.write_json(result)


def _play_for_players(context: Context, syntax: Syntax, values: dict[str, Any], words: str) -> None:
    """A writing verb's presenter is for the Narrator, so only the outcome is told."""
    verb = syntax.verb
    plain = verb.writes and all(option.name not in values for option in syntax.presenting)
    try:
        result = Invocation(context, verb, values, words).run() if plain else None
    except Refusal as refusal:
        if verb.settings.get("shared_screen") != "finds-secrets" or isinstance(refusal, Misuse | FileFault):
            raise
        raise Refusal("viewers.withheld-refusal") from None
    if not isinstance(result, Outcome):
        raise Refusal("viewers.narrators-own", command=verb.command)
    context.report(result)


def _value(context: Context, parameter: Parameter, text: str) -> Any:
    if parameter.kind == "file" and text not in ("", "-"):
        return context.folder / with_home(text)
    return _quoted(context, text) if parameter.kind == "command" and not parameter.is_list else text


def _quoted(context: Context, text: str) -> Callable[[Campaign], object]:
    """A command given to another, as in `retcon 7 --to "attack Ember Undertow"`. It is read, and not yet played."""
    naming, shared = split_shared(split_line(text))
    if not naming:
        raise Refusal("quoted.empty")
    verb, rest = (None, naming) if naming[0].startswith("-") else find(naming)
    if verb and verb.writes:
        syntax, typed = _read(context, verb, [*shared, *rest])
        if syntax.only_plays(typed):
            viewer, values = context.request.viewer, syntax.values(typed, partial(_value, context))
            if viewer.players and verb.settings.get("shared_screen") == "finds-secrets":
                raise Refusal("viewers.narrators-own", command=verb.command)
            request = Request(words=syntax.echo(typed), viewer=viewer)
            context.choose_campaign(typed.campaign)
            return lambda past: past.perform(verb, values, request)
    raise Refusal("quoted.plays-nothing")


def _say_help(context: Context, topic: Sequence[str], words: Sequence[str]) -> None:
    from longbox.cli.parsing.help import help_lines

    context.say(help_lines(topic, context.width, context.state_if_any(campaign_named(words))))


def report_refusal(refusal: Refusal) -> None:
    complain(refusal_lines(refusal))


@contextmanager
def _file_faults(context: Context, *, since: int) -> Generator[None]:
    """A failure may come after the commit, and whoever took it for a refusal would play the command twice."""
    try:
        try:
            yield
        except OSError as error:
            if is_closed_pipe(error):
                raise
            raise FileFault(f"Cannot use {error.filename or 'the input or output'}: {error.strerror}.") from error
    except FileFault as fault:
        if context.commits > since:
            raise FileFault(fault.cause, "The command is in the log all the same; do not repeat it.") from fault
        raise


def _drop_unwritable_output() -> None:
    """Or else Python would try again on its way out, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
