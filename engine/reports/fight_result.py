"""Working out how a played fight came out: who won, who fell and the biggest blows.

It uses only the frames that a viewer was given.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from longbox.engine.core.games import game_of
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.mechanics.roles import COMBATANTS, with_the_heroes
from longbox.engine.reports.replay import Frame
from longbox.events import vocabulary as v
from longbox.events.sheet import Effect
from longbox.projections.cast import Cast
from longbox.projections.state import Character

Side = Literal["heroes", "villains"]
DOWN = (UNCONSCIOUS, DEAD)
CAPTIVE = ("bound", "tied up")  # in any game, though most have no rule for them


class Defeat(NamedTuple):
    who: str
    by: str  # empty where nobody is known to have done it
    dead: bool
    action: int  # 0 if they were down from the start
    events: Sequence[v.Event] = ()  # of that action


class LandedBlow(NamedTuple):
    wound: v.Damaged
    attack: v.Attacked | None
    action: int
    events: Sequence[v.Event]  # of that action


class FightResult(Struct, frozen=True):
    over: bool
    sides: dict[Side, list[str]]  # only those that had anyone on them
    standing: list[str]  # the combatants who are still in the fight, and not down or subdued
    fallen: list[Defeat]
    risen: list[Defeat]  # they fell, and got up again
    subdued: list[str]  # they were left awake, but held fast
    gone: list[str]  # they left on their feet, and no fate was recorded for them
    biggest_blow: LandedBlow | None

    @property
    def beaten(self) -> list[Side]:
        standing = set(self.standing)
        return [side for side, members in self.sides.items() if standing.isdisjoint(members)]

    @property
    def winner(self) -> Side | None:
        """The side that is still standing when the other is not."""
        beaten = self.beaten
        return next((side for side in self.sides if side not in beaten), None) if beaten else None


def result_of(frames: Sequence[Frame], cast: Cast) -> FightResult:
    over = ends_the_fight(frames[-1])
    # Whoever comes round as the fight ends was still beaten in it.
    closing = frames[-2:] if over else frames[-1:]
    last_seen = {who: frame for frame in frames for who in frame.conditions}
    falls = {fall.who: fall for frame in frames for fall in falls_in(frame) if fall.who in last_seen}
    fallen: list[Defeat] = []
    for who, frame in last_seen.items():
        down = {name for each in (frame, *closing) for name in down_as(each, who)}
        felled_as_they_left = who in falls and falls[who].action > frame.action.number
        if down or felled_as_they_left:
            fallen.append(falls.pop(who, None) or Defeat(who, "", DEAD in down, 0))
    out = {fall.who for fall in fallen}
    sides: dict[Side, list[str]] = {}
    combatants = [who for who in last_seen if cast[who].sheet.role in COMBATANTS]
    for who in combatants:
        sides.setdefault(side_of(who, cast), []).append(who)
    # A hold that lasts for the scene is over once the fight is, so the frame before counts.
    subdued = [
        who for who in combatants if who not in out and is_subdued(cast[who], closing[0].conditions.get(who, ()))
    ]
    fated = {event.who for frame in frames for event in frame.action.events if isinstance(event, v.Fated)}
    upright = [who for who in combatants if who not in out and who not in subdued]
    return FightResult(
        over,
        sides,
        standing=[who for who in upright if who in closing[0].conditions],
        fallen=sorted(fallen, key=lambda fall: fall.action),
        risen=list(falls.values()),
        subdued=subdued,
        gone=[who for who in upright if who not in closing[0].conditions and who not in fated],
        biggest_blow=max(_blows(frames), key=lambda blow: blow.wound.lost, default=None),
    )


def is_subdued(who: Character, effects: Iterable[Effect]) -> bool:
    return any(effect.name in CAPTIVE or effect.name in game_of(who).terms.subduing for effect in effects)


def ends_the_fight(frame: Frame) -> bool:
    return v.FightEnded in map(type, frame.action.events)


def side_of(who: str, cast: Cast) -> Side:
    """Whoever was summoned is on their summoner's side."""
    character = cast[who]
    owner = cast.get(character.owner) if character.owner else None
    return "heroes" if with_the_heroes(character) or (owner and with_the_heroes(owner)) else "villains"


def down_as(frame: Frame, who: str) -> list[str]:
    return [effect.name for effect in frame.conditions.get(who, ()) if effect.name in DOWN]


def falls_in(frame: Frame) -> list[Defeat]:
    struck_by: dict[str, str] = {}
    falls: dict[str, Defeat] = {}
    for event in frame.action.events:
        if type(event) is v.Attacked and event.won:  # for a viewer who is not told the damage
            struck_by[event.target] = event.who
        elif type(event) is v.Damaged and event.by not in (event.who, v.NARRATOR):
            struck_by[event.who] = event.by
        elif type(event) is v.EffectBegan and event.effect.name in DOWN:
            dead = event.effect.name == DEAD or (event.who in falls and falls[event.who].dead)
            by = struck_by.get(event.who, "")
            falls[event.who] = Defeat(event.who, by, dead, frame.action.number, frame.action.events)
    return list(falls.values())


def _blows(frames: Sequence[Frame]) -> Iterator[LandedBlow]:
    """There are none to compare if anyone's Hits are unknown."""
    if any(frame.health for frame in frames):
        return
    for frame in frames:
        landed: dict[tuple[str, str], v.Attacked] = {}
        for event in frame.action.events:
            if isinstance(event, v.Attacked) and event.won:
                landed[event.who, event.target] = event
            elif isinstance(event, v.Damaged) and event.lost > 0:
                yield LandedBlow(event, landed.get((event.by, event.who)), frame.action.number, frame.action.events)
