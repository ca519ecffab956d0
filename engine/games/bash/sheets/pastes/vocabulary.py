"""Recognizing the names of powers and weapons in pasted text, even misspelt, and telling them from prose."""

from collections.abc import Sequence
from functools import lru_cache

from longbox.engine.core import limits
from longbox.engine.core.names import nearest
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.sheets.pastes.tokens import Token
from longbox.engine.games.bash.traits.entry_names import exact_rule, named, spellings

PASTED_SLIP = 0.85  # stricter than on a sheet, since prose is full of near misses
LONGEST_NAME = 6  # words
JOINING_WORDS = ("to", "with", "over", "against", "vs.", "from", "for", "when", "while", "or", "only")
_SMALL_WORDS = frozenset(["a", "an", "and", "at", "for", "from", "in", "of", "on", "or", "the", "to", "vs.", "with"])


@lru_cache(maxsize=4096)
def misspelt(text: str, *kinds: str) -> str:
    """The key of the entry that this is a slip for."""
    close = nearest(text, spellings(*kinds), PASTED_SLIP) if 4 < len(text) < limits.NAME_LENGTH else None
    return spellings(*kinds)[close] if close and close[0].lower() == text[0].lower() else ""


def power_named(words: Sequence[str]) -> str:
    """By a name, an alias, or a pattern such as "Fire Mastery"."""
    if len(words) > LONGEST_NAME:
        return ""
    text = " ".join(words)
    if rule := named(text, "power"):
        return rule
    fits = len(words) <= 3 and (is_title(words) or len(words) == 2)
    return exact_rule(text, "power")[0] if fits else ""


def weapon_in(name: str) -> str:
    """The weapon whose name ends this one, as Knife ends Boot Knife."""
    words = name.split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next(
        filter(None, (named(each, "weapon") or named(each.removesuffix("s"), "weapon") for each in endings)), ""
    )


def takes(rule: str, key: str) -> bool:
    return bool(rule) and key in RULEBOOK[rule].values.get("takes", ())


def is_title(words: Sequence[str]) -> bool:
    """Whether they look like the name of something, and not like part of a sentence."""
    if not 0 < len(words) <= LONGEST_NAME:
        return False
    lower = [word.lstrip("\"'(")[:1].islower() for word in words]
    return not lower[0] and all(word in _SMALL_WORDS for word, is_lower in zip(words, lower, strict=True) if is_lower)


def begins_power(tokens: Sequence[Token], start: int) -> bool:
    """Whether a power and its level or cost stand there, and not as the subject of a sentence."""
    words = words_at(tokens, start)
    following = tokens[start + len(words) : start + len(words) + 1]
    has_figure = any(each.kind in ("number", "cost") for each in following)
    return has_figure and bool(power_named(words)) and not is_subject(tokens, start)


def is_subject(tokens: Sequence[Token], start: int) -> bool:
    """Whether a power is the subject of a sentence, as in "Armor 3 was all she wanted"."""
    words = words_at(tokens, start)
    end = start + len(words)
    if not words or words[0].islower() or end >= len(tokens) or tokens[end].kind != "number":
        return False
    rest = words_at(tokens, end + 1)
    return len(rest) > 2 and rest[0].islower() and rest[0] not in JOINING_WORDS


def words_at(tokens: Sequence[Token], start: int) -> list[str]:
    """The run of plain words that begins there. A long one is cut short, since it can only be prose."""
    words: list[str] = []
    for token in tokens[start : start + 3 * LONGEST_NAME]:
        if token.kind != "word":
            break
        words.append(token.text)
    return words
