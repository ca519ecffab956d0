"""Folding lore events into entries for places, people, clues, groups and items."""

from attrs import Factory, define

from longbox.projections.memory.recall import Memory


@define
class Passage:
    action: int
    text: str
    secret: bool


@define
class Lore:
    name: str
    kind: str = ""
    secret: bool = True  # the players have not heard of it
    closed: bool = False
    carrier: str = ""  # an id
    passages: list[Passage] = Factory(list[Passage])

    @property
    def unrevealed(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.text for each in self.passages if each.secret))


def lore_in(memory: Memory) -> dict[str, Lore]:
    """By name, oldest first. Players date a passage from when it was revealed."""
    found: dict[str, Lore] = {}
    for entry in memory.unconfirmed("lore", "revealed", "closed", "carried"):
        if not memory.view.knows_secrets and not entry.is_public:
            continue
        lore = found.get(entry.subject) or found.setdefault(entry.subject, Lore(entry.subject))
        lore.secret &= not entry.is_public
        if entry.topic == "closed":
            lore.closed = bool(entry.label)
        elif entry.topic == "carried":
            lore.carrier = entry.label
        else:
            lore.kind = entry.label or lore.kind
            told = [each for each in lore.passages if entry.topic == "revealed" and each.text == entry.text]
            for each in told:
                each.secret = False
            if entry.text and not told:
                lore.passages.append(Passage(entry.seq, entry.text, not entry.is_public))
    return found
