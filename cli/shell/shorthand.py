"""A move or power as a verb: `grab eel` is `attack eel --with grab`, and `flight` is `use flight`."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from longbox.cli.parsing.lookup import command_names, family_of
from longbox.cli.parsing.words import quote
from longbox.cli.shell.implied_actor import acting
from longbox.cli.shell.phrases import LONGEST_NAME, is_numbering
from longbox.engine.campaign import Campaign
from longbox.engine.commands.play.attack import is_in_action
from longbox.engine.core import secret_names
from longbox.engine.core.games import game_of
from longbox.engine.core.names import ambiguous, candidates, everyone, listing, mentions, squash
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.reports.completions import own_names, understands
from longbox.engine.verbs.parameters import Misuse
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState
from longbox.projections.view import PLAYERS

FEWEST_LETTERS = 3


def with_its_command(state: GameState, words: Sequence[str]) -> list[str]:
    """The words as they are, if they start with a command or with nothing that the actor can do."""
    first = words[0].lower()
    if family_of(first) or len(squash(first)) < FEWEST_LETTERS:
        return list(words)
    said = list(takewhile(lambda word: not word.startswith("-"), words))
    for size in range(min(len(said), LONGEST_NAME), 0, -1):
        means, names, options = " ".join(said[:size]), said[size:], words[len(said) :]
        named = [found[0] for word in names if (found := candidates(state, word))]
        if names and not candidates(state, names[0]) and not candidates(state, " ".join(names[:2])):
            continue
        if not names and (escape := _escape(state, means)):
            return ["use", escape, *options]
        for actor in (*acting(state)[:1], *named[:1]):
            if (command := _command(state, actor, means, [who for who in named if who is not actor])) is None:
                continue
            if command_names(state, first) and not _is_their_own(state, actor, means):  # a command, cut short
                return list(words)
            if command == "attack":
                return [command, *names, "--with", means, *options]
            own = 0 if actor in acting(state) else next(size for size in (2, 1) if _names(state, names[:size], actor))
            return [command, *names[:own], means, *names[own:], *options]
    return list(words)


def with_its_target(state: GameState, words: list[str]) -> list[str]:
    """`sword 2` is on the only foe who has that number, and `sword` alone is on the only foe who is standing."""
    means = list(takewhile(lambda word: not (is_numbering(word) or word.startswith(("-", "/"))), words))
    rest, actor, text = words[len(means) :], next(iter(acting(state)), None), " ".join(means)
    is_numbered, is_plain = bool(rest) and is_numbering(rest[0]), text.lower() == "attack"
    if not (actor and means) or (family_of(means[0].lower()) and not (is_plain and is_numbered)):
        return words
    foes = [who for who in secret_names.nameable(state) if is_in_action(state, who) and not are_friends(who, actor)]
    if is_numbered:
        foes = [who for who in foes if who.group and who in candidates(state, f"{who.group} {rest[0]}")]
    names = list(dict.fromkeys(who.group if is_numbered else who.name for who in foes))
    if not names or (len(names) > 1 and not is_numbered):
        return words
    if not is_plain and with_its_command(state, [*means, names[0]]) != ["attack", names[0], "--with", text]:
        return words
    if len(names) > 1:
        raise ambiguous(rest[0], (f"{name} {rest[0]}" for name in names))
    return [*means, *names, *rest] if is_numbered or _needs_a_target(state, actor, text, rest) else words


def _needs_a_target(state: GameState, actor: Character, means: str, options: Sequence[str]) -> bool:
    if _escape(state, means) or any(word.startswith(("--aim", "--off")) for word in options):
        return False
    game, is_a_power = game_of(actor), understands(state, actor, ["power"], means)
    return not is_a_power or game.needs_a_target(state, actor, game.uses.power_named(state, actor, means))


def _escape(state: GameState, text: str) -> str:
    """To someone who is held, `break` is Break Free, unless it begins a power of theirs."""
    for who in acting(state)[:1]:
        escape = game_of(who).escape_of(state, who)
        if escape and mentions(text, escape.move) and not _fitting(state, [who], text):
            return escape.move
    return ""


def with_command_in_full(campaign: Campaign, words: Sequence[str]) -> list[str]:
    """`enc sta 3` is `encounter start 3`. Letters that begin a power, weapon or move as well are refused."""
    first, *rest = words
    name = first.lower()
    if len(name) >= FEWEST_LETTERS and not family_of(name):
        state = _on_screen(campaign)
        if not (meant := command_names(state, name)):
            return list(words)
        meant += dict.fromkeys(each for _, each, _ in _fitting(state, state.characters.values(), name))
        for who in acting(state)[:1]:
            move = game_of(who).uses.power_named(state, who, name) if understands(state, who, ["power"], name) else ""
            meant += [move] if mentions(name, move) and move not in meant else []
        if len(meant) > 1:
            raise Misuse(f'"{first}" could be {listing(meant, "or")}.', "Type more of the word.")
        first = name = meant[0]
    if rest and len(rest[0]) >= FEWEST_LETTERS and "" not in family_of(name):
        subcommands = [each for each in family_of(name) if each.startswith(rest[0].lower())]
        rest[0] = subcommands[0] if len(subcommands) == 1 else rest[0]
    return [first, *rest]


def _on_screen(campaign: Campaign) -> GameState:
    """As much of the state as those who watch may know, in a form that the rules can run on."""
    return campaign.view(PLAYERS).playable_state if secret_names.are_hidden() else campaign.table()


def _fitting(state: GameState, cast: Iterable[Character], text: str) -> list[tuple[Character, str, str]]:
    """The weapons and powers that `text` could name, each with its owner and its kind."""
    return [
        (who, name, kind)
        for who in cast
        for kind in ("weapon", "power")
        for name in (own_names(state, who, [kind]) if who.on_stage else ())
        if mentions(text, name) or squash(name).startswith(squash(text))
    ]


def check_is_nobody_elses(campaign: Campaign, words: Sequence[str]) -> None:
    """A first word that is no command may be a power or weapon with an unknown target, or someone else's."""
    first = words[0].lower()
    if family_of(first) or len(squash(first)) < FEWEST_LETTERS or command_names(None, first):
        return
    state = _on_screen(campaign)
    owned = _fitting(state, state.characters.values(), first)
    _check_the_target(state, words)
    if not owned or any(who in acting(state) for who, _, _ in owned):
        return
    who, name, kind = owned[0]
    owners = dict.fromkeys(each.group_name for each, theirs, _ in owned if theirs == name)
    actor, means = quote(who.name), quote(name)
    line = f"attack {actor} TARGET --with {means}" if kind == "weapon" else f"use {actor} {means}"
    raise Refusal(f"{name} belongs to {listing(owners)}, and it is not their panel.", f"Say who acts: `{line}`.")


def _check_the_target(state: GameState, words: Sequence[str]) -> None:
    said = list(takewhile(lambda word: not word.startswith("-"), words))
    for size in range(min(len(said), LONGEST_NAME), 0, -1):
        means, names = " ".join(said[:size]), said[size:]
        is_a_move = any(understands(state, who, ["weapon"], means) for who in acting(state)[:1])
        if is_a_move or _fitting(state, state.characters.values(), means):
            if names and not candidates(state, names[0]) and not candidates(state, " ".join(names[:2])):
                everyone(state, names[0])  # which refuses it
            return


def _command(state: GameState, actor: Character, means: str, targets: Sequence[Character]) -> str | None:
    can_use = understands(state, actor, ["power"], means)
    if targets and understands(state, actor, ["weapon"], means):
        name = game_of(actor).attacks.means_named(state, actor, means)
        is_hostile = not are_friends(targets[-1], actor)
        is_a_move = name not in own_names(state, actor, ["power"])
        if not can_use or (is_hostile and is_a_move):
            return "attack"
        is_meant = is_hostile or name == game_of(actor).uses.power_named(state, actor, means)
        if is_meant and name in own_names(state, actor, ["weapon"]):
            return "attack"
    return "use" if can_use else None


def _is_their_own(state: GameState, actor: Character, means: str) -> bool:
    """A whole word of one of their powers, or the whole name of a move: `rest` is not short for `restore`."""
    words = [word for name in own_names(state, actor, ["power"]) for word in name.split()]
    if understands(state, actor, ["power"], means):
        words.append(game_of(actor).uses.power_named(state, actor, means))
    return squash(means) in map(squash, words)


def _names(state: GameState, words: Sequence[str], who: Character) -> bool:
    return len(words) == 1 or who in candidates(state, " ".join(words))
