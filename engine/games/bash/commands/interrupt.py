"""`interrupt`: acting just before an attack that has been rolled, taking the hit for someone, or countering it."""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from longbox.engine.campaign import Campaign
from longbox.engine.core.command import Command, decode_command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import someone
from longbox.engine.core.outcome import Outcome
from longbox.engine.games.bash.commands.arguments import bash_id
from longbox.engine.games.bash.points.same_blow import could_differ, same_blow
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.games.bash.traits.gather import held_by
from longbox.engine.history.new_timeline import Planned
from longbox.engine.history.redecide import insert_before, redecide
from longbox.engine.history.refs import latest_play
from longbox.engine.mechanics.stored_commands import Attack
from longbox.engine.toolkit import GameState, Play, Refusal
from longbox.engine.verbs.call import Call
from longbox.engine.verbs.parameters import ActionNumber, Argument, Misuse, Name, Option, flag
from longbox.engine.verbs.verb import SeatMay, writes
from longbox.events.store.row import Row
from longbox.events.vocabulary import Rolled
from longbox.projections.timeline.actions import action_of

INTERRUPTIBLE = ("attack", "use", "damage")
EVERYONE = "*"
Quoted = Callable[[Campaign], object]


class Interrupt(Command, frozen=True, tag="interrupt"):
    who: str
    shielding: str = ""  # whose hit they take, or EVERYONE

    def decide(self, play: Play) -> None:
        from longbox.engine.games.bash.points.hero_die import interrupt, take_hit

        shielded = None if self.shielding in ("", EVERYONE) else play.character(self.shielding)
        who, act = play.character(self.who), take_hit if self.shielding else interrupt
        act(play, who, shielded)
        if who.position and shielded and shielded.position:
            from longbox.engine.games.bash.rules.map.moving import dive_in

            dive_in(play, who, shielded.position)


class InterruptWith(Command, frozen=True, tag="interrupt_with"):
    who: str
    power: str
    guarding: str = ""  # whom a protective power covers; empty when an attack is countered

    def decide(self, play: Play) -> None:
        from longbox.engine.games.bash.points.hero_die import react

        react(play, play.character(self.who), self.power, play.character(self.guarding) if self.guarding else None)


@writes(
    "After a roll",
    'interrupt Bollard "use Bollard force-field"',
    rolls=True,
    redecides=True,
    seat=SeatMay("after-a-roll", ("take_hit", "power", "target", "smother", "action", "dice")),
)
def interrupt(
    call: Call,
    name: Name,
    verb: Annotated[Quoted | None, Argument("command", "What they do first.", '"COMMAND"')] = None,
    *,
    take_hit: Annotated[bool, flag("Take the attack in its target's place.")] = False,
    power: Annotated[str, Option("power", "Counter it, or protect its target.", word="with")] = "",
    target: Annotated[str, Option("character", "Whose hit, where there are several.", word="for")] = "",
    smother: Annotated[bool, flag("Take a blast for everyone in it.")] = False,
    action: ActionNumber = None,
) -> Outcome:
    """Act just before the last attack, for a held panel or a Hero Die."""
    if bool(verb) + bool(power) + (take_hit or smother) != 1 or (verb and target):
        raise Misuse("bash.interrupt.say-how")
    if verb:
        return _play_first(call, name, verb, action)
    if power:
        return _meet_with(call, name, power, target, action)
    return _take_hit(call, name, target, smother, action)


@writes(rolls=True, redecides=True)
def interrupt_to_shield(
    call: Call, name: Name, *, target: str = "", smother: bool = False, action: int | None = None
) -> Outcome:
    """Take the last attack in `target`'s place, with no Defense. To `smother` a blast is to take it for everyone."""
    return _take_hit(call, name, target, smother, action)


@writes(rolls=True, redecides=True)
def interrupt_with(call: Call, name: Name, power: str, *, target: str = "", action: int | None = None) -> Outcome:
    """Meet the last attack with a power. An attack counters it outright; any other protects its `target` from it."""
    return _meet_with(call, name, power, target, action)


def _play_first(call: Call, name: str, verb: Quoted, action: int | None) -> Outcome:
    reaction = call.plan_of(verb)

    def own_reaction(state: GameState) -> Command:
        command, who = reaction.draft(state), someone(state, name)
        actors: str | tuple[str, ...] = getattr(command, "who", who.id)
        if who.id not in ([actors] if isinstance(actors, str) else actors):
            raise Refusal("bash.interrupt.not-their-own", who=who.name)
        return command

    with call.transaction():
        row = latest_play(call.journal, action)
        if action is None and decode_command(row.command).__struct_config__.tag not in INTERRUPTIBLE:
            raise Refusal("bash.interrupt.last-not-attack", words=row.words)
        steps = [_paying(call, name, lambda _: ""), Planned(None, own_reaction, reaction.words)]
        return insert_before(call.journal, call.request, row, steps)


def _take_hit(call: Call, name: str, target: str, smother: bool, action: int | None) -> Outcome:
    if target and smother:
        raise Refusal("bash.interrupt.smothers-everyone")
    with call.transaction():
        row, attack = _attack(call, action)

        def shielded(state: GameState) -> str:
            return EVERYONE if smother else _shielded(state, attack, name, target)

        def taken(state: GameState) -> Command:
            taker, whom = someone(state, name), shielded(state)
            if not call.extras.get("force") and _fell_short(state, taker.id, whom):
                return attack
            return replace(attack, tactics=attack.tactics | {"taken": f"{whom}:{taker.id}"})

        if "taken" in attack.tactics:
            raise Refusal("bash.interrupt.already-taken")
        return insert_before(call.journal, call.request, row, [_paying(call, name, shielded)], taken)


def _fell_short(state: GameState, taker: str, shielded: str) -> bool:
    """On a map, something may have stopped the dive."""
    start = state.characters[taker].position
    if not (start and shielded != EVERYONE and (end := state.characters[shielded].position)):
        return False
    from longbox.engine.games.bash.rules.map.moving import is_beside

    return not is_beside(state, start, end)


def _meet_with(call: Call, name: str, power: str, target: str, action: int | None) -> Outcome:
    journal, request = call.journal, call.request
    with call.transaction():
        row, attack = _attack(call, action)
        before = call.campaign.table(row.parent)
        who = in_bash(someone(before, name))
        named = game_of(who).uses.power_named(before, who, power)
        held = held_by(before, who).get(named)
        counters = held is not None and "attack" in held.qualities
        if counters and target:
            raise Refusal("bash.interrupt.counters-all")
        command = InterruptWith(who.id, named, "" if counters else _guarded(before, attack, name, target))
        reaction = Planned(None, call.plan(lambda _: command).draft, request.words)
        if counters:
            return redecide(journal, request, row.parent or 0, [reaction], onward_from=row, skip=True)
        outcome = insert_before(journal, request, row, [reaction])
        used, attacked = outcome.changes[:2]
        # A power that has rolled, even if only to fail, has been used. Refusing it would show dice and take them back.
        has_rolled = used.after and any(isinstance(each, Rolled) for each in used.after.events)
        if has_rolled or call.extras.get("force"):
            return outcome
        if request.told is None or not used.after:
            helps = not (
                attacked.before and attacked.after and same_blow(attacked.before.events, attacked.after.events)
            )
        else:
            after = call.campaign.table(used.after.number)
            helps = could_differ(attack, action_of(row).events[: request.told], before, after)
        if not helps:
            raise Refusal("bash.interrupt.no-help", power=named)
        return outcome


def _guarded(state: GameState, attack: Attack, name: str, target: str) -> str:
    """Unless they name another, someone who is attacked protects themself."""
    who = someone(state, target or name).id
    return (
        who
        if who == someone(state, name).id and who in _struck(state, attack)
        else _shielded(state, attack, name, target)
    )


def _struck(state: GameState, attack: Attack) -> tuple[str, ...]:
    """Its targets, which on a map an area finds for itself."""
    if attack.targets:
        return attack.targets
    measured = game_of(state.characters[attack.who[0]]).positions.measured(state, replace(attack, force=True))
    return measured[0].targets


def _attack(call: Call, action: int | None) -> tuple[Row, Attack]:
    row = latest_play(call.journal, action)
    attack = decode_command(row.command)
    if not isinstance(attack, Attack):
        raise Refusal("bash.interrupt.not-an-attack", action=row.seq, words=row.words)
    return row, attack


def _paying(call: Call, name: str, shielded: Callable[[GameState], str]) -> Planned:
    """The action that pays for the interrupt: a held panel, else an advantage that allows it, else a die."""
    if call.extras.get("dice") or call.extras.get("mods"):
        raise Refusal("bash.interrupt.rolls-nothing")
    plan = call.plan(lambda state: Interrupt(bash_id(state, name), shielded(state)))
    return Planned(None, plan.draft, plan.words)


def _shielded(state: GameState, attack: Attack, name: str, target: str) -> str:
    taker = someone(state, name)
    targets = [who for who in _struck(state, attack) if who != taker.id]
    if taker.id in attack.who or not targets:
        raise Refusal("bash.interrupt.cannot-step-in", who=taker.name)
    if not target and len(targets) > 1:
        raise Refusal("bash.interrupt.several-targets")
    if target and someone(state, target).id not in targets:
        raise Refusal("bash.interrupt.not-a-target", who=someone(state, target).name)
    return someone(state, target).id if target else targets[0]
