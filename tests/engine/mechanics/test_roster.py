from tests.support.kit import EXAMPLES, power


def names(game):
    return [each["name"] for each in game("status")["characters"]]


def test_a_sheet_is_priced(game):
    game.add("Ace", 3, 0, 0)
    game.add("Bea", 0, 0, 0, power("Armor", 3))
    game(f"add {EXAMPLES}/demo/ember.toml")
    assert [game.sheet(name)["cost"] for name in ("Ace", "Bea", "Ember")] == [6, 3, 14 + 7 - 2]


def test_every_fault_in_a_file_is_reported_at_once(game):
    text = 'name = "Oops"\nbrwan = 2\nagility = "quick"\nmind = 9\nskills = ["Stelth"]\n'
    text += '[[powers]]\npower = "Armour"\nlevel = 7\n'
    message = game.refused(f"add {game.file('oops.toml', text)}")
    for fault in (
        "line 2, brwan: There is no such key. Did you mean brawn",
        'line 3, agility: "quick" is not',
        "line 4, mind: A stat must be from 0 to 5",
        "Stealth",
        "line 6, powers, entry 1",
    ):
        assert fault in message
    assert "missing" not in message


def test_a_short_name_does_not_clash_with_a_long_one(game):
    game.add("Daniel")
    game.add("Dan")
    assert game.sheet("dan")["name"] == "Dan"
    assert "Daniel or Dan" in game.refused("damage da 5")


def test_a_number_is_never_reused(game):
    game.add("Thug", role="minion", options="--count 3")
    game("damage thug 5")
    game("remove 'Thug 2'")
    game.add("Thug", role="minion")
    assert names(game) == ["Thug 1", "Thug 3", "Thug 4"]
    assert [game.hits(name) for name in names(game)] == [15, 15, 20]


def test_editing_reprices_and_keeps_lost_hits(game):
    game.add("Ace", 2, 2, 2, power("Armor", 1))
    game("damage Ace 10")
    game("edit Ace brawn=3 hits=80 powers.armor.level=2 skills+=Stealth/Hiding name=Apex")
    sheet = game.sheet("Apex")
    assert (sheet["cost"], sheet["hits"], sheet["soak"]) == (16, 70, 5)
    assert "Did you mean brawn" in game.refused("edit Apex brwan=1")


def test_the_departed_keep_their_history_and_ledger(game):
    game.add("Ace")
    game("damage Ace 3")
    game("remove Ace")
    assert "Ace loses 3" in game.text("log")
    assert game("ledger Ace")[0]["change"] == 13


def test_players_do_not_see_a_secret_character_until_revealed(game):
    game.add("Ace")
    game.add("Lurker", role="villain", options="--secret")
    game("fight start Ace Lurker")
    game("attack Lurker Ace --dice attack=6,5 --dice defense=1,2 --dice damage=6,5 --dice soak=1,2")
    game("note 'the butler' --secret")
    for command in ("log", "log --all", "status", "replay", "history", "ledger"):
        shown = game.text(f"{command} --players") + game.text(f"{command} --players --json")
        assert "Lurker" not in shown
        assert "butler" not in shown
    assert "Ace loses 16" in game.text("log --players")
    game("reveal Lurker")
    shown = game.text("log --players")
    assert "someone hits Ace" in shown  # what is known starts at the reveal
    assert "Lurker is revealed" in shown
