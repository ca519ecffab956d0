"""The "Spend?" question that `play` asks after a roll, and the command that each answer stands for."""

from msgspec.structs import replace

from longbox.cli.output.spelling import as_typed
from longbox.cli.shell.questions import NO, YES
from longbox.cli.shell.typed_dice import is_dice
from longbox.engine.core.outcome import Offer
from longbox.events.message import NextStep

_TO_WIN = "to-win"


def question_for(offer: Offer, *, is_last: bool) -> str:
    """With `is_last`, nothing more will be asked about the action."""
    number, no = "a number, " * (_TO_WIN in offer.step.options), "just play on" if is_last else "Enter for no"
    return f"{offer.step.verb.title()}? (y, {number}or {no}) "


def hint_for(awaited: str, coming: str, *, is_last: bool) -> str:
    """`awaited` names the real dice that will be asked for if the offer is declined, and `coming` who is next."""
    if not (awaited or is_last):
        return "There is more to come after this offer."
    onward = f"the {awaited} dice" if awaited else f"{coming}'s attack" if coming else "the next action"
    return f"To decline, just type {onward}. Enter alone declines too."


def is_a_throw(answer: str) -> bool:
    """One number alone is points to spend."""
    return is_dice(answer) and len(answer.replace(",", " ").replace("/", " / ").split()) > 1


def is_no(answer: str) -> bool:
    return answer.strip().lower() in NO


def command_for(offer: Offer, answer: str) -> str:
    """Any answer but yes or a number is a command in its own right."""
    said, step = answer.strip().lower(), offer.step
    if said.isdecimal():
        step = step if _TO_WIN in step.options else NextStep("spend", step.words[:1])
        options = {word: value for word, value in step.options.items() if word != _TO_WIN}
        step = replace(step, words=(*step.words, said), options=options)
    elif said not in YES:
        return answer
    return as_typed(step, in_full=False)
