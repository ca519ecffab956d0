"""`push`: paying Hits for points on a roll, a Hero Die, or more from a power."""

from collections.abc import Sequence
from typing import Annotated

from longbox.engine.commands.play.spend import do_or_insert, feat_detail, feat_named, spend_on_roll
from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import someone
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.request import Draft
from longbox.engine.core.roll_options import tactics_from
from longbox.engine.games.bash.rolls.spend_kinds import Kind
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.toolkit import GameState, Play, say
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import ActionNumber, Argument, Misuse, Name, OnLabel, Option, Roller, Tactics, flag
from longbox.engine.verbs.verb import SeatMay, writes

MOST_LEVELS = 100


class PushFeat(Command, frozen=True, tag="push"):
    who: str
    use: str
    detail: str = ""
    tactics: dict[str, str] = {}

    def decide(self, play: Play) -> None:
        from longbox.engine.games.bash.points.hero_die import go_for_broke

        go_for_broke(play, play.character(self.who), self.use, self.detail, self.tactics)


class PushPower(Command, frozen=True, tag="push_power"):
    who: str
    power: str
    levels: int = 0
    ignore: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    exhausted: bool = False

    def decide(self, play: Play) -> None:
        from longbox.engine.games.bash.points.stunts import push_power

        push_power(play, play.character(self.who), self)


@writes(
    "After a roll",
    "push Ember",
    example_options=["to-win"],
    rolls=True,
    redecides=True,
    seat=SeatMay(
        "after-a-roll", ("to_win", "die", "use", "ignore", "add", "exhausted", "on", "action", "tactics", "dice")
    ),
)
def push(
    call: Call,
    name: Roller,
    amount: Annotated[
        int | None, Argument("number", "Points on the last roll, or levels of a power.", last=True)
    ] = None,
    *,
    power: Annotated[str, Argument("power", "The power to raise.", joined=True)] = "",
    to_win: Annotated[bool | None, flag("Just enough points to turn the roll.")] = None,
    die: Annotated[bool, flag("Go for broke: a Hero Die, spent at once.")] = False,
    use: Annotated[str, Option("use", "What the die does, as for `spend`.", word="as")] = "",
    ignore: Annotated[Sequence[str], Option("text", "Shed it for a page.", "LIMITATION", entries=("limitation",))] = (),
    add: Annotated[Sequence[str], Option("text", "Have it for a page.", "ENHANCEMENT", entries=("enhancement",))] = (),
    exhausted: Annotated[bool, flag("Use a power that has run out.")] = False,
    on: OnLabel = "",
    action: ActionNumber = None,
    tactics: Tactics = (),
) -> Outcome | Plan:
    """Pay Hits for points on a roll, a Hero Die, or more from a power."""
    die = die or bool(use)
    if power:
        if to_win or die or on or tactics:
            raise Misuse("bash.push.not-for-power")
        return do_or_insert(call, _pushing(name, power, amount, ignore, add, exhausted), action)
    if to_win is None:  # a Python call that asks for nothing else
        to_win = amount is None and not die
    if ignore or add or exhausted or (amount is not None) + to_win + die != 1:
        raise Misuse("bash.push.say-what")
    in_bash(someone(call.campaign.table(), name))
    feat, detail = feat_named(call.campaign.table(), use, {"on": on}, tactics)

    def draft(state: GameState) -> Command:
        who = someone(state, name)
        return PushFeat(who.id, feat, feat_detail(call, state, who, feat, detail), tactics_from(tactics))

    if feat:
        return do_or_insert(call, draft, action)
    return spend_on_roll(
        call, Kind.PUSHED_DIE if die else Kind.PUSHED_POINTS, name, amount, use=use, label=on, action=action
    )


@writes(rolls=True, redecides=True)
def push_power(
    call: Call,
    name: Name,
    power: Annotated[str, Argument("power")],
    levels: int | None = None,
    *,
    ignore: Sequence[str] = (),
    add: Sequence[str] = (),
    exhausted: bool = False,
    action: int | None = None,
) -> Outcome | Plan:
    """For one page, raise a power, `ignore` limitations, `add` enhancements, or use it though it is `exhausted`."""
    return do_or_insert(call, _pushing(name, power, levels, ignore, add, exhausted), action)


def _pushing(
    name: str, power: str, levels: int | None, ignore: Sequence[str], add: Sequence[str], exhausted: bool
) -> Draft:
    usual = 0 if ignore or add or exhausted else 1
    raised = usual if levels is None else limits.number(levels, say("bash.push.levels"), 1, MOST_LEVELS)

    def draft(state: GameState) -> Command:
        who = in_bash(someone(state, name))
        named = game_of(who).uses.power_named(state, who, power)
        return PushPower(
            who.id, named, raised, tuple(map(limits.name, ignore)), tuple(map(limits.name, add)), exhausted
        )

    return draft
