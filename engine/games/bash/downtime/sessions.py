"""`award` of XP, Hero Points, Dice and Setbacks; starting pools; and what each issue refreshes or carries over."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK, STATS, purses
from longbox.engine.games.bash.downtime.clock import age
from longbox.engine.games.bash.extras import SheetExtra
from longbox.engine.games.bash.knock_outs import fall_if_spent
from longbox.engine.games.bash.pushing import LAST_EFFORT
from longbox.engine.games.bash.sides import is_hero, is_minion, principals
from longbox.engine.games.bash.traits.answers import Allowance
from longbox.engine.games.bash.traits.gather import figure, held_by, traits_of
from longbox.engine.games.bash.traits.hooks import ALLOWS, AWARDED
from longbox.engine.games.bash.traits.questions import Award, Pair, SpanEnd
from longbox.engine.games.bash.traits.switches import Kept
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics import pools
from longbox.engine.toolkit import Character, Effect, GameState, Play, Refusal, Wording, say
from longbox.events.vocabulary import NARRATOR

ACCLAIM, INFAMY = "acclaim", "infamy"
REFRESHED = (purses.PERSONAL_POINTS, purses.PERSONAL_SETBACKS, purses.HERO_DICE, purses.TEAM_POINTS, purses.SHARED_DICE)
POOLS = (
    *purses.SHEET_POOLS,
    purses.TEAM_POINTS,
    purses.SHARED_DICE,
    purses.NARRATOR_SETBACKS,
    purses.TEAM_POOL,
    ACCLAIM,
    INFAMY,
    "fated_hero_points",
    "energy",
    *(f"{stat}_energy" for stat in STATS),
)
_AWARDS = {
    "hero-points": purses.EARNED_POINTS,
    "setbacks": purses.EARNED_SETBACKS,
    "hero-dice": purses.HERO_DICE,
    "villain-dice": purses.HERO_DICE,
} | {pool: pool for pool in (*purses.SHEET_POOLS, ACCLAIM, INFAMY)}


def welcome(play: Play, who: Character) -> None:
    state = play.state
    patrons = [] if is_minion(who) else _patrons(state)
    _refresh(play, who, _changes(state, patrons, who), say("bash.issues.opening-balance"))
    joined = int(is_player(state, who))
    for other in principals(state) if any(each is who for each in patrons) else ():
        # They were added before the sheet that names them.
        if other is not who and (changes := _changes(state, [who], other)):
            _refresh(play, other, _changes(state, patrons, other), say("bash.issues.opening-balance"))
            joined -= is_hero(other) and _is_companion(changes)
    share = RULEBOOK.values(state, "setbacks")["narrator_a_hero"] * joined if joined > 0 else 0
    pools.gain(play, state.narrator, purses.NARRATOR_SETBACKS, share, say("bash.issues.hero-joined"))
    due(play, who, "added")
    for patron in patrons:
        if patron is who or _changes(state, [patron], who):
            due(play, patron, "met")


def keeps_up(state: GameState, who: Character, effect: Effect) -> bool:
    return not (power := Kept.of(effect).power) or power in held_by(state, who)


def settle(play: Play, who: Character) -> None:
    age(play, who, play.state.now)
    due(play, who, "settled")
    if LAST_EFFORT.key not in who.effects:
        fall_if_spent(play, who)


def session_starts(play: Play, cast: Sequence[Character]) -> None:
    state = play.state
    patrons, heroes = _patrons(state), 0
    for who in cast:
        changes = _changes(state, patrons, who)
        _refresh(play, who, changes, say("bash.issues.new-issue"))
        heroes += is_hero(who) and not _is_companion(changes)
        due(play, who, "session")
    share = RULEBOOK.values(state, "setbacks")["narrator_a_hero"]
    pools.refresh(play, state.narrator, purses.NARRATOR_SETBACKS, share * heroes, say("bash.issues.new-issue"))


def session_ends(play: Play, cast: Sequence[Character]) -> None:
    most = RULEBOOK.values(play.state, "hero-points")["most_saved"]
    for who in cast:
        pools.trim(play, who, purses.EARNED_POINTS, most, say("bash.issues.carry-over", most=most))


def span_ends(play: Play, span: str) -> None:
    state = play.state
    for who in list(state.characters.values()):
        if who.sheet.system == "bash" and who.id in state.characters:
            due(play, who, cast(SpanEnd, f"{span}-end"))
    if span == "session":
        pools.trim(play, state.narrator, purses.TEAM_POOL, 0, say("bash.issues.over"))


def is_player(state: GameState, who: Character) -> bool:
    """A Hero in their own right, and not someone's companion or other self."""
    return is_hero(who) and not _is_companion(_changes(state, _patrons(state), who))


def pool_named(who: Character, text: str) -> str:
    if who.id == NARRATOR:
        return pick(text or "setbacks", {"setbacks": purses.NARRATOR_SETBACKS}, say("bash.issues.narrators-pool"))
    return pick(
        text or ("setbacks" if who.sheet.role == "villain" else "hero-points"), _AWARDS, say("bash.issues.pool")
    )


def award(play: Play, who: Character, pool: str, amount: int, reason: Wording) -> None:
    state = play.state
    if pool in (ACCLAIM, INFAMY):
        from longbox.engine.games.bash.downtime.fame import gain

        gain(play, who, pool, amount, reason)
        return
    if pool in (purses.EARNED_POINTS, purses.PERSONAL_POINTS) and not is_hero(who):
        raise Refusal("bash.issues.heroes-only", who=who.name, role=who.sheet.role)
    if pool == purses.EARNED_SETBACKS and is_hero(who):
        if who.sheet.role == "anti-hero":
            play.forbid(who, "bash.issues.anti-hero")
        if amount > (most := RULEBOOK.values(state, "setbacks")["most_earned"]):
            play.note("bash.issues.most-setbacks", most=most)
    pools.gain(play, who, pool, amount, reason)
    if who is not state.narrator:
        play.follow(AWARDED.ask(traits_of(state, who), Award(state, who, pool, amount)))


def _patrons(state: GameState) -> list[Character]:
    return [who for who in principals(state) if who.sheet.advantages or who.sheet.disadvantages]


def _changes(state: GameState, patrons: Sequence[Character], who: Character) -> list[Allowance]:
    return [change for each in patrons for change in ALLOWS.ask(traits_of(state, each), Pair(state, each, who))]


def _is_companion(changes: Sequence[Allowance]) -> bool:
    return any(change.shares or change.scale is not None for change in changes)


def _refresh(play: Play, who: Character, changes: Sequence[Allowance], reason: Wording) -> None:
    """Set the pools that each issue starts with. Points bought with XP do not count against the scale."""
    state, sheet, extra = play.state, who.sheet, SheetExtra.of(who.sheet)
    allowance = Counter({purses.PERSONAL_SETBACKS: extra.setbacks})
    if is_hero(who) and not any(change.shares for change in changes):
        scale = figure(state, who, "scale", state.scale)
        scale = next((change.scale for change in changes if change.scale is not None), scale)
        spare = scale - figure(state, who, "cost", sheet.cost) + extra.advances
        allowance[purses.PERSONAL_POINTS] += figure(state, who, "points-for-spare", max(0, spare))
        allowance[purses.PERSONAL_SETBACKS] += figure(state, who, "setbacks-for-excess", max(0, -spare))
        allowance[purses.HERO_DICE] = RULEBOOK.values(state, "hero-dice")["an_issue"]
    for change in changes:
        allowance.update(change.pools)
    allowance[purses.HERO_DICE] += purses.banked_dice(state, who)
    for pool in REFRESHED:
        pools.refresh(play, who, pool, allowance[pool], reason)
