"""The options that BASH! adds to `attack`, `roll`, `contest`, `use` and `improve`, such as `wall`."""

from longbox.engine.mechanics.game_options import CALLED, COVER, LETHAL, MOVED, RANGE
from longbox.engine.verbs.parameters import tactic_option

WALL = tactic_option("wall", "Knock-back ends at something solid.")
GANG = tactic_option("gang", "One blow at a group of minions.")
DOMINO = tactic_option("domino", "One minion after another, while they fall.")
ASSISTANTS = tactic_option("assistants", "How many able extras are helping.", "number")
PURPOSE = tactic_option(
    "to",
    "persuade, frighten or remember, for advantages.",
    "text",
    shown_as="AIM",
    choices=("persuade", "frighten", "remember"),
)
ENHANCEMENT = tactic_option(
    "add",
    "An enhancement for the power.",
    "text",
    tactic="enhancement",
    shown_as="ENHANCEMENT",
    entries=("enhancement",),
)
OPTIONS = {
    "attack": (CALLED, COVER, WALL, MOVED, RANGE, GANG, DOMINO, LETHAL),
    "contest": (PURPOSE,),
    "improve": (ENHANCEMENT,),
    "roll": (ASSISTANTS, PURPOSE),
    "use": (RANGE,),
}
