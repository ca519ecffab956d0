"""The fuzzing target for HTTP requests, which go to the server's own application with no socket between."""

import asyncio
import json
import os
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing
from unittest.mock import patch
from urllib.parse import quote, urlencode

import httpx

from longbox import Refusal
from longbox.cli.parsing.lookup import every_command
from longbox.cli.parsing.words import split_line
from longbox.cli.scripts import play_line
from longbox.cli.serve import commands, guards
from longbox.cli.serve.pages.menus import MENUS
from longbox.cli.serve.routes import Site
from longbox.cli.serve.table import Host
from tests.support.guards.mutation import mangled, pieces_of, reshaped
from tests.support.guards.stages import SCRIPTS, context_at, stages, stays_in_its_folder
from tests.support.kit import EXAMPLES

REQUESTS_A_FIGHT = 40  # then the campaign is put back as it was
SEAT_LINES = [
    "attack Kite Undertow", "attack Kite wrecker -t attacks=2", "move Kite C7", "move Kite Undertow", "roll Kite mind",
    "roll Kite 2d6x3", "contest Kite brawn Undertow", "next", "hold", "spend Kite 1 --action 46", "odds Kite Undertow",
    "reroll Kite --action 46", "sheet Kite", "log", "map", "search pier", "rules flight", "help attack",
]  # fmt: skip
MORE_FIELDS = [
    ("nonce", "a1"),
    ("lines", True),
    ("turn", "1"),
    ("waited", 2),
    ("thrown", []),
    ("thrown", [[3, 4], None]),
]
QUERIES = [
    ("/api/view", {"after": "3", "page": ""}),
    ("/", {"as": "x"}),
    ("/assets/table.js", {}),
    ("/page/suggestions", {"line": "attack Ember Und --wi"}),
    ("/page/past", {"action": "30"}),
    ("/page/picture", {"map": "1"}),
    *(("/page/menu", {"menu": menu, "who": "Kite", "means": "Unarmed", "square": "7,3"}) for menu in MENUS),
]
HEADERS = {
    "host": "127.0.0.1:5664", "origin": "http://127.0.0.1:5664", "authorization": "Bearer abc",
    "cookie": "longbox-a=b; c=d", "accept-encoding": "gzip", "if-none-match": '"a"', "x-forwarded-proto": "https",
}  # fmt: skip


class _AtOnce(Executor):
    """Runs the table's jobs on this thread, where the fuzzer's time limit can stop them."""

    def submit(self, job):
        (future := Future()).set_result(job())
        return future


def requests(folder, stack):
    stack.enter_context(patch.dict(os.environ, XDG_CONFIG_HOME=str(folder), LONGBOX_BACKUPS="off"))
    stack.enter_context(patch.object(guards, "BURST", 10**9))
    path = stages(folder, SCRIPTS[0])[-1].path
    with context_at(path) as context:
        lines = (EXAMPLES / "demo/rematch.txt").read_text(encoding="utf-8").splitlines()
        for words in filter(None, map(split_line, ["edit Kite rolls=own", *lines])):
            play_line(context, words)
        holders = {who.name: who.id for who in context.campaign.table().characters.values()}
    loop = stack.enter_context(closing(asyncio.new_event_loop()))
    fight, served, sent = path.read_bytes(), stack.enter_context(ExitStack()), 0
    table = client = None

    def read(given):
        nonlocal table, client, sent
        if sent % REQUESTS_A_FIGHT == 0:
            served.close()
            path.write_bytes(fight)
            table = served.enter_context(closing(Host(path)))
            app = guards.OriginCheck(Site(table, _AtOnce(), remote_narrator=False).app, guards.LOOPBACK_NAMES, "")
            client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=f"http://{HEADERS['host']}")
        sent += 1
        whose, address, headers, body = given
        holder = holders.get(whose)
        token = next((link.token for link in table.links if whose == link.role or holder == link.holder), "")
        before = table.campaign.journal.last.head
        headers = {"authorization": f"Bearer {token}"} | headers
        answer = loop.run_until_complete(
            client.request("POST" if body else "GET", address, headers=headers, content=body)
        )
        assert answer.status_code < 500
        if answer.status_code >= 400:
            assert table.campaign.journal.last.head == before
            raise Refusal(str(answer.status_code))

    return _maker(), read


def _maker():
    examples = [each.example for each in every_command() if commands.runs_over_http(each)]
    spare = sorted({piece for line in (*SEAT_LINES, *examples) for piece in pieces_of(line)})

    def encoded(text):
        return text.encode(errors="surrogatepass")

    def make(chance):
        whose, way = chance.choice(["Kite", "Kite", "Kite", "narrator", "narrator", "Ember", "screen"]), chance.random()
        headers = {}
        if chance.random() < 0.1:
            name = chance.choice(list(HEADERS))
            headers[name] = encoded(mangled(HEADERS[name], chance))
        if way < 0.35:
            address, query = chance.choice(QUERIES)
            if chance.random() < 0.8:  # mostly from the page that it is meant for
                whose = "Kite" if "menu" in query else "narrator"
            query = {
                key: mangled(text, chance, spare) if chance.random() < 0.35 else text for key, text in query.items()
            }
            if chance.random() < 0.1:
                address = "/" + quote(encoded(mangled(address, chance))).lstrip("/")
            return whose, f"{address}?{urlencode({key: encoded(text) for key, text in query.items()})}", headers, b""
        line = chance.choice(chance.choice([SEAT_LINES, examples]))
        line = mangled(line, chance, spare) if chance.random() < 0.6 else line
        address, body = "/api/do", {"id": str(chance.random()), "command": line, **dict(chance.sample(MORE_FIELDS, 2))}
        if chance.random() < 0.9:
            body.pop("turn", None)
        if way > 0.95:
            address, body = "/api/decline", {"action": chance.randrange(40, 50)}
        text = json.dumps(reshaped(body, chance, MORE_FIELDS) if chance.random() < 0.25 else body)
        text = mangled(text, chance) if chance.random() < 0.1 else text
        return (whose, address, headers, encoded(text)) if stays_in_its_folder(text) else make(chance)

    return make
