"""XP prices, the optional XP by story arc or by Hero Points earned, subplots and Plot Twists."""

from longbox.engine.games.bash import RULEBOOK, purses
from longbox.engine.games.bash.downtime.sessions import is_player
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Section
from longbox.engine.games.bash.traits.questions import Award, Subject
from longbox.engine.mechanics import pools
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Extra, Play, Step, say

_ARC_XP, _POINTS = Tally("XP awarded", "arc"), Tally("Hero Points toward XP")


class Subplot(Extra, frozen=True):
    kind: str


@hooks.SHOWS("subplot")
def shows_subplot(trait: Trait, _: Subject) -> Section | None:
    if not trait.effect:
        return None
    return say("bash.issues.subplots"), [f"{trait.detail} ({Subplot.of(trait.effect).kind})"]


@hooks.AWARDED("xp-by-arc")
@step
def caps_xp_for_arc(play: Play, trait: Trait, award: Award) -> None:
    most = value_of(trait, play, "most")
    if award.pool == purses.XP and _ARC_XP.add(play, award.who, award.amount) > most:
        play.forbid(award.who, "bash.issues.most-arc-xp", most=most)


@hooks.DUE("xp-by-arc", on="arc-end")
def awards_usual_xp(trait: Trait, subject: Subject) -> Step | None:
    state, who = subject.state, subject.who
    if _ARC_XP.get(state, who) or not is_player(state, who):
        return None
    return lambda play: pools.gain(
        play, who, purses.XP, RULEBOOK.values(state, trait.rule)["usual"], say("bash.issues.story-arc")
    )


@hooks.AWARDED("xp-by-points")
@step
def turns_points_into_xp(play: Play, trait: Trait, award: Award) -> None:
    if award.pool == purses.EARNED_POINTS:
        who, every = award.who, value_of(trait, play, "points")
        earned, left = divmod(_POINTS.get(play.state, who) + award.amount, every)
        _POINTS.set(play, who, left)
        pools.gain(play, who, purses.XP, earned, say("bash.issues.xp-for-points", every=every))
