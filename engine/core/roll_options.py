"""Parsing the options that writing verbs share: entered dice, modifiers, tactics, `force` and `secret`."""

import re
from collections.abc import Sequence
from typing import TypedDict, TypeVar

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.command import Command, Modifier
from longbox.engine.core.dice import CARDS, Entered
from longbox.engine.core.games import game, game_of
from longbox.engine.core.names import holder
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import NARRATOR
from longbox.projections.state import GameState

C = TypeVar("C", bound=Command)
_SYMBOLS = {"+": "1", "-": "-1"} | {name.lower(): str(face) for name, face in CARDS.items()}


class Extras(TypedDict, total=False):
    dice: Sequence[str]  # "attack=4,3" or "defense:Ember=6,6,1"
    mods: Sequence[str]  # "attack=-2"
    force: bool  # pass a rule's refusal, logged as a ruling
    secret: bool  # keep it out of anything for the players


def with_extras(command: C, state: GameState, extras: Extras) -> C:
    if unknown := extras.keys() - Extras.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
    if not any(extras.values()):
        return command
    return replace(
        command,
        dice=entered_dice(state, extras.get("dice", ())),
        mods=(*command.mods, *(_modifier(state, text) for text in _several(extras.get("mods", ())))),
        force=extras.get("force", False),
        secret=command.secret or extras.get("secret", False),
    )


def entered_dice(state: GameState, texts: Sequence[str]) -> tuple[Entered, ...]:
    entered: list[Entered] = []
    for text in _several(texts):
        label, who, value = _labelled(state, text, "attack=4,3")
        faces = [_SYMBOLS.get(face.lower(), face) for face in re.split(r"[,\s]+", value)]
        if len(faces) > limits.DICE or not all(re.fullmatch(r"-?[0-9]{1,5}", face) for face in faces):
            raise Refusal("entered.not-faces", text=text[:200], label=label)
        entered.append(Entered(label, tuple(map(int, faces)), who))
    return tuple(entered)


def tactics_from(texts: Sequence[str]) -> dict[str, str]:
    """A game's own options, each `WORD` or `WORD=VALUE`."""
    pairs = (limits.name(text, say("entered.a-tactic")).partition("=") for text in _several(texts))
    return {word.strip().lower().replace(" ", "-").replace("_", "-"): value.strip() for word, _, value in pairs}


def _modifier(state: GameState, text: str) -> Modifier:
    label, who, value = _labelled(state, text, "attack=-2")
    if times := re.fullmatch(r"x([+-][0-9]{1,2})", value):
        rules = game(state.system) if who in ("", NARRATOR) else game_of(state.characters[who])
        if not rules.multiplied_dice:
            raise Refusal("entered.no-multipliers", game=rules.title, label=label)
        return Modifier(label, 0, who, int(times[1]))
    if not re.fullmatch(r"[+-]?[0-9]{1,3}", value):
        raise Refusal("entered.not-a-modifier", text=text[:200], label=label)
    return Modifier(label, int(value), who)


def _labelled(state: GameState, text: str, example: str) -> tuple[str, str, str]:
    left, _, value = text.rpartition("=")
    label, _, name = left.partition(":")
    if not label.strip():
        raise Refusal("entered.no-label", text=text[:200], example=example)
    label = limits.name(label, say("entered.the-label")).lower().replace("defence", "defense")
    return label, holder(state, name).id if name else "", value.strip()


def _several(texts: Sequence[str]) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts
