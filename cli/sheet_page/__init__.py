"""Rendering a character's sheet as a printable HTML page: its tick-box tracks, and the font size that fits."""

from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from longbox.cli.output.sheet import facts_text, hits_text, pools_text, standing_sections
from longbox.cli.pages import templates_in
from longbox.engine.core.games import game
from longbox.engine.mechanics.pools import pool_title
from longbox.events.sheet import HERO_ROLES

SIZES = (11, 10, 9, 8, 7, 6, 5)  # of printed type, in points
# What A4 and Letter both have room for under the heading, in points, in each of two columns.
COLUMN_WIDTH, COLUMN_HEIGHT = 245, 520
LETTER_WIDTH, LINE_HEIGHT, HEADING_LINES = 0.6, 1.35, 2.2  # in sizes of type; the first allows for a wide font
BOXES = 10  # in a row; a pool that holds more than two rows gets a line to write on
TRACKS_IN_A_ROW, TRACK_HEIGHT = 3, 44  # as printed; the height is in points


class PoolBoxes(NamedTuple):
    """A pool, with room to keep count of it in pencil."""

    title: str
    amount: int
    boxes: int
    parts: str  # of a pool that the game adds up from several


def sheet_page(data: dict[str, Any]) -> str:
    guide = data["guide"]
    rules = [f"{', '.join(rule['names'])}: {rule['summary'].replace('`', '')}" for rule in guide["rules"]]
    sections = standing_sections(data | {"pools": {}}) | data["sections"]
    sections |= {"What they do": rules} if rules else {}
    tracks = _tracks(data)
    room = 2 * (COLUMN_HEIGHT - TRACK_HEIGHT * max(0, ceil(len(tracks) / TRACKS_IN_A_ROW) - 1))
    page = templates_in(Path(__file__).parent).get_template("sheet.html.j2")
    return page.render(
        name=data["name"],
        game=game(data["system"]).title,
        facts=facts_text(data),
        hits=hits_text(data),
        stats=data["stats"] | ({"priority": guide["priority"]} if guide["priority"] else {}),
        tracks=tracks,
        sections=sections,
        size=next((size for size in SIZES if _height(sections, size) <= room), SIZES[-1]),
    )


def _tracks(data: dict[str, Any]) -> list[PoolBoxes]:
    """A Hero has one for each pool that is spent at the table, even while it is empty."""
    terms = game(data["system"]).terms
    spendable = [*terms.points, *terms.dice_pools] or terms.pool_order
    joined: dict[str, dict[str, int]] = {}
    for pool in spendable if data["role"] in HERO_ROLES and not data["closed"] else ():
        joined[terms.joint_pools.get(pool, pool)] = {}
    pools: dict[str, int] = data["pools"]
    for pool, amount in pools.items():
        if amount:
            joined.setdefault(terms.joint_pools.get(pool, pool), {})[pool] = amount
    tracks: list[PoolBoxes] = []
    for pool, held in joined.items():
        amount, boxed = sum(held.values()), pool in (*spendable, *terms.pool_order)
        boxes = BOXES * (1 + (amount >= BOXES)) if boxed and 0 <= amount <= 2 * BOXES else 0
        parts = pools_text(data["system"], held) if held.keys() - {pool} else ""
        tracks.append(PoolBoxes(pool_title(pool), amount, boxes, parts))
    return tracks


def _height(sections: dict[str, list[str]], size: int) -> float:
    letters = COLUMN_WIDTH / (size * LETTER_WIDTH)
    lines = sum(ceil(len(line) / letters) + 0.2 for section in sections.values() for line in section)
    return (lines + HEADING_LINES * len(sections)) * size * LINE_HEIGHT
