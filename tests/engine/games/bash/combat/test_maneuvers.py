"""Areas, tactics, wrestling, weapons and minions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longbox.engine.games.bash.combat.gangs import gang_hits
from tests.support.kit import event, events, power, rolled

HIT = "--dice attack=6,5 --dice defense=1,2"
GRAB = f"attack Ace Vex --with grab {HIT}"


def pair(game, *powers, stats=(2, 2, 2), vex=(), vex_stats=(2, 2, 2), theirs=None, **keys):
    game.add("Ace", *stats, *powers, **keys)
    game.add("Vex", *vex_stats, *vex, role="villain", **theirs or {})


def mooks(game, count, *powers, stats=(1, 2, 1), **keys):
    game.add("Mook", *stats, *powers, role="minion", hits=10, options=f"--count {count}", **keys)


def figures(answer, what):
    return event(answer, "happened", what=what)["figures"]


@pytest.mark.parametrize(
    ("faces", "options", "damage"),
    [("5,4", "", 42), ("6,4", "", 21), ("6,6,3", "", 14), ("6,6,6,2", "", 0), ("3,2", "--cover", 21)],
)
def test_a_burst_is_dodged_by_degrees_with_no_deflect(game, faces, options, damage):
    pair(game, power("Special Attack", 5, area="small burst"), vex=["Deflect 3"])
    answer = game(f"attack Ace Vex --with special --dice defense={faces} --dice damage=4,3 {options}")
    assert not events(answer, "rolled", label="attack")
    assert sum(each["damage"] for each in events(answer, "damaged")) == damage


def test_a_burst_has_one_damage_roll_and_each_target_its_own_weakness_and_best_dodge(game):
    weak = {"weaknesses": [{"kind": "damaging", "to": "fire"}]}
    pair(game, power("Special Attack", 2, area="small burst", type="fire"), theirs=weak)
    game.add("Imp", role="villain", skills=["Athletics+1"])
    answer = game("attack Ace Vex Imp --with special --dice defense=1,2 --dice defense=1,2 --dice damage=4,3")
    assert [each["multiplier"] for each in events(answer, "rolled", label="defense")] == [2, 3]
    assert [each["damage"] for each in events(answer, "damaged")] == [42, 21]


def test_an_arc_is_one_roll_against_each_defense(game):
    pair(game, power("Special Attack", 2, area="small arc"), vex=["Deflect 3"])
    game.add("Imp", role="villain")
    answer = game("attack Ace Vex Imp --with special --dice attack=4,3 --dice defense=1,2 --dice defense=1,2")
    assert [each["won"] for each in events(answer, "attacked", result=14)] == [False, True]
    assert not answer["notices"]


def test_a_ricochet_loses_a_die_a_bounce_and_stops_at_a_miss(game):
    pair(game, power("Special Attack", 4, range="close", area="ricochet 3"))
    mooks(game, 3)
    answer = game("attack Ace mook --with special --dice attack=6,5 --dice attack=6,5 --dice attack=6,5")
    assert [each["dice_bonus"] for each in events(answer, "rolled", label="attack")] == [0, -1, -2]
    game("undo")
    assert len(events(game("attack Ace mook --with special --dice attack=6,5 --dice attack=4,3"), "attacked")) == 2
    game("undo")
    assert "off 3 targets" in game.refused("attack Ace mook Vex --with special")


@pytest.mark.parametrize(
    ("options", "faces", "bonus"),
    [("--called", "5,3", 10), ("--called --cover", "5,3", 0), ("--called", "4,3", None), ("--cover", "4,3", None)],
)
def test_a_called_shot_needs_ten_and_adds_ten_unless_it_has_another_aim(game, options, faces, bonus):
    pair(game)
    answer = game(f"attack Ace Vex {options} --dice attack={faces} --dice defense=1,2")
    assert [each["result_bonus"] for each in events(answer, "rolled", label="damage")] == [bonus] * (bonus is not None)


def test_a_near_miss_wears_the_cover_down_and_what_breaks_it_goes_through(game):
    pair(game, stats=(5, 2, 2))
    near = "attack Ace Vex -t cover=wood --dice attack=4,3 --dice defense=1,2 --dice soak=1,2"
    game(f"{near} --dice damage=1,2")
    assert game.sheet("Vex")["effects"][0]["level"] == 20 - (15 - 5)
    game(f"{near} --dice damage=4,3")
    assert (game.hits("Vex"), game.conditions("Vex")) == (100 - (35 - 5 - 10 - 6), [])


def test_sixty_two_damage_sends_brawn_three_into_a_wall_for_times_three(game):
    pair(game, vex_stats=(3, 2, 2))
    game(f"attack Ace Vex {HIT} --dice damage=6,6,6,6,6,1 --dice soak=6,5")
    answer = game("tactic wall")
    assert (event(answer, "knocked_back")["feet"], figures(answer, "wall")) == (32, {"multiplier": 3})
    assert events(answer, "rolled", label="damage")[1]["multiplier"] == 3


def test_the_wall_takes_the_blow_or_half_of_a_pure_push(game):
    pair(game, "Special Attack 5", "Push 5", stats=(5, 2, 2), vex_stats=(4, 2, 2), vex=["Armor 3"])
    answer = game(f"attack Ace Vex --with special -t wall=concrete {HIT} --dice damage=4,3 --dice damage=1,2")
    assert figures(answer, "wall") == {"multiplier": 3}
    assert figures(answer, "collateral") == {"damage": 70, "soak": 10, "hits": 0, "most": 40}
    game("edit Ace brawn=0")
    answer = game(f"attack Ace Vex --with push -t 'wall=wooden door' {HIT} --dice damage=6,4")
    assert figures(answer, "wall") == {"multiplier": 6}
    assert figures(answer, "collateral") == {"damage": 50, "soak": 5, "hits": 0, "most": 20}


@pytest.mark.parametrize(("moved", "bonus"), [(9, 0), (10, 1), (20, 2), (40, 3), (80, 4)])
def test_momentum(game, moved, bonus):
    pair(game, "Super Running 5", stats=(1, 5, 1))
    assert rolled(game(f"attack Ace Vex --moved {moved} {HIT}"), "damage")["multiplier"] == 1 + bonus


def test_momentum_needs_super_movement_and_has_a_top_speed(game):
    pair(game, "Fleet of Foot", vex=["Flight 1"])
    answer = game(f"attack Ace Vex --moved 10 {HIT}")
    assert rolled(answer, "damage")["multiplier"] == 2 and "Super Movement" in answer["notices"][0]
    assert "15 squares" in game.refused("attack Vex Ace --moved 16")


def test_improvised_cover_from_thin_steel(game):
    game.add("Ace", brawn=4)
    answer = game("use Ace 'improvise cover' -t 'material=thin steel' --dice check=5,3")
    assert figures(answer, "cover") == {"hits": 22, "soak": 5, "arc": 1}


@pytest.mark.parametrize(("faces", "free", "acts"), [("1,3", False, False), ("5,4", True, False), ("6,4", True, True)])
def test_a_staple_takes_ten_to_pull_out_and_twenty_to_keep_the_panel(game, faces, free, acts):
    pair(game, equipment=["Bow"])
    game("fight start --dice priority:Ace=6 --dice priority:Vex=1")
    game(f"attack Ace Vex --with bow -t staple {HIT}"), game(f"next --dice check={faces}")
    assert (game.conditions("Vex") == [], game.hits("Vex")) == (free, 100)
    (game if acts else game.refused)("attack Vex Ace")


def test_a_weapon_is_dropped_when_brawn_loses_to_the_damage(game):
    pair(game, "Disarm Expert", theirs={"equipment": ["Pistol"]})
    assert (
        rolled(game(f"attack Ace Vex --with disarm {HIT} --dice damage=1,2 --dice check=6,5"), "attack")["dice_bonus"]
        == 2
    )
    game("attack Vex Ace --with pistol"), game(f"attack Ace Vex {HIT} --dice damage=6,5 --dice check=1,2")
    assert rolled(game("tactic opening"), "attack")["dice_bonus"] == 0
    assert "lost hold of Pistol" in game.refused("attack Vex Ace --with pistol")
    assert game.hits("Vex") == 100


def test_an_alley_oop_goes_as_far_as_a_heavy_object(game):
    pair(game, stats=(4, 1, 1))
    game.add("Kit", 1, 1, 1)
    assert figures(game("use Ace alley Kit"), "alley-oop") == {"squares": 20}


@pytest.mark.parametrize("line", ["use Ace alley Vex", "attack Ace Vex --with alley"])
def test_an_alley_oop_is_only_for_a_willing_teammate(game, line):
    pair(game, stats=(4, 1, 1))
    assert "only a willing teammate, and Vex is a foe" in game.refused(line)
    assert figures(game(f"{line} --force"), "alley-oop") == {"squares": 20}


def test_each_side_of_a_grab_picks_its_better_stat_and_the_hold_helps_blows(game):
    pair(game, stats=(4, 1, 1), vex_stats=(1, 3, 1), vex=["Deflect 3"])
    answer = game(GRAB)
    assert [each["multiplier"] for each in events(answer, "rolled")] == [4, 3]
    answer = game("attack Ace Vex --dice attack=6,6,6,5 --dice defense=1,2 --dice damage=1,2")
    assert (rolled(answer, "attack")["dice_bonus"], rolled(answer, "damage")["dice_bonus"]) == (2, 2)


@pytest.mark.parametrize(
    ("style", "faces", "vex", "ace", "acts"),
    [
        ([], "1,2", ["grabbed"], [], False),
        ([], "4,3", [], [], False),
        ([], "5,3", [], [], True),
        ([], "6,6,1", [], ["grabbed"], True),
        ([power("Martial Arts Mastery", 1, styles=["Judo"])], "4,2", [], ["grabbed"], True),
    ],
)
def test_escaping_a_hold(game, style, faces, vex, ace, acts):
    pair(game, vex=style)
    game("fight start --dice priority:Ace=6 --dice priority:Vex=1"), game(GRAB), game("next")
    game(f"use Vex 'break free' --dice attack={faces} --dice defense=1,2")
    assert (game.conditions("Vex"), game.conditions("Ace")) == (vex, ace)
    (game if acts else game.refused)("attack Vex Ace")


def test_a_crush_ignores_armor_and_a_throw_is_brawn_and_two(game):
    pair(game, stats=(4, 1, 1), vex=["Armor 3"])
    assert "no hold" in game.refused("attack Ace Vex --with crush")
    game(GRAB), game(f"attack Ace Vex --with crush {HIT} --dice soak=1,2")
    assert game.hits("Vex") == 100 - (44 - 6 - 6)
    assert event(game("attack Ace Vex --with throw --dice damage=4,3"), "knocked_back")["feet"] == 42 - 20
    assert (game.hits("Vex"), game.conditions("Vex")) == (68, ["prone"])


@pytest.mark.parametrize(("faces", "text"), [("1,2", "carries"), ("5,3", "half speed"), ("5,4", "must drop")])
def test_carrying(game, faces, text):
    pair(game)
    game(GRAB)
    assert text in game.text(f"attack Ace Vex --with carry --dice attack=1,2 --dice defense={faces}")


def test_a_wielded_foe_takes_the_same_damage_and_a_human_shield_takes_a_near_miss(game):
    pair(game, stats=(3, 2, 1))
    game.add("Imp", role="villain")
    game(GRAB)
    answer = game(f"attack Ace Imp --with wield {HIT} --dice damage=3,2")
    assert [each["damage"] for each in events(answer, "damaged")] == [20, 20]
    game(f"attack Ace Vex --with block {HIT}")
    answer = game("attack Imp Ace --dice attack=4,3 --dice defense=1,2")
    assert event(answer, "damaged")["who"] == game.sheet("Vex")["id"]


def test_a_wrested_weapon_changes_hands_and_restraint_bars_one_thing(game):
    pair(game, vex=["Flight 1"], theirs={"equipment": ["Sword"]})
    game(GRAB), game(f"attack Ace Vex --with wrest {HIT}"), game("attack Ace Vex --with sword --dice damage=1,2")
    game(f"attack Ace Vex --with restrain -t action=flight {HIT}")
    assert "restrained" in game.refused("use Vex flight")


def test_minions_can_be_grabbed_and_crushed_in_one_panel_one_after_another(game):
    game.add("Ace", brawn=5)
    mooks(game, 3)
    game("attack Ace mook --with crush --domino --mod attack=9")
    assert all(game.hits(f"Mook {n}") <= 0 for n in (1, 2, 3))


def test_putting_heads_together_deals_the_attack_roll(game):
    game.add("Ace", brawn=3)
    mooks(game, 2)
    assert not events(game("attack Ace mook --with heads --dice attack=4,3"), "damaged")
    assert [each["damage"] for each in events(game("attack Ace mook --with heads --dice attack=5,3"), "damaged")] == [
        24,
        24,
    ]


def test_a_dodged_body_slam_deals_the_difference_unsoaked(game):
    pair(game, "Flight 2", stats=(3, 1, 1), vex=["Deflect 3", "Armor 3"])
    game("attack Ace Vex --with 'body slam' --moved 10 --dice attack=4,3 --dice defense=3,2")
    assert game.hits("Vex") == 100 - (7 * (3 + 1) - 10)


@pytest.mark.parametrize(("soak", "lost"), [("1,3", 20 - 14), ("6,5", 14)])
def test_a_braced_target_can_hurt_the_slammer(game, soak, lost):
    pair(game, "Flight 2", vex=["Deflect 3"], stats=(2, 1, 1))
    game(f"attack Ace Vex --with body -t brace --dice damage=4,3 --dice soak={soak}")
    assert (game.hits("Ace"), game.hits("Vex")) == (100 - lost, 100)


def test_bowled_minions_roll_to_dodge(game):
    game.add("Ace", brawn=5)
    mooks(game, 3)
    assert len(events(game("attack Ace mook --with body"), "rolled", label="defense")) == 3


@pytest.mark.parametrize(
    ("brawn", "weapon", "figures"),
    [
        (2, "Knife", (1, 10, 1)),
        (5, "Sword", (2, 15, 1)),
        (2, "Pistol", (2, 0, 10)),
        (2, "Energy Pistol", (3, 0, 15)),
        (1, "Grenade", (5, 0, 5)),
        (4, "Grenade", (5, 0, 40)),
    ],
)
def test_weapons(game, brawn, weapon, figures):
    game.add("Ace", brawn, 2, 5, equipment=[weapon])
    attack = game.sheet("Ace")["attacks"][1]
    assert (attack["damage"], attack["damage_bonus"], attack["range"]) == figures


def test_full_auto_spends_five_makes_a_burst_and_is_easier_to_dodge(game):
    pair(game, equipment=["SMG"])
    for _ in range(2):
        answer = game("attack Ace Vex --with smg -t full-auto --dice damage=1,2")
    assert rolled(answer, "defense")["multiplier"] == 3 and not events(answer, "attacked")
    assert "reload" in game.refused("attack Ace Vex --with smg")
    game("use Ace reload"), game("attack Ace Vex --with smg")


def test_sniping_at_sixty_three_squares(game):
    pair(game, stats=(1, 3, 3), equipment=["Sniper Rifle"])
    answer = game(f"attack Ace Vex --with sniper --range 63 -t scope --dice check=5,4 {HIT}")
    assert events(answer, "judged", result=32, against=32, won=True)
    assert rolled(answer, "attack")["result_bonus"] == -15
    assert "house value" in str(rolled(answer, "damage")["why"])
    assert not events(game("attack Ace Vex --with sniper --range 63 --dice check=5,4"), "attacked")


def test_an_improvised_weapon_breaks_at_its_hits_and_soak(game):
    pair(game, stats=(4, 2, 2))
    answer = game(f"attack Ace Vex --with heavy -t material=wood --range 20 {HIT} --dice damage=6,5")
    assert (rolled(answer, "damage")["multiplier"], event(answer, "damaged")["damage"]) == (5, 25)
    assert events(answer, "happened", what="shattered")
    assert "reaches 40" in game.refused("attack Ace Vex --with light --range 41")


def test_scenery_wears_down_blow_by_blow(game):
    game.add("Ace", brawn=5)
    left = [
        figures(game("use Ace smash -t material=concrete --dice damage=4,3"), "collateral")["hits"] for _ in range(2)
    ]
    assert left == [15, 0]


def test_a_gang_of_four_attacks_at_twenty_nine_and_hits_twice_on_twenty_two(game):
    game.add("Ace")
    mooks(game, 4)
    answer = game("attack mook Ace --dice defense=6,5")
    assert (event(answer, "attacked")["result"], rolled(answer, "damage")["dice_bonus"]) == (29, 1)


@pytest.mark.slow
@given(st.integers(1, 6), st.integers(1, 60))
def test_gang_hits_are_the_counts_down_that_beat_the_defense(size, margin):
    assert gang_hits(margin - 1, size, 5) == sum(margin - 5 * count > 0 for count in range(size))


def test_a_crowd_splits_among_the_targets_and_into_gangs_of_six_who_all_spend_ammo(game):
    game.add("Ace", hits=1000), game.add("Kit", hits=1000)
    mooks(game, 14, equipment=[{"name": "Pistol", "ammo": 1}])
    assert sorted(each["result"] for each in events(game("attack mook Ace Kit -w pistol"), "attacked")) == [
        14,
        14,
        39,
        39,
    ]
    assert "0 ammo" in game.refused("attack 'Mook 9' Ace --with pistol")
    game("use mook reload"), game("attack 'Mook 9' Ace --with pistol")


def test_five_minions_take_eight_off_the_dodge_of_their_burst(game):
    game.add("Ace", agility=3)
    mooks(game, 5, equipment=["Shotgun"])
    answer = game("attack mook Ace --with shotgun --dice defense=5,4 --dice damage=4,3")
    assert (rolled(answer, "defense")["result"], event(answer, "damaged")["damage"]) == (19, 21)


def test_one_blow_hits_another_of_a_gang_for_each_five(game):
    game.add("Ace", agility=3)
    mooks(game, 5)
    assert "--gang or --domino" in game.refused("attack Ace 'mook*'")
    answer = game("attack Ace mook --gang --dice attack=5,3 --dice damage=6,5")
    assert [each["damage"] for each in events(answer, "damaged")] == [22] * 3


def test_the_domino_effect_stops_at_the_first_survivor_and_running_spreads_it(game):
    game.add("Ace", 2, 3, 1, "Super Running 3", equipment=["Pistol"])
    mooks(game, 4)
    assert "hand-to-hand" in game.refused("attack Ace mook --domino --with pistol")
    assert "only 3" in game.refused("attack Ace mook --domino -t apart=4")
    answer = game("attack Ace mook --domino -t apart=3 --mod attack=9 --dice damage=6,5 --dice damage=1,2")
    assert [each["hits"] for each in events(answer, "damaged")] == [-7, 9]


def test_minions_duel_on_one_die_with_one_more_for_each_five_points(game):
    game.add("Cop", 1, 1, 1, role="minion", side="hero")
    game.add("Brute", 3, 2, 1, role="minion")
    assert "fight on" in game.text("attack Cop Brute --dice duel=4 --dice duel=3")
    game("attack Cop Brute --dice duel=4 --dice duel=4")
    assert (game.conditions("Cop"), game.conditions("Brute")) == (["unconscious"], [])
    assert events(game("attack Brute Cop -t full-rolls"), "attacked")


def test_a_mob_grabs_with_its_size_and_then_cannot_miss(game):
    game.add("Ace")
    game.add("Crowd", 1, 1, 1, role="minion", hits=10, traits=["Mob"])
    assert event(game("attack Crowd Ace --with grab --dice defense=1,2"), "attacked")["result"] == 22
    assert not events(game("attack Crowd Ace"), "rolled", label="defense")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("attack Ace Vex -t caled", "Did you mean called?"),
        ("attack Ace Vex -t called=no", "takes no value"),
        ("attack Ace Vex -t wall=jelly", "no material"),
        ("attack Ace Vex -t range=far", "whole number"),
        ("attack Ace Vex -t attacks=0", "from 1 to 100"),
        ("attack Ace Vex -t full-auto", "no Full Auto"),
        ("attack Ace Vex --with disarm", "holds no weapon"),
        ("attack Ace Vex --with grab --called", 'no option called "called"'),
        ("attack Ace Vex --with armor", "not an attack"),
        ("attack Ace Vex --gang", "not a minion"),
        ("use Ace armor -t called", 'no option called "called"'),
        ("use Ace daze", "needs a target"),
        ("use Ace daze --off", "already off"),
        ("effect Ace nullified", "which power"),
        ("tactic wall", "takes no tactics"),
    ],
)
def test_bad_input_says_what_is_wrong(game, line, said):
    pair(game, "Armor 1", "Daze 2")
    assert said in game.refused(line)
