"""The Fate power's greater uses: lending Hero Points, and altering someone's stats, powers and traits."""

from typing import Any

from msgspec.structs import replace

from longbox.engine.core.names import choice, matching, pick
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.combat import act_steps
from longbox.engine.games.bash.combat.quick_checks import check, power_test
from longbox.engine.games.bash.rules.as_typed import typed_powers
from longbox.engine.games.bash.rules.cosmic.life import forms_of
from longbox.engine.games.bash.rules.cosmic.remaking import remake, remaking_of, stats_asked, written_of
from longbox.engine.games.bash.rules.cosmic.requirements import one_target, pay_price
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.sheets.cosmic_scale import is_immeasurable
from longbox.engine.games.bash.sheets.pricing import POINTS_A_STAT
from longbox.engine.games.bash.sides import is_hero
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.entry_names import spellings
from longbox.engine.games.bash.traits.marks import mark, marked
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Act, Pair, Subject
from longbox.engine.mechanics import effects, pools
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.pools import Purse
from longbox.engine.rulebook.hooks import Trait, effect_of, power_of, step
from longbox.engine.toolkit import Character, Effect, Message, Play, Refusal, Step, say

FATED, FATED_POINTS = "fated", "fated_hero_points"
ALTERED, IMMUNE, IN_THRALL = "altered", "beyond-fate", "in-thrall"


def give(play: Play, trait: Trait, act: Act) -> None:
    target = one_target(act)
    if target is act.who:
        play.forbid(act.who, "bash.greater-uses.not-on-self", rule=trait.name)
    if not is_hero(target):
        raise Refusal("bash.greater-uses.heroes-only", who=target.name, role=target.sheet.role)
    act_steps.take_panel(play, act.who)
    points = trait.level // value_of(trait, play, "step")
    pools.gain(play, target, FATED_POINTS, points, say("bash.greater-uses.gift", rule=trait.name))
    effects.begin(play, target, Effect(FATED, quiet=True))


@hooks.LENDS(FATED, on="points")
def lends_fated_points(trait: Trait, pair: Pair) -> list[Purse] | None:
    now = pair.state.fight is None or pair.who.id in pair.state.fight.panel
    return [(pair.who, FATED_POINTS)] if now and pair.other is pair.who else None


@hooks.DUE(FATED, on="panel")
@step
def marks_their_panel(play: Play, trait: Trait, subject: Subject) -> None:
    effects.begin(play, subject.who, replace(effect_of(trait), level=1))


@hooks.DUE(FATED, on="scene-end")
@step
def withdraws(play: Play, trait: Trait, subject: Subject) -> None:
    pools.trim(play, subject.who, FATED_POINTS, 0, say("bash.greater-uses.gift-expired"))
    effects.end(play, subject.who, FATED)


@hooks.DUE(FATED, on="page")
def withdraws_after_panel(trait: Trait, subject: Subject) -> Step | None:
    """The effect's level is 1 once their panel has come."""
    return withdraws(trait, subject) if trait.level else None


def alter(play: Play, trait: Trait, act: Act) -> None:
    who, target, values = act.who, one_target(act), values_of(trait, play)
    if is_thing(target):
        raise Refusal("bash.greater-uses.no-fate", target=target.name, role=target.sheet.role)
    kind = choice(act.tactics["alter"] or "?", values["points"], say("bash.greater-uses.fate-change"))
    changes, telling = _changes(play, act, kind)
    earlier = remaking_of(target, ALTERED, who)
    spent = values["points"][kind] + (earlier.level if earlier else 0)
    if spent > trait.level:
        play.forbid(who, "bash.greater-uses.too-few-points", level=trait.level, spent=spent)
    if is_fighting(play.state, who):
        play.forbid(who, "bash.greater-uses.needs-calm")
    if marked(target, IMMUNE, who):
        play.forbid(target, "bash.greater-uses.beyond-fate")
    if target.sheet.cost >= who.sheet.cost and not is_immeasurable(power_of(trait)):
        play.forbid(target, "bash.greater-uses.not-lesser")
    if not marked(target, IN_THRALL, who):
        if check(play, power_test(act), [target.sheet.cost + values["difficulty"]], trait.name) is None:
            mark(play, target, IMMUNE, who, "")
            play.tell(target, "bash.greater-uses.immune", who, rule=trait.name)
            return
        mark(play, target, IN_THRALL, who, "")
    remake(
        play,
        act,
        ALTERED,
        changes,
        spent,
        say("bash.greater-uses.altered", change=telling, points=values["points"][kind]),
    )
    pay_price(play, act, values["points"][kind])


def _changes(play: Play, act: Act, kind: str) -> tuple[dict[str, Any], Message]:
    """The changes to the target's written sheet, and a message that describes them."""
    target, written = act.targets[0], written_of(act.targets[0])
    details = {"trait": ["trait"], "powers": ["power", *STATS]}
    if stray := [word for other, words in details.items() for word in words if other != kind and word in act.tactics]:
        raise Refusal("bash.greater-uses.stray-tactic", stray=stray[0], kind=kind)
    if kind == "trait":
        return _toggled(target, act.tactics.get("trait", ""))
    if kind == "powers":
        return _exchanged(play, act), say("bash.greater-uses.new-powers")
    if kind == "role":
        role = "villain" if is_hero(target) else "hero"
        return {"role": role}, say("bash.greater-uses.new-role", role=role)
    ordinary = {"disadvantages": [*written.get("disadvantages", ()), "Normal: always"]} if kind == "normal" else {}
    return {"powers": list[str](), "size": 0, **ordinary}, say("bash.greater-uses.no-powers")


def _toggled(target: Character, text: str) -> tuple[dict[str, Any], Message]:
    """One that they have is taken away, and any other is given."""
    if not text:
        raise Refusal("bash.greater-uses.which-trait")
    held = {"advantages": target.sheet.advantages, "disadvantages": target.sheet.disadvantages}
    for key, features in held.items():
        if found := matching(text, {each.name: each for each in features}):
            gone = pick(text, found, "trait")
            return {key: [each.written for each in features if each is not gone]}, say(
                "bash.greater-uses.trait-lost", gone=gone.name
            )
    name, colon, detail = text.partition(":")
    entry = RULEBOOK[pick(name, spellings("advantage", "disadvantage"), say("bash.greater-uses.trait"))]
    key = f"{entry.kind}s"
    return {key: [*(each.written for each in held[key]), f"{entry.name}{colon}{detail}"]}, say(
        "bash.greater-uses.trait-gained", entry=entry.name
    )


def _exchanged(play: Play, act: Act) -> dict[str, Any]:
    """They are changed, not taken away, so the cost stays as it was."""
    sheet, stats = act.targets[0].sheet, stats_asked(act)
    if not stats and "power" not in act.tactics:
        raise Refusal("bash.greater-uses.which-powers")
    powers = typed_powers(act) or sheet.powers
    change = POINTS_A_STAT * sum(value - sheet.stats[name] for name, value in stats.items())
    if change := change + sum(power.cost for power in powers) - sum(power.cost for power in sheet.powers):
        play.forbid(act.targets[0], "bash.greater-uses.cost-changed", cost=sheet.cost, new_cost=sheet.cost + change)
    return {**stats, "size": 0, "powers": forms_of(list(powers))}
