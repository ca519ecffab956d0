"""Numbering an action's rolls, so that each verdict and spend names the roll that it is about."""

from msgspec.structs import replace

from longbox.events.vocabulary import Event, Judged, Rolled, Spent, Stood


class RollNumbers:
    """A verdict follows its rolls. A spend comes before its roll, unless it names the roll itself."""

    __slots__ = ("_count", "_waiting", "latest")

    def __init__(self) -> None:
        self._count = 0
        self._waiting: dict[tuple[str, str], list[int]] = {}  # by roller and label: places of spends among the events
        self.latest: dict[str, int] = {}  # by roller: their last roll that counts

    def numbered(self, roll: Rolled | Stood, events: list[Event]) -> Event:
        self._count = number = self._count + 1
        if type(roll) is not Rolled or (roll.kept and not roll.joins):
            self.latest[roll.who] = number
            if self._waiting:
                for place in self._waiting.pop((roll.who, roll.label), ()):
                    events[place] = replace(events[place], roll=number)
        return replace(roll, id=number)

    def judged(self, verdict: Judged) -> Event:
        return replace(verdict, roll=self.latest.get(verdict.who, 0), opposed=self.latest.get(verdict.target, 0))

    def spent(self, spend: Spent, place: int) -> Event:
        if spend.label and not spend.roll:
            self._waiting.setdefault((spend.target, spend.label), []).append(place)
        return spend
