"""The `Argument` and `Option` markers for a verb's parameters, and shared ones with their help, such as `Force`.

They belong to no front end. Each marker goes in an `Annotated`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from msgspec import Struct

from longbox.events.refusal import Refusal

Kind = Literal[
    "ability", "attack", "branch", "catalogue", "character", "command", "condition", "difficulty", "encounter",
    "file", "flag", "game", "label", "labelled", "lore", "name", "number", "pool", "power", "reference", "rule",
    "skill", "subject", "tactic", "text", "topic", "trait", "use", "weakness",
]  # fmt: skip
"""What a value stands for. An ability is a stat or skill; an attack is a power, weapon or move; a trait is an
advantage or disadvantage; a label names a roll, and "labelled" is LABEL=VALUE; a name is a new one; a use is a die's.
A subject is a character, present or departed, or a piece of lore.
"""
_NAMES: dict[Kind, tuple[str, ...]] = {
    "ability": ("stat", "skill"),
    "attack": ("power", "weapon", "move"),
    "labelled": ("label=",),
    "reference": ("branch", "mark", "chapter"),
    "rule": ("option",),
    "trait": ("advantage", "disadvantage"),
    **{kind: (kind,) for kind in ("branch", "catalogue", "condition", "game", "label", "power", "skill", "tactic")},
    **{kind: (kind,) for kind in ("lore", "pool", "subject", "topic", "use", "weakness")},
}


class Misuse(Refusal):
    """The words or values do not make a call, whatever the state of the campaign."""


class Parameter(Struct, frozen=True, eq=False):
    kind: Kind
    help: str = ""
    shown_as: str = ""  # the placeholder in help, if not the kind's own
    choices: tuple[str, ...] = ()  # words to offer; the verb decides what it accepts
    entries: tuple[str, ...] = ()  # kinds of rulebook entry whose names to offer
    parse: Callable[[str], Any] | None = None  # from typed text; without it, the annotation decides
    # These three are read from the function's signature.
    name: str = ""
    is_list: bool = False
    default: Any = None

    @property
    def names(self) -> tuple[str, ...]:
        """The kinds of name, on a sheet or in the rules, that a value could be."""
        return (*_NAMES.get(self.kind, ()), *self.entries)


class Argument(Parameter, frozen=True, eq=False, kw_only=True):
    """A value given by position. Several on one list parameter describe its items in order.

    A front end may fill in an "actor" from whose panel it is, and a "roller" from the last roll.
    """

    role: Literal["actor", "roller", "target"] | None = None
    optional: bool = False  # also true of a parameter with a default
    required: bool = False  # it must be typed, though Python has a default
    unless: str = ""  # a parameter whose option leaves this argument out
    spared_by: tuple[str, ...] = ()  # parameters whose options let it be left out
    repeats: bool = False  # also true of the only Argument of a list
    joined: bool = False  # all the spare words, as one text
    last: bool = False  # an optional number at the end, taken only if the last word is one
    signed: bool = False  # it may begin with a minus


class Option(Parameter, frozen=True, eq=False, kw_only=True):
    """A value given by name."""

    word: str = ""  # without dashes; the parameter's name unless given
    aliases: tuple[str, ...] = ()
    tactic: str = ""  # it adds this word, or WORD=VALUE, to a list parameter
    instead_of: str = ""  # it sets its own parameter to True, and its value goes to this argument
    gathers: bool = False  # words that follow its value are more values, once the required arguments are there
    shared: bool = False  # many verbs take it, with one meaning


class GameOptions(Struct, frozen=True):
    """On a list of tactics: the options that each game gives these verbs, in `Game.options`."""

    verbs: tuple[str, ...]


def number_or_dice(text: str) -> int | str:
    """Dice stay text, for `mechanics.amounts` to read."""
    return text if re.match(r"(?i)\s*(?:\(|[dx][0-9%]|df\b|[+-]?[0-9.]+\s*[dx\u00d7*/+-])", text) else int(text)


def count_option(help: str, shown_as: str = "") -> Option:
    return Option("number", f"{help} Dice such as 1d4 will do.", shown_as, parse=number_or_dice)


def flag(help: str, *, shared: bool = False) -> Option:
    return Option("flag", help, shared=shared)


def tactic_option(
    word: str, help: str, kind: Kind = "flag", *, tactic: str = "", shown_as: str = "", choices: tuple[str, ...] = (),
    entries: tuple[str, ...] = (),
) -> Option:  # fmt: skip
    """An option of its own for one item of a list: "called", or "range=12"."""
    return Option(kind, help, shown_as, choices, entries, word=word, tactic=tactic or word)


_NAME = "A character's name, or the start of it."
REFERENCE = "An action, branch, mark, session:N, fight:N or last."
TACTIC = Option("tactic", "One of the game's own options.", word="tactic", aliases=("t",))

Name = Annotated[str, Argument("character", _NAME)]
Actor = Annotated[str, Argument("character", _NAME, role="actor")]
Roller = Annotated[str, Argument("character", _NAME, role="roller")]
Names = Annotated[str, Argument("character", "Names; `thug` or `Thug*` means every copy.")]
Number = Annotated[int, Argument("number")]
Amount = Annotated[int | str, Argument("number", "A number, or dice such as 2d6+1.", parse=number_or_dice)]
Title = Annotated[str, Argument("text", shown_as="TITLE", joined=True)]
Tactics = Annotated[Sequence[str], TACTIC]
Helpers = Annotated[Sequence[str], Option("character", "A character who assists, if they qualify.", word="helper")]
Using = Annotated[str, Option("attack", "A power, weapon or move; else unarmed.", word="with", aliases=("w",))]
Aims = Annotated[
    Sequence[str], Option("character", "On a map: where an area goes. It finds its own targets.", "SQUARE|NAME")
]
ActionNumber = Annotated[int | None, Option("number", "Reach back to action N.")]
OnLabel = Annotated[str, Option("label", "Which roll, such as soak, or attack:2 for the second.")]
Reason = Annotated[str, Option("text", "Why, for the ledger.", word="for")]
At = Annotated[int | str | None, Option("reference", REFERENCE, shared=True)]
Players = Annotated[bool, flag("Show only what the whole table knows.", shared=True)]
Seat = Annotated[str, Option("character", "Show only what this Hero's player knows.", "HERO", shared=True)]
AllBranches = Annotated[bool, flag("Add the undone, the replaced and other branches.")]
Session = Annotated[int | None, Option("number", "Only this game session.")]

Dice = Annotated[Sequence[str], Option("labelled", "Real dice: attack=4,3.", "LABEL=FACES", shared=True)]
Mods = Annotated[Sequence[str], Option("labelled", "A dice modifier: attack=-2.", "LABEL=N", word="mod", shared=True)]
Force = Annotated[bool, flag("Overrule a rule's refusal; it is logged.", shared=True)]
Secret = Annotated[bool, flag("Keep it from the players.", shared=True)]
TodaysRules = Annotated[bool, flag("Agree to today's rules for the old actions that this touches.", shared=True)]
