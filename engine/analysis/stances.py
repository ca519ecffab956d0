"""A simulated fighter's effects as a cache key (`Stance`), and the scratch state where actions are measured.

A stance holds all that its rehearsals rest on, so whatever is cached under one is the same in every fight and process.
"""

from collections.abc import Iterable

import msgspec
from attrs import evolve
from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.analysis.sides import foe_behind
from longbox.engine.core.games import game_of
from longbox.engine.mechanics import fights
from longbox.engine.mechanics.rehearsal import scratch
from longbox.events.sheet import Effect, Sheet
from longbox.projections.state import Character, Fight, GameState

BRIEF = ("panel", "page")


class Stance(Struct, frozen=True, cache_hash=True):
    """A fighter at full Hits with some effects. Copies who began alike have the same stance."""

    who: str  # the id that they have on the bench
    effects: tuple[bytes, ...] = ()
    sheet: bytes = b""  # of someone who was not there at the start

    def under(self, effect: bytes) -> "Stance":
        return replace(self, effects=(*self.effects, effect))


class SortedEffects(Struct, frozen=True, cache_hash=True):
    """A fighter's effects, split into their own side's doing and their foes'."""

    stance: Stance
    afflictions: tuple[tuple[Stance, bytes], ...]  # each with its source
    side: str  # that they fight for
    controller: str


class Bench:
    """The opening state without its map, since what an action is worth must not rest on where people stand."""

    def __init__(self, opening: GameState) -> None:
        self._state = state = scratch(opening)
        self._page = max(1, fights.current(opening).page)
        self.fighters = tuple(fights.current(opening).priority)
        state.map = None
        state.memos.clear()
        for span in BRIEF:
            state.tallies.pop(span, None)
        firsts: dict[bytes, str] = {}
        self._ids: dict[str, str] = {}
        for who in state.characters.values():
            who.position = None
            alike = msgspec.msgpack.encode((_as_group(who), who.aged, who.effects, who.owner))
            self._ids[who.id] = firsts.setdefault(alike, who.id)
            gather_traits(state, who)
        self._groups = {who.group_name: self._ids[who.id] for who in fights.fighters(state)}

    def stance(self, state: GameState, who: Character, effects: Iterable[Effect]) -> Stance:
        key = self._id(who)
        sheet = b"" if key in self._ids else msgspec.msgpack.encode(_as_group(who))
        return self.restanced(Stance(key, sheet=sheet), state, effects)

    def first_stance(self, stance: Stance) -> Stance:
        """The same fighter as they began, less what their foes had done to them."""
        if stance.sheet:
            return replace(stance, effects=())
        who = self._state.characters[stance.who]
        own = (each for each in who.effects.values() if not foe_behind(self._state, who, each))
        return self.restanced(stance, self._state, (each for each in own if each.until not in BRIEF))

    def restanced(self, stance: Stance, state: GameState, effects: Iterable[Effect]) -> Stance:
        return replace(stance, effects=tuple(sorted(self.encoded(state, each) for each in effects)))

    def encoded(self, state: GameState, effect: Effect) -> bytes:
        """As it would be on the bench."""
        source, panel = (self._id(state.characters.get(who)) for who in (effect.source, effect.panel))
        page = effect.page and effect.page - max(1, fights.current(state).page) + self._page
        ends = effect.ends and self._state.now + (effect.ends - state.now)
        return msgspec.msgpack.encode(replace(effect, source=source, panel=panel, page=page, ends=ends))

    def seat(self, actor: Stance, other: Stance | None = None) -> tuple[GameState, Character, Character]:
        """A fight between just these, in the actor's panel. With no other, the actor is returned twice."""
        state = scratch(self._state)
        first = self._put(state, actor, actor.who)
        second = self._put(state, other, other.who + "'" * (other.who == actor.who)) if other else first
        priority = {second.id: (0,), first.id: (1,)}
        state.fight = Fight(fights.current(state).number, self._page, (first.id,), priority, {first.id: 1})
        return state, first, second

    def _put(self, state: GameState, stance: Stance, key: str) -> Character:
        if stance.sheet:
            who = Character(key, msgspec.msgpack.decode(stance.sheet, type=Sheet), 0)
        else:
            who = evolve(state.characters[stance.who], id=key)
        who.hits, who.lethal = who.sheet.hits, 0
        who.effects = {effect.key: effect for effect in map(decoded, stance.effects)}
        state.characters[key] = who
        state.memos.pop(key, None)
        gather_traits(state, who)
        return who

    def _id(self, who: Character | None) -> str:
        if who is None:
            return ""
        if "/" in who.id:  # a newcomer who is on the bench already
            return who.id
        name = who.group_name
        known = self._ids.get(who.id) or (not who.owner and self._groups.get(name))
        return known or f"{self._ids.get(who.owner, '')}/{name}"


def decoded(effect: bytes) -> Effect:
    return msgspec.msgpack.decode(effect, type=Effect)


def gather_traits(state: GameState, who: Character) -> None:
    """Any question about them gathers their traits into `memos`, which every scratch copy of this state then shares."""
    game_of(who).turns.panels(state, who)


def _as_group(who: Character) -> Sheet:
    return replace(who.sheet, name=who.group_name)
