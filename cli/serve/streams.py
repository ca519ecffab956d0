"""The open server-sent event streams that push updates to browsers: their backlog, pings and closing.

Sending to one never waits for another.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Mapping

from longbox.cli.serve.table import Channel
from longbox.cli.serve.views import Update

BACKLOG = 16  # every event is a whole view, so a stalled client loses nothing with the oldest
# A page must see the heartbeat to notice its loss. For a program it is a comment.
_PINGS = {True: b"event: ping\ndata: {}\n\n", False: b": ping\n\n"}


class Stream:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self._sent: Update | None = None
        self._waiting = deque[bytes](maxlen=BACKLOG)
        self._stirred = asyncio.Event()
        self._is_open = True

    def offer(self, frame: Update) -> None:
        sent, self._sent = self._sent, frame
        if sent is not frame and (sent is None or sent.gist != frame.gist):
            self._send(b"id: %d\ndata: %b\n\n" % (frame.version, frame.data))

    def ping(self) -> None:
        if self._sent and not self._waiting:
            self._send(_PINGS[self.channel[1]])

    def close(self) -> None:
        self._is_open = False
        self._stirred.set()

    async def events(self) -> AsyncIterator[bytes]:
        while self._is_open:
            if self._waiting:
                yield self._waiting.popleft()
            else:
                self._stirred.clear()
                await self._stirred.wait()

    def _send(self, event: bytes) -> None:
        self._waiting.append(event)
        self._stirred.set()


def publish(streams: list[Stream], frames: Mapping[Channel, Update]) -> None:
    """A stream that has no frame has had its link revoked."""
    for stream in streams:
        if frame := frames.get(stream.channel):
            stream.offer(frame)
        else:
            stream.close()
