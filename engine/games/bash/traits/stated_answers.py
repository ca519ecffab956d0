"""Hook answers written in a TOML entry's `answers` list, with no Python: their fields, and how they are applied."""

from fractions import Fraction
from typing import Any

import msgspec

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.traits.answers import Adjustment, Figure, Guard
from longbox.engine.games.bash.traits.questions import Act, Blow
from longbox.engine.rulebook.entries import Entry
from longbox.engine.rulebook.hooks import Trait
from longbox.events.message import Message, say
from longbox.events.sheet import Record

Amount = int | str  # a number, "level", or the name of one of the entry's `values`


class Stated(Record, frozen=True, kw_only=True, tag_field="hook"):
    on: str | tuple[str, ...] = ""


class StatedFigure(Stated, frozen=True, tag="figure"):
    instead: Amount | None = None
    add: Amount | None = None
    times: Amount | float | None = None
    most: Amount | None = None
    loses: float | None = None
    per_level: bool = False

    @property
    def amounts(self) -> dict[str, Amount | float]:
        given = {"instead": self.instead, "add": self.add, "times": self.times, "most": self.most, "loses": self.loses}
        return {name: amount for name, amount in given.items() if amount is not None}

    def figure(self, level: int, values: dict[str, Any]) -> Figure:
        def worked_out(amount: Amount | float) -> Any:
            if isinstance(amount, str):
                return level if amount == "level" else values[amount]
            return Fraction(str(amount)) if isinstance(amount, float) else amount

        scale = level if self.per_level else 1
        return Figure(**{name: worked_out(amount) * scale for name, amount in self.amounts.items()})

    def answer(self, trait: Trait, question: Any) -> Figure:
        return self.figure(trait.level, RULEBOOK.values(question.state, trait.rule))


class StatedBuild(StatedFigure, frozen=True, tag="build"):
    """A sheet is read outside any campaign, so it takes the built-in `values`."""

    def answer(self, trait: Trait, question: Any) -> Figure:
        return self.figure(trait.level, RULEBOOK[trait.rule].values)


class StatedAdjustment(Stated, frozen=True, tag="adjust"):
    tags: tuple[str, ...] = ()
    hit_stat: str | None = None
    harm: str | None = None
    tactic: str = ""  # it applies only when this is declared

    def answer(self, trait: Trait, act: Act) -> Adjustment | None:
        applies = not self.tactic or self.tactic in act.tactics
        return Adjustment(self.tags, hit_stat=self.hit_stat, harm=self.harm) if applies else None


class StatedWhyNot(Stated, frozen=True, tag="may"):
    why: str  # a message's key
    tactic: str = ""  # it applies only when this is declared

    def answer(self, trait: Trait, act: Act) -> Message | None:
        return say(self.why) if not self.tactic or self.tactic in act.tactics else None


class StatedGuard(Stated, frozen=True, tag="guard"):
    helpless: bool
    why: str = ""  # a message's key
    unless: frozenset[str] = frozenset()  # it does not apply to an attack with any of these tags

    def answer(self, trait: Trait, blow: Blow) -> Guard | None:
        return Guard(self.helpless, why=self.why and say(self.why)) if self.unless.isdisjoint(blow.tags) else None


Answers = list[StatedFigure | StatedBuild | StatedAdjustment | StatedWhyNot | StatedGuard]


def wire_answers(key: str, entry: Entry) -> None:
    """Raises LookupError for a hook, field, topic or figure that does not exist."""
    try:
        answers = msgspec.convert(entry.answers, Answers)
    except msgspec.ValidationError as error:
        raise LookupError(f'The rule "{key}" has a faulty answer: {error}') from error
    for written, stated in zip(entry.answers, answers, strict=True):
        for amount in stated.amounts.values() if isinstance(stated, StatedFigure) else ():
            if isinstance(amount, str) and amount not in ("level", *entry.values):
                raise LookupError(f'The rule "{key}" has no figure "{amount}" among its values.')
        RULEBOOK.hooks[written["hook"]](key, on=stated.on, steady=True)(stated.answer)
