"""The registry of built-in and plug-in games, the default game, and finding a character's game.

A game is imported only when it is asked for.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import NoReturn

from longbox.engine.core.contract import Game
from longbox.engine.core.names import pick
from longbox.events.message import Message, say
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState

ENTRY_POINTS = "longbox.games"
DEFAULT_GAME = "bash"
# The same as this package's own entry points. Reading those would add tens of milliseconds to every command.
BUILT_IN = {
    "bash": "longbox.engine.games.bash.game:Bash",
    "case": "longbox.engine.games.case:Case",
    "blues": "longbox.engine.games.blues:Blues",
    "supermen": "longbox.engine.games.supermen:Supermen",
}


@cache
def _plug_ins() -> dict[str, str]:
    from importlib.metadata import entry_points

    found = sorted((each.name, each.value) for each in entry_points(group=ENTRY_POINTS))
    return {system: target for system, target in found if system not in BUILT_IN}


def systems() -> Iterator[str]:
    """Every game's name, the built-in ones first. Entry points are read only if the caller goes on past those."""
    yield from BUILT_IN
    yield from _plug_ins()


class _Unavailable(Game):
    """Stands in for a game that a campaign names and that cannot be loaded.

    What was played can still be told, in the default terms. Anything that needs one of its rules is refused.
    """

    parts = {}

    def __init__(self, system: str, why: Message) -> None:
        super().__init__(system)
        self.title, self._why = system, why

    @property
    def rulebook(self) -> NoReturn:  # pyright: ignore[reportIncompatibleVariableOverride]
        raise self.no_rule()

    def definitions_for(self, part: str) -> Mapping[str, object]:
        if part != "spends":  # its offers are asked for after an action is logged, when it is too late to refuse
            raise self.no_rule()
        return {}

    def no_rule(self) -> Refusal:
        return Refusal(self._why)


@cache
def game(system: str) -> Game:
    target = BUILT_IN.get(system) or _plug_ins().get(system)
    if target is None:
        return _Unavailable(system, say("games.not-installed", system=system, systems=tuple(systems())))
    try:
        return resolve_name(target)(system)
    except Exception as error:  # another package's code may fail in any way
        if system in BUILT_IN:
            raise
        return _Unavailable(system, say("games.not-loaded", system=system, error=str(error)))


def every_game(first: str = "") -> Iterator[Game]:
    """Each game is loaded only as it is reached."""
    if first:
        yield game(first)
    yield from (game(system) for system in systems() if system != first)


def game_with(part: str, system: str) -> Game:
    """For an optional part: the game named if it has one, and otherwise the first game that does."""
    return next(each for each in every_game(system) if each.has(part))


def multiplied_dice() -> str:
    """The dice that a multiplier means when it is typed with none, as in "x3"."""
    return next(each.multiplied_dice for each in every_game() if each.multiplied_dice)


def game_of(first: Character, *others: Character) -> Game:
    for other in others:
        if other.sheet.system != first.sheet.system:
            raise Refusal(
                "games.mixed",
                first=first.name,
                first_game=game_of(first).title,
                other=other.name,
                other_game=game_of(other).title,
            )
    return game(first.sheet.system)


def game_for(state: GameState, holder: Character) -> Game:
    """The Narrator's game is that of the fight, or else the one that everyone plays, or else the campaign's."""
    if holder is not state.narrator:
        return game_of(holder)
    present = state.fight.priority if state.fight and state.fight.priority else state.characters
    systems = {state.characters[who].sheet.system for who in present}
    return game(systems.pop() if len(systems) == 1 else state.system)


def games_at(state: GameState) -> list[Game]:
    systems = (state.system, *(character.sheet.system for character in state.characters.values()))
    return [game(system) for system in dict.fromkeys(systems)]


def system_named(text: str) -> str:
    """A game's name or title, or the start of one."""
    if text in systems():
        return text
    titles = {each.title: each.system for each in every_game()}
    return pick(text, {system: system for system in systems()} | titles, say("games.game"))
