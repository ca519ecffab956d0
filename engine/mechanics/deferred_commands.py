"""Keeping a command to play later in this page of a fight: when a held panel comes back, or as a default action."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from longbox.engine.core.command import Command, decode_command
from longbox.engine.core.dice import Entered, NeedsDice, WrongFaces
from longbox.engine.core.play import Play
from longbox.engine.mechanics import effects
from longbox.events.refusal import Refusal
from longbox.events.sheet import Effect, Extra
from longbox.projections.state import Character, GameState

RESUMED = "put-off"  # it is played as their held panel comes back
IDLE = "by-default"  # it is played if their panel ends with nothing else done


class Deferred(Extra, frozen=True):
    command: str  # as a row would store it


def keep(play: Play, who: Character, moment: str, command: Command) -> None:
    """The effect is secret, since the command may name a secret character."""
    fight, extra = play.state.fight, Deferred(msgspec.json.encode(command).decode()).stored()
    effect = Effect(moment, until="page", page=fight.page if fight else 0, quiet=True, extra=extra, secret=True)
    effects.begin(play, who, effect)


def any_kept(state: GameState) -> bool:
    return any(RESUMED in who.effects or IDLE in who.effects for who in state.characters.values() if who.effects)


def play_out(play: Play, who: Character, moment: str) -> bool:
    """False if nothing was kept, or it can no longer be done."""
    if moment not in who.effects:
        return False
    kept, current = decode_command(Deferred.of(who.effects[moment]).command), play.command
    kept = replace(kept, mods=kept.mods + current.mods, force=current.force, amendments=())
    effects.end(play, who, moment)
    # Real dice that waited become this command's own, unless it has others: `verify` looks for them there.
    carried = tuple(real for real in kept.dice if all(real.label != own.label for own in current.dice))
    try:
        if play.is_heard:  # or else the whole play is itself a trial, which a refusal ends
            _try_out(play, kept, carried)
    except Refusal as refusal:
        play.notices.append(refusal.message)
        return False
    play.dice.unused += carried
    play.command = kept
    kept.decide(play)
    play.command = replace(current, dice=current.dice + carried)
    return True


def _try_out(play: Play, kept: Command, carried: Sequence[Entered]) -> None:
    """On a copy, with the dice that it will really meet, since a refusal may depend on how they fall."""
    from longbox.engine.mechanics.rehearsal import stage

    trial = stage(play.state, kept)
    trial.origin, trial.dice = play.origin, play.dice.fork()
    trial.dice.unused += carried
    with suppress(NeedsDice, WrongFaces):  # the real play raises these too, and the player can put them right
        trial.decide()
