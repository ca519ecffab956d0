"""Attack tactics: aiming, ambush, disarming, dive-bombing, point-blank, luring, multiple targets and others."""

import math
from bisect import bisect_left

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.core.names import choice
from longbox.engine.games.case import hooks, materials
from longbox.engine.games.case.attacks import strike_instead
from longbox.engine.games.case.gather import flagged, has_quality, level, stat
from longbox.engine.games.case.hooks import Act, AttackTerms, Change, Landing, Shift, Strike, shift
from longbox.engine.games.case.ranks import COLOURS, RED, YELLOW, colour_named, is_colour, ladder
from longbox.engine.games.case.results import FULL_HOLD, holder_of, item_named
from longbox.engine.games.case.rolls import attempt
from longbox.engine.games.case.rules.maneuvers import for_the_turn
from longbox.engine.games.case.strikes import MISS, UNARMED, is_ranged, means_of
from longbox.engine.games.case.turns import has_initiative
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import standing
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Effect, Extra, Message, Play, Refusal, Step, say

WAITS = ("aiming", "ambush")


class Waiting(Extra, frozen=True):
    since: int  # the page, or -1 outside a fight


@hooks.TO_HIT("changed-action", on="by")
@hooks.TO_HIT("luring", on="at")
def _as_printed(trait: Trait, strike: Strike) -> Shift:
    return Shift(trait.rule.replace("-", " "), strike.figures(trait.rule)["to_hit"])


@hooks.TO_HIT(*WAITS, on="by")
def _waiting_bonus(trait: Trait, strike: Strike) -> Shift | None:
    return _as_printed(trait, strike) if trait.rule == next(filter(strike.mine.has, WAITS)) else None


@hooks.UNGUARDED(*WAITS, on="by")
def _no_warning(trait: Trait, strike: Strike) -> Message | None:
    return (
        None if flagged(hooks.Subject(strike.state, strike.target), hooks.FOREWARNED) else say("case.tactics.unguarded")
    )


@hooks.USE(*WAITS)
def _begin_waiting(trait: Trait, act: Act) -> Step:
    since = Waiting(act.state.fight.page if act.state.fight else -1).stored()
    return lambda play: effects.begin(play, act.who, Effect(trait.rule, until="scene", extra=since))


@hooks.FORBIDS(*WAITS, on="by")
def _wait_a_turn(trait: Trait, strike: Strike) -> Message | None:
    fight = strike.state.fight
    hasty = fight and trait.effect and Waiting.of(trait.effect).since == fight.page
    return say("case.tactics.too-soon") if hasty else None


@hooks.AFTER(*WAITS, on="by")
def _stop_waiting(trait: Trait, landing: Landing) -> Step:
    return lambda play: effects.end(play, landing.strike.who, trait.rule)


hooks.TERMS("called", on="by")(lambda trait, strike: AttackTerms(needs=YELLOW))
hooks.TERMS("dazing", on="by")(lambda trait, strike: AttackTerms(needs=YELLOW, results={YELLOW: "daze"}))


@hooks.TERMS("disarming", on="by")
def _disarm(trait: Trait, strike: Strike) -> AttackTerms:
    item_named(strike, trait.detail)  # a misspelt name is refused whether or not the attack hits
    return AttackTerms(needs=YELLOW, best=YELLOW, results={YELLOW: "disarm"})


@hooks.RESHAPE("dive-bomb", on="by")
def _dive_as_charge(trait: Trait, strike: Strike) -> hooks.Means | None:
    if strike.means.name != UNARMED:
        return None
    charge = means_of(strike.state, strike.who)["Charge"]
    return replace(charge, harm=replace(charge.harm, riders=strike.means.harm.riders))


@hooks.FORBIDS("dive-bomb", on="by")
def _dive_only_to_charge(trait: Trait, strike: Strike) -> Message | None:
    return None if strike.means.form == "charging" else say("case.tactics.dive-to-charge", means=strike.means.name)


@hooks.TO_HIT("dive-bomb", on="by")
@hooks.DAMAGE("dive-bomb", on="by")
def _dive(trait: Trait, strike: Strike) -> Shift:
    usual = "flying" if flagged(strike, hooks.FLYING) else "falling"
    return shift("dive", strike.figures("dive-bomb")[_choice(trait, strike, usual)])


@hooks.RESHAPE("ensnare", on="by")
def _ensnare(trait: Trait, strike: Strike) -> hooks.Means:
    return replace(strike.means, form="ensnaring", ability=strike.figures("ensnaring")["ability"])


@hooks.FORBIDS("point-blank", on="by")
def _point_blank_only_adjacent(trait: Trait, strike: Strike) -> Message | None:
    if not is_ranged(strike):
        return say("case.tactics.not-fired", means=strike.means.name)
    return say("case.tactics.too-far") if strike.distance else None


@hooks.TO_HIT("point-blank", on="by")
def _point_blank(trait: Trait, strike: Strike) -> Shift:
    target = strike.target
    helpless = not standing(target) or FULL_HOLD in target.effects
    stance = _choice(trait, strike, "still" if helpless else "resisting")
    first = has_initiative(strike.state, strike.who, target) or not standing(target)
    return shift("point-blank", strike.figures("point-blank")[stance if first and not strike.guards else "resisting"])


@hooks.FORBIDS("ganging-up", on="by")
def _needs_a_holder(trait: Trait, strike: Strike) -> Message | None:
    return None if holder_of(strike) else say("case.tactics.nobody-holding")


@hooks.FORBIDS("shockwave", "indirect", on="by")
def _break_ground(trait: Trait, strike: Strike) -> Message | None:
    ranks, means = ladder(strike.state), means_of(strike.state, strike.who)[strike.means.name]
    needed = ranks.shifted(_ground(trait, strike), strike.figures(trait.rule)["stronger_by"])
    strong = ranks.reaches(means.harm.amount, needed)
    return None if strong else say("case.tactics.ground-too-strong", rank=ranks.name(needed))


@hooks.TERMS("shockwave", on="by")
def _shockwave(trait: Trait, strike: Strike) -> AttackTerms:
    return AttackTerms(needs=YELLOW, results={YELLOW: "shock", RED: "shock"})


@hooks.RESHAPE("indirect", on="by")
def _throw_debris(trait: Trait, strike: Strike) -> hooks.Means:
    return replace(strike.means, form="blunt-throwing", harm=hooks.Harm(_ground(trait, strike), type="debris"))


def _ground(trait: Trait, strike: Strike) -> int:
    if trait.detail:
        strength, ice = ladder(strike.state).named(trait.detail), False
    elif not (strength := level(strike, "ice")):
        raise Refusal("case.tactics.no-ground", rule=trait.rule)
    else:
        ice = True
    return materials.strength_in(strike.state, strength, materials.surroundings(strike.state, strike.who), ice=ice)


@hooks.USE("luring")
def _lure(trait: Trait, act: Act) -> Step:
    effect = for_the_turn(act, Effect("luring", source=act.targets[0].id if act.targets else ""))
    return lambda play: effects.begin(play, act.who, effect)


@hooks.AFTER("luring", on="at")
@step
def _after_lure(play: Play, trait: Trait, landing: Landing) -> None:
    strike = landing.strike
    effects.end(play, strike.target, "luring")
    behind = play.state.characters.get(trait.effect.source) if trait.effect else None
    if landing.result != MISS:
        return
    if behind and behind is not strike.who:
        play.tell(strike.who, "case.tactics.lured", behind)
        strike_instead(play, strike.who, behind, strike.means, rolled=False)
    else:
        play.tell(strike.who, "case.tactics.lured/behind", strike.target)


@hooks.TO_HIT("moving", on="at")
def _moving_target(trait: Trait, strike: Strike) -> Shift | None:
    return speed_penalty(strike, trait.level or tactics.number({"moving": trait.detail}, "moving"))


def speed_penalty(strike: Strike, speed: float) -> Shift | None:
    figures = strike.figures("moving")
    return shift("moving-target", figures["to_hit"][bisect_left(figures["up_to"], speed)]) if speed else None


@hooks.TO_HIT("multiple-targets", on="by")
def _several_targets(trait: Trait, strike: Strike) -> Shift | None:
    return None if strike.mine.has("shockwave") else _as_printed(trait, strike)


@hooks.FORBIDS("non-adjacent", on="by")
def _needs_strength(trait: Trait, strike: Strike) -> Message | None:
    ranks = ladder(strike.state)
    weight = ranks.named(trait.detail or "0")
    if is_ranged(strike):
        return say("case.tactics.already-ranged", means=strike.means.name)
    strong = ranks.reaches(stat(strike.state, strike.who, "strength"), weight)
    return None if strong else say("case.tactics.too-heavy", rank=ranks.name(weight))


@hooks.REACH("non-adjacent", on="by")
def _unlimited_reach(trait: Trait, strike: Strike) -> Change:
    return lambda _: math.inf


@hooks.FORBIDS("postponing", on="by")
def _needs_initiative(trait: Trait, strike: Strike) -> Message | None:
    return None if has_initiative(strike.state, strike.who, strike.target) else say("case.tactics.no-initiative")


@hooks.TERMS("restraint", on="by")
def _hold_back(trait: Trait, strike: Strike) -> AttackTerms:
    if not trait.detail:
        raise Refusal("case.tactics.no-limit")
    words = [word.strip() for word in trait.detail.split(",")]
    ranks = [ladder(strike.state).named(word) for word in words if not is_colour(word)]
    best = min(map(colour_named, filter(is_colour, words)), default=RED)
    return AttackTerms(best=best, most_damage=min(ranks, default=None))


@hooks.FORBIDS("restraint", on="by")
def _can_hold_back(trait: Trait, strike: Strike) -> Message | None:
    means, words = strike.means, {word.strip().lower() for word in trait.detail.split(",") if word}
    if words - set(COLOURS) and not has_quality(means.form, "eased"):
        return say("case.tactics.damage-fixed", means=means.name)
    if words & set(COLOURS) and not has_quality(means.form, "tamed"):
        return say("case.tactics.colour-fixed", means=means.name)
    return None


@hooks.TRIAL("changed-action")
def _change_course(trait: Trait, act: Act) -> hooks.Trial:
    return hooks.Trial(attempt(act, "change", "agility", YELLOW), say("case.tactics.lost-action/too-late"), trait.rule)


def _choice(trait: Trait, strike: Strike, usual: str) -> str:
    return choice(trait.detail or usual, strike.figures(trait.rule), say("case.tactics.choice-for", rule=trait.rule))
