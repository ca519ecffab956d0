"""The entries for Creation, Life, Fate and Time & Space, and which tactic chooses each of their greater uses.

Each use is done in its own file.
"""

from collections.abc import Callable
from functools import partial

from longbox.engine.core import tactics
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.rules.cosmic import creation, fate, life, time_travel
from longbox.engine.games.bash.rules.cosmic.remaking import unmake
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Play, Refusal, Step

GreaterUse = tuple[Callable[[Play, Trait, Act], None], tuple[str, ...]]  # with the further tactics that it reads
FORM = ("power", *STATS)
GREATER_USES: dict[str, dict[str, GreaterUse]] = {
    "creation": {
        "permanent": (creation.make_permanent, ("complex", "price")),
        "matter": (creation.make_matter, ("complex", "dense", "light", "name", "price")),
        "energy": (creation.make_energy, ("complex", "snuff", "price")),
        "star": (creation.make_energy, ("snuff", "name", "price")),
    },
    "life-power": {
        "revive": (life.revive, ("sentient", "resist", "price")),
        "transform": (life.transform, (*FORM, "sentient", "resist", "price")),
        "create": (life.create, (*FORM, "sentient", "price")),
        "reverse": (partial(unmake, life.TRANSFORMED), ()),
    },
    "fate-power": {
        "gift": (fate.give, ()),
        "alter": (fate.alter, (*FORM, "trait", "price")),
        "reverse": (partial(unmake, fate.ALTERED), ()),
    },
    "time-and-space": {"travel": (time_travel.travel, ("future", "return", "drift"))},
}


@hooks.USE(*GREATER_USES)
def works_greater_use(trait: Trait, act: Act) -> Step | None:
    uses = GREATER_USES[trait.rule]
    asked = [word for word in uses if word in act.tactics]
    if len(asked) > 1:
        raise Refusal("bash.greater-uses.two-uses", one=asked[0], other=asked[1])
    own = {word: value for word, value in act.tactics.items() if word in RULEBOOK[trait.rule].values["tactics"]}
    if not asked:
        tactics.allow(own, ["power", *uses])
        return None
    work, words = uses[asked[0]]
    tactics.allow(own, [asked[0], *words])
    return lambda play: work(play, trait, act)
