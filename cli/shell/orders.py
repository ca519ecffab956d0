"""Turning a line typed in `play` into a full command: quit words, dice after a slash, and applying the shorthand."""

from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from longbox.cli.parsing.lookup import family_of, find, syntax_in
from longbox.cli.parsing.syntax import HELP, HELP_FLAGS, MissingArgument, Syntax
from longbox.cli.parsing.words import quote, split_shared, typed_words, unprefixed
from longbox.cli.shell.implied_actor import acting, implied_names, in_panel_of
from longbox.cli.shell.phrases import is_numbering, phrased
from longbox.cli.shell.shorthand import check_is_nobody_elses, with_command_in_full, with_its_command, with_its_target
from longbox.cli.shell.targets import with_foes_named, with_single_blows
from longbox.cli.shell.typed_dice import is_dice
from longbox.engine.campaign import Campaign
from longbox.engine.commands.play.attack import check_whose_foes
from longbox.engine.core.command import decode_command
from longbox.engine.core.names import candidates, ids
from longbox.engine.core.outcome import Offer
from longbox.engine.history.player_dice import own_rollers
from longbox.engine.history.refs import LAST
from longbox.engine.mechanics.free_dice import looks_like_dice
from longbox.engine.verbs.parameters import Misuse
from longbox.engine.verbs.verb import Verb
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

QUIT = ("quit", "exit")
NOT_HERE = ("play", "demo", "restore")


class Order(NamedTuple):
    words: list[str]  # as they would be typed after `longbox`
    name: str
    verb: Verb[Any] | None = None  # None when it only asks for help, or to leave
    implied: Sequence[str] = ()  # the names that were filled in
    asks_dice: bool = False  # someone at the table throws their own
    given: Collection[str] = ()  # the parameters that its options set
    as_written: bool = False
    dice: str = ""  # real dice that came at the end of the line
    target_is_implied: bool = False

    @property
    def quits(self) -> bool:
        return self.name in QUIT

    @property
    def wants_help(self) -> bool:
        return self.name == "help"

    @property
    def only_reads(self) -> bool:
        return self.verb is None or self.verb.mode == "reads"

    @property
    def amends(self) -> bool:
        return bool(self.verb and self.verb.amends)

    @property
    def leans_on_the_table(self) -> bool:
        """Its meaning depends on whose panel it is, or on what was played last."""
        return bool(self.implied or (self.verb and self.verb.follows_play))


def order_in(campaign: Campaign, line: str, offer: Offer | None) -> Order | None:
    """None if there is nothing to do. After the word `longbox`, a line is taken just as it is written."""
    return order_at(campaign, campaign.table(), line, offer)


def next_order(state: GameState, *name: str) -> Order:
    return Order(["next", *name], "next", find(["next"])[0], asks_dice=bool(own_rollers(state)))


def fight_end_order(state: GameState) -> Order:
    return Order(["fight", "end"], "fight", find(["fight", "end"])[0], asks_dice=bool(own_rollers(state)))


def order_at(campaign: Campaign, state: GameState, line: str, offer: Offer | None) -> Order | None:
    """As `order_in`, with the names and the acting character of `state`."""
    if not line.strip():
        return next_order(state) if state.fight else None
    typed = typed_words(line)
    naming, shared = split_shared(unprefixed(typed))
    if not naming:
        return None
    as_written = "longbox" in (word.lower() for word in typed[: len(typed) - len(naming) - len(shared)])
    if not as_written and with_its_command(state, naming) == naming:
        naming = with_command_in_full(campaign, naming)
    name = naming[0].lower()
    if name in QUIT and len(naming) == 1:
        return Order(naming, name)
    if name in (*HELP_FLAGS, "?"):
        return Order(["help", *naming[1:]], "help")
    if is_dice(" ".join(naming)):
        raise Refusal("No dice are wanted now.", "Give them after the action, as in `attack NAME / 4 3 6 5`.")
    if name in NOT_HERE or name.startswith("-"):
        raise Refusal(f"`{naming[0][:200]}` cannot be used here.", "Start with a command; `help` lists them.")
    aimed = naming if as_written else with_its_target(state, naming)
    target_is_implied = aimed != naming
    naming, dice = (naming, "") if as_written else _dice_apart(state, aimed)
    naming = naming if as_written else with_its_command(state, naming)
    is_short, name = name != naming[0].lower(), naming[0].lower()
    if is_short and acting(state):
        check_whose_foes(state, acting(state)[0], naming[1:2] if name == "attack" else naming[2:3])
    if not as_written:
        check_is_nobody_elses(campaign, naming)
    verb, rest = find(naming)
    if verb is None:
        return Order(naming, "help")
    syntax = syntax_in(verb, state)
    if not as_written:
        reading = _before(campaign, LAST, by_its_actor=True) if name == "instead" else state
        rest = phrased(reading, syntax, rest)
        if name == "instead" and acting(reading):
            rest = with_foes_named(reading, acting(reading)[0], rest)
        rest = _with_quoted_spelt_out(campaign, syntax, rest)
    offered = offer.step.words[0] if offer and offer.step.verb == name else ""
    names = [] if as_written else implied_names(campaign, state, syntax, rest, offered, is_short=is_short)
    if name == "attack" and (names or is_short):
        rest = _with_targets_spelt_out(state, syntax, rest, is_implied=bool(names))
    words = [*syntax.name.split(), *names, *shared, *rest]
    if offer or (syntax.subject and not state.fight):
        # A slip must not end a pause, and a name that could not be implied needs a word of explanation.
        reader = syntax_in(verb, None) if not syntax.knows_options(rest) else syntax
        if HELP in (sorted_words := reader.split([*names, *shared, *rest])).options:
            return Order(words, "help")
        try:
            reader.values(sorted_words, lambda _, text: text)
        except MissingArgument as missing:
            if offer:
                raise
            raise Misuse(missing.cause, "It is nobody's panel, so say who acts.", missing.details) from None
    options = syntax.split(rest, unfinished=True).options
    given = {option.name for option in options}
    return Order(words, name, verb, names, bool(own_rollers(state)), given, as_written, dice, target_is_implied)


def _with_targets_spelt_out(state: GameState, syntax: Syntax, words: list[str], *, is_implied: bool) -> list[str]:
    actor = [] if is_implied else words[:1]
    attackers = candidates(state, actor[0]) if actor else acting(state)
    if not attackers:
        return words
    aimed = with_foes_named(state, attackers[0], words[len(actor) :])
    return [*actor, *with_single_blows(state, syntax, attackers, aimed)]


def _dice_apart(state: GameState, words: list[str]) -> tuple[list[str], str]:
    """In `attack eel / 4 3 6 5` the faces follow a slash. In a note, or among free dice, a slash is itself."""
    words = _with_a_slash(state, words)
    place = words.index("/") if "/" in words else 0
    command, dice = words[:place], " ".join(words[place + 1 :])
    terms = (word for word in command if looks_like_dice(word) and not word.startswith("--"))
    if not (command and (is_dice(dice) or not dice)) or any("d" in word.lower() for word in terms):
        return words, ""
    verbs = family_of(command[0].lower()).values()
    takes_text = any(each.kind == "text" for verb in verbs for each in verb.signature.arguments)
    return (words, "") if takes_text or words[place - 2 : place - 1] == ["--for"] else (command, dice)


def _with_a_slash(state: GameState, words: list[str]) -> list[str]:
    """An attack's faces need no spaces round their slash, nor any slash unless the first could be a copy's number."""
    if (family_of(words[0].lower()) and words[0].lower() != "attack") or any(word[:1] == "-" for word in words):
        return words
    place = next((at for at, word in enumerate(words) if "/" in word), 0)
    before, _, after = words[place].partition("/")
    if place and is_dice(" ".join([after, *words[place + 1 :]])):
        return [*words[:place], *filter(None, [before, "/", after]), *words[place + 1 :]]
    faces = list(takewhile(str.isdecimal, reversed(words[1:])))[::-1]
    command = words[: len(words) - len(faces)]
    if len(faces) < 2 or len(command) < 2 or with_its_command(state, command)[0].lower() != "attack":
        return words
    name = next(word for word in reversed(command) if not is_numbering(word))
    if not candidates(state, copy := f"{name} {faces[0]}"):
        return [*command, "/", *faces]
    said, are_copies = " ".join(command), all(candidates(state, f"{name} {face}") for face in faces)
    involved = [*acting(state), *(who for word in command[1:] for who in candidates(state, word))]
    if are_copies and set(own_rollers(state)).isdisjoint(ids(involved)):  # nobody here would be asked for dice
        return words
    all_names = f" If there are none, end with it: `{' '.join(words)} /`." * are_copies
    raise Refusal(
        f'"{copy}" could be a name, or a name and a die.',
        f"Put a slash before the dice: `{said} {faces[0]} / ...` or `{said} / {faces[0]} ...`.{all_names}",
    )


def _with_quoted_spelt_out(campaign: Campaign, syntax: Syntax, words: list[str]) -> list[str]:
    """A quoted command takes the same shorthand, for whoever acts where it will go."""
    if not any(each.kind == "command" and not each.is_list for each in (*syntax.arguments, *syntax.options)):
        return words
    arguments, options, *_ = syntax.split(words, unfinished=True)
    quoted = {text: option.name for option, texts in options.items() if option.kind == "command" for text in texts}
    quoted |= {text: "" for slot, text in zip(syntax.arguments, arguments, strict=False) if slot.kind == "command"}

    def spelt_out(text: str) -> str:
        if syntax.arguments[0].kind == "character":
            state = in_panel_of(campaign.table(), candidates(campaign.table(), arguments[0]))
        else:
            state = _before(campaign, arguments[0], by_its_actor=quoted[text] == "to")
        order = order_at(campaign, state, text, None)
        return " ".join(map(quote, order.words)) if order and order.verb else text

    return [spelt_out(word) if word in quoted and word.strip() and arguments else word for word in words]


def _before(campaign: Campaign, ref: str, *, by_its_actor: bool) -> GameState:
    """The state just before an action. If there is no such action, the command will say so."""
    try:
        row = campaign.journal.log.row(campaign.head(ref))
        actors: str | tuple[str, ...] = getattr(decode_command(row.command), "who", ())
        state = campaign.table(f"row:{row.parent}")
    except Refusal:
        return campaign.table()
    cast = [who for who in state.characters.values() if who.id in ([actors] if isinstance(actors, str) else actors)]
    return in_panel_of(state, cast) if cast and by_its_actor else state
