"""Telling vehicles and bases from characters, and finding who is driving one or is inside it.

A thing has a sheet and Hits, and its role is also a trait. It takes no panels and is nobody's Hero.
"""

from longbox.engine.toolkit import Character, GameState, Wording, say

VEHICLE, BASE, CELESTIAL_BODY = THINGS = ("vehicle", "base", "celestial-body")
# Effects, each with the other party as its source
DRIVEN, DRIVING, ABOARD, AT_BASE = "driven", "driving", "aboard", "at-base"


def is_thing(who: Character) -> bool:
    return who.sheet.role in THINGS


def tied_to(state: GameState, who: Character, tie: str) -> Character | None:
    effect = who.effects.get(tie)
    return state.characters.get(effect.source) if effect else None


def helm(state: GameState, who: Character) -> Character:
    """Whoever acts when `who` does: a vehicle's driver, and otherwise they themself."""
    return (DRIVEN in who.effects and tied_to(state, who, DRIVEN)) or who


def whereabouts(state: GameState, who: Character) -> Wording:
    """What they are driving, aboard and inside. It is empty for someone on foot and out of doors."""
    driven, ridden, base = (tied_to(state, who, tie) for tie in (DRIVING, ABOARD, AT_BASE))
    places = (
        driven and say("bash.whereabouts.driving", vehicle=driven.name, remotely=driven is not ridden),
        ridden and ridden is not driven and say("bash.whereabouts.aboard", vehicle=ridden.name),
        base and say("bash.whereabouts.in", base=base.name),
    )
    known = tuple(place for place in places if place)
    return say("bash.whereabouts.places", places=known) if known else ""


def inside(state: GameState, thing: Character) -> list[Character]:
    tie = ABOARD if thing.sheet.role == VEHICLE else AT_BASE
    return [who for who in state.characters.values() if tied_to(state, who, tie) is thing]
