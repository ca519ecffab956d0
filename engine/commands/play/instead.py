"""`instead`: changing the last attack's target or power, with the same dice."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from longbox.engine.commands.play.attack import named_targets, struck_by
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import candidates, everyone, ids
from longbox.engine.core.outcome import Outcome
from longbox.engine.history.redecide import amend
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.fights import fighters
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.mechanics.stored_commands import Attack, Use
from longbox.engine.verbs.call import Call
from longbox.engine.verbs.parameters import ActionNumber, Argument, Misuse, Option
from longbox.engine.verbs.verb import writes
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action

OTHER = "other"
_WHO = f'Who was meant: a name, a number for another copy, or "{OTHER}" where there is only one other.'


@writes("After a roll", "instead Undertow", example_options=["with=flame"], redecides=True, follows_play=True)
def instead(
    call: Call,
    *targets: Annotated[str, Argument("character", _WHO, "TARGET", role="target", optional=True)],
    using: Annotated[str, Option("attack", "The power, weapon or move.", word="with", aliases=("w",))] = "",
    action: ActionNumber = None,
) -> Outcome:
    """Change the last attack's target or power, with the same dice."""
    if not (targets or using):
        raise Misuse("late.instead-of-what")

    def change(state: GameState, played: Action, command: Command) -> Command:
        if not isinstance(command, Attack | Use):
            raise Refusal("late.no-attack", number=played.number, words=played.words)
        is_other = len(targets) == 1 and means_other(state, targets[0])
        named = [_the_other(state, command)] if is_other else [_in_full(state, command, text) for text in targets]
        changed = (
            _attack(state, command, named, using) if isinstance(command, Attack) else _use(state, command, named, using)
        )
        if changed == command:
            raise Refusal("late.no-change", number=played.number, words=played.words)
        return changed

    with call.transaction():
        outcome = amend(call.journal, call.request, change, number=action)
    # Dice that were thrown by the old target are bound to be left over.
    kept = [each for each in outcome.messages if getattr(each, "key", "") != "entered.not-needed"]
    return replace(outcome, messages=kept)


def means_other(state: GameState, text: str) -> bool:
    """Three letters will do, unless they are someone's name."""
    return text.lower().startswith(OTHER[:3]) and OTHER.startswith(text.lower()) and not candidates(state, text)


def _group_aimed_at(state: GameState, old: Attack | Use) -> str:
    groups = {state.characters[who].group for who in old.targets}
    return groups.pop() if len(groups) == 1 else ""


def _in_full(state: GameState, old: Attack | Use, text: str) -> str:
    """After an attack on Thug 1, "3" is Thug 3."""
    group = _group_aimed_at(state, old)
    return f"{group} {text}" if group and text.isdecimal() else text


def _attack(state: GameState, old: Attack, targets: Sequence[str], using: str) -> Attack:
    attackers = [state.characters[who] for who in old.who]
    means = game_of(*attackers).attacks.means_named(state, attackers[0], using) if using else old.using
    if not targets:  # an area may have become a single blow
        struck, group = [state.characters[who] for who in old.targets], _group_aimed_at(state, old)
        reached = struck_by(state, attackers, struck, [group], means, old.tactics) if group else old.targets
        return replace(old, using=means, targets=reached)
    struck = named_targets(state, attackers[0], targets, old.tactics)
    return replace(old, using=means, targets=struck_by(state, attackers, struck, targets, means, old.tactics), aim=())


def _use(state: GameState, old: Use, targets: Sequence[str], using: str) -> Use:
    who = state.characters[old.who]
    new = replace(old, power=game_of(who).uses.power_named(state, who, using)) if using else old
    return replace(new, targets=ids(everyone(state, *targets)), aim=()) if targets else new


def _the_other(state: GameState, old: Attack | Use) -> str:
    """The one name left on the side that was aimed at."""
    sides = {with_the_heroes(state.characters[who]) for who in old.targets}
    present = fighters(state) if state.fight else [who for who in state.characters.values() if who.on_stage]
    others = [
        who
        for who in present
        if with_the_heroes(who) in sides and standing(who) and not who.secret and who.id not in old.targets
    ]
    if len(others) != 1:
        raise Refusal("late.which-other", names=tuple(who.name for who in others))
    return others[0].name
