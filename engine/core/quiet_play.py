"""`Hushed`: a `Play` for applying a rule many times over, which logs each result without narrating it."""

from collections import Counter

from msgspec.structs import replace

from longbox.engine.core.play import Play
from longbox.events.message import Wording
from longbox.events.vocabulary import EffectBegan, EffectEnded, Event, Happened, Judged, Rolled


class Hushed(Play):
    """Part of another play. Dice and changes of state are logged quietly, and what would be told is only counted."""

    __slots__ = ("told",)

    def __init__(self, play: Play) -> None:
        for name in Play.__slots__:
            setattr(self, name, getattr(play, name))
        self.told = Counter[tuple[str, Wording]]()  # by `what` and `text`

    def emit(self, event: Event) -> None:
        match event:
            case Happened():
                self.told[event.what, event.text] += 1
            case Judged():
                pass
            case Rolled() | EffectEnded():
                super().emit(replace(event, quiet=True))
            case EffectBegan():
                super().emit(replace(event, effect=replace(event.effect, quiet=True)))
            case _:
                super().emit(event)
