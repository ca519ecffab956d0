"""The Fame option's figures, Fame fading with time, and its lines on the sheet."""

from datetime import date

from longbox.engine.core.calendar import months_old
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Section
from longbox.engine.games.bash.traits.questions import Act, Stretch, Subject
from longbox.engine.mechanics import effects, pools
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Play, Step, Wording, say
from longbox.events.vocabulary import Rolled


@hooks.TIME("fame")
def fades_over_time(trait: Trait, stretch: Stretch) -> Step | None:
    who, state = stretch.who, stretch.state

    def fade(play: Play) -> None:
        from longbox.engine.games.bash.downtime import fame

        for track in [track for track in fame.tracks_of(who) if who.pools.get(track)]:
            active = date.fromordinal(fame.LAST_DEED.of(track).get(state, who))
            idle = months_old(active, stretch.end) - months_old(active, stretch.start)
            faded = who.pools[track] - idle * fame.figures(state)["lost_a_month"]
            pools.trim(play, who, track, max(faded, fame.floor_of(state, who, track)), say("bash.renown.faded"))

    return fade if any(held and pool.startswith(("acclaim", "infamy")) for pool, held in who.pools.items()) else None


@hooks.SHOWS("fame")
def shows_fame(trait: Trait, subject: Subject) -> Section | None:
    from longbox.engine.games.bash.downtime import fame

    state, who = subject.state, subject.who
    scores = {track: fame.score(who, track) for track in fame.tracks_of(who)}
    if not any(scores.values()):
        return None
    lines: list[Wording] = [
        say("bash.renown.score", track=pools.pool_title(each), score=score, times=fame.multiplier(state, who, each))
        for each, score in scores.items()
    ]
    reached = {least: scope for scope, least in fame.figures(state)["scope"].items() if least <= fame.score(who)}
    if reached:
        house = not RULEBOOK.is_replaced(state, fame.FAME)
        lines.append(say("bash.renown.scope", scope=reached[max(reached)], house=house))
    if contacts := fame.contacts(who):
        lines.append(say("bash.renown.contacts", fame=tuple(contacts)))
    return fame.HEADING, lines


@hooks.COST("heard-of", on="check")
def wears_off_once_used(trait: Trait, act: Act) -> Step:
    def wear_off(play: Play) -> None:
        rolls = (event for event in play.events if isinstance(event, Rolled) and event.who == act.who.id)
        if trait.effect and any(part.rule == trait.key for roll in rolls for part in roll.why):
            effects.end(play, act.who, trait.effect.key, say("bash.renown.used"))

    return lambda play: play.defer(wear_off)
