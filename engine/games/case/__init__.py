"""CASE, the Costumed Adventurer Simulation Engine: its `Game` subclass, rulebook, abilities and roll labels."""

from functools import partial
from pathlib import Path

from longbox.engine.core.contract import Game, Labels, Terms
from longbox.engine.mechanics.game_options import CALLED, MOVED, RANGE
from longbox.engine.rulebook.entries import Rulebook
from longbox.engine.rulebook.house_values import credit_in

SYSTEM = "case"
RULEBOOK = Rulebook(SYSTEM, f"{__name__}.rules", Path(__file__).with_name("rules"))
credit = partial(credit_in, RULEBOOK)
ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
STANDING = ("resources", "popularity")  # scores that a sheet may leave out
KARMA = "karma"
PERCENTILE = "1d100"

_ACTIONS = (
    *("check", "attack", "defense", "stray", "footing", "change", "wriggle", "resist", "material"),
    *("slam", "stun", "kill", "metabolic", "decreasing", "fallout", "saturation"),
    *("radiation", "smoke", "breath", "temperature", "exhaustion", "illness"),
)
LABELS: Labels = {**dict.fromkeys(_ACTIONS, (PERCENTILE,)), "duration": ("1d10", "2d10", "3d10"), "priority": ("1d10",)}
_PARTS = (
    *("sheets", "catalogue", "views", "life", "turns", "checks", "attacks", "uses"),
    *("harm", "conditions", "clock", "spends", "growth", "odds", "repertoire"),
)


class Case(Game):
    title = "CASE"
    rulebook = RULEBOOK
    labels = LABELS
    options = {"attack": (CALLED, MOVED, RANGE)}
    commands = f"{__name__}.commands"
    terms = Terms(hits="Health", points=(KARMA,), subduing=("full-hold", "ensnared"))
    work_an_event = 3
    feat_names = ("stunt",)
    parts = {part: f"{__name__}.{part}" for part in _PARTS} | {"feats": f"{__name__}.uses"}
