"""Formatting percentages, counts with their plurals, and local times."""

from datetime import datetime


def percent(chance: float) -> str:
    """Only what is impossible or certain reads as 0% or 100%."""
    if round(chance, 12) in (0, 1):
        return f"{abs(chance):.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def local_time(time: str) -> datetime:
    """The log keeps UTC; people settle things by the clock on the wall."""
    return datetime.fromisoformat(time).astimezone()
