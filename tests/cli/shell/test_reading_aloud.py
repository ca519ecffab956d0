"""What a Narrator hears in a fight, with no second look and no needless typing."""

import shlex

import pytest

from longbox import Campaign
from longbox.cli.parsing.help import most_used
from tests.support.kit import EXAMPLES, event, events, longbox, played_once, power

BLAST = power("Special Attack", 3, damage=2, range="close") | {"name": "Blast"}
HIT = "--dice attack=6,5"


@pytest.fixture
@played_once
def street(game):
    game.add("Ace", 2, 2, 2, BLAST)
    game.add("Vex", 2, 2, 2, role="villain")
    game.add("Thug", 1, 1, 1, role="minion", hits=30, options="--count 4")
    return game


def test_an_unarmed_attack_says_so_only_to_someone_with_a_better_one(street):
    street.add("Shover", 2, 2, 2, power("Push", 2))
    assert "That was unarmed. To use Blast," in street.text("attack Ace Vex")
    for line in ("attack Ace Vex --with unarmed", "attack Ace Vex --with blast", "attack Vex Ace", "attack Shover Vex"):
        assert "That was unarmed" not in street.text(line)


def test_a_secret_attackers_weapons_are_not_named(street):
    street.add("Shade", 1, 2, 2, BLAST, role="villain", options="--secret")
    assert "Blast" not in street.text("attack Shade Ace")


def test_beaten_minions_share_one_line(street):
    street("fight start")
    street("damage 'Thug 1' 'Thug 2' 'Thug 3' Vex 100")
    assert "Beaten: Thug 1-3" in street.text("status")
    street("fight end")
    lines = street.text("status").splitlines()
    assert "Beaten: Thug 1-3" in lines
    assert [line.split("  ")[1].split(" █")[0].split(" ░")[0] for line in lines[1:4]] == ["Ace", "Vex", "Thug 4"]
    assert len(street("status")["characters"]) == 6


def test_a_shortfall_that_is_not_the_plain_gap_says_why(street):
    street("award Narrator 30 --pool setbacks")
    street("award Ace 30")
    told = street.text("attack Vex Ace --dice attack=2,3 --dice defense=5,3")
    assert "10 against 16" in told
    assert "Vex fell short by 7 (a tie loses) and" in told
    assert "Ace fell short by 6 and" in street.text("attack Ace Vex --dice attack=2,3 --dice defense=5,3")
    assert "10 against 10, losing the tie" in street.text("attack Vex Ace --dice attack=2,3 --dice defense=2,3")
    called = street.text("attack Ace Vex --called --dice attack=5,3 --dice defense=2,3")
    assert "Ace fell short by 4 (it takes a lead of 10) and" in called


@pytest.mark.parametrize(
    ("line", "why"), [("effect Vex dazed", "dazed"), ("effect Vex helpless", "helpless"), ("damage Vex 100", "down")]
)
def test_a_target_with_no_defense_says_why(street, line, why):
    street(line)
    told = street.text(f"attack Ace Vex {HIT} --force")
    assert f"Vex is {why} and cannot defend\n  Ace hits Vex, unarmed: 22, unopposed" in told


def test_a_gang_is_told_as_a_gang(street):
    told = street.text("attack thug Ace --dice defense=1,2")
    assert all(f"Thug gang {deed}" in told for deed in ("attack:", "hits Ace", "damage:"))
    assert "Thug 1" not in told
    assert "Thug 1 attack:" in street.text("attack 'thug 1' Ace")


@pytest.mark.parametrize("who", ["Brawler", "Blaster"])
@pytest.mark.parametrize("how", ["--with haymaker", "--with {own} --tactic preset=hay"])
def test_a_preset_is_named_in_the_attacks_line(street, who, how):
    street(f"add --from {who}")
    how = how.format(own="unarmed" if who == "Brawler" else "energy")
    assert " Vex with Haymaker: " in street.text(f"attack {who} Vex {how}")


def test_one_blow_at_a_group_means_the_first_standing(street):
    street("damage 'Thug 1' 30")
    assert event(street("attack Ace thug"), "attacked")["target"] == street.sheet("Thug 2")["id"]


def test_one_blow_at_copies_who_differ_goes_to_the_first_who_is_openly_in_the_fight(street):
    street("fight start")
    street("fight leave 'Thug 1'")
    street("damage 'Thug 3' 5")
    assert event(street("attack Ace thug"), "attacked")["target"] == street.sheet("Thug 2")["id"]


def test_too_many_targets_are_refused_with_a_command_that_works(street):
    street("damage 'Thug 3' 5")
    refusal = street.refused("attack Ace 'thug*' --with blast")
    assert 'attack Ace "Thug 3" --with Blast' in refusal
    assert event(street(refusal.split("`")[1]), "attacked")["target"] == street.sheet("Thug 3")["id"]


def test_a_star_or_training_that_reaches_them_all_still_means_all(street):
    assert "cannot make 4 attacks" in street.refused("attack Ace 'Thug*'")
    street.add("Twin", 2, 2, 2, "Paired Weapons")
    street("remove 'Thug 1' 'Thug 2'")
    assert len(events(street("attack Twin thug"), "attacked")) == 2


@pytest.mark.slow
def test_tatt_summons_his_tattoos_as_printed_and_they_fight_together(game):
    game.add("Ace", 5, 2, 2)
    game("add --from tatt")
    game("use Tatt summoning")
    game("fight start")
    game("use Tatt snake")
    game("use Tatt girl")
    printed = {"Tattoo Demon": (3, 3, 1), "Tattoo Snake": (2, 4, 1), "Little Girl with Big Guns": (1, 3, 3)}
    for name, stats in printed.items():
        assert (tuple(game.sheet(name)["stats"].values()), game.hits(name)) == (stats, 60)
        assert name in game("status")["order"]
        game(f"attack '{name}' Ace")
    game("damage snake 10")
    game("use Tatt snake")
    assert (game.hits("snake"), len(game("status")["characters"])) == (60, 5)
    assert "Tattoo Demon is gone" in game.text("use Tatt summoning --off")
    assert len(game("status")["characters"]) == 2


def test_a_menagerie_holds_only_the_catalogues_summoned_creatures(game):
    summoning = power("Summoning", 1, enhancements=["Menagerie"], forms=[{"name": "Haertzbayne"}])
    with pytest.raises(AssertionError, match="no summoned creature called Haertzbayne"):
        game.add("Ace", 1, 1, 1, summoning)


def test_the_help_leads_with_a_dozen_commands_that_work(game):
    out = longbox("--help")[1]
    assert out.index("The dozen that run most games") < out.index("Setting up")
    assert len(most_used(None)) == 12
    game("add --from thug")
    for example, _ in most_used(None):
        assert example in out
        if "POWER" not in example and "spend" not in example:
            game.text(example.removeprefix("longbox "))


def test_text_status_works_out_no_sheet(street, monkeypatch):
    monkeypatch.setattr("longbox.engine.commands.reports.status.sheet_of", None)
    assert "Thug 1-4" in street.text("status")


@pytest.mark.parametrize("system", ["bash", "case", "blues", "supermen"])
def test_status_without_sheets_agrees_with_the_sheets(new_game, system):
    game = new_game(f"--system {system}")
    game(f"add {shlex.quote(str(min((EXAMPLES / system).glob('*.toml'))))}")
    with Campaign(game.path) as campaign:
        brief, full = (campaign.status(sheets=sheets)["characters"][0] for sheets in (False, True))
    assert brief.pop("pools").items() <= full["pools"].items()
    assert brief.items() <= full.items()


def test_the_last_heros_fall_is_noticed(street):
    street("fight start")
    assert "No Hero is left standing" in street.text("damage Ace 100")


def test_continual_damage_reads_as_a_multiplier_and_ends_without_two_brackets(street):
    street.add("Asp", 1, 5, 1, power("Continual Damage", 4) | {"name": "Venom"}, role="villain")
    told = street.text(f"attack Asp Ace --with venom {HIT} --dice defense=1,2 --dice damage=4,3 --dice soak=1,2")
    assert "Ace is now: suffering x4 (Venom)" in told
    assert "Ace is no longer: suffering (Venom), the scene is over" in street.text("scene")


def test_a_controlled_hero_is_told_how_to_get_free(street):
    street.add("Lich", 1, 1, 5, "Mind Control", role="villain")
    street.add("Pal")
    street(f"attack Lich Ace --with 'mind control' {HIT} --dice defense=1,2")
    ready = street.refused("attack Ace Lich").split("`")[1]
    assert events(street(ready.replace("ALLY", "Pal")), "judged")


@pytest.mark.slow
def test_odds_name_a_card(street):
    street("rule on cards")
    told = street.text("odds Ace agility --vs queen")
    assert "Against Queen: " in told
    assert street("odds Ace agility --vs queen")["tiers"][0]["vs"] == 12


def test_knock_back_of_less_than_a_square_reads_plainly(street):
    told = street.text(f"attack Ace Vex {HIT} --dice defense=1,2 --dice damage=6,5")
    assert "Vex is knocked back 2 ft, and stays in the same square" in told


def test_healing_someone_unhurt_says_that_nothing_changed(street):
    assert "Ace regains nothing (healed): still 100" in street.text("heal Ace 10")


def test_a_refused_script_keeps_the_figures_of_an_example(street):
    script = street.file("slip.txt", "attack Ace Vex\nattack Ace Vex --dice attack=six")
    code, _, said = longbox("-c", street.path, "run", script)
    assert code == 1
    assert "Write it like attack=4,3." in said
