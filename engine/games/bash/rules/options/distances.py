"""Optional hexes, measuring tape and cinematic scale, and how crowded targets are when there is no map."""

from fractions import Fraction

from longbox.engine.games.bash.combat.distances import counts_targets
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Refusal

CROWDING = ("crowded", "sparse", "careful")


@hooks.FIGURE(*CROWDING, on="targets")
def scales_targets(trait: Trait, subject: Subject) -> Figure:
    return Figure(times=Fraction(value_of(trait, subject, "percent"), 100))


@hooks.MAY(*CROWDING, on="own")
def needs_counted_area(trait: Trait, act: Act) -> None:
    if not counts_targets(act.state, act.means.area):
        raise Refusal("bash.options.uncounted-area", tactic=trait.name)
