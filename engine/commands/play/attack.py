"""`attack`: its arguments, and resolving the names of attackers and targets. Each game has the rules."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import FOES, candidates, everyone, ids, mentions, names_each, squash
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.stored_commands import Attack
from longbox.engine.verbs.parameters import Actor, Aims, Argument, GameOptions, Misuse, Tactics, Using
from longbox.engine.verbs.verb import SeatMay, plays
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState

_GROUPS = "A group's name means every copy that is standing or, for a single blow, the first of them."


@plays(
    "Playing",
    "attack Ember Undertow",
    example_options=["with=flame"],
    rolls=True,
    seat=SeatMay("in-turn", ("using", "aim", "tactics", "dice")),
)
def attack(
    state: GameState,
    name: Actor,
    *targets: Annotated[str, Argument("character", _GROUPS, "TARGET", role="target", spared_by=("aim", "using"))],
    using: Using = "",
    aim: Aims = (),
    tactics: Annotated[Tactics, GameOptions(("attack",))] = (),
) -> Command:
    """Resolve an attack: to hit, damage, soak and knock-back.

    Minions named together attack as a gang, and share out the targets. A sheet lists someone's attacks, and the rules
    of the kinds "move" and "tactic" say what anyone can try. On a map, an area that is aimed needs no targets.
    """
    return attack_of(state, name, targets, using, tactics, aim)


def attack_of(
    state: GameState, name: str, targets: Sequence[str], using: str, tactics: Sequence[str], aim: Sequence[str] = ()
) -> Attack:
    attackers = _still_up(everyone(state, name))
    _refuse_split_names(state, [name, *targets])
    options, aims = tactics_from(tactics), ()
    struck = named_targets(state, attackers[0], targets, options, is_aimed=bool(aim))
    if aim or attackers[0].position:
        from longbox.engine.maps.squares import aims_for

        aims = aims_for(state, attackers[0], aim)
    elif not struck:
        raise Misuse("attacks.no-target", who=attackers[0].name)
    means = game_of(*attackers, *struck).attacks.means_named(state, attackers[0], using)
    return Attack(ids(attackers), struck_by(state, attackers, struck, targets, means, options), means, options, aims)


def named_targets(
    state: GameState, attacker: Character, targets: Sequence[str], options: dict[str, str], *, is_aimed: bool = False
) -> list[Character]:
    check_whose_foes(state, attacker, targets)
    groups = [_still_up(_meant(state, text)) for text in targets]
    if is_aimed or attacker.position:
        from longbox.engine.maps.squares import nearest_first

        in_a_chain = game_of(attacker).chain_tactic in options
        groups = [nearest_first(attacker, group, state, in_a_chain=in_a_chain) for group in groups]
    return [who for group in groups for who in group]


def check_whose_foes(state: GameState, attacker: Character, targets: Sequence[str]) -> None:
    """One of the foes could mean their own foes, or their own side."""
    if any(squash(text) == FOES and attacker in candidates(state, text) for text in targets):
        raise Refusal("attacks.whose-foes")


def _meant(state: GameState, text: str) -> list[Character]:
    """Of several whom a name fits, those who are still in the fight."""
    found = candidates(state, text)
    if len({who.group or who.id for who in found}) > 1 and not names_each(state, text):
        fighting = [who for who in found if is_in_action(state, who)]
        if len({who.group or who.id for who in fighting}) == 1:
            return fighting
    return everyone(state, text)


def is_in_action(state: GameState, who: Character) -> bool:
    return effects.standing(who) and is_fighting(state, who)


def struck_by(
    state: GameState,
    attackers: Sequence[Character],
    named: list[Character],
    targets: Sequence[str],
    means: str,
    options: dict[str, str],
) -> tuple[str, ...]:
    """A single blow at a group's name strikes only the first copy."""
    one_group = len(targets) == 1 and are_copies(named) and not names_each(state, targets[0])
    rules = game_of(*attackers, *named)
    if one_group and len(attackers) == 1 and rules.strikes_only_one(state, attackers[0], means, named, options):
        return (first_of(state, named).id,)
    return ids(named)


def are_copies(named: Sequence[Character]) -> bool:
    return len(named) > 1 and all(who.group and who.group == named[0].group for who in named)


def first_of(state: GameState, copies: Sequence[Character]) -> Character:
    """One who is secret, or out of the fight, is passed over."""
    return min(copies, key=lambda who: (who.secret, not is_fighting(state, who)))


def _refuse_split_names(state: GameState, texts: Sequence[str]) -> None:
    """Each word of `black knight` finds him, and he must not be struck twice for it."""
    for first, second in pairwise(texts):
        whole = f"{first} {second}"
        for who in candidates(state, second):
            if mentions(whole, who.name) and not second.isdecimal():
                raise Refusal("attacks.one-name", whole=whole)


def _still_up(group: list[Character]) -> list[Character]:
    return [who for who in group if effects.standing(who)] or group
