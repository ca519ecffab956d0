"""Reading a pasted power's choices from its details: what it covers, its styles, its stat and its damage type."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.combat.own_words import word
from longbox.engine.games.bash.sheets.idle_details import BOOST_USES
from longbox.engine.games.bash.sheets.pastes.item_details import Details
from longbox.engine.games.bash.sheets.pastes.tokens import Token, text_of, trimmed
from longbox.engine.games.bash.sheets.pastes.vocabulary import is_title, takes
from longbox.engine.games.bash.traits.entry_names import named

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
LONGEST_THING = 3  # words
_BOOST_WORDS = ("when", "while", "for", "with", "using", "the", "only", "reduced", "to", "at", "or", "less")
_LEAD = re.compile(r"^(?:half damage )?(?:to|from|with|over|against|vs\.?) ", re.IGNORECASE)
_AND = re.compile(r"(?:^| )(?:&|and|or) | ?/ ?", re.IGNORECASE)
_STYLES = re.compile(r" styles?$", re.IGNORECASE)


def choices_in(rule: str, details: Details) -> dict[str, Any]:
    """The clauses that are understood are taken out of `details`."""
    if not rule:
        return {}
    chosen: dict[str, Any] = {}
    if takes(rule, "stat") and (stat := _stat(details, leading=takes(rule, "when"))):
        chosen["stat"] = stat
    if takes(rule, "styles"):
        chosen |= _styles(rule, details)
    elif takes(rule, "to") and not takes(rule, "when"):
        chosen["to"] = _things(details)
    if "harm" in RULEBOOK[rule].values and (types := _claim(details, _damage_type, once=True)):
        chosen["type"] = types[0]
    return {key: value for key, value in chosen.items() if value}


def nickname_in(details: Details) -> str:
    """A name that opens a bracket of an attack's figures, as in "Special Attack 2 (Whirlwind, small burst)"."""
    for run in details.clauses[1:2] if details.figure("area") or details.figure("band") else ():
        if len(run) == 1 and all(each.kind == "word" for each in run[0]) and is_title([each.text for each in run[0]]):
            return "" if named(text_of(run[0]), "power") else text_of(run.pop())
    return ""


def boost_uses(details: Details, names: dict[str, list[str]]) -> dict[str, Any]:
    """What a Boost is for. `names` has the character's powers, weapons and groups, each with its spellings."""
    chosen: dict[str, Any] = {}
    uses: list[str] = []
    for run in details.clauses:
        for clause in list(run):
            words = [each.text for each in clause if each.kind != "hits"]
            runs = {word(" ".join(words[start : start + size])) for start in range(len(words)) for size in (1, 2, 3)}
            fitting = [name for name, spellings in names.items() if not runs.isdisjoint(map(word, spellings))]
            fitting = fitting or [use for use in BOOST_USES if word(use) in runs and len(words) <= 2]
            if hits := next((each for each in clause if each.kind == "hits"), None):
                chosen["when"] = f"{hits.number} hits"
            uses += fitting
            said = {word(each) for use in fitting for spelling in names.get(use, [use]) for each in spelling.split()}
            # A clause that says any more than this stays, and so goes to the notes as well.
            if (fitting or hits) and all(word(each) in said or each.lower() in _BOOST_WORDS for each in words):
                run.remove(clause)
    return chosen | ({"to": list(dict.fromkeys(uses))} if uses else {})


def _claim(details: Details, read: Callable[[Sequence[Token]], list[str]], *, once: bool = False) -> list[str]:
    """With `once`, only from the first bracket or list that gives anything."""
    found: list[str] = []
    for run in details.clauses:
        readings = [read(clause) for clause in run]
        run[:] = [clause for clause, reading in zip(run, readings, strict=True) if not reading]
        found += (each for reading in readings for each in reading)
        if once and found:
            break
    return found


def _stat(details: Details, *, leading: bool) -> str:
    for run in details.clauses:
        for place, clause in enumerate(run):
            if clause[0].text.lower() in STATS and (leading or len(clause) == 1):
                run[place : place + 1] = filter(None, [trimmed(clause[1:])])
                return clause[0].text.lower()
    return ""


def _listed(text: str) -> list[str]:
    return [each.strip() for each in _AND.split(text) if each.strip()]


def _styles(rule: str, details: Details) -> dict[str, Any]:
    """Named styles, or how many there are, which gives the level."""
    counts: list[int] = RULEBOOK[rule].values["styles_by_level"]
    chosen: dict[str, Any] = {}

    def styles(clause: Sequence[Token]) -> list[str]:
        text = _STYLES.sub("", text_of(clause).lower())
        numbers = {"all": counts[-1]} | {name: n for n, each in enumerate(NUMBER_WORDS, 1) for name in (each, str(n))}
        if numbers.get(text) in counts:
            chosen["level"] = counts.index(numbers[text]) + 1
            return [""]
        rules = [named(_STYLES.sub("", each), "style") for each in _listed(text)]
        return [RULEBOOK[each].name for each in rules] if all(rules) else []

    if listed := list(dict.fromkeys(filter(None, _claim(details, styles)))):
        chosen["styles"] = listed
        chosen["level"] = next((n for n, count in enumerate(counts, 1) if count >= len(listed)), len(counts))
    return chosen


def _things(details: Details) -> list[str]:
    multipliers: list[list[Token]] = []

    def things(clause: Sequence[Token]) -> list[str]:
        words = [each for each in clause if each.kind != "times"]
        listed = _listed(_LEAD.sub("", text_of(words)))
        if any(each.kind != "word" and not each.is_mark("/") for each in words):
            return []
        if not listed or any(len(each.split()) > LONGEST_THING for each in listed):
            return []
        multipliers.extend([each] for each in clause if each.kind == "times")
        return listed

    found = _claim(details, things, once=True)
    details.clauses.append(multipliers)
    return found


def _damage_type(clause: Sequence[Token]) -> list[str]:
    values = RULEBOOK["damage-types"].values
    text = text_of(clause).lower().removesuffix(" damage")
    return [text] if text in values["physical"] or any(text in same for same in values["same"]) else []
