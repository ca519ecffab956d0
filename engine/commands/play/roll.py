"""`roll` and `contest`: checks against a difficulty, free dice, and opposed rolls."""

import re
from collections.abc import Sequence
from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command, Modifier
from longbox.engine.core.games import game, game_of
from longbox.engine.core.names import candidates, everyone, ids, someone, squash
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.mechanics import amounts, free_dice
from longbox.engine.mechanics.stored_commands import Check, Contest, FreeRoll
from longbox.engine.verbs.parameters import Actor, Argument, GameOptions, Helpers, Option, Tactics
from longbox.engine.verbs.verb import SeatMay, plays
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

_CHAT_PREFIX = re.compile(r"(?i)[/!.]r(oll)?")  # what dice rollers in a chat begin with


def difficulties(text: str) -> str | list[int]:
    """Numbers with commas between them, or a name, as some games give their difficulties."""
    return text if text[:1].isalpha() else [int(tier) for tier in text.split(",") if tier]


Difficulty = int | str | Sequence[int]
Versus = Annotated[Difficulty, Option("difficulty", "A check's difficulty, or tiers of success.", parse=difficulties)]


@plays(
    "Playing",
    "roll Ember Athletics/Acrobatics",
    example_options=["vs=20"],
    rolls=True,
    seat=SeatMay("in-turn", ("vs", "purpose", "tactics", "dice")),
)
def roll(
    state: GameState,
    *words: Annotated[
        str,
        Argument("character", role="actor", optional=True, repeats=True),
        Argument(
            "ability", 'A stat or skill, with any modifier such as +2; or dice such as "2d6x3".', "WHAT", signed=True
        ),
    ],
    vs: Versus = (),
    helpers: Helpers = (),
    tactics: Annotated[Tactics, GameOptions(("roll",))] = (),
    purpose: Annotated[str, Option("text", "What it is for, to show in the log.", word="for")] = "",
) -> Command:
    """Roll a stat, a skill or free dice."""
    return check_of(state, words, vs, tactics, helpers, purpose)


def helping(state: GameState, helpers: Sequence[str]) -> dict[str, str]:
    """Named assistants, as an option of a check."""
    return {"helpers": ",".join(ids(everyone(state, *helpers)))} if helpers else {}


def check_of(
    state: GameState,
    words: Sequence[str],
    vs: Difficulty,
    tactics: Sequence[str],
    helpers: Sequence[str] = (),
    purpose: str = "",
) -> Check | FreeRoll:
    if isinstance(vs, str):
        vs, tactics = (), [*tactics, f"vs={vs}"]
    tiers = sorted(
        {
            limits.number(tier, say("rolling.difficulty"), -limits.NUMBER)
            for tier in ([vs] if isinstance(vs, int) else vs)
        }
    )
    named = {squash(who.name) for who in state.characters.values()}
    words = [word for word in words if squash(word) in named or not _CHAT_PREFIX.fullmatch(word)]
    dice_at = [free_dice.looks_like_dice(word) and squash(word) not in named for word in words]
    first = dice_at.index(True) if True in dice_at else len(words)
    words, typed = words[:first], " ".join(words[first:])
    if typed and not _is_modifier(state, words, typed):
        options = tactics_from(tactics)
        if "vs" in options:
            tiers = sorted({*tiers, *game(state.system).checks.named_difficulties(state, options.pop("vs"))})
        if options:
            raise Refusal("rolling.free-options")
        if helpers:
            raise Refusal("rolling.free-helpers")
        free, told = read_dice(typed)
        purpose = " ".join(filter(None, (told, purpose)))
        purpose = purpose and limits.name(purpose, say("free-dice.for"))
        return FreeRoll(ids(everyone(state, *words)) if words else (), free, tuple(tiers), purpose)
    if len(words) < 2:
        raise Refusal("rolling.say-what")
    rollers = everyone(state, *words[:-1])
    ability = game_of(*rollers).checks.ability_named(state, rollers[0], words[-1])
    fixed, dice = amounts.quantity(typed or 0, say("free-dice.modifier"), -limits.MODIFIER, limits.MODIFIER)
    options, mods = tactics_from(tactics) | helping(state, helpers), (Modifier("check", fixed),) if fixed else ()
    return Check(ids(rollers), ability, tuple(tiers), options, dice, mods=mods)


def read_dice(text: str) -> tuple[free_dice.FreeDice | str, str]:
    """The dice, and any words that say what they are for. Dice that `FreeDice` cannot hold stay a formula's text."""
    if simple := free_dice.simple_dice(free_dice.tidied(text.partition("#")[0])):
        return simple, " ".join(text.partition("#")[2].split())
    from longbox.engine.mechanics.dice_formulas import rolls_in
    from longbox.engine.mechanics.dice_parser import parse

    formula, typed, purpose = parse(text)
    if not rolls_in(formula):
        raise Refusal("free-dice.not-dice", say("free-dice.examples"), text=text)
    return free_dice.simple_dice(typed) or typed, purpose


def _is_modifier(state: GameState, before: Sequence[str], typed: str) -> bool:
    """The +2 of `Ann brawn +2`, as opposed to the dice of `Ann Bob +2x3`."""
    if len(before) < 2 or typed[0] not in "+-" or re.search(r"(?i)[x\u00d7] ?[0-9]", typed):
        return False
    return not re.search(r"(?i)d[0-9%f]", typed) or not candidates(state, before[-1])


@plays("Playing", "contest Ember mind Undertow mind", rolls=True, seat=SeatMay("in-turn", ("tactics", "dice")))
def contest(
    state: GameState,
    name: Actor,
    ability: Annotated[str, Argument("ability", "Their stat or skill.")],
    other: Annotated[str, Argument("character", "Whom they are up against.", "OTHER")],
    against: Annotated[str, Argument("ability", "The other's; the same unless given.")] = "",
    *,
    tactics: Annotated[Tactics, GameOptions(("contest",))] = (),
) -> Command:
    """Roll two characters against each other."""
    return contest_of(state, name, ability, other, against, tactics=tactics)


def contest_of(
    state: GameState, name: str, ability: str, other: str, against: str = "", *, tactics: Sequence[str]
) -> Contest:
    who, foe = someone(state, name), someone(state, other)
    named = game_of(who, foe).checks.ability_named
    abilities = named(state, who, ability), named(state, foe, against or ability)
    return Contest(who.id, abilities[0], foe.id, abilities[1], tactics_from(tactics))
