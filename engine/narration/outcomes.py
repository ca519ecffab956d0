"""Assembling all that a writing command prints: its action, changes, notices and offers, or an undo's report."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from longbox.engine.core.command import amended_with_in
from longbox.engine.core.games import games_at
from longbox.engine.narration.events import action_lines
from longbox.engine.narration.notices import notice_lines, offer_line
from longbox.engine.narration.spans import Line
from longbox.engine.narration.templates import words
from longbox.events import format_1
from longbox.events.vocabulary import EffectBegan, FightEnded, Judged, Moved, SessionEnded, SessionStarted
from longbox.projections.view import NARRATORS, PLAYERS, View, Viewer

if TYPE_CHECKING:
    from longbox.engine.campaign import Campaign
    from longbox.engine.core.outcome import Offer, Outcome


def outcome_lines(
    campaign: Campaign, outcome: Outcome, *, in_full: int = 0, offers: bool = True, viewer: Viewer = NARRATORS
) -> Iterator[Line]:
    view, played = campaign.view(viewer), outcome
    cast = view.cast
    if moves := [event for event in outcome.events if isinstance(event, Moved)]:
        yield from _moves(view, viewer, moves)
        return
    if viewer.players:
        from longbox.engine.narration.known_outcomes import known_outcome

        outcome = known_outcome(view, played)
    yield from action_lines(outcome.action, cast, in_full=in_full)
    if outcome.changes:
        from longbox.engine.narration.changes import change_lines, spend_notes

        for change in outcome.changes:
            is_told = change.after and change.after.number == outcome.number
            yield from spend_notes(change, cast) if is_told else change_lines(change, cast)
    yield from notice_lines(outcome.messages)
    if any(isinstance(event, EffectBegan | FightEnded) for event in outcome.events):
        from longbox.engine.narration.fight_notices import fight_notices

        yield from notice_lines(fight_notices(view.state, outcome.events))
    if any(isinstance(event, SessionStarted) and event.number > 1 for event in outcome.events):
        yield from _previously(campaign)
    if any(isinstance(event, SessionEnded) for event in outcome.events):
        yield words("notices.keep-the-hash")
        yield words("notices.head-hash", hash=campaign.journal.last.hash)
    if offers and any(isinstance(event, Judged) for event in outcome.events) and not _rolled_since(played):
        state = campaign.table()
        found = (offer for game in games_at(state) for offer in game.spends.hints(state, played.events))
        yield from (offer_line(offer) for offer in found if may_offer(view, viewer, offer))


def _previously(campaign: Campaign) -> Iterator[Line]:
    """It is for reading aloud, so it has only what the table knows."""
    from longbox.engine.narration.memory import previously_lines
    from longbox.engine.reports.about import previously_data
    from longbox.projections.memory.recall import Memory

    memory = Memory(campaign.view(PLAYERS))
    memory.store_if_stale()
    return previously_lines(previously_data(memory), unasked=True)


def may_offer(view: View, viewer: Viewer, offer: Offer) -> bool:
    if not viewer.players:
        return True
    from longbox.engine.narration.known_outcomes import is_known_offer

    return is_known_offer(view, offer)


def _rolled_since(outcome: Outcome) -> bool:
    """An offer's command would then go on the later roll."""
    later = (change.after for change in outcome.changes if change.after and change.after.number > outcome.number)
    return any(isinstance(event, Judged) for action in later for event in action.events)


def _moves(view: View, viewer: Viewer, moves: list[Moved]) -> Iterator[Line]:
    def typed(number: int) -> str:
        if not viewer.players:
            return view.log.row(number).words
        from longbox.engine.narration.known_outcomes import known_words

        return known_words(view, number)

    head = view.head
    for move in moves:
        if move.how in ("undo", "redo"):
            from longbox.engine.history.versions import command_ending_at

            key = "notices.undid" if move.how == "undo" else "notices.redid"
            number, changed = command_ending_at(view.log, move.action)
            row, own = view.log.row(number), typed(number)
            if changed and own == row.words:
                own = amended_with_in(row.command) or format_1.amended_with(own, typed(changed))
            yield words(key, action=number, words=own)
            if changed and move.how == "undo":
                yield words("notices.stands-again", action=changed, words=typed(changed))
    last = moves[-1]
    yield words(
        "notices.now-on", new=last.how == "branch", branch=view.branch_name(last.branch), action=head, words=typed(head)
    )
