"""A secret Force Field stops whoever runs into it, and a hole is there for all to see, whoever made it."""

import random

import pytest

from longbox.engine.campaign import Campaign
from longbox.engine.narration.known_outcomes import known_outcome
from longbox.events.vocabulary import Happened, Placed
from longbox.projections.view import PLAYERS
from tests.support.kit import Narrator, event, events, power
from tests.support.map_kit import HIT, hero, struck, thugs, told, villain, where

WALL = power("Force Field", 3, damage=1, range="close", area="small arc")


def field_wall(game, character="--secret", use=""):
    """It fills the squares from 2,-2 to 2,1, and is 4 high."""
    game.add("Shade", 2, 2, 2, WALL, role="villain", options=character)
    game("place Shade 0,-3")
    game(f"use Shade force --aim 2,-2 --aim 2,1 {use}")


@pytest.mark.parametrize(("character", "use"), [("--secret", ""), ("", "--secret")])
def test_it_bends_no_path_but_stops_the_mover_and_only_the_narrator_hears_what_it_is(game, character, use):
    field_wall(game, character, use)
    hero(game, "5,0")
    with Campaign(game.path) as campaign:
        moved = campaign.move("Ann", "1,0")
        assert [(each.squares, each.path) for each in moved.events_of(Placed)] == [(2, ((5, 0), (3, 0)))]
        assert "Shade's Force Field" in moved.notices[0]
        known = known_outcome(campaign.view(PLAYERS), moved)
        assert (known.notices, [each.what for each in known.events_of(Happened)]) == ([], ["stopped"])
    assert not events(game("move Ann 1,0"), "placed")
    assert game("map --players")["zones"] == []


def test_only_the_squares_that_were_covered_are_used_up(game):
    field_wall(game)
    hero(game, "5,0")
    game("fight start Ann")
    game("move Ann 0,0")
    assert "can run 10 squares more" in game.refused("move Ann 14,0")  # two moves of 6, less 2


@pytest.mark.parametrize(
    ("means", "start", "move", "end"),
    [
        (power("Flight", 2), "5,0,3", "0,0,3", (3, 0, 3)),
        (power("Flight", 2), "5,0,4", "0,0,4", (0, 0, 4)),
        (power("Teleportation", 1), "5,0", "0,0 --by teleport", (0, 0, 0)),
        (power("Burrowing", 2), "5,0", "0,0 --by burrow", (0, 0, 0)),
    ],
)
def test_what_gets_past_a_known_field_gets_past_a_secret_one(game, means, start, move, end):
    field_wall(game)
    hero(game, start, 2, 2, means)
    game(f"move Ann {move}")
    assert where(game, "Ann") == end


def test_knock_back_ends_against_it(game):
    field_wall(game)
    hero(game, "6,0")
    villain(game, "Vex", "5,0", 3)
    answer = game(f"attack Ann Vex {HIT} --dice damage=6,6,6,6,6,1")  # 32 feet, so x3
    assert (where(game, "Vex"), told(answer, "wall")) == ((3, 0, 0), [{"multiplier": 3}])


def test_a_charge_bowls_over_only_those_before_it(game):
    field_wall(game)
    hero(game, "6,0", 5, 2)
    thugs(game, "4,0", "1,0")
    assert struck(game("attack Ann --with body-slam --aim 0,0")) == ["Thug 1"]
    assert where(game, "Ann") == (3, 0, 0)


@pytest.mark.parametrize("means", ["telekinesis", "alley-oop"])
def test_nobody_is_carried_or_thrown_through_it(game, means):
    field_wall(game)
    hero(game, "5,1", 4, 1, power("Telekinesis", 3), mind=3)
    hero(game, "5,0", name="Kit")
    game(f"use Ann {means} Kit --aim 0,0")
    assert where(game, "Kit") == (3, 0, 0)


def test_nobody_is_thrown_through_a_known_field(game):
    field_wall(game, "")
    hero(game, "5,1", 4, 1)
    hero(game, "5,0", name="Kit")
    assert "through a Force Field" in game.refused("use Ann alley-oop Kit --aim 0,0")


@pytest.mark.parametrize("start", [3, 6])
def test_a_fastball_that_it_stops_strikes_nobody(game, start):
    field_wall(game)
    hero(game, f"{start},0", 1, 3)
    hero(game, f"{start},1", 4, 1, name="Kit")
    villain(game, "Vex", "-4,0")
    game("fight start Ann Kit Vex")
    game("teamwork Ann Kit")
    assert not events(game(f"attack Ann Vex {HIT}"), "attacked")
    assert where(game, "Ann") == (3, 0, 0)


def test_a_rescuer_whom_it_stops_does_not_take_the_hit(game):
    field_wall(game)
    hero(game, "0,0")
    hero(game, "5,0", name="Kit")
    villain(game, "Vex", "-1,0")
    game("fight start Ann Kit Vex")
    game(f"attack Vex Ann {HIT} -t no-knock-back")
    game("interrupt Kit --take-hit")
    assert where(game, "Kit") == (3, 0, 0)
    assert event(game("log")[-1], "damaged")["name"] == "Ann"


def test_a_secret_dome_pens_those_inside(game):
    game.add(
        "Shade", 2, 2, 2, power("Force Field", 3, damage=1, area="medium burst"), role="villain", options="--secret"
    )
    game("place Shade 0,0")
    hero(game, "1,0")
    game("use Shade force")
    game("move Ann 6,0")
    assert where(game, "Ann") == (2, 0, 0)


@pytest.mark.slow
def test_a_move_is_the_one_that_was_planned_without_it_as_far_as_the_field(tmp_path):
    games = [Narrator(tmp_path / f"{name}.longbox") for name in ("with", "without")]
    field_wall(games[0])
    for game in games:
        hero(game, "9,9", 2, 5)
        game("wall 5,-1 5,2")
    chance, stops = random.Random(1), 0
    for _ in range(40):
        row, other = chance.randint(-5, 4), chance.randint(-5, 4)
        answers = []
        for game in games:
            game(f"place Ann 7,{row}")
            answers.append(game(f"move Ann -1,{other}"))
        taken, planned = (event(each, "placed") for each in answers)
        if told(answers[0], "stopped"):
            stops += 1
            x, y, _ = where(games[0], "Ann")
            assert abs(x - 2) <= 1
            assert -3 <= y <= 2
            assert taken["path"][:-1] == planned["path"][: len(taken["path"]) - 1]
            assert taken["squares"] < planned["squares"]
        else:
            assert (taken["path"], taken["squares"]) == (planned["path"], planned["squares"])
    assert 5 < stops < 35


def wall_struck_by_a_secret_character(game, material):
    game(f"wall 3,-9 3,9 --material {material}")
    hero(game, "0,5")
    villain(game, "Vex", "6,0")
    for name, brawn, square in (("Shade", 5, "0,0"), ("Wisp", 4, "1,0")):
        game.add(name, brawn, 1, 1, role="villain", hits=500, options="--secret")
        game(f"place {name} {square}")
    game(f"attack Shade Wisp {HIT} --dice damage=6,6,2")  # 70, which breaks concrete and dents metal


def test_a_hole_is_on_the_players_map_and_serves_their_moves_without_naming_its_maker(game):
    wall_struck_by_a_secret_character(game, "concrete")
    with Campaign(game.path) as campaign:
        assert campaign.table(players=True).map == campaign.table().map
    assert event(game("move Ann 4,0"), "placed")["squares"] == 7  # 5 to the hole, and 2 through it
    shown = game.text("log --players")
    assert "a gap in a wall" in shown
    assert "Shade" not in shown
    assert "Wisp" not in shown


def test_a_dent_that_nobody_saw_made_leaves_no_trace(game):
    wall_struck_by_a_secret_character(game, "metal")
    with Campaign(game.path) as campaign:
        assert [list(each.values()) for each in campaign.table().map.hits.values()] == [[80 - (70 - 20)]]
        assert campaign.table(players=True).map.hits == {}
    assert not [each for action in game("log --players") for each in events(action, "wall_damaged")]


@pytest.mark.parametrize(("character", "use"), [("--secret", ""), ("", "--secret")])
@pytest.mark.parametrize(("damage", "lost"), [("1,2", 0), ("6,5", 0), ("6,6,6,6,5", 50)])
def test_an_attack_across_it_is_stopped_and_does_not_name_it(game, character, use, damage, lost):
    """The field soaks 10 and has 2 x10 + 30 Hits. The heaviest blow is 29 x4, and Vex soaks 3 x2 of what is left."""
    field_wall(game, character, use)
    game.add("Ann", 2, 2, 2, power("Special Attack", 3, name="Bolt", damage=2, range="close"))
    game.add("Vex", 2, 2, 2, role="villain")
    game("place Ann 4,0"), game("place Vex 0,0")
    game(
        f"attack Ann Vex --with Bolt --dice attack=6,5 --dice defense=1,2 --dice damage={damage}"
        + " --dice soak=1,2" * bool(lost)
    )
    assert game.hits("Vex") == 100 - lost
    known = str(game("log -n 1 --players")).lower()
    assert "something unseen" in known
    assert "field" not in known


def test_a_snare_that_it_keeps_out_does_not_name_it(game):
    field_wall(game)
    game.add("Ann", 2, 2, 2, power("Immobilization", 2, range="close"))
    game.add("Vex", 2, 2, 2, role="villain")
    game("place Ann 4,0"), game("place Vex 0,0")
    assert "Vex is behind something unseen" in game.refused("attack Ann Vex --with immobilization")
