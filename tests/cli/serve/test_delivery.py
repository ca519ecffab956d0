"""Each request plays once, and every client hears of what is committed."""

import asyncio
import json
import random
import shlex
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from longbox import Campaign
from longbox.cli.scripts import play_line
from longbox.cli.serve import guards, pages
from longbox.cli.serve.commands import Asked
from longbox.cli.serve.streams import BACKLOG, Stream
from longbox.cli.serve.table import Host
from longbox.cli.serve.views import Update
from longbox.engine.narration.json_data import dumped
from longbox.events.refusal import Refusal
from longbox.events.store import database, receipts
from scripts import soak
from tests.support.guards.plots import BASH_PLAY
from tests.support.guards.stages import context_at
from tests.support.kit import power
from tests.support.serve_kit import Served, ServerProcess


def commands(game):
    return [words for (words,) in game.sql("SELECT words FROM actions")]


@pytest.mark.slow
def test_a_view_holds_that_viewers_status(served, fight):
    fight("edit Ann real_name=Annie")
    for whose, option in (("Ann", "--seat Ann"), ("Bob", "--seat Bob"), ("screen", "--players"), ("narrator", "")):
        assert served.client(whose).view()["status"] == fight(f"status {option}")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_kept_sheets_never_go_stale_in_random_play(game, seed):
    powers = [power("Special Attack", 2, name="Zap", hit=1, damage=1), power("Continual Damage", 2, name="Burn")]
    for name, role in (("Ann", "hero"), ("Bo", "villain"), ("Cy", "hero")):
        game.add(
            name, 2, 2, 2, *powers, power("Flight", 1), power("Duplication", 1), role=role, real_name=f"{name} Smith"
        )
    game("add --from motorcycle --name Car")
    more = [
        "drive {who} Car",
        "damage Car 30",
        "use {who} Duplication",
        "teamwork Ann Cy",
        "attack {who} {other} -w grab",
    ]
    more += ["damage {who} 60", "edit {who} real_name=X{other}", "place {who} {other} 1,1", "stage off {who}"]
    chance = random.Random(seed)
    with Served(game.path) as served, context_at(game.path) as context, Campaign(game.path) as fresh:
        clients = {seat: served.client(seat or "screen") for seat in ("Ann", "")}
        for _ in range(60):
            who, other = chance.sample(("Ann", "Bo", "Cy"), 2)
            with suppress(Refusal):
                play_line(context, shlex.split(chance.choice(BASH_PLAY + more).format(who=who, other=other, word="x")))
            while offer := clients["Ann"].view()["offer"]:
                clients["Ann"].post("/api/decline", json={"action": offer["action"]})
            for seat, client in clients.items():
                assert client.view()["status"] == json.loads(dumped(fresh.status(players=True, seat=seat)))


def test_a_stream_has_one_event_at_once_and_one_for_each_change_that_can_be_seen(served, fight):
    with served.client("screen").events() as screen, served.client("narrator").events() as narrator:
        versions = [next(screen)[0], next(narrator)[0]]
        fight("note hidden --secret")
        versions.append(next(narrator)[0])
        fight("note aloud")
        versions.append(next(screen)[0])
        fight("damage Vex 9")
        version, view = next(screen)
        assert (view["version"], view["status"]) == (version, fight("status --players"))
        fight("undo")
        versions += [version, next(screen)[0]]
    first = versions[0]
    assert versions == [first, first, first + 1, first + 2, first + 3, first + 4]


def test_polling_is_told_when_nothing_is_newer(served, fight):
    ann = served.client("Ann")
    version = ann.view()["version"]
    assert ann.get(f"/api/view?after={version}").status_code == 204
    fight("next")
    assert ann.get(f"/api/view?after={version}").json()["status"]["turn"] == "Bob"


@pytest.mark.parametrize(("whose", "line"), [("Ann", "attack Ann Vex"), ("narrator", "undo")])
def test_an_id_plays_once_even_across_a_restart(fight, whose, line):
    answers = []
    for _ in range(2):
        with Served(fight.path) as served, ThreadPoolExecutor(4) as taps:
            client = served.client(whose)
            answers += taps.map(lambda _, client=client: client.do(line, id="tap").json(), range(4))
    assert answers == [{"action": len(commands(fight))}] * 8
    assert commands(fight).count(line) == 1


def test_ids_are_each_seats_own_and_a_refused_one_stays_refused(served, fight):
    ann, bob = served.client("Ann"), served.client("Bob")
    early = bob.do("next", id="1")
    ann.played("next", id="1")
    again = bob.do("next", id="1")
    assert (again.status_code, again.json()) == (409, early.json())
    assert fight("status")["turn"] == "Bob"


def test_two_taps_at_once_each_get_a_true_answer(served, fight):
    clients = [served.client("Ann"), served.client("Ann")]
    with ThreadPoolExecutor(2) as taps:
        assert sorted(taps.map(lambda client: client.do("next").status_code, clients)) == [200, 409]
    assert commands(fight).count("next") == 1


def test_a_request_is_played_only_in_the_turn_that_it_names(served, fight):
    """Or a player and the Narrator who both end a panel would skip the next one."""
    ann, narrator = served.client("Ann"), served.client("narrator")
    anns, narrators = ann.view()["turn"], narrator.view()["turn"]
    fight("damage Vex 1")
    number = ann.played("next", id="1", turn=anns)
    assert narrator.do("next", turn=narrators).status_code == 409
    assert fight("status")["turn"] == "Bob"
    fight("next")
    fight("next")
    assert ann.do("attack Ann Vex", turn=anns).status_code == 409  # her panel again, but on the next page
    assert ann.played("next", id="1", turn=anns) == number


def test_a_request_that_has_waited_over_a_minute_is_answered_only_if_it_was_played(fight):
    with Served(fight.path) as served:
        number = served.client("Ann").played("roll Ann mind", id="1", waited=60)
    with Served(fight.path) as served:
        ann = served.client("Ann")
        assert ann.played("roll Ann mind", id="1", waited=61) == number
        assert "not played" in ann.do("next", waited=61).json()["error"]
    assert "next" not in commands(fight)


def test_a_secret_characters_panel_is_no_new_turn_for_the_players(served, fight):
    fight.add("Shade", 2, 1, 2, role="villain", options="--secret")
    for line in ("fight join Shade", "next", "next"):
        fight(line)
    before = [served.client(whose).view()["turn"] for whose in ("Ann", "screen", "narrator")]
    fight("next")
    after = [served.client(whose).view()["turn"] for whose in ("Ann", "screen", "narrator")]
    assert (fight("status")["turn"], after[:2]) == ("Shade", before[:2])
    assert after[2] != before[2]


def test_nothing_is_announced_or_acknowledged_unless_it_commits(served, fight, monkeypatch):
    ann, before = served.client("Ann"), commands(fight)
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with served.client("screen").events() as screen:
        version, _ = next(screen)
        with closing(sqlite3.connect(fight.path)) as reader:  # which holds up any commit
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM actions").fetchall()
            answer = ann.do("next", id="1")
        assert (answer.status_code, commands(fight)) == (503, before)
        assert fight.path.name not in answer.text
        fight("note after")
        assert next(screen)[1]["status"]["turn"] == "Ann"
    assert ann.played("next", id="1") == version + 2


def test_a_try_that_waits_for_real_dice_shows_in_nobodys_view(fight):
    with closing(table := Host(fight.path)):
        ann, screen = (table.keyring.link(holder) for holder in (fight.sheet("Ann")["id"], "screen"))
        table.read(ann, id)
        before = table.read(screen, lambda moment: moment.view).head
        assert table.do(ann, Asked("1", "attack Ann Vex", thrown=[(6, 6, 6, 6, 5)])).status == 428
        state = table.read(screen, lambda moment: moment.view.playable_state)
        assert (table.frame(screen, False).version, state.tallies.get("panel")) == (before, None)


def test_an_action_whose_receipt_cannot_be_kept_is_not_played(served, fight, monkeypatch):
    before = commands(fight)
    monkeypatch.setattr(receipts, "_CREATE", "CREATE TABLE actions (taken)")
    assert served.client("Ann").do("next").status_code == 503
    assert commands(fight) == before


def test_a_stalled_stream_keeps_only_its_newest_views():
    async def first_event():
        stream = Stream((None, False))
        for version in range(1000):
            stream.offer(Update(version, b"{}", version))
        return await anext(stream.events())

    assert asyncio.run(first_event()).startswith(b"id: %d\n" % (1000 - BACKLOG))


@pytest.mark.slow
def test_a_client_that_stops_reading_delays_nobody_and_is_dropped(served, monkeypatch):
    monkeypatch.setattr(guards, "REQUEST_SECONDS", 0.3)
    monkeypatch.setattr(guards, "STREAMS_A_LINK", 1)
    monkeypatch.setattr(pages, "parts", lambda moment: {"long": str(moment.version) * 2_000_000})
    narrator, screen = served.client("narrator"), served.client("screen")
    with served.client("screen").events("?page=1"), served.client("Ann").events() as ann:
        next(ann)
        for _ in range(10):
            assert narrator.played("damage Vex 1") == next(ann)[0]

        def has_room():
            with screen.stream("GET", "/api/stream") as another:
                return another.status_code == 200 or time.sleep(0.1)

        assert any(has_room() for _ in range(100))


def test_an_offer_is_made_to_its_own_seat_with_its_price(served, fight):
    bob = served.client("Bob")
    # Vex's 5 x2 = 10 beats Bob's 3 x3 = 9, and a tie goes to the Hero.
    number = fight("attack Vex Bob --dice attack=3,2 --dice defense=2,1 --dice damage=6,5 --dice soak=1,2")["action"]
    offer = bob.view()["offer"]
    assert (offer["price"], offer["action"], served.client("Ann").view()["offer"]) == (1, number, None)
    held = sum(fight.pools("Bob").values())
    bob.played(offer["command"])
    assert (fight.hits("Bob"), sum(fight.pools("Bob").values()), bob.view()["offer"]) == (100, held - 1, None)


def test_the_damage_is_held_back_from_every_player_until_the_offer_is_turned_down(fight, monkeypatch):
    def parts(moment):
        told = [type(event).__name__ for event in moment.pause.action.events] if moment.pause else []
        return {"hits": [who.hits for who in moment.shown.state.characters.values()][1], "told": told}

    monkeypatch.setattr(pages, "parts", parts)

    def shown(served, whose):
        return served.client(whose).get("/api/view?page=1").json()

    number = fight("attack Vex Bob --dice attack=3,2 --dice defense=2,1 --dice damage=6,5 --dice soak=1,2")["action"]
    with Served(fight.path) as served:
        assert shown(served, "screen")["parts"]["hits"] == 84  # 22 against 6; Bob has no phone to wait for
        for whose in ("Bob", "Ann", "screen"):
            held = shown(served, whose)
            assert held["parts"] == {"hits": 100, "told": ["Rolled", "Rolled", "Attacked"]}
        assert shown(served, "narrator")["parts"]["hits"] == 84
        served.client("Ann").post("/api/decline", json={"action": number})
        assert shown(served, "screen") == held
        served.client("Bob").post("/api/decline", json={"action": number})
    with Served(fight.path) as served:
        assert shown(served, "Bob") == {"version": held["version"] + 1, "parts": {"hits": 84, "told": []}}


def test_no_report_or_view_tells_the_damage_while_an_offer_waits(served, fight):
    bob, before = served.client("Bob"), fight("status --players")
    number = fight("attack Vex Bob --dice attack=3,2 --dice defense=2,1 --dice damage=6,5 --dice soak=1,2")["action"]
    for whose in ("Bob", "Ann", "screen"):
        assert served.client(whose).view()["status"] == before
    for report in ("log", "log --json", "status", "sheet Bob", "ledger", "odds Bob Vex", "about Bob", "previously"):
        for client in (bob, served.client("Ann")):
            assert "A spend is on offer" in client.do(report).json()["error"]
    assert bob.do("rules deflect").status_code == served.client("narrator").do("log").status_code == 200
    bob.post("/api/decline", json={"action": number})
    assert "loses 16" in bob.do("log").text  # 22 against 6
    assert bob.view()["status"] == fight("status --seat Bob")


@pytest.mark.parametrize("hurt", [0, 90])
def test_a_seat_cannot_try_a_command_to_learn_whether_the_held_damage_knocks_it_out(served, fight, hurt):
    bob = served.client("Bob")
    fight("next")
    if hurt:
        fight(f"damage Bob {hurt}")
    fight("attack Vex Bob --force --dice attack=3,2 --dice defense=2,1 --dice damage=6,5 --dice soak=1,2")  # 16 Hits
    for line in ("attack Bob Vex", "roll Bob mind", "next"):
        assert "Answer the offer first" in bob.do(line).json()["error"]
    assert bob.do(f"spend Bob --to-win --action {bob.view()['action']}").status_code == 200


@pytest.mark.parametrize("form", ["", "--json"])
def test_the_answer_to_a_seats_own_command_stops_at_the_offer(served, fight, form):
    ann = served.client("Ann")
    fight("attack Vex Ann --dice attack=5,4 --dice defense=2,1 --dice damage=6,5 --dice soak=1,2")
    # One point makes her 3 x4 = 12 into 13, which is still 5 short of 9 x2 = 18.
    answer = ann.do(f"spend Ann 1 --action {ann.view()['action']} {form}", lines=True).text
    assert "Vex hits Ann" in answer
    assert "damage" not in answer
    assert "loses" not in answer


@pytest.mark.slow
def test_a_killed_server_comes_back_with_the_same_links_and_answers(fight):
    with ServerProcess(fight.path) as server:
        links, number = server.links, server.client("Ann").played("attack Ann Vex", id="1")
        server.kill()
        fight("next")
        server.start()
        assert (server.links, server.client("Ann").played("attack Ann Vex", id="1")) == (links, number)
        assert server.client("Bob").view()["status"] == fight("status --seat Bob")


@pytest.mark.slow
def test_a_short_soak(tmp_path):
    assert soak.run(tmp_path, seconds=3, kills=1, clients=10)["acknowledged"] > 0
