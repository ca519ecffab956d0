"""What pushing yourself costs in Hits, paying it, and collapsing afterwards.

Nothing soaks it, and the effort is finished before they fall.
"""

from typing import Literal

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.knock_outs import fall_if_spent
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, GameState, Play, say
from longbox.events.vocabulary import Damaged

LAST_EFFORT = Effect("last-effort", quiet=True)


def cost(state: GameState, bought: Literal["point", "level", "die"]) -> int:
    """In Hits, for one."""
    return RULEBOOK.values(state, "pushing-yourself")[f"hits_a_{bought}"]


def pay(play: Play, who: Character, hits: int) -> None:
    if not effects.standing(who):
        play.forbid(who, "bash.strain.unconscious")
    if is_minion(who):
        play.forbid(who, "bash.strain.minion")
    play.emit(Damaged(who.id, hits, who.hits - hits, why=(say("bash.strain.pushing"),)))


def pay_for_now(play: Play, who: Character, hits: int) -> None:
    """For the action that is being decided."""
    pay(play, who, hits)
    play.defer(lambda play: collapse(play, who))


def pay_in_advance(play: Play, who: Character, hits: int) -> None:
    """For something that they have yet to do."""
    if LAST_EFFORT.key in who.effects:
        play.forbid(who, "bash.strain.no-hits")
    pay(play, who, hits)
    if who.hits <= 0:
        effects.begin(play, who, LAST_EFFORT)
        play.tell(who, "bash.strain.last-effort")


def collapse(play: Play, who: Character) -> None:
    if who.id in play.state.characters:
        effects.end(play, who, LAST_EFFORT.key)
        fall_if_spent(play, who)
