"""The checks and contests that a rule calls for in the middle of something else."""

from collections.abc import Iterable, Sequence

from longbox.engine.games.bash.rolls.roll import meets, multiplier, oppose, roll, roll_parts, stat_part, terms_of
from longbox.engine.games.bash.traits.answers import Result
from longbox.engine.games.bash.traits.questions import Act, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.toolkit import Character, GameState, Part, Play, Power, Wording


def stat_test(state: GameState, who: Character, name: str, *parts: Part, tags: Iterable[str] = ()) -> Test:
    return Test(state, who, "check", frozenset([name, *tags]), (stat_part(state, who, name), *parts))


def power_test(act: Act, *parts: Part, tags: Iterable[str] = ()) -> Test:
    """A Mind check to use a power."""
    base = (stat_part(act.state, act.who, "mind"), *parts)
    return Test(act.state, act.who, "check", frozenset(["mind", Tag.POWER, *tags]), base, None, act.means)


def mind_or_level(act: Act, power: Power) -> Test:
    mind = power_test(act)
    level = Test(act.state, act.who, "check", frozenset(["power"]), (Part(power.name, power.level),), None, act.means)
    return max(mind, level, key=multiplier)


def average(test: Test) -> int:
    """For choosing between two tests."""
    return terms_of(test).result(7)


def check(play: Play, test: Test, tiers: Sequence[int], what: Wording, *, twice: bool = False) -> int | None:
    """The result, if it met the lowest difficulty. With none given, any result will do."""
    rolled = roll(play, test, of=what, twice=twice)
    met = meets(play, test.who, rolled, tiers, what)
    return rolled.result if met or not tiers else None


def contest(play: Play, who: Character, mine: Part | Test, foe: Character, theirs: Part, what: Wording) -> bool:
    """Of two bare multipliers, such as one power's level against another's."""
    rolled: Result = roll(play, mine, of=what) if isinstance(mine, Test) else roll_parts(play, who, "check", [mine])
    return oppose(play, who, rolled, foe, roll_parts(play, foe, "check", [theirs]), what)
