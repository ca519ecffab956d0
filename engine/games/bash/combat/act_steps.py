"""The steps before and after any attack or use of a power: is it allowed, does it activate, and paying its costs."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from longbox.engine.games.bash.combat.means import HELPFUL
from longbox.engine.games.bash.traits.answers import WhyNot
from longbox.engine.games.bash.traits.gather import held_by, traits_of
from longbox.engine.games.bash.traits.hooks import COST, MAY, PROOF, WORKS, CostTopic, MayTopic
from longbox.engine.games.bash.traits.questions import Act, ActKind, Blow
from longbox.engine.mechanics.fights import ATTACKS, INTERRUPTING, refuse_seat_a_second_act
from longbox.engine.toolkit import Character, GameState, Message, Play


def ask_leave(play: Play, act: Act, kind: MayTopic) -> None:
    if MAY in (traits := traits_of(play.state, act.who)).answers:
        for cause in MAY.ask(traits, act, kind):
            play.forbid(act.who, cause)


def pay_costs(play: Play, act: Act, kind: ActKind) -> None:
    if COST in (traits := traits_of(play.state, act.who)).answers and (costs := COST.ask(traits, act, kind)):
        play.follow(costs)


def objections(parts: Sequence[Act], kind: ActKind) -> Iterator[WhyNot]:
    """Why an act, given as `parts_of_act`, is not allowed."""
    state, who = parts[0].state, parts[0].who
    if MAY in (traits := traits_of(state, who)).answers:
        yield from MAY.ask(traits, parts[0], kind)
    for part in parts:
        held = part.power and held_by(state, who).get(part.power.name)
        if held and held.barred:
            yield held.barred
        if MAY in part.means.traits.answers:
            yield from MAY.ask(part.means.traits, part, "own")


def start(play: Play, act: Act) -> bool:
    """Check that it is allowed and pay its costs, with those of linked powers. False if it fails to work."""
    kind = "use" if HELPFUL in act.means.tags else "attack"
    parts, may_fail = parts_of_act(act), False
    for cause in objections(parts, kind):
        play.forbid(act.who, cause)
    for part in parts:
        may_fail = may_fail or WORKS in part.means.traits.answers
    if may_fail and not _works(play, parts):
        return False
    pay_costs(play, act, kind)
    _pay_own_costs(play, parts, "own")
    return True


def finish(play: Play, act: Act) -> None:
    if act.who.id in play.state.characters:
        _pay_own_costs(play, parts_of_act(act), "after")


def parts_of_act(act: Act) -> Sequence[Act]:
    """The act itself, and one for each linked power."""
    linked = act.means.linked
    return (act, *(replace(act, power=means.power, means=means) for means in linked)) if linked else (act,)


def open_to(play: Play, act: Act) -> Act:
    """Without the targets who are proof against it. If that is all of them, it is refused."""
    state, means = play.state, act.means
    proofs: list[tuple[Character, WhyNot]] = []
    for target in act.targets:
        if PROOF in (theirs := traits_of(state, target)).answers or PROOF in means.traits.answers:
            blow = Blow(state, target, means.tags, act.who, means)
            if reasons := PROOF.ask(theirs, blow) or PROOF.ask(means.traits, blow, "own"):
                proofs.append((target, reasons[0]))
    if not proofs:
        return act
    if len(proofs) == len(act.targets):
        play.forbid(*proofs[0])
        return act
    for target, reason in proofs:
        play.tell(target, "bash.acts.unaffected", why=reason)
    spared = [target.id for target, _ in proofs]
    return replace(act, targets=tuple(target for target in act.targets if target.id not in spared))


def on_own_panel(state: GameState, who: Character) -> bool:
    return state.fight is not None and who.id in state.fight.panel and not INTERRUPTING.get(state, who)


def take_panel(play: Play, who: Character, allowed: int = 1) -> None:
    """Count an attack, or something that takes an attack's place. The Narrator's one too many gets only a notice."""
    if not on_own_panel(play.state, who) or ATTACKS.add(play, who) <= allowed:
        return
    refuse_seat_a_second_act(play, who)
    if not any(isinstance(each, Message) and each.key == "bash.acts.already-acted" for each in play.notices):
        play.note("bash.acts.already-acted", who=who.name)


def _works(play: Play, parts: Sequence[Act]) -> bool:
    topics = ("now", "own")
    return all(works(play) for on in topics for part in parts for works in WORKS.ask(part.means.traits, part, on))


def _pay_own_costs(play: Play, parts: Sequence[Act], on: CostTopic) -> None:
    for part in parts:
        if COST in part.means.traits.answers and (costs := COST.ask(part.means.traits, part, on)):
            play.follow(costs)
