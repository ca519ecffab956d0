"""A rename changes nothing but a name. The oracle is the same campaign without it."""

import random
import shutil

import pytest

from longbox import Campaign
from tests.support.kit import Narrator, power


def details(game, name):
    with Campaign(game.path) as campaign:
        (sheet,) = (who.sheet for who in campaign.table().characters.values() if who.name == name)
    features = (*sheet.advantages, *sheet.disadvantages)
    return [each.detail for each in features if each.detail] + [gear.name for gear in sheet.equipment]


def pools(game):
    with Campaign(game.path) as campaign:
        return {who.id: who.pools for who in campaign.table().characters.values()}


def shown_to_players(game, *commands):
    usual = ("log", "status", "sheet Ace", "recap", "about Ace", "history")
    return "".join(game.text(f"{each} --players {form}") for each in (*usual, *commands) for form in ("", "--json"))


def test_the_sheets_that_name_someone_are_rewritten(game):
    game.add("Ace", disadvantages=["Rogue's Gallery: Quill, Vex, Zed", "Susceptibility: Vex"], equipment=["Vex"])
    game.add("Bo", disadvantages=["Arch-Enemy: Vexation"])
    game.add("Vex", role="villain")
    game("edit Vex 'name=Hex, Jr'")
    assert details(game, "Ace") == ["Quill, Hex Jr, Zed", "Vex", "Vex"]
    assert details(game, "Bo") == ["Vexation"]
    game("undo")
    assert details(game, "Ace") == ["Quill, Vex, Zed", "Vex", "Vex"]


def test_a_vehicle_keeps_its_owner_and_its_keys(game):
    game.add("Ace", equipment=["Van"])
    game.add("Bo")
    game.add("Cy")
    game.add("Van", 2, 2, 0, role="vehicle", advantages=["Secure: Bo"])
    game("edit Van name=Bus")
    game("edit Bo name=Di")
    assert (details(game, "Ace"), details(game, "Bus")) == (["Bus"], ["Di"])
    game.refused("drive Cy Bus")
    game("drive Di Bus")
    game("undo")
    game("drive Ace Bus")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_renames_changes_anyones_points_or_dice(game, tmp_path, seed):
    chance = random.Random(seed)
    game.add("Ace", 4, 3, 3, advantages=["Sidekick: Spark", "Super Vehicle: Van"], disadvantages=["Arch-Enemy: Vex"])
    game.add("Bo", 4, 4, 3, advantages=["Alter Ego: Ash"], disadvantages=["Rogue's Gallery: Quill, Zed, Vex"])
    names = ["Spark", "Ash", "Vex", "Quill", "Zed", "Van"]
    for name in names[:-1]:
        is_foe = name not in names[:2]
        secret = "--secret" * (is_foe and chance.random() < 0.5)
        game.add(name, 1, 1, 1, role="villain" if is_foe else "hero", options=secret)
    game.add("Van", 2, 2, 0, role="vehicle")
    plain = Narrator(shutil.copy(game.path, tmp_path / "plain.longbox"))
    for place in chance.sample([*range(6)] * 2, 12):
        new = f"{names[place]} {chance.choice(['Prime', 'Junior', 'II'])}"
        game(f"edit '{names[place]}' 'name={new}'")
        names[place] = new
    for each in (game, plain):
        for line in ("session start", "session end", "session start"):
            each(line)
    assert pools(game) == pools(plain)


@pytest.mark.slow
def test_a_secret_name_is_written_on_no_other_sheet_and_the_tie_holds(game):
    game.add("Ace", disadvantages=["Arch-Enemy: Vex"])
    game.add("Vex", role="villain", options="--secret")
    game("lore Vex 'wants the harbour'")
    game("reveal Vex")
    game("undo")
    game("edit Vex name=Mayor")
    game("session start")
    assert game.pools("Mayor")["hero_dice"] == 1
    assert "Mayor" not in shown_to_players(game)
    assert "harbour" in game.text("about Mayor")
    game("reveal Mayor")
    game("reveal Vex")  # the lore
    game("edit Mayor name=Governor")
    assert details(game, "Ace") == ["Vex"]
    assert "harbour" not in game.text("about Governor --players")


@pytest.mark.slow
def test_a_rename_does_not_show_who_has_the_name_on_a_closed_sheet(game):
    game.add("Ace", advantages=["Alter Ego: Ash"])
    game.add("Ash")
    game.add("Vex", role="villain", disadvantages=["Ward: Ash"])
    game.add("Lurker", role="villain", disadvantages=["Arch-Enemy: Ash"], options="--secret")
    game("edit Ash name=Oak")
    assert [details(game, name) for name in ("Ace", "Vex", "Lurker")] == [["Oak"]] * 3
    last = game("log --players")[-1]
    assert [event["type"] for event in last["events"]] == ["rewritten"]
    assert "Lurker" not in shown_to_players(game)


def test_an_old_name_passes_to_whoever_takes_it(game):
    game.add("Ace", disadvantages=["Arch-Enemy: Vex"])
    game.add("Vex", role="villain", options="--secret")
    game("edit Vex name=Mayor")
    game.add("Vex", role="villain")
    game("session start")
    assert [game.pools(name).get("hero_dice", 0) for name in ("Mayor", "Vex")] == [0, 1]


@pytest.mark.slow
def test_a_rename_can_be_put_into_the_past_and_dropped_from_it(game):
    game.add("Ace", disadvantages=["Arch-Enemy: Vex"])
    game.add("Bo")
    game.add("Vex", role="villain")
    game("session start")
    game("award Ace 1 --pool hero-dice")
    game("fight start Ace Vex")
    game("spend Ace --as enter:Bo")
    before = pools(game)
    for edit in ("edit Bo name=Cy", "edit Vex name=Hex"):
        (start,) = (each["action"] for each in game("log") if each["command"] == "session start")
        game(f"retcon {start} --insert '{edit}'")
    assert (pools(game), details(game, "Ace")) == (before, ["Hex"])
    (rename,) = (each["action"] for each in game("log") if "name=Hex" in each["command"])
    game(f"retcon {rename} --drop")
    assert (pools(game), details(game, "Ace")) == (before, ["Vex"])


@pytest.mark.slow
def test_an_encounter_brings_the_same_person_under_their_new_name(game):
    game.add("Ace")
    game.add("Vex", role="villain")
    game("encounter new Docks Vex Tony=thug")
    game("encounter new Vault 'Boss=Vex'")
    game("encounter start Vault")
    game("fight end")
    game("edit Vex name=Hex")
    game("edit Boss name=Chief")
    game("encounter edit Docks --add Hex --surprised Hex")
    foes = game("encounter show Docks")["foes"]
    assert [(foe["name"], foe["surprised"]) for foe in foes] == [("Hex", True), ("Tony", False)]
    game("encounter start Vault")
    assert [each["name"] for each in game("status")["characters"]].count("Boss") == 0


def test_lore_stays_with_someone_who_is_renamed(game):
    game.add("Vex", role="villain")
    game("lore Vex 'wants the harbour'")
    game("edit Vex name=Hex")
    game("lore Hex 'has a boat'")
    assert [note["text"] for note in game("about Hex --players")["notes"]] == ["wants the harbour", "has a boat"]


def test_a_power_that_affects_only_one_person_still_does(game):
    game.add("Ace", 2, 5, 2, power("Special Attack", 2, limitations=["Only Affects: Vex"]))
    game.add("Vex", role="villain")
    game("edit Vex name=Hex")
    events = game("attack Ace Hex --with special --dice attack=6,5 --dice defense=1,2")["events"]
    assert "damaged" in [event["type"] for event in events]
