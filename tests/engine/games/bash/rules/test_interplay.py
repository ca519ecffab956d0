"""Where one rule meets another."""

import pytest

from tests.support.kit import event, events, power, rolled

HIT = "--dice attack=6,5 --dice defense=1,2"
FIGHT = "fight start --dice priority:Ace=6 --dice priority:Vex=1"


def pair(game, *powers, vex=(), **keys):
    game.add("Ace", 2, 2, 2, *powers, **keys)
    game.add("Vex", 2, 2, 2, *vex, role="villain")


@pytest.mark.parametrize(
    ("protection", "lost"), [(power("Immunity", 1, to=["heat"]), 0), (power("Resistance", 1, to=["flame"]), 33 - 6)]
)
def test_a_fire_is_heat_and_flame(game, protection, lost):
    pair(game, protection)
    game("hazard Ace fire --dice damage=6,5 --dice soak=1,2")
    assert game.hits("Ace") == 100 - lost


@pytest.mark.parametrize(
    ("faller", "rescue"),
    [
        ("Ace", "flight"),
        ("Ace", "swinging -t catch --dice check=6,6,6,5"),
        ("Vex", "swinging Vex -t catch --dice check=6,6,6,5"),
    ],
)
def test_flight_or_a_line_ends_a_fall(game, faller, rescue):
    pair(game, "Flight 1", "Swinging")
    game(FIGHT), game(f"hazard {faller} fall 30"), game(f"use Ace {rescue}"), game("fight end")
    assert game.hits(faller) == 100
    assert not events(game("log")[-1], "rolled")


def test_a_push_does_not_wear_a_force_field_down(game):
    pair(game, "Force Field 1", vex=["Push 5"])
    game("use Ace force"), game(f"attack Vex Ace --with push {HIT} --dice damage=6,5")
    game(f"attack Vex Ace {HIT} --dice damage=6,5")
    assert game.hits("Ace") == 100 and "shielded" in game.conditions("Ace")


def test_a_push_doubles_a_boost_too(game):
    pair(game, "Push 1", power("Boost", 2, stat="brawn", to=["Push"]))
    assert rolled(game(f"attack Ace Vex --with push {HIT}"), "damage")["multiplier"] == 2 * (2 + 2 + 1)


def test_damage_through_a_field_is_rounded_once(game):
    game.add("Ace", 3, 2, 2, "Ghost Form 1")
    weak = power("Force Field", 1, limitations=["Weakness vs. physical"])
    game.add("Vex", 2, 2, 1, weak, role="villain")
    game("use Ace ghost"), game("use Vex force")
    # Half of 69 is 34.5. The field meets it doubled, soaks 10 and has 40 Hits, so 9.5 is left: 10 for a Hero.
    assert event(game(f"attack Ace Vex {HIT} --dice damage=6,6,6,5"), "damaged")["damage"] == 10


def test_the_semi_solid_halve_the_result_of_a_physical_skill_before_points(game):
    game.add("Ace", 2, 3, 2, "Ghost Form 1", skills=["Athletics", "Science"])
    game.add("Vex", 2, 3, 2, "Ghost Form 1", skills=["Athletics"], role="villain")
    game("use Ace ghost"), game("use Vex ghost")
    results = [game(f"roll {what} --dice check=6,5") for what in ("Ace science", "Vex athletics", "Ace athletics")]
    assert [rolled(each)["result"] for each in results] == [22, 16, 17]
    assert rolled(game("spend Ace 3"))["result"] == 20


def test_an_aura_burns_whoever_its_user_holds(game):
    pair(game, "Damage Aura 3")
    game(FIGHT), game("use Ace damage"), game(f"attack Ace Vex --with grab {HIT}"), game("next")
    game("attack Vex Ace --dice attack=1,2 --dice defense=6,5"), game("next --dice damage=4,3 --dice soak=1,2")
    assert game.hits("Vex") == 100 - (21 - 6)


def test_a_weak_point_takes_the_attacks_hero_die_with_its_dice(game):
    pair(game, "Attack Weak Point")
    game("attack Ace Vex -t weak-point --dice attack=1,2 --dice defense=3,2 --dice soak=1,2")
    game("spend Ace --die --dice hero=6")
    assert game.hits("Vex") == 100 - (9 * 2 - 6)


def test_a_weak_point_reuses_the_one_die_of_an_attack_at_x0(game):
    game.add("Ace", 3, 0, 2, "Attack Weak Point")
    game.add("Vex", role="villain")
    game("effect Vex dazed")
    assert event(game("attack Ace Vex -t weak-point --dice attack=5"), "damaged")["damage"] == 5 * 3


def test_a_weak_point_reuses_a_pools_result_divided_by_its_multiplier(game):
    game("rule on d12-pool")
    game.add("Ace", 3, 2, 2, "Attack Weak Point")
    game.add("Vex", role="villain")
    answer = game("attack Ace Vex -t weak-point --dice attack=9,7 --dice defense=1,2")
    assert event(answer, "damaged")["damage"] == (9 + 7) // 2 * 3


@pytest.mark.parametrize(
    ("linked", "panels"),
    [(power("Armor", 1), 2), (power("Summoning", 1), 2), (power("Slow", 1, limitations=["Single Use"]), 1)],
)
def test_super_speed_stays_on_unless_a_linked_power_is_used_up(game, linked, panels):
    pair(game, power("Super Speed", 3, enhancements=[f"Linked: {linked['power']}"]), linked)
    game(FIGHT), game("use Ace 'super speed' --force")
    turns = [(game("next"), game("status"))[1] for _ in range(6)]
    assert sum((each["page"], each["turn"]) == (2, "Ace") for each in turns) == panels


@pytest.mark.parametrize("attack", ["-w Boom", "-w unarmed --force", "-w Boom -t attacks=2 --force"])
def test_clones_that_go_with_a_linked_power_still_meet_the_attack_that_drops_it(game, attack):
    game.add("Ace", 1, 1, 1, power("Duplication", 1, enhancements=["Linked: Flight"]), "Flight 1")
    game.add("Vex", 2, 5, 2, power("Special Attack", 3, name="Boom", area="small burst", range="close"), role="villain")
    game("use Ace duplication")
    dice = "--dice attack=5,6 " * ("unarmed" in attack) + "--dice defense=1,2 --dice damage=3,4 --dice soak=1,2"
    answer = game(f"attack Vex Ace 'Ace clone' {attack} {dice}")
    kinds = [each["type"] for each in answer["events"]]
    assert "damaged" not in kinds[kinds.index("removed") :]
    assert [each["name"] for each in game("status")["characters"]] == ["Ace", "Vex"]
    assert game("verify")["ok"]


def test_a_creature_that_goes_as_the_page_turns_is_given_no_panel(game):
    once = power("Summoning", 1, limitations=["Single Use"])
    game.add("Ace", 1, 2, 1, power("Super Speed", 3, enhancements=["Linked: Summoning"]), once)
    game.add("Vex", 1, 1, 1, role="villain")
    game("fight start"), game("use Ace 'super speed' --force")
    game("fight leave Creature"), game("edit Creature agility=5"), game("fight join Creature")
    while (status := game("status"))["page"] == 1:
        game("next")
    assert (status["turn"], [each["name"] for each in status["characters"]]) == ("Ace", ["Ace", "Vex"])
    assert game("verify")["ok"]


def test_a_creature_is_replaced_only_after_a_linked_power_has_reached_it(game):
    lent = power("Density Increase", 1, enhancements=["Affects Others"])
    game.add("Ace", 2, 2, 2, power("Summoning", 2, enhancements=["Linked: Density Increase"]), lent)
    game("use Ace summoning")
    game("damage Creature 5")
    game("use Ace summoning Creature")
    assert [each["name"] for each in game("status")["characters"]] == ["Ace", "Creature"]
    assert game.hits("Creature") == 60


def test_going_for_broke_as_the_book_tells_it(game):
    game.add("Blink", 2, 5, 2, "Armor 1")
    game.add("Vex", 3, 2, 2, role="villain")
    attack = game("attack Blink Vex --dice attack=4,3 --dice defense=3,2 --dice soak=1,2")
    game(f"push Blink --as stunt:attack-weak-point --action {attack['action']}")
    game("tactic weak-point=push"), game("push Blink --die --on damage --dice hero=5")
    assert (game.hits("Blink"), game.conditions("Blink")) == (100 - 50 - 10 - 50, ["unconscious"])
    assert game.hits("Vex") == 100 - (2 * (4 + 3 + 5) * 2 - 9)
    assert game("verify")["ok"]


def test_energy_can_be_pushed_for(game):
    pair(game, power("Flight", 4, limitations=["Energy Cost"]))
    game("use Ace flight"), game("use Ace flight --off"), game("use Ace 'second wind' -t points=2 -t push")
    assert (game.hits("Ace"), game.pools("Ace")["energy"]) == (80, 10 - 3 + 2)


def test_a_player_may_spend_earned_points_first(game):
    pair(game)
    personal = game.pools("Ace")["personal_hero_points"]
    game("roll Ace brawn")
    assert "no earned points" in game.refused("spend Ace 1 --pool earned")
    game("award Ace 2"), game("roll Ace brawn"), game("spend Ace 3 --pool earned")
    pools = game.pools("Ace")
    assert (pools["earned_hero_points"], pools["personal_hero_points"]) == (0, personal - 1)
    assert "has a die" in game.refused("spend Ace --die --pool personal")
    game("award Ace 1 --pool setbacks"), game("roll Ace brawn"), game("setback Ace 1 --pool earned")
    assert game.pools("Ace")["earned_setbacks"] == 0


def test_an_arch_villain_cannot_sell_a_die(game):
    game.add("Ace", disadvantages=["Arch-Enemy: Vex"])
    game.add("Vex", role="villain", advantages=["Arch-Villain"])
    assert "cannot trade" in game.refused("spend Vex --as points")


def test_minions_duel_with_guns_too_unless_real_dice_are_thrown(game):
    game("add --from cop"), game("add --from henchman")
    assert "fight on" in game.text("attack Cop Henchman --with pistol --dice duel=4 --dice duel=4")
    assert events(game("tactic full-rolls"), "attacked")
    assert events(game(f"attack Cop Henchman --with pistol {HIT}"), "attacked")


@pytest.mark.parametrize(("count", "static"), [(1, False), (2, True)])
def test_a_summoned_creature_of_fifty_hits_or_fewer_is_a_minion(game, count, static):
    pair(game, vex=["Summoning 3"])
    game(f"use Vex summoning -t count={count}")
    name = "Creature" if count == 1 else "'Creature 1'"
    assert bool(events(game(f"attack Ace {name}"), "static", label="defense")) == static


def test_silver_hurts_a_ghost_and_steel_does_not(game):
    pair(game, equipment=["Sword", {"name": "Heirloom", "weapon": "Sword", "type": "silver"}])
    game("add --from ghost"), game("attack Ace Ghost --with sword --dice attack=6,5")
    assert game.hits("Ghost") == 40
    game("attack Ace Ghost --with heirloom --dice attack=6,5 --dice damage=1,2")
    assert game.hits("Ghost") == 40 - (2 * (3 * 2 + 10) - 5)


@pytest.mark.parametrize("way_out", ["Ghost Form 2", "Teleportation 1"])
def test_a_hold_cannot_keep_a_ghost_or_a_teleporter(game, way_out):
    pair(game, way_out)
    game(f"attack Vex Ace --with grab {HIT}"), game(f"attack Vex Ace --with restrain -t action=ghost {HIT}")
    game(f"use Ace {way_out.split()[0]}")
    assert game.conditions("Ace") == []


def test_nullify_goes_for_a_true_power_before_training(game):
    pair(game, "Nullify 3", vex=["Martial Arts Mastery 3", "Armor 1"])
    game(f"attack Ace Vex --with nullify {HIT} --dice check=6,5 --dice check=1,2")
    assert game.sheet("Vex")["soak"] == 2


def test_the_clone_of_a_robot_is_no_more_alive_than_the_robot(game):
    pair(game, "Duplication 1", vex=["Mind Control"], advantages=["Unliving"])
    game("use Ace duplication")
    assert "not alive" in game.refused("attack Vex 'Ace clone' --with mind")


def test_twenty_five_feet_are_five_squares(game):
    game.add("Ace", 5)
    game.add("Vex", 1, role="villain")
    assert "25 ft (5 squares)" in game.text(f"attack Ace Vex {HIT} --dice damage=4,3")


def test_an_illusion_of_three_levels_fools_two_senses_in_a_small_burst(game):
    pair(game, "Illusion 3")
    assert "2 senses" in game.text("use Ace illusion -t 'area=small burst'")
