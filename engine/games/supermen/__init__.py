"""Men & Supermen: its `Game` subclass, rulebook, abilities, attributes, pools and roll labels.

Its life-course rules also serve guests: characters of a game whose rulebook maps them across.
"""

from functools import partial
from pathlib import Path
from typing import Literal

from longbox.engine.core.contract import Game, Labels, Terms
from longbox.engine.mechanics.game_options import CALLED, COVER, LETHAL
from longbox.engine.rulebook.entries import Rulebook
from longbox.engine.rulebook.house_values import credit_in

SYSTEM = "supermen"
RULEBOOK = Rulebook(SYSTEM, f"{__name__}.rules", Path(__file__).with_name("rules"))
credit = partial(credit_in, RULEBOOK)
ABILITIES = ("strength", "agility", "constitution", "learning", "charisma", "willpower", "perception")
ATTRIBUTES = ("newoen", "beauty", "build", "height", "hearing", "sight")  # these cannot be trained
SCORES = (*ABILITIES, *ATTRIBUTES)
FATE_POINTS, EDITING_POINTS, EXPERIENCE = "fate_points", "editing_points", "experience"
DEATH_POINTS, PERMANENT_INJURIES = "death_points", "permanent_injuries"
Grade = Literal["minor", "major"]  # of an insanity

LABELS: Labels = {
    "check": ("2d10", "1d100"),
    **dict.fromkeys(("attack", "save", "injury", "refuse", "ghost", "horror", "stun", "reaction"), ("2d10",)),
    **dict.fromkeys(("control", "combustion", "astral", "insanity", "class", "kind", "mutation"), ("1d100",)),
    **dict.fromkeys(("again", "severity", "priority"), ("1d10",)),
    "days": ("1d1000",),
    "divisor": ("1d20",),
    "mood": ("1d2",),
    "personality": ("1d100",),
    "variation": ("2d6",),
}
_PARTS = (
    *("sheets", "catalogue", "views", "life", "turns", "checks", "attacks"),
    *("harm", "conditions", "clock", "spends", "growth", "odds"),
)


class Supermen(Game):
    title = "Men & Supermen"
    seat_tactics = ("called", "lethal", "pool", "to")
    rulebook = RULEBOOK
    work_an_event = 3
    labels = LABELS
    options = {"attack": (CALLED, COVER, LETHAL)}
    commands = f"{__name__}.commands"
    terms = Terms(hits="DP", pool_order=(FATE_POINTS, EDITING_POINTS, DEATH_POINTS), subduing=("asleep",))
    parts = {part: f"{__name__}.{part}" for part in _PARTS} | {"uses": f"{__name__}.checks"}
