"""`Findings`: the sheet, printed figures, notes and notices collected so far from one pasted character."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from longbox.engine.forms.faults import Place, Rules, placed, worded
from longbox.engine.forms.structure import LONGEST_LIST
from longbox.engine.games.bash.sheets.pastes.tokens import Token, text_of, trimmed
from longbox.engine.sheets.name_lines import name_keys
from longbox.engine.sheets.write_ups import KeptText
from longbox.engine.toolkit import Message, Refusal, Wording, say


class Printed(NamedTuple):
    """A figure to compare with the one that the rules give."""

    token: Token
    of: tuple[str, ...] = ()  # the powers or the weapon that it belongs to
    kind: str = ""  # in place of the token's own


class Findings(Struct, eq=False):
    line: int  # where the character begins
    rules: Rules
    row: Wording = ""  # in a cast list, this stands for every line
    written: dict[str, Any] = {}
    printed: list[Printed] = []
    notices: list[Message] = []
    lines: dict[Place, int] = {}  # of keys and list entries
    _kept: list[tuple[int, KeptText]] = []

    @property
    def kept(self) -> list[KeptText]:
        return [kept for _, kept in sorted(self._kept, key=lambda pair: pair[0])]

    def at(self, line: int) -> Wording:
        return self.row or say("sheets.line", line=line)

    def describe(self, place: Place) -> Wording:
        where = self.at(self.lines.get(tuple(place[:2]), self.line))
        return worded((where, *place)) if len(place) == 1 else where

    def put(self, key: str, value: Any, line: int) -> None:
        self.written[key], self.lines[key,] = value, line

    def put_name(self, text: str, line: int) -> None:
        for key, value in name_keys(text).items():
            self.put(key, value, line)

    def append(self, key: str, item: Any, line: int) -> None:
        items = self.written.setdefault(key, [])
        items.append(item)
        self.lines[key, len(items)] = line
        self.check_length(len(items), line)

    def keep(self, tokens: Sequence[Token], *, of: str = "", why: Wording = "", unread: bool = True) -> None:
        """Put text in the notes. Bare punctuation is not worth keeping."""
        tokens = trimmed(tokens, ",;:-\n\u2022/|")
        if any(each.isalnum() for each in text_of(tokens)):
            text = f"{of}: {text_of(tokens)}" if of else text_of(tokens)
            self._kept.append((tokens[0].line, KeptText(self.at(tokens[0].line), text, unread, why)))
            self.check_length(len(self._kept), tokens[0].line)

    def notice(self, line: int, notice: Message) -> None:
        self.notices.append(placed(self.at(line), notice))

    def check_length(self, count: int, line: int) -> None:
        if count > LONGEST_LIST:
            raise Refusal("bash.pastes.too-long", start=self.at(self.line), most=LONGEST_LIST, end=self.at(line))
