"""Preparing encounters, starting them, and who is on stage."""

import pytest

from tests.support.kit import events, played_once

PLAN = """\
#########
#H.....T#
#.......#
#########
H = heroes
T = thug
"""


@pytest.fixture
@played_once
def table(game):
    game.add("Ann", 2, 3, 2)
    game.add("Bo", 3, 2, 1)
    game.add("Eel", 2, 5, 2, role="villain", options="--secret")
    game.add("Clerk", 1, 1, 1, role="villain")
    return game


def names(status):
    return [each["name"] for each in status["characters"]]


def test_starting_one_fights_the_heroes_on_stage_against_just_its_foes(table):
    table("encounter new Pier Eel thug:2 Tony=thug")
    table("stage off Bo")
    table("encounter start pier")
    assert set(table("status --players")["order"]) == {"Ann", "Eel", "Thug 1", "Thug 2", "Tony"}


def test_a_count_in_dice_is_rolled_as_it_starts(table):
    table("encounter new Pier thug:1d6+1")
    assert len(events(table("encounter start pier --dice amount=3"), "added")) == 4


def test_a_second_start_brings_a_new_group_and_the_name_means_only_them(table):
    table("encounter new Pier thug:2")
    for line in ("encounter start pier", "fight end", "encounter start pier", "damage thug 5"):
        table(line)
    assert set(table("status")["order"]) == {"Ann", "Bo", "Thug 3", "Thug 4"}
    assert [table.hits(f"Thug {number}") for number in (1, 2, 3, 4)] == [20, 20, 15, 15]
    assert len(events(table("remove Thug*"), "removed")) == 4


def test_a_character_comes_as_they_now_are_and_with_a_count_is_a_template(table):
    table("encounter new Pier Eel")
    table("encounter new Twins Ann:2")
    table("damage Eel 30")
    table("encounter start pier")
    assert table.hits("Eel") == 70
    table("fight end")
    table("encounter start twins")
    assert (table.sheet("Ann 2")["role"], table.sheet("Ann 2")["stats"]) == ("villain", table.sheet("Ann")["stats"])


def test_a_named_foe_from_the_catalogue_is_the_same_person_the_second_time(table):
    table("encounter new Roof Crusher=brick")
    for line in ("encounter start roof", "damage Crusher 10", "fight end", "encounter start roof"):
        table(line)
    assert table.hits("Crusher") == 90


@pytest.mark.parametrize(
    ("surprised", "first_page"), [("foes", ["Ann", "Bo"]), ("heroes", ["Eel"]), ("Ann", ["Eel", "Bo"])]
)
def test_the_surprised_lose_only_their_first_panel(table, surprised, first_page):
    table(f"encounter new Pier Eel --surprised {surprised}")
    table("encounter start pier")
    turns = []
    for _ in range(len(first_page) + 3):
        turns.append((table("status")["page"], table("status")["turn"]))
        table("next")
    assert turns == [*((1, name) for name in first_page), (2, "Eel"), (2, "Ann"), (2, "Bo")]


def test_editing_listing_removing_and_undoing(table):
    table("encounter new Pier Eel thug:2 --notes 'High tide'")
    table("encounter edit pier --add thug:1d4 --add Tony=thug --drop Eel")
    (shown,) = table("encounter list")
    assert [(foe["name"], foe["count"]) for foe in shown["foes"]] == [("Thug", "1d4"), ("Tony", None)]
    assert (shown["notes"], shown["played"]) == ("High tide", None)
    number = table("encounter start pier")["action"]
    assert table("encounter show pier")["played"]["action"] == number
    table("encounter remove pier")
    assert table("encounter list") == []
    table("undo")
    assert len(table("encounter list")) == 1


def test_players_never_learn_its_name_or_notes(table):
    table("encounter new Betrayal Clerk --notes 'bribed by the mayor'")
    assert table("encounter list --players") == []
    assert "Betrayal" not in table.refused("encounter show betrayel --players")
    table("encounter start Betrayal")
    for line in ("log", "log --all", "search betrayal", "search mayor", "about Clerk", "previously"):
        told = table.text(f"{line} --players") + table.text(f"{line} --players", "--json")
        assert "Betrayal" not in told and "bribed" not in told


def test_an_encounter_with_only_notes_is_read_out_and_starts_no_fight(table):
    assert "at least one foe, or else notes" in table.refused("encounter new Pit")
    table("encounter new Pit --notes 'A covered pit.'")
    assert table.text("encounter list").strip() == "Pit"
    assert "no fight to check" in table.refused("encounter check pit")
    assert "A covered pit." in table.text("encounter start pit")
    assert "covered" not in table.text("log --players")
    assert "played" in table.text("encounter list")
    table("fight start")
    assert table("verify")["ok"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("encounter new pier thug", "already an encounter called Pier"),
        ("encounter new Roof Eal", "Did you mean Eel?"),
        ("encounter new Roof thug:0", "from 1 to"),
        ("encounter new Roof thug:2 thug:3", "named twice"),
        ("encounter new Roof thug --place thug=nowhere", "nowhere"),
        ("encounter edit pier --drop Clerk", "at least one foe"),
        ("encounter edit pier --drop thug", "none of the foes"),
        ("encounter edit pier", "Nothing is to be changed"),
        ("encounter start roof", "no encounter called"),
        ("stage on Ann", "Already on stage"),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, line, cause):
    table("encounter new Pier Clerk")
    assert cause in table.refused(line)


@pytest.mark.parametrize(
    ("before", "cause"),
    [("remove Clerk", "has been removed"), ("record Clerk dead", "is dead"), ("stage off heroes", "No Hero")],
)
def test_it_does_not_start_without_its_people(table, before, cause):
    table("encounter new Pier Clerk")
    table(before)
    assert cause in table.refused("encounter start pier")


def test_it_lays_its_map_and_places_everyone_only_as_it_starts(table):
    table(f"encounter new Cellar thug Clerk --map {table.file('cellar.txt', PLAN)} --place Clerk=4,2")
    assert not events({"events": [event for each in table("log --players") for event in each["events"]]}, "map_drawn")
    table("encounter start cellar")
    assert [table.sheet(name)["position"] for name in ("Ann", "Thug", "Clerk")] == [[1, 1, 0], [7, 1, 0], [4, 2, 0]]


@pytest.mark.parametrize(
    ("off", "on"), [("stage off Clerk", "stage on Clerk"), ("effect Clerk away", "effect Clerk away --off")]
)
def test_status_and_a_bare_fight_take_only_those_on_stage(table, off, on):
    table(off)
    assert (names(table("status")), table("status")["off_stage"]) == (["Ann", "Bo", "Eel"], ["Clerk"])
    assert "Clerk" in names(table("status --all"))
    table("fight start")
    assert table("status")["order"] == ["Ann", "Bo"]
    table(on)
    assert "Clerk" in names(table("status"))


def test_only_sends_everyone_else_off_and_out_of_the_fight(table):
    table("fight start")
    table("stage on Ann Clerk --only")
    assert (names(table("status")), table("status")["order"]) == (["Ann", "Clerk"], ["Ann", "Clerk"])


def test_add_copies_the_campaigns_own_sheet_but_not_their_wounds(table):
    table("edit Clerk brawn=3")
    table("damage Clerk 40")
    table("add --from clerk --name Guard --count 2")
    assert (table.sheet("Guard 2")["stats"]["brawn"], table.hits("Guard 2")) == (3, 100)


def test_a_catalogue_entrys_own_name_still_means_the_catalogue(table):
    table("add --from thug")
    table("edit Thug hits=50")
    table("add --from thug --name Second")
    assert table.hits("Second") == 20


def test_a_copy_of_a_hero_is_nobodys_to_play(game):
    game.add("Ann", rolls="own", player="Sam")
    game("encounter new Mirror Twin=Ann")
    (added,) = events(game("encounter start mirror"), "added")
    assert not added["sheet"].get("rolls") and not added["sheet"].get("player")


def test_a_retcon_reads_the_encounters_as_they_were_then(table):
    number = table("encounter new Pier thug:2")["action"]
    assert "no encounter called" in table.refused(f"retcon {number} --insert 'encounter start Pier'")
    table(f"retcon {number} --to 'encounter new Pier thug:3'")
    assert table("encounter show pier")["foes"][0]["count"] == 3


def test_players_see_a_revealed_foe_join_once(table):
    table("encounter new Pier Eel")
    table("encounter start pier")
    assert len(events(table("log --players")[-1], "joined")) == 3


def test_an_encounter_goes_by_its_number_or_its_unquoted_name(game):
    for number in (1, 10):
        game(f'encounter new "Area {number}" thug:2')
    assert game("encounter show 1")["name"] == "Area 1"
    assert game("encounter show area 10")["name"] == "Area 10"
    assert "no encounter" in game.refused("encounter show 2")


def test_an_adventures_name_finds_its_creatures(game):
    assert {"Gloom Caverns", "Cloaked Lurker", "Goblin King"} <= {each["name"] for each in game("rules gloom")}
