"""The web server's URLs and their handlers: /api, pages and assets, with cookies, compression and error replies."""

import asyncio
import gzip
import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor
from functools import cache
from hashlib import sha256
from hmac import compare_digest
from time import monotonic
from typing import Annotated, Any, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from longbox.cli.serve import guards
from longbox.cli.serve.commands import Asked
from longbox.cli.serve.links import Link
from longbox.cli.serve.moment import Moment, Reply
from longbox.cli.serve.streams import Stream, publish
from longbox.cli.serve.table import Answer, Channel, Host, Revoked, refused
from longbox.cli.serve.views import Update
from longbox.events.refusal import Refusal

T = TypeVar("T")
WATCH_SECONDS, PING_SECONDS = 0.05, 5
COOKIE, COOKIE_SECONDS = "longbox-", 180 * 24 * 3600
_LOCKED_OUT = "This link is not good here. Ask the Narrator for yours."
_log = logging.getLogger("longbox.serve")


class _Declining(msgspec.Struct):
    action: Annotated[int, msgspec.Meta(ge=1)]


class _Events(StreamingResponse):
    def __init__(self, stream: Stream, ended: Callable[[Stream], None]) -> None:
        super().__init__(stream.events(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
        self._stream, self._ended = stream, ended

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Starlette's own way to notice a hang-up loads another megabyte of anyio."""
        hang_up = asyncio.create_task(self.listen_for_disconnect(receive))
        hang_up.add_done_callback(lambda _: self._stream.close())
        try:
            await self.stream_response(send)
        finally:
            hang_up.cancel()
            self._ended(self._stream)


class Site:
    """It lives on the event loop, and reaches the table only through `worker`."""

    def __init__(self, table: Host, worker: Executor, *, remote_narrator: bool) -> None:
        self._table, self._worker, self._remote_narrator = table, worker, remote_narrator
        self._streams: set[Stream] = set()
        self._allowances = defaultdict[str, guards.RateLimit](guards.RateLimit)
        self._last_fault = ""
        routes = [
            Route("/api/do", self._do, methods=["POST"]),
            Route("/api/decline", self._decline, methods=["POST"]),
            Route("/api/view", self._view),
            Route("/api/stream", self._stream),
            Route("/", self._page),
            Route("/page/{name}", self._fetch),
            Route("/assets/{name}", self._asset),
        ]
        handlers = dict.fromkeys((HTTPException, Refusal, Revoked, Exception), _error)
        self.app = Starlette(routes=routes, exception_handlers=handlers)

    async def watch(self, is_over: Callable[[], bool]) -> None:
        """Announce what other processes commit, and keep the streams alive until the end."""
        pinged = monotonic()
        while not is_over():
            await asyncio.sleep(WATCH_SECONDS)
            if self._streams:
                await self._announcing(lambda: None)
            if monotonic() - pinged >= PING_SECONDS:
                pinged = monotonic()
                for stream in self._streams:
                    stream.ping()
        for stream in self._streams:
            stream.close()

    # Routes

    async def _do(self, request: Request) -> Response:
        link = await self._link(request)
        asked = _decoded(await guards.body_of(request), Asked)
        return _json(await self._announcing(lambda: self._table.do(link, asked)))

    async def _decline(self, request: Request) -> Response:
        link = await self._link(request)
        action = _decoded(await guards.body_of(request), _Declining).action
        return _json(await self._announcing(lambda: self._table.decline(link, action)))

    async def _view(self, request: Request) -> Response:
        link = await self._link(request)
        frame = await self._on_worker(lambda: self._table.frame(link, "page" in request.query_params))
        if request.query_params.get("after") == str(frame.version):
            return Response(status_code=204)
        return _packed(request, Reply(frame.data, "application/json"))

    async def _stream(self, request: Request) -> Response:
        link = await self._link(request)
        stream = Stream((link, "page" in request.query_params))
        stream.offer(await self._on_worker(lambda: self._table.frame(*stream.channel)))
        own = sum(each.channel[0] == link for each in self._streams)
        if own >= guards.STREAMS_A_LINK or len(self._streams) >= guards.STREAMS:
            raise HTTPException(429, "Too many pages are open.", {"Retry-After": "5"})
        self._streams.add(stream)
        return _Events(stream, self._streams.discard)

    async def _page(self, request: Request) -> Response:
        """The token is swapped for a cookie, and leaves the address bar."""
        from longbox.cli.serve import pages

        try:
            link = await self._link(request, token=request.query_params.get("token"))
            if "token" not in request.query_params:
                return _packed(request, Reply(await self._on_worker(lambda: self._table.read(link, pages.page))))
            await self._on_worker(lambda: self._table.read(link, id))
        except Revoked:
            return Response(await self._on_worker(pages.locked_out), 401, media_type="text/html")
        response = RedirectResponse(f"/?as={link.handle}", 303)
        is_secure = request.headers.get("x-forwarded-proto") == "https"
        response.set_cookie(COOKIE + link.handle, link.cookie, COOKIE_SECONDS, httponly=True, secure=is_secure)
        return response

    async def _fetch(self, request: Request) -> Response:
        from longbox.cli.serve import pages

        link = await self._link(request)
        if not (fetch := pages.FETCHES.get(request.path_params["name"])):
            raise HTTPException(404)

        def fetched(moment: Moment) -> Reply:
            return fetch(moment, request.query_params)

        return _packed(request, await self._on_worker(lambda: self._table.read(link, fetched)))

    async def _asset(self, request: Request) -> Response:
        reply, tag = _asset_named(request.path_params["name"])
        response = Response(status_code=304) if request.headers.get("if-none-match") == tag else _packed(request, reply)
        response.headers.update({"ETag": tag, "Cache-Control": "no-cache"})
        return response

    # Who is asking

    async def _link(self, request: Request, token: str | None = None) -> Link:
        if not (link := self._presented(request, token)):
            await self._on_worker(self._table.refresh)  # it may be a new Hero's
            link = self._presented(request, token)
        if not link:
            raise Revoked
        if link.role == "narrator" and not (self._remote_narrator or guards.is_local(request)):
            raise HTTPException(403, "The Narrator's page answers only on the Narrator's own computer.")
        request.state.link = link
        self._allowances[link.holder].take()
        return link

    def _presented(self, request: Request, token: str | None) -> Link | None:
        links = self._table.links
        if token is None and (authorization := request.headers.get("authorization")):
            scheme, _, token = authorization.partition(" ")
            token = token if scheme.lower() == "bearer" else ""
        if token is not None:
            return next((link for link in links if _same(link.token, token)), None)
        handle, cookies = request.query_params.get("as"), request.cookies
        held = [link for link in links if _same(link.cookie, cookies.get(COOKIE + link.handle, ""))]
        # A browser with several links must say which it means, or the shared screen could show the Narrator's page.
        meant = [link for link in held if handle in (None, link.handle)]
        return meant[0] if len(meant) == 1 else None

    # The table's thread

    async def _on_worker(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    async def _announcing(self, job: Callable[[], T]) -> T:
        """Run a job, and then send every stream whatever has been committed."""
        streams = list(self._streams)
        channels = {stream.channel for stream in streams}
        result, frames = await self._on_worker(lambda: (job(), self._frames(channels)))
        if frames is not None:
            publish(streams, frames)
            await asyncio.sleep(0)  # the table hears before the one who asked
        return result

    def _frames(self, channels: set[Channel]) -> dict[Channel, Update] | None:
        """A failure here must not hide the answer to a command that has been played."""
        try:
            return self._table.frames(channels)
        except Exception as error:
            if str(error) != self._last_fault:
                self._last_fault = str(error)
                _log.error("The table cannot be shown: %s", error, exc_info=not isinstance(error, Refusal))
            return None


def _error(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            response = _json(Answer(error.status_code, {"error": error.detail}))
            response.headers.update(error.headers or {})
            return response
        case Refusal():
            return _json(refused(getattr(request.state, "link", None), error))
        case Revoked():
            return _json(Answer(401, {"error": _LOCKED_OUT}))
        case _:
            return _json(Answer(500, {"error": "Longbox went wrong. The Narrator's terminal says how."}))


def _same(secret: str, given: str) -> bool:
    return compare_digest(secret.encode(), given.encode(errors="replace"))


def _decoded(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"The request cannot be read: {error}.") from None


def _json(answer: Answer) -> Response:
    return Response(msgspec.json.encode(answer.body), answer.status, media_type="application/json")


def _packed(request: Request, reply: Reply) -> Response:
    body, headers = reply.body.encode() if isinstance(reply.body, str) else reply.body, dict[str, Any]()
    is_text = isinstance(reply.body, str) or reply.media_type == "application/json"
    if is_text and "gzip" in request.headers.get("accept-encoding", ""):
        body, headers = gzip.compress(body, 6), {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(body, headers=headers, media_type=reply.media_type)


@cache
def _asset_named(name: str) -> tuple[Reply, str]:
    from longbox.cli.serve import pages

    if name not in pages.ASSETS:
        raise HTTPException(404)
    reply = pages.ASSETS[name]()
    return reply, f'"{sha256(repr(reply).encode()).hexdigest()[:16]}"'
