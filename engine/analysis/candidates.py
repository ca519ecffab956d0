"""Listing the attacks and power uses that a simulated fighter could try, before any target is chosen."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from longbox.engine.core.games import game_of
from longbox.engine.mechanics.preferences import preferred
from longbox.engine.mechanics.rehearsal import rehearse
from longbox.engine.mechanics.stored_commands import Attack, Use
from longbox.events.message import Message, say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Happened, Tallied
from longbox.projections.state import Character, GameState


class Candidate(Struct, frozen=True, cache_hash=True):
    """An attack or a use, before its target is chosen."""

    using: str
    aim: Literal["foe", "friend", "self"]
    is_attack: bool = False
    powers: tuple[str, ...] = ()  # the names of the powers that it puts to use
    tactics: tuple[tuple[str, str], ...] = ()
    off: bool = False
    free: bool = False  # it leaves them their panel
    most: int = 1  # how many targets it reaches where there is no map
    melee: bool = False
    last_resort: bool = False  # it is worth measuring only when their other attacks do little

    def command(self, who: Sequence[str], targets: Sequence[str]) -> Attack | Use:
        if self.is_attack:
            return Attack(tuple(who), tuple(targets), self.using, dict(self.tactics))
        return Use(who[0], self.using, () if self.aim == "self" else tuple(targets), self.off, dict(self.tactics))


def candidates_of(state: GameState, who: Character) -> Sequence[Candidate]:
    given = game_of(who).repertoire.candidates(state, who)
    return list(_usual(state, who)) if given is None else given


def preference_notices(state: GameState, cast: Iterable[Character]) -> Iterator[Message]:
    for who in {who.group_name: who for who in cast}.values():
        try:
            preferred(state, who)
        except Refusal:
            yield say("analysis.unknown-preference", who=who.group_name, prefers=who.sheet.prefers)


def _usual(state: GameState, who: Character) -> Iterator[Candidate]:
    attacks, powers = game_of(who).odds.attack_names(state, who), [power.name for power in who.sheet.powers]
    for name in attacks:
        yield Candidate(name, "foe", is_attack=True, powers=(name,) if name in powers else ())
    others = [each for each in (state.fight.priority if state.fight else ()) if each != who.id][:1]
    for name in powers:
        uses = [Candidate(name, "self", powers=(name,)), Candidate(name, "self", off=True)]
        if others and name not in attacks:
            uses += [Candidate(name, "foe", powers=(name,)), Candidate(name, "friend", powers=(name,))]
        yield from (use for use in uses if _does_something(state, use.command([who.id], others)))


def _does_something(state: GameState, command: Attack | Use) -> bool:
    try:
        return any(not isinstance(event, Happened | Tallied) for event in rehearse(state, command).events)
    except Refusal:
        return False
