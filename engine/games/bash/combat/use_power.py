"""`use`: switching a power on or off, or using a power or a move that needs no attack roll."""

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.games.bash.combat import act_steps
from longbox.engine.games.bash.combat.attacks import perform
from longbox.engine.games.bash.combat.means import HELPFUL, full_level, means_named, prepare
from longbox.engine.games.bash.traits import switches
from longbox.engine.games.bash.traits.gather import held_by, switched_on, traits_of
from longbox.engine.games.bash.traits.hooks import USE, WORKS
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import fights
from longbox.engine.mechanics.stored_commands import Use
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say


def power_named(state: GameState, who: Character, text: str) -> str:
    if not text.strip():
        raise Refusal("bash.acts.name-a-power", who=who.name)
    return means_named(state, who, text, to_attack=False)


def use(play: Play, command: Use) -> None:
    who = play.character(command.who)
    if command.off:
        _switch_off(play, who, command)
        return
    targets, held = play.characters(command.targets), held_by(play.state, who).get(command.power)
    hostile = bool(targets) and held is not None and "attack" in held.qualities
    act = prepare(play.state, who, command.power, targets, command.tactics, hostile=hostile)
    fights.notice_out_of_turn(play, who)
    lead = next((means for means in act.means.linked if HELPFUL not in means.tags), None)
    if lead and act.targets and HELPFUL in act.means.tags:  # linked to an attack, which has to hit first
        act = prepare(play.state, who, lead.name, act.targets, command.tactics)
    perform(play, act)


def help_out(play: Play, act: Act) -> None:
    if Tag.HEALING in act.means.tags and not act.targets:
        act = replace(act, targets=(act.who,))
    act = act_steps.open_to(play, act)
    if Tag.HEALING in act.means.tags or (not act.power and Tag.FREE not in act.means.tags):
        act_steps.take_panel(play, act.who)
    elif act.power and act_steps.on_own_panel(play.state, act.who) and fights.ATTACKS.get(play.state, act.who):
        play.note("bash.acts.power-after-attack", who=act.who.name)
    if act_steps.start(play, act):
        for part in act_steps.parts_of_act(act):
            if HELPFUL in part.means.tags:
                work(play, part)
        act_steps.finish(play, act)


def work(play: Play, act: Act) -> None:
    """Switch the power on for its user, and do whatever else its rules say."""
    who, before = act.who, len(play.events)
    held = act.power and held_by(play.state, who).get(act.power.name)
    if act.power and held and (not act.targets or who in act.targets or "personal" in held.qualities):
        resized = "level" in act.tactics and act.power.level != held.power.level
        if resized or not switched_on(who, held):
            switches.switch_on(play, who, held, act.power.level - full_level(who, held.power))
    play.follow(USE.ask(act.means.traits, act))
    if len(play.events) == before:
        play.tell(who, "bash.acts.used", next(iter(act.targets), None), means=act.means.name, aimed=bool(act.targets))


def _switch_off(play: Play, who: Character, command: Use) -> None:
    tactics.allow(command.tactics, [])
    if command.targets:
        raise Refusal("bash.acts.off-as-whole")
    act = prepare(play.state, who, command.power, hostile=False)
    held = held_by(play.state, who).get(act.power.name) if act.power else None
    if not held:
        raise Refusal("bash.acts.not-a-power", means=act.means.name)
    if not switches.is_working(play.state, who, held):
        raise Refusal("bash.acts.already-off", who=who.name, power=held.power.name)
    if "always-working" in held.qualities or "sized" in held.qualities:
        play.forbid(who, "bash.acts.stays-on", power=held.power.name)
    if all(obeys(play) for obeys in WORKS.ask(traits_of(play.state, who), act, "switch-off")):
        switches.switch_off(play, who, held, say("bash.acts.switched/off", power=held.power.name))
