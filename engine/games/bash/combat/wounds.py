"""Taking Hits off and giving them back: Lethal and mortal wounds, dying, and how much can be healed."""

from collections.abc import Sequence

from msgspec.structs import replace

from longbox.engine.core.calendar import HOUR, MINUTE
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import SheetExtra
from longbox.engine.games.bash.knock_outs import fall_if_spent, wake
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.gather import figure, has_flag
from longbox.engine.games.bash.traits.hooks import NEVER_DIES
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.healing import RESTED_FROM_WOUNDS, lethal_share
from longbox.engine.toolkit import Character, Effect, GameState, Play, Wording, say
from longbox.events.vocabulary import Damaged, EffectEnded, Healed, Injured, Mended, Rewritten

LETHAL_WOUND = "lethal wound"
MORTAL_WOUND = "mortal-wound"


def wound(
    play: Play,
    who: Character,
    lost: int,
    *,
    damage: int = 0,
    soak: int = 0,
    by: Character | None = None,
    lethal: bool = False,
    why: Sequence[Wording] = (),
) -> None:
    lethal = lethal and not is_thing(who)
    play.emit(Damaged(who.id, lost, who.hits - lost, damage, soak, by.id if by else "", lethal, tuple(why)))
    if not lost:
        return
    if lethal and LETHAL_WOUND not in who.injuries:
        play.emit(Injured(who.id, LETHAL_WOUND))
    fall_if_spent(play, who)
    if who.id not in play.state.characters:  # some vanish as they fall
        return
    if lethal and who.lethal > who.sheet.hits:
        _wound_mortally(play, who)
    due(play, who, "hurt")


def die(play: Play, who: Character, cause: Wording, *, surely: bool = False) -> None:
    """`cause` follows "dies", as in "of their wounds". Unless it is `surely`, a rule may spare them."""
    if DEAD not in who.effects and not surely and has_flag(play.state, who, NEVER_DIES):
        end_quietly(play, who, MORTAL_WOUND)
        play.tell(who, "bash.wounds.spared")
    elif DEAD not in who.effects:
        play.tell(who, "bash.wounds.died", cause=cause)
        effects.begin(play, who, Effect(DEAD))
        end_quietly(play, who, MORTAL_WOUND)
        due(play, who, "died")


def healable(state: GameState, who: Character) -> int:
    """The lost Hits, less any that a trait keeps from healing."""
    missing = who.sheet.hits - who.hits
    return max(0, missing - figure(state, who, "unhealable", 0)) if missing > 0 else 0


def restore(play: Play, who: Character, amount: int, reason: Wording, *, lethal_first: bool = False) -> None:
    """Healing from outside, which wakes anyone whom it brings above 0."""
    if DEAD in who.effects:
        play.forbid(who, "bash.wounds.stays-dead", who=who.name)
    gained = min(amount, healable(play.state, who))
    regain(play, who, gained, lethal_share(who, gained, lethal_first=lethal_first), reason)
    if who.hits > 0:
        wake(play, who)


def regain(play: Play, who: Character, gained: int, lethal: int, reason: Wording) -> None:
    play.emit(Healed(who.id, gained, who.hits + gained, lethal, reason))
    if lethal:
        effects.end(play, who, MORTAL_WOUND, say("bash.wounds.healed"))
    if not who.lethal and LETHAL_WOUND in who.injuries:
        play.emit(Mended(who.id, LETHAL_WOUND))
    due(play, who, "healed")


def change_most_hits(play: Play, who: Character, change: int, reason: Wording) -> None:
    """Hits already lost stay lost."""
    most = who.sheet.hits + change
    sheet = replace(who.sheet, hits=most)
    if "hits" in (given := SheetExtra.of(sheet).written):  # or an edit would bring back the old figure
        sheet = replace(sheet, extra=sheet.extra | SheetExtra(written=given | {"hits": most}).stored())
    play.emit(Rewritten(who.id, sheet, who.hits + change, say("bash.wounds.most-hits", most=most, reason=reason)))
    fall_if_spent(play, who)


def end_quietly(play: Play, who: Character, key: str) -> None:
    """End an effect whose end has been told in other words."""
    if key in who.effects:
        play.emit(EffectEnded(who.id, key, quiet=True))


def _wound_mortally(play: Play, who: Character) -> None:
    if is_minion(who) or has_flag(play.state, who, NEVER_DIES):
        die(play, who, say("bash.wounds.of-wounds"))
    elif MORTAL_WOUND not in who.effects and DEAD not in who.effects:
        hours = RULEBOOK.values(play.state, MORTAL_WOUND)["hours"]
        effects.begin(play, who, Effect(MORTAL_WOUND, until="time", ends=play.state.now + hours * HOUR * MINUTE))
        RESTED_FROM_WOUNDS.set(play, who, 0)  # earlier rest cannot close it
