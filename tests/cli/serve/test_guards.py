"""Links, cookies, and what is refused before it reaches the table."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from starlette.requests import Request

from longbox import Campaign
from longbox.cli.serve import guards, server
from longbox.cli.serve.links import Keyring
from longbox.cli.serve.server import ServerSettings
from tests.support.guards.past_limits import stated
from tests.support.serve_kit import Served, ServerProcess, token_in

ROUTES = ["GET /", "GET /api/view", "GET /api/stream", "GET /page/x", "POST /api/do", "POST /api/decline"]
TUNNEL = "https://table.example.org"


def statuses(client, **options):
    return {client.request(*route.split(), **options).status_code for route in ROUTES}


@pytest.mark.parametrize("authorization", [None, "Bearer", "Bearer wrong", "Basic abc", b"Bearer \xff"])
def test_every_route_needs_a_good_secret(served, authorization):
    assert statuses(served.client(), headers={"Authorization": authorization} if authorization else {}) == {401}


def test_a_token_in_the_query_opens_only_the_link(served):
    assert served.client().get("/api/view", params={"token": token_in(served.link("Ann"))}).status_code == 401


@pytest.mark.slow
def test_a_link_is_swapped_for_a_cookie_that_is_not_the_token(served):
    browser, token = served.client(), token_in(served.link("Ann"))
    swap = browser.get(served.link("Ann"))
    assert (swap.status_code, len(token)) == (303, 32)
    assert token not in str(swap.headers)
    assert {"HttpOnly", "SameSite=lax"} <= set(swap.headers["set-cookie"].split("; "))
    assert browser.get(swap.headers["location"]).status_code == 200
    browser.played("next")


def test_a_browser_with_two_links_must_say_which_it_means(served):
    browser = served.client()
    handles = [browser.get(served.link(whose)).headers["location"][1:] for whose in ("screen", "narrator")]
    assert browser.get("/api/view").status_code == 401
    body = {"id": "1", "command": "next"}
    assert [browser.post(f"/api/do{each}", json=body).status_code for each in handles] == [403, 200]
    assert served.client().get(f"/api/view{handles[1]}").status_code == 401


def test_links_are_reprinted_and_revoked_while_the_server_runs(served, fight):
    assert fight("links") == served.links
    ann, browser = served.client("Ann"), served.client()
    browser.get(served.link("Ann"))
    with ann.events() as stream:
        next(stream)
        new = fight("links ann --revoke")
        assert statuses(ann) == statuses(browser) == {401}
        assert list(stream) == []
    assert fight("links") == served.links | {"seats": served.links["seats"] | new["seats"]} != served.links
    served.links = new | {"narrator": served.links["narrator"]}
    served.client("Ann").played("next")


def test_a_new_hero_has_a_link_at_once_and_one_who_leaves_has_none(served, fight):
    fight.add("Cy")
    fight.add("Mole", options="--secret")
    served.links = fight("links")
    assert list(served.links["seats"]) == ["Ann", "Bob", "Cy"]
    cy = served.client("Cy")
    assert cy.view()
    fight("remove Cy")
    assert statuses(cy) == {401}


def test_no_secret_is_in_the_campaign_its_export_or_a_log(served, fight, tmp_path, caplog, capfd):
    caplog.set_level("DEBUG", "uvicorn")
    browser = served.client()
    browser.get(served.link("Ann"))
    browser.played("attack Ann Vex")
    fight(f"export {tmp_path / 'all.jsonl'}")
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir()) + repr((caplog.text, capfd.readouterr())).encode()
    with Campaign(fight.path) as campaign:
        keyring = Keyring(campaign).path
    secrets = [json.loads(keyring.read_text())["secret"], *browser.cookies.values()]
    secrets += (token_in(served.link(whose)) for whose in ("Ann", "Bob", "screen", "narrator"))
    assert not [each for each in secrets if each.encode() in kept]
    assert keyring.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "headers",
    [
        *({"Host": host} for host in ("evil.example", "localhost.evil.example", "evil.example@localhost", "[", "")),
        *({"Origin": origin} for origin in ("http://evil.example", "null", "http://127.0.0.1:1", TUNNEL)),
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_a_good_secret(served, headers):
    assert statuses(served.client("Ann"), headers=headers) == {403}


@pytest.mark.parametrize("remote_narrator", [False, True])
def test_a_tunnel_reaches_the_seats_and_the_narrators_page_only_if_asked(fight, remote_narrator):
    with Served(fight.path, url=TUNNEL, remote_narrator=remote_narrator) as served:
        assert served.link("Ann").startswith(f"{TUNNEL}/?token=")
        for headers in ({"Host": "table.example.org", "Origin": TUNNEL}, {"X-Forwarded-For": "192.0.2.7"}):
            assert served.client("Ann").get("/api/view", headers=headers).status_code == 200
            answer = served.client("narrator").get("/api/view", headers=headers)
            assert answer.status_code == (200 if remote_narrator else 403)


def test_a_device_on_the_network_is_not_local_whatever_host_it_names():
    scope = {"type": "http", "headers": [(b"host", b"localhost")]}
    assert [guards.is_local(Request(scope | {"client": (ip, 1)})) for ip in ("127.0.0.1", "192.168.1.9")] == [
        True,
        False,
    ]


def test_on_a_network_the_players_links_name_the_home_address(monkeypatch):
    own = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", ("fe80::1", 0, 0), "192.168.1.5")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=own)])
    addresses = server.addresses_for(ServerSettings(lan=True), 80, server.lan_addresses())
    assert (addresses.players, addresses.narrator) == ("http://192.168.1.5:80", "http://127.0.0.1:80")


def test_it_listens_on_loopback_unless_asked():
    with server._listen(ServerSettings(port=0), None) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_bad_settings_are_refused_by_cause(served, fight):
    assert "Cannot listen" in fight.refused(f"serve --port {served.port}")
    assert "--port" in fight.refused("serve --port 70000", code=2)
    assert "--url" in fight.refused("serve --port 0 --url table.example.org/x", code=2)


@pytest.mark.parametrize("path", ["/", "/api/view", "/nowhere", "/assets/..%2F..%2Fpyproject.toml"])
def test_every_answer_has_the_strict_policy(served, path):
    for client in (served.client(), served.client("Ann")):
        headers = client.get(path).headers
        assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in headers["content-security-policy"]
        assert (headers["cache-control"], headers["referrer-policy"]) == ("no-store", "no-referrer")


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"[]", b"{", b"\xff", b"[" * 9000, b'{"id": "1"}', b'{"id": "", "command": "next"}'),
        *(b'{"id": 1, "command": "next"}', b'{"id": "\\ud800", "command": "next"}'),
        json.dumps({"id": "1", "command": "next", "nonce": "x" * 129}).encode(),
        json.dumps({"id": "1", "command": "x" * 4001}).encode(),
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_body_that_cannot_be_read_is_a_bad_request(served, body):
    assert served.client("Ann").post("/api/do", content=body).status_code == 400


@pytest.mark.parametrize(
    "line", ["", "#", "--help", "'", "fight", "\0", "roll Ann \0", f"spend Ann 1 --action {9**99}"]
)
@pytest.mark.parametrize("whose", ["Ann", "narrator"])
def test_a_line_that_makes_no_sense_is_refused(served, whose, line):
    assert served.client(whose).do(line).status_code in (403, 409)


def test_the_stated_limits_are_the_real_ones(served):
    body, command, text, rolls, *rest = stated(over_http=True).values()
    counted = (guards.BURST, guards.A_SECOND, guards.STREAMS_A_LINK, guards.STREAMS, guards.CONNECTIONS)
    assert (body, *rest) == (guards.BODY_BYTES, *counted, guards.REQUEST_SECONDS)
    ann = served.client("Ann")
    for over, status in ((0, 200), (1, 400)):
        assert ann.do("status".ljust(command + over)).status_code == status
        for more in ({"id": "x" * (text + over)}, {"nonce": "x" * (text + over)}, {"thrown": [None] * (rolls + over)}):
            assert ann.do("status", **more).status_code == status


def test_a_long_body_is_refused_with_or_without_its_length(served):
    long = b" " * (guards.BODY_BYTES + 1)
    for content in (long, iter([long])):
        assert served.client("Ann").post("/api/do", content=content).status_code == 413


def test_a_flood_from_one_seat_is_slowed_and_holds_up_no_other(served, monkeypatch):
    monkeypatch.setattr(guards, "BURST", 5)
    monkeypatch.setattr(guards, "A_SECOND", 0.001)
    bob = served.client("Bob")
    assert [bob.get("/api/view").status_code for _ in range(7)] == [200] * 5 + [429] * 2
    served.client("Ann").played("next")


def test_one_link_cannot_take_every_stream(served, monkeypatch):
    monkeypatch.setattr(guards, "STREAMS_A_LINK", 2)
    with ExitStack() as streams:
        kept = [streams.enter_context(served.client(whose).events()) for whose in ("Bob", "Bob", "Ann")]
        assert all(map(next, kept))
        assert served.client("Bob").get("/api/stream").status_code == 429


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\n"])
def test_a_connection_that_asks_nothing_is_dropped(served, monkeypatch, sent):
    monkeypatch.setattr(guards, "REQUEST_SECONDS", 0.05)
    with socket.create_connection(("127.0.0.1", served.port), timeout=5) as idle:
        idle.sendall(sent)
        assert idle.recv(1) == b""


@pytest.mark.slow
def test_only_serving_loads_the_servers_libraries(fight):
    code = "import sys; from longbox.cli.app import run; run(sys.argv[1:]); print(*sys.modules)"
    for words in (["attack", "Ann", "Vex"], ["help", "--all"]):
        done = subprocess.run([sys.executable, "-c", code, "-c", fight.path, *words], capture_output=True, text=True)
        assert "longbox.cli.app" in done.stdout.split()
        assert {"starlette", "uvicorn", "segno", "asyncio"}.isdisjoint(done.stdout.split())


@pytest.mark.slow
def test_play_serves_until_it_is_left_and_each_side_sees_the_other(fight):
    with ServerProcess(fight.path, command="play --serve") as table, table.client("Ann").events() as stream:
        next(stream)
        table.type("damage Vex 9")
        assert next(stream)[1]["status"]["characters"][2]["hits"] == 91
        table.client("Ann").played("roll Ann mind")
        table.type("status")
        table.type("quit")
        assert "roll Ann mind  (asked by Ann)" in table.process.stderr.read().decode()
        assert (table.process.wait(), len(list(stream)) <= 1) == (0, True)


@pytest.mark.slow
def test_the_demo_is_served_with_a_hero_to_act(tmp_path):
    with ServerProcess(tmp_path / "demo.longbox", command="demo --serve") as table:
        turn = table.client("screen").view()["status"]["turn"]
        table.client(turn).played(f"move {turn} 5,5")
