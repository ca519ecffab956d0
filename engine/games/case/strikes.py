"""An attack before it is rolled: the attacks that a character has, tactics, range, column shifts and damage.

The attack, the sheet and the odds all read from here.
"""

import math
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.games.case import RULEBOOK, hooks
from longbox.engine.games.case.extras import PowerExtra
from longbox.engine.games.case.gather import amount_of, category, figure, has_quality, is_on, stat, traits_of
from longbox.engine.games.case.harm import riders_in, spelt_out
from longbox.engine.games.case.hooks import Act, Blow, Harm, Means, Shift, Strike, Test, shift
from longbox.engine.games.case.protection import kind_of
from longbox.engine.games.case.ranks import COLOURS, ladder
from longbox.engine.games.case.rolls import Column, attempt
from longbox.engine.games.case.sizes import size_gap
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.effects import standing
from longbox.engine.rulebook.hooks import Trait, Traits
from longbox.engine.toolkit import Character, Extra, GameState, Message, Power, Refusal, say

MISS, TOUCH = "miss", "touch"  # a touch is any hit by a power that deals no damage
UNARMED, CHARGING = "Unarmed", "charging"
SEVERAL, SHIELDED = "multiple-targets", "shielded"
WOUNDING = ("hit", "bullseye", "slam", "stun", "kill", "full hold")  # the results that deal the attack's damage
MOVES = {UNARMED: "blunt", "Charge": CHARGING, "Grapple": "grappling", "Grab": "grabbing"}
WITHOUT_RULE = {
    **dict.fromkeys(("gang", "domino"), say("games.minions-as-usual")),
    "cover": say("case.strikes.instead-of-cover"),
    "wall": say("case.strikes.instead-of-wall"),
    "lethal": say("case.strikes.instead-of-lethal"),
}


class Declared(Extra, frozen=True):
    """A defensive maneuver that was rolled before the attack."""

    colour: int | None = None


def means_of(state: GameState, who: Character) -> dict[str, Means]:
    attacks = [power for power in who.sheet.powers if is_attack(power)]
    moves = [Power(form, name) for name, form in MOVES.items()]
    return {power.name: _means(state, who, power) for power in (*moves, *attacks)}


def is_attack(power: Power) -> bool:
    return RULEBOOK[power.rule].kind == "attack" if power.rule else shapes.attack_of(power) is not None


def options_of(given: Mapping[str, str], targets: int) -> dict[str, str]:
    """The tactics of one attack, checked, under their entries' keys."""
    options = spelt_out(given, "tactic", "modifier")
    if options:
        tactics.allow(options, [*dict(RULEBOOK.items("tactic", "modifier")), "range", "moved", "each"])
    for word, value in options.items():
        if value and (word == "each" or has_quality(word, "bare")):
            raise Refusal("case.strikes.takes-no-value", word=word)
    if len(rivals := [word for word in options if category(word) == "purpose"]) > 1:
        raise Refusal("case.strikes.rival-tactics", rivals=tuple(rivals))
    if targets == 1 and "each" in options:
        raise Refusal("case.strikes.one-target")
    return options | ({SEVERAL: ""} if targets > 1 else {})


def strike_of(state: GameState, who: Character, target: Character, means: Means, options: Mapping[str, str]) -> Strike:
    chosen = [Trait(rule, rule, detail=value) for rule, value in options.items() if is_tactic(rule)]
    mine = [each for each in traits_of(state, who).all if each.rule not in options]
    theirs = [each for each in traits_of(state, target).all if each.rule not in options or _declared(each) is not None]
    declared = {each.rule: colour for each in theirs if (colour := _declared(each)) is not None}
    mine += [each for each in chosen if not has_quality(each.rule, "target")]
    theirs += [each for each in chosen if has_quality(each.rule, "target") and each.rule not in declared]
    harm = replace(means.harm, riders={**means.harm.riders, **riders_in(state, options)})
    strike = Strike(
        state, who, target, replace(means, harm=harm), Traits(RULEBOOK, mine), Traits(RULEBOOK, theirs),
        tactics.number(options, "range"), tactics.number(options, "moved"), declared,
    )  # fmt: skip
    for each in chosen:
        for reshaped in hooks.RESHAPE.ask(Traits(RULEBOOK, [each]), strike, "by"):
            strike = replace(strike, means=reshaped)
    if strike.moved and strike.means.form != CHARGING:
        raise Refusal("case.strikes.not-charging")
    return replace(strike, guards={}) if strike.ask(hooks.UNGUARDED) else strike


def shielder_of(state: GameState, target: Character) -> Character | None:
    """The standing character, if any, who shields the target."""
    shielder = state.characters.get(target.effects[SHIELDED].source) if SHIELDED in target.effects else None
    return shielder if shielder and standing(shielder) else None


def objections(strike: Strike) -> Iterator[Message]:
    yield from strike.ask(hooks.FORBIDS)
    means, reach = strike.means, range_of(strike)
    if means.power and not is_on(strike.who, means.power):
        yield say("case.strikes.without", means=means.name)
    if strike.distance > reach:
        yield say("case.strikes.out-of-reach", reach=reach, means=means.name, distance=strike.distance)


def range_of(strike: Strike) -> float:
    reach = (strike.means.range or math.inf) if is_ranged(strike) else 0
    for change in strike.ask(hooks.REACH):
        reach = change(reach)
    return reach


def is_ranged(strike: Strike) -> bool:
    return has_quality(strike.means.form, "ranged")


def guards_to_roll(strike: Strike) -> dict[str, Test]:
    """The defensive maneuvers that the target makes now, not having declared them earlier."""
    rules = [each.rule for each in strike.theirs.all if has_quality(each.rule, "guard") and not each.effect]
    act = Act(strike.state, strike.target, "defense")
    return {} if strike.ask(hooks.UNGUARDED) else {rule: guard_test(act, rule) for rule in rules}


def guard_test(act: Act, rule: str) -> Test:
    test = attempt(act, "defense", act.figures(rule)["ability"])
    return replace(test, title=say("case.strikes.guard", maneuver=RULEBOOK[rule].name, ability=test.ability))


def attack_test(strike: Strike, label: str = "attack") -> Test:
    size = shift("size", strike.figures("size")["to_hit"] * _size_gap(strike))
    test = attempt(Act(strike.state, strike.who, "attack"), label, strike.means.ability)
    return replace(test, shifts=(size, *strike.ask(hooks.TO_HIT)))


def result_of(strike: Strike, colour: int) -> str:
    terms = strike.ask(hooks.TERMS)
    colour = max([colour, *(each.least for each in terms)])
    if any(colour < each.needs for each in terms):
        return MISS
    colour = min([colour, *(each.best for each in terms)])
    usual = strike.figures(strike.means.form)[COLOURS[colour]]
    return next((each.results[colour] for each in terms if colour in each.results), usual)


def roll_to_hit(strike: Strike, column: Column) -> int:
    hitting = (colour for colour in range(len(COLOURS)) if result_of(strike, colour) != MISS)
    return column.lowest_roll(next(hitting, len(COLOURS)))


def damage_shifts(strike: Strike) -> list[Shift]:
    shifts = (shift("size", strike.figures("size")["damage"] * _size_gap(strike)), *strike.ask(hooks.DAMAGE))
    return [each for each in shifts if each.columns or each.points]


def blow_of(strike: Strike) -> Blow:
    shifts, harm = damage_shifts(strike), strike.means.harm
    amount = ladder(strike.state).shifted(harm.amount, sum(each.columns for each in shifts))
    limits = [each.most_damage for each in strike.ask(hooks.TERMS) if each.most_damage is not None]
    amount = max(0, min([amount + sum(each.points for each in shifts), *limits]))
    cover = tuple(strike.ask(hooks.COVER))
    return Blow(strike.state, strike.target, replace(harm, amount=amount), strike.who, strike.means.form, cover)


def _means(state: GameState, who: Character, power: Power) -> Means:
    """An attack with no rank of its own does its maker's Strength, or in a charge their Endurance."""
    shape = None if power.rule else shapes.attack_of(power)
    form = ("blunt" if shape.close else "force") if shape else power.rule
    row, types = RULEBOOK.values(state, form), RULEBOOK.values(state, "usual-modifiers")
    riders = {each.rule: each.level for each in power.enhancements} or dict.fromkeys(types.get(power.type, ()), 1)
    extra = PowerExtra.of(power)
    kind = extra.kind or kind_of(state, power.type, row["kind"])
    charges = power.rule == CHARGING
    own = figure(state, who, CHARGING, stat(state, who, "endurance")) if charges else stat(state, who, "strength")
    harm = Harm(amount_of(state, power, shape) if shape else power.level or int(own), kind, power.type, riders)
    return Means(power.name, form, row["ability"], harm, extra.range, power)


def is_tactic(rule: str) -> bool:
    return rule in RULEBOOK and RULEBOOK[rule].kind == "tactic"


def _declared(trait: Trait) -> int | None:
    return Declared.of(trait.effect).colour if trait.effect else None


def _size_gap(strike: Strike) -> int:
    return size_gap(strike.state, strike.who, strike.target)
