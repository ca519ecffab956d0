"""The printed line for a roll: its dice, its sum, and where each bonus came from."""

from collections.abc import Iterator
from functools import lru_cache

from longbox.engine.core.contract import Game
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.templates import words
from longbox.events.format_1 import joining
from longbox.events.vocabulary import Part, Rolled, Stood


def roll_line(roll: Rolled | Stood, roller: str, game: Game) -> Line:
    if type(roll) is Stood and (flat := _flat_line(roll, roller, game)):
        return flat
    if isinstance(roll, Rolled):
        symbols = game.terms.faces.get(roll.dice[-1], {}) if roll.why or joining(roll) == "bought" else {}
        dice = f"[{' '.join([symbols.get(face) or str(face) for face in roll.faces])}]"
        what, reads, marks = _subject(roll), str(roll.reads), _marks(roll)
    else:
        what, dice, reads, marks = roll.label, str(roll.average), "", (words("rolls.static"),)
    multiplies = not reads and (roll.multiplier != 1 or any(part.multiplier for part in roll.why))
    sums = (
        (f"{roll.dice_bonus:+}" if roll.dice_bonus else "")
        + (f" x{roll.multiplier}" if multiplies else "")
        + (f" {roll.result_bonus:+}" if roll.result_bonus else "")
    )
    if type(roll) is Stood and multiplies and roll.result not in (0, figure := _static_figure(roll)):
        sums += words("rolls.converted", figure=figure)
    notes = "; ".join(_sources(roll.why, game) + marks)
    return [
        f"  {roller} {what}: {dice}{sums} = ",
        Styled(str(roll.result), "strong"),
        *([f", {reads}"] if reads else ()),
        Styled(notes and f"  ({notes})", "aside"),
    ]


def _flat_line(roll: Stood, roller: str, game: Game) -> Line | None:
    """A flat figure has no sum to show, unless something multiplies it."""
    flat = next((part for part in roll.why if part.rule == game.terms.flat_part), None)
    if not flat or roll.multiplier != 1:
        return None
    others = _sources(tuple(part for part in roll.why[1:] if part is not flat), game)
    figure = roll.average + flat.result
    notes = "; ".join((f"{flat.source} {figure}" if others or figure != roll.result else str(flat.source), *others))
    return [f"  {roller} {roll.label}: ", Styled(str(roll.result), "strong"), Styled(f"  ({notes})", "aside")]


def _subject(roll: Rolled) -> str:
    if joining(roll) == "bought":
        return words("rolls.extra-die", label=roll.of)
    if not roll.of:
        return roll.label
    return str(roll.of) if roll.label == "check" else f"{roll.label} ({roll.of})"


def _marks(roll: Rolled) -> tuple[str, ...]:
    entered = (words("rolls.entered"),) if roll.source == "entered" else ()
    return entered if roll.kept else (*entered, words("rolls.not-kept"))


@lru_cache(maxsize=1024)  # the same few parts make up most of a campaign's rolls
def _sources(why: tuple[Part, ...], game: Game) -> tuple[str, ...]:
    return tuple(_each_source(why, game))


def _each_source(why: tuple[Part, ...], game: Game) -> Iterator[str]:
    """A spend that added nothing to the sum is named last."""
    terms = game.terms
    parts = [part for part in why if game.rule_of(part) not in terms.untold_parts]
    idle = [part for part in parts[1:] if game.rule_of(part) in terms.spent_parts and not (part.dice or part.result)]
    parts = [part for part in parts if part not in idle]
    multiplying = [part for part in parts if part.multiplier or not (part.dice or part.result or part.shift)]
    if multiplying:
        first, *rest = multiplying
        yield f"{first.source} {first.multiplier}" + "".join(
            f" {'-' if part.multiplier < 0 else '+'} {part.source} {abs(part.multiplier)}" for part in rest
        )
    yield from (words("rolls.dice-part", source=part.source, dice=part.dice) for part in parts if part.dice)
    yield from (f"{part.source} {part.result:+}" for part in parts if part.result)
    yield from (words("rolls.shift-part", source=part.source, shift=part.shift) for part in parts if part.shift)
    yield from (str(part.source) for part in idle)


def _static_figure(roll: Stood) -> int:
    return (roll.average + roll.dice_bonus) * (roll.multiplier or 1) + roll.result_bonus
