"""`remove` and `reveal`: taking characters away, and showing a secret character, detail or lore to the players."""

from typing import Annotated, ClassVar, get_args

from longbox.engine.core import limits, secret_names
from longbox.engine.core.command import Command
from longbox.engine.core.names import candidates, everyone, goes_by, ids, matching_by_word, pick, pick_by_word, squash
from longbox.engine.core.play import Play
from longbox.engine.mechanics import roster
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import Argument, Names, Option
from longbox.engine.verbs.verb import plays, writes
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import LoreRevealed, Revealed, SheetPart
from longbox.projections.memory.lore import Lore, lore_in
from longbox.projections.memory.recall import Memory
from longbox.projections.state import Character, GameState

_PARTS: tuple[SheetPart, ...] = get_args(SheetPart)


class Remove(Command, frozen=True, tag="remove"):
    who: tuple[str, ...]

    def decide(self, play: Play) -> None:
        for who in play.characters(self.who):
            roster.leave(play, who)


@plays("Setting up", "remove thug")
def remove(state: GameState, *names: Names) -> Command:
    """Take characters away. Their history stays."""
    return Remove(ids(everyone(state, *names)))


class Reveal(Command, frozen=True, tag="reveal"):
    aside: ClassVar[bool] = True
    who: tuple[str, ...]
    what: str = ""  # a part of the sheet, or a power's name
    lore: tuple[LoreRevealed, ...] = ()

    def decide(self, play: Play) -> None:
        play.follow(self.lore)
        for who in play.characters(self.who):
            if self.what:
                play.emit(_one_thing(who, self.what))
            elif who.secret:
                play.emit(Revealed(who.id))
            else:
                raise Refusal("adding.not-secret", who=who.name)


def _one_thing(who: Character, what: str) -> Revealed:
    if who.secret:
        raise Refusal("viewers.still-secret", who=who.name)
    options = {power.name: Revealed(who.id, power=power.name) for power in who.sheet.powers}
    options |= {part: Revealed(who.id, part) for part in _PARTS}
    event = pick(what, options | {"weaknesses": options["weakness"]}, say("viewers.what"), say("viewers.what-hint"))
    if event.part == "weakness" and not who.sheet.weaknesses:
        raise Refusal("viewers.no-weakness", who=who.name)
    return event


@writes("Setting up", "reveal Undertow", shared_screen="finds-secrets")
def reveal(
    call: Call,
    *names: Annotated[str, Argument("subject", "Characters, or pieces of lore.", "NAME")],
    what: Annotated[
        str, Option("power", "One thing about them: a power, weakness, sheet, notes or identity.", "WHAT", _PARTS)
    ] = "",
) -> Plan:
    """Let the players know of a secret character or piece of lore, or of one thing about a character."""
    what = limits.text(what, say("viewers.what"))

    def draft(state: GameState) -> Command:
        lore = {} if what else lore_in(Memory(call.view(state)))
        with secret_names.allowed():
            entries = {name: entry for name in names if (entry := _lore_meant(state, lore, name))}
            others = [name for name in names if name not in entries]
            cast = everyone(state, *others) if others or not entries else ()
        told = {each.name: LoreRevealed(each.name, each.unrevealed, each.kind) for each in entries.values()}
        return Reveal(ids(cast), what, tuple(told.values()))

    return call.plan(draft)


def _lore_meant(state: GameState, lore: dict[str, Lore], text: str) -> Lore | None:
    """A secret character comes before lore of the same name, so that showing them does not tell all about them."""
    named = next((each for each in lore.values() if squash(each.name) == squash(text)), None)
    cast = candidates(state, text)
    is_exact = any(goes_by(who, text) for who in cast)
    if any(who.secret for who in cast) and (is_exact or not named):
        return None
    if not named and not is_exact and matching_by_word(text, lore):
        named = pick_by_word(text, lore, say("memory.lore"))
    if named and not (named.secret or named.unrevealed):
        raise Refusal("memory.all-revealed", name=named.name)
    return named
