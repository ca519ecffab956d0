"""Parsing the first line of a pasted stat block into a name, a secret identity and a player."""

import re

_PLAYER = re.compile(r"[ ,|(\[\u2013\u2014-]++(?:played by|player ?:) *+([^()\[\]]++)[)\]]?$", re.IGNORECASE)
_ALIAS = re.compile(r"[ ,(\u2013\u2014-]++(?:a\.?k\.?a\.?|alias|real name)[: ]++([^()]++)\)?$", re.IGNORECASE)
_BRACKETED = re.compile(r" \(([^()0-9]++)\)$")
# In brackets after a name, these tell one version of a character from another.
_VERSIONS = re.compile(
    r"\b(?:the|age|form|mode|version|build|edition|era|level|armou?r|suit|class|young|adult|minions?|villain|hero)\b",
    re.IGNORECASE,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_DATELINE = re.compile(
    rf"\b(?:{_MONTH} {_DAY},? [0-9]{{4}}|{_DAY}[ -](?:of )?{_MONTH}[ ,-]++[0-9]{{2,4}}"
    rf"|[a-z]{{3,6}}day,? (?:{_MONTH} )?{_DAY})\b"
    r"|\b[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}\b"
    r"|^(?:posted|published|written|updated|last edited) (?:by|on|at|in)\b|^by ",
    re.IGNORECASE,
)
LONGEST = 250


def is_dateline(line: str) -> bool:
    """Whether it says when or by whom a post was written."""
    return bool(_DATELINE.search(line[:LONGEST]))


def name_keys(line: str) -> dict[str, str]:
    """The sheet's keys in a line such as "Gull (Ada Finch) - played by Sam"."""
    keys: dict[str, str] = {}
    if len(line) > LONGEST:
        return {"name": line}
    if found := _PLAYER.search(line):
        keys["player"], line = found[1].strip(), line[: found.start()]
    found = _ALIAS.search(line) or _BRACKETED.search(line)
    if found and (found.re is _ALIAS or _is_full_name(found[1])):
        keys["real_name"], line = found[1].strip(), line[: found.start()]
    return {"name": line} | keys


def _is_full_name(text: str) -> bool:
    words = text.split()
    return 2 <= len(words) <= 5 and words[0][0].isupper() and words[-1][0].isupper() and not _VERSIONS.search(text)
