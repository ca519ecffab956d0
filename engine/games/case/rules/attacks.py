"""The forms of attack (blunt, edged, shooting, grappling and so on) with each colour's result, and charging."""

from longbox.engine.games.case.hooks import DAMAGE, TO_HIT, Shift, Strike, shift
from longbox.engine.rulebook.hooks import Trait


@TO_HIT("charging", on="with")
def _charge_to_hit(trait: Trait, strike: Strike) -> Shift:
    return shift("charge", min(strike.moved, strike.figures("charging")["most_shifts"]), credit="charging")


@DAMAGE("charging", on="with")
def _charge_damage(trait: Trait, strike: Strike) -> Shift:
    return shift("charge", points=strike.moved * strike.figures("charging")["damage_an_area"], credit="charging")
