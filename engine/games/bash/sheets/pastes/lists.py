"""Reading a paste's lists of skills, advantages and disadvantages."""

import re
from collections.abc import Callable, Sequence

from longbox.engine.core import limits
from longbox.engine.core.names import matching, nearest
from longbox.engine.forms.faults import Faults
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import skill_stats
from longbox.engine.games.bash.sheets.pastes.findings import Findings
from longbox.engine.games.bash.sheets.pastes.tokens import Token, split_at, text_of, trimmed
from longbox.engine.games.bash.sheets.pastes.vocabulary import LONGEST_NAME, is_title, misspelt, power_named, words_at
from longbox.engine.games.bash.traits.entry_names import feature_from, named
from longbox.engine.toolkit import say

SKILL_SLIP = 0.7
_BONUS = r"(?: ?\(?(?P<{0}>[+x] ?[0-9]{{1,2}})\)?)?"
_SKILL = re.compile(
    rf"(?P<name>[^\W\d]+(?: [^\W\d]{{2,}})?){_BONUS.format('first')}"
    rf"(?: ?[/:(] ?(?P<specialties>[^+()0-9]+?)\)?{_BONUS.format('last')})?",
    re.IGNORECASE,
)


def read_list(key: str, tokens: Sequence[Token], findings: Findings) -> list[Token]:
    """Returns whatever follows the list, which has no heading to end it."""
    read: Callable[[str, Sequence[Token], Findings, bool], bool] = _skill if key == "skills" else _feature
    rest: list[Token] = []
    is_listed = True  # on the heading's own line, or on one that it wraps on to
    has_own_line = bool(tokens) and not tokens[0].is_mark("\n")
    for line in split_at(tokens, "\n"):
        is_listed = is_listed or line[0].is_mark("\u2022")
        items = [item for each in split_at(line, ",;\u2022|") if (item := trimmed(each))]
        for place, item in enumerate(items):
            if is_listed and len(item) > 1 and item[-1].kind == "hits":  # as in "Resources 100 Hits"
                rest += [item.pop(), Token("mark", "\n", line[0].line, False)]
            if text_of(item).lower() == "none" or read(key, item, findings, is_listed):
                is_listed = True
            elif place == 0 and not is_listed:
                rest += [*line, Token("mark", "\n", line[0].line, False)]
                break
            elif power_named(words_at(item, 0)):
                rest += [*item, Token("mark", "\n", line[0].line, False)]
            else:
                findings.keep(item)
        is_listed = line[-1].is_mark(",") or (not has_own_line and not rest and line[0].is_mark("\u2022"))
    return rest


def _skill(key: str, tokens: Sequence[Token], findings: Findings, _: bool) -> bool:
    text, line = text_of(tokens), tokens[0].line
    if len(text) > limits.NAME_LENGTH or not (found := _SKILL.fullmatch(text)):
        return False
    skills, typed = skill_stats(), found["name"]
    exact = list(matching(typed, {skill: skill for skill in skills})) if len(typed) > 3 else []
    starting = [skill for skill in skills if typed.lower().startswith(skill.lower().removesuffix("e"))]
    name = exact[0] if len(exact) == 1 else nearest(typed, skills, SKILL_SLIP) or next(iter(starting), None)
    if not name or name[0] != typed[0].upper() or (found["first"] and found["last"]):
        return False
    if name.lower() != typed.lower():
        findings.notice(line, say("bash.pastes.read-as-skill", typed=typed, name=name))
    figure = (found["first"] or found["last"] or "+0").replace(" ", "").lower()
    bonus = int(figure[1:])
    if figure[0] == "x":
        stat = int(findings.written.get(skills[name], 0))
        if (bonus := bonus - stat) < 0:
            findings.notice(
                line, say("bash.pastes.skill-differs", name=name, figure=figure, stat=skills[name], multiplier=stat)
            )
    specialties = [each.strip() for each in re.split(r"[/,&]| and ", found["specialties"] or "") if each.strip()]
    findings.append(key, "/".join([f"{name}+{bonus}" if bonus > 0 else name, *specialties]), line)
    return True


def _feature(key: str, tokens: Sequence[Token], findings: Findings, is_listed: bool) -> bool:
    kind, line = key.removesuffix("s"), tokens[0].line
    length = next((at for at, each in enumerate(tokens) if each.kind == "group" or each.is_mark(":-")), len(tokens))
    name, rest = text_of(tokens[:length]), trimmed(tokens[length:], ":-")
    rule = named(name, kind)
    if not rule and (rule := misspelt(name, kind)):
        findings.notice(line, say("bash.sheets.read-as", text=name, entry=RULEBOOK[rule].name))
    for count in () if rule or not is_listed else range(min(length - 1, LONGEST_NAME), 0, -1):
        if tokens[count].text in ("to", "of", "in") and (rule := named(text_of(tokens[:count]), kind)):
            rest = list(tokens[count:])
            break
    if not rule and not (is_listed and is_title(name.split()) and not power_named(words_at(tokens, 0))):
        return False
    detail = text_of(rest[0].inside if len(rest) == 1 and rest[0].inside else rest)
    text = ": ".join(filter(None, (RULEBOOK[rule].name if rule else name, detail)))
    feature, faults = None, Faults()
    with faults.at(""):
        feature = feature_from(text, (kind,), faults)
    if not feature or feature.rule != rule:
        return False
    findings.append(key, text, line)
    return True
