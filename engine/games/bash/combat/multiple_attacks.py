"""Several attacks in one panel: a flurry of blows, the Domino Effect, and one blow at a whole gang."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import prod

from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat import act_steps
from longbox.engine.games.bash.combat.attacks import is_series, strike_out
from longbox.engine.games.bash.combat.damage import Salvo
from longbox.engine.games.bash.combat.distances import reach_of
from longbox.engine.games.bash.combat.means import HELPFUL, PLAN_WORDS, UNARMED, prepare, title_of
from longbox.engine.games.bash.combat.panels import panel_number
from longbox.engine.games.bash.combat.to_hit import attack_test, conclude, throw, to_hit
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.answers import Adjustment, Flurry
from longbox.engine.games.bash.traits.gather import figure, traits_of
from longbox.engine.games.bash.traits.hooks import FLURRY, USE
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.fights import ATTACKS
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Message, Part, Play, Refusal, say

MOST_ATTACKS = 100
USED_IN_PANEL = Tally("{}", "page")  # by the name of a once-a-page flurry


def attack_in_series(play: Play, act: Act) -> None:
    ways = [word for word in ("attacks", "one-of", "gang", "domino") if word in act.tactics]
    if "domino" in ways and len(ways) == 2 and "gang" not in ways:  # each blow of a flurry can start a chain
        ways = ["domino"]
    if len(ways) > 1:
        raise Refusal("bash.areas.plans-clash", plan=ways[0], other_plan=ways[1])
    if "apart" in act.tactics and ways != ["domino"]:
        raise Refusal("bash.areas.apart-alone")
    act_steps.take_panel(play, act.who, tactics.number(act.tactics, "one-of", 1))
    if ways in (["gang"], ["domino"]):
        if act.means.area:
            raise Refusal("bash.areas.already-area", means=act.means.name, plan=ways[0])
        if rival := next((target for target in act.targets if not is_minion(target)), None):
            play.forbid(rival, "bash.areas.not-a-minion", plan=ways[0])
        (_at_gang if ways == ["gang"] else _domino)(play, act)
    else:
        _flurry(play, act)


def flurry_for(act: Act, attacks: int, targets: int) -> Sequence[Flurry] | None:
    """The training that allows so many attacks at the least penalty."""
    state = act.state
    panel = panel_number(state, act.who)
    known = {each.source: each for each in FLURRY.ask(traits_of(state, act.who), act)}.values()
    ready = [
        each
        for each in known
        if not each.once_a_page or USED_IN_PANEL.of(each.source).get(state, act.who) in (0, panel)
    ]
    choices = [choice for size in range(len(ready) + 1) for choice in combinations(ready, size)]
    enough = [
        choice
        for choice in choices
        if _attacks(choice) >= attacks and _attacks([each for each in choice if not each.one_target]) >= targets
    ]
    return max(enough, key=_merit, default=None)


def _merit(choice: Sequence[Flurry]) -> tuple[bool, int]:
    return not any(each.barred for each in choice), sum(each.dice for each in choice)


def strikes_only_one(
    state: GameState, who: Character, using: str, targets: Sequence[Character], options: Mapping[str, str]
) -> bool:
    """Whether it is a single blow, with no area, plan or training that would reach them all."""
    if not is_one_blow(state, who, using, targets, options):
        return False
    return flurry_for(prepare(state, who, using, targets, options), len(targets), len(targets)) is None


def is_one_blow(
    state: GameState, who: Character, using: str, targets: Sequence[Character], options: Mapping[str, str]
) -> bool:
    act = prepare(state, who, using, targets, options)
    return options.keys().isdisjoint(PLAN_WORDS) and HELPFUL not in act.means.tags and is_series(act)


def has_attacks_left(state: GameState, who: Character, options: Mapping[str, str]) -> bool:
    return ATTACKS.get(state, who) < tactics.number(options, "one-of", 1)


def _ways_out(act: Act, named: int) -> Message:
    """The hint for an attack at more targets than it can reach. It suggests the weakest."""
    if named == 1:
        return say("bash.areas.one-target")
    weakest = min(act.targets, key=lambda target: target.hits).name
    using = act.tactics.get("preset", act.means.name)
    using = "" if using == UNARMED.name else using
    minions, melee = all(map(is_minion, act.targets)), Tag.MELEE in act.means.tags
    return say("bash.areas.such-as", who=act.who.name, weakest=weakest, using=using, minions=minions, melee=melee)


def _attacks(choice: Sequence[Flurry]) -> int:
    return prod(each.times for each in choice) + sum(each.add for each in choice)


def _trained(play: Play, act: Act, named: int) -> tuple[Act, int]:
    """With the penalty for its number of attacks, and how many of them are made now: one for each `named` at least."""
    who = act.who
    made = limits.number(
        tactics.number(act.tactics, "attacks", named), say("bash.areas.attack-count"), named, MOST_ATTACKS
    )
    wanted = limits.number(
        tactics.number(act.tactics, "one-of", made), say("bash.areas.attack-count"), made, MOST_ATTACKS
    )
    training = flurry_for(act, wanted, len({target.id for target in act.targets[:named]}))
    if training is None:
        play.forbid(who, "bash.areas.too-many-attacks", _ways_out(act, named), wanted=wanted, means=title_of(act))
    for each in training or ():
        if each.barred:
            play.forbid(who, each.barred)
        if each.leaves and play.state.fight:
            effects.begin(play, who, each.leaves)
        used = USED_IN_PANEL.of(each.source) if each.once_a_page else None
        if used and play.state.fight and not used.get(play.state, who):
            used.set(play, who, panel_number(play.state, who))
    penalties = tuple(Part(each.source, dice=each.dice, rule=each.rule) for each in training or () if each.dice)
    return replace(act, means=Adjustment(hit=penalties).applied_to(act.means)), made


def _flurry(play: Play, act: Act) -> None:
    who, named = act.who, 1 if act.means.area else len(act.targets)
    act, made = _trained(play, act, named)
    for slot in range(made):
        targets = act.targets if act.means.area else (act.targets[min(slot, named - 1)],)
        if not slot or (standing(who) and any(map(standing, targets))):
            strike_out(play, replace(act, targets=targets), slot)


def _domino(play: Play, act: Act) -> None:
    state, who = play.state, act.who
    if Tag.MELEE not in act.means.tags:
        play.forbid(who, "bash.areas.cannot-chain", means=act.means.name)
    stride = max(act.means.squares, reach_of(state, who), figure(state, who, "domino", 0))
    if (apart := tactics.number(act.tactics, "apart")) > stride:
        play.forbid(who, "bash.areas.too-far-apart", apart=apart, stride=stride)
    act, chains = _trained(play, act, 1)
    ahead, slot = list(act.targets), 0
    while ahead and chains and (not slot or standing(who)):
        strike_out(play, replace(act, targets=(ahead[0],)), slot)
        slot += 1
        if standing(ahead[0]):
            chains -= 1
        else:
            ahead.pop(0)


def _at_gang(play: Play, act: Act) -> None:
    state, first = play.state, act.targets[0]
    if USE.ask(act.means.traits, act):
        raise Refusal("bash.areas.not-at-gang", means=act.means.name)
    if not act_steps.start(play, act):
        return
    hit, rolled = to_hit(play, act, first, throw(play, attack_test(state, act.who, first, act.means)))
    more = max(0, rolled.margin - rolled.least) // RULEBOOK.values(state, "gangs")["step"] if hit else 0
    struck = act.targets[: 1 + more]
    if hit:
        play.tell(act.who, "bash.areas.gang/hits", hits=len(struck), targets=len(act.targets))
    salvo = Salvo(replace(act, targets=struck))
    for slot, target in enumerate(struck):
        conclude(play, replace(rolled, target=target, slot=slot), hit, salvo)
    act_steps.finish(play, act)
