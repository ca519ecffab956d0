"""The loop of one simulated fight: starting it, taking panels in turn, forming gangs and deciding who won."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

from msgspec import Struct

from longbox.engine.analysis.bouts import Bout
from longbox.engine.analysis.bystanders import without_bystanders
from longbox.engine.analysis.sides import HEROES, VILLAINS, combatants, fights_for, is_combatant, side_of
from longbox.engine.analysis.stances import gather_traits
from longbox.engine.analysis.stand_in_notices import stand_in_notices
from longbox.engine.analysis.tactician import Tactician
from longbox.engine.core.games import game_of
from longbox.engine.core.play import Play
from longbox.engine.encounters import EncounterStart
from longbox.engine.mechanics import fights
from longbox.engine.mechanics.rehearsal import FIRST_ORIGIN, is_down, scratch
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Encounter, Spent
from longbox.projections.state import Fight, GameState

NOBODY, UNDECIDED = "nobody", "undecided"
MOST_STARTS = 100
_OPENING = FIRST_ORIGIN // 4
Panel = tuple[str, int, int]  # whose, the page, and which of theirs in that page


class RunSettings(Struct, frozen=True):
    seed: int
    most_pages: int
    spends: bool = True
    acted: tuple[str, ...] = ()  # those who have attacked already in the panel in play
    encounter: Encounter | None = None  # to start afresh for each run, in place of the fight that is on


class Ending(Struct, frozen=True):
    """Fighters go by name, since each run of an encounter adds its foes anew."""

    winner: str
    pages: int
    cast: tuple[tuple[str, str], ...]  # with their sides
    fallen: tuple[str, ...]
    spent: dict[tuple[str, str], int]  # by whose roll it went on, and the pool
    used: frozenset[tuple[str, str]]  # a fighter's or a group's name, with a power's


class Battle:
    """The same fight, to be played any number of times. Each run depends only on the seed and its number."""

    def __init__(self, state: GameState, terms: RunSettings) -> None:
        self.state, self.terms = state, terms
        self.state = without_bystanders(state, fights.current(self._started(b"opening", _OPENING)).priority)
        for who in self.state.characters.values():
            gather_traits(self.state, who)
        self.opening = self._started(b"opening", _OPENING)
        for side in {HEROES, VILLAINS} - set(map(side_of, combatants(self.opening))):
            raise Refusal("reports.side-is-down", heroes=side == HEROES)
        # From the state as it was given, since a copy does not say whose figures are stand-ins.
        cast = (state.characters.get(who.id, who) for who in combatants(self.opening))
        self.notices = stand_in_notices(cast)
        self.tactician = Tactician(self.opening, frozenset((HEROES, VILLAINS) if terms.spends else ()))

    def _started(self, seed: bytes, origin: int) -> GameState:
        """Dice that bring no foes at all are thrown again."""
        if self.terms.encounter is None:
            return self.state
        take = 0
        while True:
            play = Play(scratch(self.state), EncounterStart(self.terms.encounter), seed, origin + take)
            if play.state.fight:
                fights.finish(play)
            try:
                play.decide()
                return play.state
            except Refusal as refusal:
                if refusal.code != "encounters.no-foes-come" or take == MOST_STARTS:
                    raise
            take += 1

    def play(self, number: int) -> Ending:
        seed = blake2b(f"simulate|{self.terms.seed}|{number}".encode(), digest_size=16).digest()
        start = self._started(seed, FIRST_ORIGIN // 3)
        bout, first, most = Bout(start, seed), max(1, fights.current(start).page), self.terms.most_pages
        self.tactician.begin_run()
        done, winner = {_panel_of(fights.current(self.state), who) for who in self.terms.acted}, ""
        while not winner:
            self._take_panel(bout, done)
            if not (winner := _winner(bout.state)):
                bout.next_panel()
                winner = _winner(bout.state)
            if not winner and fights.current(bout.state).page >= first + most:
                winner = UNDECIDED
        pages = min(most, fights.current(bout.state).page - first + 1)
        cast, spent = combatants(start), Counter[tuple[str, str]]()
        joint_pools = game_of(cast[0]).terms.joint_pools
        for event in bout.events:
            if type(event) is Spent and not event.expired:
                roller = start.characters.get(event.target or event.who, start.narrator)
                spent[roller.name, joint_pools.get(event.pool, event.pool)] += event.amount
        fallen = tuple(who.name for who in cast if is_down(bout.state, who.id))
        sides = tuple((who.name, side_of(who)) for who in cast)
        return Ending(winner, pages, sides, fallen, dict(spent), frozenset(bout.used))

    def _take_panel(self, bout: Bout, done: set[Panel]) -> None:
        """`done` has the panels that are used up. One may come round again, after a struggle or as the page ends."""
        fight = fights.current(bout.state)
        panels = {who: _panel_of(fight, who) for who in fight.panel}
        waiting = [who for who in panels if panels[who] not in done and _can_act(bout.state, who)]
        while waiting:
            gang = _gang(bout.state, waiting) if waiting[1:] else waiting
            if self.act(bout, gang):
                done.update(map(panels.__getitem__, gang))
            waiting = [who for who in waiting if who not in gang and _can_act(bout.state, who)]

    def act(self, bout: Bout, gang: Sequence[str]) -> bool:
        return self.tactician.take_panel(bout, gang)


def _gang(state: GameState, ready: Sequence[str]) -> list[str]:
    """The first of those who share a panel, with as many allies as act together."""
    first = state.characters[ready[0]]
    allies = [who for who in ready if fights_for(state, state.characters[who]) == fights_for(state, first)]
    return allies[: game_of(first).repertoire.gang_size(state, first)]


def _panel_of(fight: Fight, who: str) -> Panel:
    return who, fight.page, fight.acted.get(who, 0)


def _can_act(state: GameState, who: str) -> bool:
    return not is_down(state, who) and not fights.has_lost_panel(state, state.characters[who])


def _winner(state: GameState) -> str:
    first = ""
    for key in fights.current(state).priority:
        if is_combatant(who := state.characters[key]):
            if first not in ("", side := fights_for(state, who)):
                return ""
            first = side
    return first or NOBODY
