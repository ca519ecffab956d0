"""A timeline answers as following each row's parent does, whichever other timeline the outline has ready."""

from random import Random

import pytest

from longbox.events.store.outline import Outline
from longbox.events.store.timeline import Timeline


def grown(chance, rows):
    """An outline of random play, taken in by batches of any size, and each action's parent."""
    outline, parents, batch = Outline(), {}, []
    for seq in range(1, rows + 1):
        is_move = seq > 1 and chance.random() < 0.1
        parent = chance.choice(chance.choice([[*parents][-1:]] * 4 + [[*parents][-4:], [*parents]]) or [None])
        if not is_move:
            parents[seq] = parent
        link = None if is_move else parent
        batch.append((link, link, seq, "main", parent if is_move else seq, None, 0, "[]", None, ""))
        if chance.random() < 0.3 or seq == rows:
            outline.extend(batch)
            batch = []
    return outline, parents


def rows_in(stretches):
    return [seq for first, last in stretches for seq in range(first, last + 1)]


@pytest.mark.parametrize("seed", range(20))
def test_a_timeline_has_the_rows_that_lead_to_its_head(seed):
    outline, parents = grown(chance := Random(seed), 80)
    for head in (max(parents), *chance.sample([*parents], 3)):
        line = [head]
        while parent := parents[line[0]]:
            line.insert(0, parent)
        timeline = Timeline(head, outline.jumps, outline.trunk, LookupError)
        for seq in chance.sample(range(1, 83), 20):
            assert (seq in timeline) == (seq in line)
            assert rows_in(timeline.since(seq)) == [each for each in line if each >= seq]
        assert rows_in(reversed([*timeline.back_from()])) == line
        assert [*timeline.newest_of(range(1, 83))] == line[::-1]


def test_an_old_row_of_the_newest_timeline_is_found_without_following_the_jumps_since():
    outline = Outline()
    for seq in range(1, 1001):  # every other action replaces the one before
        parent = max(0, seq - 2 + seq % 2) or (None if seq == 1 else 1)
        outline.extend([(parent, parent, seq, "main", seq, None, 0, "[]", None, "")])
    outline.jumps.packed[: len(outline.jumps.packed) // 2] = b""
    timeline = Timeline(1000, outline.jumps, outline.trunk, LookupError)
    assert (10 in timeline, 11 in timeline) == (True, False)


def test_a_row_that_builds_on_a_move_leads_nowhere():
    outline = Outline()
    rows = [(None, 1), (None, 1), (2, 3), (1, 4), (3, 5)]  # parent and head
    outline.extend([(up, up, seq, "main", head, None, 0, "[]", None, "") for seq, (up, head) in enumerate(rows, 1)])
    assert [*Timeline(4, outline.jumps, outline.trunk, LookupError).back_from()] == [(4, 4), (1, 1)]
    with pytest.raises(LookupError):
        list(Timeline(5, outline.jumps, outline.trunk, LookupError).back_from())
