"""Ammunition, reloading, Full Auto, sniping and scopes."""

from math import ceil

from longbox.engine.core import tactics
from longbox.engine.core.names import choice
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.means import arms_of
from longbox.engine.games.bash.combat.quick_checks import check, stat_test
from longbox.engine.games.bash.part_rules import part
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.allocation import resized
from longbox.engine.games.bash.traits.answers import Adjustment, WhyNot
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Message, Part, Play, Refusal, say

SHOTS = Tally("shots:{}", "scene")


def _left(trait: Trait, subject: Subject) -> int:
    return max(0, trait.level - SHOTS.of(trait.name).get(subject.state, subject.who))


def _needed(act: Act) -> int:
    return RULEBOOK.values(act.state, "full-auto")["ammo"] if "full-auto" in act.tactics else 1


@hooks.MAY("loaded", on="own")
def needs_ammo(trait: Trait, act: Act) -> WhyNot | None:
    if _left(trait, act) >= _needed(act):
        return None
    reloads = Tag.EXPENDED not in act.means.tags
    return say("bash.items.no-ammo", who=act.who.name, left=_left(trait, act), gun=trait.name, reloads=reloads)


@hooks.COST("loaded", on="after")
@step
def uses_ammo(play: Play, trait: Trait, act: Act) -> None:
    SHOTS.of(trait.name).add(play, act.who, min(_needed(act), _left(trait, act)))
    if not _left(trait, act):
        play.tell(act.who, "bash.items.empty", rule=trait.name)


@hooks.DETAIL("loaded")
def shows_ammo(trait: Trait, subject: Subject) -> Message:
    return say("bash.items.ammo", left=_left(trait, subject), level=trait.level)


@hooks.USE("reload")
@step
def reloads(play: Play, trait: Trait, act: Act) -> None:
    """With none named, the gun that has fired most."""
    state, who = act.state, act.who
    arms = arms_of(state, who).values()
    guns = [means.item for means in arms if means.traits.has("loaded") and Tag.EXPENDED not in means.tags]
    if not guns:
        raise Refusal("bash.items.no-gun", who=who.name)
    fired = {name: SHOTS.of(name).get(state, who) for name in guns}
    name = choice(act.tactics.get("item") or max(fired, key=fired.__getitem__), guns, say("bash.items.gun"))
    SHOTS.of(name).set(play, who, 0)
    play.tell(who, "bash.items.reloaded", name=name)


@hooks.MAY("full-auto", "scope", on="own")
def needs_fitting(trait: Trait, act: Act) -> Message | None:
    needed = "automatic" if trait.rule == "full-auto" else "sniping"
    return None if needed in act.means.tags else say("bash.items.no-fitting", rule=trait.name, means=act.means.name)


@hooks.ADJUST("full-auto", on="own")
def widens_area(trait: Trait, act: Act) -> Adjustment:
    wild = Part(trait.name, value_of(trait, act, "multiplier"))
    return Adjustment(area=resized(act.means.area, 1), defense=(wild,))


def _beyond(act: Act) -> int:
    return max(0, tactics.number(act.tactics, "range") - act.means.squares)


@hooks.ADJUST("sniping", on="own")
def penalizes_distance(trait: Trait, act: Act) -> Adjustment | None:
    values = values_of(trait, act)
    steps = ceil(_beyond(act) / values["step"])
    return Adjustment(hit=(Part(say("bash.parts.distance"), result=values["result"] * steps),)) if steps else None


@hooks.WORKS("sniping", on="own")
@step
def needs_clear_shot(play: Play, trait: Trait, act: Act) -> bool:
    if not _beyond(act):
        return True
    scope = [part("scope", result=RULEBOOK.values(act.state, "scope")["result"])] if "scope" in act.tactics else []
    test = stat_test(act.state, act.who, "mind", *scope, tags=["senses", "vision"])
    if check(play, test, [ceil(tactics.number(act.tactics, "range") / 2)], say("bash.items.vision")) is None:
        play.tell(act.who, "bash.items.no-shot")
        return False
    return True
