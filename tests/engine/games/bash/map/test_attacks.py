"""Range, cover, areas and knock-back on a map. The figures are those of the rulebook's examples."""

import pytest

from tests.support.kit import event, events, power, rolled
from tests.support.map_kit import HIT, MISS, hero, struck, thugs, told, villain, where

POINTS = {"": 0, "close": 1, "mid": 2, "small": 1, "short": 1, "medium": 2}


def special(area="", reach="", damage=1):
    given, level = {"area": area, "range": reach}, damage + POINTS[reach] + POINTS[area.partition(" ")[0]]
    return power("Special Attack", level, name="Blast", damage=damage, **{k: v for k, v in given.items() if v})


def test_62_damage_on_brawn_3_is_32_feet_and_x3_against_a_wall(game):
    hero(game, "0,0", 2)
    villain(game, "Vex", "1,0", 3)
    blow = f"attack Ann Vex {HIT} --dice damage=6,6,6,6,6,1"
    assert event(game(blow), "knocked_back")["feet"] == 32
    assert where(game, "Vex") == (7, 0, 0)
    assert "reaches 1 square with Unarmed, not 7" in game.refused("attack Ann Vex")
    game("undo")
    game("wall 5,-3 5,3")
    assert told(game(blow), "wall") == [{"multiplier": 3}]
    assert where(game, "Vex") == (4, 0, 0)


def test_70_damage_on_brawn_4_is_x3_and_leaves_a_hole_in_concrete(game):
    hero(game, "0,0", 5)
    villain(game, "Vex", "1,0", 4)
    game("wall 3,-9 3,9 --material concrete")
    answer = game(f"attack Ann Vex {HIT} --dice damage=6,6,2")
    assert (event(answer, "knocked_back")["feet"], told(answer, "wall")) == (30, [{"multiplier": 3}])
    assert told(answer, "collateral") == [{"damage": 70, "soak": 10, "hits": 0, "most": 40}]
    assert where(game, "Vex") == (3, 0, 0)
    assert event(game("move Ann 3,1"), "placed")["path"] == [[0, 0], [3, 0], [3, 1]]
    game("undo 2")
    assert where(game, "Vex") == (1, 0, 0)
    game.refused("move Ann 3,1")


def test_a_pure_knock_back_of_100_is_x6_and_50_to_a_door(game):
    hero(game, "0,0", 2, 2, power("Push", 5, damage=5), mind=5)
    villain(game, "Vex", "1,0", 4)
    game("wall 4,0 4,1 --door")
    multiplier = rolled(game(f"attack Ann Vex --with push {HIT}"), "damage", name="Ann")["multiplier"]
    game("undo")
    answer = game(f"attack Ann Vex --with push {HIT} --dice damage=6,4 --mod damage=x{10 - multiplier:+}")
    assert (event(answer, "knocked_back")["feet"], told(answer, "wall")) == (60, [{"multiplier": 6}])
    assert (told(answer, "collateral")[0]["damage"], where(game, "Vex")) == (50, (4, 0, 0))


def test_damage_to_a_wall_adds_up_until_it_breaks(game):
    hero(game, "0,0", 3)
    villain(game, "Vex", "1,0", 1)
    game("wall 2,-9 2,9 --material concrete")
    blow = f"attack Ann Vex {HIT} --dice damage=6,4"
    assert (told(game(blow), "collateral")[0]["hits"], where(game, "Vex")) == (20, (1, 0, 0))
    assert (told(game(blow), "collateral")[0]["hits"], where(game, "Vex")) == (0, (2, 0, 0))


def test_knock_back_off_a_roof_is_a_fall(game):
    game("map roof 0,0 2,2 6")
    hero(game, "1,1", 4)
    villain(game, "Vex", "2,1", 1)
    answer = game(f"attack Ann Vex {HIT} --dice damage=3,2")
    assert event(answer, "rolled", label="damage", who="narrator")["multiplier"] == 3
    assert where(game, "Vex") == (4, 1, 0)


def test_3_feet_with_shrinking_3_is_18(game):
    hero(game, "0,0", 1)
    villain(game, "Vex", "1,0", 1, 1, power("Shrinking", 3))
    game("use Vex shrinking")
    answer = game("attack Ann Vex --dice attack=6,6,6,5 --dice defense=1,2 --dice damage=6,6,1")
    assert (event(answer, "knocked_back")["feet"], where(game, "Vex")) == (18, (4, 0, 0))


def test_cosmic_knock_back_is_in_grids_and_moves_nobody_on_a_map_of_squares(game):
    hero(game, "0,0", 5)
    villain(game, "Vex", "1,0", 1)
    game("effect Vex grid-scale")
    answer = game(f"attack Ann Vex {HIT} --dice damage=6,4 --mod damage=x+20 --force")
    assert (events(answer, "placed"), where(game, "Vex")) == ([], (1, 0, 0))


@pytest.mark.parametrize(
    ("powers", "mind", "command", "most"),
    [
        ([], 2, "attack Ann Vex", 1),
        ([power("Stretching", 3)], 2, "attack Ann Vex", 6),
        ([special(reach="mid", damage=3)], 2, "attack Ann Vex --with blast", 25),
        ([power("Force Field", 4, range="mid")], 2, "attack Ann Vex --with force", 20),
    ],
)
def test_range_and_reach(game, powers, mind, command, most):
    hero(game, "0,0", 2, 2, *powers, mind=mind)
    villain(game, "Vex", f"{most + 1},3")
    game(f"place Vex {most + 1},1")
    assert f"not {most + 1}" in game.refused(command)
    game(f"{command} --range {most}")
    game("undo")
    assert len(events(game(f"{command} --force"), "ruled")) == 1
    game("undo")
    game(f"place Vex 1,1,{most}")
    assert events(game(command), "attacked")


def test_a_sniper_at_63_squares_needs_32_and_has_minus_15(game):
    hero(game, "0,0", equipment=["Sniper Rifle"])
    villain(game, "Vex", "63,5")
    answer = game("attack Ann Vex --with sniper --dice check=6,6,5")
    assert (event(answer, "judged")["against"], rolled(answer, "attack")["result_bonus"]) == (32, -15)


def test_telekinesis_4_at_7_squares_is_x3(game):
    hero(game, "0,0", 1, 1, power("Telekinesis", 4))
    villain(game, "Vex", "7,0")
    game(f"attack Ann Vex --with grab -t using=telekinesis {HIT}")
    assert rolled(game("attack Ann Vex --with crush"), "attack")["multiplier"] == 3


def test_an_attack_out_of_reach_offers_the_move_that_gets_there(game):
    hero(game, "0,0", 2, 2, special(reach="close"))
    villain(game, "Vex", "7,0")
    assert "`longbox move Ann --to Vex` gets there, in 6 squares" in game.refused("attack Ann Vex")
    assert "`longbox move Ann 2,0` gets there, in 2 squares" in game.refused("attack Ann Vex --with blast")
    game("place Vex 8,0")
    assert "--part-way" in game.refused("attack Ann Vex")


def test_momentum_comes_from_the_move(game):
    hero(game, "0,0", 2, 2, power("Flight", 4))
    villain(game, "Vex", "21,0")
    game("fight start")
    game("move Ann --to Vex")
    assert rolled(game(f"attack Ann Vex {HIT}"), "damage")["multiplier"] == 2 + 2
    game("undo")
    assert rolled(game(f"attack Ann Vex {HIT} --moved 10"), "damage")["multiplier"] == 2 + 1


def test_walls_give_cover_or_block_the_shot_and_what_is_typed_wins(game):
    hero(game, "0,0", 2, 2, special(reach="mid"))
    villain(game, "Vex", "6,0")
    game("wall 6,-2 6,3 --height 1")
    near_miss = "attack Ann Vex --with blast --dice attack=3,2 --dice defense=3,1"
    assert not event(game(near_miss), "attacked")["won"]
    assert event(game(f"{near_miss} -t no-cover -t no-knock-back"), "attacked")["won"]
    game("wall 3,-20 3,20")
    assert "no line of sight" in game.refused(near_miss)
    game(f"{near_miss} --force")


@pytest.mark.parametrize("cover", ["wall 6,-2 6,3 --height 1 --material concrete", ""])
def test_a_shot_that_hits_cover_wears_it_down_and_the_rest_goes_through(game, cover):
    """Concrete has 40 Hits and a soak of 10, whether it is drawn or typed."""
    hero(game, "0,0", 2, 2, special(reach="mid"))
    villain(game, "Vex", "6,0")
    game(cover or "map clear")
    near_miss = "attack Ann Vex --with blast --dice attack=3,2 --dice defense=3,1 --dice damage=6,5"  # 33
    near_miss += "" if cover else " -t cover=concrete"
    assert [event(game(near_miss), "damaged")["damage"] for _ in range(2)] == [0, 33 - 10 - (40 - 23)]
    if cover:
        assert event(game(near_miss), "attacked")["won"]
        game("undo 2")
        assert told(game(near_miss), "cover-worn") == [{"hits": 0, "most": 40}]
        game("undo")
        at_the_wall = game("attack Ann Vex --with blast -t barrier --dice damage=3,2")
        assert told(at_the_wall, "cover-worn") == [{"hits": 17 - (15 - 10), "most": 40}]


def test_a_closed_door_that_bars_the_way_is_named(game):
    hero(game, "0,0")
    villain(game, "Vex", "4,0")
    for wall in ("3,-1 6,-1", "6,-1 6,1", "3,1 6,1", "3,-1 3,0", "3,0 3,1 --door"):
        game(f"wall {wall}")
    for line in ("attack Ann Vex", "move Ann --to Vex", "move Ann 5,0"):
        assert "`longbox door 3,0` opens it" in game.refused(line)
    game("door 3,0")
    assert "gets there, in 3 squares" in game.refused("attack Ann Vex")


def test_a_closed_door_is_named_when_the_way_round_it_is_too_long(game):
    hero(game, "0,0")
    villain(game, "Vex", "4,0")
    for wall in ("3,-9 3,0", "3,1 3,9", "3,0 3,1 --door"):
        game(f"wall {wall}")
    for line in ("attack Ann Vex", "move Ann --to Vex", "move Ann 5,0"):
        assert "`longbox door 3,0` opens it" in game.refused(line)
    assert "--part-way" in game.refused("move Ann 30,0")  # which is too far through the door as well


def test_a_groups_name_passes_over_a_copy_that_is_just_behind_a_wall(game):
    hero(game, "0,0", 2, 2, special(reach="mid"))
    hero(game, "0,1", 2, 2, special("small burst", "mid"), name="Kit")
    thugs(game, "1,0", "-9,0", "2,4")
    game("wall 1,-9 1,4")
    game("wall 1,4 9,4")
    assert struck(game("attack Ann thug --with blast --dice attack=1,2")) == ["Thug 2"]
    assert struck(game("attack Kit --with blast --aim thug --dice damage=1,2")) == ["Thug 2"]
    game("move Ann --to thug")  # Thug 3 is hidden too, but is 6 squares' walk against 9
    assert where(game, "Ann") == (1, 4, 0)


def test_a_move_to_someone_says_when_it_leaves_no_attack(game):
    hero(game, "0,0")
    villain(game, "Vex", "7,0")
    game("fight start --dice priority:Ann=6 --dice priority:Vex=1")
    assert game("move Ann --to Vex")["notices"] == []
    game("undo")
    game("place Vex 8,0")
    assert "leaves no attack" in game("move Ann --to Vex")["notices"][0]


def test_a_second_punch_does_not_land_on_someone_whom_the_first_threw_away(game):
    hero(game, "0,0", 5, 2, power("Swift Strike", 2))
    villain(game, "Vex", "1,0", 1)
    answer = game(f"attack Ann Vex -t attacks=2 {HIT} --dice damage=6,5")
    assert (len(events(answer, "attacked")), len(told(answer, "out-of-reach"))) == (1, 1)


@pytest.mark.parametrize(
    ("powers", "felled", "ends"), [([], 2, (0, 0, 0)), ([power("Super Running", 3)], 3, (3, 0, 0))]
)
def test_the_domino_goes_as_far_as_reach_or_super_runnings_steps(game, powers, felled, ends):
    hero(game, "0,0", 5, 5, *powers)
    thugs(game, "8,0", "4,0", "1,0", "0,1")
    answer = game("attack Ann thug --domino -t no-knock-back --mod attack=9 --mod damage=9")
    assert (len(events(answer, "attacked")), where(game, "Ann")[0]) == (felled, ends[0])
    assert game.hits("Thug 1") == 10


def test_one_blow_at_a_group_goes_to_the_nearest_and_a_gang_attacks_with_those_in_reach(game):
    hero(game, "0,0")
    thugs(game, "5,0", "1,1", "2,0")
    assert struck(game("attack Ann thug --dice attack=1,2")) == ["Thug 2"]
    game("place 'Thug 3' 1,0")
    answer = game("attack thug Ann")
    assert answer["notices"] == ["Out of reach, and so left out: Thug 1."]
    assert event(answer, "static", label="attack")["result_bonus"] == 5


def test_a_burst_finds_everyone_in_it_and_warns_of_a_friend(game):
    hero(game, "0,0", 2, 2, special("medium burst", "mid"))
    hero(game, "7,1", name="Kit")
    for name, square in (("Vex", "8,0"), ("Edge", "10,2"), ("Far", "11,0"), ("Walled", "8,-2"), ("High", "8,0,3")):
        villain(game, name, square)
    game("wall 4,-1 14,-1")
    answer = game("attack Ann --with blast --aim Vex -t no-knock-back")
    assert struck(answer) == ["Kit", "Vex", "Edge"]
    assert answer["notices"] == ["It also catches Kit, on the attacker's own side."]
    assert game("map --area Ann --with blast --aim 8,0")["marks"]["caught"] == ["Kit", "Vex", "Edge"]
    typed = game("attack Ann Vex --with blast")
    assert (struck(typed), "would also catch Kit and Edge" in typed["notices"][0]) == (["Vex"], True)
    assert "catch nobody" in game.refused("attack Ann --with blast --aim 0,9")


def test_a_burst_throws_people_away_from_its_centre_and_one_with_no_range_spares_its_user(game):
    hero(game, "0,0", 2, 2, special("medium burst", damage=3), mind=3)
    villain(game, "Vex", "-2,0", 1, 0)
    villain(game, "Wex", "1,1", 1, 0)
    assert struck(game("attack Ann --with blast --dice damage=3,2 --mod defense=-9")) == ["Vex", "Wex"]
    assert (where(game, "Vex"), where(game, "Wex")) == ((-6, 0, 0), (5, 5, 0))


def test_a_small_burst_lies_the_way_that_spares_a_friend(game):
    hero(game, "0,0", 2, 2, special("small burst", "mid"))
    hero(game, "6,1", name="Kit")
    thugs(game, "5,0", "4,-1")
    assert struck(game("attack Ann --with blast --aim 5,0")) == ["Thug 1", "Thug 2"]


def test_a_line_stops_at_its_length_and_at_a_wall(game):
    hero(game, "0,0", 2, 2, special("short line"))
    thugs(game, "1,1", "4,4", "5,5", "2,1")
    assert struck(game("attack Ann --with blast --aim 9,9")) == ["Thug 1", "Thug 2"]
    game("undo")
    game("wall 3,0 3,9")
    assert struck(game("attack Ann --with blast --aim 9,9")) == ["Thug 1"]


def test_a_small_arc_reaches_two_henchmen_2_squares_apart(game):
    hero(game, "0,0", 2, 2, special("small arc", "close"))
    thugs(game, "3,0", "3,3", "3,4")
    assert struck(game("attack Ann --with blast --aim thug")) == ["Thug 1", "Thug 2"]
    assert "Arc is 4 squares long" in game.refused("attack Ann --with blast --aim 3,0 --aim 3,4")


def test_a_ricochet_goes_on_to_foes_within_5_squares_and_round_corners(game):
    hero(game, "0,0", 2, 5, power("Special Attack", 5, name="Disc", range="close", area="ricochet 3"))
    hero(game, "5,1", name="Kit")
    thugs(game, "4,0", "7,0", "13,0")
    game("wall 6,-9 6,1")
    assert struck(game("attack Ann --with disc --aim thug --mod attack=9")) == ["Thug 1", "Thug 2"]
    game("undo")
    assert "only 5 squares" in game.refused("attack Ann 'Thug 1' 'Thug 3' --with disc")


def test_a_throw_goes_where_it_is_aimed_and_a_dodged_slam_goes_on(game):
    hero(game, "0,0", 3)
    villain(game, "Vex", "5,0", 1)
    game("fight start")
    game("move Ann --to Vex")
    game(f"attack Ann Vex --with body-slam {MISS}")
    assert where(game, "Ann") == (8, 0, 0)
    game("undo")
    game(f"attack Ann Vex --with grab {HIT}")
    game("attack Ann Vex --with throw --aim 5,9 --dice damage=4,2")  # x5 is 30, less 10
    assert where(game, "Vex") == (5, 4, 0)


def test_a_damage_field_burns_those_who_pass_or_stay_and_lasts_3_pages(game):
    hero(game, "0,0", 2, 3, power("Damage Field", 5, damage=2, range="close", area="medium burst"))
    villain(game, "Vex", "5,-4", 1, 2)
    game("fight start")
    game("use Ann 'damage field' --aim 5,0")
    assert len(game("map")["zones"][0]["cells"]) == 25
    game("next")
    assert len(events(game("move Vex 5,4"), "damaged")) == 1
    assert game.conditions("Vex") == []
    game("move Vex 5,2")
    game("next")
    assert len(events(game("next"), "damaged")) == 1
    for _ in range(3):
        game("next")
    assert (game("map")["zones"], game.conditions("Vex")) == ([], [])


def test_whoever_dodges_a_new_field_ends_outside_it(game):
    hero(game, "0,0", 2, 3, power("Damage Field", 5, damage=2, range="close", area="medium burst"))
    villain(game, "Vex", "7,0", 1, 5)
    game(f"attack Ann --with 'damage field' --aim 5,0 {MISS}")
    assert where(game, "Vex") == (8, 0, 0)


def test_an_aura_moves_with_its_owner_and_attacks_those_it_reaches(game):
    hero(game, "0,0", 2, 3, power("Damage Aura", 4, damage=2, area="medium burst"))
    villain(game, "Vex", "6,0")
    game("use Ann aura")
    assert not events(game("move Ann 3,0"), "attacked")
    assert event(game(f"move Ann 4,0 {HIT}"), "damaged")["name"] == "Vex"
    assert [4, 0] in game("map")["zones"][0]["cells"]


def test_a_force_field_wall_stops_movement_and_takes_damage_until_it_breaks(game):
    hero(game, "0,0", 2, 2, power("Force Field", 3, damage=1, range="close", area="small arc"))
    villain(game, "Vex", "4,0", 2, 2, special(reach="mid", damage=3))
    game("use Ann force --aim 2,-2 --aim 2,1")
    assert event(game("move Vex 1,0"), "placed")["squares"] == 6
    game("undo")
    shot = f"attack Vex Ann --with blast {HIT} --dice damage=6,4"  # 40, against 50 Hits and a soak of 10
    assert event(game(shot), "damaged")["damage"] == 0
    assert event(game(shot), "damaged")["damage"] == 10
    assert game("map")["zones"] == []


def test_a_force_field_wall_bars_the_way_once_its_maker_is_revealed(game):
    wall = power("Force Field", 3, damage=1, range="close", area="small arc")
    game.add("Shade", 2, 2, 2, wall, role="villain", options="--secret")
    game("place Shade 0,0")
    hero(game, "4,0")
    game("use Shade force --aim 2,-2 --aim 2,1")
    game("place Ann 2,0")
    game("reveal Shade")
    assert where(game, "Ann")[0] != 2
    game("place Ann 4,0")
    assert event(game("move Ann 1,0"), "placed")["squares"] == 6


def test_a_pushed_force_field_wall_is_worn_down_like_any_field(game):
    hero(game, "0,0", 2, 2, power("Force Field", 3, damage=1, range="close", area="small arc"))
    villain(game, "Vex", "4,0", 2, 2, special(reach="mid", damage=3))
    game("use Ann force --aim 2,-2 --aim 2,1"), game("push Ann force 1")
    shot = f"attack Vex Ann --with blast {HIT} --dice damage=6,4"  # 40, against 50 + 30 Hits and a soak of 10
    assert [event(game(shot), "damaged")["damage"] for _ in range(3)] == [0, 0, 3 * 30 - 80]
    assert game("map")["zones"] == []


def test_a_dome_shelters_and_pens_those_inside(game):
    hero(game, "0,0", 2, 2, power("Force Field", 3, damage=1, area="medium burst"))
    hero(game, "2,0", name="Kit")
    game("use Ann force")
    assert game.conditions("Kit") == ["shielded"]
    game("move Kit -2,2")
    assert "no way" in game.refused("move Kit 3,0")


def test_a_weakness_works_within_5_squares_of_a_spot_or_of_whoever_carries_it(game):
    hero(game, "0,0", 5, 3, weaknesses=[{"kind": "negating", "to": "silver"}])
    game("map spot 'silver bell' 8,0")
    game("move Ann 2,0")
    assert game.sheet("Ann")["stats"]["brawn"] == 5
    game("move Ann 3,0")
    assert game.sheet("Ann")["stats"]["brawn"] == 1
    game("map spot 'silver bell' --off")
    assert game.sheet("Ann")["stats"]["brawn"] == 5
    villain(game, "Vex", "7,0", equipment=["Silver"])
    assert game.sheet("Ann")["stats"]["brawn"] == 1


def test_odds_are_those_of_the_same_figures_typed(game):
    hero(game, "0,0", 2, 2, special(reach="close"))
    villain(game, "Vex", "6,0")
    assert "not 6" in game.refused("odds Ann Vex --with blast")
    game("place Vex 5,0")
    game("wall 5,-2 5,3 --height 1")
    mapped = game("odds Ann Vex --with blast")
    game("map clear")
    assert mapped == game("odds Ann Vex --with blast --cover")


@pytest.mark.slow
def test_odds_count_a_wall_behind_the_target(game):
    hero(game, "0,0", 4)
    villain(game, "Vex", "1,0", 1)
    in_the_open = game("odds Ann Vex")["mean_hits_lost"]
    game("wall 2,-9 2,9")
    assert game("odds Ann Vex")["mean_hits_lost"] > in_the_open + 5


@pytest.mark.slow
def test_the_simulation_has_to_cross_the_ground(game):
    hero(game, "0,0", 5, 3)
    thugs(game, "200,0", "200,1")
    game("fight start")
    found = game("simulate --fights 10 --cores 1 --seed 1")
    assert (found["heroes_win"], min(map(int, found["pages"])) >= 200 // (18 + 6)) == (1, True)


def test_an_aimed_body_slam_bowls_through_the_minions_on_its_path(game):
    hero(game, "0,0", 5, 2)
    thugs(game, "4,2", "2,1", "2,0", "8,4")
    game("fight start")
    assert "cannot charge 8 squares" in game.refused("attack Ann --with body-slam --aim 8,4")
    assert struck(game("attack Ann --with body-slam --aim 6,3")) == ["Thug 2", "Thug 1"]
    assert where(game, "Ann") == (6, 3, 0)


def test_taking_a_hit_takes_one_move_even_from_an_aimed_burst(game):
    hero(game, "0,0")
    hero(game, "-8,0", name="Kit")
    villain(game, "Vex", "5,0", 2, 2, special("small burst", "close"))
    game("fight start")
    blast = "attack Vex --with blast --aim Ann -t no-knock-back"
    game(blast)
    assert "more than one move away" in game.refused("interrupt Kit --take-hit")
    for line in ("undo", "place Kit -7,0", blast, "interrupt Kit --take-hit"):
        game(line)
    assert where(game, "Kit") == (-1, 0, 0)
    assert event(game("log")[-1], "damaged", name="Kit")


def test_a_summons_appears_beside_its_maker_and_whoever_goes_off_stage_leaves_the_map(game):
    hero(game, "0,0", 2, 2, power("Duplication", 2))
    game("use Ann duplication --force")
    assert {max(map(abs, token["position"])) for token in game("map")["tokens"][1:]} == {1}
    game("stage off Ann")
    assert game.sheet("Ann")["position"] is None
