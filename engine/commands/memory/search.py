"""`search`: finding notes, lore, titles and names by their words."""

from itertools import islice
from typing import Annotated, Any

from longbox.engine.campaign import Campaign
from longbox.engine.core import limits
from longbox.engine.verbs.parameters import Argument, At
from longbox.engine.verbs.verb import SeatMay, reads
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.store.text_index import IndexEntry
from longbox.projections.memory.recall import Memory
from longbox.projections.memory.search import found, words_in
from longbox.projections.view import NARRATORS, Viewer

MOST_LETTERS = 500


@reads("Reports", "search bell tower", seat=SeatMay("any-time"))
def search(
    campaign: Campaign,
    *words: Annotated[str, Argument("text", "Each must be there, in some form.", "WORD")],
    at: At = None,
    viewer: Viewer = NARRATORS,
    most: int | None = None,
) -> list[dict[str, Any]]:
    """Find notes, lore, titles and names by their words, best first."""
    wanted = words_in([limits.text(" ".join(words), say("memory.search-words"), MOST_LETTERS)])
    if not wanted:
        raise Refusal("memory.no-words")
    memory = Memory(campaign.view(viewer, at))
    told = {(each.title, each.text) for each in memory.entries("revealed")}
    best = islice(found(memory, wanted), most)
    hits = [_hit(memory, entry, told=(entry.title, entry.text) in told) for entry in best]
    memory.store_if_stale()
    return hits


def _hit(memory: Memory, entry: IndexEntry, *, told: bool) -> dict[str, Any]:
    title = entry.title
    if entry.topic == "fate":
        title = person.name if (person := memory.person(entry.subject)) else ""
    text = ": ".join(filter(None, (title, entry.text)))
    secret = bool(memory.view.log.row(entry.seq).secret) and not (told and entry.topic == "lore")
    return memory.dated(entry.seq) | {"kind": entry.topic, "text": text, "secret": secret}
