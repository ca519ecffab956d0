"""Removing secrets from a writing command's outcome, offers and refusals, for a screen that players can see."""

from collections.abc import Iterable

from msgspec.structs import replace

from longbox.engine.core.games import games_at
from longbox.engine.core.outcome import Change, Offer, Outcome
from longbox.events.message import Message, Wording
from longbox.events.refusal import Forbidden, Refusal
from longbox.projections.knowledge.known import names_on, normalized
from longbox.projections.stranger import Stranger
from longbox.projections.timeline.actions import Action, action_of
from longbox.projections.view import View
from longbox.projections.visibility.typed_words import HIDDEN_WORDS


def known_outcome(view: View, outcome: Outcome) -> Outcome:
    """Of the later actions that were decided again, it has those that are seen to go differently."""
    changes: list[Change] = []
    for change in outcome.changes:
        if change.after and change.after.number != outcome.number:
            before, after = (each and _seen(view, each) for each in (change.before, change.after))
            if after and (not before or before.events != after.events):
                changes.append(Change(before, after))
    notices = [each for each in outcome.messages if is_known(view, each)]
    return Outcome(known_action(view, outcome.action), notices, changes)


def known_action(view: View, action: Action) -> Action:
    unseen = Action(action.number, action.origin, view.branch_name(action.branch), action.time, str(HIDDEN_WORDS), ())
    return _seen(view, action) or unseen


def _seen(view: View, action: Action) -> Action | None:
    return view.action(replace(action, command=view.log.row(action.number).command), felt=True)


def known_words(view: View, number: int) -> str:
    return known_action(view, action_of(view.log.row(number))).words


def is_known_offer(view: View, offer: Offer) -> bool:
    """An offer to a closed character would tell what points they have."""
    who = view.state.characters.get(offer.who)
    return who is not None and not isinstance(who, Stranger) and is_known(view, offer.why, figures=True)


def known_refusal(view: View, refusal: Refusal, typed: Iterable[str]) -> Refusal:
    said = (refusal.message, refusal.advice, *refusal.faults)
    typed = list(typed)
    if all(is_known(view, each, typed, ruling=isinstance(refusal, Forbidden)) for each in said if each):
        return refusal
    return Refusal("viewers.withheld-refusal")


def is_known(
    view: View, wording: Wording, typed: Iterable[str] = (), *, figures: bool = False, ruling: bool = False
) -> bool:
    """Whether every name in a message is known or was just typed, and it tells nothing of a closed or veiled one.

    With `figures`, its numbers are known to be those of an open roll. A `ruling` says what someone cannot do.
    """
    values = list(wording.leaves()) if isinstance(wording, Message) else []
    texts = {normalized(each) for each in values if isinstance(each, str) and each}
    known = {normalized(word) for word in typed}
    for game in games_at(view.state):
        pools = (*game.life.POOLS, *game.terms.joint_pools, *game.terms.joint_pools.values())
        known.update(game.labels, map(normalized, (*pools, game.title)))
    tells = ruling or (not figures and any(type(each) in (int, float) for each in values))
    for who in view.state.characters.values():
        names = {normalized(who.name), normalized(who.group)}
        if names & texts and ((tells and isinstance(who, Stranger)) or (not figures and view.is_veiled(who.id))):
            return False
        known |= names | names_on(who.sheet) | {normalized(pool) for pool in who.pools}
    return all(text in known or not any(map(str.isalpha, text)) for text in texts)
