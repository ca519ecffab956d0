"""Real dice that were typed before they were asked for, and the roll that each is kept for."""

from dataclasses import dataclass

from longbox.cli.shell.typed_dice import Faces, as_rolled, first_roll, is_whole, runs_in
from longbox.engine.core.dice import Pattern, pattern
from longbox.engine.history.player_dice import AFTER, Wanted
from longbox.engine.history.rolls_in_action import REROLL


@dataclass(eq=False)
class DiceLine:
    """What is left of one line."""

    runs: list[Faces]
    player: str = ""  # whose question it answered
    last: Wanted | None = None  # the roll that it last filled
    is_read: bool = False  # it is settled where its doubles end
    has_damage: bool | None = None  # whether it has dice for the damage or soak of a blow that missed

    def peek(self, dice: Pattern) -> Faces:
        return first_roll(dice, self.runs[0])

    def cut(self, roll: Faces) -> Faces:
        rest = self.runs.pop(0)[len(roll) :]
        self.runs[:0] = [rest] if rest else []
        return roll

    def passes_a_blow(self, wanted: Wanted) -> bool:
        """Whether another blow has begun, though the last one has had no damage or soak from this line."""
        return bool(self.last and self.last.label in AFTER and wanted.label in AFTER and _is_new(self.last, wanted))

    def changes_hands(self, wanted: Wanted) -> bool:
        return self.player not in ("", wanted.roll.who)

    def is_too_long_without_damage(self, wanted: Wanted) -> bool:
        """Whether it has more rolls than the blows that are left could use."""
        dice = pattern(wanted.roll.dice)
        rolls = sum(1 for run in self.runs for _ in as_rolled(dice, run))
        return bool(self.last and self.last.label == wanted.label) and dice.count == 2 and rolls > wanted.most_rolls


class EarlyDice:
    def __init__(self) -> None:
        self._lines: list[DiceLine] = []  # newest first
        self._kept: dict[tuple[str, int], DiceLine] = {}  # by roller and blow, in case a spend makes it a hit

    def add(self, text: str, player: str = "") -> DiceLine:
        self._lines.insert(0, line := DiceLine(runs_in(text), player))
        return line

    def line_for(self, wanted: Wanted) -> DiceLine | None:
        kept = self._kept.get(_blow(wanted))
        if kept and kept.runs and wanted.label in AFTER.values() and not _is_bought(wanted):
            return kept
        return next((line for line in self._lines if line.runs and _may_fill(line, wanted)), None)

    def holds(self, wanted: Wanted) -> bool:
        line, dice = self.line_for(wanted), pattern(wanted.roll.dice)
        return bool(line and is_whole(dice, line.peek(dice)))

    def keep_for_last_blow(self, line: DiceLine, dice: Pattern) -> None:
        """Only a slash can mark off a roll whose dice are of another kind."""
        assert line.last
        roll = line.cut(line.peek(dice) if dice.count == 2 else line.runs[0])
        self._kept[_blow(line.last)] = DiceLine([roll], last=line.last, is_read=True)

    def has_any(self) -> bool:
        return any(line.runs for line in (*self._kept.values(), *self._lines))

    def await_a_hit(self) -> bool:
        """Whether any could be the damage or soak of a blow that a spend may yet turn."""
        lines = (*self._kept.values(), *self._lines)
        return any(line.runs and (not line.last or line.last.label in AFTER) for line in lines)

    def drop(self) -> list[Faces]:
        spare = [run for line in (*self._kept.values(), *reversed(self._lines)) for run in line.runs]
        self._lines, self._kept = [], {}
        return spare


def _may_fill(line: DiceLine, wanted: Wanted) -> bool:
    last, who = line.last, wanted.roll.who
    if last is None:
        return not line.changes_hands(wanted)
    if _is_bought(wanted):  # these were thrown before anyone knew of it
        return False
    if not last.blow:  # a check, which several players may be making
        return last.roll.who == who or last.label == wanted.label
    if wanted.label in AFTER:
        return not line.changes_hands(wanted)
    if _is_new(last, wanted):
        return False
    is_next = AFTER.get(last.label) == wanted.label or wanted.is_repeat or bool(wanted.roll.joins)
    return is_next or wanted.most_rolls == 1  # a roll that nobody foresaw must not take the next blow's dice


def _blow(wanted: Wanted) -> tuple[str, int]:
    return wanted.roll.who, wanted.blow


def _is_new(last: Wanted, wanted: Wanted) -> bool:
    return _blow(last) != _blow(wanted)


def _is_bought(wanted: Wanted) -> bool:
    return wanted.roll.joins == "bought" or wanted.label == REROLL
