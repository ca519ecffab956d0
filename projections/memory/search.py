"""Matching and ranking for `search`: splitting the query into words, word endings, and the order of results."""

import re
from collections.abc import Iterator, Sequence

from longbox.events.store.text_index import IndexEntry, Match
from longbox.projections.memory.recall import Memory

TITLE_WEIGHT = 3
HALVING_LENGTH = 200  # characters: a match in a text this long counts half
# The stemmer joins regular forms. These are the endings of the plurals that it misses.
_ENDINGS = (("man", "men"), ("f", "ves"), ("fe", "ves"), ("child", "children"), ("person", "people"))
_SEPARATORS = re.compile(r"[\s\x00\ud800-\udfff]+")


def words_in(texts: Sequence[str]) -> list[str]:
    return [word for text in texts for word in _SEPARATORS.split(text.lower()) if any(map(str.isalnum, word))]


def found(memory: Memory, words: Sequence[str]) -> Iterator[IndexEntry]:
    """The best entry of each action that has all the words, best first."""
    matches = list(memory.matching(map(_spellings, words)))
    written = {(entry.title, entry.text) for entry, _, _ in matches if entry.topic == "lore"}
    actions: set[int] = set()
    for entry, _, _ in sorted(matches, key=_rank, reverse=True):
        repeats = entry.topic == "revealed" and memory.view.knows_secrets and (entry.title, entry.text) in written
        if entry.seq not in actions and not repeats and memory.is_known(entry):
            actions.add(entry.seq)
            yield entry


def _spellings(word: str) -> list[str]:
    pairs = (pair for one, many in _ENDINGS for pair in ((one, many), (many, one)))
    return [word, *(word.removesuffix(old) + new for old, new in pairs if word.endswith(old) and len(word) > 2)]


def _rank(match: Match) -> tuple[float, int]:
    """By the entry alone, and then the newest. SQLite's own ranking would let secrets and other branches sway it."""
    entry = match.entry
    return (TITLE_WEIGHT * match.in_title + match.in_text) / (HALVING_LENGTH + len(entry.text)), entry.seq
