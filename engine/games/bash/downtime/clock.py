"""What `time` does to a character: natural healing of Stun and Lethal damage, ageing, and timed traits."""

from datetime import datetime

from msgspec import Struct

from longbox.engine.core.calendar import DAY, HOUR, MINUTE, WEEK, add_months, midnight, months_old
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.wounds import healable, regain
from longbox.engine.games.bash.knock_outs import KNOCK_OUT, wake
from longbox.engine.games.bash.traits.gather import figure, has_flag, stat, traits_from, traits_of
from longbox.engine.games.bash.traits.hooks import AGED, AGELESS, BEFORE, DEADLINE, DUE, TIME
from longbox.engine.games.bash.traits.questions import Age, Stretch, Subject
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.healing import RESTED, RESTED_FROM_WOUNDS
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import effect_trait
from longbox.engine.toolkit import Character, Effect, GameState, Play, say
from longbox.events.vocabulary import Aged


class Track(Struct):
    """Stun or Lethal damage as it heals. Minutes short of a whole period are carried to the next step."""

    tally: Tally
    owed: int
    rested: int
    hits: int = 0  # regained in each period
    period: int = 0
    healed: int = 0


def time_passes(play: Play, who: Character, start: datetime, end: datetime) -> None:
    state = play.state
    while start < end and who.id in state.characters:
        stretch = Stretch(state, who, start, end)
        if not state.fight:
            due(play, who, "pages-over")
        play.follow(BEFORE.ask(traits_of(state, who), stretch))
        stop = min([end, *(moment for moment in DEADLINE.ask(traits_of(state, who), stretch) if moment > start)])
        if DEAD not in who.effects:
            if not is_fighting(state, who):
                _rest(play, who, (stop - start) // MINUTE)
            _grow_older(play, who, stop)
        if who.id in state.characters:
            play.follow(TIME.ask(traits_of(state, who), Stretch(state, who, start, stop)))
        start = stop


def time_is_up(play: Play, who: Character, effect: Effect) -> None:
    play.follow(DUE.ask(traits_from(effect_trait(effect)), Subject(play.state, who), "time-up"))


def age(play: Play, who: Character, now: datetime, *, birthday: bool = False) -> None:
    """Bring age, and any stats that go with it, up to date."""
    years = months_old(who.sheet.born, now) // 12 if who.sheet.born else None
    changes = () if years is None else AGED.ask(traits_of(play.state, who), Age(play.state, who, years))
    stats = {name: value for change in changes for name, value in change.items()}
    if (years, stats) != (who.age, who.aged):
        play.emit(Aged(who.id, years, stats, now if birthday else None))


def _grow_older(play: Play, who: Character, now: datetime) -> None:
    """Of several birthdays in one stretch, only the last is told."""
    born, before = who.sheet.born, who.age or 0
    if not born or (years := months_old(born, now) // 12) == before:
        return
    age(play, who, add_months(midnight(born), 12 * years), birthday=True)
    if not has_flag(play.state, who, AGELESS):
        milestones = RULEBOOK.values(play.state, "aging")["milestones"]
        for milestone in [each for each in milestones if before < each["age"] <= years][-1:]:
            play.tell(who, "bash.medicine.milestone", text=milestone["text"], age=milestone["age"])
    due(play, who, "birthday")


def _rest(play: Play, who: Character, minutes: int) -> None:
    """Heal both tracks side by side."""
    state = play.state
    missing = healable(state, who)
    lethal = Track(RESTED_FROM_WOUNDS, min(missing, who.lethal), RESTED_FROM_WOUNDS.get(state, who))
    stun = Track(RESTED, missing - lethal.owed, RESTED.get(state, who))
    out = KNOCK_OUT in who.injuries
    if missing:
        waking = min(RULEBOOK.values(state, "recovery")["waking_hits"], who.sheet.hits)
        _set_rates(state, who, stun, lethal, knocked_out=out)
        while minutes and (tracks := [track for track in (stun, lethal) if track.owed and track.hits]):
            minutes -= _heal_one_period(tracks, minutes)
            if out and stun.healed + lethal.healed and who.hits + stun.healed + lethal.healed >= waking:
                out = False
                _set_rates(state, who, stun, lethal, knocked_out=False)
    if stun.healed or lethal.healed:
        regain(play, who, stun.healed + lethal.healed, lethal.healed, say("bash.medicine.rest"))
        if not out:
            wake(play, who)
    for track in (stun, lethal):
        track.tally.set(play, who, track.rested if track.owed else 0)


def _heal_one_period(tracks: list[Track], minutes: int) -> int:
    """Rest until one track heals or the minutes run out, and return how many went by."""
    step = min(minutes, *(max(0, track.period - track.rested) for track in tracks))
    for track in tracks:
        track.rested += step
        if track.rested >= track.period:
            gained = min(track.hits, track.owed)
            track.rested, track.owed, track.healed = 0, track.owed - gained, track.healed + gained
    return step


def _set_rates(state: GameState, who: Character, stun: Track, lethal: Track, *, knocked_out: bool) -> None:
    """Care changes the body's own rate, under "rest". A power that takes its place answers under "healing"."""
    brawn = stat(state, who, "brawn")
    natural = max(1, brawn + stat(state, who, "agility"))
    natural = figure(state, who, "rest-unconscious" if knocked_out else "rest", natural)
    stun.hits = figure(state, who, "healing", natural)
    stun.period = figure(state, who, "healing-minutes", DAY if knocked_out else HOUR)
    natural = max(1, RULEBOOK.values(state, "recovery")["lethal_a_brawn"] * brawn)
    lethal.hits = figure(state, who, "lethal-healing", figure(state, who, "rest-lethal", natural))
    lethal.period = figure(state, who, "lethal-healing-minutes", figure(state, who, "rest-lethal-minutes", WEEK))
