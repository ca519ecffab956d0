"""Splitting a paste into characters, and reading each one's name, point total and stats."""

import re
from collections.abc import Sequence
from itertools import pairwise

from longbox.engine.games.bash import STATS
from longbox.engine.games.bash.sheets.pastes.findings import Findings, Printed
from longbox.engine.games.bash.sheets.pastes.patterns import COST, OWN_FIGURES, STAT_NAME
from longbox.engine.games.bash.sheets.pastes.sections import section_kind
from longbox.engine.games.bash.sheets.pastes.tokens import Token, split_at, text_of, trimmed
from longbox.engine.games.bash.sheets.pastes.vocabulary import LONGEST_NAME, is_title, power_named, takes
from longbox.engine.games.bash.sheets.pricing import POINTS_A_STAT
from longbox.engine.games.bash.traits.entry_names import named
from longbox.engine.sheets.name_lines import is_dateline, name_keys
from longbox.engine.toolkit import say

HEADING_WITHIN = 40  # lines above the stats
_STAT = re.compile(rf"({STAT_NAME}|[bam])\D{{0,3}}([0-9]+)(?:,? ?\(?({COST})| ?\(([0-9]+))?", re.IGNORECASE)
_STAT_AFTER = re.compile(rf"([0-9]) ({STAT_NAME})", re.IGNORECASE)
_PART = r"(stat|power|(?:devastating )?weakness)(?:e?s)?"
_SUBTOTAL = re.compile(rf"(-?[0-9]{{1,4}})(?: ?pts?)? {_PART}|{_PART}:? (-?[0-9]{{1,4}})", re.IGNORECASE)
_INITIALS = {stat[0]: stat for stat in STATS}


def stats_in(token: Token) -> dict[str, int]:
    if token.text[0].isdigit():
        return {_INITIALS[name[0].lower()]: int(value) for value, name in _STAT_AFTER.findall(token.text)}
    return {_INITIALS[found[1][0].lower()]: int(found[2]) for found in _STAT.finditer(token.text)}


def blocks_in(tokens: Sequence[Token]) -> list[tuple[Sequence[Token], Token, Sequence[Token]]]:
    """For each character: what comes before their stats, the stats, and what comes after."""
    places = _stats_places(tokens)
    starts = [0, *(_start(tokens, earlier, place) for earlier, place in pairwise(places))]
    bounds = zip(starts, places, [*starts[1:], len(tokens)], strict=False)
    return [(tokens[start:place], tokens[place], tokens[place + 1 : end]) for start, place, end in bounds]


def read_stats(token: Token, findings: Findings) -> None:
    for stat, value in stats_in(token).items():
        findings.put(stat, value, token.line)
    for found in _STAT.finditer(token.text) if token.text[0].isalpha() else ():
        stat, cost = _INITIALS[found[1][0].lower()].title(), POINTS_A_STAT * int(found[2])
        if found[3] and (printed := Token("cost", found[3], token.line, True)).number != cost:
            findings.notice(
                token.line, say("bash.pastes.stat-cost", stat=stat, value=found[2], printed=printed.text, cost=cost)
            )
        if found[4]:
            findings.keep([Token("number", f"({found[4]})", token.line, True)], of=f"{stat} {found[2]}")


def read_heading(tokens: Sequence[Token], findings: Findings) -> list[Token]:
    """Take the name and the printed points. Returns the labelled lines, which are read with the rest."""
    lines = [line for line in split_at(tokens, "\n") if line[0].kind != "rule"]
    labelled = [line for line in lines if line[0].kind == "section"]
    lines = [line for line in lines if line[0].kind != "section"]
    if not any(section_kind(line[0]) == "name" for line in labelled) and (place := _name_line(lines)) is not None:
        name = _name_in(lines[place])
        findings.put_name(text_of(trimmed(name, ",:-\u2022|")), name[0].line)
        findings.line, lines[place] = name[0].line, lines[place][len(name) :]
    for line in lines:
        _read_heading_line(line, findings)
    return [token for line in labelled for token in (*line, Token("rule", "", line[0].line, False))]


def _read_heading_line(line: Sequence[Token], findings: Findings) -> None:
    prose: list[Token] = []
    for place, token in enumerate(line):
        following = line[place + 1] if place + 1 < len(line) else None
        in_sentence = _is_sentence(prose) or (following and following.text[0].islower())
        if subtotals := _subtotals(token):
            findings.printed += subtotals
        elif token.kind in (*OWN_FIGURES, "attack"):
            findings.printed.append(Printed(token))
        elif token.kind == "hits" and not in_sentence:
            findings.put("hits", token.number, token.line)
        elif _is_total(token, following) and not in_sentence:
            findings.printed.append(Printed(token, kind="total"))
        else:
            prose.append(token)
    if prose and prose[-1].kind == "section" and section_kind(prose[-1]) == "stats":
        prose.pop()
    has_figure = any(each.numbers for each in prose)
    findings.keep(prose, unread=has_figure and not any(each.is_mark(".!?") for each in prose))


def _is_sentence(before: Sequence[Token]) -> bool:
    """Whether a figure after these tokens is part of what they say, as in "gave her Brawn 3 (6 points)"."""
    words = [each for each in before[-2 * LONGEST_NAME :] if each.kind == "word"]
    ends_in_word = bool(before) and before[-1].kind in ("word", "number")
    return ends_in_word or (
        bool(words) and not before[-1].is_mark(".!?:|") and not is_title([each.text for each in words])
    )


def _subtotals(token: Token) -> list[Printed]:
    """Such as (12 Stats, -2 Weakness, 15 Powers)."""
    if token.kind != "group" or any(each.isalnum() for each in _SUBTOTAL.sub("", token.text)):
        return []
    return [
        Printed(Token(f"{(found[2] or found[3]).split()[-1].lower()}_total", found[0], token.line, True))
        for found in _SUBTOTAL.finditer(token.text)
    ]


def _is_total(token: Token, following: Token | None) -> bool:
    return token.is_cost or (token.kind == "number" and bool(following and _subtotals(following)))


def _name_in(line: Sequence[Token]) -> Sequence[Token]:
    """The start of the line, if it is a name that stands alone or before the points."""
    line = line[: 4 * LONGEST_NAME]
    pairs = enumerate(zip(line, [*line[1:], None], strict=False))
    ends = (place for place, (token, following) in pairs if _ends_name(token, following))
    name = line[: next(ends, len(line))]
    text = text_of(trimmed(name, ",:-\u2022|"))
    text = name_keys(text)["name"]
    words = text.split()
    after = line[len(name) : len(name) + 2]
    is_subject = [each.kind for each in after] == ["group", "word"] and after[1].text.islower()  # "Arms (6 points) are"
    if not words or is_subject or is_dateline(text_of(line)) or re.match(rf"{STAT_NAME}:? [0-9]", text, re.IGNORECASE):
        return ()
    if not any(each.kind == "word" for each in name) or any(each.kind in ("furniture", *OWN_FIGURES) for each in name):
        return ()
    return name if is_title(words) or (len(words) <= 3 and text[-1] not in ".!?:") else ()


def _ends_name(token: Token, following: Token | None) -> bool:
    return token.kind == "attack" or _is_total(token, following) or bool(_subtotals(token))


def _name_line(lines: Sequence[Sequence[Token]]) -> int | None:
    """The name beside the points or just above them, or else the first."""
    names = [place for place, line in enumerate(lines) if _name_in(line)]
    for place, line in enumerate(lines):
        rest = line[len(_name_in(line)) :]
        if (
            rest
            and _is_total(rest[0], rest[1] if len(rest) > 1 else None)
            and (above := [n for n in names if n <= place])
        ):
            return above[-1]
    return names[0] if names else None


def _stats_places(tokens: Sequence[Token]) -> list[int]:
    """Stats that begin a character. Those of a summoned creature or another shape follow its power and a label."""
    places: list[int] = []
    has_forms = False
    for place, token in enumerate(tokens):
        if token.kind == "rule":
            has_forms = False
        elif token.kind == "word":
            has_forms = has_forms or takes(named(token.text, "power"), "forms")
        elif token.kind == "stats" and len(stats_in(token)) == len(STATS):
            is_form = bool(places) and has_forms and tokens[place - 1].is_mark(":")
            places += [] if is_form else [place]
            has_forms = is_form
    return places


def _start(tokens: Sequence[Token], earlier: int, place: int) -> int:
    """Where the character with these stats begins: after a ruled line, or else at their name."""
    breaks = [at + 1 for at in range(earlier, place) if tokens[at].is_mark("\n")]
    starts: list[int] = []
    lines: list[Sequence[Token]] = []
    for start, end in reversed(list(zip(breaks, [*breaks[1:], place + 1], strict=False))[-HEADING_WITHIN:]):
        line = tokens[start : end - 1]
        if line and line[0].kind == "rule":
            if any(map(_name_in, lines)):
                return start
        elif line and line[0].kind == "section" and section_kind(line[0]) == "name":
            return start
        elif line and _belongs_above(line, after_gap=tokens[start - 2].is_mark("\n")):
            break
        elif line:
            starts.insert(0, start)
            lines.insert(0, line)
    names = [at for at, line in enumerate(lines) if _name_in(line)]
    # A bare name further up is more likely the last item of a list.
    return starts[names[-1]] if names else breaks[-1] if breaks else place


def _belongs_above(line: Sequence[Token], *, after_gap: bool) -> bool:
    """Whether it is one of the lines of powers and lists that end the character before."""
    if line[0].kind == "section":
        return section_kind(line[0]) not in ("prose", "stats", "role", "born", "real_name", "player")
    name = [each.text for each in _name_in(line) if each.kind == "word"]
    is_small_cost = any(each.kind == "cost" and each.number <= 10 for each in line[len(name) : len(name) + 2])
    known = not after_gap and named(" ".join(name), "advantage", "disadvantage")
    return line[0].is_mark("\u2022") or bool(known) or bool(name and power_named(name) and is_small_cost)
