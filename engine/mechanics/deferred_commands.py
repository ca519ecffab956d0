"""Keeping a command to play later in this page of a fight: when a held panel comes back, or as a default action."""

import msgspec
from msgspec.structs import replace

from longbox.engine.core.command import Command, decode_command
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
    from longbox.engine.mechanics.rehearsal import rehearse

    kept, current = decode_command(Deferred.of(who.effects[moment]).command), play.command
    kept = replace(kept, mods=kept.mods + current.mods, force=current.force, amendments=())
    effects.end(play, who, moment)
    try:
        if play.is_heard:  # or else the whole play is itself a trial, which a refusal ends
            rehearse(play.state, kept)
    except Refusal as refusal:
        play.notices.append(refusal.message)
        return False
    # Real dice that waited become this command's own, unless it has others: `verify` looks for them there.
    carried = tuple(real for real in kept.dice if all(real.label != own.label for own in current.dice))
    play.dice.unused += carried
    play.command = kept
    kept.decide(play)
    play.command = replace(current, dice=current.dice + carried)
    return True
