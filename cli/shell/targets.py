"""The targets of an attack in its short form: a group's name is one blow, and part of a name must fit one foe."""

from collections.abc import Sequence
from itertools import takewhile

from longbox.cli.parsing.syntax import Syntax
from longbox.engine.commands.play.attack import are_copies, first_of, is_in_action, named_targets
from longbox.engine.core.games import game_of
from longbox.engine.core.names import ambiguous, candidates, goes_by, has_words, mentions, names_each
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.core.secret_names import nameable
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import are_friends
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState


def with_foes_named(state: GameState, attacker: Character, words: Sequence[str]) -> list[str]:
    """`words` begin with the targets."""
    texts = list(takewhile(lambda word: not word.startswith("-"), words))
    return [*(_foe_named(state, attacker, text) for text in texts), *words[len(texts) :]]


def _foe_named(state: GameState, attacker: Character, text: str) -> str:
    """The start of a word counts wherever it stands in a foe's name, so "lur" may be the Cloaked Lurker too."""
    found = candidates(state, text)
    fighting = [who for who in found if is_in_action(state, who)]
    if names_each(state, text) or any(goes_by(who, text) or has_words(text, who.name) for who in found):
        return text
    fitting = (who for who in nameable(state) if mentions(text, who.name) and who not in found and not who.secret)
    others = [who for who in fitting if is_in_action(state, who) and not are_friends(who, attacker)]
    if not others:
        return text
    if len(names := dict.fromkeys(who.group_name for who in (*fighting, *others))) > 1:
        raise ambiguous(text, names)
    return others[0].name if len(others) == 1 else others[0].group


def with_single_blows(
    state: GameState, syntax: Syntax, attackers: Sequence[Character], words: Sequence[str]
) -> list[str]:
    """Each group's name becomes its first copy's, where the command would take it for a blow at every one."""
    texts = list(takewhile(lambda word: not word.startswith("-"), words))
    attackers = [who for who in attackers if standing(who)]
    if len(attackers) != 1 or all(len(candidates(state, text)) < 2 for text in texts):
        return list(words)
    who, game = attackers[0], game_of(attackers[0])
    try:
        values = syntax.values(syntax.split([who.name, *words]), lambda _, text: text)
        options = tactics_from(values.get("tactics", ()))
        means = game.attacks.means_named(state, who, values.get("using", ""))
        for place, text in enumerate(texts):
            named = named_targets(state, who, [text], options)
            is_group = are_copies(named) and not names_each(state, text)
            if not (is_group and game.is_one_blow(state, who, means, named, options)):
                continue
            if len(texts) > 1 or not game.strikes_only_one(state, who, means, named, options):
                texts[place] = first_of(state, named).name
    except Refusal:  # the command will say what is wrong
        return list(words)
    return [*texts, *words[len(texts) :]]
