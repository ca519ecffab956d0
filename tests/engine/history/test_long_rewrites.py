"""A change far back holds little in memory, and gives what it would if it held everything."""

import errno
import shutil
from tempfile import SpooledTemporaryFile

import pytest

from longbox import Campaign, Refusal
from longbox.engine.commands.reports import audit
from longbox.engine.core.play import Play
from longbox.engine.history import changes, new_timeline, row_shelf
from longbox.events.files import spool
from longbox.events.store import damaged_pages
from tests.support.kit import Narrator, played_once

BLOWS = 12


@pytest.fixture
@played_once
def table(game):
    """Action 4 is a check, and each later blow costs Vex 1 of his 100 Hits."""
    game.add("Ace")
    game.add("Vex", role="villain")
    with Campaign(game.path) as campaign, campaign.transaction():
        campaign.roll("Ace", "mind", vs=200)
        for _ in range(BLOWS):
            campaign.damage("Vex", amount=1)
            campaign.roll("Ace", "mind", vs=10)
    return game


def test_every_change_is_there_in_order_when_most_are_put_away(table, monkeypatch):
    monkeypatch.setattr(changes, "BUNDLE", 4)
    monkeypatch.setattr(spool, "MOST_IN_MEMORY", 1)
    with Campaign(table.path) as campaign:
        found = campaign.retcon(4, insert=lambda past: past.damage("Vex", amount=10)).changes
    assert [each.before and each.before.number for each in found] == [None, *range(4, 5 + 2 * BLOWS), None]
    assert [each.after.events[0].hits for each in found[2:-1:2]] == list(range(89, 89 - BLOWS, -1))
    assert [each.differs for each in found[1:-1]] == [False, *[True, False] * BLOWS]
    assert found[-2] == list(found)[-2]
    with pytest.raises(IndexError):
        found[len(found)]


@pytest.mark.parametrize("options", ["", "--json", "--dry-run", "--dry-run --json"])
@pytest.mark.parametrize("line", ["retcon 4 --insert 'damage Vex 10'", "spend Ace 1 --action 4", "retcon 4 --drop"])
def test_the_answer_and_the_audit_are_the_same_however_little_is_held(table, monkeypatch, line, options):
    monkeypatch.setattr("longbox.engine.core.journal._now", lambda: "2027-01-04T00:00:00Z")
    twin = Narrator(shutil.copy(table.path, table.path.with_name("twin.longbox")))
    expected = table.text(f"{line} {options}"), table.text("audit")
    monkeypatch.setattr(changes, "BUNDLE", 3)
    monkeypatch.setattr(new_timeline, "_COMPARED_EVERY", 2)
    monkeypatch.setattr(audit, "MOST_HELD", 1)
    assert (twin.text(f"{line} {options}"), twin.text("audit")) == expected


def test_nothing_is_decided_again_once_a_change_has_left_no_trace(table, monkeypatch):
    decided, decide = [], Play.decide
    monkeypatch.setattr(new_timeline, "_COMPARED_EVERY", 4)
    monkeypatch.setattr(Play, "decide", lambda play: (decided.append(play.origin), decide(play))[1])
    table("retcon 4 --drop")
    assert decided[:-1] == [5, 6, 7]  # the last is the retcon's own row
    assert table.hits("Vex") == 100 - BLOWS


def test_recovery_goes_through_a_temporary_file_and_small_blocks(table, monkeypatch):
    monkeypatch.setattr(spool, "MOST_IN_MEMORY", 1)
    monkeypatch.setattr(row_shelf, "SPAN", 4)
    monkeypatch.setattr(damaged_pages, "BLOCK_BYTES", 1000)
    head, folder = table("verify")["head"], table.path.parent
    assert Campaign.recover(table.path, folder / "from-the-file.longbox")["head"] == head
    table(f"export {folder / 'backup.jsonl'}")
    table.path.write_bytes(b"")
    assert Campaign.recover(table.path, folder / "new.longbox", source=folder / "backup.jsonl")["head"] == head


def full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_temporary_folder_stops_a_retcon_with_nothing_written(table, monkeypatch):
    monkeypatch.setattr(changes, "BUNDLE", 4)
    monkeypatch.setattr(SpooledTemporaryFile, "write", full)
    assert "No space left" in table.refused("retcon 4 --drop")


def test_a_full_temporary_folder_stops_a_recovery_and_is_not_taken_for_lost_actions(table, monkeypatch):
    folder = table.path.parent
    table(f"export {folder / 'backup.jsonl'}")
    table.path.write_bytes(b"")
    monkeypatch.setattr(SpooledTemporaryFile, "write", full)
    with pytest.raises(Refusal, match="No space left"):
        Campaign.recover(table.path, folder / "new.longbox")
    assert not (folder / "new.longbox").exists()
