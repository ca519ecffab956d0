"""Starting Plot Points, their top-up each game session, the pools for `award`, and barriers ending with a scene."""

from collections.abc import Sequence

from longbox.engine.core.names import pick
from longbox.engine.games.blues import ABSORBED, BARRIER, PLOT_POINTS, RULEBOOK, SYSTEM, XP
from longbox.engine.games.blues.gather import is_barrier, upkeep
from longbox.engine.games.blues.harm import reckon
from longbox.engine.mechanics import pools, roster
from longbox.engine.mechanics.ages import settle_age
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.roles import cast_of
from longbox.engine.toolkit import Character, Message, Play, Refusal, say
from longbox.events.vocabulary import NARRATOR

POOLS = (PLOT_POINTS, XP, ABSORBED)
LASTING = "lasting"  # an effect on a barrier that outlives the scene


def welcome(play: Play, who: Character) -> None:
    _top_up(play, who, say("blues.points.opening"))


def settle(play: Play, who: Character) -> None:
    settle_age(play, who)
    reckon(play, who)


def session_starts(play: Play, cast: Sequence[Character]) -> None:
    for who in cast:
        _top_up(play, who, say("blues.points.new-session"))


def span_ends(play: Play, span: str) -> None:
    if span == "scene":
        for who in cast_of(play.state, SYSTEM):
            if is_barrier(who) and who.owner and LASTING not in who.effects:
                play.tell(who, "blues.barrier.faded")
                roster.leave(play, who)
        upkeep(play)


def pool_named(who: Character, text: str) -> str:
    if who.id == NARRATOR or is_barrier(who):
        raise Refusal("blues.points.holds-none", who=who.name)
    return pick(text or PLOT_POINTS, {"plot-points": PLOT_POINTS, "xp": XP, "experience": XP}, say("blues.points.pool"))


def _top_up(play: Play, who: Character, reason: Message) -> None:
    if who.sheet.role not in ("minion", BARRIER) and not who.owner and DEAD not in who.effects:
        lacking = RULEBOOK.values(play.state, "plot-points")["starting"] - who.pools.get(PLOT_POINTS, 0)
        pools.gain(play, who, PLOT_POINTS, max(0, lacking), reason)
