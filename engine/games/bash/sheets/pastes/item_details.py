"""Sorting the text after a pasted item's name into its level, cost, figures, limitations and enhancements."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.sheets.pastes.items import PastedItem
from longbox.engine.games.bash.sheets.pastes.patterns import ATTACK_FIGURES, OWN_FIGURES
from longbox.engine.games.bash.sheets.pastes.tokens import Token, split_at, text_of, trimmed
from longbox.engine.games.bash.sheets.pastes.vocabulary import LONGEST_NAME, misspelt, weapon_in
from longbox.engine.games.bash.traits.entry_names import exact_rule, named
from longbox.engine.toolkit import Message, say

MODIFIERS = ("limitation", "enhancement")
_FIGURES = frozenset([*ATTACK_FIGURES, *OWN_FIGURES, "attack", "band", "area", "squares"])
# "Only works while using Flight" is the rulebook's "while Flight".
_FILLER = re.compile(r"\b(?:(?<=only )works|(?<=while )using|(?<=when )using) ", re.IGNORECASE)


_ONLY = re.compile(r"(?:works? on |affects? )?([^\W\d_][^():]{0,40}?)[ -]only", re.IGNORECASE)  # "animals only"
_ONESELF = ("self", "himself", "herself", "itself", "themselves", "personal")


class PastedModifier(NamedTuple):
    kind: str
    text: str  # as a sheet has it
    source: list[Token]


class Details(Struct):
    level: int | None = None
    cost: Token | None = None
    figures: list[Token] = []
    modifiers: list[PastedModifier] = []
    slips: list[Message] = []  # notices about misspelt modifiers
    links: list[list[Token]] = []  # the powers that it names as linked
    clauses: list[list[list[Token]]] = []  # other words: each bracket's, comma by comma

    def figure(self, kind: str) -> Token | None:
        return next((each for each in self.figures if each.kind == kind), None)

    def take(self, kind: str) -> Token | None:
        """A figure that the sheet will hold. Those that are left get compared."""
        if found := self.figure(kind):
            self.figures = [each for each in self.figures if each is not found]
        return found

    def loose(self) -> list[list[Token]]:
        """The words that nothing has claimed, a bracket at a time."""
        comma = [Token("mark", ",", 0, False)]
        return [[each for clause in run for each in comma + clause][1:] for run in self.clauses if run]


def read_details(item: PastedItem) -> Details:
    details = Details(cost=item.cost)
    tokens = list(item.details)
    for place, token in enumerate(tokens):
        if token.kind in ("number", "level") and len(token.numbers) == 1 and _stands_alone(tokens, place):
            details.level = tokens.pop(place).number
        if token.kind not in ("group", "mark", "cost") and not (token.kind == "word" and item.rule and place < 3):
            break
    first = next((place for place, token in enumerate(tokens) if token.kind != "mark"), None)
    harms = "harm" in RULEBOOK[item.rule].values if item.rule else weapon_in(item.title)
    if first is not None and tokens[first].kind == "times" and harms:  # as in "Knife: x1+5"
        tokens[first] = replace(tokens[first], kind="damage")
    heals = item.rule and "healing" in RULEBOOK[item.rule].values.get("tags", ())
    if first is not None and tokens[first].kind == "times" and heals and details.level is None:
        details.level = tokens.pop(first).number  # its level is the multiplier of its roll
    if tokens and not details.cost and item.rule and re.fullmatch(r"[(\[][0-9]{1,2}[])]", tokens[-1].text):
        details.cost = replace(tokens.pop(), kind="cost")  # a bare number in brackets at the end
    _sort(tokens, details)
    return details


def _stands_alone(tokens: Sequence[Token], place: int) -> bool:
    """Whether a number is on its own, as a level is. The 5 of "Martial Arts: 5 styles" is not."""
    following = tokens[place + 1] if place + 1 < len(tokens) else None
    is_counting = following is not None and following.kind == "word" and re.fullmatch("[a-z]+s", following.text)
    return not is_counting


def _sort(tokens: Sequence[Token], details: Details) -> None:
    run: list[list[Token]] = []
    details.clauses.append(run)
    kind = ""
    for clause in split_at(tokens, ",;\n"):
        for label, part in _labelled(clause):
            kind = label or kind
            if part := trimmed(part):
                _sort_clause(part, kind, run, details)


def _labelled(clause: Sequence[Token]) -> list[tuple[str, list[Token]]]:
    parts: list[tuple[str, list[Token]]] = [("", [])]
    for token in clause:
        if token.kind == "label":
            parts.append((next(kind for kind in MODIFIERS if token.text.lower().startswith(kind)), []))
        else:
            parts[-1][1].append(token)
    return parts


def _sort_clause(clause: list[Token], kind: str, run: list[list[Token]], details: Details) -> None:
    if clause[-1].kind == "cost" and not details.cost and (len(clause) == 1 or not kind):
        details.cost = clause.pop()
    if not clause:
        return
    if clause[0].kind == "link" and len(clause) > 1:
        details.links.append(clause[1:])
    elif kind == "enhancement" and all(each.kind in ("band", "area") for each in clause):
        details.figures += clause
    elif kind or _modifier(clause, MODIFIERS, loosely=False):
        for choice in split_at(clause, "/") if _are_choices(clause) else [clause]:
            found = _modifier(choice, (kind,) if kind else MODIFIERS, loosely=True)
            modifier_kind, text = found or (kind or MODIFIERS[0], text_of(choice))
            if not found and (rule := misspelt(text, modifier_kind, f"special {modifier_kind}")):
                details.slips.append(say("bash.sheets.read-as", text=text, entry=RULEBOOK[rule].name))
                text = RULEBOOK[rule].name
            details.modifiers.append(PastedModifier(modifier_kind, text, choice))
            asides = [each for each in choice if each.inside and text_of(each.inside) not in text]
            details.clauses += ([[aside]] for aside in asides)
    elif len(clause) == 1 and clause[0].text.lower().startswith(("level", "lv", "rank")) and clause[0].numbers:
        details.level = clause[0].number if details.level is None else details.level
    else:
        _sort_words(clause, run, details)


def _sort_words(clause: Sequence[Token], run: list[list[Token]], details: Details) -> None:
    words: list[Token] = []
    in_sentence = False
    for token in clause:
        if token.kind == "group":
            _sort(token.inside, details)
        elif token.kind in _FIGURES and not in_sentence:
            details.figures.append(token)
        elif token.kind == "cost" and not details.cost and not words:
            details.cost = token
        else:
            words.append(token)
            in_sentence = in_sentence or (token.kind == "word" and token.text.islower() and len(words) > 1)
    if words := trimmed(words):
        run.append(words)


def _are_choices(clause: Sequence[Token]) -> bool:
    return any(each.is_mark("/") and each.spaced for each in clause)


def _modifier(clause: Sequence[Token], kinds: Sequence[str], *, loosely: bool) -> tuple[str, str] | None:
    """Its kind and its text as a sheet has it, if the rulebook knows it. `loosely`, other words may follow its name."""
    text = _FILLER.sub("", text_of(clause))
    if (
        "limitation" in kinds
        and not named(text, "limitation", "special limitation")
        and (only := _ONLY.fullmatch(text))
    ):
        return "limitation", "Personal" if only[1].lower() in _ONESELF else text
    for kind in kinds:
        both = (kind, f"special {kind}")
        if rule := named(text, *both):
            return kind, RULEBOOK[rule].name
        for count in range(min(len(clause) - 1, LONGEST_NAME), 0, -1):
            rule, rest = named(text_of(clause[:count]), *both), clause[count:]
            is_detail = rest[0].is_mark(":-") or rest[0].kind == "group" or (loosely and rest[0].kind != "word")
            if rule and is_detail:
                detail = rest[0].inside if len(rest) == 1 and rest[0].inside else trimmed(rest)
                return kind, f"{RULEBOOK[rule].name}: {text_of(detail)}"
        if loosely or text.lower().startswith(("affects", "only", "extra")):
            bare = text_of([each for each in clause if each.kind != "group"])
            rule, thing = exact_rule(_FILLER.sub("", bare)[: limits.NAME_LENGTH * 2], *both)
            if rule and len(bare) <= limits.NAME_LENGTH * 2:
                return kind, f"{RULEBOOK[rule].name}: {thing}" if thing else RULEBOOK[rule].name
    return None
