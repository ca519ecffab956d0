"""The Absorption power: storing energy, losing it, and spending it to heal, boost or gain a power."""

from collections.abc import Mapping

from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.core.names import choice, pick, squash
from longbox.engine.games.blues import ABSORBED, ATTRIBUTES, RULEBOOK, credit
from longbox.engine.games.blues.gather import BOOST, has_feature, has_no_rule, power_names
from longbox.engine.games.blues.harm import reckon, state_due
from longbox.engine.games.blues.hooks import ROUNDS, STRUCK, Blow, Using, procedure_for
from longbox.engine.mechanics import effects, healing, pools
from longbox.engine.mechanics.accrual import accrue
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.mechanics.stat_changes import change, changes_to
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Character, Effect, Extra, Message, Play, Power, Refusal, say

STORE = "stored-energy"  # a quiet effect: what was last absorbed, and how fast the store drains
GAINED = "absorbed-power"
USES = ("heal", "power", "boost")
DEPLETION = Tally("rounds of depletion")
_GAINED_NAME = "Absorbed {}"  # the stored name of the power that is gained


class Store(Extra, frozen=True):
    """The `extra` of STORE. `rule` and `type` are those of the attack last absorbed."""

    rule: str
    type: str
    delayed: bool


@STRUCK("absorption")
@step
def _absorb(play: Play, trait: Trait, blow: Blow) -> None:
    who, power = blow.target, power_of(trait)
    if not blow.rating or DEAD in who.effects:
        return
    if squash(power.type) == squash(blow.kind):
        pools.gain(play, who, ABSORBED, min(trait.level, blow.rating), say("blues.absorption.absorbed", kind=blow.kind))
        if blow.rating < trait.level:
            credit(play, "absorption")
        rule = blow.power.rule if blow.power and not has_no_rule(blow.power) else "blast"
        store = Store(rule, blow.kind, has_feature(power, "delayed-depletion"))
        effects.begin(play, who, Effect(STORE, quiet=True, extra=store.stored()))
    falling = state_due(play.state, who, blow.lethal) in (UNCONSCIOUS, DEAD)
    if falling and (stored := who.pools.get(ABSORBED, 0)):
        _heal(play, who, min(stored, who.sheet.hits - who.hits), say("blues.absorption.automatic"))


@ROUNDS(STORE)
@step
def _deplete(play: Play, trait: Trait, passing: tuple[Character, int]) -> None:
    who, rounds = passing
    state, stored = play.state, who.pools.get(ABSORBED, 0)
    period = RULEBOOK.values(state, "absorption")["rounds_a_rank"]
    if Store.of(who.effects[STORE]).delayed:
        minutes = RULEBOOK.values(state, "delayed-depletion")["minutes_a_rank"]
        period = minutes * RULEBOOK.values(state, "rounds")["a_minute"]
    lost = accrue(play, who, DEPLETION, rounds, period, stored)
    pools.trim(play, who, ABSORBED, stored - lost, say("blues.absorption.depletion"))


@procedure_for("absorption")
def _spend_energy(play: Play, using: Using) -> None:
    who, options = using.who, using.tactics
    if using.off or using.targets:
        raise Refusal("blues.absorption.always-on", power=using.power.name)
    tactics.allow(options, [*USES, "ranks"])
    if len(chosen := [use for use in USES if use in options]) != 1:
        raise Refusal("blues.absorption.no-use")
    if not who.pools.get(ABSORBED):
        raise Refusal("blues.absorption.no-energy", who=who.name)
    use, what = chosen[0], options[chosen[0]]
    if what.isdigit() and use != "boost" and "ranks" not in options:
        options, what = {"ranks": what}, ""
    if use == "boost":
        _boost(play, who, what, options)
    elif use == "power":
        _gain_power(play, who, what, options)
    elif (
        name := choice(what or "endurance", ("endurance", *ATTRIBUTES), say("blues.checks.attribute"))
    ) == "endurance":
        _heal(play, who, _ranks(who, options, who.sheet.hits - who.hits), say("blues.absorption.energy"))
        reckon(play, who)
    else:
        _mend(play, who, name, options)


def _ranks(who: Character, options: Mapping[str, str], most: int = limits.NUMBER) -> int:
    """As many as were asked for, or else all that are of use."""
    if most < 1:
        raise Refusal("blues.absorption.nothing-lost", who=who.name)
    ranks = tactics.number(options, "ranks", min(most, who.pools[ABSORBED]))
    return limits.number(ranks, say("blues.absorption.the-ranks"), 1, most)


def _heal(play: Play, who: Character, ranks: int, reason: Message) -> None:
    pools.pay(play, [(who, ABSORBED)], ranks, say("blues.absorption.healing"))
    healing.restore(play, who, ranks, reason)


def _mend(play: Play, who: Character, name: str, options: Mapping[str, str]) -> None:
    losses = [effect for effect in changes_to(who, name) if effect.level < 0]
    lost = -sum(effect.level for effect in losses)
    ranks = _ranks(who, options, lost)
    pools.pay(play, [(who, ABSORBED)], ranks, say("blues.absorption.mending", name=name))
    for effect in losses:
        effects.end(play, who, effect.key, say("blues.absorption.healed"))
    if ranks < lost:
        left = change(name, ranks - lost)
        effects.begin(play, who, replace(losses[0], detail=left.detail, level=left.level))


def _gain_power(play: Play, who: Character, what: str, options: Mapping[str, str]) -> None:
    if what:
        raise Refusal("blues.absorption.last-absorbed")
    ranks, attack = _ranks(who, options), Store.of(who.effects[STORE])
    name = _GAINED_NAME.format(RULEBOOK[attack.rule].name)
    pools.pay(play, [(who, ABSORBED)], ranks, name)
    ranks += who.effects.get(GAINED, Effect(GAINED)).level
    gained = Effect(GAINED, level=ranks, grants=(Power(attack.rule, name, ranks, type=attack.type),))
    effects.begin(play, who, effects.for_pages(play.state, gained, 1))


def _boost(play: Play, who: Character, what: str, options: Mapping[str, str]) -> None:
    name = pick(what, power_names(who) | {each: each for each in ATTRIBUTES}, say("blues.growth.attribute-or-power"))
    ranks, boost = _ranks(who, options), Effect(BOOST, name)
    pools.pay(play, [(who, ABSORBED)], ranks, say("blues.absorption.boosting", name=name))
    boost = replace(boost, level=ranks + who.effects.get(boost.key, boost).level)
    effects.begin(play, who, effects.for_pages(play.state, boost, 1))
