"""Area attacks and explosions: Bursts, Lines, Arcs and Ricochets, and dodging a Burst for a share of its damage."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat import distances
from longbox.engine.games.bash.combat.checks import ACROBATICS, ability_test
from longbox.engine.games.bash.combat.damage import Salvo, strike
from longbox.engine.games.bash.combat.means import title_of, type_tags
from longbox.engine.games.bash.combat.to_hit import (
    attack_test,
    conclude,
    defense_test,
    exchange,
    guard_of,
    sheltered,
    throw,
    to_hit,
)
from longbox.engine.games.bash.part_rules import part
from longbox.engine.games.bash.rolls.roll import meets, terms_of
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.allocation import RICOCHET, area_points
from longbox.engine.games.bash.traits.answers import Adjustment, Means, Result
from longbox.engine.games.bash.traits.gather import has_flag
from longbox.engine.games.bash.traits.hooks import LETHAL_EXPLOSIONS
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.toolkit import Character, GameState, Part, Play, Wording, say

SHARES = (1, Fraction(1, 2), Fraction(1, 3), 0)  # of a Burst, by how many of its marks the dodge met
_SHARE_KEYS = {Fraction(1, 2): "half", Fraction(1, 3): "third", 0: "clear"}
UNROLLED = Result(0)
EXPLOSIVE = "explosive"


def attack_area(play: Play, act: Act, slot: int = 0) -> None:
    check_room(play, act)
    if act.means.area.startswith(RICOCHET):
        _ricochet(play, act, slot)
    elif is_dodged_by_degrees(act.means) or Tag.AUTOMATIC_HIT in act.means.tags:
        _burst(play, act, slot)
    else:
        _one_roll(play, act, slot)


def check_room(play: Play, act: Act) -> None:
    area = act.means.area
    if not area:
        return
    size, named = RULEBOOK.values(play.state, "areas").get(area), len(act.targets)
    if size:
        distances.check_room(play, act)
    elif named > (most := area_points(area) + 1):
        play.forbid(act.who, "bash.areas.too-many-bounces", means=act.means.name, most=most, named=named)


def is_dodged_by_degrees(means: Means) -> bool:
    """A Burst needs no attack roll, unless it is mental or cannot be divided."""
    return Tag.BURST in means.tags and bool(means.harm) and means.tags.isdisjoint((Tag.MENTAL, Tag.AIMED))


def dodge_test(state: GameState, who: Character, attacker: Character | None, means: Means) -> tuple[Test, bool]:
    """Defense or Acrobatics, whichever is better, and whether it is a specialty, which is rolled twice."""
    defense = defense_test(state, who, attacker, means)
    if is_minion(who):
        return defense, False
    skill, twice = ability_test(state, who, ACROBATICS, {}, attacker)
    skill = replace(skill, label="defense", base=(*skill.base, *defense.base[1:]), means=means)
    best = (terms_of(skill).multiplier, twice) > (terms_of(defense).multiplier, False)
    return (skill, twice) if best else (defense, False)


def share_of(state: GameState, dodged: int) -> Fraction | int:
    return SHARES[min(sum(dodged >= mark for mark in RULEBOOK.values(state, "bursts")["results"]), len(SHARES) - 1)]


def unaimed(state: GameState, who: Character, kind: str, slot: int = 0) -> Blow:
    """Damage of one type that no attacker dealt. A rule may make an explosion Lethal."""
    lethal = kind == EXPLOSIVE and has_flag(state, who, LETHAL_EXPLOSIONS)
    return Blow(state, who, type_tags(state, kind), lethal=lethal, slot=slot)


def blast(play: Play, victims: Sequence[Character], parts: Sequence[Part], kind: str = EXPLOSIVE) -> None:
    """A Burst that nobody aimed, such as a bomb's. Each victim dodges, and has the damage rolled, separately."""
    means = Means(kind, type_tags(play.state, kind) | {Tag.BURST}, title=say("bash.areas.blast"))
    for slot, who in enumerate(victims):
        if share := _dodge(play, who, None, means, slot, means.title):
            strike(play, replace(unaimed(play.state, who, kind, slot), tags=means.tags, share=share), parts)


def _dodge(
    play: Play, who: Character, attacker: Character | None, means: Means, slot: int, title: Wording
) -> Fraction | int:
    """The share of a Burst that they take."""
    state, guard = play.state, guard_of(play.state, who, attacker, means)
    if guard.helpless or Tag.AUTOMATIC_HIT in means.tags:
        return 1
    test, twice = dodge_test(state, who, attacker, means)
    test = sheltered(test, guard)
    dodged = throw(play, test, slot, twice=twice)
    meets(play, who, dodged, RULEBOOK.values(state, "bursts")["results"], title)
    if (share := share_of(state, dodged.result)) != 1:
        play.tell(who, f"bash.areas.burst/{_SHARE_KEYS[share]}")
    return share


def _burst(play: Play, act: Act, first: int) -> None:
    salvo = Salvo(act)
    for slot, target in enumerate(act.targets, first):
        if share := _dodge(play, target, act.who, act.means, slot, title_of(act)):
            rolled = Exchange(play.state, act.who, target, act.means, UNROLLED, UNROLLED, slot, tactics=act.tactics)
            conclude(play, replace(rolled, share=share, gang=act.gang), True, salvo)


def _one_roll(play: Play, act: Act, first: int) -> None:
    """Against each target's own defense. A group of minions resists anything but damage as one."""
    state, salvo = play.state, Salvo(act)
    aimed = throw(play, attack_test(state, act.who, act.targets[0], act.means), first)
    groups: dict[str, tuple[bool, Exchange]] = {}
    for slot, target in enumerate(act.targets, first):
        key = target.group if is_minion(target) and target.group and not act.means.harm else target.id
        if key not in groups:
            groups[key] = to_hit(play, act, target, aimed, slot)
        hit, rolled = groups[key]
        conclude(play, replace(rolled, target=target, slot=slot), hit, salvo)


def _ricochet(play: Play, act: Act, first: int) -> None:
    for bounces, target in enumerate(act.targets):
        means = Adjustment(hit=(part(RICOCHET, dice=-bounces),)).applied_to(act.means) if bounces else act.means
        if not exchange(play, replace(act, means=means), target, first + bounces):
            break
