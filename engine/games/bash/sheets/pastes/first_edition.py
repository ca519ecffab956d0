"""Refusing a pasted first-edition stat block, whose figures would be misread, and naming its catalogue entry."""

import re
from collections.abc import Sequence
from itertools import takewhile

from longbox.engine.games.bash import STATS
from longbox.engine.games.bash.sheets.pastes.blocks import stats_in
from longbox.engine.games.bash.sheets.pastes.sections import sections_in
from longbox.engine.games.bash.sheets.pastes.tokens import Token, text_of
from longbox.engine.games.bash.sheets.pricing import FULL_MINION_HITS
from longbox.engine.toolkit import Refusal, Wording

# These are compiled only for a paste that might have one.
_DANGER_LEVEL = r"\bDL:? ?[0-9]{1,2}\b"
_MARKS = (
    r"\b(?:EC:? ?[0-9]{1,2}|[0-9]{1,2} ?EC|EC(?= reduced)|Flying x[0-9](?= \([0-9]+ squares)"
    r"|(?i:ave\.? atk|[0-9]{1,2} ?pt soak))\b"
)
_FLAT_ARMOR = r"(?i)\barmor[ :(-]{1,3}((?:[0-9]{2} \+)?[0-9]{2} soak)\b"  # an Ultimate Edition minion may have this
_SIGNS = ("DL", "EC", "Flying x", "atk", "Atk", "ATK", "soak", "Soak", "SOAK")


def may_be_first_edition(text: str) -> bool:
    return any(sign in text for sign in _SIGNS)


def refuse_first_edition(heading: Sequence[Token], stats: Token, body: Sequence[Token], title: Wording) -> None:
    """A mark in a biography or a note counts for nothing."""
    figures = [token for kind, _, tokens in sections_in(body) if kind != "prose" for token in tokens]
    hits = next((each.number for each in (*heading, *figures) if each.kind == "hits"), FULL_MINION_HITS)
    top = [*(each for each in heading if stats.line - each.line <= 2), stats, *figures[:8]]
    text = text_of([*top, *figures[8:]])
    marks = [re.search(_DANGER_LEVEL, text_of(top)), re.search(_MARKS, text)]
    marks.append(re.search(_FLAT_ARMOR, text) if hits >= FULL_MINION_HITS else None)
    if not (mark := next((found[found.lastindex or 0] for found in marks if found), "")):
        return
    if name := _catalogued(heading, stats_in(stats), hits):
        raise Refusal("bash.pastes.first-edition/catalogued", title=title, line=stats.line, mark=mark, name=name)
    raise Refusal("bash.pastes.first-edition", title=title, line=stats.line, mark=mark)


def _catalogued(heading: Sequence[Token], stats: dict[str, int], hits: int) -> str:
    """The first-edition entry with these stats whose name is in the heading, or has all the words that begin it."""
    from longbox.engine.games.bash.sheets.catalogue import CATALOGUE

    words = _words(text_of(heading))
    name = takewhile(lambda each: each.kind in ("word", "mark") and each.text not in ("DL", "Ave"), heading)
    first = _words(text_of(list(name)))
    found: list[tuple[int, bool, str]] = []
    for spelling in CATALOGUE:
        own = _words(spelling)
        if own <= words or (first and first <= own):
            entry = CATALOGUE[spelling]
            if entry.category.startswith("first edition") and all(entry.sheet[each] == stats[each] for each in STATS):
                found.append((len(own & words), entry.sheet.get("hits", hits + 1) == hits, entry.name))
    return max(found)[-1] if found else ""


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]+", text.lower())}
