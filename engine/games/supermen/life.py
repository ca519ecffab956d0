"""Starting Fate Points, `award` of Editing Points, cheating death, and the stress of a fight or a game session."""

from collections.abc import Sequence

from longbox.engine.core.games import game_of
from longbox.engine.core.names import pick
from longbox.engine.games.supermen import (
    DEATH_POINTS,
    EDITING_POINTS,
    EXPERIENCE,
    FATE_POINTS,
    PERMANENT_INJURIES,
    RULEBOOK,
    control,
    credit,
    death,
    growing,
)
from longbox.engine.games.supermen.conditions import revive
from longbox.engine.games.supermen.extras import SheetExtra
from longbox.engine.games.supermen.harm import fall_if_spent, recover
from longbox.engine.games.supermen.hooks import TERROR, Situation
from longbox.engine.games.supermen.scores import is_guest, point_multiplier
from longbox.engine.mechanics import healing, pools
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Play, Refusal, Wording, say
from longbox.events.vocabulary import NARRATOR, Injured

POOLS = (FATE_POINTS, EDITING_POINTS, EXPERIENCE, DEATH_POINTS, PERMANENT_INJURIES)
HOURS_PLAYED = "hours"
STRESSED = Tally("stress of a fight", "scene")
PERMANENT_INJURY = "permanent injury"


def welcome(play: Play, who: Character) -> None:
    given, opening = SheetExtra.of(who.sheet), say("supermen.life.opening")
    if given.fate_points is not None:
        pools.gain(play, who, FATE_POINTS, given.fate_points, opening)
    elif who.sheet.role != "minion":
        starting = RULEBOOK.values(play.state, "fate-points")["starting"]
        pools.gain(play, who, FATE_POINTS, starting, say("supermen.life.opening/house"))
    if given.dp is None:
        credit(play, "body-figures")
    pools.gain(play, who, EXPERIENCE, given.experience or 0, opening)


def settle(play: Play, who: Character) -> None:
    growing.settle(play, who)
    control.watch(play, who, play.state.now.date())
    fall_if_spent(play, who)


def session_starts(play: Play, cast: Sequence[Character]) -> None:
    for who in cast:
        arise(play, who, "session")


def pool_named(who: Character, text: str) -> str:
    if who.id == NARRATOR:
        raise Refusal("supermen.life.holds-none")
    named = {pool: pool for pool in (EDITING_POINTS, FATE_POINTS, DEATH_POINTS, HOURS_PLAYED)}
    return pick(text or EDITING_POINTS, named | {"xp": EDITING_POINTS}, say("supermen.life.pool"))


def award(play: Play, who: Character, pool: str, amount: int, reason: Wording) -> None:
    if pool == DEATH_POINTS:
        death.take_death_points(play, who, amount, reason, conscious=death.is_conscious(who))
    elif pool == HOURS_PLAYED:
        earned = amount * RULEBOOK.values(play.state, "editing-points")["an_hour"] * point_multiplier(play.state, who)
        reason = say("supermen.life.hours-played", reason=reason, hours=amount)
        pools.gain(play, who, EDITING_POINTS, earned // 100, reason)
        credit(play, "editing-points")
    else:
        pools.gain(play, who, pool, amount, reason)


def cheat_death(play: Play, who: Character) -> None:
    """A Fate Point turns Death Points into Permanent Injuries."""
    if DEAD not in who.effects:
        raise Refusal("supermen.life.not-dead", who=who.name)
    if is_guest(who):
        _cheat_death_as_guest(play, who)
        return
    pools.pay(play, [(who, FATE_POINTS)], 1, say("supermen.life.cheating-death"))
    pools.gain(play, who, PERMANENT_INJURIES, who.pools.get(DEATH_POINTS, 0), say("supermen.life.from-death-points"))
    play.emit(Injured(who.id, PERMANENT_INJURY))
    if who.hits < 0:
        healing.restore(play, who, -who.hits, say("supermen.life.fate/house"))
    revive(play, who, say("supermen.life.a-fate-point"))
    recover(play, who)


def _cheat_death_as_guest(play: Play, who: Character) -> None:
    pools.pay(play, [(who, "hero_dice")], 1, say("supermen.life.cheating-death/house"))
    play.emit(Injured(who.id, PERMANENT_INJURY))
    death.lay_to_rest(play, who, say("supermen.life.fate"))
    game_of(who).conditions.end(play, who, who.effects[DEAD])


def feel_the_stress(play: Play, who: Character) -> None:
    """Once a fight, on the first page that they begin in it."""
    if TERROR in play.state.rules and not STRESSED.get(play.state, who):
        STRESSED.add(play, who)
        arise(play, who, "stress")


def arise(play: Play, who: Character, situation: Situation) -> None:
    if TERROR in play.state.rules:
        from longbox.engine.games.supermen.sanity import triggers

        triggers.arise(play, who, situation)
