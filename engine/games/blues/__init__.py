"""Bulletproof Blues: its `Game` subclass, rulebook, attributes, pools, roll labels and attack options."""

from functools import partial
from pathlib import Path

from longbox.engine.core.contract import Game, Labels, Terms
from longbox.engine.mechanics.game_options import COVER, LETHAL, MOVED
from longbox.engine.rulebook.entries import Rulebook
from longbox.engine.rulebook.house_values import credit_in

SYSTEM = "blues"
RULEBOOK = Rulebook(SYSTEM, f"{__name__}.rules", Path(__file__).with_name("rules"))
credit = partial(credit_in, RULEBOOK)
ATTRIBUTES = ("brawn", "agility", "reason", "perception", "willpower", "prowess", "accuracy")
HIGHEST_RANK = 14
BARRIER = "barrier"  # the role of a wall, which has Endurance and never acts
PLOT_POINTS, ABSORBED, XP = "plot_points", "absorbed_energy", "xp"

LABELS: Labels = {
    "check": ("2d6",),
    "attack": ("2d6",),
    "escape": ("2d6",),
    "keep": ("2d6",),
    "resist": ("2d6",),
    "priority": ("2d6",),
    "form": ("1d13",),
}
_PARTS = (
    *("sheets", "catalogue", "views", "life", "turns", "checks", "attacks", "uses"),
    *("harm", "conditions", "clock", "spends", "growth", "odds"),
)


class Blues(Game):
    title = "Bulletproof Blues"
    seat_tactics = ("lethal", "form", "shape")
    rulebook = RULEBOOK
    labels = LABELS
    options = {"attack": (COVER, MOVED, LETHAL)}
    terms = Terms(hits="Endurance", pool_order=(PLOT_POINTS, XP), subduing=("restrained",))
    parts = {part: f"{__name__}.{part}" for part in _PARTS}
