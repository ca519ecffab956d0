"""Keys and labels for what procedures add to a roll: Hero Points, Setbacks, Hero Dice, gangs and momentum.

A stat's key is the stat's name.
"""

from longbox.engine.toolkit import Message, Part, say

HERO_POINTS, SETBACKS, HERO_DIE, VILLAIN_DIE = "hero-points", "setbacks", "hero-die", "villain-die"
SELF_NARRATION, BANKED, CANCELLED = "self-narration", "banked", "cancelled"
TYPED, UNCAPPED, GANG, MOMENTUM = "typed", "uncapped", "gang", "momentum"
MUSCLE, FLAT_SOAK = "muscle", "flat-soak"
EXTRA_DICE = (HERO_DIE, VILLAIN_DIE)

# Format 1 stored only a label. These are the labels of that release, whatever today's wording is.
_FORMAT_1 = {
    "Hero Points": HERO_POINTS,
    "Setbacks": SETBACKS,
    "Hero Die": HERO_DIE,
    "Villain Die": VILLAIN_DIE,
    "self-narration": SELF_NARRATION,
    "banked": BANKED,
    "cancelled": CANCELLED,
    "typed": TYPED,
    "uncapped": UNCAPPED,
    "gang of": GANG,
}


def label(rule: str) -> Message:
    return say(f"bash.parts.{rule}")


def part(rule: str, multiplier: int = 0, dice: int = 0, result: int = 0) -> Part:
    """A part that a procedure adds. Its key is also the name of its label in wording/parts.toml."""
    return Part(label(rule), multiplier, dice, result, rule=rule)


def rule_of(part: Part) -> str:
    """For a part that was read from the log, in any format."""
    if part.rule or not isinstance(part.source, str):
        return part.rule
    return _FORMAT_1.get(part.source.rstrip("0123456789 "), "")
