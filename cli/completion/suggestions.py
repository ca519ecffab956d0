"""Choosing and ordering Tab suggestions for a half-typed line, in both `play` and the user's own shell."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from longbox.cli.parsing.lookup import command_names, family_of, find, summary, syntax_in
from longbox.cli.parsing.syntax import Syntax, flags_of
from longbox.cli.parsing.words import split_shared
from longbox.engine.campaign import Campaign
from longbox.engine.core.names import everyone, mentions, squash
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.reports.completions import character_names, common_names, own_names
from longbox.engine.verbs.parameters import Argument, Option, Parameter
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState
from longbox.projections.view import NARRATORS, Viewer

FILES = "\0"  # in place of a suggestion: the caller lists files in its own way


class Suggestion(NamedTuple):
    value: str
    help: str = ""


def suggestions(
    campaign: Campaign | None,
    words: Sequence[str],
    begun: str,
    actor: Character | None = None,
    viewer: Viewer = NARRATORS,
) -> list[Suggestion]:
    """For the word `begun`, after `words`. `actor` is whoever is meant when the line names nobody."""
    if words and words[-1] in ("-c", "--campaign"):
        return [Suggestion(FILES)]
    try:
        state = campaign.view(viewer).playable_state if campaign else None
        # Without the campaign itself, no branch or mark is offered.
        found = list(_candidates(None if viewer.players else campaign, state, split_shared(words)[0], begun, actor))
    except Refusal:  # what is typed so far makes no command, and Enter will say why
        return []
    wanted = squash(begun)
    distinct = {squash(each.value): each for each in reversed(found)}
    found = [each for each in dict.fromkeys(found) if each.value == FILES or distinct[squash(each.value)] == each]
    fitting = [each for each in found if each.value == FILES or _begins(each.value, begun, wanted)]
    if fitting or not actor or not begun.isalpha():  # the user's own shell keeps only what begins with the word
        return fitting
    return [each for each in found if mentions(begun, each.value)]


def _begins(value: str, begun: str, wanted: str) -> bool:
    if wanted and begun.endswith(("-", " ")) and squash(value) == wanted:  # `thug-` is on its way to a number
        return False
    return value.startswith(begun) if begun.startswith("-") and "=" not in begun else squash(value).startswith(wanted)


def _candidates(
    campaign: Campaign | None, state: GameState | None, words: list[str], begun: str, actor: Character | None
) -> Iterator[Suggestion]:
    verb, rest = find(words) if words else (None, [])
    if verb is None:
        yield from _commands(state, words, begun)
        return
    if len(words) == 1:  # a command such as `map` has subcommands as well
        yield from _commands(state, words, begun)
    syntax = syntax_in(verb, state)
    arguments, typed, _, waiting = syntax.split(rest, unfinished=True)
    flag, equals, _ = begun.partition("=")
    if begun.startswith("-") and not waiting and not equals:
        yield from _options(syntax, typed)
        return
    lead = ""
    if equals and flag in syntax.flags:
        waiting, lead = syntax.flags[flag], f"{flag}="
    named = _first_named(state, arguments)
    parameters = [waiting] if waiting else _open(syntax, arguments, named, actor)
    if any(each.kind == "command" and each.is_list for each in parameters):
        yield from _commands(state, arguments, begun)
        return
    who = _subject(syntax, arguments, named, actor)
    for parameter in parameters:
        for value in _values(campaign, state, parameter, who, begun.removeprefix(lead)):
            yield Suggestion(value if value == FILES else lead + value)


def _commands(state: GameState | None, words: Sequence[str], begun: str) -> Iterator[Suggestion]:
    if not words:
        yield from (Suggestion(name, summary(name)) for name in command_names(state, begun.lower()))
    elif len(words) == 1:
        yield from (Suggestion(word, each.description) for word, each in family_of(words[0].lower()).items() if word)


def _options(syntax: Syntax, typed: Collection[Option]) -> Iterator[Suggestion]:
    for option in syntax.options:
        if option not in typed or (option.is_list and not option.tactic):
            yield from (Suggestion(flag, option.help) for flag in flags_of(option) if flag.startswith("--"))


def _first_named(state: GameState | None, arguments: Sequence[str]) -> Character | None:
    if state and arguments:
        with suppress(Refusal):
            return everyone(state, arguments[0])[0]
    return None


def _open(syntax: Syntax, words: Sequence[str], named: Character | None, actor: Character | None) -> list[Argument]:
    as_written = _reachable(syntax.arguments, len(words))
    if not (actor and syntax.subject) or named:
        return as_written
    return _reachable(syntax.arguments[1:], len(words)) + (as_written if not words else [])


def _reachable(arguments: Sequence[Argument], filled: int) -> list[Argument]:
    """Those that the next word could go in, after `filled` words."""

    def onward(place: int) -> set[int]:
        if place >= len(arguments):
            return set()
        return {place} | (onward(place + 1) if arguments[place].optional else set[int]())

    places = onward(0)
    for _ in range(filled):
        staying = {place for place in places if arguments[place].repeats}
        places = staying | {later for place in places for later in onward(place + 1)}
    return [arguments[place] for place in sorted(places)]


def _subject(
    syntax: Syntax, arguments: Sequence[str], named: Character | None, actor: Character | None
) -> Character | None:
    """Whose powers and skills to offer. In `attack thug --with`, the one name so far is the target's."""
    needs_target = any(each.kind == "character" and not each.optional for each in syntax.arguments[1:2])
    only_a_target = len(arguments) == 1 and needs_target
    return actor if actor and only_a_target else named or actor


def _likeliest_first(actor: Character | None) -> Callable[[Character], tuple[bool, bool]]:
    """Foes come before friends, and the fallen last."""
    return lambda who: (not standing(who), actor is not None and are_friends(who, actor))


def _values(
    campaign: Campaign | None, state: GameState | None, parameter: Parameter, who: Character | None, begun: str
) -> Iterator[str]:
    yield from parameter.choices
    if parameter.kind == "file":
        yield FILES
    if state and parameter.kind == "character":
        is_target = isinstance(parameter, Argument) and parameter.role == "target"
        yield from character_names(state, _likeliest_first(who) if is_target else None)
    own = own_names(state, who, parameter.names) if state and who else []
    yield from own
    # Their own few come first and alone; what anyone may try is offered once the letters rule those out.
    if parameter.kind == "condition" or not any(squash(name).startswith(squash(begun)) for name in own):
        for kind in parameter.names:
            if who or kind != "skill" or begun:
                yield from common_names(campaign, who, kind)
