"""Parsing typed dates and durations such as "2 weeks", and calendar arithmetic for months, ages and birthdays."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta

from longbox.events.refusal import Refusal
from longbox.events.sheet import Record

MINUTE = timedelta(minutes=1)
HOUR, DAY, WEEK = 60, 1440, 10080
LONGEST_YEARS = 1000
LAST_YEAR = 8999
CENTURY_TURNS = 30  # as in a spreadsheet, 29 is 2029 and 30 is 1930
_UNITS = {
    "m min mins minute minutes": (0, 1),
    "h hr hrs hour hours": (0, HOUR),
    "d day days": (0, DAY),
    "w wk wks week weeks": (0, WEEK),
    "mo mos month months": (1, 0),
    "y yr yrs year years": (12, 0),
}
_PIECE = re.compile(r"\s*([0-9]{1,9})\s*([a-z]+)[\s,]*")
_YEAR_LAST = r"([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.] ?([0-9]{4})"
_SHORT_YEAR = r"((?:(?:[0-9]{1,2}(?:st|nd|rd|th)?|[a-zA-Z]{3,9})[-/., ]{1,2}){2})'?([0-9]{2})"
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Duration(Record, frozen=True):
    months: int = 0
    minutes: int = 0

    def times(self, count: int) -> "Duration":
        return Duration(self.months * count, self.minutes * count)

    @property
    def most_times(self) -> int:
        """How many of it one step of the clock can hold."""
        return int(LONGEST_YEARS / (self.months / 12 + self.minutes / (366 * DAY)))

    def after(self, moment: datetime) -> datetime:
        _check_year(moment.year + self.months // 12 + self.minutes // (366 * DAY))  # before it could overflow
        later = add_months(moment, self.months) + self.minutes * MINUTE
        _check_year(later.year)
        return later


def duration(text: str) -> Duration:
    """Such as "3h", "2 weeks" or "1y6mo"."""
    months = minutes = position = 0
    lowered = text.lower()
    while piece := _PIECE.match(lowered, position):
        unit = next((unit for names, unit in _UNITS.items() if piece[2] in names.split()), None)
        if unit is None:
            break
        months, minutes, position = months + int(piece[1]) * unit[0], minutes + int(piece[1]) * unit[1], piece.end()
    if position < len(lowered) or not months + minutes:
        raise Refusal("calendar.not-a-duration", text=text[:200])
    if months / 12 + minutes / (366 * DAY) > LONGEST_YEARS:
        raise Refusal("calendar.too-far", most=LONGEST_YEARS)
    return Duration(months, minutes)


def date_from(text: str) -> date:
    """Year first, a named month, or day and month in an order that only one reading allows."""
    bare = re.sub(r"[t\s]\d\d?:\d\d(:\d\d(\.\d+)?)?\s*(z|am|pm|[+-]\d\d:?\d\d)?$", "", text.strip().lower()[:200])
    bare = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", bare)
    year_first_too = re.fullmatch(r"(\d\d)-(\d\d)-(\d\d)", bare)
    bare = _with_century(bare)
    pieces = [piece for piece in re.findall(r"[0-9]+|[a-z]{3,}", bare) if piece[:3] not in _WEEKDAYS]
    numbers = [piece for piece in pieces if piece.isdigit()]
    named = [_MONTHS.index(piece[:3]) + 1 for piece in pieces if piece[:3] in _MONTHS]
    years = [number for number in numbers if len(number) == 4]
    rest = [int(number) for number in numbers if len(number) <= 2]
    readings: set[date] = set()
    if len(years) == 1 and len(pieces) == len(named) + len(rest) + 1 == 3 and rest:
        _check_year(int(years[0]))
        orders = [named + rest] if named or numbers[0] == years[0] else [rest, rest[::-1]]
        for month, day in orders:
            if int(years[0]) and 1 <= month <= 12 and 1 <= day <= _days_in(int(years[0]), month):
                readings.add(date(int(years[0]), month, day))
    if year_first_too:
        with suppress(ValueError):
            readings.add(date(_full_year(year_first_too[1]), int(year_first_too[2]), int(year_first_too[3])))
    if len(readings) > 1:
        raise Refusal("calendar.ambiguous-date", text=text, readings=tuple(sorted(map(str, readings))))
    if not readings:
        raise Refusal("calendar.not-a-date", text=text[:200])
    return readings.pop()


def day_comes_first(text: str) -> bool | None:
    """In a date such as 17/05/2001. None when the text does not show."""
    found = re.match(_YEAR_LAST, _with_century(text))
    if not found or (int(found[1]) > 12) == (int(found[2]) > 12):
        return None
    return int(found[1]) > 12


def year_first(text: str, *, day_first: bool) -> str:
    """A date such as 01/02/2003 with its order made plain. Any other text gives nothing."""
    if not (found := re.match(_YEAR_LAST, text := _with_century(text))):
        return ""
    day, month = (found[1], found[2]) if day_first else (found[2], found[1])
    return f"{found[3]}-{month}-{day}{text[found.end() :]}"


def midnight(day: date) -> datetime:
    return datetime(day.year, day.month, day.day)


def add_months(moment: datetime, months: int) -> datetime:
    """The same day of the month, or the last if that month is shorter."""
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    if not 1 <= year <= 9998:
        raise Refusal("calendar.off-the-calendar", year=year)
    return moment.replace(year=year, month=month + 1, day=min(moment.day, _days_in(year, month + 1)))


def months_old(born: date, now: datetime) -> int:
    months = (now.year - born.year) * 12 + now.month - born.month
    return max(0, months - (add_months(midnight(born), months) > now))


def anniversaries(born: date, start: datetime, end: datetime) -> Iterator[datetime]:
    """Each birthday after `start`, up to `end`."""
    for months in range(months_old(born, start) // 12 * 12 + 12, months_old(born, end) + 1, 12):
        yield add_months(midnight(born), months)


def _with_century(text: str) -> str:
    """A year of two digits, which comes last, as it does in 17-May-01 and 5/17/01."""
    found = re.fullmatch(_SHORT_YEAR, text)
    return f"{found[1]}{_full_year(found[2])}" if found else text


def _full_year(digits: str) -> int:
    return int(digits) + (2000 if int(digits) < CENTURY_TURNS else 1900)


def _check_year(year: int) -> None:
    if year > LAST_YEAR:
        raise Refusal("calendar.ended", year=LAST_YEAR)


def _days_in(year: int, month: int) -> int:
    return 31 if month == 12 else (date(year, month + 1, 1) - date(year, month, 1)).days
