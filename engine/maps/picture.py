"""Merging a fight's scenes into the shapes of one SVG picture, each drawn once and shown for a run of steps."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from longbox.engine.maps.scene import Patch, Scene, Stroke, Token, Window
from longbox.events.places import Cell

T = TypeVar("T")
Point = tuple[float, float]
MOST_RULED = 150  # squares a side, past which grid lines would only make it grey


class Drawn(Struct, Generic[T]):
    thing: T
    first: int
    last: int


class Picture(Struct, frozen=True):
    window: Window  # holds every step
    frames: list[Drawn[Window]]  # each step's own, so that one long flight does not shrink them all
    last: int  # the number of the last step, counting from 0
    patches: list[Drawn[Patch]]
    walls: list[Drawn[Stroke]]
    spots: list[Drawn[tuple[str, Cell]]]
    trails: list[Drawn[tuple[Point, Point]]]  # from where someone was at the step before
    tokens: list[Drawn[Token]]

    @property
    def grid(self) -> str:
        """As an SVG path."""
        x, y, wide, tall = self.window.x, self.window.y, self.window.wide, self.window.tall
        if max(wide, tall) > MOST_RULED:
            return ""
        uprights = (f"M{each} {y}v{tall}" for each in range(x, x + wide + 1))
        return "".join([*uprights, *(f"M{x} {each}h{wide}" for each in range(y, y + tall + 1))])

    @property
    def key(self) -> dict[str, str]:
        """Names by label."""
        return dict(sorted((shape.thing.label, shape.thing.name) for shape in self.tokens))


def picture_of(scenes: Sequence[Scene | None]) -> Picture | None:
    """A step with no scene is blank. None if all are."""
    windows = [scene.window for scene in scenes if scene]
    if not windows:
        return None
    x, y = min(each.x for each in windows), min(each.y for each in windows)
    wide, tall = max(each.x + each.wide for each in windows) - x, max(each.y + each.tall for each in windows) - y
    steps = [scene or Scene("", windows[0], [], [], {}, []) for scene in scenes]
    centres = [{token.name: _centre(token) for token in scene.tokens} for scene in steps]
    trails = (
        [(before[name], centre) for name, centre in now.items() if before.get(name, centre) != centre]
        for before, now in zip([centres[0], *centres], centres, strict=False)
    )
    return Picture(
        Window(x, y, wide, tall),
        _runs([scene.window] for scene in steps),
        len(steps) - 1,
        _runs([*scene.zones, *([Patch("", tuple(scene.marks.cells))] if scene.marks else [])] for scene in steps),
        _runs(scene.walls for scene in steps),
        _runs(scene.spots.items() for scene in steps),
        _runs(trails),
        sorted(_runs(scene.tokens for scene in steps), key=lambda shape: (not shape.thing.down, -shape.thing.size)),
    )


def _centre(token: Token) -> Point:
    return token.position[0] + token.size / 2, token.position[1] + token.size / 2


def _runs(steps: Iterable[Iterable[T]]) -> list[Drawn[T]]:
    shapes: list[Drawn[T]] = []
    latest: dict[T, Drawn[T]] = {}
    for step, things in enumerate(steps):
        for thing in things:
            if (shape := latest.get(thing)) and shape.last >= step - 1:
                shape.last = step
            else:
                latest[thing] = Drawn(thing, step, step)
                shapes.append(latest[thing])
    return shapes
