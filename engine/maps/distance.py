"""Distance and range on the grid, how diagonals count, and the squares along a straight line."""

from collections.abc import Iterator

from longbox.events.places import Cell, Position


def gaps(one: Position, other: Position) -> tuple[int, int, int]:
    """Along each axis, between their nearest squares. Adjacent is 1."""
    x, y, z, size = one
    far_x, far_y, far_z, far_size = other
    return (
        max(0, far_x - x - size + 1, x - far_x - far_size + 1),
        max(0, far_y - y - size + 1, y - far_y - far_size + 1),
        max(0, far_z - z - size + 1, z - far_z - far_size + 1),
    )


def distance(one: Position, other: Position, alternating: bool = False) -> int:
    """A diagonal step counts 1 or, if `alternating`, 1 and 2 in turn."""
    _, middle, longest = sorted(gaps(one, other))
    return longest + middle // 2 if alternating else longest


def heading(start: Position, end: Position) -> Cell:
    """From centre to centre, in half squares."""
    return 2 * (end.x - start.x) + end.size - start.size, 2 * (end.y - start.y) + end.size - start.size


def straight_on(start: Position, direction: Cell, squares: int, alternating: bool = False) -> Iterator[Position]:
    """Each step of a straight flight of so many squares. A direction of 0,0 has none."""
    longest = max(map(abs, direction))
    for step in range(1, squares + 1 if longest else 0):
        across, down = (_rounded(step * each, longest) for each in direction)
        if alternating and step + min(abs(across), abs(down)) // 2 > squares:
            return
        yield start._replace(x=start.x + across, y=start.y + down)


def cells_of(position: Position) -> list[Cell]:
    x, y, _, size = position
    return [(x + across, y + down) for down in range(size) for across in range(size)]


def _rounded(above: int, below: int) -> int:
    """Halves go away from zero, so that a mirrored line has mirrored squares."""
    whole = (2 * abs(above) + below) // (2 * below)
    return whole if above >= 0 else -whole
