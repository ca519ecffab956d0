"""Super Speed's extra panels, its bonus to priority and checks, and keeping it on from page to page."""

from longbox.engine.core import limits, tactics
from longbox.engine.games.bash.combat import act_steps
from longbox.engine.games.bash.combat.means import prepare
from longbox.engine.games.bash.combat.panels import for_this_page
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, WhyNot
from longbox.engine.games.bash.traits.gather import held_by, qualities_of, stat
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.games.bash.traits.switches import bestow, switch_off
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Effect, Extra, Play, Wording, say

SPEEDING = "speeding"
KEEPS_UP = "keeps-speeding"  # its detail is the power's name, and its level the panels traded for Agility
_RENEWED = Tally("speed renewed", "page")
TWO_PANELS = 5  # the level that also speeds up work


class Speeding(Extra, frozen=True, omit_defaults=False):
    agility: int = 0  # gained in place of panels
    moving: bool = False  # the extra panels are only for movement


def extra_panels(level: int) -> int:
    """Also what it adds to priority."""
    return max(0, (level - 1) // 2)


@hooks.FIGURE("super-speed", on=("priority", "checks"))
def adds_to_priority_and_checks(trait: Trait, _: Subject) -> Figure:
    return Figure(add=extra_panels(trait.level))


@hooks.USE("super-speed")
@step
def speeds_up(play: Play, trait: Trait, act: Act) -> None:
    extra = extra_panels(trait.level)
    traded = tactics.number(act.tactics, "agility") if act.tactics.get("agility") != "" else extra
    limits.number(traded, say("bash.super-speed.panels-traded"), 0, extra)
    speeding = Speeding(traded, moving="movement-only" in qualities_of(power_of(trait)))
    effect = for_this_page(act.state, Effect(SPEEDING, level=extra - traded, quiet=True, extra=speeding.stored()))
    for who in act.recipients:
        bestow(play, act.who, trait.power, who, effect)
        play.tell(who, "bash.super-speed.speeding", panels=1 + effect.level, extra=effect.level, agility=traded)
        _RENEWED.set(play, who, 0)
        if who is act.who and act.state.fight:
            bestow(
                play, who, trait.power, who, Effect(KEEPS_UP, power_of(trait).name, traded, until="scene", quiet=True)
            )


@hooks.DUE("super-speed", on="page")
@step
def stays_on(play: Play, trait: Trait, subject: Subject) -> None:
    """Each page is a use of its own, with its costs. One that would be refused switches the power off."""
    state, who, name = play.state, subject.who, power_of(trait).name
    kept, held = who.effects.get(f"{KEEPS_UP}:{name}"), held_by(state, who).get(name)
    if not (kept and held) or SPEEDING in who.effects:
        return
    if not standing(who):
        effects.end(play, who, kept.key)
        return
    traded = min(kept.level, extra_panels(trait.level))
    act = prepare(state, who, name, (), {"agility": str(traded)} if traded else {}, hostile=False)
    if why := held.barred or next(act_steps.objections(act_steps.parts_of_act(act), "use"), None):
        switch_off(play, who, held, say("bash.super-speed.switched/dropped", power=name, why=why))
    elif act_steps.start(play, act):
        play.follow(hooks.USE.ask(act.means.traits, act))
        act_steps.finish(play, act)
        _RENEWED.set(play, who)


@hooks.DUE("super-speed", on="panel")
@step
def reminds_once(play: Play, trait: Trait, subject: Subject) -> None:
    """It is tiring, so it is never switched on unasked. One reminder a fight serves all the copies."""
    who, fight = subject.who, subject.state.fight
    if fight and fight.page == 1 and fight.panel[:1] == (who.id,) and SPEEDING not in who.effects:
        panels = 1 + extra_panels(trait.level)
        play.note("bash.super-speed.reminder", who=who.name, power=trait.name, panels=panels)


@hooks.MAY("super-speed", on="own")
def once_a_page(trait: Trait, act: Act) -> WhyNot | None:
    """In a page where it only stayed on, the panels can still be traded afresh until an extra one is taken."""
    acted = act.state.fight.acted if act.state.fight else {}
    speeding = (who for who in act.recipients if SPEEDING in who.effects)
    again = any(not _RENEWED.get(act.state, who) or acted.get(who.id, 0) > 1 for who in speeding)
    return say("bash.super-speed.already-speeding", power=trait.name) if again and act.state.fight else None


@hooks.DETAIL("super-speed")
def shows_work_rate(trait: Trait, subject: Subject) -> Wording | None:
    times = value_of(trait, subject, "minutes_of_work")
    by_hand, by_mind = (times * stat(subject.state, subject.who, name) for name in ("agility", "mind"))
    return say("bash.super-speed.work-rate", by_hand=by_hand, by_mind=by_mind) if trait.level >= TWO_PANELS else None


@hooks.FIGURE(SPEEDING, on="agility")
def adds_agility(trait: Trait, _: Subject) -> Figure:
    return Figure(add=Speeding.of(effect_of(trait)).agility)


@hooks.MAY(SPEEDING, on="use")
def bars_rest(trait: Trait, act: Act) -> WhyNot | None:
    calm = act.state.fight and not act.means.tags.isdisjoint((Tag.HEALING, "resting"))
    return say("bash.super-speed.cannot-rest") if calm else None


@hooks.MAY(SPEEDING, on="attack")
def bars_extra_attacks(trait: Trait, act: Act) -> WhyNot | None:
    fight = act.state.fight
    extra_panel = fight is not None and fight.acted.get(act.who.id, 0) > 1
    return say("bash.super-speed.only-moving") if extra_panel and Speeding.of(effect_of(trait)).moving else None
