"""Maintained, Sustained, Concentration and Always On powers; Personal and Affects Others."""

from collections.abc import Callable

from msgspec.structs import replace

from longbox.engine.games.bash.combat.act_steps import on_own_panel
from longbox.engine.games.bash.combat.panels import for_this_page, for_this_panel, in_its_panel
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Tuning, WhyNot
from longbox.engine.games.bash.traits.gather import SWITCHED, held_by, qualities_of
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.games.bash.traits.switches import bestow, is_working, switch_off
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import deferred_commands, effects, fights
from longbox.engine.mechanics.fights import ATTACKS
from longbox.engine.mechanics.rehearsal import FIRST_ORIGIN, rehearse
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Effect, Play, Step, say
from longbox.events.vocabulary import Happened, Held

CONCENTRATING, DISRUPTED = "concentrating", "disrupted"


@hooks.DUE("maintained", on="hurt")
@hooks.DUE("maintained", "sustained", on=("knocked-out", "died"))
@step
def drops_power(play: Play, trait: Trait, subject: Subject) -> None:
    state, who, name = subject.state, subject.who, power_of(trait).name
    held = held_by(state, who).get(name)
    if not held or not is_working(state, who, held) or "always-working" in held.qualities:
        return
    if trait.rule == "maintained" or not held.qualities.isdisjoint((SWITCHED, "attack", "action")):
        switch_off(play, who, held, say("bash.upkeep.switched/dropped", power=name))
    if state.fight and trait.rule == "maintained":
        effects.begin(play, who, for_this_page(state, Effect(DISRUPTED, name, quiet=True)))


@hooks.LASTS("always-on")
def never_lapses(trait: Trait, _: Subject) -> Callable[[Effect], Effect]:
    return lambda effect: replace(effect, until="ever") if effect.until == "scene" else effect


@hooks.MAY("maintained", on="own")
def waits_after_disruption(trait: Trait, act: Act) -> WhyNot | None:
    name = power_of(trait).name
    return say("bash.upkeep.disrupted", power=name) if f"{DISRUPTED}:{name}" in act.who.effects else None


@hooks.MAY("personal", on="own")
def works_only_on_self(trait: Trait, act: Act) -> WhyNot | None:
    if all(who is act.who for who in act.targets) or "rescue" in act.means.tags:
        return None
    return say("bash.upkeep.only-self", power=power_of(trait).name)


@hooks.MAY("only-affects-others", on="own")
def works_only_on_others(trait: Trait, act: Act) -> WhyNot | None:
    if act.targets and act.who not in act.targets:
        return None
    return say("bash.upkeep.only-others", power=power_of(trait).name)


@hooks.TUNE("only-affects-others")
def never_works_on_self(trait: Trait, _: Subject) -> Tuning:
    return Tuning(dormant=True)


@hooks.USE("affects-others")
def lends_power(trait: Trait, act: Act) -> Step | None:
    """A power that is not simply done to someone is lent to them."""
    power, others = power_of(trait), [who for who in act.targets if who is not act.who]
    qualities = qualities_of(power)
    lent = replace(power, limitations=(), enhancements=(), range="", area="", cost=0)
    given = Effect("given", power.name, grants=(lent,))

    def lend(play: Play) -> None:
        if len(others) > 1 and not act.means.area:
            play.forbid(act.who, "bash.upkeep.reaches-one", power=power.name)
        for who in others:
            if SWITCHED in qualities_of(lent):
                bestow(play, act.who, power, who, replace(given, until="scene"), kept=False)
                effects.begin(play, who, Effect(SWITCHED, power.name, until="scene", quiet=True))
            else:
                bestow(play, act.who, power, who, given, 1, kept=False)

    return lend if others and qualities.isdisjoint(("action", "attack")) and not act.means.harm else None


@hooks.MAY("concentration", on="own")
def cannot_concentrate(trait: Trait, act: Act) -> WhyNot | None:
    name, state, who = power_of(trait).name, act.state, act.who
    counted = "helpful" not in act.means.tags or Tag.HEALING in act.means.tags  # this act is in the tally already
    busy = on_own_panel(state, who) and ATTACKS.get(state, who) > counted
    started = f"{CONCENTRATING}:{name}" in who.effects
    return say("bash.upkeep.has-attacked", power=name) if busy and not started else None


def concentrate(play: Play, trait: Trait, act: Act) -> bool:
    """False if the act must wait for the end of the page."""
    state, who, name = play.state, act.who, power_of(trait).name
    if not on_own_panel(state, who):
        return True
    effects.begin(play, who, for_this_panel(state, who, Effect(CONCENTRATING, name, quiet=True)))
    if not fights.others_to_act(state) or play.origin >= FIRST_ORIGIN:  # a rehearsal wants the outcome
        return True
    # Deferred, a secret act would be shown by the command that resumes it, and a forced one would overrule too much.
    if play.command.secret or play.command.force:
        play.forbid(who, "bash.upkeep.must-concentrate", say("bash.upkeep.hold-first"), power=name)
        notice = say("bash.upkeep.at-once", option="force", power=name)
        if notice not in play.notices:
            play.notices.append(notice)
        return True
    if not any(isinstance(event, Held) for event in play.events):  # one command serves all the copies
        from longbox.engine.core.entered_dice import check_labels

        kept = replace(play.command, asker="")  # a seat has just been counted for it
        check_labels(rehearse(state, kept))  # what would be refused then is refused now
        deferred_commands.keep(play, who, deferred_commands.RESUMED, kept)
        play.dice.unused = []  # real dice wait with the command
    if not any(isinstance(event, Happened) and event.who == who.id for event in play.events):
        fights.wait(play, who, last=True)
        play.tell(who, "bash.upkeep.concentrating", power=name)
    return False


hooks.WORKS("concentration", on="now")(step(concentrate))


@hooks.MAY(CONCENTRATING, on=("attack", "use"))
def bars_other_acts(trait: Trait, act: Act) -> WhyNot | None:
    names = [means.power.name for means in (act.means, *act.means.linked) if means.power]
    now = on_own_panel(act.state, act.who) and in_its_panel(act.state, act.who, effect_of(trait))
    return say("bash.upkeep.busy-concentrating", power=trait.detail) if now and trait.detail not in names else None
