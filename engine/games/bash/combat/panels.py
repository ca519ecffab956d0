"""Losing a panel, and effects that last for one panel or page."""

from msgspec.structs import replace

from longbox.engine.mechanics import effects
from longbox.engine.mechanics.fights import PANEL_LOST
from longbox.engine.toolkit import Character, Effect, GameState, Message, Play


def lose_panel(play: Play, who: Character, telling: Message) -> None:
    """`telling` is the outcome to log. Its key ends in "panel-lost", with any variant."""
    fight = play.state.fight
    if fight and who.id in fight.panel:
        effects.begin(play, who, for_this_panel(play.state, who, Effect(PANEL_LOST, quiet=True)))
        play.tell(who, telling)


def for_this_page(state: GameState, effect: Effect) -> Effect:
    """Outside a fight, for the first page of the next one."""
    return replace(effect, until="page", page=state.fight.page if state.fight else 1)


def for_this_panel(state: GameState, who: Character, effect: Effect) -> Effect:
    """It ends with the page, and `in_its_panel` says whether it still holds, for those with several panels."""
    return for_this_page(state, Effect(effect.name, effect.detail, panel_number(state, who), quiet=effect.quiet))


def in_its_panel(state: GameState, who: Character, effect: Effect) -> bool:
    return effect.level == panel_number(state, who)


def panel_number(state: GameState, who: Character) -> int:
    return state.fight.acted.get(who.id, 0) if state.fight else 0
