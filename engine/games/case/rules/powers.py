"""The built-in powers: Body Armor, Force Field, Resistance, Deflection, travel powers, Growth and Shrinking."""

from longbox.engine.games.case import hooks
from longbox.engine.games.case.extras import PowerExtra
from longbox.engine.games.case.gather import flagged, stat
from longbox.engine.games.case.hooks import FIGURE, GUARDS, TO_HIT, Blow, Change, Guard, Shift, Strike, Subject
from longbox.engine.games.case.ranks import ladder
from longbox.engine.games.case.sizes import feet_in
from longbox.engine.rulebook.hooks import Trait, power_of


@GUARDS("body-armor", "force-field")
def _armor(trait: Trait, blow: Blow) -> Guard:
    kind = blow.harm.kind
    columns = 0 if kind == PowerExtra.of(power_of(trait)).origin else blow.figures(trait.rule).get(kind, 0)
    return Guard(trait.name, "armor", trait.level, columns, trait.rule)


@FIGURE("body-armor", on="charging")
def _armored_charge(trait: Trait, subject: Subject) -> Change:
    return lambda damage: max(damage, trait.level)


@GUARDS("resistance")
def _resist(trait: Trait, blow: Blow) -> Guard | None:
    if not (covered := _covered(trait, blow)):
        return None
    floors = [floor for thing, floor in blow.figures("resistance").items() if thing in covered]
    state, who = blow.state, blow.who
    least = [ladder(state).shifted(stat(state, who, each["ability"]), each["columns"]) for each in floors]
    return Guard(trait.name, "resistance", max([trait.level, *least]))


@GUARDS("invulnerability")
def _immunity(trait: Trait, blow: Blow) -> Guard | None:
    return Guard(trait.name, "immunity") if _covered(trait, blow) else None


@GUARDS("damage-reduction")
def _reduce_damage(trait: Trait, blow: Blow) -> Guard:
    return Guard(trait.name, "reduction", PowerExtra.of(power_of(trait)).shifts)


@TO_HIT("deflection", on="at")
def _deflect(trait: Trait, strike: Strike) -> Shift:
    return Shift(trait.name, -PowerExtra.of(power_of(trait)).shifts)


@FIGURE("flight", "gliding", "super-leaping", "super-swimming", on="slam")
def _slam_in_motion(trait: Trait, subject: Subject) -> Change | None:
    return None if flagged(subject, hooks.ANCHORS) else lambda rank: min(rank, trait.level)


@FIGURE("growth", "shrinking", on="height")
def _changed_height(trait: Trait, subject: Subject) -> Change:
    return lambda _: feet_in(PowerExtra.of(power_of(trait)).height)


def _covered(trait: Trait, blow: Blow) -> frozenset[str]:
    return blow.words.intersection(power_of(trait).to)
