"""Reading a pasted weakness, which is usually told in a sentence or two."""

import re
from collections.abc import Sequence
from typing import Any

from longbox.engine.core import limits
from longbox.engine.games.bash.sheets.pastes.findings import Findings
from longbox.engine.games.bash.sheets.pastes.tokens import Token, split_at, text_of, trimmed
from longbox.engine.games.bash.sheets.pastes.vocabulary import LONGEST_NAME, words_at
from longbox.engine.games.bash.traits.entry_names import named
from longbox.engine.sheets.write_ups import shortened
from longbox.engine.toolkit import say

_KINDS = {
    "damaging": r"damaging|(?:double|extra|x2|2x) damage|destroy",
    "negating": r"negat|without|powerless|\bloses? [^.]{0,20}powers",
}
_THING = r"([^.:;()]{1,80}?)"
_END = r" ?(?:[.:;(]|$)"
_CAUSES = (
    rf"(?:weakness|damage|vulnerable|damaging|negating) (?:to|from|vs\.?) {_THING}(?:, (?:like|such as) |{_END})",
    rf"^{_THING}(?: ?\([^()]{{0,80}}\))? (?:do|does|deals?|negates?|(?:instantly )?destroys?)\b",
    rf"^(?:(?:devastating |damaging |negating |weakness ?)++ ?[:(-] ?)?{_THING}\)?{_END}",
)
_WITHOUT = re.compile(r"without ([^.,:;()]{1,60}?)(?: for ([0-9]{1,4}) (minute|hour|day|week)s?)?(?:[.,;(]|$)", re.I)
_HOURS = {"hour": 1, "day": 24, "week": 168}
_FILLER = re.compile(r" (?:weapons|attacks|damage|effects)\b", re.IGNORECASE)
_PLAIN_WORDS = re.compile(r"devastating|damaging|negating|weakness|double|damage|from|\b(?:to|and|or|do|does)\b|\W")


def read_weaknesses(heading: Token | None, tokens: Sequence[Token], findings: Findings) -> list[Token]:
    """Returns what follows them: powers may begin again with no heading."""
    end = _end(tokens)
    for told in split_at(tokens[:end], "\n\u2022;"):
        if text_of(trimmed(told)).lower() not in ("none", ""):
            _read(heading, told, findings)
    return list(tokens[end:])


def _end(tokens: Sequence[Token]) -> int:
    """Where the weaknesses end: at a power with a level, or at a later line that says nothing of a weakness."""
    begun = False
    for place, token in enumerate(tokens):
        if token.is_mark("\n") and begun:
            following = tokens[place + 1 : place + 40]
            line = text_of(following[: next((at for at, t in enumerate(following) if t.is_mark("\n")), None)])
            if line and not line[0].islower() and not _kind_in(line):
                return place
        begun = begun or token.kind != "mark"
        if token.kind == "word" and token.text[0].isupper() and len(words := words_at(tokens, place)) <= LONGEST_NAME:
            after = tokens[place + len(words) : place + len(words) + 1]
            if named(" ".join(words), "power") and any(each.kind in ("number", "cost") for each in after):
                return place
    return len(tokens)


def _kind_in(text: str) -> str:
    """The kind that it names, or else the first that it describes."""
    text = text.lower()
    found = sorted((kind not in text, at.start(), kind) for kind, how in _KINDS.items() if (at := re.search(how, text)))
    return found[0][2] if found else ""


def _read(heading: Token | None, told: list[Token], findings: Findings) -> None:
    label, line = heading.text if heading else "", told[0].line
    tokens = trimmed(told[:-1] if told[-1].is_cost else told)
    text = text_of(tokens)[: limits.NAME_LENGTH * 10]
    kind = _kind_in(label) or _kind_in(text)
    weakness = _cause(text, kind) if kind else {}
    if not weakness:
        why = say("bash.pastes.weakness-form")
        findings.keep(told, of=label.rstrip(" :-") or "Weakness", why=why)
        return
    is_devastating = "devastating" in f"{label} {text}".lower()
    findings.append("weaknesses", {"kind": f"devastating {kind}" if is_devastating else kind} | weakness, line)
    understood = set(_PLAIN_WORDS.split(" ".join(map(str, weakness.values())).lower()))
    said = set(_PLAIN_WORDS.split(_FILLER.sub("", text_of(told)).lower())) - {""}
    if len(text) > limits.NAME_LENGTH or said - understood:
        findings.keep(told, of="Weakness", why=say("bash.pastes.check-weakness"))


def _cause(text: str, kind: str) -> dict[str, Any]:
    if kind == "negating" and (found := _WITHOUT.search(text)):
        if found[3] and found[3].lower() in _HOURS and int(found[2]):
            return {"without": found[1], "hours": min(int(found[2]) * _HOURS[found[3].lower()], limits.NUMBER)}
        if "." not in text[: found.start()]:
            return {"to": f"being without {found[1]}"}
    for pattern in _CAUSES:
        if found := re.search(pattern, text, re.IGNORECASE):
            things = re.split(r",? (?:&|and|or) |, ", _FILLER.sub("", found[1]))
            cause = ", ".join(each.strip() for each in things if each.strip())
            if _PLAIN_WORDS.sub("", cause.lower()) and len(cause) <= limits.NAME_LENGTH:
                return {"to": cause}
    return {"to": shortened(text)} if _PLAIN_WORDS.sub("", text.lower()) else {}
