"""Servers for tests, on loopback and a free port, and clients for them."""

import asyncio
import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import httpx

from longbox.cli.serve.server import Server, ServerSettings

_ids = count()
# uvicorn's fixed pauses make a server take 0.2 s to stop, which is longer than most tests.
_hurried_asyncio = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 10)})


class Client(httpx.Client):
    def view(self):
        return self.get("/api/view").raise_for_status().json()

    def do(self, command, **more):
        return self.post("/api/do", json={"id": f"request-{next(_ids)}", "command": command, **more})

    def played(self, command, **more):
        """The number of the action."""
        answer = self.do(command, **more)
        assert answer.status_code == 200, answer.text
        return answer.json()["action"]

    @contextmanager
    def events(self, query=""):
        """Yields an iterator of each event's id and data."""
        with self.stream("GET", f"/api/stream{query}") as response:
            assert response.status_code == 200
            yield _events(response.iter_lines())


def _events(lines):
    for line in lines:
        if line.startswith("id: "):
            yield int(line[4:]), json.loads(next(lines).removeprefix("data: "))


def token_in(url):
    return parse_qs(urlsplit(url).query)["token"][0]


class _Linked(ExitStack):
    links: dict
    port: int

    def link(self, whose):
        return self.links["seats"].get(whose) or self.links[whose]

    def client(self, whose=None):
        """For a Hero's name, "screen" or "narrator"; with none, a stranger's."""
        headers = {"Authorization": f"Bearer {token_in(self.link(whose))}"} if whose else {}
        # With no certificates to load, a client is made in a twentieth of the time.
        client = Client(base_url=f"http://127.0.0.1:{self.port}", headers=headers, trust_env=False, verify=False)
        return self.enter_context(client)


class Served(_Linked):
    """A server in this process."""

    def __init__(self, path, **settings):
        super().__init__()
        self.enter_context(patch("uvicorn.server.asyncio", _hurried_asyncio))
        server = self.enter_context(Server(path, ServerSettings(port=0, **settings)))
        self.links, self.port = server.links, server.port


class ServerProcess(_Linked):
    """`longbox serve`, which can be killed and started again on the same port."""

    def __init__(self, path, port=0, command="serve"):
        super().__init__()
        self._words = [sys.executable, "-m", "longbox", "-c", path, *command.split(), "--json"]
        self._errors = subprocess.PIPE if command.startswith("play") else None
        self.port, self.process = port, None
        self.callback(self.kill)
        self.start()

    def start(self):
        words = [*self._words, "--port", str(self.port)]
        self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors)
        self.links = json.loads(self.process.stdout.readline())
        self.port = urlsplit(self.links["narrator"]).port

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def kill(self):
        if self.process:
            with self.process:
                self.process.kill()
            self.process = None
