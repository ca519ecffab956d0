"""The Life power's greater uses: reviving the dead, transforming a creature and creating one."""

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.forms.faults import Faults
from longbox.engine.forms.structure import written
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.combat.quick_checks import check, stat_test
from longbox.engine.games.bash.combat.wounds import restore
from longbox.engine.games.bash.rolls.roll import multiplier
from longbox.engine.games.bash.rules.as_typed import typed_powers
from longbox.engine.games.bash.rules.cosmic.remaking import as_first_written, remake, remaking_of, stats_asked
from longbox.engine.games.bash.rules.cosmic.requirements import need, no_target, one_target, pay_price
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.sheets.powers import power_form
from longbox.engine.games.bash.sheets.pricing import sheet_cost
from longbox.engine.games.bash.sides import principals
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.mechanics import effects, roster
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, Play, Power, Refusal, Sheet, say

TRANSFORMED = "transformed"


def _takes_hold(play: Play, trait: Trait, act: Act, levels: int) -> int:
    """The levels used; or 0 if a sentient target resists, when the price is paid all the same."""
    state, target, values = play.state, act.targets[0], values_of(trait, play)
    if is_thing(target):
        raise Refusal("bash.greater-uses.never-alive", target=target.name)
    sentient = "sentient" in act.tactics or any(who is target for who in principals(state))
    levels += values["sentient"] * sentient
    need(play, trait, act.who, levels)
    if "resist" not in act.tactics:
        return levels
    if not sentient:
        raise Refusal("bash.greater-uses.not-sentient", target=target.name)
    best = max((stat_test(state, target, name) for name in STATS), key=multiplier)
    if check(play, best, [values["resist"] * trait.level], best.base[0].source) is None:
        return levels
    play.tell(target, "bash.greater-uses.resisted", rule=trait.name)
    pay_price(play, act, levels)
    return 0


def revive(play: Play, trait: Trait, act: Act) -> None:
    target = one_target(act)
    if DEAD not in target.effects:
        raise Refusal("bash.greater-uses.not-dead", target=target.name, rule=trait.name)
    if levels := _takes_hold(play, trait, act, value_of(trait, play, "revive")):
        effects.end(play, target, DEAD, say("bash.greater-uses.revived"))
        restore(play, target, target.sheet.hits - target.hits, trait.name, lethal_first=True)
        pay_price(play, act, levels)


def transform(play: Play, trait: Trait, act: Act) -> None:
    """It is always measured from what they first were. Each stat has a budget of its own, and so have the powers."""
    target, figures = one_target(act), values_of(trait, play)["transform"]
    stats, powers = stats_asked(act), typed_powers(act)
    if not (stats or powers):
        raise Refusal("bash.greater-uses.which-form")
    first = _as_they_first_were(target, act.who)
    had = {power.rule: power.level for power in first.powers}
    for_stats = [figures["a_stat"] * abs(value - first.stats[name]) for name, value in stats.items()]
    for_powers = figures["a_level"] * sum(abs(power.level - had.get(power.rule, 0)) for power in powers)
    if not (levels := _takes_hold(play, trait, act, max(figures["least"], for_powers, *for_stats))):
        return
    kept = [power for power in first.powers if power.rule not in {each.rule for each in powers}]
    changes = first.stats | stats | {"size": 0, "powers": forms_of([*kept, *powers])}
    remake(
        play, act, TRANSFORMED, changes, levels, say("bash.greater-uses.transformed", levels=levels, rule=trait.name)
    )
    pay_price(play, act, levels)


def forms_of(powers: list[Power]) -> list[dict[str, object]]:
    return [written(power_form(power)) for power in powers]


def _as_they_first_were(target: Character, maker: Character) -> Sheet:
    from longbox.engine.games.bash.sheets.reading import read

    if not (earlier := remaking_of(target, TRANSFORMED, maker)):
        return target.sheet
    return read(as_first_written(target, earlier) | {"cosmic": True}, Faults())


def create(play: Play, trait: Trait, act: Act) -> None:
    """It is built as a summoned creature is, on the levels of Summoning that this power alone gives."""
    no_target(act)
    who, values, summoning = act.who, values_of(trait, play), RULEBOOK.values(play.state, "summoning")
    levels, budget = values["create"] + values["sentient"] * ("sentient" in act.tactics), trait.level // values["step"]
    need(play, trait, who, levels)
    stats = dict.fromkeys(STATS, 1) | stats_asked(act)
    powers = typed_powers(act)
    if sum(stats.values()) > budget + summoning["stats"] or sum(power.cost for power in powers) > budget:
        play.forbid(who, "bash.greater-uses.over-budget", stats=budget + summoning["stats"], powers=budget)
    name, side = limits.name(act.tactics["create"] or "Creature"), "hero" if with_the_heroes(who) else ""
    sheet = Sheet(name, "bash", "summon", stats, summoning["hits"], side=side, powers=powers)
    roster.enter(play, replace(sheet, cost=sheet_cost(sheet)), secret=play.command.secret)
    pay_price(play, act, levels)
