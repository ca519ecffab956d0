"""Matching the name of a power or trait on a sheet to its rulebook entry, by alias, prefix or near spelling."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from longbox.engine.core import limits
from longbox.engine.core.names import matching, nearest, pick, squash
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.toolkit import Feature, say

if TYPE_CHECKING:
    from longbox.engine.forms.faults import Faults

SAME_WORD, A_SLIP = 0.9, 0.8  # how alike two spellings are


@cache
def spellings(*kinds: str) -> Mapping[str, str]:
    """The options for `names.pick`, without keys that only repeat a name, so that a hint gives the name."""
    names = RULEBOOK.names(*kinds)
    return {name: key for name, key in names.items() if name != key or squash(key) != squash(RULEBOOK[key].name)}


@cache
def _squashed(kinds: tuple[str, ...]) -> dict[str, str]:
    return {squash(name): key for name, key in spellings(*kinds).items()}


@cache
def _patterns(kinds: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(key, entry.values["pattern"]) for key, entry in RULEBOOK.items(*kinds) if "pattern" in entry.values]


def forget_spellings() -> None:
    """For whoever adds entries to the rulebook while it is in use."""
    for cached in (spellings, _squashed, _patterns):
        cached.cache_clear()


def named(text: str, *kinds: str) -> str:
    """The key of the entry with this very name or alias, or nothing."""
    return _squashed(kinds).get(squash(text[: 2 * limits.NAME_LENGTH]), "")


def exact_rule(text: str, *kinds: str) -> tuple[str, str]:
    """The key, and the X of a name such as "Sense X". The key is empty when no spelling or pattern fits."""
    if key := named(text, *kinds):
        return key, ""
    for key, pattern in _patterns(kinds):
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return key, found[1].strip()
    return "", ""


def rule_for(text: str, kinds: tuple[str, ...], faults: Faults) -> tuple[str, str]:
    """As `exact_rule`, but a prefix or a very near spelling will do. Anything far from every name is home-made."""
    text = limits.name(text)
    rule, thing = exact_rule(text, *kinds)
    if rule:
        return rule, thing
    names = spellings(*kinds)
    close = nearest(text, names, SAME_WORD)
    if not matching(text, names) and close and squash(close)[0] == squash(text)[0]:
        faults.notice(say("bash.sheets.read-as", text=text, entry=RULEBOOK[names[close]].name))
        return names[close], ""
    if matching(text, names) or nearest(text, names, A_SLIP):
        return pick(text, names, kinds[0]), ""
    faults.notice(say("sheets.home-made", text=text))
    return "", ""


def feature_from(text: str, kinds: tuple[str, ...], faults: Faults) -> Feature:
    """Written as Name, Name: detail, or Name (detail)."""
    name, detail = (piece.strip(" )") for piece in [*re.split(r"[:(]", text, maxsplit=1), ""][:2])
    rule, thing = exact_rule(f"{name} {detail}", *kinds) if detail else ("", "")
    if rule and not thing:
        return Feature(rule, RULEBOOK[rule].name)
    rule, thing = rule_for(name, kinds, faults)
    return Feature(rule, RULEBOOK[rule].name if rule else limits.name(name), detail or thing)
