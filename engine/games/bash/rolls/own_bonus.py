"""The part of a roll that one power gives by itself."""

from longbox.engine.games.bash.traits.gather import hold, traits_from
from longbox.engine.games.bash.traits.hooks import ROLL
from longbox.engine.games.bash.traits.questions import Test
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Part, Power


def own_bonus(power: Power, test: Test) -> Part | None:
    """What the power's entry itself adds to this roll."""
    memo = hold(power).traits.memo
    if own_bonus not in memo:
        memo[own_bonus] = traits_from(Trait(power.rule, power.name, power.level, power=power))
    parts = ROLL.ask(memo[own_bonus], test, test.label) or ROLL.ask(memo[own_bonus], test)
    return parts[0] if parts else None
