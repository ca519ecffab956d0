"""Switching powers on and off, and ending the effects that a power keeps going."""

from collections.abc import Iterator

from msgspec.structs import replace

from longbox.engine.games.bash.traits.gather import SWITCHED, HeldPower, hold, switched_on
from longbox.engine.games.bash.traits.hooks import LASTS, STOPS
from longbox.engine.games.bash.traits.questions import Subject
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Message, Play, Power, say


class Kept(Extra, frozen=True):
    """An effect that ends when this power of its source goes off."""

    power: str = ""


def switch_on(play: Play, who: Character, held: HeldPower, levels: int = 0) -> None:
    """`levels` below 0 is so much less than full strength. One with limited uses stays on for a scene."""
    name = held.power.name
    if SWITCHED in held.qualities:
        until = "scene" if "counted" in held.qualities else ""
        effects.begin(play, who, Effect(SWITCHED, name, levels, until=until, quiet=True))
    else:
        effects.end(play, who, f"{SWITCHED}:{name}")
    play.tell(who, "bash.acts.switched/on", power=name, weakened=levels < 0)


def switch_off(play: Play, who: Character, held: HeldPower, telling: Message) -> None:
    """`telling` is the outcome to log. Its key ends in "switched", with any variant."""
    name = held.power.name
    play.tell(who, telling)
    if SWITCHED in held.qualities:
        effects.end(play, who, f"{SWITCHED}:{name}")
    elif held.qualities.isdisjoint(("attack", "action")):
        effects.begin(play, who, Effect(SWITCHED, name, quiet=True))
    kept = list(kept_by(play.state, who, name))
    play.follow(STOPS.ask(held.traits, Subject(play.state, who)))
    for holder, effect in kept:
        if holder.id in play.state.characters:
            effects.end(play, holder, effect.key, say("bash.acts.power-off"))
    play.follow(STOPS.ask(held.traits, Subject(play.state, who), "after"))


def is_working(state: GameState, who: Character, held: HeldPower) -> bool:
    """It is switched on, or something that it did is still going."""
    has_switch = SWITCHED in held.qualities or held.qualities.isdisjoint(("attack", "action"))
    return (has_switch and switched_on(who, held)) or any(kept_by(state, who, held.power.name))


def kept_by(state: GameState, who: Character, name: str) -> Iterator[tuple[Character, Effect]]:
    for holder in state.characters.values():
        for effect in holder.effects.values():
            if effect.source == who.id and Kept.of(effect).power == name:
                yield holder, effect


def bestow(
    play: Play,
    who: Character,
    power: Power | None,
    target: Character,
    effect: Effect,
    pages: int = 0,
    *,
    kept: bool = True,
) -> None:
    """Put a power's effect on someone, for some pages or as the effect says, unless the power makes it last longer.

    One that is `kept` also ends when the power is switched off or drops.
    """
    effect = replace(effect, source=who.id, extra=effect.extra | (Kept(power.name).stored() if power and kept else {}))
    if pages:
        effect = effects.for_pages(play.state, effect, pages)
    for lengthen in LASTS.ask(hold(power).traits, Subject(play.state, who)) if power and effect.until else ():
        effect = lengthen(effect)
    if target.id in play.state.characters:  # a linked power may just have dismissed them
        effects.begin(play, target, effect)
