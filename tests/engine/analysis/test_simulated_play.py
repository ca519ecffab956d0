"""What simulated fighters choose, in fights where one choice is plainly right."""

import pytest

from longbox import Campaign
from longbox.engine.analysis.sides import HEROES, VILLAINS, fights_for
from longbox.engine.analysis.simulation import UNDECIDED, Battle, RunSettings
from longbox.engine.analysis.trials import Trials
from longbox.engine.mechanics import deferred_commands
from scripts.benchmarks.simulated_play import opening, winners
from tests.support.kit import power
from tests.support.odds_oracle import ray

pytestmark = pytest.mark.slow


def simulated(game, options=""):
    game("fight start")
    return game(f"simulate --fights 20 --seed 1 --cores 1 {options}")


@pytest.mark.parametrize(
    "helpful",
    [
        power("Growing", 4),
        power("Super Speed", 5),
        power("Boost", 3, stat="brawn"),
        power("Healing", 5),
        power("Summoning", 5),
        power("Mind Control", 5),
        power("Shape-Shifting", 4, forms=[{"name": "Bear", "brawn": 5, "agility": 3}]),
    ],
    ids=lambda each: each["power"],
)
def test_a_power_that_helps_is_used_and_one_that_does_not_is_reported(game, helpful):
    game.add("Ace", 2, 2, 4, helpful, power("X-Ray Vision", 3))
    game.add("Foe", 3, 2, 1, role="villain")
    assert simulated(game)["unused"] == ["X-Ray Vision"]


def test_an_area_takes_several_foes_at_once(game):
    game.add("Ace", 1, 5, 5, ray(3, area="small burst"))
    for name in ("One", "Two"):
        game.add(name, 0, 0, 1, role="villain")
    game("damage One Two 99")
    assert simulated(game, "--pages 1")["heroes_win"] > 0.8


def test_a_side_gangs_up_on_the_dangerous_foe(game):
    for name in ("Ace", "Bee"):
        game.add(name, 4, 5, 1)
    game.add("Meek", 1, 1, 1, role="villain")
    game.add("Gunner", 1, 1, 5, ray(4), role="villain")
    game("damage Meek Gunner 70")
    falls = {each["name"]: each["falls"] for each in simulated(game, "--pages 1")["fighters"]}
    assert falls["Gunner"] > 0.6 > falls["Meek"]


def test_the_last_foe_is_not_put_behind_a_field_that_would_keep_the_blows_off_them(game):
    game.add("Ace", 3, 4, 4, power("Force Field", 4))
    game.add("Bee", 4, 4, 1)
    game.add("Foe", 4, 1, 1, role="villain")
    game("damage Foe 90")
    assert simulated(game, "--pages 1")["heroes_win"] > 0.7  # two blows that nearly always land, at 10 Hits


def test_nobody_frees_a_foe_whom_their_own_side_controls(game):
    game.add("Ace", 0, 5, 5, power("Mind Control", 5))
    game.add("Bee", 5, 4, 5)
    game.add("Thrall", 1, 1, 1, role="villain")
    game.add("Foe", 2, 2, 5, role="villain")
    game("fight start")
    game("attack Ace Thrall --with 'Mind Control' --mod attack=99")
    with Campaign(game.path) as campaign:
        battle = Battle(campaign.table(), RunSettings(1, 30))
    ids = {who.name: who.id for who in battle.opening.characters.values()}
    assert fights_for(battle.opening, battle.opening.characters[ids["Thrall"]]) == HEROES
    moves = battle.tactician._outlook(battle.opening, ids["Bee"]).actions()
    assert {move.targets for move in moves} == {(ids["Foe"],)}


def test_a_sheet_can_prefer_a_weaker_attack(game):
    game.add("Ace", 5, 4, 1, ray(1, name="Spark"))
    game.add("Foe", 2, 2, 1, role="villain")
    assert simulated(game)["unused"] == ["Spark"]
    game("edit Ace prefers=spark")
    assert game("simulate --fights 5")["unused"] == []


def test_a_preference_for_something_that_is_not_on_the_sheet_is_refused(game):
    game.add("Ace", 5, 4, 1, ray(1, name="Spark"), prefers="spark")
    assert 'cannot prefer "Zap"' in game.refused("edit Ace prefers=Zap")
    assert 'cannot prefer "spark"' in game.refused("edit Ace powers-=Spark")
    game("edit Ace powers-=Spark prefers=")
    game.file("bee.toml", 'name = "Bee"\nbrawn = 1\nagility = 1\nmind = 1\nprefers = "Zap"\n')
    assert 'Bee cannot prefer "Zap"' in game.refused(f"add {game.path.parent / 'bee.toml'}")
    assert [each["name"] for each in game("status")["characters"]] == ["Ace"]


def test_points_are_spent_but_never_more_than_are_held(game):
    game.add("Ace", 3, 2, 1)
    game.add("Foe", 3, 3, 1, role="villain")
    game("session start")
    held = game("sheet Ace")["pools"]
    spent = simulated(game)["spent"]["heroes"]
    assert 0 < sum(spent.values()) <= sum(held.values())
    assert game("simulate --fights 5 --no-points")["spent"] == {"heroes": {}, "villains": {}}


def test_checking_an_encounter_writes_nothing_and_stops_when_it_is_sure(game):
    game.add("Ace", 5, 5, 1)
    game("encounter new Alley thug:1d2")
    before = game.path.read_bytes()
    found = game("encounter check Alley --seed 1 --cores 1")
    assert game.path.read_bytes() == before
    assert (found["heroes_win"], found["draws"]) == (1, 0)
    assert found["fights"] == 73  # the least n for which Wilson's n / (n + 1.96 ** 2) reaches 0.95
    assert [each["name"] for each in found["fighters"]] == ["Ace", "Thug 1", "Thug 2"]
    assert found == game("encounter check Alley --seed 1 --cores 2")
    game("encounter start Alley")
    assert game("encounter check Alley --fights 2")["fights"] == 2


def test_those_who_are_not_in_the_fight_are_left_out_unless_they_are_tied_to_it(game):
    game.add("Doc", 1, 1, 5, advantages=["Alter Ego: Ace"])
    game.add("Ace", 3, 2, 1)
    for name in ("Foe", "Idler"):
        game.add(name, 3, 3, 1, role="villain")
    for line in ("session start", "fight start Ace Foe"):
        game(line)
    with Campaign(game.path) as campaign:
        battle = Battle(campaign.table(), RunSettings(1, 30))
    assert [who.name for who in battle.state.characters.values()] == ["Doc", "Ace", "Foe"]
    assert game.pools("Doc")["personal_hero_points"] and not game.pools("Ace").get("personal_hero_points")
    assert game("simulate --fights 5 --seed 1")["spent"]["heroes"]["hero_points"] > 0


def test_an_encounter_can_be_checked_during_a_fight_with_someone_else(game):
    game.add("Ace", 5, 5, 1)
    for name in ("Foe", "Boss", "Idler"):
        game.add(name, 1, 1, 1, role="villain")
    for line in ("encounter new Lair Boss", "fight start Ace Foe"):
        game(line)
    assert [each["name"] for each in game("encounter check Lair --fights 3")["fighters"]] == ["Ace", "Boss"]


def test_on_a_map_they_close_in_before_they_attack(game):
    game.add("Ace", 1, 5, 5, ray(3, area="small burst"))
    for name in ("One", "Two"):
        game.add(name, 0, 0, 1, role="villain")
    for line in ("damage One Two 99", "place Ace 0,0", "place One 45,0", "place Two 45,1"):
        game(line)
    found = simulated(game, "--pages 6")
    assert found["heroes_win"] > 0.9
    assert "1" not in found["pages"]


def test_a_run_does_not_rest_on_the_runs_before_it():
    state = opening(["Sorcerer", "Giant"], ["Vampire Lord", "Archer"], 1)
    warm = Battle(state, RunSettings(1, 30))
    endings = [warm.play(number) for number in range(4)]
    assert Battle(state, RunSettings(1, 30)).play(3) == endings[3]


def test_nobody_stays_for_ever_in_a_form_that_can_neither_hurt_nor_be_hurt():
    state = opening(["Vampire Lord"], ["Amazon"], 1)
    assert UNDECIDED not in winners(state, 1, [], 6)


def test_it_beats_the_plain_tactic_from_either_side():
    state = opening(["Giant", "Speedster"], ["Giant", "Speedster"], 1)
    assert winners(state, 1, [VILLAINS], 10).count(HEROES) >= 8
    assert winners(state, 1, [HEROES], 10).count(VILLAINS) >= 8


def test_in_another_game_a_power_that_only_hinders_is_used(new_game):
    game = new_game("--system supermen")
    game("add --from Lull --role hero")
    game("add --from Iron --name Foe --role villain")
    assert "Lullaby" not in simulated(game, "--pages 3")["unused"]


def test_trying_a_deferred_command_on_a_copy_comes_to_the_same_as_rehearsing_it(monkeypatch):
    state = opening(["Mentalist", "Amazon", "Wild Warrior"], ["Vampire Lord", "Light Master", "Brick"], 1)
    battle = Battle(state, RunSettings(1, 20))
    tried = [battle.play(number) for number in range(8)]
    any_kept, seen = deferred_commands.any_kept, []
    monkeypatch.setattr(deferred_commands, "any_kept", lambda state: seen.append(any_kept(state)))
    assert [battle.play(number) for number in range(8)] == tried
    assert any(seen)


def test_an_attack_that_is_not_measured_again_for_a_new_stance_would_have_measured_the_same(monkeypatch):
    asked, measure = [], Trials._harm
    monkeypatch.setattr(Trials, "_harm", lambda *question: asked.append(question) or measure(*question))
    battle = Battle(opening(["Light Master", "Giant"], ["Mad Wizard", "Tiny"], 1), RunSettings(1, 20))
    for number in range(4):
        battle.play(number)
    trials, reused = asked[0][0], 0
    trials._samples = lambda *_: ()
    for _, actor, candidate, foe in list(asked):
        firsts, kept = (trials.first(actor), candidate, trials.first(foe)), trials.harm(actor, candidate, foe)
        if kept and firsts != (actor, candidate, foe) and kept is trials.harm(*firsts):
            reused += 1
            assert measure(trials, actor, candidate, foe).losses == kept.losses
    assert reused > 10
