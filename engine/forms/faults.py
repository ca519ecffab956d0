"""Collecting the errors and notices in a file that someone wrote, each with its place, to report them together."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from longbox.engine.core.names import squash
from longbox.events.message import Message, Wording, say
from longbox.events.refusal import Refusal

T = TypeVar("T")
U = TypeVar("U")
Place = Sequence[int | Wording]  # keys and the numbers of list entries, such as ("powers", 2, "level")
Rules = Mapping[str, str]
MOST_SHOWN = 50


def worded(place: Place) -> Wording:
    parts = tuple(say("forms.entry", number=each) if isinstance(each, int) else each for each in place if each)
    return say("forms.place", parts=parts) if parts else ""


def placed(where: Wording, what: Wording) -> Message:
    return say("forms.placed", where=where, what=what)


def fault_from(refusal: Refusal) -> Message:
    """A refusal's cause, details and hint as one message."""
    return say("forms.refused", why=refusal.message, faults=refusal.faults, advice=refusal.advice)


class Faults:
    """The faults and notices found while a file is read. `describe` puts a place into words."""

    def __init__(self, describe: Callable[[Place], Wording] = worded, rules: Rules | None = None) -> None:
        self.rules: Rules = rules or {}  # the campaign's optional rules, which may widen what a sheet can hold
        self.found: list[Message] = []
        self.notices: list[Message] = []
        self._describe = describe
        self._place: list[int | Wording] = []
        self._faulty: set[Place] = set()
        self._first: dict[Place, Message] = {}  # by outermost key

    @contextmanager
    def at(self, place: int | Wording) -> Generator[None]:
        """Faults added inside are placed here, and a refusal becomes one."""
        self._place.append(place)
        try:
            yield
        except Refusal as refusal:
            self.add(fault_from(refusal))
        finally:
            self._place.pop()

    def add(self, fault: Wording) -> None:
        """Past `MOST_SHOWN` a fault is only counted, so its place is not looked up."""
        self.found.append(self._placed(fault) if len(self.found) < MOST_SHOWN else placed("", fault))
        self._faulty.add(squashed(self._place))
        self._first.setdefault(squashed([each for each in self._place if each][:1]), self.found[-1])

    def first_under(self, key: str) -> Message | None:
        return self._first.get(squashed([key]))

    def excuse(self, key: str) -> None:
        """A misspelling of this key is already a fault, so it is not reported as missing too."""
        self._faulty.add(squashed((*self._place, key)))

    def notice(self, notice: Wording) -> None:
        self.notices.append(self._placed(notice))

    def required(self, value: T | None, key: str, stand_in: T) -> T:
        """Call it at the place where the form was filled. A key whose value was faulty is not missing as well."""
        if value is not None and value != "":
            return value
        with self.at(key):
            if squashed(self._place) not in self._faulty:
                self.add(say("forms.missing"))
        return stand_in

    def each(self, key: str, items: Iterable[T], make: Callable[[T], U]) -> tuple[U, ...]:
        """Make every item of a list. One that is refused is left out, and is a fault at its entry."""
        made: list[U] = []
        for number, item in enumerate(items, 1):
            with self.at(key), self.at(number):
                made.append(make(item))
        return tuple(made)

    def refuse_if_any(self, source: Wording) -> None:
        if count := len(self.found):
            more = [say("forms.more", count=count - MOST_SHOWN)] if count > MOST_SHOWN else []
            raise Refusal("forms.faults", details=self.found[:MOST_SHOWN] + more, source=source, count=count)

    def _placed(self, what: Wording) -> Message:
        return placed(self._describe([each for each in self._place if each]), what)


def squashed(place: Place) -> tuple[int | Wording, ...]:
    """The same place, however its keys are spelt."""
    return tuple(squash(each) if isinstance(each, str) else each for each in place)
