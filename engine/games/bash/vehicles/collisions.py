"""Collisions between planets and other celestial bodies, and their drifting speed."""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.damage import inflict
from longbox.engine.games.bash.extras import SheetExtra
from longbox.engine.games.bash.traits.gather import figure
from longbox.engine.games.bash.traits.questions import Blow
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, Play, Refusal, say

DRIFTING = "drifting"  # a condition: grids a page


def drift_of(who: Character) -> int:
    return who.effects[DRIFTING].level if DRIFTING in who.effects else 0


def set_drift(play: Play, who: Character, grids: int) -> None:
    if grids:
        effects.begin(play, who, Effect(DRIFTING, level=grids))
    else:
        effects.end(play, who, DRIFTING, say("bash.crashes.stops"))


def collide(play: Play, one: Character, other: Character, speed: int) -> None:
    """Each deals its size times the speed, with a fixed figure for the dice."""
    state, figures = play.state, RULEBOOK.values(play.state, "worlds-collide")
    sizes = {who.id: figure(state, who, "grids", 0) for who in (one, other)}
    if small := next((who for who in (one, other) if not sizes[who.id]), None):
        raise Refusal("bash.crashes.no-grids", small=small.name)
    play.tell(one, "bash.crashes.collision", other, speed=speed)
    for who, striker in ((other, one), (one, other)):
        damage = sizes[striker.id] * speed * figures["dice"]
        lost = inflict(play, Blow(state, who, frozenset(["physical", "collision"])), damage).lost
        set_drift(play, who, 0)
        if damage and "inhabited" in SheetExtra.of(who.sheet).nature:
            percent = min(100, 100 * figures["life"] * lost // who.sheet.hits)
            play.tell(who, "bash.crashes.loss-of-life", percent=percent)
