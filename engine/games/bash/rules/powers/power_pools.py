"""Cosmic powers whose levels are shared out to stand in for other powers, or add to them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from longbox.engine.core.names import matching, pick
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.own_words import things_in
from longbox.engine.games.bash.rules.figures import values_of
from longbox.engine.games.bash.sheets.cosmic_scale import scales_up, steps_in
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.allocation import raised
from longbox.engine.games.bash.traits.answers import Powers
from longbox.engine.games.bash.traits.entry_names import exact_rule, spellings
from longbox.engine.games.bash.traits.gather import SWITCHED, qualities_of, spellings_of, traits_of
from longbox.engine.games.bash.traits.questions import Act, Holding, Subject
from longbox.engine.games.bash.traits.switches import bestow, kept_by
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Character, Effect, Extra, Feature, GameState, Play, Power, Refusal, Wording, say

ARRANGED = "arranged"
_NUMBERED = re.compile(r"(.*) ([0-9]{1,3})")


class Arranged(Extra, frozen=True, omit_defaults=False):
    lent: tuple[Power, ...] = ()  # each with the levels that the pool adds


def _lent(state: GameState, who: Character, pool: Power, text: str) -> Power:
    """From text such as "Flight 3 + Space" or "Immunity 1: fire". Its level is what is added."""
    first, *extras = (piece.strip() for piece in text.split("+"))
    title, _, things = first.partition(":")
    numbered = _NUMBERED.fullmatch(title.strip())
    title, number = (numbered[1], int(numbered[2])) if numbered else (title.strip(), 0)
    rule, name, thing = _power_named(who, title)
    values, entry = RULEBOOK.values(state, pool.rule), RULEBOOK[rule]
    if rule not in values.get("for", [rule]) or entry.category in values.get("not_for", ()):
        raise Refusal("bash.power-pools.cannot-serve", pool=pool.name, power=entry.name)
    own = next((power for power in who.sheet.powers if power.name == name), None)
    levels = number or (0 if own and extras else 1 if own else min(each for each in entry.levels if each > 0))
    total = levels + (own.level if own else 0)
    if levels and total not in entry.levels and not (total > entry.levels[-1] and scales_up(rule)):
        raise Refusal("bash.power-pools.bad-level", power=entry.name, total=total, allowed=entry.levels)
    keys = [pick(extra, spellings("enhancement"), say("bash.power-pools.enhancement")) for extra in extras]
    if awkward := next((key for key in keys if RULEBOOK[key].values.keys() & {"needs", "gives", "steps"}), ""):
        raise Refusal("bash.power-pools.needs-sheet", enhancement=RULEBOOK[awkward].name)
    bought = tuple(Feature(key, RULEBOOK[key].name) for key in keys)
    return Power(rule, name, levels, to=tuple(things_in(things or thing)), enhancements=bought)


def _power_named(who: Character, title: str) -> tuple[str, str, str]:
    """Its rule, its name, and the X of a name such as "Sense X". One of their own comes before a new one."""
    own = {power.name: power for power in who.sheet.powers if power.rule}
    rule, thing = exact_rule(title, "power")
    if thing:
        return rule, title.title(), thing
    what, theirs = say("bash.power-pools.power"), spellings_of(list(own.values()))
    if matching(title, theirs):
        power = own[pick(title, theirs, what)]
        return power.rule, power.name, ""
    rule = pick(title, spellings("power"), what, say("bash.power-pools.list-powers"))
    return rule, RULEBOOK[rule].name, ""


def _stacked(lent: Power, own: Power | None, free: Mapping[str, Any]) -> Power:
    """The lent levels on top of any of their own. A power that allocates its levels gains Variable for free."""
    entry = RULEBOOK[lent.rule]
    power = raised(own or Power(lent.rule, lent.name), lent.level)
    gratis = [*free.get(lent.rule, ()), *(["variable"] if "allocated" in entry.qualities else [])]
    added = [*lent.enhancements, *(Feature(key, RULEBOOK[key].name) for key in gratis)]
    new = tuple(each for each in added if each.rule not in qualities_of(power))
    return replace(power, to=(*power.to, *lent.to), enhancements=(*power.enhancements, *new))


def levels_to_lend(state: GameState, pool: Power) -> int:
    return steps_in(pool) * RULEBOOK.values(state, pool.rule)["yields"]


@hooks.USE("pool")
@step
def shares_out_levels(play: Play, trait: Trait, act: Act) -> None:
    """What it lends is on from the start."""
    state, who, pool = play.state, act.who, power_of(trait)
    if act.tactics.keys() & RULEBOOK[pool.rule].values.get("greater", ()):
        return
    if not act.tactics.get("power") or act.targets:
        raise Refusal("bash.power-pools.say-what", pool=pool.name)
    wanted = [_lent(state, who, pool, text) for text in act.tactics["power"].split(",")]
    if len({power.name for power in wanted}) < len(wanted):
        raise Refusal("bash.power-pools.named-twice")
    used, most = sum(power.level + len(power.enhancements) for power in wanted), levels_to_lend(state, pool)
    if used > most:
        play.forbid(who, "bash.power-pools.too-many-levels", most=most, pool=pool.name, used=used)
    for holder, old in list(kept_by(state, who, pool.name)):
        effects.end(play, holder, old.key)
    bestow(play, who, pool, who, Effect(ARRANGED, pool.name, quiet=True, extra=Arranged(tuple(wanted)).stored()))
    for power in wanted:
        if SWITCHED in RULEBOOK[power.rule].qualities and f"{SWITCHED}:{power.name}" not in who.effects:
            bestow(play, who, pool, who, Effect(SWITCHED, power.name, quiet=True))
    play.tell(who, "bash.power-pools.arranged", pool=pool.name, lent=_listed(wanted), levels=used)


def _arrangement(who: Character, pool: Power) -> tuple[Power, ...]:
    effect = who.effects.get(f"{ARRANGED}:{pool.name}")
    return Arranged.of(effect).lent if effect else ()


def _listed(lent: Sequence[Power]) -> tuple[str, ...]:
    """Each as it is typed, such as "Flight 3 + Space"."""
    named = ([f"{each.name} {each.level or ''}".strip(), *(it.name for it in each.enhancements)] for each in lent)
    return tuple(map(" + ".join, named))


@hooks.POWERS("pool", on="own")
def lends_powers(trait: Trait, holding: Holding) -> Powers:
    pool = power_of(trait)
    free = RULEBOOK.values(holding.state, pool.rule).get("free", {})
    lent = _arrangement(holding.who, pool)
    return Powers(tuple(_stacked(each, holding.powers.get(each.name), free) for each in lent))


@hooks.DETAIL("pool")
def shows_levels(trait: Trait, subject: Subject) -> Wording:
    pool = power_of(trait)
    lent = _listed(_arrangement(subject.who, pool))
    return say("bash.power-pools.levels", levels=levels_to_lend(subject.state, pool), lent=lent)


@hooks.DETAIL("omniscience")
def shows_reach(trait: Trait, subject: Subject) -> Wording | None:
    reached = values_of(trait, subject)["reaches"][: steps_in(power_of(trait))]
    return say("bash.power-pools.reach", reached=reached[-1]) if reached else None


def make_known(play: Play, doer: Character, *also: str) -> None:
    """The omniscient, and those with `also`, know of any great change."""
    for who in list(play.state.characters.values()):
        watching = who is not doer and who.sheet.system == "bash" and effects.standing(who)
        if watching and any(map(traits_of(play.state, who).has, ("omniscience", *also))):
            play.tell(who, "bash.power-pools.aware")
