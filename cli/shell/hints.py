"""The line above the prompt that shows the quickest way to play what comes next."""

from collections.abc import Iterator, Sequence

from longbox.cli.shell.implied_actor import acting, in_panel_of
from longbox.cli.shell.orders import Order
from longbox.cli.shell.shorthand import with_its_command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import candidates
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.fights import fighters
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.narration.spans import plain
from longbox.engine.reports.completions import own_names, understands
from longbox.projections.state import Character, GameState

LEARNT = 5  # quick attacks in a row


class Hints:
    """They stop for the evening once the quick form has been typed a few times running."""

    def __init__(self) -> None:
        self._run = 0
        self._examples: dict[str, tuple[object, str]] = {}  # by attacker, with what each was worked out from

    def heed(self, line: str, order: Order) -> None:
        if order.name == "attack" and self._run < LEARNT:
            is_long = line.split()[0].lower() == "attack" and "using" in order.given
            self._run = 0 if is_long else self._run + bool(order.dice or not order.asks_dice)

    def line(self, state: GameState, coming: Character | None) -> str:
        """`coming` is whoever an attack would move play on to."""
        who = coming or next(iter(acting(state)), None)
        if coming and (escape := game_of(coming).escape_of(state, coming)):
            how = "Enter" if escape.is_automatic else f"`{escape.move.replace('-', ' ')}`"
            return plain(f"{how} moves on and rolls {coming.name}'s escape.")
        if self._run >= LEARNT or not who or not (example := self._example(state, who)):
            return ""
        lead = "Go straight on" if coming else "In one line"
        return plain(f"{lead}: {example}")

    def _example(self, state: GameState, who: Character) -> str:
        foes = (each for each in fighters(state) if standing(each) and not each.secret and not are_friends(each, who))
        if who.secret or not (foe := next(foes, None)):
            return ""
        basis = (who.sheet, dict(who.effects), foe.sheet, [each.name for each in state.characters.values()], foe.id)
        if who.id not in self._examples or self._examples[who.id][0] != basis:
            self._examples[who.id] = basis, _quick_attack(in_panel_of(state, [who]), who, foe)
        return self._examples[who.id][1]


def _quick_attack(state: GameState, who: Character, foe: Character) -> str:
    """In few words, with a place for any real dice."""
    target = next((text for text in _short_names(foe.name) if _means_only(state, text, foe)), foe.name).split()
    verb = next(_verbs(state, who, target), "attack")
    return " ".join([verb, *target, *filter(None, [_dice(who, foe)])])


def _dice(attacker: Character, foe: Character) -> str:
    for who, labels in ((attacker, ("attack", "damage")), (foe, ("defense", "soak"))):
        if who.sheet.rolls == "own" and (rolls := [each for each in labels if each in game_of(who).labels]):
            return f"/ DICE  ({who.name}'s {' and '.join(rolls)})"
    return ""


def _short_names(name: str) -> list[str]:
    """Each word alone, the last first. A copy keeps its number."""
    words = name.lower().split()
    number = [words.pop()] if len(words) > 1 and words[-1].isdecimal() else []
    return [" ".join([word, *number]) for word in reversed(words) if word.replace("-", "").isalnum()]


def _means_only(state: GameState, text: str, who: Character) -> bool:
    return candidates(state, text) == [who]


def _verbs(state: GameState, who: Character, target: Sequence[str]) -> Iterator[str]:
    """The words that the shell would read as an attack with their best weapon or power."""
    game = game_of(who)
    arms = game.armoury.better_than_unarmed(state, who) if game.has("armoury") else own_names(state, who, ["weapon"])
    for name in arms:
        for word in _short_names(name):
            is_it = understands(state, who, ["weapon"], word) and game.attacks.means_named(state, who, word) == name
            if is_it and with_its_command(state, [word, *target]) == ["attack", *target, "--with", word]:
                yield word
