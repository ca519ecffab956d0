"""Priority (initiative) order, extra panels, `fight intend`, and what happens as each page and panel begins."""

from collections.abc import Sequence

from longbox.engine.core.names import choice
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.part_rules import part
from longbox.engine.games.bash.rolls.roll import roll
from longbox.engine.games.bash.sides import heroism
from longbox.engine.games.bash.traits.gather import figure, has_flag, stat
from longbox.engine.games.bash.traits.hooks import DECLARES_INTENT, PRIORITY_EACH_PAGE, ROLLS_PRIORITY
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Test
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics import effects, fights
from longbox.engine.mechanics.effects import standing
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Play, Refusal, say
from longbox.events.vocabulary import Joined

INTENT = "intent"


class Intent(Extra, frozen=True):
    stats: tuple[str, ...]


def priority(play: Play, who: Character) -> tuple[int, ...]:
    """Agility with its bonuses, then a d6 for ties, then the more heroic; or a roll in place of the first two."""
    state = play.state
    multiplier = priority_multiplier(state, who)
    if not has_flag(state, who, ROLLS_PRIORITY):
        return multiplier, play.roll(who, "priority", "1d6").result, heroism(who)
    rolled = roll(play, Test(state, who, "priority", frozenset(), (part("priority", multiplier),)))
    return rolled.result, 0, heroism(who)


def priority_multiplier(state: GameState, who: Character) -> int:
    return figure(state, who, "priority", stat(state, who, "agility"))


def page_begins(play: Play, cast: Sequence[Character]) -> None:
    fight = fights.current(play.state)
    things = [each for each in play.state.characters.values() if is_thing(each) and each.id not in fight.priority]
    for who in (*cast, *things):
        if who.id in play.state.characters:
            due(play, who, "page")
    shared: dict[str, tuple[int, ...]] = {}
    for who in cast if fight.page > 1 else ():
        if who.id in fight.priority and standing(who):
            group = who.group or who.id
            shared[group] = shared.get(group) or _priority_now(play, who, fight.priority[who.id])
            if shared[group] != fight.priority[who.id]:
                play.emit(Joined(who.id, shared[group]))


def panel_begins(play: Play, who: Character) -> None:
    due(play, who, "panel")


def extra_panel_begins(play: Play, who: Character) -> None:
    due(play, who, "extra-panel")


def page_seconds(state: GameState) -> int:
    return RULEBOOK.values(state, "page-length")["seconds"]


def panels(state: GameState, who: Character) -> int:
    return figure(state, who, "panels", 1)


def intend(play: Play, who: Character, stats: Sequence[str]) -> None:
    """Say which stats their coming panels rest on, for the rest of the scene or until they say otherwise."""
    if not has_flag(play.state, who, DECLARES_INTENT):
        raise Refusal("bash.acts.no-intent")
    named = tuple(choice(text, STATS, say("bash.acts.stat")) for text in stats)
    effects.begin(play, who, Effect(INTENT, until="scene", quiet=True, extra=Intent(named).stored()))
    play.tell(who, "bash.acts.intent", stats=tuple(map(str.title, named)))


def _priority_now(play: Play, who: Character, old: tuple[int, ...]) -> tuple[int, ...]:
    state = play.state
    if has_flag(state, who, PRIORITY_EACH_PAGE):
        return priority(play, who)
    first, *ties = old
    return first if has_flag(state, who, ROLLS_PRIORITY) else max(0, priority_multiplier(state, who)), *ties
