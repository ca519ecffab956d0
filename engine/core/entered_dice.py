"""Checking the labels on entered dice and modifiers: refusing an unknown one, and noting any that went unused."""

from collections.abc import Sequence

from longbox.engine.core.dice import Entered, pattern
from longbox.engine.core.games import game, games_at
from longbox.engine.core.names import nearest
from longbox.engine.core.play import Play
from longbox.events.refusal import Refusal


def check_labels(play: Play) -> None:
    """Refuse a label that no game here rolls, and note any dice or modifier that went unused."""
    state = play.state
    by_game = [each.labels_in(state) for each in games_at(state)]
    labels = dict.fromkeys(label for each in by_game for label in each)
    rolled = _labels_rolled(play)
    for given in (*play.dice.unused, *play.command.mods):
        if given.label not in labels and given.label not in rolled:
            close = nearest(given.label, labels)
            raise Refusal("entered.unknown-label", label=given.label, close=close, labels=tuple(labels))
    for real in play.dice.unused:
        kinds = [kind for each in by_game for kind in each.get(real.label, ())]
        _check_possible(real, kinds and game(state.system).other_dice(state, len(real.faces)) + kinds)
        play.note("entered.not-needed", label=real.label)
    for label in idle_modifiers(play):
        play.note("entered.idle-modifier", label=label)


def idle_modifiers(play: Play) -> list[str]:
    """The labels of the modifiers that met no roll."""
    rolled = _labels_rolled(play)
    return [mod.label for mod in play.command.mods if mod.label not in rolled]


def not_replaced(old: Sequence[Entered], new: Sequence[Entered]) -> list[Entered]:
    """New dice replace those with their label: the same roller's, or everyone's if they name nobody."""
    given = {(real.label, real.who) for real in new}
    return [real for real in old if given.isdisjoint([(real.label, real.who), (real.label, "")])]


def _labels_rolled(play: Play) -> set[str]:
    return {getattr(event, "label", "") for event in play.events}


def _check_possible(real: Entered, kinds: list[str]) -> None:
    refusals: list[Refusal] = []
    for kind in kinds:
        try:
            return pattern(kind).check(real.label, real.faces)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    return None
