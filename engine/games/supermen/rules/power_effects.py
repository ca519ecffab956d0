"""Powers whose `effects` are written on the sheet: bonuses to attack and defense, being unseen, and protection."""

from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.hooks import FIGURE, Threat
from longbox.engine.games.supermen.scores import amount_of
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.additive_rolls import part_if_any
from longbox.engine.mechanics.shapes import POWER_EFFECTS, shapes_of
from longbox.engine.rulebook.hooks import Trait, power_of
from longbox.engine.toolkit import Part


@FIGURE(POWER_EFFECTS, on="attack")
def _attack_bonus(trait: Trait, threat: Threat) -> Part | None:
    return part_if_any(trait.name, shapes.bonus(power_of(trait), "attack"))


@FIGURE(POWER_EFFECTS, on="dodging")
def _defense_bonus(trait: Trait, threat: Threat) -> Part | None:
    power = power_of(trait)
    moving = RULEBOOK.values(threat.state, POWER_EFFECTS)["moving"] if shapes_of(power, "movement") else 0
    return part_if_any(trait.name, shapes.bonus(power, "defense") + moving)


@FIGURE(POWER_EFFECTS, on="hiding")
def _unseen(trait: Trait, threat: Threat) -> Part | None:
    power = power_of(trait)
    return part_if_any(
        trait.name, sum(amount_of(threat.state, threat.who, power, it) for it in shapes_of(power, "invisible"))
    )


@FIGURE(POWER_EFFECTS, on="protection")
def _protect(trait: Trait, threat: Threat) -> Part | None:
    power = power_of(trait)
    covering = [each for each in shapes_of(power, "protection") if each.covers([threat.kind])]
    return part_if_any(trait.name, sum(amount_of(threat.state, threat.who, power, each) for each in covering))
