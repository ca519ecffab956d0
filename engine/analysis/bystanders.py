"""Dropping characters who cannot affect a simulated fight from its state, so that a large campaign is no slower."""

from collections.abc import Collection, Iterator

from longbox.engine.core.names import names_of, squash
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.mechanics.rehearsal import scratch
from longbox.events.sheet import AWAY
from longbox.projections.state import Character, GameState


def without_bystanders(state: GameState, fighters: Collection[str]) -> GameState:
    """A copy with the fighters, whoever is on the map or under an effect, and whoever is tied to one of those."""
    state, fighters = scratch(state), {*fighters, *(state.fight.priority if state.fight else ())}
    cast = [who for who in state.characters.values() if who.id in fighters or _is_involved(who)]
    ids = {each for who in (*cast, state.narrator) for each in _ids_in(who)}
    present = {name for who in cast for name in names_of(state, who)}
    named = {name for who in cast for name in _named_by(who)}
    state.characters = {
        key: who
        for key, who in state.characters.items()
        if key in ids or not named.isdisjoint(names_of(state, who)) or not present.isdisjoint(_named_by(who))
    }
    kept = {*state.characters, state.narrator.id}
    for span, counts in state.tallies.items():
        state.tallies[span] = {key: each for key, each in counts.items() if key in kept}
    state.memos.clear()
    return state


def _is_involved(who: Character) -> bool:
    return bool(who.position or who.zones or {each.name for each in who.effects.values()} - {AWAY, UNCONSCIOUS, DEAD})


def _ids_in(who: Character) -> Iterator[str]:
    yield from (who.id, who.owner)
    yield from (effect.source for effect in who.effects.values())


def _named_by(who: Character) -> Iterator[str]:
    """A feature may list people, and lend them points from outside the fight."""
    features = (*who.sheet.advantages, *who.sheet.disadvantages)
    return (squash(name) for each in features if each.detail for name in each.detail.split(","))
