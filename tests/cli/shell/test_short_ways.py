"""The short ways to play a panel, and the prompt's showing them to someone new."""

import pytest

from longbox import Campaign
from longbox.cli.shell.hints import LEARNT, Hints
from longbox.cli.shell.orders import order_in
from tests.support.kit import events, power, rolled
from tests.support.shell_kit import commands, harbor, meant

slow = pytest.mark.slow
NARROW_HIT = "attack ember --dice attack=6,5 --dice damage=6,5"  # Undertow's 22 and then 33
ONE_OF_TWO = "attack ember --tactic one-of=2 --force"


def hint(game, hints=None):
    with Campaign(game.path) as campaign:
        return (hints or Hints()).line(campaign.table(), None)


def test_an_attacks_dice_need_no_slash_unless_one_could_be_a_copys_number(game):
    harbor(game, "own")
    said = {
        "flame undertow 4 3 6 5": "4 3 6 5",
        "attack undertow with flame 4 3": "4 3",
        "flame thug 4 3": "4 3",  # there is no Thug 4
        "flame thug-2 2 3": "2 3",
        "flame thug 2/4 3": "4 3",
        "flame thug /4 3 / 6 5": "4 3 / 6 5",
        "flame thug --domino / 4 3": "4 3",
        "flame thug 2": "",
        "damage thug 2 10": "",
        "note flame undertow 4 3": "",
    }
    with Campaign(game.path) as campaign:
        assert {line: order_in(campaign, line, None).dice for line in said} == said
    assert meant(game, "flame thug 2/4 3") == "attack Ember 'thug 2' --with flame"
    assert "a name and a die" in meant(game, "flame thug 2 3 6 5")
    assert "No dice are wanted" in meant(game, "4 3")


def test_the_hint_follows_the_table_and_names_no_secret(game):
    harbor(game, "own")
    hints = Hints()
    assert hint(game, hints) == "In one line: jet undertow / DICE  (Ember's attack and damage)"
    game("damage undertow 200")
    game("add --from brick --name Lurker --role villain --secret")
    assert "jet thug 1 / DICE" in hint(game, hints)
    game("next")
    assert hint(game, hints) == "In one line: attack ember / DICE  (Ember's defense and soak)"
    game("fight end")
    assert hint(game, hints) == ""


@slow
@pytest.mark.parametrize("entry", ["Barbarian Warrior", "Wizard", "Brick", "Henchman"])
def test_the_hinted_line_is_an_attack_on_the_foe(game, entry):
    game(f'add --from "{entry}" --name Ann --role hero')
    game.add("Sword Master", 1, 0, 1, role="villain")
    game("fight start")
    with Campaign(game.path) as campaign:
        words = order_in(campaign, hint(game).partition(": ")[2], None).words
    assert words[:3] == ["attack", "Ann", "master"]


def test_hints_stop_after_a_run_of_quick_attacks(game):
    harbor(game, "own")
    hints, quick = Hints(), ["flame undertow / 4 3"] * (LEARNT - 1)
    with Campaign(game.path) as campaign:
        for line in [*quick, "attack undertow with flame / 4 3", *quick, "flame undertow", "flame undertow / 4 3"]:
            assert hints.line(campaign.table(), None)
            hints.heed(line, order_in(campaign, line, None))
        assert hints.line(campaign.table(), None) == ""


@slow
def test_once_a_panels_attack_is_made_the_prompt_names_whose_the_next_is(game, screen):
    harbor(game)("next")
    play = screen(game, "--no-pause")
    assert "done" not in play.prompt
    play.enter("attack ember")
    assert "Undertow done, Thug next>" in play.prompt
    play.enter("attack undertow ember")
    play.enter("attack ember")
    assert "Thug done, Ember next>" in play.prompt
    play.leave()
    assert [each.lower() for each in commands(game, 4)] == [*["attack undertow ember"] * 2, "next", "attack thug ember"]


@slow
@pytest.mark.parametrize(("options", "first"), [(["--players"], "attack ember"), ([], ONE_OF_TWO)])
def test_an_attack_stays_in_its_panel_when_the_prompt_names_nobody_next(game, screen, options, first):
    harbor(game)("next")
    play = screen(game, "--no-pause", *options)
    assert "Undertow attack" in play.enter(first)
    assert "done" not in play.prompt
    play.enter("attack ember")
    play.leave()
    assert game("status")["turn"] == "Undertow"


@slow
def test_the_soak_dice_decline_an_offer_and_one_number_is_still_a_spend(game, screen):
    harbor(game, "own")("next")
    play = screen(game)
    play.enter(NARROW_HIT)
    assert "soak dice too" in play.prompt
    play.enter("4 3")
    assert "just type the soak dice" in play.prompt
    assert "Ember loses 27 Hits" in play.enter("1 2")  # 33 less 3 x2
    assert rolled(game("log -n 1")[0], "soak")["source"] == "entered"
    play.enter("undo")
    play.enter(f"{NARROW_HIT} / 4 3 1 2")
    assert "just type Thug's attack" in play.prompt
    assert "misses Ember" in play.enter("1")
    play.leave()


@slow
def test_the_next_attack_declines_an_offer_and_plays_on(game, screen):
    harbor(game, "own")("next")
    play = screen(game)
    play.enter(f"{NARROW_HIT} / 4 3 1 2")
    told = play.enter("attack ember / 6 5")
    assert told.index("Ember loses 27 Hits") < told.index("Thug gang misses Ember")
    play.leave()


@slow
def test_a_line_typed_at_a_pause_for_someone_whom_the_blow_fells_is_not_given_to_another(game, screen):
    game.add("Vex", 5, 5, 1, power("Special Attack", 1, damage=1), role="villain")
    game.add("Ann", 1, 4, 1, rolls="own")
    game.add("Bob", 1, 3, 1)
    game("fight start")
    game("damage Ann 99")
    play = screen(game)
    play.enter("attack ann --dice attack=2,3 --dice damage=6,5 / 2 4 1 2")  # 25 against 24
    assert "just type Ann's attack" in play.prompt
    assert "someone else is next" in play.enter("attack vex")
    play.leave()
    assert events(game("log -n 1")[0], "attacked")[0]["who"] == game.sheet("Vex")["id"]


@pytest.mark.parametrize("stage", ["on", "off"])
def test_in_a_fight_a_templates_name_means_its_copies(game, stage):
    game.add("Ann", 1, 5, 1)
    game.add("Cave Rat", 1, 1, 1, role="minion", hits=20)
    game("encounter new Den cave-rat:2")
    if stage == "off":
        game("stage off cave-rat")
    game("encounter start Den")
    game("damage cave-rat 5")
    game("next")
    assert meant(game, "attack ann") == "attack 'Cave Rat' ann"
    game("fight end")
    assert [game.hits(name) for name in ("Cave Rat", "Cave Rat 1", "Cave Rat 2")] == [20, 15, 15]
