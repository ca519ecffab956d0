"""Resolving the name given to `about` and the like: a character, present or departed, or lore the viewer knows."""

from typing import NamedTuple

from longbox.engine.core.names import pick_subject, squash
from longbox.events.message import say
from longbox.projections.memory.lore import Lore, lore_in
from longbox.projections.memory.recall import Memory, Person


class Namesake(NamedTuple):
    """All that goes by one name: a character or a group of copies, any namesakes who have left, and lore."""

    name: str
    people: list[Person]
    lore: Lore | None

    @property
    def ids(self) -> list[str]:
        return [each.id for each in self.people]


def subject_named(memory: Memory, text: str, *, with_lore: bool = True) -> Namesake:
    lore = {squash(name): each for name, each in lore_in(memory).items()} if with_lore else {}
    people, numbered = memory.people.values(), any(map(str.isdigit, text))
    names = dict.fromkeys(each.group or each.name for each in people)
    names |= dict.fromkeys(each.name for each in people if numbered or not each.name.startswith(each.group))
    spellings = {squash(name): name for name in (*(each.name for each in lore.values()), *names)}
    key = pick_subject(
        text, {name: key for key, name in spellings.items()}, say("memory.subject"), say("memory.try-search")
    )
    same = {name for name in names if squash(name) == key}
    return Namesake(spellings[key], [each for each in people if each.name in same or each.group in same], lore.get(key))


def earlier_lore(memory: Memory, subject: Namesake) -> list[Lore]:
    """What was written under a name that they have given up, unless someone else has it now."""
    former = {squash(name) for each in subject.people for name in each.former_names}
    if not former:
        return []
    former -= {squash(name) for each in memory.people.values() for name in (each.name, each.group)}
    return [each for name, each in lore_in(memory).items() if squash(name) in former]


def meant_now(memory: Memory, people: list[Person]) -> list[Person]:
    """Of a group: those on stage, or else those who are present, or else the last to leave."""
    cast = memory.view.state.characters
    present = [each for each in people if each.id in cast]
    last = max((each.left for each in people), default=0)
    on_stage = [each for each in present if cast[each.id].on_stage]
    return on_stage or present or [each for each in people if each.left == last]


def lore_called(memory: Memory, name: str) -> Lore | None:
    """By its whole name."""
    return next((each for each in lore_in(memory).values() if squash(each.name) == squash(name)), None)
