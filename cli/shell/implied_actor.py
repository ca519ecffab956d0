"""Filling in the acting character when a line typed in `play` does not name one.

Where the words could be read two ways, it asks and never guesses.
"""

import re
from collections.abc import Sequence
from typing import Literal

from attrs import evolve

from longbox.cli.parsing.syntax import HELP, Syntax, Typed
from longbox.cli.parsing.words import quote
from longbox.engine.campaign import Campaign
from longbox.engine.core import secret_names
from longbox.engine.core.names import candidates, ids, listing, matching, nearest, squash
from longbox.engine.history.rolls_in_action import throws
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.free_dice import looks_like_dice
from longbox.engine.mechanics.roles import are_friends, with_the_heroes
from longbox.engine.reports.completions import own_names, understands
from longbox.engine.verbs.parameters import Argument
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, Fight, GameState


def acting(state: GameState) -> list[Character]:
    return [state.characters[who] for who in state.fight.panel if who in state.characters] if state.fight else []


def in_panel_of(state: GameState, actors: Sequence[Character]) -> GameState:
    """For reading a line as if it were their panel. It shares all else with `state`, so nothing is played on it."""
    return evolve(state, fight=evolve(state.fight or Fight(0), panel=ids(actors)))


def implied_names(
    campaign: Campaign, state: GameState, syntax: Syntax, words: Sequence[str], offered: str = "", *, is_short: bool
) -> list[str]:
    """What to put before `words`, which follow the command's name. `offered` is whom the pause has in mind.

    `is_short` says that the line began with a power, weapon or move.
    """
    if not (slot := syntax.subject) or HELP in (typed := syntax.split(words, unfinished=True)).options:
        return []
    arguments = typed.arguments
    if slot.role == "roller":
        if arguments and not arguments[0].isdigit() and not _names_a_power(state, syntax, arguments):
            return []
        return [offered or _spender(campaign, syntax, typed).name]
    panel = acting(state)
    if not panel or (arguments and _is_aimed(syntax, typed)):
        return []
    are_targets = is_short and syntax.name == "attack" and _are_one_side(state, arguments, panel)
    if are_targets or _is_only_theirs(state, panel[0], typed) or _lacks_a_name(state, syntax, arguments, panel):
        return _spelt(state, panel, several=slot.repeats)
    return []


def _are_one_side(state: GameState, names: Sequence[str], panel: Sequence[Character]) -> bool:
    """Whether the first of them would be attacking friends, if they were the attacker."""
    named = [who for name in names for who in candidates(state, name)]
    return len({with_the_heroes(who) for who in named}) == 1 and not any(who in panel for who in named)


def _is_aimed(syntax: Syntax, typed: Typed) -> bool:
    """An area that finds its own targets, so that a name can only be the actor's."""
    return any(
        option.name == "aim" and option.name in slot.spared_by for option in typed.options for slot in syntax.arguments
    )


def _is_only_theirs(state: GameState, actor: Character, typed: Typed) -> bool:
    """Whether the attack is made with something that the actor has, and the first one named has not."""
    arguments, means = typed.arguments, typed.means
    named = candidates(state, arguments[0]) if means and len(arguments) > 1 else []
    if not named or any(actor in candidates(state, word) for word in arguments):
        return False
    return has_alone(state, actor, named[0], "weapon", means)


def _lacks_a_name(state: GameState, syntax: Syntax, arguments: Sequence[str], panel: Sequence[Character]) -> bool:
    first, *others = slots = syntax.arguments
    if not arguments or not others:
        return not arguments and not first.optional
    if first.optional and len(arguments) > 1 and re.fullmatch(r"[+-][^x]+", arguments[1]):  # `roll brawn +2`
        arguments = arguments[:1]
    word, named, actor = arguments[0], candidates(state, arguments[0]), panel[0]
    too_few = len(arguments) < sum(not slot.optional for slot in slots) + first.optional
    if first.optional:
        return too_few and not looks_like_dice(word) and (not named or fits(state, actor, others[0], word))
    if others[0].kind == "character":
        if any(who in panel for who in named):
            return False
        seconds = [] if too_few or not named or len(arguments) < 2 else candidates(state, arguments[1])
        if others[0].repeats and seconds and are_friends(seconds[0], named[0]):
            raise _two_readings(syntax, word, actor)
        return too_few
    if not fits(state, actor, others[0], word):  # let the command say what is wrong with it
        return not named and not nearest(word, [who.name for who in secret_names.nameable(state)], 0.75)
    if not named or too_few or (len(arguments) > 1 and not fits(state, named[0], others[0], arguments[1])):
        return True
    if squash(word) in (squash(named[0].name), squash(named[0].group)):
        return False
    raise _two_readings(syntax, word, actor)


def _names_a_power(state: GameState, syntax: Syntax, arguments: Sequence[str]) -> bool:
    slots, panel = syntax.arguments, acting(state)
    if not panel or len(slots) < 2 or candidates(state, arguments[0]):
        return False
    return fits(state, panel[0], slots[1], arguments[0])


def _spender(campaign: Campaign, syntax: Syntax, typed: Typed) -> Character:
    """The only one who rolled, or the one hero who lost, or else the only hero if the action was theirs."""
    state, whose = campaign.table(), Refusal("Say whose it is.", f"Write it like `{syntax.verb.example}`.")
    if any(option.name == "action" for option in typed.options):
        raise whose
    rolled = campaign.last_roll()
    made = [throw for throw in throws(rolled.events) if throw.roll.who in state.characters]
    rollers = [state.characters[who] for who in dict.fromkeys(throw.roll.who for throw in made)]
    heroes = [who for who in rollers if with_the_heroes(who)]
    losers = [who for who in heroes if any(throw.lost and throw.roll.who == who.id for throw in made)]
    meant = rollers if len(rollers) == 1 else losers or (heroes if heroes == rollers[:1] else rollers)
    if not all(map(str.isdigit, typed.arguments)) or any(option.name == "use" for option in typed.options):
        # It may be an action of its own, and so belong to whoever's panel it is.
        meant = [*meant, *(who for who in acting(state) if who not in meant)]
    if len(meant) != 1:
        names = listing((who.name for who in meant if not who.secret), "or")
        raise Refusal(f"Say whose it is: {names}.", whose.hint) if len(meant) > 1 and " or " in names else whose
    return meant[0]


def _spelt(state: GameState, panel: Sequence[Character], *, several: bool) -> list[str]:
    """Copies go by the name that they share, when that means just them."""
    if len(panel) == 1:
        return [panel[0].name]
    with secret_names.allowed():
        group = [who for who in candidates(state, panel[0].group) if who.on_stage]
    if {who.id for who in group if several or standing(who)} == {who.id for who in panel}:
        return [panel[0].group]
    if not several:
        names = listing((who.name for who in panel if who in secret_names.nameable(state)), "or")
        raise Refusal(f"Say who acts: {names}." if names else "Say who acts.", "Not every copy has this panel.")
    return [who.name for who in panel]


def fits(state: GameState, who: Character, slot: Argument, word: str) -> bool:
    own = {name: name for name in (*own_names(state, who, slot.names), *slot.choices)}
    return bool(matching(word, own)) or understands(state, who, slot.names, word)


def _two_readings(syntax: Syntax, word: str, actor: Character) -> Refusal:
    name = syntax.name
    return Refusal(
        f'"{word}" could be whoever acts, or the acting character could be left out.',
        f"Start with `{name} {'NAME' if actor.secret else quote(actor.name)} {quote(word)}`, "
        f"or with `longbox {name} {quote(word)}` to have it taken as written.",
    )


def has_alone(state: GameState, who: Character, other: Character, kind: Literal["power", "weapon"], text: str) -> bool:
    """Whether `text` names something that `who` has, and `other` has not."""
    return bool(text) and understands(state, who, [kind], text) and not understands(state, other, [kind], text)
