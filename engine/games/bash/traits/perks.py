"""Using up once-an-issue advantages that make a reroll or a Hero Die's use free, and which are left."""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.hooks import FREE
from longbox.engine.games.bash.traits.occupants import helm
from longbox.engine.games.bash.traits.questions import Favor, Perk
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, GameState, Play, say
from longbox.events.vocabulary import Happened


def unused_perk(state: GameState, who: Character, use: Perk, label: str = "") -> Trait | None:
    return next((perk for _, perk in _unused(state, who, use, label)), None)


def take_perk(play: Play, who: Character, use: Perk, label: str = "") -> bool:
    """Use up a once-an-issue advantage that makes `use` free, if they have one left."""
    for holder, perk in _unused(play.state, who, use, label):
        _uses(perk).add(play, holder)
        span = _uses(perk).span
        used = say("bash.acts.perk", perk=perk.name, each_issue=span == "session", span=span)
        play.emit(Happened(holder.id, perk.rule, used))
        return True
    return False


def _unused(state: GameState, who: Character, use: Perk, label: str = "") -> list[tuple[Character, Trait]]:
    """Each with its holder, since a vehicle has its driver's luck."""
    holders = [who] if (driver := helm(state, who)) is who else [who, driver]
    perks = [
        (each, perk) for each in holders for perk in FREE.ask(traits_of(state, each), Favor(state, each, label), use)
    ]
    return [(holder, perk) for holder, perk in perks if not _uses(perk).get(state, holder)]


def _uses(perk: Trait) -> Tally:
    return Tally(perk.rule, RULEBOOK[perk.rule].values.get("span", "session"))
