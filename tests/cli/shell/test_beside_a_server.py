"""`play --players` holds back the damage that the phones do."""

import pytest

from tests.support.kit import power
from tests.support.serve_kit import Served, ServerProcess
from tests.support.shell_kit import commands, piped

pytestmark = pytest.mark.slow
HIT = "attack Vex Bob --dice attack=3,2 --dice defense=2,1"
HEAVY = f"{HIT} --dice damage=6,5 --dice soak=1,2"  # 11 x2 less 3 x2 leaves 84
WAITS = "A spend is on offer"


@pytest.fixture
def fight(game, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(game.path.parent / "config"))
    monkeypatch.setenv("HOME", str(game.path.parent))
    game.add("Ann", 2, 4, 2)
    game.add("Bob", 2, 3, 2, power("Flight", 2))
    game.add("Vex", 2, 2, 2, role="villain")
    game("session start")
    game("award Ann Bob 10")
    game("fight start --dice priority:Ann=6 --dice priority:Bob=5 --dice priority:Vex=1")
    return game


def test_the_damage_waits_for_the_players_answer(fight, screen):
    with Served(fight.path) as served:
        bob, play = served.client("Bob"), screen(fight, "--players")
        bob.view()
        number = served.client("narrator").played(HEAVY)
        told = play.wait_for("Vex hits Bob", WAITS, "Ann>")
        assert "damage" not in told
        assert "84" not in told
        assert WAITS in play.enter("status")
        assert "Flight" in play.enter("rules flight")
        play.enter("note meanwhile")
        assert "Bob 100" in play.prompt
        bob.post("/api/decline", json={"action": number})
        play.wait_for("Vex damage", "Bob 84")
        assert "84" in play.enter("status")


def test_damage_that_a_spend_heads_off_is_never_told(fight, screen):
    with Served(fight.path) as served:
        bob, play = served.client("Bob"), screen(fight, "--players")
        bob.view()
        fight(HEAVY)
        told = play.wait_for(WAITS)
        bob.played(bob.view()["offer"]["command"])
        told += play.wait_for("misses Bob", "Ann>")
        assert "Vex damage" not in told
        assert "84" not in told


@pytest.mark.parametrize("answer", ["", "n", "status"])
def test_an_offer_that_is_declined_on_the_shared_screen_leaves_the_phone(fight, screen, answer):
    with Served(fight.path) as served:
        bob, play = served.client("Bob"), screen(fight, "--players")
        bob.view()
        play.enter(HEAVY)
        before = bob.view()
        assert before["offer"]["who"] == "Bob"
        assert "84" in play.enter(answer)
        after = bob.view()
        assert not after.get("offer")
        assert after["version"] > before["version"]


def test_playing_on_tells_the_rest(fight):
    with Served(fight.path) as served:
        served.client("Bob").view()
        fight(HEAVY)
        out, err = piped(fight, "status\nnext\nstatus\n", "--players")
    assert err.count(WAITS) == 1
    assert out.index(WAITS) < out.index("Vex damage") < out.rindex("84")


def test_nothing_waits_for_a_phone_that_has_not_joined_or_a_server_that_was_killed(fight):
    with ServerProcess(fight.path) as served:
        served.client("Ann").view()
        fight(HEAVY)
        assert "84" in piped(fight, "status\n", "--players")[0]
        served.client("Bob").view()
        assert "84" not in piped(fight, "status\n", "--players")[0]
    assert "84" in piped(fight, "status\n", "--players")[0]


def test_at_the_pause_a_power_is_not_refused_for_dice_that_are_untold(fight, screen):
    fight("award Bob 1 --pool hero_dice")
    play = screen(fight, "--players")
    play.enter(f"{HIT} --dice damage=1,2 --dice soak=6,5")
    assert "Spend?" in play.prompt
    assert "would change nothing" not in play.enter("interrupt Bob --with flight")
    assert "interrupt Bob" in commands(fight, 2)[0]
