"""The magazine's speedsters, species, privation, energy, dice options and stat blocks."""

import json
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longbox.engine.games.bash.sheets.catalogue import CATALOGUE
from tests.support.kit import Narrator, event, events, power, rolled

HIT = "--dice attack=6,5 --dice defense=1,2"
MISS = "--mod attack=-30"
BOLT = power("Special Attack", 5, limitations=["Energy Cost"])


@pytest.fixture
def playing(new_game):
    def begin(options, *powers, stats=(2, 2, 2), **keys):
        game = new_game(options)
        game.add("Ace", *stats, *powers, **keys)
        game.add("Vex", role="villain")
        return game

    return begin


def refusal(game, stats, **keys):
    written = {"name": "Odd", **dict(zip(("brawn", "agility", "mind"), stats, strict=True)), **keys}
    return game.refused(f"add {game.file('odd.json', json.dumps(written))}")


def test_speed_adds_its_levels_to_stealth(playing):
    game = playing("--rule speedster-tricks", "Super Running 3", "Super Speed 5")
    assert rolled(game("roll Ace stealth"))["dice_bonus"] == 0
    game("use Ace super-running")
    assert rolled(game("roll Ace stealth"))["dice_bonus"] == 3
    assert rolled(game("roll Ace stealth/palming"))["dice_bonus"] == 5


@pytest.mark.parametrize(
    ("powers", "walls", "water"),
    [
        (["Super Running 1"], False, False),
        (["Super Running 2"], True, False),
        (["Super Running 2", "Super Speed 3"], True, True),
    ],
)
def test_20_squares_a_page_runs_up_walls_and_40_on_water(playing, powers, walls, water):
    text = playing("--rule speedster-tricks", *powers, stats=(2, 4, 2)).text("sheet Ace")
    assert ("runs up walls" in text, "runs on water" in text) == (walls, water)


def test_super_running_3_bowls_over_minions_3_squares_apart_and_speed_hurries_work(playing):
    game = playing("--rule speedster-tricks", "Super Running 3", "Super Speed 5", stats=(2, 3, 2))
    game.add("Thug", role="minion", options="--count 2")
    assert "only 3" in game.refused("attack Ace Thug --domino -t apart=4")
    game("attack Ace Thug --domino -t apart=3")
    assert "x15 by hand and x10 by mind" in " ".join(game.text("sheet Ace").split())


@pytest.mark.parametrize(
    ("species", "stats", "points"),
    [
        ("Avinoid", (3, 2, 2), 1),
        ("Catulian", (2, 2, 2), 1 + 3),
        ("Durg", (2, 2, 2), 2),
        ("Eldaru", (3, 2, 2), 1 + 1),
        ("Ifurian", (2, 2, 2), 0),
        ("Human", (4, 4, 5), 0),
        ("Saran", (2, 2, 2), 1),
        ("Simbasa", (2, 3, 2), 1 + 2 + 1),
        ("Wokana", (3, 2, 2), 1),
    ],
)
def test_a_species_brings_its_powers_at_their_price(playing, species, stats, points):
    game = playing("", stats=stats, traits=[species])
    game("edit Ace notes=again")
    assert game.sheet("Ace")["cost"] == 2 * sum(stats) + points


@pytest.mark.parametrize(
    ("species", "stats"),
    [
        ("Avinoid", (4, 2, 2)),
        ("Durg", (1, 2, 2)),
        ("Eldaru", (4, 2, 2)),
        ("Ifurian", (3, 2, 2)),
        ("Human", (5, 2, 2)),
        ("Human", (2, 5, 2)),
        ("Saran", (1, 2, 2)),
        ("Simbasa", (2, 2, 2)),
        ("Wokana", (2, 2, 2)),
    ],
)
def test_a_species_limits_stats(game, species, stats):
    assert species in refusal(game, stats, traits=[species])


def test_inborn_powers_and_skills_work(playing):
    game = playing("", stats=(2, 3, 2), traits=["Simbasa"])
    assert (game.sheet("Ace")["defense"], game.sheet("Ace")["movement"]["run"]) == (5, 12)
    assert len(events(game("roll Ace acrobatics"), "rolled", multiplier=3)) == 2
    assert rolled(game(f"attack Ace Vex --with natural {HIT}"), "damage")["multiplier"] == 3


def test_a_half_breed_has_both_parents_limits_and_none_if_they_clash(game):
    assert "clash" in refusal(game, (2, 2, 2), traits=["Half-Breed", "Wokana", "Ifurian"])
    assert "Eldaru" in refusal(game, (4, 2, 2), traits=["Half-Breed", "Saran", "Eldaru"])
    assert "Half-Breed" in refusal(game, (2, 2, 2), traits=["Saran", "Eldaru"])
    assert "not a power" in refusal(game, (2, 2, 2), traits=["Human"], powers=["Tough Hide"])
    game.add("Mix", 2, 2, 2, "Tough Hide", traits=["Half-Breed", "Saran", "Human"])
    assert game.sheet("Mix")["cost"] == 14


def test_species_powers_move_and_reach_as_printed(playing):
    powers = ("Alien Aquatic 2", "Alien Stretching 2", "Alien Flight", "Alien Glide", "Alien Leap")
    sheet = playing("", *powers, stats=(2, 3, 2)).sheet("Ace")
    assert sheet["reach"] == 3
    assert {"swim": 2 * 3, "fly": 9, "glide": 12, "jump": 6, "in mid-air": 10}.items() <= sheet["movement"].items()


@pytest.mark.parametrize("level", [2, 3])
def test_regeneration_heals_its_level_and_10_an_hour_for_each(playing, level):
    game = playing("", f"Alien Regeneration {level}")
    game("damage Ace 90")
    game("use Ace alien-regeneration --dice heal=3,4")
    game("time 1h")
    assert game.hits("Ace") == 10 + 7 * level + 10 * level


def test_gills_work_in_water_and_not_in_a_vacuum(playing):
    game = playing("", "Amphibious")
    game("fight start Ace")
    for hazard, holding in (("underwater", False), ("vacuum", True)):
        game(f"hazard Ace {hazard}")
        assert bool(events(game("next"), "happened", what="holding-breath")) == holding
        game(f"hazard Ace {hazard} --off")


def test_extra_arms_do_not_add_to_paired_weapons(playing):
    assert "cannot make 3" in playing("", "Extra Arms", "Paired Weapons").refused("attack Ace Vex -t attacks=3")


def test_venom_that_wounds_works_each_page_until_brawn_beats_it(playing):
    game = playing("", "Venomous 3", stats=(2, 3, 2))
    game("fight start")
    game(f"attack Ace Vex --with venomous {HIT} --dice damage=3,4 --dice soak=3,4")
    game("next"), game("next")
    assert game.hits("Vex") == 100 - (21 - 14)  # nothing more in the page of the bite
    game("next --dice damage=4,5 --dice soak=2,3")
    assert game.hits("Vex") == 100 - (21 - 14) - (27 - 10)
    game("next")
    game("next --dice damage=1,2 --dice soak=2,3")
    assert game.conditions("Vex") == []


def test_small_changes_dice_and_takes_5_off_damage_and_soak(playing):
    game = playing("", stats=(1, 2, 2), disadvantages=["Small"])
    assert [rolled(game(f"roll Ace {stat}"))["dice_bonus"] for stat in ("agility", "brawn", "mind")] == [1, -1, 0]
    assert rolled(game(f"attack Ace Vex {HIT} --dice damage=6,5"), "damage")["result"] == 10 - 5
    game(f"attack Vex Ace {HIT} --dice damage=1,3 --dice soak=1,2")
    assert game.hits("Ace") == 100 - 8 - 5


def test_the_penalties_of_the_primitive_and_the_star_born_add_up(playing):
    game = playing("", disadvantages=["Primitive"], equipment=["Laser Pistol", "Club"])
    game.add("Void", disadvantages=["Star-Born"], equipment=["Laser Pistol", "Club"])

    def penalties(name):
        shots = (game(f"attack {name} Vex --with {weapon} --mod defense=99") for weapon in ("laser", "club"))
        return [rolled(each, "attack")["dice_bonus"] for each in shots]

    assert (penalties("Ace"), penalties("Void")) == ([-2, 0], [0, -2])
    game("effect Ace weightless")
    game("effect scene planetside")
    assert (penalties("Ace"), penalties("Void")) == ([-4, -2], [-2, -4])


def test_a_day_without_their_chemical_is_illness_and_two_are_danger(playing):
    game = playing("", disadvantages=["Chemical Dependence"])
    game("invoke Ace chemical")
    game("time 1d")
    assert game.conditions("Ace") == ["deprived", "seriously ill"]
    game("time 1d")
    assert "in danger of death" in game.conditions("Ace")
    game("invoke Ace chemical")
    assert game.conditions("Ace") == []


def test_thirst_doubles_daily_drains_1_2_and_3_energy_and_heals_only_after_a_drink(playing):
    game = playing("--rule starvation-and-thirst", BOLT)
    game("hazard Ace thirst")
    answer = game("time 3d --dice damage=1,2 --dice damage=1,2 --dice damage=1,2")
    assert [each["multiplier"] for each in events(answer, "rolled")] == [1, 2, 4]
    assert [each["amount"] for each in events(answer, "spent")] == [1, 2, 3]
    game("heal Ace 50")
    game("scene")
    assert (game.hits("Ace"), game.pools("Ace")["energy"]) == (100 - 21, 4)
    game("hazard Ace thirst --off")
    game("time 1d")
    assert (game.hits("Ace"), game.pools("Ace")["energy"]) == (100, 10)


def test_hunger_does_x1_a_day_once_10_energy_is_gone_and_kills_in_the_end(playing):
    game = playing("--rule starvation-and-thirst")
    game.add("Golem", advantages=["Unliving"])
    game("hazard Ace Golem hunger")
    assert not events(game("time 9d"), "damaged")
    assert [each["multiplier"] for each in events(game("time 2d"), "rolled")] == [1, 1]
    game("time 100y")
    assert ("dead" in game.conditions("Ace"), game.conditions("Golem")) == (True, [])


@pytest.mark.slow
@settings(max_examples=8)
@given(hours=st.lists(st.integers(1, 40), min_size=2, max_size=5))
def test_going_without_comes_to_the_same_in_one_step_or_many(tmp_path_factory, hours):
    sheets = []
    for steps in (hours, [sum(hours)]):
        game = Narrator(tmp_path_factory.mktemp("clock") / "game.longbox", "--rule starvation-and-thirst")
        game.add("Ace", 2, 2, 2, BOLT, disadvantages=["Addict", "Chemical Dependence"])
        for line in ("hazard Ace hunger", "invoke Ace addict", "invoke Ace chemical", *(f"time {n}h" for n in steps)):
            game(line)
        sheets.append((game.pools("Ace"), sorted(game.conditions("Ace"))))
    assert sheets[0] == sheets[1]


def test_flying_3_leaves_a_pool_of_7_which_agility_4_refills_from_6(playing):
    game = playing("--rule energy-for-all --rule energy-each-page", "Flight 3", "Special Attack 1", stats=(2, 4, 2))
    game("fight start Ace")
    game("use Ace flight")
    assert game.pools("Ace")["energy"] == 7
    game(f"attack Ace Vex --with special {MISS}")
    assert game.pools("Ace")["energy"] == 6
    game("next")
    assert game.pools("Ace")["energy"] == 7


@pytest.mark.parametrize(("value", "pool"), [("double", 20), ("triple", 30), ("stat", 15)])
def test_pools_can_be_larger_and_a_reserve_adds_5_a_level(playing, value, pool):
    game = playing("", BOLT, "Energy Reserve 2", stats=(2, 3, 2))
    game(f"rule on larger-energy-pools={value}")
    assert game.pools("Ace")["energy"] == pool + 10
    game("rule off larger-energy-pools")
    assert game.pools("Ace")["energy"] == 20


def test_with_three_pools_movement_draws_on_agility_and_the_mind_on_mind(playing):
    game = playing("--rule energy-for-all --rule three-energy-pools", "Flight 3", "Invisibility 1", "Healing 2")
    for name in ("flight", "invisibility", "healing"):
        game(f"use Ace {name}")
    assert [game.pools("Ace")[f"{stat}_energy"] for stat in ("agility", "mind", "brawn")] == [7, 9, 8]


@pytest.mark.parametrize(
    "lines", [["attack Ace Vex --dice attack=3,3"], ["attack Ace Vex --dice attack=3,3,5", "spend Ace --as bank"]]
)
def test_doubles_in_combat_can_be_banked_as_a_hero_die_that_keeps(playing, lines):
    game = playing("--rule banking-doubles")
    game("session start")
    assert rolled([game(line) for line in lines][-1], "attack")["result"] == 12
    assert game.pools("Ace")["hero_dice"] == 2
    assert "no doubles" in game.refused("spend Ace --as bank --on attack")
    game("roll Ace mind --dice check=3,3,5")
    assert "cannot bank" in game.refused("spend Ace --as bank")
    assert "another die" in game.refused("attack Vex Ace --dice attack=3,3")
    game("session end")
    game("session start")
    assert game.pools("Ace")["hero_dice"] == 1 + 1
    assert game("verify")["ok"]


def test_xp_buys_a_die_only_when_there_is_no_other_way(playing):
    game = playing("--scale 17 --rule xp-for-hero-die")
    game("award Ace 1 --pool xp")
    paid = []
    for _ in range(3):
        game("roll Ace mind")
        paid.append(event(game("spend Ace --die"), "spent")["pool"])
    assert paid == ["hero_dice", "personal_hero_points", "xp"]


# Hits; the best attack's static figure, or its multiplier; Defense; flat soak; each attack's damage multiplier
PRINTED = {
    "Captain Cadaver": (100, "x3", "x3", None, {"Life Draining Sword": 4}),
    "Skeleton Crew": (10, 14, 14, None, {"Cutlass": 3}),
    "The Sea Demon": (120, "x1", "x1", None, {"Cannons": 5}),
    "Tatt": (100, "x2", "x2", None, {}),
    "Tattoo Demon": (60, "x3", "x3", None, {"Firebreath": 4}),
    "Tattoo Tiger": (60, "x3", "x4", None, {"Bite or Claw": 4}),
    "Little Girl with Big Guns": (60, "x3", "x3", None, {"Giant Pistols": 4}),
    "Tattoo Snake": (60, "x4", "x4", None, {"Venomous Bite": 5}),
    "Haertzbayne": (100, "x3", "x7", None, {"Life-Siphoning Grip": 4, "Dark Lightning": 6}),
    "Sorority Sister": (20, 7, 7, None, {}),
    "Order of the Amazon Sister": (20, 21, 14, None, {"Martial Arts": 3}),
    "Valerie White": (100, "x3", "x2", None, {"Martial Arts": 3}),
    "Black Knight": (100, "x2", "x4", None, {"Axe of Wanton Destruction": 5}),
    "Haertzbayne's Vassal": (50, 21, 21, None, {"Life-Draining Bite": 4}),
    "Cavern Troll": (100, 18, "x3", 15, {"Bite or Claws": 5}),
    "Cavern Goblin": (10, 16, 16, 5, {"Short Sword": 4, "Bow": 3}),
    "Spiked Dropper": (20, 14, 14, 20, {"Piercing Attack": 5}),
    "Cloaked Lurker": (100, "x3", "x3", 25, {"Bite": 7}),
    "Lurker Tentacle": (20, 21, 21, 20, {"Unarmed": 4}),
    "Grey Slime": (30, 16, 8, 0, {"Acidic Touch": 4}),
    "Goblin Warrior": (30, 16, 24, 15, {"Sword": 4}),
    "Goblin King": (100, "x3", "x3", 30, {"Mace of Crushing": 6}),
    "Flesh Golem": (50, 21, 14, 10, {"Huge Fists": 4}),
    "Mad Wizard": (80, "x2", "x2", 0, {"Fireball": 6, "Staff": 5}),
    "Green Mold": (10, 16, 8, 0, {"Spore Cloud": 3}),
    "Basilisk": (100, "x4", "x2", 40, {"Stone Gaze": 3, "Bite": 6}),
    "Basilisk Young": (20, 14, 14, 10, {"Bite": 3}),
}


def test_there_are_27_first_edition_blocks():
    tagged = {entry.name for entry in CATALOGUE.values() if entry.category.startswith("first edition")}
    assert (tagged, len(tagged)) == (set(PRINTED), 27)


@pytest.mark.parametrize("name", PRINTED)
def test_a_first_edition_block_fights_with_its_printed_figures(playing, name):
    (hits, attack, defense, soak, damage), game, typed = PRINTED[name], playing(""), shlex.quote(name)
    game(f"add --from {typed}")
    sheet = game.sheet(name)
    arms = {each["name"]: each for each in sheet["attacks"]}
    best = arms[list(damage)[-1] if damage else "Unarmed"]
    assert (sheet["max_hits"], sheet["fixed"].get("soak")) == (hits, soak)
    assert attack in (best["static"], f"x{best['hit']}")
    assert defense == (sheet["static"]["defense"] if isinstance(defense, int) else f"x{sheet['defense']}")
    assert {each: arms[each]["damage"] for each in damage} == damage
    printed = game.text(f"sheet {typed}")
    assert "First Edition" in printed
    assert "Soak x" in printed if soak is None else "Soak x" not in printed
    game(f"attack {typed} Ace --with {shlex.quote(best['name'])} --mod damage=-20")
    blow = events(game(f"attack Ace {typed} --mod attack=40 --dice damage=6,5 --force"), "damaged")[0]
    assert soak is None or blow["soak"] == soak


@pytest.mark.parametrize(
    ("name", "lines"),
    [("Grey Slime", {"Defense +1x1 (8)", "Soak 0"}), ("Spiked Dropper", {"Defense x2", "Soak 20"})],
)
def test_a_flat_soak_and_an_average_defense_are_shown_as_the_magazine_prints_them(game, name, lines):
    assert lines <= set(map(str.strip, game.text(f"rules {name}").splitlines()))


def test_the_mold_s_spores_are_met_with_agility_alone(playing):
    game = playing("", power("Deflect", 2), stats=(2, 3, 2))
    game("add --from 'Green Mold'")
    assert rolled(game("attack mold Ace --with spore"), "defense")["multiplier"] == 3


@pytest.mark.slow
def test_the_rest_of_the_printed_figures_hold(playing):
    game = playing("")
    for name in (
        "Basilisk",
        "Goblin Warrior",
        "Mad Wizard",
        "Haertzbayne",
        "Black Knight",
        "Green Mold",
        "Cloaked Lurker",
    ):
        game(f"add --from '{name}'")
    bite = game(f"attack Basilisk Ace --with bite {HIT} --dice damage=1,2")
    assert (rolled(bite, "attack")["result"], rolled(bite, "damage")["result"]) == (11 * 4 - 8, 3 * 6 + 10)
    assert game.sheet("Goblin Warrior")["attacks"][-1]["damage_bonus"] == -5
    assert rolled(game(f"attack Mad Vex --with staff {HIT} --dice damage=1,2"), "damage")["result"] == 3 * 5 + 10
    game("use Mad armor")
    assert (game.sheet("Mad")["fixed"]["soak"], game.pools("Mad")["energy"]) == (30, 8)
    assert [game.sheet("Black Knight")[key] for key in ("soak", "mental_defense")] == [4, 6]
    assert (game.sheet("Haertzbayne")["movement"]["fly"], game.sheet("Cloaked")["movement"]["run"]) == (6, 3)
    game("attack Ace Green --dice attack=6,5 --dice damage=1,2")
    assert game.hits("Green") == 10 - 6 - 5


def test_xp_builds_on_what_a_species_brings_and_never_buys_it_again(game):
    game.add("Cat", 2, 3, 2, traits=["Simbasa"])
    game.add("Elf", traits=["Eldaru"])
    game("award Cat Elf 20 --pool xp")
    game.refused("improve Cat 'danger sense'")
    game("improve Cat athletics")
    assert rolled(game("roll Cat athletics/acrobatics"))["multiplier"] == 3 + 1
    game("improve Elf keen")
    assert (game.pools("Elf")["xp"], game.sheet("Elf")["cost"]) == (20 - 6, 12 + 1 + 2)


def test_the_caverns_bring_trouble_on_a_six_every_half_hour(game):
    answer = game("patrol gloom-caverns --dice patrol=1 --dice patrol=6")
    assert sum(each["minutes"] for each in events(answer, "time_passed")) == 60
    assert events(answer, "happened", what="event")


@pytest.fixture
def caught(playing):
    game = playing("", stats=(1, 1, 1))
    game("add --from 'Cloaked Lurker'")
    game("add --from 'Lurker Tentacle'")
    game("fight start")
    game("attack Tentacle Ace --with immobilization --dice defense=1,2")
    return game


def test_a_tentacle_s_defense_is_12_only_while_it_holds_someone(caught):
    caught("add --from 'Lurker Tentacle' --name Idle")
    caught.add("Bo")
    blows = (caught(f"attack Bo {name} --mod attack=-30 --force") for name in ("Tentacle", "Idle"))
    assert [event(each, "static")["result"] for each in blows] == [12, 21]


def test_a_tentacle_is_not_knocked_back_and_lets_go_as_it_falls(caught):
    caught.add("Bo", 5)
    blow = caught("attack Bo Tentacle --dice attack=6,5 --dice damage=6,5 --force")
    assert not events(blow, "knocked_back")
    assert "immobilized" not in caught.text("status")


def test_the_lurker_s_bite_cannot_miss_from_the_page_after_the_catch(caught):
    bite = "attack Cloaked Ace --with bite --mod damage=-30 --mod defense=99 --force"
    assert not events(caught(bite), "damaged")
    told = "".join(caught.text("next --dice check=1,2") for _ in range(4))
    assert "dragged Ace to the mouth of Cloaked Lurker" in told
    assert events(caught(bite), "damaged")


def test_a_flat_soak_is_one_figure_and_a_negative_one_is_part_of_the_wound(playing):
    game = playing("")
    for name in ("Spiked Dropper", "Green Mold", "Mad Wizard"):
        game(f"add --from '{name}'")
    dice = "--dice attack=6,5 --mod attack=30 --dice damage=6,5"
    assert "Spiked Dropper soak: 20  (flat soak)" in game.text(f"attack Ace Spiked {dice}")
    game("use Mad armor")
    assert "Mad Wizard soak: 30  (flat soak 0; " in game.text(f"attack Ace Mad {dice}")
    assert [each["lost"] for each in events(game(f"attack Ace Green {dice}"), "damaged")] == [22 + 5]
