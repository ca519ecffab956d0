"""The list of kinds of spend that the log stores: points, Setback, die, reroll, bank and their pushed forms."""

from enum import StrEnum


class Kind(StrEnum):
    POINTS = "points"
    SETBACK = "setback"
    DIE = "die"
    SUCCEED = "succeed"
    REROLL = "reroll"
    NARRATION = "narration"
    BANK = "bank"
    CANCEL = "cancel"
    PUSHED_POINTS = "pushed-points"
    PUSHED_SETBACK = "pushed-setback"
    PUSHED_DIE = "pushed-die"
    PUSHED_SUCCEED = "pushed-succeed"


# Each spend that can be paid for in Hits, with its kind when it is.
PUSHED = {
    Kind.POINTS: Kind.PUSHED_POINTS,
    Kind.SETBACK: Kind.PUSHED_SETBACK,
    Kind.DIE: Kind.PUSHED_DIE,
    Kind.SUCCEED: Kind.PUSHED_SUCCEED,
}


def bought_by(stored: str) -> Kind:
    """What an amendment of this kind buys, however it is paid for."""
    return next((plain for plain, pushed in PUSHED.items() if pushed == stored), Kind(stored))


def is_pushed(stored: str) -> bool:
    return stored in PUSHED.values()
