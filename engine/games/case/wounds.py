"""Slam, Stun and Kill checks; being knocked out, dying, losing Endurance ranks and coming round."""

from msgspec.structs import replace

from longbox.engine.core import lifetimes
from longbox.engine.games.case import KARMA, RULEBOOK, credit, timers
from longbox.engine.games.case.gather import figure, has_quality, stat
from longbox.engine.games.case.hooks import Blow
from longbox.engine.games.case.ranks import by_rank, ladder
from longbox.engine.games.case.rolls import checked, duration, resistance
from longbox.engine.mechanics import effects, healing, pools
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Effect, Play, Wording, say
from longbox.events.vocabulary import EffectEnded

DYING, WEAKENED = "dying", "endurance-loss"
HOLDS = ("partial-hold", "full-hold")
WAKING_TIMER = "out"
WAKES_AFTER = Tally("wakes after")  # how many turns that timer runs for


def reel(play: Play, blow: Blow, result: str, *, hurt: bool) -> None:
    """Make the check for a result. At 0 Health one Kill check stands in for any Stun or Kill result."""
    who = blow.who
    if DEAD in who.effects:
        return
    spent = hurt and not who.hits
    if result in CHECKS and (result == "slam" or not spent):
        CHECKS[result](play, blow)
    if spent:
        collapse(play, blow)


def collapse(play: Play, blow: Blow) -> None:
    kill(play, blow)
    if DYING not in blow.who.effects:
        knock_out(play, blow.who, duration(play, blow.who, "1d10", "turns"))
        credit(play, DYING)


def slam(play: Play, blow: Blow) -> None:
    state, who = play.state, blow.who
    test = resistance(state, who, "slam")
    rank = int(figure(state, who, "slam", test.rank))
    test = test if rank == test.rank else replace(test, rank=rank, title=say("case.wounds.unbraced"))
    result = checked(play, test, blow.figures("slam-check"))
    credit(play, "slam-check")
    if result == "stagger":
        play.tell(who, "case.wounds.staggered")
    elif result != "none":
        areas = 1.0
        if result == "grand slam":
            areas = by_rank(state, "slam-distance", stat(state, blow.by, "strength") if blow.by else blow.harm.amount)
            credit(play, "slam-distance")
        areas = figure(state, who, "slam-distance", areas)
        yards = round(areas * blow.figures("areas")["yards"])
        play.tell(who, "case.wounds.slammed", areas=float(areas), yards=yards)
        lifetimes.moved(play, who)


def stun(play: Play, blow: Blow) -> None:
    who = blow.who
    result = checked(play, resistance(play.state, who, "stun"), blow.figures("stun-check"))
    credit(play, "stun-check")
    if result != "none":
        knock_out(play, who, int(result) if result.isdecimal() else duration(play, who, result, "turns"))


def kill(play: Play, blow: Blow) -> None:
    if DYING in blow.who.effects:
        return
    if fails_kill_check(play, blow.who, piercing=has_quality(blow.form, "deadly")):
        start_dying(play, blow.who, blow.by)


CHECKS = {"slam": slam, "stun": stun, "kill": kill}


def fails_kill_check(play: Play, who: Character, *, piercing: bool = False) -> bool:
    edged = "dying" if piercing else "none"
    row = {colour: edged if to == "edged" else to for colour, to in RULEBOOK.values(play.state, "kill-check").items()}
    credit(play, "kill-check")
    return checked(play, resistance(play.state, who, "kill"), row) != "none"


def knock_out(play: Play, who: Character, turns: int) -> None:
    """They miss `turns` turns, of which this is one if they have yet to act. A longer spell is not cut short."""
    fight = play.state.fight
    wait = turns + bool(fight and who.id in fight.acted)
    if UNCONSCIOUS in who.effects and not 0 < _turns_to_wake(play, who) < wait:
        return
    stay_down(play, who, wait)
    play.tell(who, "case.wounds.out", turns=turns)


def fall(play: Play, who: Character, effect: Effect) -> None:
    if effect.key not in who.effects:
        effects.begin(play, who, effect)
    effects.end_all(play, lambda each: each.name in HOLDS and each.source == who.id, say("case.wounds.holder-down"))


def wake(play: Play, who: Character) -> None:
    effects.end(play, who, UNCONSCIOUS, say("case.wounds.comes-round"))
    WAKES_AFTER.set(play, who, 0)
    if not who.hits:
        healing.restore(play, who, max(1, stat(play.state, who, "endurance")), say("case.wounds.waking"))
        credit(play, UNCONSCIOUS)


def start_dying(play: Play, who: Character, by: Character | None = None) -> None:
    stay_down(play, who, 0)
    effects.begin(play, who, Effect(DYING, source=by.id if by else ""))


def stop_dying(play: Play, who: Character, reason: Wording) -> None:
    effects.end(play, who, DYING, reason)
    hours = duration(play, who, "1d10", "hours")
    stay_down(play, who, hours * timers.HOUR)
    play.tell(who, "case.wounds.out/will-live", hours=hours)
    credit(play, DYING)


def ranks_left(play: Play, who: Character) -> int:
    return ladder(play.state).column(who.stats["endurance"]) - ranks_lost(who)


def ranks_lost(who: Character) -> int:
    return who.effects[WEAKENED].level if WEAKENED in who.effects else 0


def lose_rank(play: Play, who: Character) -> None:
    effects.begin(play, who, Effect(WEAKENED, level=ranks_lost(who) + 1))


def die(play: Play, who: Character) -> None:
    killer = play.state.characters.get(who.effects[DYING].source) if DYING in who.effects else None
    for key in [key for key in who.effects if key != DEAD]:
        play.emit(EffectEnded(who.id, key, quiet=True))
    fall(play, who, Effect(DEAD))
    if killer and with_the_heroes(killer):
        kept = max(0, 100 - RULEBOOK.values(play.state, "karma")["percent_lost_for_killing"])
        pools.trim(play, killer, KARMA, killer.pools.get(KARMA, 0) * kept // 100, say("case.karma.killing"))
        credit(play, "karma")


def restore(play: Play, who: Character, amount: int) -> None:
    """Healing is aid to the dying, and wakes anyone who fell only for want of Health."""
    spent = not who.hits
    healing.restore(play, who, amount, say("healing.by-the-narrator"))
    if DYING in who.effects:
        stop_dying(play, who, say("case.wounds.aid"))
    elif spent and who.hits:
        wake(play, who)


def _turns_to_wake(play: Play, who: Character) -> int:
    return WAKES_AFTER.get(play.state, who) - timers.progress(play.state, who, WAKING_TIMER)


def stay_down(play: Play, who: Character, turns: int) -> None:
    fall(play, who, Effect(UNCONSCIOUS))
    timers.reset(play, who, WAKING_TIMER)
    WAKES_AFTER.set(play, who, turns)
