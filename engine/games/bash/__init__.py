"""BASH! Ultimate Edition: its `RULEBOOK`, the three stats, and each roll's label with the dice it may use."""

from pathlib import Path

from longbox.engine.core.contract import Labels
from longbox.engine.rulebook.entries import Rulebook

RULEBOOK = Rulebook("bash", f"{__name__}.rules", Path(__file__).with_name("rules"))
BEYOND = 100_000  # a result that needs no dice, and beats any that does
STATS = ("brawn", "agility", "mind")
HIGHEST_STAT = 5
UNARMED_NAME = "Unarmed"

_ROLL = ("2d6!", "1d6!", "2d6", "1d6")
LABELS: Labels = {
    "check": _ROLL,
    "attack": _ROLL,
    "defense": _ROLL,
    "damage": _ROLL,
    "soak": _ROLL,
    "heal": _ROLL,
    "hero": ("1d6", "1d6!=1,2,3,4,5,6"),
    "priority": ("1d6", "1d6!", "2d6!"),
    **dict.fromkeys(("reroll", "assist", "fame"), _ROLL),
    "serum": (),
    "event": ("2d6!",),
    **dict.fromkeys(("patrol", "control", "activation", "drain", "recharge", "scatter", "duel"), ("1d6",)),
}
