"""Activation, Disorienting, Immobile, Only Affects X, Situational, Time and Casting: limits on when a power works."""

import re
from contextlib import suppress
from functools import lru_cache

from longbox.engine.commands.play.time import pass_time
from longbox.engine.core import limits, tactics
from longbox.engine.core.calendar import Duration, duration
from longbox.engine.games.bash.choices import Choice, chosen
from longbox.engine.games.bash.combat.own_words import any_in, holds, is_a, things_in, word
from longbox.engine.games.bash.rolls.own_bonus import own_bonus
from longbox.engine.games.bash.rules.figures import at_level, value_of, values_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Tuning, WhyNot
from longbox.engine.games.bash.traits.questions import Act, Blow, Subject, Test
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Effect, Extra, Part, Play, Refusal, Step, say
from longbox.events.vocabulary import TimePassed

_SITUATION = re.compile(r"(?:only )?(while|when|unless|not) (?:using |with |in )?(.+)")
_FIGHT = ("combat", "afight", "fighting")
HINDRANCES = ("immobilized", "restrained", "helpless", "gagged")  # to casting
FIZZLED = Tally("fizzled:{}", "page")


class Disoriented(Extra, frozen=True, rename={"page": "from"}):
    page: int = 0  # the first that it hinders


@hooks.WORKS("activation", on="own")
@step
def rolls_to_activate(play: Play, trait: Trait, act: Act) -> bool:
    name = power_of(trait).name
    fails_on = tactics.number(act.tactics, "fails-on", value_of(trait, act, "fails_on"))
    if play.roll(act.who, "activation", "1d6", of=name).result > limits.number(fails_on, "fails-on", 0, 6):
        return True
    play.tell(act.who, "bash.limitations.fizzled", power=name)
    if act.state.fight:
        FIZZLED.of(name).add(play, act.who)
    return False


@hooks.MAY("activation", on="own")
def waits_after_fizzling(trait: Trait, act: Act) -> WhyNot | None:
    name = power_of(trait).name
    return say("bash.limitations.fizzled-already", power=name) if FIZZLED.of(name).get(act.state, act.who) else None


@hooks.COST("disorienting", on="after")
@step
def disorients(play: Play, trait: Trait, act: Act) -> None:
    if fight := act.state.fight:
        page = fight.page + 1
        effects.begin(play, act.who, Effect("disoriented", until="page", page=page, extra=Disoriented(page).stored()))
    else:
        play.tell(act.who, "bash.limitations.disoriented")


def _reeling(trait: Trait, subject: Subject) -> bool:
    fight = subject.state.fight
    return fight is None or fight.page >= Disoriented.of(effect_of(trait)).page


@hooks.MAY("disoriented", on=("attack", "use", "exert"))
def bars_acting(trait: Trait, act: Act) -> WhyNot | None:
    return say("bash.limitations.reeling") if _reeling(trait, act) else None


@hooks.DUE("disoriented", on="panel")
@step
def loses_panel(play: Play, trait: Trait, subject: Subject) -> None:
    if _reeling(trait, subject):
        play.tell(subject.who, "bash.limitations.panel-lost")


@hooks.MAY("immobile", on="own")
def needs_to_stand_still(trait: Trait, act: Act) -> WhyNot | None:
    moved = tactics.number(act.tactics, "moved")
    return say("bash.limitations.cannot-move", power=power_of(trait).name) if moved else None


@hooks.PROOF("only-affects-x", on="own")
def spares_other_kinds(trait: Trait, blow: Blow) -> WhyNot | None:
    """Nullify handles a limit to a category of powers itself."""
    if "applies" in blow.tags or blow.who is blow.attacker or Choice.POWERS in chosen(trait):
        return None
    if is_a(blow.state, blow.who, trait.detail):
        return None
    return say("bash.limitations.wrong-kind", kind=trait.detail)


@hooks.ROLL("only-affects-x", steady=True)
def cancels_other_protection(trait: Trait, test: Test) -> Part | None:
    """A protection that is only against one thing is no use against the rest."""
    if any_in(things_in(trait.detail), test.tags) or (test.foe and is_a(test.state, test.foe, trait.detail)):
        return None
    bonus = own_bonus(power_of(trait), test)
    source = say("bash.limitations.only-against", kind=trait.detail)
    return Part(source, -bonus.multiplier, -bonus.dice, -bonus.result) if bonus else None


@lru_cache(maxsize=256)
def _situation(detail: str) -> tuple[bool, str] | None:
    """Whether it must hold or must not, and what it is."""
    found = _SITUATION.fullmatch(detail.lower())
    return (found[1] in ("while", "when"), found[2]) if found else None


@hooks.TUNE("situational")
def sleeps_out_of_situation(trait: Trait, subject: Subject) -> Tuning | None:
    if (situation := _situation(trait.detail)) is None or word(situation[1]) in _FIGHT:
        return None
    return Tuning(dormant=holds(subject.state, subject.who, situation[1]) != situation[0])


@hooks.MAY("situational", on="own")
def needs_situation(trait: Trait, act: Act) -> WhyNot | None:
    if (situation := _situation(trait.detail)) is None:
        return None
    (needed, what), name = situation, power_of(trait).name
    if word(what) in _FIGHT:
        fits = needed == (act.state.fight is not None)
        return None if fits else say("bash.limitations.wrong-moment", power=name, situation=trait.detail)
    if needed == (holds(act.state, act.who, what) or any(is_a(act.state, who, what) for who in act.targets)):
        return None
    if not needed:
        return say("bash.limitations.ruled-out", power=name, what=what)
    situation = trait.detail.lower().removeprefix("only ")
    return say("bash.limitations.needs-situation", power=name, situation=situation, what=what)


@hooks.COST("situational", on="own")
def recalls_situation(trait: Trait, act: Act) -> Step | None:
    if not trait.detail or _situation(trait.detail):
        return None
    return lambda play: play.note("bash.limitations.situational", power=power_of(trait).name, situation=trait.detail)


@hooks.MAY("time-taking", on="own")
def needs_calm(trait: Trait, act: Act) -> WhyNot | None:
    return say("bash.limitations.no-time", power=power_of(trait).name) if is_fighting(act.state, act.who) else None


@hooks.COST("time-taking", on="own")
@step
def takes_time(play: Play, trait: Trait, act: Act) -> None:
    """The clock moves first, and only once for copies who work side by side. It stands still in a fight."""
    row, power = values_of(trait, act)["minutes"], power_of(trait)
    length = Duration(minutes=at_level(row, abs(power.level)))
    with suppress(Refusal):  # a detail such as "a ritual" gives no length
        length = duration(trait.detail)
    play.tell(act.who, "bash.limitations.slow-work", power=power.name)
    if not act.state.fight and not any(isinstance(event, TimePassed) for event in play.events):
        pass_time(play, length)
    if any(who.id not in act.state.characters for who in (act.who, *act.targets)):
        raise Refusal("bash.limitations.gone-too-soon", power=power.name)


@hooks.MAY("casting", on="own")
def needs_freedom_to_cast(trait: Trait, act: Act) -> WhyNot | None:
    hindrance = next((each for each in HINDRANCES if holds(act.state, act.who, each)), None)
    return say("bash.limitations.cannot-cast", power=power_of(trait).name, hindrance=hindrance) if hindrance else None
