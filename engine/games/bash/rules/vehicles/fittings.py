"""Vehicle advantages and disadvantages, such as ejector seats, self-destruct, locks, crew and Street Only."""

import re

from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.core.calendar import duration
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.areas import EXPLOSIVE, blast, unaimed
from longbox.engine.games.bash.combat.damage import strike
from longbox.engine.games.bash.combat.means import type_tags
from longbox.engine.games.bash.combat.own_words import any_in, things_in
from longbox.engine.games.bash.combat.wounds import end_quietly, wound
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.rules.vehicles.vehicles import HALF_SPEED, ground_under
from longbox.engine.games.bash.sides import is_named_by
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Scale, WhyNot
from longbox.engine.games.bash.traits.gather import figure, traits_of
from longbox.engine.games.bash.traits.marks import mark, marked
from longbox.engine.games.bash.traits.occupants import DRIVEN, inside, tied_to
from longbox.engine.games.bash.traits.questions import Act, Blow, Stretch, Subject
from longbox.engine.games.bash.traits.timers import at_its_end
from longbox.engine.games.bash.vehicles import driving
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, effect_of, step
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Part, Play, Refusal, Step, say
from longbox.events.vocabulary import Damaged

KEYHOLDER, COUNTING_DOWN, NEAR_BLAST = "keyholder", "counting-down", "near-the-blast"
VOLATILE = say("bash.vehicles.volatile")
CREW_ACTED = Tally("crew acted", "page")
STILL = Figure(most=0)


class Countdown(Extra, frozen=True):
    miles: int  # from the warhead to those who are near it


@hooks.FIGURE("cramped", on="passengers")
def seats_fewer(trait: Trait, subject: Subject) -> Figure:
    return Figure(instead=figure(subject.state, subject.who, "bulk", 0))


@hooks.FIGURE("sea-bound", "space-bound", on="movement")
def moves_only_at_home(trait: Trait, subject: Subject) -> Figure | None:
    at_home = ground_under(subject.state, subject.who) in ("", values_of(trait, subject)["terrain"])
    return None if at_home else STILL


@hooks.FIGURE("street-only", on="movement")
def slows_off_road(trait: Trait, subject: Subject) -> Figure | None:
    return None if ground_under(subject.state, subject.who) in ("", "street", "air", "space") else HALF_SPEED


# Who may drive


def _has_no_keyholder(trait: Trait, state: GameState, vehicle: Character) -> bool:
    return not (effects.named(vehicle, KEYHOLDER) or trait.detail or driving.owners(state, vehicle))


@hooks.MAY("secure", on="drive")
def needs_key(trait: Trait, act: Act) -> WhyNot | None:
    who, vehicle = act.who, act.targets[0]
    owns = any(each is who for each in driving.owners(act.state, vehicle))
    has_key = owns or is_named_by(act.state, who, trait) or marked(vehicle, KEYHOLDER, who)
    return None if has_key or _has_no_keyholder(trait, act.state, vehicle) else say("bash.vehicles.secure")


@hooks.COST("secure", on="drive")
@step
def gives_key(play: Play, trait: Trait, act: Act) -> None:
    if _has_no_keyholder(trait, play.state, act.targets[0]):
        mark(play, act.targets[0], KEYHOLDER, act.who, "")


# A crew


def _short_handed(trait: Trait, subject: Subject) -> bool:
    number = re.search(r"[0-9]{1,5}", trait.detail)
    needed = int(number[0]) if number else value_of(trait, subject, "least")
    manned = tied_to(subject.state, subject.who, DRIVEN) is not None
    return manned and sum(map(effects.standing, inside(subject.state, subject.who))) < needed


@hooks.FIGURE("crew", on="movement")
def slows_short_handed(trait: Trait, subject: Subject) -> Figure | None:
    return HALF_SPEED if _short_handed(trait, subject) else None


@hooks.MAY("crew", on="attack")
def acts_once_short_handed(trait: Trait, act: Act) -> WhyNot | None:
    busy = CREW_ACTED.get(act.state, act.who) or tactics.number(act.tactics, "moved")
    return say("bash.vehicles.short-handed") if busy and _short_handed(trait, act) else None


@hooks.COST("crew", on="attack")
def notes_crew_acted(trait: Trait, act: Act) -> Step | None:
    return (lambda play: CREW_ACTED.add(play, act.who)) if act.state.fight else None


# Getting out in a hurry


@hooks.MAY("eject", on="own")
def needs_ejector_seat(trait: Trait, act: Act) -> WhyNot | None:
    driving.a_vehicle(act.who)
    return None if traits_of(act.state, act.who).has("ejector-seat") else say("bash.vehicles.no-ejector-seat")


@hooks.USE("eject")
@step
def ejects(play: Play, trait: Trait, act: Act) -> None:
    aboard = inside(play.state, act.who)
    for who in act.targets or [tied_to(play.state, act.who, DRIVEN)]:
        if who is None:
            raise Refusal("bash.vehicles.nobody-driving", vehicle=act.who.name)
        if not any(who is each for each in aboard):
            raise Refusal("bash.vehicles.not-aboard", who=who.name, vehicle=act.who.name)
        driving.get_out(play, who)
        play.tell(who, "bash.vehicles.ejected")


# Blowing up


def _is_nuclear(state: GameState, vehicle: Character) -> bool:
    return traits_of(state, vehicle).has("warhead")


def _blow_up(play: Play, vehicle: Character, miles: int = 0) -> None:
    """Those aboard cannot dodge it, and nobody dodges a warhead."""
    state, aboard = play.state, inside(play.state, vehicle)
    near = [who for who in state.characters.values() if marked(who, NEAR_BLAST, vehicle)]
    near = [who for who in near if not any(who is each for each in aboard)]
    _unmark(play, vehicle)
    end_quietly(play, vehicle, COUNTING_DOWN)
    play.tell(vehicle, "bash.vehicles.blew-up")
    wound(play, vehicle, max(0, vehicle.hits), why=[say("bash.vehicles.explosion")])
    values = RULEBOOK.values(state, "warhead" if _is_nuclear(state, vehicle) else "self-destruct")
    parts, rings = [Part(say("bash.vehicles.explosion"), values["multiplier"])], values.get("miles", ())
    caught = [(who, 0) for who in aboard] + [(who, miles) for who in near if rings]
    for who, distance in caught:
        for _ in range(1 + sum(distance <= ring for ring in rings)):
            if who.id in state.characters:
                strike(play, unaimed(state, who, EXPLOSIVE), parts)
    if not rings:
        blast(play, near, parts)
    elif near:
        play.note("bash.vehicles.fallout")


def _unmark(play: Play, vehicle: Character) -> None:
    effects.end_all(play, lambda effect: effect.name == NEAR_BLAST and effect.source == vehicle.id, "")


@hooks.MAY("detonate", on="own")
def needs_explosives(trait: Trait, act: Act) -> WhyNot | None:
    traits = traits_of(act.state, driving.a_vehicle(act.who))
    if "miles" in act.tactics and not traits.has("warhead"):
        raise Refusal("bash.vehicles.not-nuclear")
    return None if traits.has("self-destruct") or traits.has("warhead") else say("bash.vehicles.no-self-destruct")


@hooks.USE("detonate")
@step
def detonates(play: Play, trait: Trait, act: Act) -> None:
    vehicle, delay, miles = act.who, act.tactics.get("delay"), tactics.number(act.tactics, "miles")
    _unmark(play, vehicle)
    for who in (who for who in act.targets if who is not vehicle):
        mark(play, who, NEAR_BLAST, vehicle, "")
    if delay is None:
        _blow_up(play, vehicle, miles)
    elif pages := re.fullmatch(r"([0-9]{1,5}) ?(?:p|pages?)?", delay):
        left = limits.number(int(pages[1]), say("bash.vehicles.delay"), 1)
        effects.begin(play, vehicle, Effect(COUNTING_DOWN, level=left, extra=Countdown(miles).stored()))
    else:
        ends = duration(delay).after(play.state.now)
        effects.begin(play, vehicle, Effect(COUNTING_DOWN, until="time", ends=ends, extra=Countdown(miles).stored()))


@hooks.DUE(COUNTING_DOWN, on="page")
@step
def counts_down(play: Play, trait: Trait, subject: Subject) -> None:
    timer = effect_of(trait)
    if timer.level == 1:
        _blow_up(play, subject.who, Countdown.of(timer).miles)
    elif timer.level:
        effects.begin(play, subject.who, replace(timer, level=timer.level - 1))


def go_off(play: Play, who: Character, timer: Effect) -> None:
    _blow_up(play, who, Countdown.of(timer).miles)


at_its_end(COUNTING_DOWN, go_off)


@hooks.TIME(COUNTING_DOWN)
def runs_out_of_pages(trait: Trait, stretch: Stretch) -> Step | None:
    """Outside a fight, a count in pages is over in any time that the clock can show."""
    timer = effect_of(trait)
    return None if timer.ends or stretch.state.fight else lambda play: go_off(play, stretch.who, timer)


@hooks.HARM("self-destruct")
def marks_volatile(trait: Trait, blow: Blow) -> Scale | None:
    """It changes no figure, but is named with the damage."""
    return Scale(VOLATILE) if any_in(things_in(trait.detail), blow.tags) else None


@hooks.DUE("self-destruct", on="hurt")
@step
def goes_off_when_hit(play: Play, trait: Trait, subject: Subject) -> None:
    state, vehicle = subject.state, subject.who
    hurt = next(event for event in reversed(play.events) if isinstance(event, Damaged) and event.who == vehicle.id)
    typed = [] if hurt.damage else [word for word in hurt.why if isinstance(word, str)]  # a fixed amount's given type
    exact = type_tags(state, " ".join(typed))
    volatile = VOLATILE in hurt.why or any_in(things_in(trait.detail), exact)
    too_much = hurt.lost > RULEBOOK.values(state, trait.rule)["hits"]
    if volatile and too_much and hurt.hits + hurt.lost > 0:  # a wreck has nothing left to burn
        effects.begin(play, vehicle, Effect(COUNTING_DOWN, quiet=True, extra=Countdown(0).stored()))
        play.defer(lambda play: _blow_up(play, vehicle) if COUNTING_DOWN in vehicle.effects else None)
