"""Whether the campaign's rules allow a map, how diagonals are counted, and how many squares a character fills."""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.distances import HEXES, NO_MAP, TAPE
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.maps.distance import distance
from longbox.engine.toolkit import Character, GameState, Refusal
from longbox.events.places import Position

OTHER_SCALES = (HEXES, TAPE, NO_MAP)
LARGEST = 5  # anything bigger is on the cosmic scale, and fills no more of the map


def has_map(state: GameState) -> bool:
    return state.rules.keys().isdisjoint(OTHER_SCALES)


def check_map(state: GameState) -> None:
    for rule in OTHER_SCALES:
        if rule in state.rules:
            raise Refusal("bash.map.other-scale", rule=rule)


def alternating(state: GameState) -> bool:
    return "alternate-diagonals" in state.rules


def apart(state: GameState, one: Position, other: Position) -> int:
    return distance(one, other, alternating(state))


def map_figure(state: GameState, name: str) -> int:
    return RULEBOOK.values(state, "on-map")[name]


def longest_bounce(state: GameState) -> int:
    """Of a Ricochet, in squares."""
    return RULEBOOK.values(state, "ricochets")["squares_between_targets"]


def size(state: GameState, who: Character) -> int:
    traits = traits_of(state, who)
    return max(1, min(LARGEST, max(traits.level("size"), traits.level("growing"))))


def placed(state: GameState) -> list[tuple[Character, Position]]:
    """The secret come last, so that whoever else an area catches rolls the same dice as without them."""
    present = [(who, who.position) for who in state.characters.values() if who.position]
    return sorted(present, key=lambda each: each[0].secret)
