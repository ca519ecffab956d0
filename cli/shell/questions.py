"""Asking a player for the faces of their real dice."""

import re
from typing import Literal, Protocol

from msgspec.structs import replace

from longbox.cli.context import Context
from longbox.cli.output.terminal import complain
from longbox.cli.shell.readers import Reader
from longbox.engine.core.dice import CARDS, Pattern, pattern
from longbox.engine.history.player_dice import Postponed, Wanted
from longbox.engine.history.rolls_in_action import REROLL
from longbox.engine.narration.grouping import gang_names
from longbox.engine.narration.spans import Styled
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Attacked, Judged
from longbox.projections.cast import Cast

_MOST_FACES = 200  # in one roll, where more rolls follow on the line
_FACE = re.compile(r"-?[0-9]{1,5}")
_SIGNS = {"+": "1", "-": "-1"} | {card.lower(): str(face) for card, face in CARDS.items()}


class Aside(Protocol):
    def __call__(self, line: str, *, is_bound: bool) -> Literal["ask again", "amend", "give up"]:
        """Deal with a command that was typed in place of dice. With `is_bound`, nothing may be played before them."""
        ...


class Questions:
    """Those of one command. Once a die is thrown or a verdict given away, the command is played whatever happens."""

    def __init__(self, context: Context, reader: Reader, aside: Aside) -> None:
        self._context, self._reader, self._aside = context, reader, aside
        self._verdicts_said: list[tuple[str, str, bool]] = []
        self._ahead: dict[str, str] = {}  # faces given early, by roller; under "" they are for whoever is asked first
        self.amendment = ""  # a spend or the like that was typed at a question, and has yet to be played
        self.were_asked = False
        self.afresh()

    def afresh(self, *, logged: bool = False) -> None:
        """With `logged`, the action is in the log already and its verdict has been told."""
        self._bound = self._logged = logged
        self._given_up = False

    def give(self, faces: str) -> None:
        if faces:
            self._ahead[""] = faces

    def has_dice_for(self, who: str) -> bool:
        return who in self._ahead

    def drop_spare(self) -> None:
        if spare := " ".join(self._ahead.values()).strip():
            complain([Styled(f"Dice not needed: {spare}.", "aside")])
        self._ahead = {}

    def ask(self, wanted: Wanted) -> tuple[int, ...] | None:
        """None leaves the roll to the engine."""
        if self._given_up or self._reader.ended:
            return None
        cast, dice = self._context.campaign.view(self._context.request.viewer).cast, pattern(wanted.roll.dice)
        who = wanted.roll.who
        if self._context.request.viewer.players:  # the attack may be one that they cannot name
            wanted = replace(wanted, what="")
        faces = self._with_answer(who, dice, (), early) if (early := self._early(wanted)) else ()
        if wanted.verdict and not faces:
            self._say_verdict(wanted, wanted.verdict, cast)
        while _is_short(dice, faces):
            why = "it explodes, so throw again" if len(faces) >= dice.count else "next die"
            so_far = f"{_roll_name(wanted, cast)} [{' '.join(map(str, faces))}] {why}: "
            self.were_asked = True
            answer = self._reader.answer(so_far if faces else _question(wanted, cast), _hint(wanted, dice))
            if answer is None or (_is_a_command(answer) and not self._reader.is_typed):
                return self._give_up(answer)  # lines from a pipe or a paste cannot know which dice will be wanted
            if _is_a_command(answer):
                match self._aside(answer, is_bound=self._bound or wanted.is_logged):
                    case "amend":
                        self.amendment = answer
                        raise Postponed
                    case "give up":
                        return self._give_up(answer if self._bound else None)
                    case "ask again":
                        continue
            if not answer.strip() and not faces:
                self._bound = True
                return None
            faces = self._with_answer(who, dice, faces, answer)
        self._bound = True
        return faces

    def _early(self, wanted: Wanted) -> str:
        """Dice that were thrown for the damage or soak are not taken for a die that a spend has bought since."""
        is_bought = wanted.roll.joins == "bought" or wanted.label == REROLL
        return self._ahead.pop("", "") or ("" if is_bought else self._ahead.pop(wanted.roll.who, ""))

    def _with_answer(self, who: str, dice: Pattern, faces: tuple[int, ...], answer: str) -> tuple[int, ...]:
        """The faces so far. Any more wait for that player's next roll. An impossible answer is explained."""
        own, _, later = answer.partition("/")
        typed = own.replace(",", " ").split()
        size = next(
            (size for size in range(1, min(len(typed), _MOST_FACES)) if _completes(dice, faces, typed[:size])),
            len(typed),
        )
        if not later and len(typed) - size >= min(dice.count, 2):  # one die over is likelier a slip than a roll
            typed, later = typed[:size], " ".join(typed[size:])
        if fault := _fault(dice, faces, words := _faces_in(dice, typed)):
            complain([Styled(fault, "danger")])
            return faces
        if later.strip():
            self._ahead[who] = f"{later} {self._ahead.get(who, '')}".strip()
        return (*faces, *map(int, words))

    def _say_verdict(self, wanted: Wanted, verdict: Judged, cast: Cast) -> None:
        """Without its figures, which may rest on dice that are not in the log yet."""
        self._bound = True
        said = (verdict.who, verdict.target, verdict.won)
        if isinstance(verdict, Attacked) and said not in self._verdicts_said and not self._logged:
            self._verdicts_said.append(said)
            verb = "hits" if verdict.won else "misses"
            complain([Styled(f"{_name(verdict.who, wanted, cast)} {verb} {cast.name(verdict.target)}.", "aside")])

    def _give_up(self, command: str | None) -> None:
        if command is not None:
            self._reader.put_back(command)
        elif not (self._bound or self._reader.ended):
            raise Refusal("Nothing was played.")
        else:
            complain([Styled("The engine rolls the rest; `undo` takes it all back.", "aside")])
        self._given_up = True


def is_dice(text: str) -> bool:
    words = _words(text.replace("/", " "))
    return bool(words) and all(_FACE.fullmatch(word) for word in words)


def _is_a_command(answer: str) -> bool:
    words = _words(answer)
    return bool(words) and not re.match(r"[\d+/-]", words[0])


def _name(who: str, wanted: Wanted, cast: Cast) -> str:
    """The log has a gang's attack under its first member."""
    theirs = [each for each in wanted.attacks if each.who == who]
    return gang_names(theirs[-1:], cast).get(0) or cast.name(who)


def _roll_name(wanted: Wanted, cast: Cast) -> str:
    roll = wanted.roll
    what = roll.of if wanted.label == "check" and roll.of else "extra die" if roll.joins == "bought" else wanted.label
    return f"{cast.name(roll.who)} {what}{' (second throw)' if wanted.is_repeat else ''}"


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
    towards = "to" if roll.label == "damage" else "against"
    return f"{_roll_name(wanted, cast)}, {terms}{against and f' {towards} {against}'} (Enter rolls it): "


def _hint(wanted: Wanted, dice: Pattern) -> str:
    later = {"attack": "damage", "defense": "soak"}.get(wanted.label)
    if not later or (dice.count, dice.sides) != (2, 6):
        return ""
    return f"Give the {later} dice too, on the same line: 4 3 6 5"


def _words(answer: str) -> list[str]:
    """Fudge dice and court cards become their numbers."""
    return [_SIGNS.get(word, word) for word in answer.lower().replace(",", " ").split()]


def _is_short(dice: Pattern, faces: tuple[int, ...]) -> bool:
    try:
        dice.take(iter(faces).__next__)
    except (StopIteration, RuntimeError):
        return True
    return False


def _faces_in(dice: Pattern, typed: list[str]) -> list[str]:
    """The top face of a ten-sided or percentile die is printed as 0 or 00."""
    top = str(dice.highest)
    return [top if dice.highest in (10, 100) and word == top[1:] else word for word in _words(" ".join(typed))]


def _completes(dice: Pattern, faces: tuple[int, ...], typed: list[str]) -> bool:
    words = _faces_in(dice, typed)
    return not _fault(dice, faces, words) and not _is_short(dice, (*faces, *map(int, words)))


def _fault(dice: Pattern, faces: tuple[int, ...], words: list[str]) -> str:
    if not words or not all(_FACE.fullmatch(word) for word in words):
        return "Type each die's face, with spaces between, or press Ctrl-C."
    possible, faces = range(dice.lowest, dice.lowest + dice.sides), (*faces, *map(int, words))
    if not all(face in possible for face in faces):
        return f"These dice show {possible[0]} to {possible[-1]}. Type each face, not the total."
    used = faces if _is_short(dice, faces) else dice.take(iter(faces).__next__)
    return f"That is too many: this roll stops after {' '.join(map(str, used))}." if used != faces else ""
