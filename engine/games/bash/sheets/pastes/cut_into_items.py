"""Splitting pasted powers and equipment into separate items, whether they have a line each or all run together."""

from collections.abc import Sequence

from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.sheets.pastes.findings import Findings, Printed
from longbox.engine.games.bash.sheets.pastes.items import PastedItem
from longbox.engine.games.bash.sheets.pastes.patterns import ATTACK_FIGURES, OWN_FIGURES
from longbox.engine.games.bash.sheets.pastes.tokens import Token
from longbox.engine.games.bash.sheets.pastes.vocabulary import (
    JOINING_WORDS,
    LONGEST_NAME,
    is_subject,
    is_title,
    misspelt,
    power_named,
    takes,
    weapon_in,
    words_at,
)
from longbox.engine.games.bash.traits.entry_names import named

_SENTENCE_ENDS = ".;\n\u2022"
_PRONOUNS = ("I", "He", "She", "It", "We", "They", "That", "This")
_OF_ATTACKS = frozenset([*ATTACK_FIGURES, "band", "area"])


def items_in(tokens: Sequence[Token], findings: Findings, *, equipment: bool = False) -> list[PastedItem]:
    return _Cutter(list(tokens), findings, equipment).cut()


class _Cutter:
    def __init__(self, tokens: list[Token], findings: Findings, equipment: bool) -> None:
        self._tokens, self._findings, self._equipment = tokens, findings, equipment
        self._place = 0
        self._items: list[PastedItem] = []
        self._open: PastedItem | None = None  # the item that figures and brackets still belong to
        self._listing = False  # its things are being listed, as in "Immunity: Fire, Cold"
        self._before: list[Token] = []  # the marks, cost or link that lead up to the next item

    def cut(self) -> list[PastedItem]:
        while token := self._peek():
            if token.kind in ("word", "multi"):
                self._words()
            else:
                self._place += 1
                self._other(token)
        self._drop_lead()
        return self._items

    def _peek(self, ahead: int = 0) -> Token | None:
        return self._tokens[self._place + ahead] if self._place + ahead < len(self._tokens) else None

    def _take(self, count: int) -> list[Token]:
        self._place += count
        return self._tokens[self._place - count : self._place]

    def _other(self, token: Token) -> None:
        item = self._open
        on_its_line = item is not None and not self._led_by("\n")
        leads_line = token.is_cost and not on_its_line and _is_word(self._peek())  # as in "3pts Armor 3"
        if token.kind == "mark":
            self._mark(token)
        elif token.kind == "link" or leads_line:
            self._before.append(token)
        elif token.kind == "cost" and item and not item.cost:
            item.cost, self._listing = token, False
            item.tokens.append(token)
        elif item and (on_its_line or not item.cost) and self._belongs(token, item, on_its_line):
            self._attach([token], item)
            self._listing = self._listing and token.kind in ("number", "level")
        else:
            self._loose(token)

    def _belongs(self, token: Token, item: PastedItem, on_its_line: bool) -> bool:
        if item.cost:
            return token.kind == "group"
        if token.kind in OWN_FIGURES:
            return on_its_line and token.kind != "total" and bool(item.rule or item.has_stats)
        if token.kind in ("number", "level", "hits", "attack", "stats"):
            return on_its_line
        return token.kind != "cost"

    def _loose(self, token: Token) -> None:
        """A figure that belongs to no item is the character's own."""
        findings = self._findings
        kinds = {each.kind for each in token.inside} - {"mark"}
        if token.kind == "group" and kinds and kinds <= {*OWN_FIGURES, "cost"}:
            for each in token.inside:
                self._loose(each)
        elif token.kind == "hits" and findings.written.get("hits", token.number) == token.number:
            findings.put("hits", token.number, token.line)
        elif token.kind in (*OWN_FIGURES, "attack"):
            findings.printed.append(Printed(token))
        elif token.kind == "cost" and not self._items:
            findings.printed.append(Printed(token, kind="some_total"))
        else:
            findings.keep([token])

    def _mark(self, token: Token) -> None:
        if token.is_mark(_SENTENCE_ENDS + "|"):
            wrapped = token.text == "\n" and self._place > 1 and self._tokens[self._place - 2].text in (",", "&")
            self._listing = self._listing and wrapped
            self._before.append(token)
            if token.text in "\u2022|":
                self._open = None
        elif self._open and not self._open.cost and not self._led_by("\n"):
            self._attach([token], self._open)

    def _led_by(self, marks: str) -> bool:
        return any(each.is_mark(marks) for each in self._before[-LONGEST_NAME:])

    def _attach(self, tokens: Sequence[Token], item: PastedItem) -> None:
        lead = [each for each in self._before if each.kind == "mark"][:1]
        self._drop_lead()
        item.tokens += [*lead, *tokens]
        item.details += [*lead, *tokens]

    def _drop_lead(self) -> None:
        for token in self._before:
            self._findings.keep([token])
        self._before = []

    def _words(self) -> None:
        words = words_at(self._tokens, self._place)
        after = self._peek(len(words))
        if after and after.kind == "multi" and len(words) <= LONGEST_NAME:
            self._begin(len(words) + 1, " ".join(words) or after.text).is_group = True
        elif self._is_quoted_nickname(words) and self._open:
            self._open.nickname = " ".join(words)
            self._open.tokens += self._take(len(words))
        elif is_subject(self._tokens, self._place):
            self._keep_sentence(len(words))
        elif self._is_first_thing(after):
            self._unknown(words, after)
        elif count := self._leading_power(words):
            self._begin_power(words[:count], power_named(words[:count]))
        elif count := self._nickname(words):
            lead = self._take(count)
            self._words_after_nickname(lead, " ".join(words))
        elif rule := power_named(words):
            self._begin_power(words, rule)
        elif not self._guessed_power(words, after):
            self._unknown(words, after)

    def _is_quoted_nickname(self, words: Sequence[str]) -> bool:
        """As in: Special Attack 3 "Darts". Before a colon it would be the next power's."""
        item, after = self._open, self._peek(len(words))
        is_unnamed = bool(item and item.rule and not (item.nickname or item.cost or self._before))
        return is_unnamed and words[0][0] == words[-1][-1] == '"' and not (after and after.is_mark(":"))

    def _is_first_thing(self, after: Token | None) -> bool:
        """In "Immunity: Mind Control", the second power is only what the first is about."""
        details = self._open.details if self._open and self._listing and not self._before else []
        is_bare = not after or after.kind not in ("number", "level")
        return is_bare and bool(details) and details[-1].is_mark(":")

    def _words_after_nickname(self, lead: list[Token], nickname: str) -> None:
        words = words_at(self._tokens, self._place)
        if self._unwrap(words):  # a nickname, a power, and the variety of it that is meant
            lead += self._take(len(words))
            words = words_at(self._tokens, self._place)
        count = self._power_length(words)
        item = self._begin_power(words[:count], power_named(words[:count]) or misspelt(" ".join(words), "power"))
        item.nickname, item.tokens[:0] = nickname, lead
        item.is_guess = not power_named(words[:count])

    def _leading_power(self, words: Sequence[str]) -> int:
        """How many words at the start are a power that ran into whatever follows it."""
        if power_named(words):
            return 0
        for count in range(min(len(words) - 1, LONGEST_NAME), 0, -1):
            if (rule := named(" ".join(words[:count]), "power")) and words[0][0].isupper():
                needs_no_level = len(RULEBOOK[rule].levels) == 1
                is_own_name = count > 1 and RULEBOOK[rule].name.lower() == " ".join(words[:count]).lower()
                if needs_no_level and (is_own_name or power_named(words[count:])) and words[count][0].isupper():
                    return count
        return 0

    def _power_length(self, words: Sequence[str]) -> int:
        """How many words at the start name a power, when the rest only say more about it."""
        if count := len(words) if power_named(words) else self._leading_power(words):
            return count
        for count in range(min(len(words) - 1, LONGEST_NAME), 0, -1):
            if rule := named(" ".join(words[:count]), "power"):
                word = words[count].lower()
                is_choice = word == "or" and power_named(words[count + 1 :])
                is_detail = word in JOINING_WORDS and takes(rule, "to")
                if is_choice or is_detail or (word in STATS and takes(rule, "stat")):
                    return count
        return len(words) if misspelt(" ".join(words), "power") else 0

    def _nickname(self, words: Sequence[str]) -> int:
        """How many tokens there are before the power, in "Buckler: Deflect 2" or "Buckler (Deflect 2)"."""
        after, start = self._peek(len(words)), self._place + len(words)
        own = named(" ".join(words), "power")
        if not after or len(words) > LONGEST_NAME:
            return 0
        if self._unwrap(words):
            return len(words)
        if not after.is_mark(":!-="):
            return 0
        skipped = 2 if (second := self._peek(len(words) + 1)) and second.is_mark(":") else 1
        following = words_at(self._tokens, start + skipped)
        if not (count := self._power_length(following)):
            return 0
        figure = self._peek(len(words) + skipped + count)
        has_level = figure is not None and figure.kind in ("number", "level")
        has_figure = figure is not None and figure.kind not in ("mark", "word")
        if (takes(own, "to") and not has_level) or not (is_title(words) or has_figure):
            return 0
        return len(words) + skipped

    def _unwrap(self, words: Sequence[str]) -> bool:
        """Take the brackets off a power that stands in them after these words."""
        after, own = self._peek(len(words)), named(" ".join(words), "power")
        inner = words_at(after.inside, 0) if after else []
        if not after or power_named(inner) in ("", own) or takes(own, "to"):
            return False
        rest = after.inside[len(inner) :]
        if not (rest[0].kind == "number" if rest else own):
            return False
        start = self._place + len(words)
        self._tokens[start : start + 1] = [*after.inside, Token("mark", ",", after.line, False)]
        return True

    def _guessed_power(self, words: Sequence[str], after: Token | None) -> bool:
        """A power with more words after it or before it, or a slip in its name."""
        if self._listing or not (is_title(words) or (after and after.kind in ("number", "level", "cost"))):
            return False
        if count := self._power_length(words):
            rule = power_named(words[:count])
            self._begin_power(words[:count], rule or misspelt(" ".join(words), "power")).is_guess = not rule
            return True
        if is_title(words) and after and after.kind in ("number", "level"):
            for start in range(1, len(words)):
                if rule := named(" ".join(words[start:]), "power"):
                    item = self._begin_power(words, rule)
                    item.nickname, item.is_guess = item.title, True
                    return True
        return False

    def _unknown(self, words: Sequence[str], after: Token | None) -> None:
        item = self._open if self._open and not self._open.cost else None
        if self._led_by(_SENTENCE_ENDS) and not self._listing:
            item = None
        labels = after is not None and after.is_mark(":")
        if item and self._listing and not labels and len(words) <= LONGEST_NAME:
            self._attach(self._take(len(words)), item)
        elif item and labels and words[0] in JOINING_WORDS and len(words) > 2:
            self._attach(self._take(2), item)  # "with Club", and then the next item's name
        elif self._is_name(words, after) and not (item and words[0] in JOINING_WORDS):
            self._begin(len(words), " ".join(words))
        elif item:
            self._attach(self._sentence(len(words)), item)
        else:
            self._keep_sentence(len(words))

    def _keep_sentence(self, count: int) -> None:
        self._findings.keep([*self._before, *self._sentence(count, whole=True)])
        self._open, self._before = None, []

    def _is_name(self, words: Sequence[str], after: Token | None) -> bool:
        if is_title(words):
            return True
        if len(words) > 3 or words[0] in _PRONOUNS:
            return False
        if self._equipment or weapon_in(" ".join(words)):
            return True
        if after is None:
            return False
        beyond = self._peek(len(words) + 1)
        figures = [after, *after.inside, *([beyond, *beyond.inside] if beyond and after.kind != "group" else [])]
        is_priced = any(each.kind == "cost" for each in figures) and not (beyond and beyond.text[0].islower())
        stands_apart = self._open is None or self._led_by(_SENTENCE_ENDS)
        return any(each.kind == "damage" for each in figures) or (is_priced and stands_apart)

    def _sentence(self, count: int, *, whole: bool = False) -> list[Token]:
        """Prose runs to its end, so that a power's name inside it is not taken for a power."""
        stops = ("attack", "defense") if whole else ("cost", "label", "link", *_OF_ATTACKS)
        while (token := self._peek(count)) and not token.is_mark(_SENTENCE_ENDS) and token.kind not in stops:
            words = words_at(self._tokens, self._place + count)
            level = self._peek(count + len(words))
            is_listed = self._tokens[self._place + count - 1].is_mark(",") and power_named(words)
            if (is_listed and level and level.kind in ("number", "cost")) or (not whole and _has_label(token)):
                break
            count += 1
        if whole and token and token.is_mark("."):
            count += 1
        return self._take(count)

    def _begin_power(self, words: Sequence[str], rule: str) -> PastedItem:
        item = self._begin(len(words), " ".join(words))
        item.rule = rule
        self._listing = any(takes(rule, key) for key in ("to", "styles"))
        following = words_at(self._tokens, self._place)
        if following[:1] == ["or"] or (following and following[0].lower() in STATS):
            self._attach(self._take(len(following)), item)
        return item

    def _begin(self, count: int, title: str) -> PastedItem:
        costs = [each for each in self._before if each.is_cost]
        item = PastedItem(
            [*costs[-1:], *self._take(count)],
            title,
            details=costs[-1:],
            is_equipment=self._equipment,
            bulleted=self._led_by("\u2022"),
            begins_line=self._led_by("\n"),
            linked=any(each.kind == "link" for each in self._before),
        )
        self._before = costs[:-1]
        self._drop_lead()
        self._items.append(item)
        self._findings.check_length(len(self._items), item.line)
        self._open, self._listing = item, False
        return item


def _is_word(token: Token | None) -> bool:
    return token is not None and token.kind == "word"


def _has_label(token: Token) -> bool:
    return any(each.kind == "label" for each in token.inside)
