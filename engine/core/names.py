"""Matching typed names to characters, powers and skills: prefixes, groups, ambiguity and "did you mean"."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from longbox.engine.core.secret_names import nameable
from longbox.events.message import Wording, say
from longbox.events.refusal import Refusal
from longbox.events.sheet import FOE_ROLES, HERO_ROLES
from longbox.projections.state import Character, GameState

T = TypeVar("T")
LISTED = 8
HEROES, FOES = "heroes", "foes"
_SIDES = (HEROES, FOES)
_IGNORED = str.maketrans("", "", " -_'\u2019.,\u2010\u2011\u2013\u00a0")
_STROKED = str.maketrans(
    dict(zip("\u00f8\u0142\u0111\u0131\u00e6\u0153", ("o", "l", "d", "i", "ae", "oe"), strict=True))
)
_RANGE = re.compile(r"(.*?[^\d\s-])[\s-]*(\d{1,4})[-\u2013](\d{1,4})")
_WORDS = re.compile(r"\d+|[^\W\d_]+(?:['\u2019]\w+)?")


@lru_cache(maxsize=8192)
def squash(text: str) -> str:
    """Case, spaces, hyphens and apostrophes never tell two names apart."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_IGNORED)


@lru_cache(maxsize=8192)
def unaccented(text: str) -> str:
    """For a name that is typed without its accents. Marks that other scripts need are left."""
    letters = unicodedata.normalize("NFD", text.casefold().translate(_STROKED))
    return re.sub("[\u0300-\u036f]", "", letters)


def listing(names: Iterable[str], last: str = "and") -> str:
    names = list(names)
    if len(names) > LISTED:
        return f"{', '.join(names[:LISTED])} {last} {len(names) - LISTED} more"
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def nearest(text: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    wanted = squash(text[:200])
    letters, squashed = _letters(wanted), {squash(name): name for name in names}
    # Too few letters in common rules a name out, and sets tell that much sooner than difflib does.
    likely = [each for each in squashed if 2 * len(letters & _letters(each)) >= likeness * len(wanted + each) - 1]
    return next((squashed[close] for close in get_close_matches(wanted, likely, 1, likeness)), None)


def did_you_mean(text: str, names: Iterable[str], otherwise: Wording = "") -> Wording:
    close = nearest(text, names)
    return say("names.nearest", name=close) if close else otherwise


def matching(text: str, options: Mapping[str, T]) -> dict[str, T]:
    """The exact match, or else all that start with `text`. Several spellings of one thing count once."""
    wanted = squash(text)
    found = [name for name in options if squash(name) == wanted][:1]
    found = found or [name for name in options if wanted and squash(name).startswith(wanted)]
    if not found and (bare := squash(unaccented(text))):
        found = [name for name in options if not (name + text).isascii() and squash(unaccented(name)).startswith(bare)]
    return _distinct(found, options)


def mentions(text: str, name: str) -> bool:
    """Whether `text` is some words of `name`, or their starts, in order: "sea" or "skeleton 2"."""
    typed, words = _WORDS.findall(text.casefold()), iter(_WORDS.findall(name.casefold()))
    found = (any(word == each if each.isdigit() else word.startswith(each) for word in words) for each in typed)
    return bool(typed) and not typed[0].isdigit() and not text.startswith(("/", "!")) and all(found)


def has_words(text: str, name: str) -> bool:
    """Whether `text` is some whole words of `name`, in order."""
    return _words_in(text) <= _words_in(name) and mentions(text, name)


def matching_by_word(text: str, options: Mapping[str, T]) -> dict[str, T]:
    """Where no name starts with `text`, a later word will do. It is too loose for reading sheets."""
    return matching(text, options) or _distinct((name for name in options if mentions(text, name)), options)


def pick(text: str, options: Mapping[str, T], what: Wording, hint: Wording = "") -> T:
    return _only(matching(text, options), text, options, what, hint)


def pick_by_word(text: str, options: Mapping[str, T], what: Wording, hint: Wording = "") -> T:
    return _only(matching_by_word(text, options), text, options, what, hint)


def pick_subject(text: str, options: Mapping[str, T], what: Wording, hint: Wording = "") -> T:
    """As `pick_by_word`, for names that may be characters'."""
    check_is_unshared(text, options)
    return pick_by_word(text, options, what, hint)


def check_is_unshared(text: str, options: Mapping[str, T]) -> None:
    """A whole word that several names have must not pick out just those that begin with it."""
    sharing = _distinct((name for name in options if has_words(text, name)), options)
    is_exact = squash(text) in map(squash, options)
    if len(sharing) > 1 and not is_exact and sharing.keys() - matching_by_word(text, options):
        raise ambiguous(text, sharing)


def choice(text: str, choices: Iterable[str], what: Wording) -> str:
    return pick(text, {each: each for each in choices}, what)


def everyone(state: GameState, *texts: str, off_stage: bool = False) -> list[Character]:
    """Each text is a name, its start, a word of it, the name that copies share, a prefix and `*`, or a side.

    While some copies are on stage, their name means the others too only with `*` or `off_stage`.
    """
    if not texts:
        raise Refusal("names.none-given")
    found = {character.id: character for text in texts for character in _named(state, text, off_stage)}
    return list(found.values())


def someone(state: GameState, text: str) -> Character:
    found = _named(state, text)
    if len(found) > 1:
        raise ambiguous(text, [character.name for character in found])
    return found[0]


def is_narrator(text: str) -> bool:
    return squash(text) == "narrator"


def holder(state: GameState, text: str) -> Character:
    return state.narrator if is_narrator(text) else someone(state, text)


def holders(state: GameState, *texts: str) -> list[Character]:
    """The Narrator alone, or else characters."""
    return [state.narrator] if len(texts) == 1 and is_narrator(texts[0]) else everyone(state, *texts)


def goes_by(who: Character, text: str) -> bool:
    """Whether it is their whole name, or their group's."""
    return squash(text) in (squash(who.name), squash(who.group))


def former_names(state: GameState, who: Character) -> list[str]:
    """Squashed. A name that nobody has now still means whoever had it last, wherever it is already written."""
    if who.id not in state.former_names.values():
        return []
    last = {squash(name): holder for name, holder in state.former_names.items()}
    taken = {squash(name) for each in state.characters.values() for name in (each.name, each.group)}
    return [name for name, holder in last.items() if holder == who.id and name not in taken]


def names_of(state: GameState, who: Character) -> list[str]:
    """Each squashed name that means them on a sheet, a map or a table."""
    return [squash(who.name), *([squash(who.group)] if who.group else ()), *former_names(state, who)]


def ids(characters: Iterable[Character]) -> tuple[str, ...]:
    return tuple(character.id for character in characters)


def candidates(state: GameState, text: str) -> list[Character]:
    """All whom `text` could mean, by the closest way of matching that finds anyone."""
    cast = nameable(state)
    if is_range(state, text):
        return _in_range(state, text)
    found = _closest(cast, text, str) or _closest(cast, unaccented(text), unaccented)
    if not found and squash(text) == FOES:
        return [each for each in cast if _is_a_foe(state, each) and not each.secret]
    if state.fight and found and not any(each.id in state.fight.priority for each in found):
        # Copies who are fighting outrank the character that they were made from.
        names = {each.name for each in found}
        return [each for each in cast if each.group in names and each.id in state.fight.priority] or found
    return found


def _is_a_foe(state: GameState, who: Character) -> bool:
    """Of the heroes: in the fight or, where there is none, on stage."""
    if who.sheet.is_with_the_heroes:
        return False
    return who.id in state.fight.priority if state.fight else who.on_stage and who.sheet.role in FOE_ROLES


def is_range(state: GameState, text: str) -> bool:
    """As in "thug 2-4", unless those numbers are part of someone's name."""
    return bool(_RANGE.fullmatch(text)) and not any(mentions(text, who.name) for who in nameable(state))


def names_each(state: GameState, text: str) -> bool:
    """Whether it asks for every one of several, where a group's name may do for any one of them."""
    return text.endswith("*") or squash(text) in _SIDES or is_range(state, text)


def _in_range(state: GameState, text: str) -> list[Character]:
    """Both ends must be there, so that a slip does not pass for a shorter range."""
    name, *ends = _RANGE.findall(text)[0]
    first, last = map(int, ends)
    groups = [{who.group for who in candidates(state, f"{name} {end}")} for end in (first, last)]
    shared = groups[0].intersection(groups[1]) - {""}
    numbers = ((who, who.name.rpartition(" ")[2]) for who in nameable(state) if who.group in shared)
    found = [who for who, number in numbers if number.isdecimal() and first <= int(number) <= last]
    return found if {str(first), str(last)} <= {who.name.rpartition(" ")[2] for who in found} else []


def _closest(cast: Collection[Character], text: str, spelt: Callable[[str], str]) -> list[Character]:
    if not (wanted := squash(text)):
        return []
    if found := [each for each in cast if squash(spelt(each.sheet.name)) == wanted] or [
        each for each in cast if each.group and squash(spelt(each.group)) == wanted
    ]:
        return found
    found = [each for each in cast if squash(spelt(each.sheet.name)).startswith(wanted.removesuffix("*"))]
    if not found and wanted == HEROES:
        found = [each for each in cast if each.sheet.role in HERO_ROLES and not each.secret]
    found = found or [each for each in cast if mentions(text, spelt(each.sheet.name))]
    if wanted == HEROES or wanted.endswith("*") or not any(has_words(text, spelt(each.sheet.name)) for each in found):
        return found
    # A whole word outranks the start of one, and counts the same wherever it stands in a name.
    return [each for each in cast if has_words(text, spelt(each.sheet.name))]


def _named(state: GameState, text: str, off_stage: bool = False) -> list[Character]:
    cast, wanted, found = state.characters.values(), squash(text), candidates(state, text)
    if len({each.group or each.id for each in found}) > 1 and wanted not in _SIDES and not wanted.endswith("*"):
        raise ambiguous(text, [each.name for each in found])
    if not found:
        public = [each.name for each in cast if not each.secret]
        raise _unknown(text, public, say("names.character"), say("names.who-is-here"))
    if len(found) == 1 or off_stage or wanted in _SIDES or wanted.endswith("*"):
        return found
    return [each for each in found if each.on_stage] or found


@lru_cache(maxsize=8192)
def _words_in(text: str) -> frozenset[str]:
    return frozenset(_WORDS.findall(text.casefold()))


@lru_cache(maxsize=8192)
def _letters(text: str) -> frozenset[str]:
    """Numbered, so that repeats count."""
    return frozenset(f"{letter}{nth}" for letter in set(text) for nth in range(text.count(letter)))


def _distinct(names: Iterable[str], options: Mapping[str, T]) -> dict[str, T]:
    distinct: dict[str, T] = {}
    for name in names:
        if options[name] not in distinct.values():
            distinct[name] = options[name]
    return distinct


def _only(found: Mapping[str, T], text: str, options: Collection[str], what: Wording, hint: Wording) -> T:
    if len(found) == 1:
        return next(iter(found.values()))
    if found:
        raise ambiguous(text, found)
    raise _unknown(text, options, what, hint or (say("names.choose-from", options=tuple(options)) if options else ""))


def ambiguous(text: str, names: Iterable[str]) -> Refusal:
    return Refusal("names.ambiguous", text=text, names=tuple(names))


def _unknown(text: str, names: Iterable[str], what: Wording, hint: Wording) -> Refusal:
    return Refusal("names.unknown", did_you_mean(text, names, hint), what=what, text=text[:200])
