"""`roll` and `contest`: ability and power rolls against an intensity, a colour or another character."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.core.names import choice
from longbox.engine.games.case import ABILITIES, credit
from longbox.engine.games.case.gather import stat
from longbox.engine.games.case.hooks import Act, Test
from longbox.engine.games.case.protection import felt
from longbox.engine.games.case.ranks import GREEN, HIGHEST_ROLL, WHITE, colour_named, is_colour, ladder
from longbox.engine.games.case.rolls import ActionRoll, column_of, judge, passes, roll, sets_about
from longbox.engine.mechanics.stored_commands import Check, Contest
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say
from longbox.events.vocabulary import Judged

BODILY = ABILITIES[:3]


def ability_named(state: GameState, who: Character, text: str) -> str:
    return choice(text, _ranks(state, who), say("case.checks.ability-or-power", who=who.name))


def check(play: Play, command: Check) -> None:
    for who in play.characters(command.who):
        tests = tests_of(play.state, who, command.ability, command.vs, command.tactics)
        if not tests[0].resisting and not sets_about(play, act_of(tests[0])):
            continue
        if all(test.needs == WHITE for test in tests):
            play.tell(who, "case.checks.unaffected", type=command.tactics["type"])
        elif len(tests) == 1:
            passes(play, tests[0])
        else:
            _judge_tiers(play, tests)


def tests_of(
    state: GameState, who: Character, ability: str, vs: Sequence[int], options: Mapping[str, str]
) -> list[Test]:
    """One test for each intensity. `vs` among the options is a rank's name or a colour; `type` is what is resisted."""
    tactics.allow(options, ["vs", "type", "resist"])
    ability, word = ability_named(state, who, ability), options.get("vs")
    resisting = "resist" in options or "type" in options or ability == "Endurance"
    test = Test(state, who, "check", ability, _ranks(state, who)[ability], resisting)
    if vs and word is not None:
        raise Refusal("case.checks.difficulty-twice")
    named = [] if word is None or is_colour(word) else [ladder(state).named(each.strip()) for each in word.split(",")]
    intensities = sorted(limits.number(each, say("case.checks.an-intensity")) for each in vs or named)
    if "type" in options:
        if not intensities:
            raise Refusal("case.checks.no-intensity")
        left = [felt(test, options["type"].lower(), each) for each in intensities]
        return [replace(test, intensity=each) if each else replace(test, needs=WHITE) for each in left]
    needs = colour_named(word) if word and not intensities else GREEN
    return [replace(test, intensity=each) for each in intensities] or [replace(test, needs=needs)]


def act_of(test: Test) -> Act:
    return Act(test.state, test.who, test.ability.lower(), bodily=test.ability.lower() in BODILY)


def contest(play: Play, command: Contest) -> None:
    """The better colour wins, then the higher roll; a dead heat goes to the second character."""
    tactics.allow(command.tactics, [])
    state, (who, foe) = play.state, play.characters((command.who, command.target))
    (test,), (answer,) = tests_of(state, who, command.ability, (), {}), tests_of(state, foe, command.against, (), {})
    if not sets_about(play, act_of(test)):
        return
    mine, theirs = roll(play, test), roll(play, answer)
    against = roll_to_beat(mine, theirs, by=1)
    won = mine.result >= against
    short = roll_to_beat(theirs, mine, by=0) - theirs.result if won else against - mine.result
    play.emit(Judged(who.id, mine.result, against, won, short, foe.id, command.ability))
    credit(play, "contest")


def roll_to_beat(throw: ActionRoll, other: ActionRoll, by: int) -> int:
    rolls = range(1, max(HIGHEST_ROLL, other.result) + 2)
    enough = (each for each in rolls if (throw.column.colour(each), each) >= (other.colour, other.result + by))
    return next(enough, rolls.stop)


def _judge_tiers(play: Play, tests: Sequence[Test]) -> None:
    """One roll, with the hardest colour that it met and the easiest that it missed."""
    throw = roll(play, tests[0])
    colours = sorted({column_of(test, play.modifier(test.who, test.label)).needs for test in tests})
    met = [colour for colour in colours if throw.colour >= colour]
    for colour in (*met[-1:], *colours[len(met) :][:1]):
        judge(play, tests[0], throw, colour)
    credit(play, "intensity")


def _ranks(state: GameState, who: Character) -> dict[str, int]:
    powers = {power.name: power.level for power in who.sheet.powers if power.level}
    return powers | {name.title(): stat(state, who, name) for name in who.stats}
