"""The part of a roll that one power gives by itself."""

from longbox.engine.games.bash.traits.gather import traits_from
from longbox.engine.games.bash.traits.hooks import ROLL
from longbox.engine.games.bash.traits.questions import Test
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Part, Power


def own_bonus(power: Power, test: Test) -> Part | None:
    """What the power's entry itself adds to this roll."""
    alone = traits_from(Trait(power.rule, power.name, power.level, power=power))
    return next(iter((*ROLL.ask(alone, test, test.label), *ROLL.ask(alone, test))), None)
