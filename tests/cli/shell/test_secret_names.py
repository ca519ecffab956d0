"""On the players' screen, a secret name is answered just as a name that nothing has."""

import shutil

import pytest

from tests.support.kit import Narrator
from tests.support.shell_kit import harbor, piped

pytestmark = pytest.mark.slow
GUESSES = [
    "sheet zorgon", "about zorgon", "damage zorgon 1", "damage zor 1", "damage zorgon prime 1", "damage z* 1",
    "attack zorgon", "attack zorgon ember", "flame zorgon", "odds ember zorgon", "roll zorgon mind", "roll zorgon",
    "use zorgon flight", "stage off zorgon", "record zorgon dead", "add --from zorgon", "fight join zorgon",
    "give zorgon key", "note hello --about zorgon", "spend zorgon 1", "edit zorgon mind=1", "place zorgon 1,1",
    "move ember --to zorgon", "attack --with grenade --aim zorgon", "attack undertow -t from=zorgon", "instead zorgon",
    "remove zorgon", "deathray ember", "encounter show ambush", "encounter edit ambush --notes x",
    "encounter new Ambush thug", "encounter remove ambush", "spend ember --as enter:zorgon --force",
    "spend ember --as enter:zor --force",
]  # fmt: skip


def with_a_secret(game, name, weapon, encounter):
    ray = {"power": "Special Attack", "name": weapon, "level": 2, "damage": 2}
    game.add(name, 1, 1, 1, ray, role="villain", options="--secret")
    game(f"place '{name}' 3,3")
    game(f"encounter new {encounter} thug")
    return game


def test_a_right_guess_is_answered_as_a_wrong_one_is(game):
    harbor(game)("edit Ember equipment+=Grenade")
    game("place Ember 0,0")
    game("place Undertow 1,0")
    other = Narrator(shutil.copy(game.path, game.path.with_name("other.longbox")))
    with_a_secret(game, "Zorgon Prime", "Deathray", "Ambush")
    with_a_secret(other, "Quill", "Barb", "Picnic")
    right, wrong = (piped(each, "\n".join(GUESSES), "--players") for each in (game, other))
    assert right == wrong
    assert 'There is no character called "zorgon"' in right[1]


def test_a_secret_character_shares_no_word_and_can_be_revealed(game):
    harbor(game).add("Dark Undertow", role="villain", options="--secret")
    game.add("Kraken", role="villain", options="--secret")
    out, err = piped(game, "damage tow 1\ndamage under 5\nreveal kraken", "--players")
    assert game.hits("Undertow") == 95
    assert "Kraken is revealed" in out
    assert "Dark" not in out + err


def test_a_secret_characters_name_can_be_given_to_another(game):
    harbor(game).add("Kraken", 5, role="villain", options="--secret")
    out, err = piped(game, "add --from thug --name Kraken", "--players")
    assert (out.splitlines()[1:], err) == (["  Kraken joins: minion, 20 Hits"], "")
    assert (game.sheet("Kraken 2")["secret"], game.sheet("Kraken 2")["stats"]["brawn"]) == (True, 5)
    game("undo")
    assert game.sheet("Kraken")["secret"]


def test_a_secret_characters_panel_is_played_without_their_name(game):
    harbor(game)("fight end")
    game.add("Kraken", 5, 5, 1, role="villain", options="--secret")
    game("fight start Kraken Ember")
    line = "attack ember --dice attack=6,5 --dice defense=1,2 --dice damage=1,2 --dice soak=1,2"
    assert "Kraken" not in "".join(piped(game, line, "--players"))
    assert game.hits("Ember") == 91  # 3 x5 less 3 x2


def test_another_characters_weapon_says_whose_it_is_if_that_is_known(game):
    harbor(game)("edit Undertow equipment+=Sword")
    _, err = piped(game, "sword ember\nnext\nflight")
    assert "Sword belongs to Undertow, and it is not their panel." in err
    assert "`attack Undertow TARGET --with Sword`" in err
    assert "`use Ember Flight`" in err
    game("undo")
    assert "Undertow" not in piped(game, "sword ember", "--players")[1]
    game("next")
    assert "Flame Jet belongs to Ember" in piped(game, "flame undertow", "--players")[1]


def test_what_is_closed_says_where_to_play_it(game):
    harbor(game)
    _, err = piped(game, "branch what-if\nadd --from thug --secret\npurse add xp Ember 5", "--players")
    assert "Use another terminal for branch." in err
    assert "Use another terminal for add with a secret." in err
    assert "has its own rules for XP" in err
