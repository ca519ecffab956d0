"""What waits for a later moment: Concentration, a held character's escape, and powers that take time."""

import pytest

from tests.support.kit import event, events, power, rolled

HIT = "--dice attack=6,5 --dice defense=1,2"
FIGHT = "fight start --dice priority:Ace=6 --dice priority:Vex=1"


def fight(game, *powers):
    game.add("Ace", 2, 2, 2, *powers)
    game.add("Vex", role="villain")
    game(FIGHT)


def turn(game):
    status = game("status")
    return status["page"], status["turn"]


def test_a_force_field_goes_up_only_after_the_others_have_acted(game):
    fight(game, "Force Field 1")
    game("use Ace force")
    assert "concentrating" in game.refused("attack Ace Vex")
    game("next"), game(f"attack Vex Ace {HIT} --dice damage=4,3 --dice soak=1,2")
    assert (game.hits("Ace"), game.conditions("Ace")) == (100 - (14 - 6), [])
    game("next")
    assert (turn(game), game.conditions("Ace")) == ((1, "Ace"), ["shielded"])
    game("next")
    assert turn(game) == (2, "Ace")
    assert game("verify")["ok"]


def test_real_dice_go_to_the_next_that_plays_it_and_limitations_are_paid_once(game):
    fight(game, power("Healing", 2, limitations=["Charges", "Activation"]))
    game("damage Ace 50")
    assert not events(game("use Ace healing"), "rolled")
    game("hold")
    assert event(game("next --dice heal=6,5 --dice activation=4"), "happened", what="exhaustion")["figures"] == {
        "left": 2
    }
    assert game.hits("Ace") == 50 + 22
    assert game("verify")["ok"]


def test_a_spend_reaches_the_roll_that_was_put_off(game):
    fight(game, "Healing 2")
    game("damage Ace 50"), game("use Ace healing"), game("next"), game("next --dice heal=1,2"), game("spend Ace 2")
    assert game.hits("Ace") == 50 + 6 + 2


def test_those_who_concentrate_keep_their_order(game):
    game.add("Ace", 2, 3, 2, "Healing 1")
    game.add("Vex", 2, 2, 2, "Healing 1", role="villain")
    game.add("Zed", 2, 1, 2, "Healing 1", role="villain")
    game("fight start"), game("use Ace healing"), game("next"), game("use Vex healing"), game("next")
    assert [rolled(game(command), "heal")["who"] for command in ("next", "next")] == ["2.1", "3.1"]


def test_the_last_to_act_need_not_wait_and_the_narrator_may_rule_otherwise(game):
    game.add("Ace", 2, 2, 2, "Healing 1")
    game.add("Vex", 2, 2, 2, "Healing 1", role="villain")
    game(FIGHT)
    forced = game("use Ace healing --force")
    assert rolled(forced, "heal") and events(forced, "ruled")
    game("next")
    assert rolled(game("use Vex healing"), "heal")


def test_a_ruling_works_at_once_and_says_how_to_wait(game):
    fight(game, "Healing 1")
    answer = game("use Ace healing --force")
    assert rolled(answer, "heal") and "With --force, Healing works at once" in answer["notices"][0]
    game("undo"), game("hold --last"), game("next")
    answer = game("use Ace healing --force")
    assert rolled(answer, "heal") and not answer["notices"]


def test_a_secret_does_not_bring_concentration_forward(game):
    fight(game, "Healing 1")
    assert "hold --last" in game.refused("use Ace healing --secret")
    game("hold --last"), game("next")
    answer = game("use Ace healing --secret")
    assert rolled(answer, "heal") and not answer["notices"]


@pytest.mark.parametrize(("later", "healed"), [("", 22), ("--dice heal=1,2", 6)])
def test_real_dice_wait_with_the_power_unless_others_are_given_then(game, later, healed):
    fight(game, "Healing 2")
    game("damage Ace 50")
    assert "Did you mean heal" in game.refused("use Ace healing --dice hael=6,5")
    assert "impossible" in game.refused("use Ace healing --dice heal=7,5")
    assert not game("use Ace healing --dice heal=6,5")["notices"]
    game("next")
    assert game.hits("Ace") == 50
    answer = game(f"next {later}")
    assert (rolled(answer, "heal")["source"], answer["notices"], game.hits("Ace")) == ("entered", [], 50 + healed)
    game("spend Ace 2")
    assert game.hits("Ace") == 50 + healed + 2
    assert game("verify")["ok"]


def test_concentration_comes_to_nothing_for_someone_dazed_meanwhile(game):
    fight(game, "Force Field 1")
    game("use Ace force"), game("next"), game("effect Ace dazed")
    assert game("next")["notices"] == ["Ace is dazed."]
    assert game.conditions("Ace") == ["dazed"]


def test_one_copy_concentrates_without_giving_the_rest_another_panel(game):
    game.add("Monk", 1, 3, 1, "Healing 1", role="minion", options="--count 2")
    game.add("Ace")
    game("fight start"), game("use 'Monk 2' healing"), game("next")
    assert event(game("next"), "panel_began", name="Monk 2")["copies"] == []


def test_a_far_teleport_waits_and_the_players_do_not_see_whom_a_power_waits_for(game):
    fight(game, "Teleportation 2")
    assert not events(game("use Ace teleport -t far"), "happened", what="teleported")
    assert "put-off" not in game.text("log --players --json")
    game("next")
    assert events(game("next"), "happened", what="teleported")


def test_the_odds_of_an_attack_do_not_wait_for_concentration(game):
    fight(game, power("Special Attack", 2, limitations=["Concentration"]))
    assert game("odds Ace Vex --with special")["hit"] == game("odds Ace Vex")["hit"]


@pytest.mark.parametrize("first_blow", ["attack=6,5 --dice defense=1,2", "attack=1,2 --dice defense=6,5"])
def test_next_goes_on_whether_or_not_the_dice_lead_to_a_refusal(game, first_blow):
    """One charge is left for two blows, so the second is refused unless the first fells Vex."""
    claws = power("Special Attack", 2, limitations=["Concentration", "Charges"])
    game.add("Ace", 2, 2, 2, claws, "Swift Strike 2")
    game.add("Vex", role="villain")
    for _ in range(2):
        game("attack Ace Vex --with special --dice attack=1,2 --dice defense=6,5")
    game("damage Vex 99"), game(FIGHT)
    game(f"attack Ace Vex --with special -t attacks=2 {HIT} --dice damage=6,5 --dice soak=1,2"), game("next")
    answer = game(f"next --dice {first_blow} --dice damage=6,5 --dice soak=1,2")
    fell = first_blow.startswith("attack=6")
    assert (turn(game), game.hits("Vex") <= 0, bool(events(answer, "rolled"))) == ((1, "Ace"), fell, fell)
    assert game("verify")["ok"]


@pytest.mark.parametrize("dice", [HIT, "--dice attack=1,2 --dice defense=6,5"])
def test_a_blow_at_a_barrier_that_is_not_there_is_refused_before_any_roll(game, dice):
    fight(game, "Force Field 1")
    assert "no Force Field or cover" in game.refused(f"attack Ace Vex --with force -t barrier {dice}")


def held(game):
    fight(game)
    game(f"attack Ace Vex --with grab {HIT}"), game("next")


def test_next_tries_to_break_a_hold_for_someone_who_did_nothing_else(game):
    held(game)
    game("next --dice attack=1,2 --dice defense=6,5")
    assert (turn(game), game.conditions("Vex")) == ((2, "Ace"), ["grabbed"])
    game("next"), game("next --dice attack=4,3 --dice defense=1,2")
    assert (turn(game), game.conditions("Vex")) == ((3, "Ace"), [])


def test_breaking_a_hold_by_ten_keeps_the_panel(game):
    held(game)
    game("next --dice attack=5,3 --dice defense=1,2")
    assert (turn(game), game.conditions("Vex")) == ((1, "Vex"), [])
    game("attack Vex Ace")


def test_hitting_the_holder_takes_the_place_of_the_escape_and_grabbing_back_cannot(game):
    held(game)
    assert "only hit their holder" in game.refused("attack Vex Ace --with grab")
    game("attack Vex Ace --dice attack=1,2 --dice defense=6,5")
    assert not events(game("next"), "rolled")


def test_a_power_that_takes_time_moves_the_clock(game):
    game.add("Ace", 2, 2, 2, power("Scan", 3, limitations=["Time"]), power("Flight", 1, limitations=["Time: 2d"]))
    assert event(game("use Ace scan"), "time_passed")["minutes"] == 60
    game("use Ace flight")
    assert game("status")["date"].startswith("2027-01-06")
    game("use Ace flight --off")


def test_a_power_that_would_be_refused_at_the_end_of_the_page_is_refused_at_once(game):
    fight(game, "Summoning 1")
    assert "not 4" in game.refused("use Ace summoning -t count=4")


def test_a_speedster_is_reminded_of_their_extra_panels_on_the_first_page(game):
    game.add("Ace", 2, 2, 2, "Super Speed 5")
    assert "gives 3 panels" in game.text("fight start")
    assert "panels" not in game.text("next")
