"""The work of `rebuild`: making the outline and the snapshots again by folding every branch."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from longbox.events.store import snapshots, text_index
from longbox.events.store.log import Log
from longbox.events.store.timeline import Stretch
from longbox.projections.replay import Replay
from longbox.projections.state import GameState

Limb = list[Stretch]  # the part of a branch's timeline that no newer branch has, oldest stretch first


def rebuild_caches(log: Log) -> int:
    """Call this in a transaction. It checks every row, and returns how many events it folded."""
    folded = log.rebuild_outline_and(lambda: fold_every_branch(log))
    text_index.clear(log)
    return folded


def fold_every_branch(log: Log) -> int:
    """Each action is folded once: where a branch parts from another, it goes on from a copy of the state."""
    snapshots.clear(log)
    limbs, folded = _limbs(log), 0
    forks = sorted(limbs)

    def follow(limb: Limb, at: Replay) -> Iterator[tuple[Limb, Replay]]:
        nonlocal folded
        for part in _cut_after(forks, limb):
            at.fold(log, part, save=True)
            yield from ((other, at.copy()) for other in limbs.get(at.head, ()))
        folded += at.folded

    start = Replay(GameState(), 0)
    start.start_learning()
    following = [follow(limb, start.copy()) for limb in limbs.get(0, ())]
    while following:  # a stack, since branches of branches can go deeper than calls may
        if fork := next(following[-1], None):
            following.append(follow(*fork))
        else:
            following.pop()
    return folded


def _limbs(log: Log) -> dict[int, list[Limb]]:
    """By the action that each builds on, which is 0 for the first."""
    limbs: dict[int, list[Limb]] = defaultdict(list)
    reached: dict[int, int] = {}  # by the first row of a stretch, the last of it that is in a limb
    for head in sorted({row.head for row in log.branch_tips()}, reverse=True):
        limb, fork = list[Stretch](), 0
        for first, last in log.stretches(head):
            taken = reached.get(first, first - 1)
            if last > taken:
                limb.append((taken + 1, last))
                reached[first] = last
            if taken >= first:
                fork = min(taken, last)
                break
        if limb:
            limbs[fork].append(limb[::-1])
    return limbs


def _cut_after(rows: list[int], limb: Limb) -> Iterator[list[Stretch]]:
    """In parts, each of which ends at one of `rows` or at the end."""
    part: list[Stretch] = []
    for first, last in limb:
        for row in rows[bisect_left(rows, first) : bisect_left(rows, last + 1)]:
            yield [*part, (first, row)]
            part, first = [], row + 1
        part += [(first, last)] * (first <= last)
    if part:
        yield part
