"""Initiative order, the length of a round, and the stress check as a fight begins."""

from collections.abc import Sequence

from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.life import feel_the_stress
from longbox.engine.games.supermen.scores import score
from longbox.engine.mechanics.additive_rolls import roll_plus, situational
from longbox.engine.toolkit import Character, GameState, Part, Play, say


def priority(play: Play, who: Character) -> tuple[int, ...]:
    agility = score(play.state, who, "agility")
    parts = (Part(say("supermen.rolls.priority"), result=agility), *situational(play.command.mods, who, "priority"))
    return (roll_plus(play, who, "priority", "1d10", parts), agility)


def page_seconds(state: GameState) -> int:
    return RULEBOOK.values(state, "page-length")["seconds"]


def page_begins(play: Play, cast: Sequence[Character]) -> None:
    for who in cast:
        feel_the_stress(play, who)
