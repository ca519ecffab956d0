"""`odds`: reading which attack, check or contest is meant, and giving its odds with and without a spend."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from longbox.engine.analysis.odds_types import AttackOdds, CheckOdds, Odds
from longbox.engine.analysis.sampled_odds import (
    FEWEST_TRIALS,
    MOST_TRIALS,
    Question,
    played_attack,
    played_check,
    played_contest,
    sides_of,
)
from longbox.engine.analysis.stand_in_notices import stand_in_notices
from longbox.engine.campaign import Campaign
from longbox.engine.commands.play.attack import attack_of
from longbox.engine.commands.play.roll import Difficulty, Versus, check_of, contest_of
from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import everyone, squash
from longbox.engine.core.progress import Progress
from longbox.engine.core.roll_options import Extras, with_extras
from longbox.engine.mechanics.free_dice import looks_like_dice
from longbox.engine.mechanics.rehearsal import rehearse
from longbox.engine.mechanics.stored_commands import Attack, Check, Contest, FreeRoll
from longbox.engine.verbs.parameters import Aims, Argument, At, GameOptions, Helpers, Mods, Option, Tactics, Using, flag
from longbox.engine.verbs.verb import SeatMay, reads
from longbox.events.message import Message, Wording, say
from longbox.events.refusal import Refusal
from longbox.projections.state import Character, GameState
from longbox.projections.view import NARRATORS, Viewer

_AGAINST = "Targets; a stat or skill; or a contest's STAT OTHER [STAT]."
TAKES_FOR_LABELS = 200  # rehearsals in which to see the roll that a modifier is for


@reads(
    "Reports",
    "odds Ember Undertow",
    example_options=["with=flame"],
    seat=SeatMay("any-time", ("using", "aim", "vs", "tactics", "spends")),
)
def odds(
    campaign: Campaign,
    *words: Annotated[
        str,
        Argument("character", 'Who acts, or dice such as "2d6x3".', role="actor", signed=True),
        Argument("character", _AGAINST, "TARGET|STAT", role="target", optional=True, repeats=True),
    ],
    using: Using = "",
    aim: Aims = (),
    vs: Versus = (),
    helpers: Helpers = (),
    tactics: Annotated[Tactics, GameOptions(("attack", "roll"))] = (),
    mods: Mods = (),
    force: Annotated[bool, flag("As if the Narrator overruled a rule's refusal.")] = False,
    spends: Annotated[bool, flag("Play out each spend too, where they cannot be summed. It is slower.")] = False,
    trials: Annotated[int | None, Option("number", "How often to play what cannot be summed.")] = None,
    at: At = None,
    viewer: Viewer = NARRATORS,
    progress: Progress | None = None,
) -> Odds:
    """Give the odds of an attack, a check or a contest, and what a spend would add. Nothing is rolled."""
    trials = 0 if trials is None else limits.number(trials, say("asking-odds.trials"), FEWEST_TRIALS, MOST_TRIALS)
    state = campaign.view(viewer, at).playable_state
    extras: Extras = {"mods": mods, "force": force}
    is_area = aim or (using and len(words) == 1 and state.map is not None)
    asked = attack_of(state, words[0], words[1:], using, tactics, aim) if is_area else None
    command = with_extras(asked or _command_of(state, words, using, vs, helpers, tactics), state, extras)
    if isinstance(command, Attack):
        command = _as_measured(state, command)
        found: Odds = _attack(state, command, trials, progress)
    elif isinstance(command, Contest):
        found = _contest(state, command, trials, progress)
    else:
        found = _check(state, command, trials, progress)
    if found.spends_are == "left out" or (spends and not found.spends):
        found = _with_spends(state, command, replace(found, spends_are="exact"), spends, progress)
    notices = (*found.notices, *stand_in_notices(state.holder(who) for side in sides_of(command) for who in side))
    return replace(found, notices=notices + (_idle_modifiers(state, command) if mods else ())).worded()


def _command_of(
    state: GameState,
    words: Sequence[str],
    using: str,
    vs: Difficulty,
    helpers: Sequence[str],
    tactics: Sequence[str],
) -> Question:
    names = {squash(name) for who in state.characters.values() for name in (who.name, who.group) if name}
    free = any(squash(word) not in names and looks_like_dice(word) for word in words[:2])
    if len(words) < 2 and not free:
        raise Refusal("asking-odds.say-what")
    is_modified = len(words) > 2 and words[2][:1] in ("+", "-")
    checking = bool(vs or helpers) or vs == 0 or is_modified
    if not free and not checking and (using or squash(words[1]) in names or not _is_ability(state, *words[:2])):
        return attack_of(state, words[0], words[1:], using, tactics)
    if using:
        raise Refusal("asking-odds.not-an-attack")
    if not free and len(words) > 2 and not is_modified:
        if checking or len(words) > 4:
            raise Refusal("asking-odds.one-ability")
        return contest_of(state, *words, tactics=tactics)
    command = check_of(state, words, vs, tactics, helpers)
    if len(command.who) > 1:
        raise Refusal("asking-odds.one-roller", who=state.characters[command.who[0]].name)
    return command


def _is_ability(state: GameState, name: str, word: str) -> bool:
    """A whole word for a stat or skill outranks the start of a name, and that outranks the start of a stat."""
    who = everyone(state, name)[0]
    try:
        ability = game_of(who).checks.ability_named(state, who, word)
    except Refusal:
        return False
    if squash(word) not in map(squash, (ability, *ability.split("/"))):
        with suppress(Refusal):
            return not everyone(state, word)
    return True


def _as_measured(state: GameState, command: Attack) -> Attack:
    """With what the map gives. A group that splits up among its targets is measured as it is played."""
    who = state.characters[command.who[0]]
    first, *others = game_of(who).positions.measured(state, command) if who.position else [command]
    if not first.targets:
        raise Refusal("attacks.no-target", who=who.name)
    return command if others else first


def _attack(state: GameState, command: Attack, trials: int, progress: Progress | None) -> AttackOdds:
    attackers, targets = ([state.characters[who] for who in side] for side in sides_of(command))
    rules = game_of(*attackers, *targets)
    found = rules.odds.attack_odds(state, command) or played_attack(state, command, trials, progress)
    means = rules.rulebook[command.using].name if command.using in rules.rulebook else command.using
    return replace(
        found, question=say("asking-odds.attack", who=_called(attackers), targets=_called(targets), means=means)
    )


def _called(several: Sequence[Character]) -> Wording:
    if len(several) > 1 and len({who.group or who.id for who in several}) == 1:
        return say("asking-odds.copies", group=several[0].group, count=len(several))
    return say("asking-odds.names", names=tuple(who.name for who in several))


def _check(state: GameState, command: Check | FreeRoll, trials: int, progress: Progress | None) -> CheckOdds:
    if isinstance(command, Check):
        who = state.characters[command.who[0]]
        rules, question = game_of(who), say("asking-odds.check", who=who.name, ability=command.ability)
    else:
        rules, question = command.game, command.reading
    is_summed = not isinstance(command, Check) or not command.modifier_dice
    found = is_summed and rules and rules.odds.check_odds(state, command)
    if not found and not command.vs:
        if isinstance(command, Check):
            raise Refusal("asking-odds.check-needs-number")
        raise Refusal("asking-odds.dice-need-number")
    if rules and found and trials and not found.exact:
        closer = played_check(state, rules.odds.with_tiers(state, command), trials, progress)
        tiers = tuple(replace(new, card=old.card) for new, old in zip(closer.tiers, found.tiers, strict=True))
        found = replace(closer, tiers=tiers, notices=found.notices)
    return replace(found or played_check(state, command, trials, progress), question=question)


def _contest(state: GameState, command: Contest, trials: int, progress: Progress | None) -> Odds:
    who, foe = state.characters[command.who], state.characters[command.target]
    found = game_of(who).odds.contest_odds(state, command) or played_contest(state, command, trials, progress)
    return replace(
        found,
        question=say(
            "asking-odds.contest", who=who.name, ability=command.ability, foe=foe.name, against=command.against
        ),
    )


def _with_spends(state: GameState, command: Question, found: Odds, asked: bool, progress: Progress | None) -> Odds:
    rollers, _ = sides_of(command)
    plain_dice = isinstance(command, FreeRoll) and not command.game
    if rollers and not plain_dice:
        rules = game_of(state.characters[rollers[0]])
        if spent := rules.odds_with_spends(state, command, found, play=asked, progress=progress):
            return spent
    if asked:
        raise Refusal("asking-odds.no-spends")
    return found


def _idle_modifiers(state: GameState, command: Command) -> tuple[Message, ...]:
    """A misspelt label is refused, and one for a roll that is never made draws a notice, as in play."""
    from longbox.engine.core.entered_dice import check_labels, idle_modifiers

    play, unseen = rehearse(state, command), {mod.label for mod in command.mods}
    for take in range(1, TAKES_FOR_LABELS):
        if unseen <= {getattr(event, "label", "") for event in play.events}:
            return ()
        play.events += rehearse(state, command, take).events
        if len(play.events) > TAKES_FOR_LABELS * 20:
            break
    check_labels(play)
    return tuple(say("entered.idle-modifier/odds", label=label) for label in idle_modifiers(play))
