"""`undo`, `redo`, `branch` and `switch`.

Nothing is erased or reversed: only a branch's head moves.
"""

from typing import Annotated

from msgspec.structs import replace

from longbox.engine.campaign import Ref
from longbox.engine.core import limits
from longbox.engine.core.journal import mark_tag
from longbox.engine.core.names import choice
from longbox.engine.core.outcome import Outcome
from longbox.engine.history.refs import branch_named, check_label
from longbox.engine.verbs.call import Call
from longbox.engine.verbs.parameters import Argument, Number, Option
from longbox.engine.verbs.verb import writes
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Moved
from longbox.projections.timeline.actions import Action


@writes("History", "undo", follows_play=True)
def undo(call: Call, steps: Number = 1) -> Outcome:
    """Take back the last command, or N of them."""
    journal, moves = call.journal, list[Action]()
    with call.transaction():
        for _ in range(limits.number(steps, say("moves.steps"), 1)):
            last = journal.last
            back = journal.log.row(last.head).back
            if back is None:
                raise Refusal("moves.nothing-to-undo", most=len(moves))
            moves.append(journal.move(Moved("undo", last.head, last.branch), "undo", head=back, redo=last.seq))
    return Outcome(replace(moves[-1], events=[event for move in moves for event in move.events]))


@writes("History", "redo")
def redo(call: Call, steps: Number = 1) -> Outcome:
    """Bring back what was undone, with the same dice. Any new command ends the chance to."""
    journal, moves = call.journal, list[Action]()
    with call.transaction():
        for _ in range(limits.number(steps, say("moves.steps"), 1)):
            last = journal.last
            if last.redo is None:
                raise Refusal("moves.nothing-to-redo", most=len(moves))
            was = journal.log.row(last.redo)
            moves.append(journal.move(Moved("redo", was.head, last.branch), "redo", head=was.head, redo=was.redo))
    return Outcome(replace(moves[-1], events=[event for move in moves for event in move.events]))


@writes("History", "branch what-if", example_options=["at=fight:1"], shared_screen="closed")
def branch(
    call: Call,
    name: Annotated[str, Argument("name", shown_as="BRANCH")],
    *,
    at: Annotated[Ref, Option("reference", "Fork there, and not here.")] = None,
) -> Outcome:
    """Start a what-if and switch to it."""
    journal, name = call.journal, limits.name(name, say("moves.branch-name"))
    check_label(name, "branch")
    with call.transaction():
        if branch_named(journal, name):
            raise Refusal("moves.branch-exists", name=name)
        if journal.log.tagged(mark_tag(name)):
            raise Refusal("moves.mark-has-name", name=name)
        head = call.campaign.head(at)
        return Outcome(journal.move(Moved("branch", head, name), f"branch {name}", head=head, redo=None))


@writes("History", "switch main", shared_screen="finds-secrets")
def switch(call: Call, name: Annotated[str, Argument("branch")]) -> Outcome:
    """Go to another branch, and carry on from where it was left."""
    journal = call.journal
    with call.transaction():
        name = choice(name, journal.log.branches(), say("moves.branch"))
        tip = journal.log.last_on(name) or journal.last
        return Outcome(journal.move(Moved("switch", tip.head, name), f"switch {name}", head=tip.head, redo=tip.redo))
