"""Starting and stopping the uvicorn web server: its port, its addresses on the network, and idle connections."""

import asyncio
import errno
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread
from time import sleep
from typing import Any, Self
from urllib.parse import urlsplit

import uvicorn
from msgspec import Struct
from uvicorn.protocols.http.h11_impl import H11Protocol

from longbox.cli.output.spelling import as_typed
from longbox.cli.serve import guards
from longbox.cli.serve.invitations import invitations
from longbox.cli.serve.links import Addresses
from longbox.cli.serve.routes import Site
from longbox.cli.serve.table import Host
from longbox.engine.narration.spelling import SPELLING
from longbox.engine.verbs.parameters import Misuse
from longbox.events.refusal import Refusal

USUAL_PORT = 5664
SEND_BUFFER_BYTES = 131_072  # left alone, the system would queue megabytes of old views for a stalled phone


class ServerSettings(Struct, frozen=True, kw_only=True):
    port: int | None = None  # None is the port of last time, or else the usual one
    lan: bool = False
    url: str = ""  # of a tunnel to this port
    remote_narrator: bool = False


class _Protocol(H11Protocol):
    """uvicorn waits for ever for the head of a request, so a few idle sockets could take every place."""

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        super().connection_made(transport)
        self._check_later()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _check_later(self) -> None:
        self._deadline = self.loop.call_later(guards.REQUEST_SECONDS, self._check, self.cycle, self.flow.write_paused)

    def _check(self, cycle: object, was_stalled: bool) -> None:
        """Drop a client that has sent no request since the last check, or has stopped reading."""
        is_idle = self.cycle is cycle and (not cycle or self.cycle.response_complete)
        if is_idle or (was_stalled and self.flow.write_paused):
            self.transport.abort()
        else:
            self._check_later()


class Server:
    """It answers from entering until leaving. `links` is what `serve --json` prints."""

    links: dict[str, Any]
    port: int

    def __init__(self, path: Path, settings: ServerSettings) -> None:
        self._path, self._settings = path, settings
        self._tunnel = _origin_of(settings.url)

    def __enter__(self) -> Self:
        settings = self._settings
        with ExitStack() as stack:
            worker = stack.enter_context(ThreadPoolExecutor(1, "table", SPELLING.set, (as_typed,)))
            table = worker.submit(Host, self._path).result()
            stack.callback(lambda: worker.submit(table.close).result())
            nearby = lan_addresses() if settings.lan else []
            listener = stack.enter_context(_listen(settings, table.keyring.addresses))
            self.port = listener.getsockname()[1]
            addresses = addresses_for(settings, self.port, nearby)
            table.keyring.remember(addresses)
            self.links = worker.submit(lambda: invitations(table.keyring, addresses, table.campaign.table())).result()
            site = Site(table, worker, remote_narrator=settings.remote_narrator)
            hosts = {*guards.LOOPBACK_NAMES, *nearby, *filter(None, [urlsplit(self._tunnel).hostname])}
            self._uvicorn = _uvicorn_for(guards.OriginCheck(site.app, hosts, self._tunnel))
            self._thread = Thread(target=lambda: asyncio.run(self._serve(site, listener)), daemon=True)
            self._thread.start()
            self._opened = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._opened:
            self._uvicorn.should_exit = True
            self._thread.join()

    def wait(self) -> None:
        """Until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                sleep(1)

    async def _serve(self, site: Site, listener: socket.socket) -> None:
        watching = asyncio.create_task(site.watch(lambda: self._uvicorn.should_exit))
        await self._uvicorn.serve([listener])
        watching.cancel()


def addresses_for(settings: ServerSettings, port: int, nearby: list[str]) -> Addresses:
    here = f"http://127.0.0.1:{port}"
    players = _origin_of(settings.url) or (f"http://{nearby[0]}:{port}" if nearby else here)
    return Addresses(players, players if settings.remote_narrator else here, port)


def lan_addresses() -> list[str]:
    """This computer's own. Those of home networks come first, before a VPN's or a container's."""
    import ifaddr

    own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [address for address in own if not address.startswith(("127.", "169.254."))]
    if not usable:
        raise Refusal("This computer is on no network.", "Join the players' Wi-Fi, or leave out --lan.")
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def _origin_of(url: str) -> str:
    scheme, _, host = url.lower().rstrip("/").partition("://")
    if url and (scheme not in ("http", "https") or "/" in host or not guards.host_name(host)):
        raise Misuse("--url is the address of a tunnel, with no path.", "Write it like https://table.example.org.")
    return url and f"{scheme}://{host}"


def _listen(settings: ServerSettings, before: Addresses | None) -> socket.socket:
    if settings.port is not None and not 0 <= settings.port < 65536:
        raise Misuse("--port must be from 0 to 65535.")
    port = (before.port if before else USUAL_PORT) if settings.port is None else settings.port
    # asyncio turns Nagle's algorithm off only for a socket that names IPPROTO_TCP.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")  # on Windows it shares a port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        listener.bind(("" if settings.lan else "127.0.0.1", port))
        listener.listen(guards.CONNECTIONS)
    except OSError as error:
        listener.close()
        is_taken = error.errno == errno.EADDRINUSE
        hint = "If the table is being served already, `longbox links` prints its links. " * is_taken
        raise Refusal(
            f"Cannot listen on port {port}: {error.strerror}.", f"{hint}Choose another with --port."
        ) from None
    return listener


def _uvicorn_for(app: guards.OriginCheck) -> uvicorn.Server:
    """There is no access log, since a link's secret is in its address."""
    config = uvicorn.Config(
        app, http=_Protocol, ws="none", lifespan="off", interface="asgi3", log_config=None, log_level="error",
        access_log=False, proxy_headers=False, server_header=False, limit_concurrency=guards.CONNECTIONS,
        timeout_graceful_shutdown=1,
    )  # fmt: skip
    return uvicorn.Server(config)
