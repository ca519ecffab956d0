"""Each offer is seen before it is declined, and the bar above it has only what has been told."""

import pytest

from tests.support.kit import power
from tests.support.shell_kit import CTRL_C, commands, harbor

pytestmark = pytest.mark.slow
HEROES = ("Ann", "Bob", "Cat", "Dee")
BOMB = "attack heroes --with bomb --dice damage=6,5" + " --dice defense=4,5 --dice soak=1,2" * 4  # 18 against 20


def bombed(game):
    bomb = power("Special Attack", 4, damage=1, area="large burst") | {"name": "Bomb"}
    game.add("Vex", 1, 3, 1, bomb, role="villain")
    for name in HEROES:
        game.add(name, 1, 2, 1)
    game("fight start")
    return game


def swift(game):
    """Ann's blows are (dice - 1) x4 against a static 21. She deals dice x2, less 5."""
    game.add("Ann", 2, 4, 1, power("Swift Strike", 2), rolls="own")
    game.add("Guard", 1, 3, 1, role="minion", hits=50)
    game("fight start")
    return game


@pytest.mark.parametrize("options", [(), ("--players",)])
def test_every_hero_in_an_area_has_their_offer_and_only_the_last_invites_playing_on(game, screen, options):
    play = screen(bombed(game), *options)
    told = play.enter(BOMB)
    for name, decline in zip(HEROES, (["note on"], ["", CTRL_C], ["attack ann vex"]), strict=False):
        assert f"{name} fell short" in told
        assert "play on" not in play.prompt
        assert "just type" not in play.prompt
        told = play.enter(*decline)
        assert ("not played" in told) == bool(decline[0])
    assert "Dee fell short" in told
    assert "just play on" in play.prompt
    assert "Dee 100" in play.prompt
    play.enter("note done")
    assert [each.split()[0] for each in commands(game, 3)] == ["fight", "attack", "note"]
    play.leave()


def test_undo_at_the_first_of_several_offers_takes_the_action_back(game, screen):
    play = screen(bombed(game))
    play.enter(BOMB)
    assert "Undid" in play.enter("undo")
    assert [game.hits(name) for name in HEROES] == [100] * 4
    play.leave()


def test_a_second_blow_is_asked_for_and_offered_before_the_next_characters_line(game, screen):
    game.add("Ann", 2, 4, 1, power("Swift Strike", 2), rolls="own")
    game.add("Vex", 1, 3, 1, role="villain")
    game("award Narrator 20 --pool setbacks")
    game("fight start")
    play = screen(game)
    play.enter("attack ann vex vex --dice defense=3,4 --dice defense=3,4 / 4 3 1 2 5 1 1 2")  # 24, then 20, against 21
    assert "Setback? (y, a number, or Enter for no)" in play.prompt
    told = play.enter("attack ann")
    assert "Ann fell short by 1" in told
    assert "not played" in told
    assert "just play on" in play.prompt
    play.leave()


@pytest.mark.parametrize("options", [(), ("--players",)])
def test_the_bar_at_the_second_blows_offer_has_the_first_blows_damage(game, screen, options):
    play = screen(swift(game), *options)
    assert "45 left" in play.enter("attack ann guard guard / 4 6 2 3 5 1 6 5")
    assert "Spend?" in play.prompt
    assert "Guard 45" in play.prompt
    play.leave()


def test_the_bar_has_what_was_told_before_a_held_back_blow(game, screen):
    harbor(game).add("Zip", 2, 2, 1, power("Swift Strike", 2), role="villain")
    play = screen(game)
    dice = "attack=6,5 defense=1,2 damage=2,3 attack=6,5 defense=2,4 damage=6,5 soak=1,2"
    told = play.enter("longbox attack zip thug-1 ember --force" + "".join(f" --dice {each}" for each in dice.split()))
    assert "15 left" in told  # 5 x2 less 5
    assert "Thug 15,20" in play.prompt
    assert "100/100 Hits" in play.prompt
    assert game.hits("Ember") == 84  # 11 x2 less 3 x2
    play.leave()


def test_an_escape_roll_is_offered_in_its_own_panel_and_invites_nothing_while_a_line_waits(game, screen):
    game.add("Ann", 1, 4, 1)
    game.add("Bob", 2, 3, 1, rolls="own")
    game.add("Vex", 1, 2, 1, power("Immobilization", 3), role="villain")
    game("fight start")
    game("attack Vex Bob --with immobilization --force --dice attack=6,5 --dice defense=1,2")
    game("attack Ann Vex")
    play = screen(game)
    play.enter("attack bob vex")
    play.enter("6 6 2")  # 28 against 30
    assert "Spend?" in play.prompt
    assert "Bob to act" in play.prompt
    assert "play on" not in play.prompt
    play.leave()


@pytest.mark.parametrize("options", [(), ("--players",)])
def test_one_gangs_damage_is_told_before_the_defense_against_the_next_is_asked_for(game, screen, options):
    game.add("Ann", 1, 2, 1, rolls="own")
    game.add("Goon", 1, 1, 1, role="minion", hits=20, options="--count 8")
    play = screen(game, *options)
    play.enter("attack goon ann --dice damage=6,5 / 6 5 2 4")  # 22 against 7 and 25 for the gang
    assert "Enter for no" in play.prompt
    told = play.enter()
    assert "Ann soak: [2 4]" in told
    assert "Ann defense:" not in told
    assert "Ann defense" in play.prompt
    left = told.partition(" left")[0].split()[-1]
    assert f"Ann {left} " in play.prompt
    told = play.enter("6 4")
    assert "misses Ann" in told
    assert "soak" not in told
    assert game.hits("Ann") == int(left) < 100
    play.enter("undo")
    assert game.hits("Ann") == 100
    play.leave()
    assert game("verify")["ok"]


def test_a_command_that_met_another_offer_is_back_on_the_prompt_after_the_last(game, screen):
    play = screen(bombed(game))
    play.enter(BOMB)
    assert "back on the prompt" in play.enter("note the roof falls")
    for _ in HEROES[1:]:
        assert "roof" not in play.prompt
        play.enter()
    assert "> note the roof falls" in play.prompt
    play.enter()
    assert "roof" not in play.prompt
    assert commands(game, 1)[0].endswith("the roof falls")
    play.leave()


def test_undo_at_a_later_offer_drops_the_command_that_was_waiting(game, screen):
    play = screen(bombed(game))
    play.enter(BOMB)
    play.enter("note the roof falls")
    play.enter("undo")
    assert "roof" not in play.prompt
    play.leave()


def test_copies_who_fare_alike_are_told_once_on_each_side_of_a_pause(game, screen):
    game.add("Ann", 1, 4, 1, power("Special Attack", 4, damage=1, area="large burst") | {"name": "Bomb"})
    game.add("Vex", 1, 2, 1, role="villain")
    for name in ("Rat", "Bat"):
        game.add(name, 1, 1, 1, role="minion", hits=50, options="--count 4")
    game("award Narrator 20 --pool setbacks")
    game("fight start")
    play = screen(game)
    before = play.enter("attack ann rat vex bat --with bomb --dice damage=6,5 --dice defense=4,5 --dice soak=1,2")
    assert "Setback?" in play.prompt
    after = play.enter()
    assert "The same for Rat 2-4" in before
    assert "The same for Bat 2-4" in after
    for line in ("Rat 1 loses", "Vex fails", "Vex loses", "Bat 1 loses"):
        assert (before + after).count(line) == 1, line
    assert "Vex loses" not in before
    play.leave()


def test_a_slash_after_a_roll_with_doubles_leaves_nothing_to_ask(game, screen):
    play = screen(swift(game))
    told = play.enter("attack ann guard / 5 5 5 3 / 2 5")
    assert "[5 5 5 3]" in told
    assert "damage: [2 5]" in told
    play.leave()
