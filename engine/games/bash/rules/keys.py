"""The keys of the rules, stats and effects that rules in several folders refer to."""

TRAINING = "intense training"  # the category of the powers that are not superhuman
DAMAGING, NEGATING = ("damaging", "devastating-damaging"), ("negating", "devastating-negating")  # weaknesses
BODY = ("brawn", "agility")  # the bodily stats
FIELDS = ("force-field", "damage-shield")
SHIELDED = "shielded"  # the effect of being inside one
FIELD_WALL = "field wall"  # on its maker, in place of that, for one that stands on the map as a wall
