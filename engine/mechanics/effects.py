"""Starting, ending and toggling effects such as conditions, and ending a scene, day, game session or story arc."""

from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from longbox.engine.core import lifetimes
from longbox.engine.core.play import Play
from longbox.events.message import Wording, say
from longbox.events.sheet import Effect, Span
from longbox.events.vocabulary import EffectBegan, EffectEnded, SpanEnded
from longbox.projections.state import Character, GameState

UNCONSCIOUS, DEAD, standing = lifetimes.UNCONSCIOUS, lifetimes.DEAD, lifetimes.standing
KNOCK_OUT = "knock-out"  # the injury of falling unconscious
WHILE_ON = "while on"  # in an effect's `extra`, the optional rule that it ends with


def begin(play: Play, who: Character, effect: Effect) -> None:
    if who.effects.get(effect.key) != lifetimes.with_its_end(play, who, effect):
        play.emit(EffectBegan(who.id, effect))


def end(play: Play, who: Character, key: str, reason: Wording = "") -> None:
    if key in who.effects:
        play.emit(EffectEnded(who.id, key, reason, who.effects[key].quiet))


def named(who: Character, name: str) -> list[Effect]:
    """Their effects of this name, whatever the detail."""
    return [effect for effect in who.effects.values() if effect.name == name]


def unused_number(who: Character, name: str, first: int = 0) -> str:
    """A detail that tells a new effect from their others of this name."""
    return next(str(number) for number in count(first) if f"{name}:{number}" not in who.effects)


def toggle(play: Play, who: Character, effect: Effect, reason: Wording = "") -> None:
    """Begin it, or if they have it, end it for this reason."""
    if effect.key in who.effects:
        end(play, who, effect.key, reason)
    else:
        begin(play, who, effect)


def for_pages(state: GameState, effect: Effect, pages: int) -> Effect:
    """Lasting until the panel now being played has come round `pages` more times."""
    fight = state.fight
    if fight is None:  # it runs from the first page of the next fight
        return replace(effect, until="page", page=pages)
    return replace(effect, until="page", page=fight.page + pages, panel=next(iter(fight.panel), ""))


def end_all(play: Play, over: Callable[[Effect], bool], reason: Wording) -> None:
    for who in (play.state.narrator, *play.state.characters.values()):
        if who.effects:
            for key in [key for key, effect in who.effects.items() if over(effect)]:
                end(play, who, key, reason)


def end_span(play: Play, span: Span) -> None:
    """End a scene, day, game session or story arc, with the effects and tallies that last for it."""
    from longbox.engine.core.games import games_at

    spans = ("page", span) if span == "scene" else (span,)
    end_all(play, lambda effect: effect.until in spans, say("effects.span-over", span=span))
    for game in games_at(play.state):
        game.life.span_ends(play, span)
    if span != "day" or span in play.state.tallies:
        play.emit(SpanEnded(span))
