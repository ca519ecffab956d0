"""`note` and `mark`: writing a note in the log, and naming a point in it to come back to."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.play import Play
from longbox.engine.history.refs import branch_named, check_label
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import Argument, Option
from longbox.engine.verbs.verb import writes
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Marked, Noted
from longbox.projections.view import View


class Note(Command, frozen=True, tag="note"):
    aside: ClassVar[bool] = True
    text: str
    about: tuple[str, ...] = ()
    lore: tuple[str, ...] = ()

    def decide(self, play: Play) -> None:
        play.emit(Noted(self.text, self.about, self.lore))


@writes("Playing", 'note "The ledger was in the bell tower"', extras=("secret",), logs_words=False)
def note(
    call: Call,
    text: Annotated[str, Argument("text", joined=True)],
    *,
    about: Annotated[Sequence[str], Option("subject", "A character or piece of lore that it concerns.", "NAME")] = (),
) -> Plan:
    """Write something down in the log. A note about a secret is secret too."""
    if not text.strip():
        raise Refusal("notes.empty")
    command = Note(limits.text(text, say("notes.note")))
    return call.plan(lambda state: _about(call.shown_view(state), command, about) if about else command)


def _about(view: View, note: Note, names: Sequence[str]) -> Note:
    from longbox.engine.reports.subjects import meant_now, subject_named
    from longbox.projections.memory.recall import Memory

    memory = Memory(view)
    ids: list[str] = []
    lore: list[str] = []
    secret = False
    for subject in (subject_named(memory, name) for name in names):
        people = meant_now(memory, [each for each in subject.people if not each.secret])
        # Where a name is both a character's and lore's, the note goes to whichever the players know.
        if subject.lore and not people and not (subject.lore.secret and subject.people):
            lore.append(subject.lore.name)
            secret |= subject.lore.secret
        else:
            ids += (each.id for each in people or meant_now(memory, subject.people))
            secret |= not people
    return Note(note.text, tuple(dict.fromkeys(ids)), tuple(dict.fromkeys(lore)), secret=secret)


class Mark(Command, frozen=True, tag="mark"):
    aside: ClassVar[bool] = True
    name: str

    def decide(self, play: Play) -> None:
        play.emit(Marked(self.name))


@writes("History", "mark before-the-vault", shared_screen="closed")
def mark(call: Call, name: Annotated[str, Argument("name", shown_as="LABEL")]) -> Plan:
    """Name this point, to come back to. Marking the same name again moves it here."""
    name = limits.name(name, say("notes.mark-name"))
    check_label(name, "mark")
    if branch_named(call.journal, name):
        raise Refusal("notes.branch-has-name", name=name)
    return call.plan(lambda _: Mark(name))
