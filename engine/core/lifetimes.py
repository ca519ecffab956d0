"""Ending effects automatically, as each game's `lifetimes.toml` declares: by time, by moving or by a lost source.

An effect that a rule begins with no end, and that no game declares, lasts for the scene.
"""

from __future__ import annotations

from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec
import tomli
from msgspec.structs import replace

from longbox.engine.core.games import every_game, game, game_for
from longbox.events.message import say
from longbox.events.sheet import Effect, Record
from longbox.events.vocabulary import EffectEnded

if TYPE_CHECKING:
    from longbox.engine.core.contract import Game
    from longbox.engine.core.play import Play
    from longbox.projections.state import Character, GameState

UNCONSCIOUS, DEAD = "unconscious", "dead"
Length = Literal["scene", "arc", "its-rule", "lifted"]


class Lifetimes(Record, frozen=True, rename="kebab"):
    """Effects by name. `lasts` is for one that begins with no end of its own; the rest end any effect early."""

    lasts: dict[Length, frozenset[str]] = {}
    holder_moves: frozenset[str] = frozenset()  # is knocked back, teleports or leaves the fight
    source_moves: frozenset[str] = frozenset()
    source_is_out: frozenset[str] = frozenset()  # unconscious, dead, off stage or removed
    source_loses_power: frozenset[str] = frozenset()  # the power that keeps it going is suppressed or gone
    holder_needs: dict[str, str] = {}  # another effect that ties the same two characters, on the holder
    source_needs: dict[str, str] = {}  # or on the source

    def length_of(self, name: str) -> Length | None:
        return next((length for length, names in self.lasts.items() if name in names), None)


_Held = tuple[Lifetimes, "Character", Effect]


def read(path: Path) -> Lifetimes:
    return msgspec.convert(tomli.loads(path.read_text(encoding="utf-8")), Lifetimes) if path.exists() else Lifetimes()


def standing(who: Character) -> bool:
    return UNCONSCIOUS not in who.effects and DEAD not in who.effects


def seconds_after(state: GameState, pages: int) -> int:
    """The time that all the campaign's fights have taken, once this many pages of the present one are over."""
    pages += state.pages_fought + state.ended.get("page", 0)  # the latter are pages outside a fight
    return pages * game_for(state, state.narrator).turns.page_seconds(state) if pages else 0


def second(state: GameState) -> int:
    """The campaign's clock counts whole minutes. This is how far into the minute the page in play begins."""
    return seconds_after(state, max(0, state.fight.page - 1) if state.fight else 0) % 60


def ends_at(state: GameState, effect: Effect) -> datetime | None:
    """The first reading of the clock at which a timed effect has had its whole length."""
    return effect.ends + timedelta(minutes=effect.second > second(state)) if effect.ends else None


def with_its_end(play: Play, who: Character, effect: Effect) -> Effect:
    """The effect as it is logged: with the span that it is declared to last, or the second at which it ends."""
    if effect.ends:
        return effect if effect.second else replace(effect, second=second(play.state))
    if effect.until or not (declared := _declared_for(play.state, who)).lasts:
        return effect
    length = declared.length_of(effect.name) or ("lifted" if play.command.names_effects else _borrowed(effect.name))
    return effect if length in ("its-rule", "lifted") else replace(effect, until=length)


def moved(play: Play, who: Character) -> None:
    """End whatever rested on where they were."""
    if not (fragile := _fragile(play.state)):
        return
    for declared, holder, effect in fragile:
        own = holder is who and effect.name in declared.holder_moves
        if own or (effect.source == who.id and effect.name in declared.source_moves):
            _end(play, holder, effect, "effects.moved")
    end_orphans(play)


def end_orphans(play: Play) -> None:
    """End whatever has lost its source, the power behind it, or another effect that it needs."""
    if fragile := _fragile(play.state):
        for reason, over in _ORPHANED.items():
            for declared, holder, effect in fragile:
                if effect.source and over(play.state, declared, holder, effect):
                    _end(play, holder, effect, reason)


def _source_is_out(state: GameState, declared: Lifetimes, _: Character, effect: Effect) -> bool:
    if effect.name not in declared.source_is_out:
        return False
    source = state.characters.get(effect.source)
    return source is None or not (standing(source) and source.on_stage)


def _lost_power(state: GameState, declared: Lifetimes, _: Character, effect: Effect) -> bool:
    source = state.characters.get(effect.source) if effect.name in declared.source_loses_power else None
    return source is not None and not game_for(state, source).life.keeps_up(state, source, effect)


def _lacks_tie(state: GameState, declared: Lifetimes, holder: Character, effect: Effect) -> bool:
    source = state.characters.get(effect.source)
    if needed := declared.holder_needs.get(effect.name):
        return not (source and _ties(holder, needed, source))
    if needed := declared.source_needs.get(effect.name):
        return not (source and _ties(source, needed, holder))
    return False


_ORPHANED = {"effects.source-out": _source_is_out, "effects.power-lost": _lost_power, "effects.tie-ended": _lacks_tie}


def _ties(holder: Character, name: str, source: Character) -> bool:
    return any(effect.name == name and effect.source == source.id for effect in holder.effects.values())


def _fragile(state: GameState) -> list[_Held]:
    """The effects that something can end early."""
    found: list[_Held] = []
    for who in state.characters.values():
        if who.effects:
            declared, names = _fragile_in(who.sheet.system)
            for effect in who.effects.values():
                if effect.name in names:
                    found.append((declared, who, effect))
    return found


@cache
def _fragile_in(system: str) -> tuple[Lifetimes, frozenset[str]]:
    declared = _declared_by(game(system))
    names = declared.holder_moves | declared.source_moves | declared.source_is_out | declared.source_loses_power
    return declared, names.union(declared.holder_needs, declared.source_needs)


def _end(play: Play, holder: Character, effect: Effect, reason: str) -> None:
    if effect.key in holder.effects:
        play.emit(EffectEnded(holder.id, effect.key, say(reason), effect.quiet))


def _declared_for(state: GameState, who: Character) -> Lifetimes:
    return _declared_by(game_for(state, who))


@cache
def _declared_by(played: Game) -> Lifetimes:
    return read(played.lifetimes_file)


def _borrowed(name: str) -> Length:
    """One game's rule may put an effect on the Narrator, or on a character, of another."""
    for each in every_game():
        if length := _declared_by(each).length_of(name):
            return length
    return "scene"
