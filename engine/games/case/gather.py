"""Collecting a character's active traits and the scene's environment; today's ranks and other figures."""

from typing import Literal

from longbox.engine.games.case import RULEBOOK, SYSTEM
from longbox.engine.games.case.hooks import FIGURE, Subject
from longbox.engine.games.case.ranks import ladder
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.shapes import POWER_EFFECTS, Shape, shapes_of
from longbox.engine.rulebook.hooks import Flag, Trait, Traits, effect_trait, memoized
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Power, Refusal

WITHOUT = "without"  # the effect that names a power which is switched off or lost
SHELTERED = "sheltered"
# What the procedures ask about an entry itself. What a trait does for its holder is a flag or a hook.
Quality = Literal[
    "effect", "passing", "several", "optional", "ranked", "counted", "coloured", "measured", "decimal", "worded",
    "used", "free", "still", "object", "on-another", "for-another", "switched", "bare", "guard", "target",
    "ranged", "fired", "projectile", "deadly", "eased", "tamed", "avoidable", "unavoidable", "ignores",
    "airless", "blazing", "rank", "to", "shifts", "origin", "height",
]  # fmt: skip


class SceneEffect(Extra, frozen=True):
    """Says whose rule a scene's effect is, since other games have rules of the same names."""

    game: str = ""


class Given(Extra, frozen=True):
    """The value that the Narrator typed after an effect's name, where it is not a level."""

    needs: int | None = None  # a colour
    value: float | None = None  # feet or Gs


OURS = SceneEffect(SYSTEM)


def gather(state: GameState, who: Character, *, in_the_scene: bool = True) -> Traits:
    """A character's own environment takes the place of the scene's of the same category."""
    traits = Traits(RULEBOOK)
    for power in who.sheet.powers:
        for rule in (power.rule, POWER_EFFECTS) if shapes_of(power) else (power.rule,):
            traits.add(Trait(rule, power.name, power.level, power=power, on=is_on(who, power)))
    for feature in (*who.sheet.advantages, *who.sheet.weaknesses):
        traits.add(Trait(feature.rule, feature.name, detail=feature.detail))
    own = {category(effect.name) for effect in who.effects.values()}
    shared = scene_effects(state) if in_the_scene and SHELTERED not in who.effects else []
    for effect in (*who.effects.values(), *(each for each in shared if category(each.name) not in own)):
        if effect.level or not has_quality(effect.name, "ranked"):
            traits.add(effect_trait(effect))
    return traits


traits_of = memoized(gather)


def scene_effects(state: GameState) -> list[Effect]:
    return [effect for effect in state.narrator.effects.values() if SceneEffect.of(effect) == OURS]


def category(rule: str) -> str:
    return (rule in RULEBOOK and RULEBOOK[rule].category) or rule


def has_quality(rule: str, quality: Quality) -> bool:
    return rule in RULEBOOK and quality in RULEBOOK[rule].qualities


def with_quality(subject: Subject, quality: Quality) -> list[Trait]:
    return [each for each in traits_of(subject.state, subject.who).all if each.on and has_quality(each.rule, quality)]


def flagged(subject: Subject, flag: Flag[Subject]) -> bool:
    return flag.holds(traits_of(subject.state, subject.who), subject)


def level(subject: Subject, rule: str) -> int:
    return traits_of(subject.state, subject.who).level(rule)


def has(subject: Subject, rule: str) -> bool:
    return traits_of(subject.state, subject.who).has(rule)


def switch_of(power: Power) -> Effect:
    return shapes.switch_of(power, WITHOUT, starts_off=has_quality(power.rule, "switched"))


def is_on(who: Character, power: Power) -> bool:
    return shapes.is_on(who, switch_of(power))


def amount_of(state: GameState, power: Power, shape: Shape) -> int:
    """An effect's figure: the sheet's own, or else the one that follows from the power's rank."""
    if shape.shape == "movement":
        return shape.figure(ladder(state).column(power.level) * RULEBOOK.values(state, POWER_EFFECTS)["areas_a_column"])
    return shape.figure(-RULEBOOK.values(state, "sight")["blind"] if shape.shape == "invisible" else power.level)


def figure(state: GameState, who: Character, name: str, base: float) -> float:
    for change in FIGURE.ask(traits_of(state, who), Subject(state, who), name):
        base = change(base)
    return base


def stat(state: GameState, who: Character, name: str) -> int:
    """Today's rank, after effects."""
    if name not in who.stats:
        raise Refusal("case.ranks.no-ability", name=name)
    return int(figure(state, who, name, who.stats[name]))
