"""ACTION rolls: percentile dice read as a colour on a rank's shifted column, and paying Karma for them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.command import Amendment
from longbox.engine.core.dice import pattern
from longbox.engine.games.case import KARMA, PERCENTILE, RULEBOOK, credit
from longbox.engine.games.case.gather import stat, traits_of
from longbox.engine.games.case.hooks import MAY, SHIFT, TRIAL, Act, Shift, Test, shift
from longbox.engine.games.case.ranks import COLOURS, GREEN, HIGHEST_ROLL, RED, WHITE, YELLOW, ladder
from longbox.engine.mechanics import pools
from longbox.engine.rulebook.hooks import Traits
from longbox.engine.toolkit import Character, GameState, Message, Part, Play, say
from longbox.events.vocabulary import Judged, Rolled

IMPOSSIBLE = RED + 1
FIRST_BORROWED = 11  # the column of Shift X


class Column(Struct, frozen=True):
    """Where a test is read, and why. The roll, the sheet and the odds all start here."""

    state: GameState
    rank: int
    shifts: Sequence[Shift]
    needs: int

    def colour(self, roll: int) -> int:
        return ladder(self.state).colour(self.rank, roll)

    def lowest_roll(self, colour: int) -> int:
        return ladder(self.state).lowest_roll(self.rank, colour)

    def reading(self, roll: int) -> Message:
        """A later spend finds the column from `rank`."""
        column = ladder(self.state).name(self.rank)
        return say("case.rolls.reads", colour=COLOURS[self.colour(roll)], column=column, rank=self.rank)

    def chances(self) -> dict[int, float]:
        """Of each colour."""
        colours = [self.colour(roll) for roll in range(1, HIGHEST_ROLL + 1)]
        return {colour: colours.count(colour) / HIGHEST_ROLL for colour in set(colours)}

    def chance(self) -> float:
        return sum(chance for colour, chance in self.chances().items() if colour >= self.needs)


class ActionRoll(Struct, frozen=True):
    result: int
    column: Column
    amendments: Sequence[Amendment]

    @property
    def colour(self) -> int:
        return self.column.colour(self.result)


def attempt(act: Act, label: str, ability: str, needs: int = GREEN, intensity: int | None = None) -> Test:
    rank = stat(act.state, act.who, ability)
    return Test(act.state, act.who, label, ability.title(), rank, needs=needs, intensity=intensity)


def resistance(
    state: GameState, who: Character, label: str, ability: str = "endurance", *, intensity: int | None = None
) -> Test:
    return Test(state, who, label, ability.title(), stat(state, who, ability), resisting=True, intensity=intensity)


def column_of(test: Test, modifier: int = 0) -> Column:
    state = test.state
    standing = () if test.who is state.narrator else SHIFT.ask(traits_of(state, test.who), test)
    given = (*test.shifts, *standing, shift("narrator", modifier))
    shifts = [each for each in given if each.columns]
    rank = ladder(state).shifted(test.rank, sum(each.columns for each in shifts))
    return Column(state, rank, shifts, test.needs if test.intensity is None else _needed(state, rank, test.intensity))


def roll(play: Play, test: Test, slot: int = 0) -> ActionRoll:
    who, ranks = test.who, ladder(play.state)
    column = column_of(test, play.modifier(who, test.label))
    amendments = play.amendments(who, test.label, slot)
    karma = sum(each.amount for each in amendments if each.kind == KARMA)
    faces, source = play.dice.throw(who.id, test.label, slot, pattern(PERCENTILE))
    throw = ActionRoll(faces[0] + karma, column, amendments)
    why = [Part(each.source, shift=each.columns, rule=each.rule) for each in column.shifts]
    why += [Part(say("case.karma.karma"), result=karma, rule=KARMA)] if karma else []
    play.emit(
        Rolled(
            who.id, test.label, faces, throw.result, result_bonus=karma, why=tuple(why), source=source,
            dice=PERCENTILE, slot=slot, of=test.shown, reads=column.reading(throw.result),
        )
    )  # fmt: skip
    credit(play, "colours", *(each.credit for each in column.shifts if each.credit))
    if ranks.reaches(column.rank, ranks.numbers[FIRST_BORROWED]):
        credit(play, "ranks", *["shifts"] * bool(column.shifts))
    if karma:
        pay_karma(play, who, karma, say("case.karma.on-roll", label=test.label), test.label, on_roll=True)
    return throw


def passes(play: Play, test: Test) -> bool:
    """An intensity far below or above the column settles it without dice."""
    needs = column_of(test, play.modifier(test.who, test.label)).needs
    if test.intensity is not None:
        credit(play, "intensity")
    if needs not in (WHITE, IMPOSSIBLE):
        return judge(play, test, roll(play, test), needs)
    intensity = ladder(play.state).name(test.intensity or 0)
    if needs == WHITE:
        play.tell(test.who, "case.rolls.automatic", label=test.label, intensity=intensity, ability=test.shown)
    else:
        credit(play, "impossible-actions")
        play.tell(test.who, "case.rolls.impossible", intensity=intensity, ability=test.shown)
    return needs == WHITE


def sets_about(play: Play, act: Act, traits: Traits | None = None) -> bool:
    """Apply the refusals and the rolls that come before any act. False if the act is lost."""
    traits = traits or traits_of(act.state, act.who)
    for cause in MAY.ask(traits, act):
        play.forbid(act.who, cause)
    for trial in TRIAL.ask(traits, act):
        credit(play, trial.rule)
        if not passes(play, trial.test):
            play.tell(act.who, trial.failure)
            return False
    return True


def judge(play: Play, test: Test, throw: ActionRoll, needs: int) -> bool:
    against = throw.column.lowest_roll(needs)
    won = throw.colour >= needs
    short = 0 if won or needs == IMPOSSIBLE else against - throw.result
    play.emit(Judged(test.who.id, throw.result, against, won, short, what=test.shown))
    return won


def checked(play: Play, test: Test, row: Mapping[str, str]) -> str:
    """Roll on a row of results and return the result. The roll counts as won if that is "none"."""
    throw = roll(play, test)
    safe = (colour for colour, name in enumerate(COLOURS) if row[name] == "none")
    judge(play, test, throw, next(safe, IMPOSSIBLE))
    return row[COLOURS[throw.colour]]


def endures(play: Play, who: Character, label: str, needs: int = GREEN) -> bool:
    return passes(play, replace(resistance(play.state, who, label), needs=needs))


def duration(play: Play, who: Character, dice: str, unit: Literal["turns", "hours", "months"]) -> int:
    return play.roll(who, "duration", dice, of=say(f"case.units.{unit}")).result


def pay_karma(
    play: Play, who: Character, amount: int, reason: Message, label: str = "", *, on_roll: bool = False
) -> None:
    """`on_roll` ties it to the roll that they have just made, whose `label` is given if the Karma adds to it."""
    target, roll = who.id if label else "", play.rolls.latest[who.id] if on_roll else 0
    pools.pay(play, [(who, KARMA)], amount, reason, target=target, label=label, roll=roll)
    credit(play, "karma")


def _needed(state: GameState, rank: int, intensity: int) -> int:
    figures = RULEBOOK.values(state, "intensity")
    lead = ladder(state).column(rank) - ladder(state).column(intensity)
    if lead >= figures["automatic"]:
        return WHITE
    if -lead >= figures["impossible"] and "impossible-actions" in state.rules:
        return IMPOSSIBLE
    return GREEN if lead > 0 else YELLOW if lead == 0 else RED
