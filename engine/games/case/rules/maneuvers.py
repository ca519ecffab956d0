"""Maneuvers: dodging, evading, blocking, shielding, catching, escaping and aiding the dying."""

from functools import partial

from msgspec.structs import replace

from longbox.engine.games.case import credit, hooks, materials, wounds
from longbox.engine.games.case.gather import stat
from longbox.engine.games.case.harm import DECREASING, suffer
from longbox.engine.games.case.hooks import Act, AttackTerms, Guard, Landing, Shift, Strike, Test, shift
from longbox.engine.games.case.ranks import COLOURS, GREEN, WHITE, YELLOW, ladder
from longbox.engine.games.case.results import PARTIAL_HOLD
from longbox.engine.games.case.rolls import IMPOSSIBLE, attempt, judge, pay_karma, roll
from longbox.engine.games.case.rules.damage import linger, next_blow
from longbox.engine.games.case.strikes import SHIELDED, Declared, guard_test, is_ranged
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Effect, Extra, Message, Play, Refusal, Step, say


class Shielding(Extra, frozen=True):
    colour: int
    accustomed: bool


def for_the_turn(act: Act, effect: Effect) -> Effect:
    """Begun in their own panel, it lasts until their next; otherwise until this turn ends."""
    fight = act.state.fight
    if fight is None or act.who.id in fight.panel:
        return effects.for_pages(act.state, effect, 1)
    return replace(effect, until="page", page=fight.page)


@hooks.USE("dodging", "evading", "blocking")
@step
def _declare_defense(play: Play, trait: Trait, act: Act) -> None:
    colour = roll(play, guard_test(act, trait.rule)).colour
    effects.begin(play, act.who, for_the_turn(act, Effect(trait.rule, extra=Declared(colour).stored())))
    credit(play, trait.rule)


def _worth(trait: Trait, strike: Strike) -> int | None:
    colour = strike.guards.get(trait.rule)
    return None if colour is None else strike.figures(trait.rule)[COLOURS[colour]]


@hooks.TO_HIT("dodging", on="at")
def _dodge(trait: Trait, strike: Strike) -> Shift:
    return shift("dodge", _worth(trait, strike) or 0)


@hooks.FORBIDS("evading", on="at")
def _evade_only_close(trait: Trait, strike: Strike) -> Message | None:
    return say("case.maneuvers.cannot-evade") if is_ranged(strike) and not trait.effect else None


@hooks.TERMS("evading", on="at")
def _evasion(trait: Trait, strike: Strike) -> AttackTerms | None:
    if "evading" not in strike.guards or is_ranged(strike):
        return None
    return AttackTerms(least=GREEN) if strike.guards["evading"] == WHITE else AttackTerms(needs=IMPOSSIBLE)


@hooks.AFTER("evading", on="at")
def _gain_opening(trait: Trait, landing: Landing) -> Step | None:
    strike = landing.strike

    def evade(play: Play) -> None:
        play.tell(strike.target, "case.maneuvers.evaded")
        if bonus := _worth(trait, strike):
            effects.begin(play, strike.target, Effect("opening", level=bonus, source=strike.who.id, until="scene"))

    return evade if strike.guards.get("evading") and not is_ranged(strike) else None


@hooks.TO_HIT("opening", on="by")
def _use_opening(trait: Trait, strike: Strike) -> Shift | None:
    return shift("opening", trait.level) if trait.effect and trait.effect.source == strike.target.id else None


hooks.AFTER("opening", on="by")(lambda trait, hit: lambda play: effects.end(play, hit.strike.who, "opening"))


@hooks.COVER("blocking", on="at")
def _block(trait: Trait, strike: Strike) -> Guard | None:
    columns = _worth(trait, strike)
    if columns is None or strike.means.harm.kind != "physical":
        return None
    return Guard(say("case.shifts.block"), "cover", stat(strike.state, strike.target, "strength"), columns)


@hooks.USE("shielding")
@step
def _shield(play: Play, trait: Trait, act: Act) -> None:
    if not act.targets and "strength" not in act.options:
        raise Refusal("case.maneuvers.nothing-to-shield")
    strength = ladder(act.state).named(act.options.get("strength", "0"))
    test = guard_test(act, "shielding")
    throw = roll(play, test)
    if not judge(play, test, throw, YELLOW if strength and act.targets else GREEN):
        return
    extra = Shielding(throw.colour, "accustomed" in act.options).stored()
    effects.begin(play, act.who, for_the_turn(act, Effect("shielding", level=strength, extra=extra)))
    for ward in act.targets:
        effects.begin(play, ward, for_the_turn(act, Effect(SHIELDED, source=act.who.id)))
    if "sudden" in act.options:
        _spend_turn(act, play)


def _spend_turn(act: Act, play: Play) -> None:
    if fight := act.state.fight:
        effects.begin(play, act.who, Effect("spent", until="page", page=fight.page))


@hooks.COVER("shielding", on="at")
def _shield_cover(trait: Trait, strike: Strike) -> Guard | None:
    state = strike.state
    strength = trait.level if trait.effect else ladder(state).named(trait.detail)
    strength = materials.strength_in(state, strength, materials.surroundings(state, strike.target))
    return Guard(say("case.shifts.shield"), "cover", strength) if strength and strike.guards.get("shielding") else None


@hooks.FORBIDS("shielding", on="at")
def _check_shield(trait: Trait, strike: Strike) -> None:
    if not trait.effect and not (trait.detail and ladder(strike.state).named(trait.detail)):
        raise Refusal("case.maneuvers.no-strength")


@hooks.AFTER("shielding", on="at")
def _sudden_shield(trait: Trait, landing: Landing) -> Step | None:
    strike = landing.strike
    sudden = not trait.effect and strike.guards.get("shielding")
    return partial(_spend_turn, Act(strike.state, strike.target, "shielding")) if sudden else None


@hooks.SHIFT("shielding")
def _shield_hinders(trait: Trait, test: Test) -> Shift | None:
    if test.resisting or not trait.effect or Shielding.of(trait.effect).accustomed:
        return None
    return shift("shielding", test.figures("shielding")["next_action"])


hooks.MAY("spent")(lambda trait, act: say("case.maneuvers.turn-spent"))


@hooks.USE("catching")
@step
def _catch(play: Play, trait: Trait, act: Act) -> None:
    row = act.figures("catching")
    colour = roll(play, attempt(act, "check", row["ability"])).colour
    play.tell(act.who, "case.maneuvers.catch", result=row[COLOURS[colour]])
    credit(play, "catching")


@hooks.USE("escaping")
@step
def _escape(play: Play, trait: Trait, act: Act) -> None:
    hold = next((effect for effect in act.who.effects.values() if effect.name in wounds.HOLDS), None)
    if hold is None:
        raise Refusal("case.maneuvers.not-held", who=act.who.name)
    row = act.figures("escaping")
    test = attempt(act, "check", row["ability"])
    throw, needs = roll(play, test), (colour for colour, name in enumerate(COLOURS) if row[name] != "miss")
    if judge(play, test, throw, next(needs, IMPOSSIBLE)):
        effects.end(play, act.who, hold.key, say("case.maneuvers.escapes"))
        if row[COLOURS[throw.colour]] == "reverse" and (holder := play.state.characters.get(hold.source)):
            effects.begin(play, holder, Effect(PARTIAL_HOLD, source=act.who.id, until="scene"))
    credit(play, "escaping")


@hooks.USE("aid", "holding-on", "rally")
@step
def _help_the_dying(play: Play, trait: Trait, act: Act) -> None:
    who = act.targets[0] if act.targets else act.who
    if wounds.DYING not in who.effects:
        raise Refusal("case.maneuvers.not-dying", who=who.name)
    if trait.rule == "aid":
        wounds.stop_dying(play, who, say("case.wounds.aid"))
    elif trait.rule == "rally":
        pay_karma(play, who, act.figures("karma")["rally"], say("case.karma.rally"))
        if not wounds.fails_kill_check(play, who):
            wounds.stop_dying(play, who, say("case.maneuvers.rallies"))
    else:
        pay_karma(play, who, act.figures("karma")["hold_on"], say("case.karma.hold-on"))
        turns = who.effects[trait.rule].level if trait.rule in who.effects else 0
        effects.begin(play, who, Effect(trait.rule, level=turns + 1))


@hooks.USE("touch")
@step
def _pass_radiation(play: Play, trait: Trait, act: Act) -> None:
    charge = act.who.effects.get(f"{DECREASING}:radiation")
    if charge is None:
        raise Refusal("case.maneuvers.no-radiation", who=act.who.name)
    effects.end(play, act.who, charge.key, say("case.maneuvers.discharged"))
    blow = next_blow(play, act.targets[0], charge)
    suffer(play, blow)
    linger(play, blow.who, replace(charge, level=blow.harm.amount))
