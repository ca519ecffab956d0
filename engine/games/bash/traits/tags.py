"""`Tag`: the names, such as melee, ranged and burst, that mark an attack or a roll for rules to test.

Other tags on a means, such as its type of damage, are open-ended.
"""


class Tag:
    """Plain strings, since an attack reads dozens, and an enum's member takes three times as long on Python 3.11."""

    AIMED = "aimed"
    ANNIHILATING = "annihilating"
    AT_BARRIER = "at-barrier"
    AUTOMATIC_HIT = "automatic-hit"
    BURST = "burst"
    CALLED = "called"
    COMMANDS = "commands"
    CONTINUAL = "continual"
    ENERGY = "energy"
    ENGULFING = "engulfing"
    ESCAPE = "escape"
    EXPENDED = "expended"
    EXTENDED = "extended"
    FREE = "free"
    HARMLESS = "harmless"
    HEALING = "healing"
    INDIRECT = "indirect"  # a power's damage that comes later, or in reaction
    LETHAL = "lethal"
    LEVELS_ALONE = "levels-alone"  # a power's damage that rests on no stat
    MANY_TARGETS = "many-targets"
    MELEE = "melee"
    MENTAL = "mental"
    MENTAL_DEFENSE = "mental-defense"
    MIND_POWERED = "mind-powered"  # of a roll for a mental power's strength, which is not a Mind roll
    MOMENTUM = "momentum"
    MUSCLE = "muscle"
    NO_KNOCK_BACK = "no-knock-back"
    PHYSICAL = "physical"
    POISON = "poison"
    POWER = "power"
    PSIONIC = "psionic"
    RANGED = "ranged"
    REFLECTED = "reflected"
    SHARP = "sharp"
    SINGING = "singing"
    SKILL = "skill"
    SLAM = "slam"
    RAMMING = "ramming"  # one thing is driven into another
    SNIPING = "sniping"
    TOUCH = "touch"
    UNARMED = "unarmed"
    UNARMORED = "unarmored"  # bare Brawn soaks it
    UNSOAKABLE = "unsoakable"
    UNTARGETED = "untargeted"
    UNTRAINED = "untrained"
    WEAPON = "weapon"
    WIELDED = "wielded"
    WRESTLING = "wrestling"
