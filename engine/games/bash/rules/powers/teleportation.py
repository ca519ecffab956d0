"""Teleporting: range, concentrating for a long jump, gateways and other dimensions."""

from typing import Any

from longbox.engine.core import lifetimes, tactics
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.own_words import any_in
from longbox.engine.games.bash.rules.figures import at_level, value_of
from longbox.engine.games.bash.rules.modifiers.upkeep import cannot_concentrate, concentrate
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Pace, WhyNot
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.games.bash.traits.switches import bestow
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Effect, GameState, Message, Play, say

# Stored in an open gateway's effect, as its name and its detail
GATEWAY = "gateway open"
REACHES = {"far": "reaching as far as {}", "range": "reaching {} squares", "near": "reaching up to {} squares"}


def _at_level(state: GameState, key: str, level: int) -> Any:
    return at_level(RULEBOOK.values(state, "teleportation")[key], level)


def _vanish(play: Play, act: Act, outcome: Message) -> None:
    from longbox.engine.games.bash.rules.combat.holds import release

    for who in act.recipients:
        play.tell(who, outcome)
        release(play, who, say("bash.teleportation.gone"))
        lifetimes.moved(play, who)


@hooks.MAY("teleportation", "dimensional-teleportation", on="own")
def needs_freedom_to_move(trait: Trait, act: Act) -> WhyNot | None:
    """It is a way of moving, and only breaking free ends Immobilization. Sending someone else is no movement."""
    stuck = "immobilized" in act.who.effects and act.who in act.recipients
    return say("bash.afflictions.immobilized", who=act.who.name) if stuck else None


@hooks.PACE("teleportation")
def gives_pace(trait: Trait, subject: Subject) -> Pace:
    return Pace("teleport", _at_level(subject.state, "squares", trait.level))


@hooks.ADJUST("teleportation", "gateway", on="own")
def sets_range(trait: Trait, act: Act) -> Adjustment:
    return Adjustment(squares=_at_level(act.state, "squares", trait.level))


@hooks.MAY("teleportation", "gateway", on="own")
def needs_focus_to_go_far(trait: Trait, act: Act) -> WhyNot | None:
    return cannot_concentrate(trait, act) if "far" in act.tactics else None


@hooks.WORKS("teleportation", "gateway", on="now")
@step
def concentrates_to_go_far(play: Play, trait: Trait, act: Act) -> bool:
    return "far" not in act.tactics or concentrate(play, trait, act)


@hooks.USE("teleportation", "gateway")
@step
def teleports(play: Play, trait: Trait, act: Act) -> None:
    if "far" in act.tactics:
        way, reach = "far", _at_level(act.state, "far", trait.level)
    else:
        way = "range" if "range" in act.tactics else "near"
        reach = tactics.number(act.tactics, "range", act.means.squares)
    if trait.rule == "gateway":
        bestow(play, act.who, trait.power, act.who, Effect(GATEWAY, REACHES[way].format(reach), until="scene"))
    else:
        _vanish(play, act, say(f"bash.teleportation.teleported/{way}", reach=reach))


@hooks.MAY("dimensional-teleportation", on="own")
def limits_dimensions(trait: Trait, act: Act) -> WhyNot | None:
    known, wanted = power_of(trait).to[:1], act.tactics.get("to", "home")
    if trait.level >= value_of(trait, act, "any_from") or not known or any_in([wanted], [*known, "home"]):
        return None
    return say("bash.teleportation.unknown-dimension", known=known[0])


@hooks.USE("dimensional-teleportation")
@step
def crosses_over(play: Play, trait: Trait, act: Act) -> None:
    where = act.tactics.get("to") or next(iter(power_of(trait).to), "")
    _vanish(play, act, say("bash.teleportation.teleported/dimension", where=where))
