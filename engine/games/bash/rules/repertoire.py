"""The attacks, powers and moves that a BASH! fighter may choose from in `simulate`.

They are read from the qualities and tags of what the fighter has.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from longbox.engine.analysis.candidates import Candidate
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.distances import most_caught
from longbox.engine.games.bash.combat.means import arms_of, prepare
from longbox.engine.games.bash.combat.multiple_attacks import flurry_for
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.games.bash.odds.exact import attack_names
from longbox.engine.games.bash.rules.keys import SHIELDED
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.gather import SWITCHED, HeldPower, held_by, switched_on
from longbox.engine.games.bash.traits.switches import is_working
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.stored_commands import Attack, Use
from longbox.engine.toolkit import Character, GameState, Refusal

MOST_BLOWS = 6
MOVES = ("body-slam", "grab", "crush")  # those that need no scenery, and no third party


def candidates(state: GameState, who: Character) -> list[Candidate]:
    attacks = [each for name in dict.fromkeys(attack_names(state, who)) for each in _attacks(state, who, name)]
    uses = [each for held in held_by(state, who).values() for each in _uses(state, who, held)]
    moves = [Candidate(key, "foe", is_attack=True, melee=True, last_resort=True) for key in MOVES if not is_minion(who)]
    return [*attacks, *moves, *uses, Candidate("snap-out", "friend")]


def _attacks(state: GameState, who: Character, name: str) -> Iterator[Candidate]:
    """One blow, and the most that their training allows."""
    try:
        act = prepare(state, who, name)
    except Refusal:  # a form's name is not always an attack's
        return
    means, owner = act.means, _owner_of(state, who, name)
    powers = (*owner, *(each.power.name for each in (means, *means.linked) if each.power))
    most = most_caught(act) if means.area else 1
    single = Candidate(name, "foe", is_attack=True, powers=powers, most=most, melee=Tag.MELEE in means.tags)
    yield single
    blows = max(count for count in range(1, MOST_BLOWS + 1) if flurry_for(act, count, 1) is not None)
    if blows > 1 and means.harm:
        yield replace(single, tactics=(("attacks", str(blows)),))


def _owner_of(state: GameState, who: Character, preset: str) -> Iterator[str]:
    for name, held in held_by(state, who).items():
        if any(each.name == preset for each in PowerExtra.of(held.power).presets):
            yield name


def _uses(state: GameState, who: Character, held: HeldPower) -> Iterator[Candidate]:
    name, extra = held.power.name, PowerExtra.of(held.power)
    if held.qualities.isdisjoint(("action", SWITCHED)):
        return
    if held.power.rule == "boost" and (extra.when or held.power.to):  # it works by itself, whenever it applies
        return
    if SWITCHED in held.qualities and switched_on(who, held):
        yield Candidate(name, "self", off=True, free=True)
        return
    if SWITCHED not in held.qualities and is_working(state, who, held):
        yield Candidate(name, "self", off=True, free=True)
    for using in [each.name for each in (*extra.forms, *extra.presets)] or [name]:
        try:
            means = prepare(state, who, using, hostile=False).means
        except Refusal:
            continue
        powers = tuple(each.power.name for each in (means, *means.linked) if each.power)
        takes_panel = Tag.HEALING in means.tags or "concentration" in held.qualities
        use = Candidate(using, "self", powers=powers, free=not takes_panel)
        yield use
        if "personal" not in held.qualities and not extra.forms:
            yield replace(use, aim="friend")
    if "aimable" in held.qualities:
        yield Candidate(name, "foe", is_attack=True, powers=(name,))


def gang_size(state: GameState, who: Character) -> int:
    return RULEBOOK.values(state, "gangs")["most"] if is_minion(who) else 1


def widened(state: GameState, command: Attack, copies: Sequence[str]) -> Attack | None:
    """Against minions, a blow goes on to the next as each falls, and a shot may hit several."""
    who, target = state.characters[command.who[0]], state.characters[command.targets[0]]
    if is_minion(who) or not is_minion(target):
        return None
    means = prepare(state, who, command.using).means
    if means.area or not means.harm:
        return None
    plan = "domino" if Tag.MELEE in means.tags else "gang"
    return replace(command, targets=(target.id, *copies), tactics=command.tactics | {plan: ""})


def remedies(state: GameState, refused: Attack) -> Iterator[Attack | Use]:
    who = state.characters[refused.who[0]]
    if effects.named(who, SHIELDED):
        yield replace(refused, targets=refused.targets[:1], tactics={"barrier": ""})
    if (gun := arms_of(state, who).get(refused.using)) and gun.traits.has("loaded"):
        yield Use(who.id, "reload", tactics={"item": gun.item}, copies=refused.who[1:])


def controller(who: Character) -> str:
    control = who.effects.get("controlled")
    return control.source if control else ""
