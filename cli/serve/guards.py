"""The web server's checks on each request: Host, Origin, size, rate and connection limits, and security headers."""

import asyncio
from collections.abc import Collection
from ipaddress import ip_address
from time import monotonic
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BODY_BYTES = 16_384
REQUEST_SECONDS = 10  # to send the head of a request, and again for its body
STREAMS, STREAMS_A_LINK, CONNECTIONS = 256, 64, 512
BURST, A_SECOND = 200, 100  # requests with one link
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


class OriginCheck:
    """Refuses a foreign Host, against DNS rebinding, and a foreign Origin. Adds the headers that every answer has."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], tunnel: str) -> None:
        self._app, self._hosts, self._tunnel = app, hosts, tunnel

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                has_own = any(name == b"cache-control" for name, _ in message["headers"])
                message["headers"] = [
                    *message["headers"],
                    *_HEADERS,
                    *[(b"cache-control", b"no-store")] * (not has_own),
                ]
            await send(message)

        fault = self._fault(Headers(scope=scope))
        await (JSONResponse({"error": fault}, 403) if fault else self._app)(scope, receive, send_guarded)

    def _fault(self, headers: Headers) -> str:
        host = headers.get("host", "")
        if host_name(host) not in self._hosts:
            return "This table does not answer to that name. For a tunnel, start it with --url."
        if headers.get("origin") not in (None, f"http://{host}", self._tunnel or None):
            return "Another site cannot use this table."
        return ""


class RateLimit:
    """A token bucket."""

    def __init__(self) -> None:
        self._left, self._counted = float(BURST), monotonic()

    def take(self) -> None:
        now = monotonic()
        self._left, self._counted = min(BURST, self._left + (now - self._counted) * A_SECOND), now
        if self._left < 1:
            raise HTTPException(429, "That is too many requests. Wait a moment.", {"Retry-After": "1"})
        self._left -= 1


def host_name(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def is_local(request: Request) -> bool:
    """A tunnel connects from this machine too, and gives itself away by the Host or by a proxy's header."""
    headers = request.headers
    is_from_here = request.client is not None and ip_address(request.client.host).is_loopback
    is_proxied = any(name in headers for name in _PROXY_HEADERS)
    return is_from_here and host_name(headers["host"]) in LOOPBACK_NAMES and not is_proxied


async def body_of(request: Request) -> bytes:
    too_long = HTTPException(413, f"The request is over the limit of {BODY_BYTES:,} bytes.", {"Connection": "close"})
    if int(request.headers.get("content-length", 0)) > BODY_BYTES:
        raise too_long
    body = b""
    try:
        async with asyncio.timeout(REQUEST_SECONDS):
            async for piece in request.stream():
                if len(body := body + piece) > BODY_BYTES:
                    raise too_long
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole.", {"Connection": "close"}) from None
    return body
