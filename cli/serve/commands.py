"""Parsing and running a command sent over HTTP: which commands may be sent, and asking a phone for real dice."""

import io
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from longbox.cli.app import invoke
from longbox.cli.context import Context
from longbox.cli.parsing.lookup import find, missing_subcommand, syntax_in
from longbox.cli.parsing.syntax import CAMPAIGN, HELP, Syntax
from longbox.cli.parsing.words import split_line, split_shared
from longbox.engine.campaign import Campaign
from longbox.engine.core.dice import pattern
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.request import Request
from longbox.engine.history.player_dice import Thrown, Wanted
from longbox.engine.narration.spans import Line
from longbox.engine.seating.seat import NotAllowed, Seat, permit_verb
from longbox.engine.verbs.parameters import Misuse, Parameter
from longbox.engine.verbs.verb import Verb
from longbox.events.refusal import Refusal

COMMAND_LENGTH = 4000
Faces = tuple[int, ...] | None  # None leaves a roll to the engine


class Asked(Struct, frozen=True):
    """The body of a request to play."""

    id: Annotated[str, Meta(min_length=1, max_length=128)]
    command: Annotated[str, Meta(max_length=COMMAND_LENGTH)]
    nonce: Annotated[str, Meta(max_length=128, pattern=r"\A[ -~]*\Z")] = ""
    lines: bool = False  # answer with what a terminal would print, too
    turn: Annotated[str, Meta(max_length=128)] = ""  # the view's, to be played only while it is still that turn
    waited: float = 0  # seconds since the player asked
    thrown: Annotated[list[Faces], Meta(max_length=50)] | None = None  # real dice, in the order asked for


class ParsedCommand(NamedTuple):
    syntax: Syntax
    values: dict[str, Any]
    words: str


class DiceWanted(Exception):
    """Nothing was played. `error` says why the last faces given will not do."""

    def __init__(self, wanted: Wanted, error: str = "") -> None:
        self.wanted, self.error = wanted, error


class Transcript(Context):
    """Keeps what a command would print."""

    def __init__(self, campaign: Campaign, request: Request, *, tells: bool) -> None:
        super().__init__()
        self.opened, self.request, self._tells = campaign, request, tells
        self.scripted, self.colour, self.width = True, False, 0
        self.out = self._written = io.StringIO()
        self._said: list[Line] = []
        self.outcome: Outcome | None = None

    @property
    def lines(self) -> list[Line]:
        return [*self._said, *self._written.getvalue().splitlines()]

    def say(self, lines: Iterable[Line]) -> None:
        self._said += lines

    def report(self, outcome: Outcome) -> None:
        self.outcome = outcome
        if self._tells:
            super().report(outcome)


def runs_over_http(verb: Verb[Any]) -> bool:
    is_of_a_campaign = verb.mode in ("plays", "writes", "reads") or verb.name == "help"
    return is_of_a_campaign and not verb.takes_path and not verb.settings.get("runs_long")


def parse(campaign: Campaign, seat: Seat | None, line: str, *, is_quoted: bool = False) -> ParsedCommand:
    """With no `seat` it is the Narrator's. No text is ever made into a path."""
    naming, shared = split_shared(split_line(line))
    if not naming:
        raise Misuse("There is no command here.")
    verb, rest = find(naming)
    if verb is None:
        raise missing_subcommand(naming[0])
    if seat:
        permit_verb(verb)
    if not runs_over_http(verb):
        raise NotAllowed(f"`{verb.command}` runs only in a terminal.")
    syntax = syntax_in(verb, campaign.table())
    typed = syntax.split([*shared, *rest])
    for option in typed.options:
        if option is CAMPAIGN or option.kind == "file":
            raise NotAllowed(f"--{option.word} names a file, so it can be given only in a terminal.")
    if HELP in typed.options and not is_quoted:
        return parse(campaign, seat, f"help {verb.command}")

    def value(parameter: Parameter, text: str) -> Any:
        return _quoted(campaign, seat, text) if parameter.kind == "command" and not parameter.is_list else text

    values = syntax.values(typed, value)
    if is_quoted and not syntax.only_plays(typed):
        raise Refusal("quoted.plays-nothing")
    return ParsedCommand(syntax, values, syntax.echo(typed))


def _quoted(campaign: Campaign, seat: Seat | None, text: str) -> object:
    syntax, values, words = parse(campaign, seat, text, is_quoted=True)
    if seat:
        return seat.quoted(syntax.verb, values, words)

    def perform(past: Campaign) -> object:
        return past.perform(syntax.verb, values, Request(words=words))

    return perform


def run(campaign: Campaign, seat: Seat | None, parsed: ParsedCommand, asked: Asked) -> Transcript:
    """A writing command is run with the write lock held."""
    syntax, values, words = parsed
    request = Request(words=words, nonce=asked.nonce)
    transcript = Transcript(campaign, replace(request, viewer=seat.viewer) if seat else request, tells=asked.lines)
    if not seat:
        invoke(transcript, syntax, values, words)
    elif not syntax.verb.writes:
        seat.permit(syntax.verb, values)
        invoke(transcript, syntax, values, words)
    elif asked.thrown is None or not (asked.thrown or seat.own_rollers):
        transcript.report(seat.play(syntax.verb, values, request))
    else:
        transcript.report(_with_real_dice(campaign, seat, parsed, request, asked.thrown))
    return transcript


def _with_real_dice(
    campaign: Campaign, seat: Seat, parsed: ParsedCommand, request: Request, given: Sequence[Faces]
) -> Outcome:
    """The phone sends every roll so far each time, so the server keeps nothing while a player throws."""
    seat.require_own_dice(())
    dice, waiting, outcomes = campaign.player_dice(lambda roll: True), list(given), list[Outcome]()
    dice.rollers = seat.own_rollers

    def play(thrown: Thrown) -> None:
        outcomes.append(seat.play(parsed.syntax.verb, parsed.values, replace(request, thrown=thrown)))

    def ask(wanted: Wanted) -> Faces:
        if not waiting:
            raise DiceWanted(wanted)
        if (faces := waiting.pop(0)) is not None:
            try:
                pattern(wanted.roll.dice).check(wanted.label, faces)
            except Refusal as impossible:
                raise DiceWanted(wanted, impossible.cause) from None
        return faces

    dice.settle(play, ask)
    return outcomes[-1]
