"""How much of the log a report reads: a few times its length at most, and for one game session only that part."""

import shutil

import pytest

from longbox import Campaign
from longbox.events.store import checked_reads, snapshots
from longbox.projections import replay
from tests.support.kit import Narrator

SESSIONS, ROLLS = 40, 25
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Each game session has a spend, and a secret guest who is revealed in a fight and then leaves."""
    game = Narrator(tmp_path_factory.mktemp("long") / "long.longbox")
    game.add("Ace")
    with pytest.MonkeyPatch.context() as patch, Campaign(game.path, backups=False) as campaign, campaign.transaction():
        patch.setattr(replay, "SNAPSHOT_EVENTS", 50)
        for number in range(SESSIONS):
            campaign.session_start()
            campaign.add(entry="Thug", name=f"Guest{number}x", secret=True)
            for _ in range(ROLLS):
                campaign.roll("Ace", "mind", vs=200)
            campaign.spend("Ace", 1, force=True)
            campaign.fight_start()
            campaign.reveal(f"Guest{number}x")
            campaign.fight_end()
            campaign.remove(f"Guest{number}x")
            campaign.session_end()
    return game.path


@pytest.fixture
def long(played, tmp_path):
    return Narrator(shutil.copy(played, tmp_path / "copy.longbox"))


@pytest.fixture
def share_read(monkeypatch):
    """How many times its length a command reads of the log."""
    read, batches = [], checked_reads.batches

    def counting(*arguments):
        for batch in batches(*arguments):
            read.append(len(batch))
            yield batch

    def share(game, line):
        with Campaign(game.path) as campaign:
            rows = campaign.tip.number
        read.clear()
        game.text(line)
        return sum(read) / rows

    monkeypatch.setattr(checked_reads, "BATCH", 20)
    monkeypatch.setattr(checked_reads, "batches", counting)
    return share


@pytest.mark.parametrize("viewer", ["", "--players"])
@pytest.mark.parametrize("line", ["log --session 2", "audit --session 2", "ledger --session 2", "recap session:2"])
def test_one_game_session_costs_only_itself(long, share_read, line, viewer):
    assert share_read(long, f"{line} {viewer}") < 0.4


@pytest.mark.parametrize("line", ["log", "log --players", "audit --players", "ledger --players", "recap"])
def test_with_no_snapshots_the_log_is_read_only_a_few_times(long, share_read, line):
    long("retcon 3 --insert 'note early'")
    with Campaign(long.path) as campaign, campaign.transaction():
        snapshots.clear(campaign.journal.log)
    assert share_read(long, line) < 8


def test_a_long_read_says_how_far_it_has_got(long, monkeypatch):
    monkeypatch.setattr(checked_reads, "BATCH", 100)
    told = []
    with Campaign(long.path) as campaign:
        campaign.journal.log.on_reading = lambda done, total: told.append(done / total)
        campaign.history()
    assert told == sorted(told) and told[0] == 0 and 0.9 < told[-1] <= 1


def test_naming_someone_who_left_long_ago_reads_no_later_removal(long, monkeypatch):
    with Campaign(long.path) as campaign:
        guest = next(who for who in campaign.table("fight:1").characters.values() if who.name == "Guest0x")
        cast, read, row = campaign.cast(), [], campaign.journal.log.row
        monkeypatch.setattr(campaign.journal.log, "row", lambda seq: read.append(seq) or row(seq))
        assert cast.name(guest.id) == "Guest0x"
        assert 0 < max(read) < campaign.head("session:2")


@pytest.mark.parametrize("viewer", ["", "--players"])
@pytest.mark.parametrize("line", ["log --who Ac --last 3", "ledger Guest1x --session 2", "ledger heroes --session 2"])
def test_a_short_name_or_that_of_someone_who_left_is_found_without_reading_the_log(long, share_read, line, viewer):
    long("about Ace")  # which stores the index
    assert share_read(long, f"{line} {viewer}") < 0.4
