"""`Item`: one pasted power, weapon or Multi-Power heading, before it is understood."""

from msgspec import Struct

from longbox.engine.games.bash.sheets.pastes.tokens import Token


class PastedItem(Struct, eq=False):
    """A power, a weapon, the heading of a Multi-Power, another shape, or words that may be none of these."""

    tokens: list[Token]  # all of its text
    title: str
    rule: str = ""
    nickname: str = ""
    details: list[Token] = []  # what follows the title
    cost: Token | None = None
    is_group: bool = False
    is_equipment: bool = False  # it stands under that heading
    is_guess: bool = False  # the title is not quite the power's name
    bulleted: bool = False
    begins_line: bool = False
    linked: bool = False  # to the item before

    @property
    def line(self) -> int:
        return self.tokens[0].line

    @property
    def has_stats(self) -> bool:
        return any(token.kind == "stats" for token in self.details[:2])
