"""Damage with no roll to hit, which a power deals later or in reaction, such as Continual Damage or an aura.

It is rolled as an attack's is, with the power's modifiers.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Self

from msgspec.structs import replace

from longbox.engine.games.bash.combat.damage import strike
from longbox.engine.games.bash.combat.means import adjusted, power_means
from longbox.engine.games.bash.traits.answers import Means, Scale, Wound
from longbox.engine.games.bash.traits.gather import hold, powers_of
from longbox.engine.games.bash.traits.hooks import DEALS, PROOF
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Part, Play, Power, Wording, say

_HOW_IT_HIT = {Tag.MELEE, Tag.RANGED, Tag.BURST, Tag.CALLED, Tag.TOUCH}


class Lingering(Extra, frozen=True):
    """An effect that keeps the tags of the attack that left it, and the share that was taken of a Burst."""

    tags: tuple[str, ...] = (Tag.PHYSICAL,)
    divisor: int = 1
    added: int = 0  # to the multiplier by the power's modifiers, for when the power or its owner is gone

    @classmethod
    def on(cls, who: Character, act: Act, divisor: int = 1) -> Self:
        means = act.means
        scales = DEALS.ask(means.traits, Blow(act.state, who, means.tags, act.who, means), "own")
        return cls(tuple(sorted(means.tags)), divisor, sum(scale.add for scale in scales))

    @classmethod
    def after(cls, rolled: Exchange) -> Self:
        return cls.on(rolled.target, Act(rolled.state, rolled.who, means=rolled.means), rolled.share.denominator)


def strike_indirectly(
    play: Play,
    who: Character,
    owner: Character | None,
    power: Power | None,
    damage: Part,
    tags: Iterable[str],
    *,
    slot: int = 0,
    share: Fraction | int = 1,
    added: int = 0,
) -> Wound:
    """`owner`'s power harms `who` with no roll to hit. There is neither for a condition that was set by hand."""
    state, means = play.state, Means("", frozenset(tags))
    if owner and power:
        means = adjusted(Act(state, owner), replace(power_means(state, hold(power)), tags=means.tags, area=""))
    tags = means.tags - _HOW_IT_HIT | {Tag.INDIRECT, Tag.NO_KNOCK_BACK}
    blow = Blow(state, who, tags, lethal=Tag.LETHAL in tags, slot=slot, share=share)
    kept = [Scale(say("bash.parts.enhancements"), add=added)] if added and not power else []
    if owner is None:
        return strike(play, blow, [damage], kept)
    means = replace(means, tags=tags, harm="hits", damage_stat="", damage=(damage,))
    blow = replace(blow, attacker=owner, means=means)
    return Wound() if PROOF.ask(means.traits, blow, "own") else strike(play, blow, kept=kept)


def strike_again(play: Play, who: Character, effect: Effect, rule: str, source: Wording, *tags: str) -> Wound:
    """One more roll, at the effect's level, for a lingering effect of a power of this `rule`."""
    owner, kept = play.state.characters.get(effect.source), Lingering.of(effect)
    power, damage = power_behind(play.state, effect, rule), Part(source, effect.level)
    share = Fraction(1, kept.divisor)
    return strike_indirectly(play, who, owner, power, damage, (*kept.tags, *tags), share=share, added=kept.added)


def power_behind(state: GameState, effect: Effect, rule: str) -> Power | None:
    """The power of its source that left an effect, even if that is now suppressed."""
    owner = state.characters.get(effect.source)
    powers = (*powers_of(state, owner), *owner.sheet.powers) if owner else ()
    return next((power for power in powers if power.rule == rule and effect.detail in ("", power.name)), None)
