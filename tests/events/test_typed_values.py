"""What format 2 stores as a value agrees with what format 1 has only in its text, and needs no text."""

import json

import pytest
from msgspec.structs import replace

from longbox.events import format_1
from longbox.events.codec import decode_events
from longbox.events.vocabulary import Attacked, Rolled
from tests.engine.games.test_shared_verbs import GAMES
from tests.support.kit import power


def stored(game, kind):
    rows = game.sql("SELECT events FROM actions")
    return [event for (text,) in rows for event in decode_events(0, text) if type(event) is kind]


@pytest.mark.slow
@pytest.mark.parametrize("system", ["bash", *GAMES])
def test_each_game_stores_whether_an_attack_was_unarmed(game, system):
    bash = {"brawn": 2, "agility": 2, "mind": 2}, {"power": "Special Attack", "level": 2}
    sheet, ice = (GAMES[system].sheet, GAMES[system].power) if system in GAMES else bash
    for name in ("Ace", "Bo", "Cy"):
        game.add_sheet({"name": name, "system": system, **sheet, "powers": [ice | {"name": "Ice"}]})
    game("attack Ace Bo")
    game("attack Ace Cy --with ice")
    attacks = stored(game, Attacked)
    assert [each.unarmed for each in attacks] == [True, False]
    assert [format_1.is_unarmed(replace(each, unarmed=False, roll=0)) for each in attacks] == [True, False]


@pytest.mark.slow
def test_dice_that_join_a_roll_say_so(game):
    game.add("Ace")
    game.add_sheet({"name": "Bo", "system": "supermen", "agility": 10})
    game("session start")
    game("roll Ace mind --vs 90")
    game("spend Ace --die")
    game("roll Bo agility -t action --dice check=1,9 --dice again=2")
    rolls = stored(game, Rolled)
    assert {(each.label, each.joins) for each in rolls} == {("check", ""), ("hero", "bought"), ("again", "further")}
    assert all(format_1.joining(replace(each, joins="", id=0)) == each.joins for each in rolls)


def test_a_name_or_a_label_decides_nothing_in_format_2():
    assert not format_1.is_unarmed(Attacked("1.1", 9, 8, True, what="Unarmed", roll=1))
    assert format_1.is_unarmed(Attacked("1.1", 9, 8, True, what="Bare hands", roll=1, unarmed=True))
    assert not format_1.joining(Rolled("1.1", "hero", (3,), 3, id=1))


def test_players_are_not_told_that_a_secret_attacker_was_unarmed(game):
    game.add("Ace")
    game.add("Lurker", role="villain", options="--secret")
    assert '"unarmed": true' in json.dumps(game("attack Lurker Ace"))
    assert '"unarmed": true' not in json.dumps(game("log --players"))


def test_an_undo_names_only_the_last_change_to_an_action(game):
    game.add("Ace", 2, 2, 2, power("Armor", 1))
    game("session start")
    game("roll Ace mind --vs 90")
    game("spend Ace 1")
    game("spend Ace 2")
    ((stored,),) = game.sql("SELECT command FROM actions ORDER BY seq DESC LIMIT 1")
    assert json.loads(stored)["amended_with"] == "spend Ace 2"
    undone, standing, *_ = game.text("undo").splitlines()
    assert undone.endswith(" spend Ace 2")
    assert "roll" not in undone
    assert "roll Ace mind --vs 90; spend Ace 1" in standing


def test_a_reason_that_had_to_be_quoted_can_be_searched_for(game):
    game.add("Ace")
    game('award Ace 2 --for "saved Ann\'s zebra"')
    for viewer in ("", "--players"):
        assert "saved Ann's" in game.text(f"search zebra {viewer}")
