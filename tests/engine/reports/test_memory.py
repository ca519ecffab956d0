"""Lore, notes, fates, items and purses, and finding them again."""

import random
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from longbox import Campaign, Refusal
from longbox.events import vocabulary as v
from longbox.events.store import database, text_index
from longbox.projections.memory import recall
from tests.support.kit import longbox, played_once


@pytest.fixture
@played_once
def table(game):
    game.add("Ann", 2, 3, 2)
    game.add("Eel", 2, 5, 2, role="villain")
    game("session start")
    return game


def play(game, *lines):
    return [game(line)["action"] for line in lines]


def texts(found):
    return [each["text"] for each in found]


def test_about_gives_the_last_meeting_its_end_and_the_standing_of_the_departed(table):
    play(table, "fight start", "fight end", "time 2d", "fight start", "next", "next", "damage Eel 110")
    ended, jailed = play(table, "fight end", "record Eel jailed --note Blackgate")
    play(table, "time 3d", "note 'Wants a deal' --about Eel", "remove Eel")
    about = table("about eel")
    meeting, (standing,) = about["last_meeting"], about["standing"]
    assert (meeting["action"], meeting["date"], meeting["session"]) == (ended, "2027-01-06", 1)
    fight = meeting["fight"]
    assert (fight["number"], fight["pages"], fight["winners"], fight["theirs"][0]["hits"]) == (2, 2, "heroes", -10)
    assert (standing["fate"]["fate"], standing["fate"]["action"]) == ("jailed", jailed) and standing["left"]
    assert [(each["date"], each["text"]) for each in about["notes"]] == [("2027-01-09", "Wants a deal")]
    table("record Eel escaped")
    assert table("previously")["at_large"] == ["Eel"]


def test_blows_outside_a_fight_are_a_meeting_and_healing_is_not(table):
    _, blow, _ = play(table, "time 1d", "attack Ann Eel", "time 1w")
    assert table("about Eel")["last_meeting"]["action"] == blow


def test_a_fate_holds_until_they_fight_again(table):
    play(table, "record Eel at large", "stage on Eel")
    assert table("about Eel")["standing"][0]["fate"]["fate"] == "at-large"
    table("fight start")
    assert (table("about Eel")["standing"][0]["fate"], table("previously")["at_large"]) == (None, [])


def test_lore_is_secret_until_revealed_and_a_secret_note_stays_so(table):
    play(table, "lore 'Brass key' 'Smells of tar' --kind clue --secret", "lore 'brass key' 'Has a bell'")
    play(table, "note 'A forgery' --about key", "give Ann key")
    assert table("about --players") == table("search key --players") == table("about Ann --players")["carries"] == []
    assert "Brass" not in table.refused("about 'brass kee' --players")
    (revealed,) = play(table, "reveal key")
    table("lore 'Brass key' 'Opens the vault' --secret")
    known = table("about key --players")
    assert [(each["action"], each["text"]) for each in known["notes"]] == [
        (revealed, "Smells of tar"),
        (revealed, "Has a bell"),
    ]
    assert [each["secret"] for each in table("about key")["notes"]] == [False, False, True, True]
    assert len(table("search tar")) == len(table("search tar --players")) == 1
    play(table, "undo", "undo")
    assert table("search tar --players") == []


def test_what_is_said_of_a_secret_character_is_secret(table):
    table.add("Mole", role="villain", options="--secret")
    play(table, "note 'Is the mayor' --about Mole", "lore Mole 'Digs tunnels'", "record Mole at-large --note sewers")
    table("remove Mole")
    table("record Mole escaped --note sewers")
    for word in ("mole", "mayor", "tunnel", "sewer"):
        assert table(f"search {word}") and not table(f"search {word} --players")
    assert "Mole" not in table.refused("about mool --players") + table.text("log --players")
    assert table("previously --players")["at_large"] == []


def test_completion_offers_no_secret(table):
    from longbox.engine.reports.completions import common_names

    play(table, "lore Vault --secret", "lore Docks", "add --from thug --name Mole --secret", "remove Eel")
    with Campaign(table.path) as campaign:
        assert list(common_names(campaign, None, "subject")) == ["Ann", "Eel", "Docks"]


def test_an_item_has_one_carrier(table):
    play(table, "give Ann Sea chart", "give Eel chart")
    assert (table("about Ann")["carries"], table("about chart")["carried_by"]) == ([], "Eel")
    play(table, "give nobody chart", "lore Docks --kind place")
    assert table("about chart")["carried_by"] is None
    assert "only an item" in table.refused("give Ann Docks")


def test_a_purse_is_in_the_ledger_and_outlasts_the_game_session(table):
    play(table, "purse add money Ann 500 --for reward", "purse take mon Ann 120", "session end", "session start")
    assert [(each["change"], each["balance"]) for each in table("ledger Ann --pool money")] == [(500, 500), (-120, 380)]
    assert "380" in table.refused("purse take money Ann 381")
    assert "its own rules" in table.refused("purse add hero-points Ann 1")


def test_the_last_fight_names_whoever_fled_from_it_but_nobody_secret(table):
    play(table, "add --from Brick --role villain --secret", "fight start Ann Eel", "fight join Brick")
    play(table, "fight leave Eel", "fight leave Brick", "fight end", "reveal Brick")
    assert "fight 1 (Ann against Brick and Eel)" in table.text("previously")
    assert "fight 1 (Ann against Eel)" in table.text("previously --players")


def test_a_new_game_session_says_what_the_table_knows_is_open(table):
    play(table, "lore Key --kind clue", "lore Ticket --kind clue", "lore Twist --kind clue --secret", "solve ticket")
    play(table, "subplot add Ann personal 'Sick father'", "fight start", "damage Ann 30", "damage Eel 100", "fight end")
    play(table, "record Eel escaped", "note 'The tide turns'", "note 'He is the mayor' --secret", "session end")
    assert table.text("session start").partition("Previously\n")[2].splitlines() == [
        "  Last scene: fight 1 (Ann against Eel); the Heroes won on page 1",
        "  Last note: The tide turns",
        "  Open clues: Key",
        "  Subplots: Sick father (Ann)",
        "  At large: Eel",
        "  Still hurt: Ann: 70 of 100 Hits; Eel: 0 of 100 Hits",
    ]


@pytest.mark.parametrize(
    ("written", "typed"),
    [("bells", "bell"), ("smuggled", "smuggling"), ("thieves", "thief"), ("henchman", "henchmen"), ("Café", "cafe")],
)
def test_a_word_finds_its_other_forms(table, written, typed):
    table(f"note 'Of {written} and more'")
    assert texts(table(f"search {typed}")) == [f"Of {written} and more"]


@pytest.mark.parametrize("typed", ["NOT", "tower OR", '"tower', "tower*", "(tower)", "text:tower", "NEAR(tower"])
def test_what_is_typed_is_never_an_operator(table, typed):
    play(table, "note 'not text: tower or near tower'", "note elsewhere")
    code, out, _ = longbox("-c", table.path, "search", typed)
    assert code == 0 and "near tower" in out and "elsewhere" not in out


@pytest.mark.slow
def test_the_best_comes_first_and_a_long_list_is_cut_short_only_in_text(table):
    play(table, "lore Bell", *(f"note 'A bell rang {number} times'" for number in range(21)))
    assert texts(table("search bell"))[:2] == ["Bell", "A bell rang 9 times"] and len(table("search bell")) == 22
    assert "--all" in table.text("search bell") and table.text("search bell --all").count("rang") == 21


def stored_index(game):
    return game.sql("SELECT state FROM snapshots WHERE seq = ?", text_index.KEY)


def test_a_deleted_or_damaged_index_changes_no_answer(table):
    play(table, "note 'The bell tower'", "lore Bell")
    answer, ((stored,),) = table("search bell"), stored_index(table)
    table.sql("UPDATE snapshots SET state = ? WHERE seq = ?", stored.replace(b"tower", b"lower"), text_index.KEY)
    assert table("search bell") == answer
    table("rebuild")
    assert not stored_index(table) and table("search bell") == answer


def test_a_match_in_a_damaged_row_is_refused(table):
    (number, *_) = play(table, "note 'The bell tower'", "note a", "note b", "lore Docks", "note c", "note d")
    with Campaign(table.path) as campaign:
        view = campaign.view()
        table.sql("DROP TRIGGER actions_no_update")
        table.sql("UPDATE actions SET events = replace(events, 'tower', 'lower') WHERE seq = ?", number)
        memory = recall.Memory(view)
        with pytest.raises(Refusal, match=str(number)):
            memory.dated(number)
    assert "tower" not in table.refused("search bell")


def test_a_read_only_file_is_searched_to_its_end(table, monkeypatch):
    play(table, "lore Docks", "note 'The bell tower'")
    connect, before = database.connect, table.path.read_bytes()
    monkeypatch.setattr(database, "connect", lambda file, how, *more: connect(file, how.replace("=rw", "=ro"), *more))
    monkeypatch.setattr(recall.Memory.store_if_stale, "__defaults__", (1,))
    monkeypatch.setattr(database.Database, "prepare", lambda db: None)
    assert texts(table("search bells")) == ["The bell tower"] and table.path.read_bytes() == before


@pytest.mark.slow
def test_a_roll_and_a_plain_note_load_no_index(table):
    table("lore Docks")
    program = (
        "import sys; from longbox.cli.app import run\n"
        "for line in ('roll Ann mind', 'attack Ann Eel', 'note hello', 'status'):\n"
        "    run(['-c', sys.argv[1], *line.split()])\n"
        "assert not [name for name in sys.modules if 'text_index' in name or name == 'sqlite_utils']"
    )
    subprocess.run([sys.executable, "-c", program, table.path], check=True, capture_output=True)


FORMS = {"bell": "bells", "thief": "thieves", "smuggle": "smuggled", "tide": "tides"}
FOES = ("Eel", "Gull", "Mole")


def random_step(campaign, chance, step):
    word, foe, secret = chance.choice(list(FORMS)), chance.choice(FOES), chance.random() < 0.3
    text = f"{chance.choice([word, FORMS[word]])} {step}"
    earlier = chance.choice(list(campaign.log())).number
    chance.choice(
        [
            lambda: campaign.note(text, secret=secret),
            lambda: campaign.note(text, about=[foe], secret=secret),
            lambda: campaign.lore(chance.choice(["Docks", "Vault"]), text, secret=secret),
            lambda: campaign.reveal(chance.choice(["Docks", "Vault", "Mole"])),
            lambda: campaign.fight_end() if campaign.table().fight else campaign.fight_start("Ann", foe),
            lambda: campaign.fight_end() if campaign.table().fight else campaign.fight_start("Ann", foe),
            lambda: campaign.session_end() if campaign.table().in_session else campaign.session_start(),
            lambda: campaign.record(foe, what=chance.choice(["jailed", "escaped"])),
            lambda: campaign.remove(foe) if secret else campaign.time("1d"),
            lambda: campaign.undo() if earlier > 5 else None,
            lambda: campaign.redo(),
            lambda: campaign.retcon(earlier, drop=True, skip=True) if earlier > 5 else None,
            lambda: campaign.retcon(earlier, insert=lambda past: past.note(text), skip=True) if earlier > 5 else None,
            lambda: campaign.branch(f"b{step}", at=max(5, earlier)),
            lambda: campaign.switch(chance.choice(campaign.journal.log.branches())),
        ]
    )()


def scanned_words(log, word):
    """The actions that first say it, with their game sessions."""
    said, found = set(), set()
    for action in log:
        for event in action.events:
            written = [event.text] if isinstance(event, v.Noted | v.LoreWritten) else getattr(event, "texts", ())
            if any(text not in said and re.match(rf"({word}|{FORMS[word]}) ", text) for text in written):
                found.add((action.number, action.session))
            said.update(written)
    return found


def scanned_about(log, who):
    """Their notes, their last fight and their fate."""
    notes, fight, fought, fate = [], None, None, None
    for action in log:
        for event in action.events:
            if isinstance(event, v.FightStarted):
                fight = event.number
            elif isinstance(event, v.Joined) and event.who == who:
                fought, fate = fight, None
            elif isinstance(event, v.Fated) and event.who == who:
                fate = event.fate
            elif isinstance(event, v.Noted) and who in event.about:
                notes.append((action.number, action.session, event.text))
    return notes, fought, fate


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))])
def test_about_and_search_agree_with_a_plain_scan_whatever_is_done_to_history(game, seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(recall.Memory.store_if_stale, "__defaults__", (7,))
    game.add("Ann")
    ids = {
        name: game.add(name, role="villain", options="--secret" * (name == "Mole"))["events"][0]["who"] for name in FOES
    }
    compared = 0
    with Campaign(game.path) as campaign:
        for step in range(90 if seed else 30):
            with suppress(Refusal):
                random_step(campaign, chance, step)
            players = chance.random() < 0.5
            log, word, foe = (
                list(campaign.log(players=players)),
                chance.choice(list(FORMS)),
                chance.choice(FOES[: 3 - players]),
            )
            hits = campaign.search(word, players=players)
            assert {(each["action"], each["session"]) for each in hits} == scanned_words(log, word)
            about = campaign.about(foe, players=players)
            fight, fate = (about["last_meeting"] or {}).get("fight"), about["standing"][0]["fate"]
            notes, fought, fated = scanned_about(log, ids[foe])
            assert [(each["action"], each["session"], each["text"]) for each in about["notes"]] == notes
            if foe != "Mole":  # being revealed is a meeting too
                assert (fight and fight["number"], fate and fate["fate"]) == (fought, fated)
            compared += len(hits) + len(notes) + bool(fight)
    assert compared


def test_lore_put_into_the_past_does_not_name_a_later_secret(table):
    (number,) = play(table, "lore Vault gold --secret")
    table(f"retcon {number} --insert 'lore vault locked'")
    assert texts(table("about vault")["notes"]) == ["locked", "gold"] and table("about --players") == []
