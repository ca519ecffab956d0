"""The prompts in `play` for the faces of a player's real dice, and reading and checking the answers."""

import re
from typing import Literal, Protocol

from msgspec.structs import replace

from longbox.cli.context import Context
from longbox.cli.output.terminal import complain
from longbox.cli.shell.early_dice import DiceLine, EarlyDice
from longbox.cli.shell.readers import Reader
from longbox.cli.shell.typed_dice import (
    Faces,
    as_rolled,
    fault_in,
    is_a_command,
    is_short,
    is_whole,
    numbers,
    readings,
    run_together,
    spelt,
)
from longbox.engine.core.dice import Pattern, pattern
from longbox.engine.history.player_dice import AFTER, Postponed, Wanted
from longbox.engine.narration.grouping import gang_names
from longbox.engine.narration.spans import Styled
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Attacked, Judged
from longbox.projections.cast import Cast

YES, NO = ("y", "yes"), ("", "n", "no")


class _GivenUp(Exception):
    """The engine is to make the rolls that are left."""


class Aside(Protocol):
    def __call__(self, line: str, *, is_bound: bool) -> Literal["ask again", "amend", "give up"]:
        """Deal with a command that was typed in place of dice. With `is_bound`, nothing may be played before them."""
        ...


class Questions:
    """Those of one command. Once a die is thrown or a verdict given away, the command is played whatever happens."""

    def __init__(self, context: Context, reader: Reader, aside: Aside, pairs_first: dict[str, bool]) -> None:
        """`pairs_first` has each player's habit, once it is known: whether the dice for doubles come last."""
        self._context, self._reader, self._aside, self._pairs_first = context, reader, aside, pairs_first
        self._verdicts_said: list[tuple[str, str, bool]] = []
        self.early = EarlyDice()
        self.amendment = ""  # a spend or the like that was typed at a question, and has yet to be played
        self.were_asked = False
        self.afresh()

    def afresh(self, *, logged: bool = False) -> None:
        """With `logged`, the action is in the log already and its verdict has been told."""
        self._bound = self._logged = logged
        self._given_up = False

    def drop_spare(self) -> None:
        if spare := run_together(self.early.drop()):
            _remark(f"Dice not needed: {spare}.")

    def ask(self, wanted: Wanted) -> tuple[int, ...] | None:
        """None leaves the roll to the engine."""
        if self._given_up or self._reader.ended:
            return None
        if self._context.request.viewer.players:  # the attack may be one that they cannot name
            wanted = replace(wanted, what="")
        try:
            faces = self._faces(wanted, self._context.campaign.view(self._context.request.viewer).cast)
        except _GivenUp:
            self._given_up = True
            return None
        self._bound = True
        return numbers(pattern(wanted.roll.dice), faces) or None

    def _faces(self, wanted: Wanted, cast: Cast) -> Faces:
        dice, who = pattern(wanted.roll.dice), wanted.roll.who
        line = self._early_line(wanted, cast)
        if wanted.verdict and not line:
            self._say_verdict(wanted, wanted.verdict, cast)
        while not (line and (faces := self._roll_from(line, wanted, cast))):
            if not (answer := self._answer(_question(wanted, cast), _hint(wanted, dice), wanted)):
                return ()
            line = self.early.add(answer, who)
        try:
            while is_short(dice, faces):
                hint = f"Kept for the rolls to come: {spelt(line.runs)}" if line.runs else ""
                more = self.early.add(self._answer(_one_more(wanted, faces, cast), hint, wanted), who)
                more.runs[:1] = [faces + (more.runs[0] if more.runs else ())]
                faces = self._checked(more, wanted, is_answer=True) or faces
        except Postponed:  # the roll will be asked for again
            self.early.add(" ".join(faces), who)
            raise
        return faces

    def _early_line(self, wanted: Wanted, cast: Cast) -> DiceLine | None:
        """The line whose next dice are for this roll."""
        line, dice = self.early.line_for(wanted), pattern(wanted.roll.dice)
        if not (line and line.last):
            return line
        last, faces = line.last, " ".join(line.peek(dice))
        question = f"Is {faces} for {_roll_and_foe(wanted, cast)}? "
        if line.passes_a_blow(wanted):
            if line.has_damage is None and not line.is_too_long_without_damage(wanted):
                hint = f"Say n if they are {cast.name(last.roll.who)}'s {AFTER[last.label]} dice for the blow before."
                line.has_damage = not self._agrees(question, hint, wanted, unasked=False)
            if line.has_damage is not False:
                self.early.keep_for_last_blow(line, dice)
            line.has_damage = line.has_damage is not False
        elif line.changes_hands(wanted):
            if not self._agrees(question, f"They came with {cast.name(line.player)}'s dice.", wanted, unasked=False):
                return None
            line.player = ""
        return line if line.runs else None

    def _roll_from(self, line: DiceLine, wanted: Wanted, cast: Cast) -> Faces:
        is_new = not line.is_read
        if is_new:
            dice = pattern(wanted.roll.dice)
            whole = [sum(is_whole(dice, roll) for roll in as_rolled(dice, run)) for run in line.runs]
            rooms = (wanted.most_rolls - sum(whole) + own for own in whole)  # the other runs have their rolls too
            runs = zip(line.runs, rooms, strict=True)
            line.runs = [roll for run, most in runs for roll in self._read(run, most, wanted, cast)]
            line.is_read = True
        return self._checked(line, wanted, is_answer=is_new)

    def _read(self, run: Faces, most: int, wanted: Wanted, cast: Cast) -> list[Faces]:
        """A run is left whole if it is in the order of rolling, since a later roll may use other dice."""
        dice, who = pattern(wanted.roll.dice), wanted.roll.who
        first, *others = readings(dice, run, most)
        if not others:
            if run_together(first) != " ".join(run):
                _remark(f"Read as {spelt(first)}.")
            return [run] if first == list(as_rolled(dice, run)) else first
        if who in self._pairs_first:
            _remark(f"Read as {spelt(others[0] if self._pairs_first[who] else first)}.")
        elif self._reader.is_typed:
            question = f"{_roll_name(wanted, cast)}: are the rolls {spelt(first)}? "
            hint = f"Say n for {spelt(others[0])}, with the pairs thrown first."
            self._pairs_first[who] = not self._agrees(question, hint, wanted, unasked=True)
        return others[0] if self._pairs_first.get(who) else [run]

    def _checked(self, line: DiceLine, wanted: Wanted, *, is_answer: bool) -> Faces:
        """The line's next roll, or as much as it has. An impossible one is explained, and the line is dropped."""
        dice = pattern(wanted.roll.dice)
        roll = line.peek(dice) if line.runs else ()
        if is_answer and len(line.runs) == 1 and len(line.runs[0]) - len(roll) < min(dice.count, 2):
            roll = line.runs[0]  # one die over is likelier a slip than a roll
        if fault := fault_in(dice, roll):
            complain([Styled(fault, "danger")])
            line.runs = []
            return ()
        line.last = wanted
        return line.cut(roll)

    def _agrees(self, question: str, hint: str, wanted: Wanted, *, unasked: bool) -> bool:
        """Lines from a pipe or a paste cannot foresee the question, so `unasked` answers for them."""
        while self._reader.is_typed:
            answer = self._answer(f"{question}(y or n) ", hint, wanted, (*YES, *NO)).lower()
            if answer and answer in (*YES, *NO):
                return answer in YES
        return unasked

    def _answer(self, question: str, hint: str, wanted: Wanted, expected: tuple[str, ...] = ()) -> str:
        """The question comes back after a command."""
        self.were_asked = True
        while (answer := self._reader.answer(question, hint)) is not None:
            if not is_a_command(answer) or answer.strip().lower() in expected:
                return answer.strip()
            if not self._reader.is_typed:  # lines from a pipe or a paste cannot know which dice will be wanted
                break
            match self._aside(answer, is_bound=self._bound or wanted.is_logged):
                case "amend":
                    self.amendment = answer
                    raise Postponed
                case "give up":
                    answer = answer if self._bound else None
                    break
                case "ask again":
                    continue
        self._give_up(answer)
        raise _GivenUp

    def _say_verdict(self, wanted: Wanted, verdict: Judged, cast: Cast) -> None:
        """Without its figures, which may rest on dice that are not in the log yet."""
        self._bound = True
        said = (verdict.who, verdict.target, verdict.won)
        if isinstance(verdict, Attacked) and said not in self._verdicts_said and not self._logged:
            self._verdicts_said.append(said)
            verb = "hits" if verdict.won else "misses"
            _remark(f"{_name(verdict.who, wanted, cast)} {verb} {cast.name(verdict.target)}.")

    def _give_up(self, command: str | None) -> None:
        if command is not None:
            self._reader.put_back(command)
        elif not (self._bound or self._reader.ended):
            raise Refusal("Nothing was played.")
        else:
            _remark("The engine rolls the rest; `undo` takes it all back.")


def _remark(text: str) -> None:
    complain([Styled(text, "aside")])


def _name(who: str, wanted: Wanted, cast: Cast) -> str:
    """The log has a gang's attack under its first member."""
    theirs = [each for each in wanted.attacks if each.who == who]
    return gang_names(theirs[-1:], cast).get(0) or cast.name(who)


def _roll_name(wanted: Wanted, cast: Cast) -> str:
    roll = wanted.roll
    what = roll.of if wanted.label == "check" and roll.of else "extra die" if roll.joins == "bought" else wanted.label
    return f"{cast.name(roll.who)} {what}{' (second throw)' if wanted.is_repeat else ''}"


def _towards(wanted: Wanted) -> str:
    return "to" if wanted.roll.label == "damage" else "against"


def _roll_and_foe(wanted: Wanted, cast: Cast) -> str:
    foe = wanted.foe and f" {_towards(wanted)} {_name(wanted.foe, wanted, cast)}"
    return _roll_name(wanted, cast) + foe


def _one_more(wanted: Wanted, faces: Faces, cast: Cast) -> str:
    why = "it explodes, so throw again" if len(faces) >= pattern(wanted.roll.dice).count else "next die"
    return f"{_roll_and_foe(wanted, cast)} [{' '.join(faces)}] {why}: "


def _question(wanted: Wanted, cast: Cast) -> str:
    roll = wanted.roll
    terms = re.split(r"[!*]", roll.dice)[0].replace("dC", " cards") + (
        f"{roll.dice_bonus:+}" if roll.dice_bonus else ""
    )
    terms += (f" x{roll.multiplier}" if roll.multiplier > 1 else "") + (
        f" {roll.result_bonus:+}" if roll.result_bonus else ""
    )
    figures, foe = "/".join(map(str, wanted.against)), wanted.foe and _name(wanted.foe, wanted, cast)
    if figures and roll.label == "soak":
        against = f"{figures} from {foe}" if foe else figures
    elif figures and not foe and wanted.what:
        against = f"{wanted.what} ({figures})"
    else:
        against = f"{foe}'s {figures}" if foe and figures else foe or figures
    return f"{_roll_name(wanted, cast)}, {terms}{against and f' {_towards(wanted)} {against}'} (Enter rolls it): "


def _hint(wanted: Wanted, dice: Pattern) -> str:
    later = AFTER.get(wanted.label)
    if not later or (dice.count, dice.sides) != (2, 6):
        return ""
    return f"Give the {later} dice too, on the same line: 4 3 6 5"
