"""Working out Acclaim and Infamy: starting scores, deeds, being recognized, contacts and meetings.

An advantage or disadvantage bears on Fame through the figures of its entry, such as `acclaim_value`.
"""

from collections.abc import Iterator
from math import ceil
from typing import Any

from msgspec import Struct

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.downtime.sessions import ACCLAIM, INFAMY
from longbox.engine.games.bash.extras import Imposed
from longbox.engine.games.bash.rolls.roll import meets, roll_parts
from longbox.engine.games.bash.sides import is_named_by, principals
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.mechanics import effects, pools
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Part, Play, Refusal, Wording, say

FAME, HEARD_OF = "fame", "heard-of"
MOST_CONTACTS = 100
TRACKS = (ACCLAIM, INFAMY)
_ABROAD = f"{ACCLAIM}_in_"  # begins the pool of Acclaim that is won in one hostile land
_CONTACTS = "famous contacts"  # an effect
_GAINED, _STARTED, _SHARED = Tally("fame gained"), Tally("fame started"), Tally("fame shared")
_HIGHEST = Tally("highest {}")  # the peak of a track
LAST_DEED = Tally("last {}")  # the day of the last deed on a track, as an ordinal
HEADING = say("bash.renown.fame")


class Contacts(Extra, frozen=True):
    fame: tuple[int, ...]


class Deed(Struct, frozen=True):
    """Fame Values, None where the deed has no such side, and the circumstances that bear on them."""

    good: int | None = None
    bad: int | None = None
    circumstances: tuple[str, ...] = ()
    land: str = ""  # the hostile one where it was done


def figures(state: GameState) -> dict[str, Any]:
    if FAME not in state.rules:
        raise Refusal("bash.renown.off")
    return RULEBOOK.values(state, FAME)


def acclaim_in(land: str) -> str:
    """The track for Acclaim in a hostile land, or with none, anywhere else."""
    return _ABROAD + "_".join(land.casefold().split()) if land else ACCLAIM


def tracks_of(who: Character) -> list[str]:
    return [*TRACKS, *(pool for pool in who.pools if pool.startswith(_ABROAD))]


def score(who: Character, track: str = "") -> int:
    """One track, or else the higher."""
    return who.pools.get(track, 0) if track else max(who.pools.get(each, 0) for each in TRACKS)


def multiplier(state: GameState, who: Character, track: str = "") -> int:
    return score(who, track) // figures(state)["points_a_multiplier"]


def floor_of(state: GameState, who: Character, track: str) -> int:
    """The lowest score that idle months can bring the track to."""
    return ceil(_HIGHEST.of(track).get(state, who) / 2)


def contacts(who: Character) -> list[int]:
    return list(Contacts.of(who.effects[_CONTACTS]).fame) if _CONTACTS in who.effects else []


def establish(play: Play, who: Character) -> None:
    """The starting Fame of someone who is already known."""
    state = play.state
    if _STARTED.add(play, who) > 1 or score(who):
        play.forbid(who, "bash.renown.has-fame")
    own = ACCLAIM if with_the_heroes(who) else INFAMY
    start = {ACCLAIM: 0, INFAMY: 0, own: who.sheet.cost}
    if feuds := list(_feuds(state, who)):
        start = {ACCLAIM: 0, INFAMY: max(feuds)}
    for track in TRACKS:
        start[track] += sum(_modifiers(state, who, f"starting_{track}"))
    if shares := _modifiers(state, who, "wanted_share"):
        own = INFAMY
        start = {ACCLAIM: 0, INFAMY: start[INFAMY] + int(who.sheet.cost * max(shares))}
    start[own] += sum(_modifiers(state, who, "starting_fame"))
    for track in TRACKS:
        _raise(play, who, track, max(0, start[track]), say("bash.renown.established"))
    _add_contacts(play, who, sum(_modifiers(state, who, "starting_contacts")))


def gain(play: Play, who: Character, track: str, amount: int, reason: Wording) -> None:
    """Infamy costs as much Acclaim."""
    gained = _earn(play, who, track, amount, reason)
    if track == INFAMY:
        lose_acclaim(play, who, gained, reason)


def lose_acclaim(play: Play, who: Character, amount: int, reason: Wording, land: str = "") -> None:
    pools.pay(play, [(who, acclaim_in(land))], min(amount, score(who, acclaim_in(land))), reason)


def score_deed(play: Play, who: Character, deed: Deed, reason: Wording) -> None:
    """Each side of a deed is worth its Fame Value less their multiplier. Infamy comes off the Acclaim."""
    state, local = play.state, acclaim_in(deed.land)
    # In a hostile land their Acclaim elsewhere counts as Infamy, if it is the higher.
    known = {ACCLAIM: multiplier(state, who, local), INFAMY: multiplier(state, who, "" if deed.land else INFAMY)}
    gains = {
        track: max(0, value + _shift(state, who, track, deed) - known[track])
        for track, value in ((ACCLAIM, deed.good), (INFAMY, deed.bad))
        if value is not None
    }
    infamy = _earn(play, who, INFAMY, gains[INFAMY], reason) if INFAMY in gains else 0
    net = gains.get(ACCLAIM, 0) - infamy
    acclaim = _earn(play, who, local, max(0, net), reason) if ACCLAIM in gains else 0
    lose_acclaim(play, who, max(0, -net), reason, deed.land)
    if not (infamy or acclaim):
        play.tell(who, "bash.renown.no-fame")


def share(play: Play, who: Character, other: Character, *, swap: bool) -> None:
    """Give part of the higher score to their other self."""
    amount, track = figures(play.state)["alter_ego_share"], better_known_for(who)
    selves = (trait for trait in traits_of(play.state, who).all if _has(play.state, trait.rule, "shares_fame"))
    if not any(is_named_by(play.state, other, trait) for trait in selves):
        play.forbid(who, "bash.renown.no-alter-ego")
    if _SHARED.add(play, who) > 1:
        play.forbid(who, "bash.renown.shared-already")
    pools.pay(play, [(who, track)], amount, say("bash.renown.given"))
    _HIGHEST.of(track).add(play, who, -amount)
    _raise(
        play, other, (INFAMY if track == ACCLAIM else ACCLAIM) if swap else track, amount, say("bash.renown.received")
    )


def is_known(play: Play, who: Character, difficulty: int, land: str = "") -> bool:
    track = better_known_for(who, land)
    known = score(who, track) >= 2 * difficulty or _roll(play, who, difficulty, say("bash.renown.heard-of"), track)
    play.tell(who, "bash.renown.known" if known else "bash.renown.unknown")
    return known


def trade_on_name(play: Play, who: Character, difficulty: int, land: str) -> None:
    """If they are known, their next attempt to win someone over or to cow them is the better for it."""
    if is_known(play, who, difficulty, land):
        track = ACCLAIM if better_known_for(who, land) == acclaim_in(land) else INFAMY
        effects.begin(play, who, Effect(HEARD_OF, track, until="scene"))
        _call_for_help(play, who, difficulty)


def meet(play: Play, who: Character, theirs: int, track: str) -> None:
    """Ask to meet someone whose Fame is `theirs`. With a `track`, a roll is of that kind."""
    mine = score(who)
    if theirs > mine and not _roll(play, who, theirs, say("bash.renown.a-meeting"), track):
        play.tell(who, "bash.renown.no-meeting")
        return
    play.tell(who, "bash.renown.meeting/soon" if 2 * theirs < mine else "bash.renown.meeting")
    _call_for_help(play, who, theirs)


def _call_for_help(play: Play, who: Character, difficulty: int) -> None:
    if with_the_heroes(who):
        parts = [Part(HEADING, multiplier(play.state, who))]
        if roll_parts(play, play.state.narrator, FAME, parts, of=say("bash.renown.favour")).result >= difficulty:
            play.tell(who, "bash.renown.call-for-help")


def _roll(play: Play, who: Character, difficulty: int, of: Wording, track: str = "") -> bool:
    track = track or better_known_for(who)
    result = roll_parts(play, who, FAME, [Part(pools.pool_title(track), multiplier(play.state, who, track))], of=of)
    return meets(play, who, result, [difficulty], HEADING)


def better_known_for(who: Character, land: str = "") -> str:
    tracks = TRACKS if with_the_heroes(who) else TRACKS[::-1]
    return max((*tracks, acclaim_in(land)), key=lambda track: score(who, track))


def _shift(state: GameState, who: Character, track: str, deed: Deed) -> int:
    """Traits do not stack, though they can cancel. Circumstances add to them."""
    traits = _modifiers(state, who, f"{track}_value")
    if deed.land:  # as good as a disadvantage
        traits.append(figures(state)["unfriendly"][track])
    others = (figures(state)["circumstances"][each][track] for each in deed.circumstances)
    return max([0, *traits]) + min([0, *traits]) + sum(others)


def _earn(play: Play, who: Character, track: str, amount: int, reason: Wording) -> int:
    every = figures(play.state)["points_a_contact"]
    gained = _raise(play, who, track, amount, reason)
    total = _GAINED.add(play, who, gained)
    _add_contacts(play, who, total // every - (total - gained) // every)
    return gained


def _raise(play: Play, who: Character, track: str, amount: int, reason: Wording) -> int:
    state = play.state
    amount = max(0, min(amount, figures(state)["most"] - score(who, track)))
    pools.gain(play, who, track, amount, reason)
    _HIGHEST.of(track).set(play, who, max(score(who, track), _HIGHEST.of(track).get(state, who)))
    LAST_DEED.of(track).set(play, who, state.now.toordinal())
    return amount


def _add_contacts(play: Play, who: Character, count: int) -> None:
    values = figures(play.state)
    lead = max([values["contact_fame"], *_modifiers(play.state, who, "contact_fame")])
    fame = min(values["most"], score(who) + lead)
    for _ in range(min(count, MOST_CONTACTS - len(contacts(who)))):
        effects.begin(play, who, Effect(_CONTACTS, quiet=True, extra=Contacts((*contacts(who), fame)).stored()))
        play.tell(who, "bash.renown.contact", fame=fame)


def _feuds(state: GameState, who: Character) -> Iterator[int]:
    """The Infamy of being a known Hero's enemy."""
    for hero in principals(state):
        for trait in traits_of(state, hero).all:
            if _has(state, trait.rule, "enemy_infamy") and is_named_by(state, who, trait):
                yield score(hero, ACCLAIM) + RULEBOOK.values(state, trait.rule)["enemy_infamy"]


def _modifiers(state: GameState, who: Character, figure: str) -> list[Any]:
    imposed = [effect.name for effect in who.effects.values() if Imposed.of(effect).rule]
    rules = dict.fromkeys((*(each.rule for each in (*who.sheet.advantages, *who.sheet.disadvantages)), *imposed))
    return [RULEBOOK.values(state, rule)[figure] for rule in rules if _has(state, rule, figure)]


def _has(state: GameState, rule: str, figure: str) -> bool:
    return rule in RULEBOOK and figure in RULEBOOK.values(state, rule)
