"""Text is made last: with every message and label replaced by nonsense, play stores and ends exactly the same."""

import random
import shlex

import pytest
from msgspec.structs import replace

from longbox import Campaign
from longbox.engine.core.games import BUILT_IN, game
from longbox.engine.narration import rolls, sentences, templates
from scripts.many_fights import Run
from tests.support.kit import EXAMPLES, longbox
from tests.support.random_play import random_lines, seat_a_cast

SCRIPTS = ("demo/pier-nine", "campaign/saltmarsh", "case/candle-works", "blues/lock-gates", "supermen/a-life")


def forget_the_words():
    """Narration keeps the phrases that recur most."""
    rolls._sources.cache_clear()
    sentences._score.cache_clear()


@pytest.fixture(autouse=True)
def _leave_no_nonsense():
    yield
    forget_the_words()


def garble(monkeypatch):
    """A message never reads the same twice, and has none of its values."""
    forget_the_words()
    chance, template_of = random.Random(1), templates.template_of

    def nonsense():
        return f"zq{chance.randrange(10**9)}"

    def garbled(key):
        found = template_of(key)
        return found and replace(found, text=nonsense(), hint=nonsense())

    monkeypatch.setattr(templates, "template_of", garbled)
    for played in map(game, BUILT_IN):
        monkeypatch.setattr(played, "title", nonsense())
        monkeypatch.setattr(played, "terms", replace(played.terms, hits=nonsense()))


def stored(path):
    with Campaign(path) as campaign:
        return campaign.table(), [list(action.events) for action in campaign.log(all=True)]


def assert_the_same(play, tmp_path, monkeypatch):
    worded, garbled = tmp_path / "worded.longbox", tmp_path / "garbled.longbox"
    first = play(worded)
    garble(monkeypatch)
    assert play(garbled) == first
    assert "zq" in longbox("-c", garbled, "log")[1]
    (state, actions), (garbled_state, garbled_actions) = stored(worded), stored(garbled)
    assert len(actions) > 10
    for action, garbled_action in zip(actions[1:], garbled_actions[1:], strict=True):
        assert garbled_action == action
    assert garbled_state == state


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_example_campaigns(script, tmp_path, monkeypatch):
    def play(path):
        assert longbox("-c", path, "run", EXAMPLES / f"{script}.txt")[0] == 0

    assert_the_same(play, tmp_path, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_random_fights_between_catalogue_characters(seed, tmp_path, monkeypatch):
    def play(path):
        folder = path.with_suffix("")
        folder.mkdir()
        counts = Run(seed).play(folder, 5).counts
        (folder / "0.longbox").rename(path)
        return counts

    assert_the_same(play, tmp_path, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["case", "blues", "supermen"])
def test_random_play_in_the_other_games(system, tmp_path, monkeypatch):
    def play(path):
        seat_a_cast(path, system)
        return [longbox("-c", path, *shlex.split(line))[0] for line in random_lines(system, seed=7, count=200)]

    assert_the_same(play, tmp_path, monkeypatch)
