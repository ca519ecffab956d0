"""`lore`, `solve` and `give`: writing down places, people and clues, closing a clue, and who carries an item."""

from typing import Annotated, ClassVar, Literal, cast, get_args

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import choice, matching_by_word, names_of, pick_by_word, someone, squash
from longbox.engine.core.play import Play
from longbox.engine.reports.subjects import lore_called
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import Argument, Option, flag
from longbox.engine.verbs.verb import writes
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Carried, LoreClosed, LoreKind, LoreWritten
from longbox.projections.memory.lore import Lore, lore_in
from longbox.projections.memory.recall import Memory
from longbox.projections.state import GameState

KINDS: tuple[LoreKind, ...] = get_args(LoreKind)
NOBODY = "nobody"
_KEPT_SECRET = say("memory.kept-secret")
LoreName = Annotated[str, Argument("lore", shown_as="NAME")]


class WriteLore(Command, frozen=True, tag="lore"):
    aside: ClassVar[bool] = True
    name: str
    text: str = ""
    kind: Literal[""] | LoreKind = ""

    def decide(self, play: Play) -> None:
        play.emit(LoreWritten(self.name, self.text, self.kind))


@writes(
    "Between fights", 'lore "Brass key" "It smells of tar"', example_options=["kind=clue"], extras=("secret",),
    logs_words=False,
)  # fmt: skip
def lore(
    call: Call,
    name: LoreName,
    text: Annotated[str, Argument("text", joined=True)] = "",
    *,
    kind: Annotated[str, Option("text", "place, person, clue, group or item.", "K", KINDS)] = "",
) -> Plan:
    """Write down a place, person, clue, group or item, or add to one.

    What is added to a secret entry is secret too, until the entry is revealed.
    """
    name, text = _new_name(name), limits.text(text.strip(), say("memory.the-text"))
    kind = cast(LoreKind, choice(kind, KINDS, say("memory.kind"))) if kind else ""

    def draft(state: GameState) -> Command:
        view = call.view(state)
        old = lore_called(Memory(view), name)
        if _is_unheard_of(call, state, name):
            return WriteLore(old.name if old else name, text, kind, secret=True)
        if not old and view.head != call.journal.last.head:  # put into the past, it must not name a later secret
            later = lore_called(Memory(view.after(call.journal.last.head)), name)
            if later:
                return WriteLore(later.name, text, kind, secret=later.secret)
        if old and not text and kind in ("", old.kind):
            raise Refusal("memory.nothing-to-add", name=old.name)
        if old:
            return WriteLore(old.name, text, kind, secret=old.secret)
        namesakes = [who for who in state.characters.values() if squash(name) in names_of(state, who)]
        return WriteLore(name, text, kind, secret=bool(namesakes) and all(who.secret for who in namesakes))

    return call.plan(draft, [_KEPT_SECRET] * _is_unheard_of(call, call.journal.state(), name))


def _is_unheard_of(call: Call, state: GameState, name: str) -> bool:
    """On the players' screen, a new name is treated just as a secret one is, or the answer would tell them apart."""
    return call.request.viewer.players and not lore_called(Memory(call.shown_view(state)), name)


class CloseLore(Command, frozen=True, tag="close"):
    aside: ClassVar[bool] = True
    name: str
    closed: bool

    def decide(self, play: Play) -> None:
        play.emit(LoreClosed(self.name, self.closed))


@writes("Between fights", "solve key", logs_words=False)
def solve(call: Call, name: LoreName, *, reopen: Annotated[bool, flag("Open it again.")] = False) -> Plan:
    """Close a clue that has been followed up, so that a new game session no longer brings it up."""

    def draft(state: GameState) -> Command:
        entry = pick_by_word(name, lore_in(Memory(call.shown_view(state))), say("memory.lore"))
        if entry.closed != reopen:
            raise Refusal("memory.already", name=entry.name, closed=entry.closed)
        return CloseLore(entry.name, not reopen, secret=entry.secret)

    return call.plan(draft)


class Give(Command, frozen=True, tag="give"):
    aside: ClassVar[bool] = True
    item: str
    who: str = ""
    is_new: bool = False

    def decide(self, play: Play) -> None:
        if self.is_new:
            play.emit(LoreWritten(self.item, kind="item"))
        play.emit(Carried(self.item, self.who and play.character(self.who).id))


@writes("Between fights", 'give Ember "Brass key"', extras=("secret",), logs_words=False)
def give(
    call: Call,
    name: Annotated[str, Argument("character", 'A character, or "nobody".', choices=(NOBODY,))],
    item: Annotated[str, Argument("lore", "An item or clue. A new name makes a new item.", "ITEM", joined=True)],
) -> Plan:
    """Say who carries an item. It changes no sheet."""
    item = _new_name(item)
    on_their_screen = call.request.viewer.players

    def meant(state: GameState) -> Lore | None:
        return _portable(lore_in(Memory(call.shown_view(state))), item)

    def draft(state: GameState) -> Command:
        who = None if squash(name) == NOBODY else someone(state, name)
        thing, holder = meant(state), who.id if who else ""
        secret = any(each.secret for each in (who, thing) if each)
        if on_their_screen and not thing:  # as for `lore`
            thing, secret = lore_called(Memory(call.view(state)), item), True
        return Give(thing.name if thing else item, holder, not thing, secret=secret)

    return call.plan(draft, [_KEPT_SECRET] * (on_their_screen and not meant(call.journal.state())))


def _portable(entries: dict[str, Lore], text: str) -> Lore | None:
    things = {name: each for name, each in entries.items() if each.kind in ("", "item", "clue")}
    for each in entries.values():
        if squash(each.name) == squash(text) and each.name not in things:
            raise Refusal("memory.not-an-item", name=each.name, kind=each.kind)
    return pick_by_word(text, things, say("memory.lore")) if matching_by_word(text, things) else None


def _new_name(text: str) -> str:
    name = limits.name(text, say("memory.lore-name"))
    if not squash(name):
        raise Refusal("limits.empty", what=say("memory.lore-name"))
    return name
