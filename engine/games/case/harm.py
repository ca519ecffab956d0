"""Taking damage off Health, with toxins and other damage modifiers; `damage` and `heal`."""

from collections.abc import Mapping

from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.games.case import RULEBOOK, credit, wounds
from longbox.engine.games.case.gather import has_quality
from longbox.engine.games.case.hooks import RIDES, Blow, Harm
from longbox.engine.games.case.protection import INSIDE, Softened, avoidance, kind_named, kind_of, soften
from longbox.engine.games.case.ranks import ladder
from longbox.engine.games.case.rolls import passes
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.stored_commands import Damage, Heal
from longbox.engine.rulebook.hooks import Trait, Traits
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say
from longbox.events.vocabulary import Damaged

TOXIN, DECREASING = "toxin", "decreasing"


def damage(play: Play, who: Character, command: Damage) -> None:
    if command.how == "rolled":
        raise Refusal("case.harm.not-rolled")
    if command.lethal:
        raise Refusal("case.harm.no-lethal/damage")
    options = spelt_out(command.tactics, "modifier")
    tactics.allow(options, [*dict(RULEBOOK.items("modifier")), "kind", *wounds.CHECKS])
    kind = kind_named(options["kind"]) if "kind" in options else kind_of(play.state, command.kind, "physical")
    blow = Blow(play.state, who, Harm(command.amount, kind, command.kind, riders_in(play.state, options)))
    results = [result for result in wounds.CHECKS if result in options]
    if len(results) > 1 or any(options[result] for result in results):
        raise Refusal("case.harm.one-result")
    if command.how == "incoming":
        suffer(play, blow, *results)
    elif options.keys() - wounds.CHECKS.keys():
        raise Refusal("case.harm.exact-is-plain", amount=command.amount)
    else:
        _lose(play, blow, Softened(command.amount))
        wounds.reel(play, blow, "".join(results), hurt=command.amount > 0)


def heal(play: Play, who: Character, command: Heal) -> None:
    if command.lethal:
        raise Refusal("case.harm.no-lethal/heal")
    if DEAD in who.effects:
        raise Refusal("case.harm.dead", who=who.name)
    wounds.restore(play, who, command.amount)


def suffer(play: Play, blow: Blow, result: str = "") -> None:
    """The blow itself, any toxin that it carries in, then the check for its result or for falling."""
    toxin = toxin_of(blow)
    riders = {rule: times for rule, times in blow.harm.riders.items() if not toxin or rule not in toxin.harm.riders}
    softened = _deal(play, replace(blow, harm=replace(blow.harm, riders=riders)))
    if softened.through and toxin:
        _deal(play, toxin)
    if softened.jars:
        wounds.reel(play, blow, result, hurt=softened.through > 0)


def toxin_of(blow: Blow) -> Blow | None:
    """The second blow that a toxin deals, if there is one. Decreasing then applies to the toxin alone."""
    riders = blow.harm.riders
    if TOXIN not in riders:
        return None
    lingering = {rule: riders[rule] for rule in riders if rule == DECREASING}
    return replace(blow, harm=Harm(riders[TOXIN], "metabolic", "poison", lingering, frozenset([INSIDE])), form="")


def spelt_out(options: Mapping[str, str], *kinds: str) -> dict[str, str]:
    """Options under their entries' keys, whichever of its names each was typed by."""
    keys = {name.lower().replace(" ", "-"): key for name, key in RULEBOOK.names(*kinds).items()} if options else {}
    return {keys.get(word, word): value for word, value in options.items()}


def riders_in(state: GameState, options: Mapping[str, str]) -> dict[str, int]:
    modifiers = (rule for rule in options if rule in RULEBOOK and RULEBOOK[rule].kind == "modifier")
    return {rule: _strength(state, options, rule) for rule in modifiers}


def _strength(state: GameState, options: Mapping[str, str], rule: str) -> int:
    """A modifier's rank or multiple."""
    if has_quality(rule, "ranked"):
        return ladder(state).named(options[rule])
    times, entry = tactics.number(options, rule) if options[rule] else 1, RULEBOOK[rule]
    return limits.number(times, say("case.harm.multiple-of", name=entry.name), 1, entry.levels[-1])


def _deal(play: Play, blow: Blow) -> Softened:
    softened = soften(blow)
    if softened.through and (test := avoidance(blow)) and passes(play, test):
        play.tell(blow.who, "case.harm.shrugged", type=blow.harm.type, kind=blow.harm.kind)
        return Softened(0, jars=False)
    _lose(play, blow, softened)
    credit(play, *softened.credits)
    if not softened.immune:
        riders = Traits(RULEBOOK, [Trait(rule, rule, times) for rule, times in blow.harm.riders.items()])
        play.follow(RIDES.ask(riders, blow, "touch"))
        play.follow(RIDES.ask(riders, blow, "wound") if softened.through else ())
    return softened


def _lose(play: Play, blow: Blow, softened: Softened) -> None:
    """Health stops at 0."""
    who, harm = blow.who, blow.harm
    lost, stopped = min(who.hits, softened.through), harm.amount - softened.through
    what = harm.type or ("" if harm.kind == "physical" else harm.kind)
    why = tuple(filter(None, (what, *softened.why)))
    if lost or not softened.through:
        by = blow.by.id if blow.by else ""
        play.emit(Damaged(who.id, lost, who.hits - lost, harm.amount if stopped else 0, stopped, by, why=why))
    else:
        play.tell(who, "case.harm.hurt-again", damage=softened.through, what=what)
