"""Applying an attack's result to its target: a hit, a hold, a disarm, a grab, ensnaring or a power's affliction."""

from collections.abc import Callable

from longbox.engine.core.names import choice
from longbox.engine.games.case import credit, wounds
from longbox.engine.games.case.extras import PowerExtra
from longbox.engine.games.case.gather import WITHOUT, is_on, stat
from longbox.engine.games.case.harm import suffer
from longbox.engine.games.case.hooks import Strike, Subject, Test
from longbox.engine.games.case.protection import felt, soften
from longbox.engine.games.case.ranks import ladder
from longbox.engine.games.case.rolls import passes, resistance
from longbox.engine.games.case.strikes import MISS, TOUCH, WOUNDING, blow_of, damage_shifts
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, Play, Power, say

PARTIAL_HOLD, FULL_HOLD = wounds.HOLDS


def land(play: Play, strike: Strike, result: str) -> None:
    if result not in (MISS, TOUCH, "hit"):
        play.tell(strike.who, "case.results.result", result=result)
        credit(play, strike.means.form)
    if result in _EFFECTS:
        _EFFECTS[result](play, strike)
    if result in WOUNDING:
        blow = blow_of(strike)
        if shifts := damage_shifts(strike):
            why = (say("case.results.shift", source=it.source, columns=it.columns, points=it.points) for it in shifts)
            play.tell(strike.who, "case.results.damage", damage=blow.harm.amount, why=tuple(why))
            credit(play, *(each.credit for each in shifts if each.credit))
        suffer(play, blow, result)


def item_named(strike: Strike, text: str) -> str:
    """What a disarming or a grab goes for: the one named, or else the first in the target's hands."""
    target = strike.target
    items = [power.name for power in target.sheet.powers if PowerExtra.of(power).item and is_on(target, power)]
    carried = [*items, *(gear.name for gear in target.sheet.equipment)]
    if text and carried:
        return choice(text, carried, say("case.results.item-of", who=target.name))
    return next(iter(items), "")


def holder_of(strike: Strike) -> Character | None:
    """Whoever, other than the attacker, has hold of the target."""
    holds = [effect for effect in strike.target.effects.values() if effect.name in wounds.HOLDS]
    return next((strike.state.characters.get(each.source) for each in holds if each.source != strike.who.id), None)


def affliction(strike: Strike, power: Power) -> Callable[[str], Test] | None:
    """The roll, for each ability, against what a power inflicts. None if the target's resistance negates the power."""
    state, target = strike.state, strike.target
    intensity = felt(Subject(state, target), power.type or power.name.lower(), power.level)
    return (lambda ability: resistance(state, target, "resist", ability, intensity=intensity)) if intensity else None


def _hold(play: Play, strike: Strike, hold: str) -> None:
    if FULL_HOLD not in strike.target.effects or hold == FULL_HOLD:
        if hold == FULL_HOLD:
            effects.end(play, strike.target, PARTIAL_HOLD)
        effects.begin(play, strike.target, Effect(hold, source=strike.who.id, until="scene"))


def _disarm(play: Play, strike: Strike) -> None:
    named = next((each.detail for each in strike.mine.all if each.rule == "disarming"), "")
    if item := item_named(strike, named):
        effects.begin(play, strike.target, Effect(WITHOUT, item, until="scene"))
    else:
        play.tell(strike.target, "case.results.disarmed")


def _take(play: Play, strike: Strike) -> None:
    """A weak grab works only for someone at least as strong."""
    if ladder(play.state).reaches(*(stat(play.state, who, "strength") for who in (strike.who, strike.target))):
        _disarm(play, strike)
    else:
        play.tell(strike.target, "case.results.kept")


def _ensnare(play: Play, strike: Strike) -> None:
    power = strike.means.power
    binding = power.level if power and power.rule == strike.means.form and power.level else None
    if passes(play, resistance(play.state, strike.target, "wriggle", "strength", intensity=binding)):
        play.tell(strike.target, "case.results.wriggled")
    else:
        effects.begin(play, strike.target, Effect("ensnared"))


def _daze(play: Play, strike: Strike) -> None:
    if soften(blow := blow_of(strike)).jars:
        wounds.reel(play, blow, "stun", hurt=False)
    else:
        play.tell(strike.target, "case.results.unmoved")


_EFFECTS: dict[str, Callable[[Play, Strike], None]] = {
    "partial hold": lambda play, strike: _hold(play, strike, PARTIAL_HOLD),
    "full hold": lambda play, strike: _hold(play, strike, FULL_HOLD),
    "take": _take,
    "grab": _disarm,
    "break": _disarm,
    "disarm": _disarm,
    "ensnare": _ensnare,
    "daze": _daze,
    "shock": lambda play, strike: wounds.reel(play, blow_of(strike), "slam", hurt=False),
}
