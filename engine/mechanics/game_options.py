"""Options that several games give to shared verbs: `called`, `cover`, `moved`, `range` and `lethal`.

Each game lists its own in `Game.options`.
"""

from longbox.engine.verbs.parameters import tactic_option

CALLED = tactic_option("called", "A called shot.")
COVER = tactic_option("cover", "The target has cover.")
MOVED = tactic_option("moved", "Squares moved first, for momentum.", "number")
RANGE = tactic_option("range", "Squares to the target.", "number")
LETHAL = tactic_option("lethal", "The damage is Lethal.")
