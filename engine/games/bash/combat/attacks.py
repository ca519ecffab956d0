"""Where `attack` starts: choosing the single, area, gang or multiple procedure, and finding better attacks."""

from longbox.engine.games.bash.combat import act_steps
from longbox.engine.games.bash.combat.damage import damage_test
from longbox.engine.games.bash.combat.means import (
    HELPFUL,
    IMPOSED,
    SERIES_WORDS,
    UNARMED,
    arms_of,
    attack_names,
    means_named,
    power_means,
    prepare,
)
from longbox.engine.games.bash.combat.to_hit import attack_test, exchange
from longbox.engine.games.bash.rolls.roll import static_figure
from longbox.engine.games.bash.rolls.standard_dice import AVERAGE
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.answers import Means
from longbox.engine.games.bash.traits.gather import held_by
from longbox.engine.games.bash.traits.hooks import SWAYS_GROUPS, USE
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics.stored_commands import Attack
from longbox.engine.toolkit import Character, GameState, Play, Refusal

__all__ = ["attack", "attack_names", "better_than_unarmed", "means_named", "perform", "strike_out"]


def attack(play: Play, command: Attack) -> None:
    attackers, targets = play.characters(command.who), play.characters(command.targets)
    if targets and (len(attackers) > 1 or (is_minion(attackers[0]) and is_minion(targets[0]))):
        from longbox.engine.games.bash.combat.gangs import attack_as_group

        attack_as_group(play, attackers, targets, command.using, command.tactics)
    else:
        perform(play, prepare(play.state, attackers[0], command.using, targets, command.tactics))


def lacks_a_target(act: Act) -> bool:
    """For an act that has none."""
    tags = act.means.tags
    return HELPFUL not in tags and (Tag.UNTARGETED not in tags or Tag.AT_BARRIER in tags or is_series(act))


def perform(play: Play, act: Act) -> None:
    """Anything that one character does, from asking leave to the last consequence."""
    if HELPFUL in act.means.tags:
        from longbox.engine.games.bash.combat.use_power import help_out

        help_out(play, act)
        return
    if act.who in act.targets and not (act.means.area or Tag.AUTOMATIC_HIT in act.means.tags):
        play.forbid(act.who, "bash.acts.own-target")
    if not act.targets and lacks_a_target(act):
        raise Refusal("bash.acts.needs-target", means=act.means.name)
    act = act_steps.open_to(play, act)
    if (len(act.targets) > 1 or act.tactics) and is_series(act):
        from longbox.engine.games.bash.combat.multiple_attacks import attack_in_series

        attack_in_series(play, act)
        return
    act_steps.take_panel(play, act.who)
    strike_out(play, act)


def strike_out(play: Play, act: Act, slot: int = 0) -> None:
    """One attack, on one target or on an area."""
    if not act_steps.start(play, act):
        return
    own = act.means.traits
    if USE in own.answers and IMPOSED not in act.means.tags and (steps := USE.ask(own, act)):
        play.follow(steps)
    elif len(act.targets) == 1 and not act.means.area:
        exchange(play, act, act.targets[0], slot)
    else:
        from longbox.engine.games.bash.combat.areas import attack_area

        attack_area(play, act, slot)
    act_steps.finish(play, act)


def is_series(act: Act) -> bool:
    if not act.tactics.keys().isdisjoint(SERIES_WORDS):
        return True
    if len(act.targets) < 2 or act.means.area or Tag.MANY_TARGETS in act.means.tags:
        return False
    one_group = is_minion(act.targets[0]) and len({target.group for target in act.targets}) == 1
    return not (one_group and SWAYS_GROUPS.holds(act.means.traits, act))


def better_than_unarmed(state: GameState, who: Character) -> list[str]:
    """Weapons and powers that take Hits, and whose average attack and damage add up to more. The best is first."""

    def worth(means: Means) -> int:
        tests = (attack_test(state, who, None, means), damage_test(state, who, None, means))
        return sum(static_figure(test, AVERAGE) for test in tests)

    usable = [held for held in held_by(state, who).values() if "attack" in held.qualities and not held.barred]
    names = [*arms_of(state, who), *(held.power.name for held in usable if power_means(state, held).harm == "hits")]
    worths = {name: worth(prepare(state, who, name).means) for name in names} if len(names) > 1 else {}
    return sorted((name for name in worths if worths[name] > worths[UNARMED.name]), key=lambda name: -worths[name])
