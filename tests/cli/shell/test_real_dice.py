"""A line of real dice reaches the rolls that its player meant."""

import random

import pytest

from longbox.cli.shell.typed_dice import readings, spelt
from longbox.engine.core.dice import pattern
from tests.support.kit import events, power
from tests.support.shell_kit import piped

slow = pytest.mark.slow
PAIR = pattern("2d6!")
TWO_BLOWS = "attack ann guard-1 guard-2"


def guarded(game):
    """Ann's two blows are each (dice - 1) x4 against a static 21, so 5 1 misses by 1 and 4 6 hits."""
    game.add("Ann", 2, 4, 1, power("Swift Strike", 2), rolls="own")
    game.add("Bob", 1, 2, 2, rolls="own")
    game.add("Guard", 1, 3, 1, role="minion", hits=50, options="--count 2")
    game("fight start")
    return game


def thrown(game):
    rolls = events(game("log -n 1")[0], "rolled")
    assert {each["source"] for each in rolls} == {"entered"}
    return ", ".join(f"{each['label']} {''.join(map(str, each['faces']))}" for each in rolls)


def read(line, most):
    return [spelt(each) for each in readings(PAIR, tuple(line.split()), most)]


def test_doubles_are_read_in_the_order_of_rolling_or_as_pairs_thrown_together():
    assert read("4 3 6 5", 2) == ["4 3 / 6 5"]
    assert read("4 3 6 6 1", 2) == ["4 3 / 6 6 1"]
    assert read("6 6 5 1", 2) == ["6 6 / 5 1"]
    assert read("1 1 6 1 4 3 4 3", 4) == ["1 1 / 6 1 / 4 3 / 4 3"]
    assert read("6 6 5 1 3", 2) == ["6 6 5 / 1 3", "6 6 3 / 5 1"]
    assert read("6 6 6 1", 2) == ["6 6 6 1", "6 6 / 6 1"]
    assert read("6 6 6 1", 1) == ["6 6 6 1"]


def test_what_a_player_threw_is_always_one_of_the_readings():
    chance = random.Random(16)
    for _ in range(300):
        count = chance.choice((2, 4))
        rolls = [tuple(map(str, PAIR.take(lambda: chance.randint(1, 6)))) for _ in range(count)]
        pairs, extra = [roll[:2] for roll in rolls], sum((roll[2:] for roll in rolls), ())
        assert rolls in readings(PAIR, sum(rolls, ()), count)
        assert pairs in readings(PAIR, sum(pairs, ()), count)
        assert rolls in readings(PAIR, sum(pairs, ()) + extra, count)


@slow
@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("5 1 2 3 4 6 3 5", "attack 51, attack 46, damage 35"),
        ("5 1 / 2 3 / 4 6 / 3 5", "attack 51, attack 46, damage 35"),
        ("4 6 2 3 5 1 3 5", "attack 46, damage 23, attack 51"),
        ("5 1 2 3 1 2 3 5", "attack 51, attack 12"),
        ("5 1 2 2 4 6 3 5", "attack 51, attack 46, damage 35"),
        ("5 1 2 2 1 4 6 3 5", "attack 51, attack 46, damage 35"),
        ("5 1 2 3\n4 6 3 5", "attack 51, attack 46, damage 35"),
    ],
)
def test_a_miss_does_not_shift_the_next_blows_dice(game, dice, expected):
    piped(guarded(game), f"{TWO_BLOWS} / {dice}\n")
    assert thrown(game) == expected


@slow
@pytest.mark.parametrize(
    ("answer", "expected"),
    [("y", "attack 51, damage 23, attack 46, damage 35"), ("", "attack 51, attack 46, damage 35")],
)
def test_a_missed_blows_damage_dice_wait_for_a_spend(game, screen, answer, expected):
    play = screen(guarded(game))
    play.enter(f"{TWO_BLOWS} / 5 1 2 3 4 6 3 5")
    assert "Spend?" in play.prompt
    assert ("not needed: 2 3." in play.enter(answer)) == (not answer)
    assert thrown(game) == expected
    play.leave()


@slow
def test_a_late_spend_leaves_each_blow_its_own_damage_dice(game):
    piped(guarded(game), f"{TWO_BLOWS} / 5 1 2 3 4 6 3 5\nspend ann --to-win\n1 2\n")
    assert thrown(game) == "attack 51, damage 12, attack 46, damage 35"
    assert game("verify")["ok"]


@slow
@pytest.mark.parametrize(
    ("answers", "expected"),
    [(["y"], "attack 51, attack 46, damage 45"), (["", "n", "1 2"], "attack 51, attack 45, damage 12")],
)
def test_dice_that_could_be_damage_or_the_next_attack_are_asked_about(game, screen, answers, expected):
    play = screen(guarded(game), "--no-pause")
    play.enter(f"{TWO_BLOWS} / 5 1 4 6 4 5")
    assert "Is 4 6 for Ann attack against Guard 2?" in play.prompt
    for answer in answers:
        play.enter(answer)
    assert thrown(game) == expected
    play.leave()


@slow
def test_two_pairs_with_doubles_need_only_one_more_die(game, screen):
    play = screen(guarded(game), "--no-pause")
    assert "too many" not in play.enter("attack guard-1 / 6 6 5 1")
    assert "Ann attack against Guard 1 [6 6] it explodes" in play.prompt
    assert "Kept for the rolls to come: 5 1" in play.prompt
    play.enter("instead guard-2")
    assert "against Guard 2 [6 6]" in play.prompt
    play.enter("3")
    assert thrown(game) == "attack 663, damage 51"
    play.leave()


@slow
@pytest.mark.parametrize(("answer", "expected"), [("y", "attack 665, damage 13"), ("n", "attack 663, damage 51")])
def test_a_player_is_asked_once_where_the_die_for_their_doubles_is(game, screen, answer, expected):
    play = screen(guarded(game), "--no-pause")
    play.enter("attack guard-1 / 6 6 5 1 3")
    assert "are the rolls 6 6 5 / 1 3?" in play.prompt
    play.enter(answer)
    assert thrown(game) == expected
    assert "Read as 6 6" in play.enter("attack ann guard-2 / 6 6 5 1 3")
    assert thrown(game) == expected
    play.leave()


@slow
def test_one_line_has_the_dice_of_several_players(game, screen):
    play = screen(guarded(game))
    told = play.enter("roll heroes mind --vs 20 / 3 1 5 4 2 1")
    assert "Spend?" in play.prompt
    assert "not needed: 2 1" in told
    assert thrown(game) == "check 31, check 54"
    play.leave()
    play = screen(game, "--no-pause")
    play.enter("roll heroes mind --vs 20")
    play.enter("3 2 6 4")
    assert "Is 6 4 for Bob Mind?" in play.prompt
    play.enter("y")
    assert thrown(game) == "check 32, check 64"
    play.leave()


@slow
def test_each_target_keeps_their_own_defense_and_soak(game):
    guarded(game).add(
        "Vex", 1, 1, 1, power("Special Attack", 4, damage=1, area="large burst") | {"name": "Bomb"}, role="villain"
    )
    piped(game, "attack vex ann bob --with bomb --force --dice damage=1,2 / 6 5 2 3 1 2 4 5\n")
    rolls = events(game("log -n 1")[0], "rolled", who=game.sheet("Bob")["id"])
    assert [each["faces"] for each in rolls] == [[1, 2], [4, 5]]
