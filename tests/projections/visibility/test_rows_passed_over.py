"""Reports that pass over most rows, or most of a row, know just what a reading of every row knows."""

from collections import Counter

import pytest

from longbox import Campaign
from longbox.events import vocabulary as v
from longbox.projections.view import PLAYERS
from tests.support.guards.plots import ONE, plot

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[("bash", 3), ("bash", 4), ("bash", 5), ("blues", 6)], ids=str)
def campaign(request, tmp_path_factory):
    game = plot(tmp_path_factory.mktemp("plot") / "game.longbox", *request.param, ONE, lines=150)
    with Campaign(game.path) as opened:
        yield opened


@pytest.mark.parametrize("all", [False, True])
def test_asking_for_one_kind_of_event_gives_those_actions_of_the_whole_timeline(campaign, all):
    whole = list(campaign.view(PLAYERS).timeline(all=all))
    for kind in (v.Rolled, v.PageBegan, v.PanelBegan, v.EffectEnded, v.Gained, v.Damaged):
        expected = [action for action in whole if kind in map(type, action.events)]
        assert list(campaign.view(PLAYERS).timeline(kinds=[kind], all=all)) == expected


def test_the_players_audit_counts_each_die_that_their_log_shows_once(campaign):
    view, rolls = campaign.view(PLAYERS), {}
    for action in view.timeline(all=True):
        repeats = Counter()
        for roll in (event for event in action.events if type(event) is v.Rolled):
            repeats[key := (roll.who, roll.label, roll.slot)] += 1
            rolls.setdefault((action.origin, key, repeats[key]), roll)
    expected, counted = Counter(), Counter()
    for roll in rolls.values():
        expected[view.cast[roll.who].group_name] += int(roll.dice.partition("d")[0] or 1)
    for spread in campaign.audit(players=True).rollers:
        counted[spread.roller] += spread.dice
    assert counted == expected
    assert expected.total() > 20
